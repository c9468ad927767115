"""The processes that compile on the other cores."""

import os
import subprocess
import sys

import pytest

from defilade import precompile

SCRIPT = """
import sys, time
import numpy as np
from pathlib import Path
from defilade.survey import kernels
from defilade.jit import helpers

with open("ran", "a") as file:
    file.write("once")
helpers.processors = lambda: 2
kernels.nearest(np.zeros((1, 2)), 0.0, 0.0)
for _ in range(2400):
    if any(Path("cache").rglob("routes.link*.nbc")):
        sys.exit()
    time.sleep(0.05)
sys.exit("No helper compiled anything.")
"""


def test_a_script_with_no_guard_is_helped_and_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    empty = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-W", "error::ResourceWarning", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, env=empty, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr, (tmp_path / "ran").read_text()) == (0, "", "", "once")


def test_a_helper_ends_when_its_parent_has_gone(tmp_path):
    empty = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-m", "defilade.precompile", "0", "1"], input=b"", env=empty, check=True)
    assert not list(tmp_path.rglob("spotting.observe*.nbc"))


@pytest.mark.parametrize("step", precompile.STEPS, ids=lambda step: step.__name__)
def test_each_step_runs(step):
    """A helper's faults are not shown, so a broken step would only make the first start slow."""
    step()
