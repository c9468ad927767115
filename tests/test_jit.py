import os
import subprocess
import sys

import pytest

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


PAIR = f"""{HEAD}
@kernel
def inner(value):
    return value + 1
@kernel
def outer(value):
    return inner(value) * inner(2)
"""
ASK = "import pair; print(pair.outer(1), len(pair.outer.stats.cache_misses))"
COMPILED, LOADED = "6 1", "6 0"


def start(folder, code):
    if not (folder / "pair.py").exists():
        (folder / "pair.py").write_text(PAIR)
    cached = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-B", "-c", code], cwd=folder, env=cached, text=True, **pipes)


def ask(folder, first=""):
    return start(folder, f"{first}\n{ASK}").communicate()[0].strip()


DAMAGE = {
    "empty": lambda stored: b"",
    "cut off": lambda stored: stored[: len(stored) // 2],
    "a block of zeros": lambda stored: stored[:1024] + bytes(512) + stored[1536:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    assert ask(tmp_path) == COMPILED
    for path in (tmp_path / "cache").rglob("*.nb?"):
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [ask(tmp_path), ask(tmp_path)] == [COMPILED, LOADED]


def test_a_full_disk_does_not_stop_a_kernel(tmp_path):
    pytest.importorskip("resource")
    assert ask(tmp_path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))") == COMPILED
    assert ask(tmp_path) == COMPILED


def test_a_cache_whose_files_cannot_be_opened_does_not_stop_a_kernel(tmp_path):
    ask(tmp_path)
    for path in list((tmp_path / "cache").rglob("pair.*")):
        path.unlink()
        path.mkdir()  # permissions would not stop root
    assert ask(tmp_path) == COMPILED


def test_a_kernel_that_another_process_is_compiling_is_waited_for(tmp_path):
    hold = "import pair\nwith pair.outer._cache.locked():\n    print(flush=True); input(); pair.outer(1)"
    tell = "import time; nap = time.sleep; time.sleep = lambda s: (print('waiting', flush=True), nap(s))"
    with start(tmp_path, hold) as first:
        first.stdout.readline()
        with start(tmp_path, f"{tell}\n{ASK}") as second:
            waited = second.stdout.readline()
            first.communicate("\n")
            assert (waited, second.stdout.read().splitlines()[-1:]) == ("waiting\n", [LOADED])


def test_a_kernel_is_compiled_once_whatever_constants_it_is_given(tmp_path):
    code = "import pair; pair.outer(1); print(len(pair.inner.overloads), len(pair.inner._inner.overloads))"
    assert start(tmp_path, code).communicate()[0].split() == ["0", "1"]
