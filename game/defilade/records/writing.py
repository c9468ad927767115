"""Writing a file so that a full disk or a kill never costs the one that was there."""

import os
from pathlib import Path

from defilade import folders
from defilade.drafts import draft_in, replace_file
from defilade.errors import DefiladeError


def write_file(path: str | Path, data: bytes) -> None:
    target = _file(path)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
            target.write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(target)), data)
    except (OSError, ValueError) as error:
        raise _refusal(path, getattr(error, "strerror", None) or error) from None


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
