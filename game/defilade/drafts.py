"""Writing that either succeeds or leaves things as they were. It raises OSError."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


def replace_file(target: Path, data: bytes) -> None:
    """The new file takes the name only once all of it is on the disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_in(target.parent)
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


@contextmanager
def all_or_none(folder: Path) -> Iterator[None]:
    """For filling a new or empty folder. After a failure it is as it was, so that the next try is not refused."""
    existed = folder.is_dir()
    before = set(folder.iterdir()) if existed else set()
    try:
        yield
    except BaseException:
        with suppress(OSError):
            for path in set(folder.iterdir()) - before:
                path.unlink()
            if not existed:
                folder.rmdir()
        raise
