"""Compiled kernels on disk. A file that is damaged, or cannot be written, only means compiling again."""

import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

PATIENCE = 60  # seconds of waiting for another process, which may have been suspended
_DIGEST = sha256().digest_size


class KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's own, but for the form of its files. Raises RuntimeError if there is no folder that it can write to."""

    def __init__(self, function: Callable[..., Any], suffix: str) -> None:
        super().__init__(function)
        self._stem = Path(self.cache_path, self._impl.filename_base + suffix)
        self._cache_file = _Files(self._stem, (numba.__version__, self._impl.locator.get_source_stamp()))

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other process that is compiling this kernel. The system frees the lock of one that dies."""
        with ExitStack() as held:
            with suppress(OSError):  # without the lock, the worst is that both compile it
                file = held.enter_context(Path(f"{self._stem}.lock").open("ab"))
                deadline = time.monotonic() + PATIENCE
                while not _take_lock(file.fileno()) and time.monotonic() < deadline:
                    time.sleep(0.02)
            yield


class _Files:
    """A file for each signature, which says what it holds and begins with a digest of the rest.

    numba's have no digest, and share an index, which names the wrong code if a writer is stopped between the two.
    """

    def __init__(self, stem: Path, stamp: object) -> None:
        self._stem, self._stamp = stem, stamp

    def load(self, key: tuple[object, ...]) -> object:
        with suppress(OSError):
            stored = self._path(key).read_bytes()
            digest, body = stored[:_DIGEST], stored[_DIGEST:]
            if digest == sha256(body).digest():
                label, code = pickle.loads(body)
                if label == self._label(key):  # first, because another version's code may not unpickle
                    return pickle.loads(code)
        return None

    def save(self, key: tuple[object, ...], code: object) -> None:
        body = pickle.dumps((self._label(key), dumps(code)))
        self._path(key).write_bytes(sha256(body).digest() + body)

    def _label(self, key: tuple[object, ...]) -> str:
        return repr((self._stamp, key))

    def _path(self, key: tuple[object, ...]) -> Path:
        signature, processor, *_ = key  # the rest changes with the source, whose old file is then written over
        return Path(f"{self._stem}.{crc32(repr((signature, processor)).encode()):08x}.nbc")


def _take_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            os.lockf(descriptor, os.F_TLOCK, 0)
    except (BlockingIOError, PermissionError):
        return False
    return True
