"""Files on disk or in a zip, found however people named them, and kept inside their mod."""

import io
import math
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from defilade import folders
from defilade.content.limits import MB, MOST_DEPTH, MOST_FILES, MOST_UNPACKED
from defilade.content.problems import ContentError, Problem, refusal, shown, suggestion, warn

_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
_UNMARKED = ["utf_16_le", "utf_16_be"]  # almost any bytes can be read as these
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", *_UNMARKED]
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_folders_read: ContextVar[set[Path] | None] = ContextVar("folders_read", default=None)


@contextmanager
def folders_read(found: set[Path]) -> Iterator[None]:
    """Meanwhile, add to `found` each folder on disk that this thread lists or reads a file from."""
    token = _folders_read.set(found)
    try:
        yield
    finally:
        _folders_read.reset(token)


class BadLink(Exception):
    """One file names another that it cannot have. The caller knows the line."""


class Outside(BadLink):
    """The file lies outside a packed or installed mod."""


class _Unheld(io.BufferedIOBase):
    """A file that is open only during each call, since Windows lets nobody replace or delete one that is open.

    Opening the zip itself for each member would read its whole table of contents every time.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._position = path, 0

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with self._path.open("rb") as file:
            file.seek(self._position)
            self._position = file.seek(offset, whence)
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data


class Archive:
    """A zip, checked from its table of contents before anything is unpacked."""

    def __init__(self, path: Path) -> None:
        self.members: dict[Path, zipfile.ZipInfo] = {}
        self.folders: defaultdict[Path, set[str]] = defaultdict(set)
        try:
            self.zip = zipfile.ZipFile(_Unheld(path))
        except _DAMAGED as error:
            raise refusal(path, None, f"expected a folder or a zip ({error}). Pack the mod again.") from None
        entries = self.zip.infolist()
        _check_total(path, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            name = _entry_name(entry)
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if _ABSOLUTE.match(name) or ".." in parts or stat.S_ISLNK(entry.external_attr >> 16):
                raise refusal(path, None, f"{shown(name)} is a link, or lies outside the mod. Pack only its own files.")
            if len(parts) > MOST_DEPTH:
                raise refusal(path, None, f"{shown(name)} is nested past the limit of {MOST_DEPTH} folders.")
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others inflate unbounded
                raise refusal(path, None, f"{shown(name)} has an unusual compression. Make an ordinary (deflate) zip.")
            if parts and not name.endswith("/"):
                member = self.members.setdefault(place := path.joinpath(*parts), entry)
                if member is not entry:
                    raise refusal(path, None, f"{shown(name)} is in the zip twice. Pack the mod again.")
                while place != path and place.name not in self.folders[place.parent]:
                    self.folders[place.parent].add(place.name)
                    place = place.parent


@dataclass(frozen=True)
class File:
    """A file or a folder. Inside a zip, `path` goes on from the zip's own, as if it were a folder."""

    path: Path
    fence: Path | None = None  # the packed or installed mod that its links must stay in
    archive: Archive | None = None

    @classmethod
    def at(cls, path: str | Path) -> "File":
        path = Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would follow links out of the mods folder
        for parent in path.parents:
            if os.path.isfile(parent):  # noqa: PTH113 - unlike Path's, it never raises
                return cls(path, parent, Archive(parent))
        for shelf in (Path(os.path.abspath(folders.mods())), folders.assets()):  # noqa: PTH100
            if shelf in path.parents:
                return cls(path, shelf / path.relative_to(shelf).parts[0])
        return cls(path)

    def __str__(self) -> str:
        here = Path.cwd()
        return str(self.path.relative_to(here) if here in self.path.parents else self.path)

    def __truediv__(self, name: str) -> "File":
        return replace(self, path=self.path / name)

    @property
    def exists(self) -> bool:
        """It is an ordinary file: not a folder, a pipe or a device."""
        return self.path in self.archive.members if self.archive else os.path.isfile(self.path)  # noqa: PTH113

    @property
    def is_folder(self) -> bool:
        return self.path in self.archive.folders if self.archive else os.path.isdir(self.path)  # noqa: PTH112

    def names(self) -> list[str]:
        """What a folder holds, less what file managers and editors leave behind."""
        self._note(self.path)
        try:
            names = self.archive.folders.get(self.path, set()) if self.archive else os.listdir(self.path)  # noqa: PTH208
        except (OSError, ValueError):
            return []
        return sorted((name for name in names if not name.startswith((".", "__MACOSX", "~$"))), key=_order)

    def child(self, name: str) -> "File":
        """The entry of that name, in whatever letter case it was saved."""
        exact = self / name
        if exact.exists or exact.is_folder:
            return exact
        return self / next((other for other in self.names() if _folded(other) == _folded(name)), name)

    def walk(self) -> list["File"]:
        """Every file under a folder, in an order that is the same on every system."""
        found: list[File] = []
        size = count = 0
        waiting, seen = [self], set()
        while waiting:
            entry = waiting.pop()
            if entry._escapes():
                raise refusal(entry, None, "this link leads outside the mod. Put a copy of the file in its place.")
            if entry.exists:
                found.append(entry)
                size += entry._size()
            elif entry.is_folder and (real := os.path.realpath(entry.path)) not in seen:
                if len(entry.path.parts) - len(self.path.parts) > MOST_DEPTH:
                    raise refusal(self, None, f"its folders are nested past the limit of {MOST_DEPTH} levels.")
                seen.add(real)
                waiting += [entry / name for name in reversed(entry.names())]
            _check_total(self, count := count + 1, size)
        return found

    def link(self, reference: str) -> "File":
        """The file that this one names. Raises BadLink."""
        reference = reference.strip().replace("\\", "/")
        target = Path(os.path.normpath(self.path.parent / reference))
        outside = f"{shown(reference)} lies outside the mod. Copy it into the mod, and name it by a relative path."
        if self.fence and (_ABSOLUTE.match(reference) or self.fence not in target.parents):
            raise Outside(outside)
        found = replace(self, path=target)
        if not found.exists and len(target.parts) < 4 * MOST_DEPTH:
            found = replace(self, path=self.fence or Path(target.anchor))
            for part in target.parts[len(found.path.parts) :]:
                found = found.child(part)
        if found._escapes():
            raise Outside(outside)
        if not found.exists:
            alike = [name for name in replace(found, path=found.path.parent).names() if name.endswith(target.suffix)]
            fix = suggestion(target.name, alike) if alike else "Put it there, or correct the path."
            raise BadLink(f"there is no file {shown(reference)} (looked for {found}). {fix}")
        return found

    def read(self, most: int) -> bytes:
        if not self.exists:
            raise refusal(self, None, "there is no such file. Check the path.")
        if self._escapes():
            raise refusal(self, None, "this link leads outside the mod. Put a copy of the file in its place.")
        self._note(self.path.parent)
        try:
            if (size := self._size()) > most:
                raise self._too_big(size, most)
            with self.archive.zip.open(self.archive.members[self.path]) if self.archive else self.path.open("rb") as it:
                return it.read(size + 1)
        except _DAMAGED as error:
            raise refusal(self, None, f"it cannot be read ({error}). Save it again.") from None

    def text(self, most: int) -> str:
        """With plain line ends."""
        readings = from_bytes(self.read(most), cp_isolation=_ENCODINGS, threshold=math.inf)
        reading = min(readings, key=_oddness, default=None)
        if reading is None or (reading.encoding in _UNMARKED and not str(reading)[:1].isascii()):
            raise refusal(self, None, "it is not Unicode text, and cannot be read. Save it as UTF-8.")
        if not reading.bom and "utf_8" not in reading.could_be_from_charset:
            warn(Problem(str(self), None, "it is not saved as UTF-8, so some letters may be wrong. Save it as UTF-8."))
        return re.sub(r"\r*\n|\r", "\n", str(reading).lstrip("\ufeff").rstrip("\x1a\0"))

    def _note(self, folder: Path) -> None:
        if (found := _folders_read.get()) is not None and "\0" not in str(self.path):
            found.add(Path(os.path.realpath(self.fence.parent if self.archive and self.fence else folder)))
            if self.exists and not self.archive:  # a link's file is saved somewhere else
                found.add(Path(os.path.realpath(self.path)).parent)

    def _too_big(self, size: int, most: int) -> ContentError:
        return refusal(self, None, f"it is {size / MB:,.1f} MB, past the limit of {most // MB} MB. Make it smaller.")

    def _size(self) -> int:
        return self.archive.members[self.path].file_size if self.archive else self.path.stat().st_size

    def _escapes(self) -> bool:
        if self.fence is None or self.archive or "\0" in str(self.path):
            return False
        return not Path(os.path.realpath(self.path)).is_relative_to(os.path.realpath(self.fence))


def _oddness(reading: CharsetMatch) -> tuple[bool, ...]:
    """The library's own first choice goes by how the text looks, and can be wrong for a short file of good UTF-8."""
    names = reading.could_be_from_charset
    return not reading.bom, "\0" in str(reading)[:2], "utf_8" not in names, "cp1252" not in names


def _check_total(mod: object, files: int, size: int) -> None:
    if size > MOST_UNPACKED:
        raise refusal(mod, None, f"it unpacks to over {size // MB:,} MB, past the limit of {MOST_UNPACKED // MB} MB.")
    if files > MOST_FILES:
        raise refusal(mod, None, f"it holds more than the limit of {MOST_FILES:,} files. Remove what it does not use.")


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Many packers write UTF-8 names without saying so."""
    name = entry.filename.replace("\\", "/")
    try:
        return name if entry.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _order(name: str) -> tuple[str, str]:
    return _folded(name), name
