"""The container of saves, replays and campaigns: a zip of `header.json` and members that are each a Zstandard frame."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

import zstandard

from defilade import folders
from defilade.content.limits import MB, MOST_SOLDIERS, MOST_UNPACKED
from defilade.errors import DefiladeError
from defilade.records.writing import write_file

FORMAT = 1
Kind = Literal["save", "replay", "campaign"]
Members = dict[str, bytes]  # by name, packed

_HEADER, _SUFFIX = "header.json", ".zst"
_MAGIC, _END = b"PK\x03\x04", b"PK\x05\x06"  # how a zip starts, and how its last record does
_DAMAGE = (
    ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, EOFError, MemoryError,
    zipfile.BadZipFile, zstandard.ZstdError,
)  # fmt: skip


class Damaged(DefiladeError):
    """The file could be read, and makes no sense."""


@cache
def release() -> str:
    return version("defilade")


def pack(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=6).compress(data)


def pack_json(data: object) -> bytes:
    return pack(json.dumps(data, separators=(",", ":")).encode())


def unpacked_sizes(members: Mapping[str, bytes]) -> list[int]:
    return [zstandard.frame_content_size(member) for member in members.values()]


def fits(members: Mapping[str, bytes]) -> bool:
    sizes = unpacked_sizes(members)
    return min(sizes, default=0) >= 0 and sum(sizes) <= MOST_UNPACKED  # a frame that hides its size could be any


def write_archive(path: str | Path, kind: Kind, header: Mapping[str, object], members: Mapping[str, bytes]) -> None:
    write_file(path, pack_archive(path, kind, header, members))


def pack_archive(path: str | Path, kind: Kind, header: Mapping[str, object], members: Mapping[str, bytes]) -> bytes:
    if not fits(members):
        raise _too_large(path, kind)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr(zipfile.ZipInfo(_HEADER), json.dumps(_heading(kind, header), indent=1))
        for name, member in members.items():
            file.writestr(zipfile.ZipInfo(name + _SUFFIX), member)
    return buffer.getvalue()


def _heading(kind: Kind, header: Mapping[str, object]) -> dict[str, Any]:
    return {"game": "defilade", "kind": kind, "format": FORMAT, "release": release(), **header}


def is_archive(path: str | Path) -> bool:
    """By its name or its first bytes, so that a damaged one is still taken for what it was."""
    try:
        if Path(path).suffix.lower() in (".save", ".replay", ".campaign"):
            return True
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except (OSError, ValueError):
        return False


class Archive:
    """A whole file, read and checked. Members stay packed until they are asked for."""

    def __init__(self, path: str | Path, kind: Kind, data: bytes | None = None) -> None:
        self.path, self.kind = path, kind
        self.data = data = self._read() if data is None else data
        with self.reading(), zipfile.ZipFile(io.BytesIO(data)) as file:
            entries = _entries(file, data)
            if sum(entry.file_size for entry in entries) > MOST_UNPACKED:
                raise _too_large(path, kind)
            if _HEADER not in file.namelist():
                raise self._foreign()
            if file.getinfo(_HEADER).file_size > MB:
                raise ValueError("its header is too long")
            self.header: dict[str, Any] = json.loads(self._member(file, file.getinfo(_HEADER)))
            self._check_header()
            # Every entry is read, or one whose name was damaged would only seem to be absent.
            held = {entry.filename: self._member(file, entry) for entry in entries}
            self.members: Members = {
                name.removesuffix(_SUFFIX): member for name, member in held.items() if name.endswith(_SUFFIX)
            }
            if not fits(self.members):
                raise _too_large(path, kind)

    @classmethod
    def unwritten(cls, kind: Kind, header: Mapping[str, object], members: Members) -> "Archive":
        """What a file of these would hold."""
        archive = cls.__new__(cls)
        archive.path, archive.kind = "This battle", kind
        archive.header, archive.members = _heading(kind, header), members
        return archive

    def unpack(self, name: str) -> bytes:
        return zstandard.ZstdDecompressor().decompress(self.members[name])

    def json(self, name: str) -> Any:
        return json.loads(self.unpack(name))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever goes wrong in making sense of the file is damage to the file."""
        try:
            yield
        except _DAMAGE as error:
            raise Damaged(
                f"{self.path}: this {self.kind} is damaged or cut short. Use an earlier one, or copy it again."
            ) from error

    @staticmethod
    def _member(file: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
        try:
            with file.open(entry) as member:
                return member.read(entry.file_size + 1)  # reading to the end checks its CRC
        except Exception as error:  # each of zip's methods has errors of its own
            raise ValueError(entry.filename) from error

    def _read(self) -> bytes:
        try:
            path = Path(folders.expanded(self.path))
            if not path.is_file():
                found = "a folder" if path.is_dir() else "no such file"
                raise DefiladeError(f"{self.path}: expected a {self.kind}, found {found}. Check the path.")
            if path.stat().st_size > MOST_UNPACKED:
                raise _too_large(self.path, self.kind)
            data = path.read_bytes()
        except OSError as error:
            raise DefiladeError(f"{self.path}: it cannot be read ({error.strerror}). Check the path.") from None
        if not _MAGIC.startswith(data[: len(_MAGIC)]):
            raise self._foreign()
        return data

    def _check_header(self) -> None:
        header = self.header
        if header.get("game") != "defilade":
            raise self._foreign()
        if header["format"] > FORMAT:
            raise DefiladeError(
                f"{self.path}: this {self.kind} comes from a later release of Defilade: it has format "
                f"{header['format']}, and this release reads up to {FORMAT}. Update the game to open it."
            )
        if header["kind"] != self.kind:
            command = {"save": "play", "replay": "replay", "campaign": "play"}[header["kind"]]
            raise DefiladeError(
                f"{self.path}: expected a {self.kind}, found a {header['kind']}. Open it with `defilade {command}`."
            )
        if (men := header["soldiers"]) > MOST_SOLDIERS:
            raise DefiladeError(
                f"{self.path}: it has {men:,} soldiers, and the limit is {MOST_SOLDIERS:,}. Use a smaller battle."
            )

    def _foreign(self) -> DefiladeError:
        return Damaged(f"{self.path}: this is not a Defilade {self.kind}, or it is damaged. Check the path.")


def _entries(file: zipfile.ZipFile, data: bytes) -> list[zipfile.ZipInfo]:
    """A zip's table of contents has no checksum, and `zipfile` lets one damaged line swallow the lines after it."""
    entries, end = file.infolist(), data.rindex(_END)
    if int.from_bytes(data[end + 10 : end + 12], "little") != min(len(entries), 0xFFFF):
        raise ValueError("some of its members are not listed")
    if any(entry.compress_type == zipfile.ZIP_STORED and entry.file_size > len(data) for entry in entries):
        raise ValueError("a member is larger than the file")
    return entries


def _too_large(path: str | Path, kind: Kind) -> DefiladeError:
    return DefiladeError(
        f"{path}: a {kind} may hold {MOST_UNPACKED // MB} MB unpacked, and this one is larger. "
        "Use a shorter or smaller battle."
    )
