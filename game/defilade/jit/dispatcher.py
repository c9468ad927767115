"""What a kernel is: numba's dispatcher, made to compile less and to share the work with other processes."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from importlib import import_module
from typing import Any

from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from defilade.jit import helpers
from defilade.jit.cache import KernelCache

_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_OF_A_BATTLE = ("defilade.ai.", "defilade.paint.", "defilade.sim.", "defilade.survey.", "defilade.terrain.")


class _Cached(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], suffix: str, **options: bool) -> None:
        super().__init__(function, locals={}, targetoptions=_OPTIONS | options)
        self._locked: Callable[[], Any] = nullcontext
        with suppress(RuntimeError):  # nowhere to write a cache: a read-only install and home
            self._cache = KernelCache(function, suffix)
            self._locked = self._cache.locked

    def compile(self, signature: object) -> Any:
        with global_compiler_lock, self._locked():
            _load_without_blas()
            return super().compile(signature)


@cache
def _load_without_blas() -> None:
    """numba imports scipy.linalg only to see that it is there, which would add a tenth of a second to every start."""
    linalg: Any = import_module("numba.np.linalg")
    check, linalg.ensure_blas = linalg.ensure_blas, lambda: None
    try:
        import_module("numba.np.arraymath")
    finally:
        linalg.ensure_blas = check


class _Inner(_Cached):
    """A kernel as other kernels call it. It has no code to unpack Python's arguments, which is dear to compile."""

    def get_call_template(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """numba would compile it again for each constant that it is given."""
        return super().get_call_template(tuple(map(unliteral, arguments)), keywords)


class Kernel(_Cached):
    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        self._inner = _Inner(function, ".inner", no_cpython_wrapper=True, **options)
        super().__init__(function, "", **options)

    @property
    def _numba_type_(self) -> Any:
        return self._inner._numba_type_


class _HelpOnceCompiling(event.Listener):  # type: ignore[misc]
    """numba tells it of each function that was not in the cache."""

    def on_start(self, compiling: Any) -> None:
        kernel = compiling.data["dispatcher"]
        shared = isinstance(kernel, Kernel) and isinstance(kernel._cache, KernelCache)
        if shared and kernel.py_func.__module__.startswith(_OF_A_BATTLE):
            helpers.start()

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _HelpOnceCompiling())
