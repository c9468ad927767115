"""The decorator that compiles a kernel, and the array types that kernels take."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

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


def _compile(function: F, **options: bool) -> F:
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    except RuntimeError:  # nowhere to write a cache: a read-only install and home
        return cast(F, numba.njit(nogil=True, error_model="numpy", **options)(function))
