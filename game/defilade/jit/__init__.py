"""The decorator that compiles a kernel, and the array types that kernels take."""

from collections.abc import Callable
from inspect import isfunction
from pathlib import Path
from typing import Any, Generic, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numpy.typing import NDArray

from defilade.jit.dispatcher import Kernel

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Records = NDArray[Any]

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Import a kernel of another file by its own name: see `_borrowed`."""
    return _compile(function)


def inline_kernel(function: F) -> F:
    """A kernel that makes no arrays, and so is spared counting references, which is most of the cost of a short one."""
    return _compile(function, _nrt=False, forceinline=True)


class UncheckedCall(Generic[F]):
    """`call` is a short kernel without numba's check of its arguments' types, which costs more than the kernel does.

    Each array must have the same element type and layout on every call. Numbers are converted as annotated.
    """

    def __init__(self, kernel: F) -> None:
        self._kernel: Any = kernel
        self.call = cast(F, self._first) if hasattr(kernel, "compile") else kernel

    def _first(self, *arguments: object) -> object:
        hints = self._kernel.py_func.__annotations__.values()
        plain = {float: numba.float64, int: numba.int64, bool: numba.boolean}
        self.call = self._kernel.compile(
            tuple(plain.get(hint) or numba.typeof(value) for hint, value in zip(hints, arguments, strict=False))
        )
        return self.call(*arguments)


def as_memoryview(array: Records) -> Any:
    """A memoryview of it, whose items Python reads and sets faster than an array's."""
    return array.data


def _borrowed(function: Callable[..., Any]) -> str:
    """A mark of the other files whose kernels this one's file imports. numba looks only at a kernel's own file."""
    others = (getattr(value, "py_func", None) for value in function.__globals__.values())
    files = {it.__code__.co_filename: it.__qualname__.partition("__from")[2] for it in others if isfunction(it)}
    files.pop(function.__code__.co_filename, None)
    marks = [mark.encode() + Path(file).read_bytes() for file, mark in sorted(files.items())]
    return f"__from{crc32(b''.join(marks)):08x}" if marks else ""


def _compile(function: F, **options: bool) -> F:
    function.__qualname__ += _borrowed(function)  # its cache is named after this
    return function if numba.config.DISABLE_JIT else cast(F, Kernel(function, **options))
