"""A short run of tools/soak.py, in a process of its own so that its kernels check their bounds."""

import json
import subprocess
import sys
from pathlib import Path


def soak(*options):
    command = [sys.executable, Path(__file__).parents[2] / "tools" / "soak.py", "--ticks", "400", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]


def test_random_orders_break_nothing_and_a_run_resumes(tmp_path):
    first = soak("--battles", "5", "--log", tmp_path / "log")
    assert all(0 < battle["refusals"] < battle["orders"] for battle in first)
    assert sum(battle["rounds"] for battle in first) > 50
    assert [line["battle"][-1] for line in soak("--battles", "6", "--log", tmp_path / "log")] == [5]
