"""The decorator that compiles a kernel, and the array types that kernels take."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and cache on disk. Kernels that call each other share a file, or the cache goes stale."""
    return _compile(function)


def lean(function: F) -> F:
    """A kernel that makes no arrays, and so is spared counting references, which is most of the cost of a short one."""
    return _compile(function, _nrt=False, forceinline=True)


class Direct(Generic[F]):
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


def _compile(function: F, **options: bool) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    except RuntimeError:  # nowhere to write a cache: a read-only install and home
        return cast(F, numba.njit(nogil=True, error_model="numpy", **options)(function))
