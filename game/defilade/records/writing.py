"""Writing a file so that a full disk or a kill never costs the one that was there."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from defilade.errors import DefiladeError


def write_file(path: str | Path, data: bytes) -> None:
    """The new file takes the name only once all of it is on the disk."""
    try:
        target = Path(path)
        if target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
            target.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(target)), data)
    except (OSError, ValueError) as error:
        raise _refusal(path, getattr(error, "strerror", None) or error) from None


def check_writable(path: str | Path) -> None:
    """Before long work, so that its result is not lost to a mistyped path. It changes nothing."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise _refusal(path, "it is a folder")
    target = Path(os.path.realpath(path))
    if os.path.exists(path) and not target.is_file():  # noqa: PTH110
        return
    folder = next(parent for parent in target.parents if os.path.lexists(parent))
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _refusal(path, error.strerror) from None


def _refusal(path: str | Path, cause: object) -> DefiladeError:
    return DefiladeError(f"{path}: it cannot be written ({cause}). Make room, or choose another place.")


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # the new name is durable once its folder is; Windows has no such call
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
