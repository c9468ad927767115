import threading

import numba

from defilade.paint import kernels
from defilade.sim.kernels.spot_candidates import sought
from defilade.terrain import optics
from defilade.ui.pacing import warming


def test_progress_is_the_share_of_kernel_code_that_is_compiled(monkeypatch):
    short, long = numba.njit(lambda: 1), numba.njit(lambda: 2)
    monkeypatch.setattr(warming, "_done", threading.Event())
    monkeypatch.setattr(warming, "_kernels", lambda: {short: 1, long: 3})
    assert warming.progress() == (0, False)
    short()
    assert warming.progress() == (0.25, True)


def test_kernels_are_found_without_being_listed():
    found = warming._kernels()
    assert kernels.upsample in found
    assert any(kernel.py_func.__module__.startswith("defilade.terrain") for kernel in found)


def test_a_kernel_counts_for_those_that_it_calls():
    assert warming._with_callees(optics.footing) == {optics.footing, optics.material_at, optics.surface, optics._index}
    assert warming._with_callees(sought) == {sought}  # which reads a field of its own name
