"""The player's saves and replays."""

import contextlib
import re
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from defilade import folders
from defilade.errors import DefiladeError


class Entry(NamedTuple):
    path: Path
    written: float  # seconds since the epoch


def quick_save() -> Path:
    return folders.saves() / "Quick save.save"


def new_autosave(battle: str) -> Path:
    return fresh(folders.saves(), f"{battle[:48]}, autosave", ".save")


def new_replay(battle: str) -> Path:
    return fresh(folders.replays(), f"{battle[:48]}, autosave", ".replay")


def fresh(folder: Path, name: str, suffix: str) -> Path:
    """A path that nothing has yet, named so that every file system takes it."""
    stem = re.sub(r"[^\w ,()-]+", "", name).strip()[:60] or "Battle"
    paths = (folder / f"{stem}{f' ({copy})' * (copy > 1)}{suffix}" for copy in count(1))
    return next(path for path in paths if not _exists(path))


def store(path: Path, write: Callable[[Path], object]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path)
    except OSError as error:
        raise DefiladeError(f"Cannot write {path}: {error.strerror}. Free some room, or set DEFILADE_HOME.") from None


def saves() -> list[Entry]:
    return _newest_first(folders.saves(), ".save")


def replays() -> list[Entry]:
    return _newest_first(folders.replays(), ".replay")


def when(entry: Entry) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(entry.written))


def _exists(path: Path) -> bool:
    with contextlib.suppress(OSError):  # writing it will say what is wrong
        return path.exists()
    return False


def _newest_first(folder: Path, suffix: str) -> list[Entry]:
    entries = []
    for path in folder.glob(f"*{suffix}"):
        with contextlib.suppress(OSError):
            entries.append(Entry(path, path.stat().st_mtime))
    return sorted(entries, key=lambda entry: -entry.written)
