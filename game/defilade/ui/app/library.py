"""The player's saves and replays."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from defilade import folders
from defilade.errors import DefiladeError

KEPT = {".save": 12, ".replay": 30}  # of the files that the game named itself
STALE = 3600  # seconds after which a half-written file can only be that of a killed game

_AUTOMATIC = re.compile(r", autosave( \(\d+\))?$")
_REWRITTEN = ("quick save", "before the last load")
_rescues: list[list[Path]] = []


class Entry(NamedTuple):
    path: Path
    written: float  # seconds since the epoch


def quick_save() -> Path:
    return folders.saves() / "Quick save.save"


def new_autosave(battle: str) -> Path:
    return _unused(folders.saves(), f"{_stem(battle)[:48]}, autosave", ".save")


def new_replay(battle: str) -> Path:
    return _unused(folders.replays(), f"{_stem(battle)[:48]}, autosave", ".replay")


def is_automatic(path: Path) -> bool:
    """The game named it, and will delete it once there are enough newer ones."""
    return bool(_AUTOMATIC.search(path.stem))


def fresh(folder: Path, name: str, suffix: str) -> Path:
    """A path that nothing has yet, and that the game will never overwrite or tidy away."""
    stem = re.sub(r",+ autosave", " autosave", _stem(name))
    return _unused(folder, f"{stem} (named)" if stem.lower() in _REWRITTEN else stem, suffix)


def stamp(path: Path) -> tuple[int, int, int] | None:
    """It differs once the file has been written again."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def store(path: Path, write: Callable[[Path], object]) -> None:
    """Older automatic files go only once the new one is safe."""
    if _rescues and _exists(path):
        path = new_autosave(_AUTOMATIC.sub("", path.stem)).with_suffix(path.suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path)
    except OSError as error:
        raise DefiladeError(f"Cannot write {path}: {error.strerror}. Free some room, or set DEFILADE_HOME.") from None
    if _rescues:
        _rescues[-1].append(path)
    elif is_automatic(path):
        _prune(path)


@contextlib.contextmanager
def rescuing() -> Iterator[list[Path]]:
    """After a crash the battle may be half-way through a tick, so it replaces nothing. Yields what gets written."""
    _rescues.append([])
    try:
        yield _rescues[-1]
    finally:
        _rescues.pop()


def rename(path: Path, name: str) -> None:
    if name != path.stem or is_automatic(path):
        try:
            path.rename(fresh(path.parent, name, path.suffix))
        except OSError as error:
            raise DefiladeError(f"Cannot rename {path}: {error.strerror}.") from None


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise DefiladeError(f"Cannot delete {path}: {error.strerror}.") from None


def saves() -> list[Entry]:
    return newest_first(folders.saves(), ".save")


def replays() -> list[Entry]:
    return newest_first(folders.replays(), ".replay")


def when(entry: Entry) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(entry.written))


def newest_first(folder: Path, suffix: str) -> list[Entry]:
    entries = []
    with contextlib.suppress(OSError):
        for path in folder.glob(f"*{suffix}"):
            with contextlib.suppress(OSError):
                entries.append(Entry(path, path.stat().st_mtime))
    return sorted(entries, key=lambda entry: -entry.written)


def _prune(written: Path) -> None:
    others = (entry.path for entry in newest_first(written.parent, written.suffix) if entry.path != written)
    spent = list(filter(is_automatic, others))[KEPT[written.suffix] - 1 :]
    drafts = (entry for entry in newest_first(written.parent, ".part") if entry.written < time.time() - STALE)
    for path in spent + [entry.path for entry in drafts if re.fullmatch(r"\.[0-9a-f]+", entry.path.stem)]:
        with contextlib.suppress(OSError):
            path.unlink()


def _stem(name: str) -> str:
    """One that every file system takes."""
    stem = re.sub(r"[^\w ,()'-]+", "", name).strip()[:60].strip() or "Battle"
    return f"{stem}_" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem) else stem


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f' ({copy})' * (copy > 1)}{suffix}" for copy in count(1))
    return next(path for path in paths if not _exists(path))


def _exists(path: Path) -> bool:
    with contextlib.suppress(OSError):  # writing it will say what is wrong
        return path.exists()
    return False
