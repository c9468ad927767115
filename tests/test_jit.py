import os
import subprocess
import sys

from defilade.jit import UncheckedCall, inline_kernel

HEAD = "from defilade.jit import kernel\n"


def test_a_cached_kernel_follows_a_change_to_one_that_it_calls_in_another_file(tmp_path):
    def answer(number):
        (tmp_path / "inner.py").write_text(f"{HEAD}@kernel\ndef inner():\n    return {number}\n")
        command = [sys.executable, "-B", "-c", "import outer; print(outer.outer())"]
        cached = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return int(subprocess.run(command, cwd=tmp_path, env=cached, capture_output=True, check=True).stdout)

    (tmp_path / "outer.py").write_text(f"{HEAD}from inner import inner\n@kernel\ndef outer():\n    return inner()\n")
    assert [answer(1), answer(22)] == [1, 22]


def test_a_direct_kernel_first_given_a_whole_number_still_takes_fractions():
    @inline_kernel
    def twice(value: float) -> float:
        return 2 * value

    direct = UncheckedCall(twice)
    assert [direct.call(1), direct.call(0.25)] == [2, 0.5]
