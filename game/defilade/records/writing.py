"""Writing a file so that a full disk or a kill never costs the one that was there."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from defilade import folders
from defilade.drafts import draft_in, replace_file
from defilade.errors import DefiladeError

_PATIENCE = 3.0  # seconds of waiting for another copy of the game


def write_file(path: str | Path, data: bytes) -> None:
    target = _file(path)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
            target.write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(target)), data)
    except (OSError, ValueError) as error:
        raise _refusal(path, getattr(error, "strerror", None) or error) from None


@contextlib.contextmanager
def exclusively() -> Iterator[None]:
    """For choosing a name and writing to it, while no other copy of the game does. A logout has them all save at once.

    SQLite's lock works on every system, and ends with its process. Saving goes ahead even if it cannot be had.
    """
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, sqlite3.Error):
            folders.cache().mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(contextlib.closing(sqlite3.connect(folders.cache() / "saving.lock", _PATIENCE)))
            lock.execute("BEGIN EXCLUSIVE")
        yield


def check_writable(path: str | Path) -> None:
    """Before long work, so that its result is not lost to a mistyped path. It changes nothing."""
    file = _file(path)
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise _refusal(path, "it is a folder")
    target = Path(os.path.realpath(file))
    if os.path.exists(file) and not target.is_file():  # noqa: PTH110
        return
    # Not `tempfile`, which on Windows takes a refusal for a name in use, and tries two billion others.
    trial = draft_in(next((parent for parent in target.parents if os.path.lexists(parent)), target.parent))
    try:
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise _refusal(path, error.strerror) from None


def _file(path: str | Path) -> Path:
    """`Path` would read "" as this folder, and drop the slash from "folder/"."""
    if not str(path).strip():
        raise DefiladeError("Expected the name of a file to write, found none. Give one.")
    if os.path.basename(path) in ("", ".", ".."):  # noqa: PTH119
        raise DefiladeError(f"{path}: expected the name of a file, found a folder. Add the file's name.")
    return Path(folders.expanded(path))


def _refusal(path: str | Path, cause: object) -> DefiladeError:
    return DefiladeError(f"{path}: it cannot be written ({cause}). Make room, or choose another place.")
