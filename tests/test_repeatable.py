"""With the project's own settings, mypy and ruff refuse what would make a battle or a map vary between versions."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
MUST_REPEAT = ("rules", "terrain", "sim", "ai", "content", "content/generator", "records")
SUMS = """\
from typing import Any

def add(floats: list[float], ints: list[int], unknown: Any) -> None:
    sum(ints)
    sum(each > 0.5 for each in floats)
    sum([int(each) for each in floats], start=1)
    sum(floats)  # refused
    sum(each / 2 for each in ints)  # refused
    sum(ints, 0.5)  # refused
    sum(unknown)  # refused
    max(ints, key=lambda scale: sum(each * scale for each in floats))  # refused
"""


def run(*arguments, text=None):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=ROOT, input=text, capture_output=True, text=True).stdout


def test_mypy_refuses_a_sum_of_floats_where_results_must_repeat(tmp_path):
    for package in ("", "ui", *MUST_REPEAT):
        (tmp_path / "defilade" / package).mkdir()
        (tmp_path / "defilade" / package / "__init__.py").write_text(SUMS if package else "")
    report = run("mypy", "--cache-dir", tmp_path / "cache", tmp_path / "defilade")
    found = re.findall(r"defilade/(\S+)/__init__\.py:(\d+): .*\[float-sum\]", report.replace("\\", "/"))
    lines = [str(number) for number, line in enumerate(SUMS.splitlines(), 1) if line.endswith("# refused")]
    assert set(found) == {(package, line) for package in MUST_REPEAT for line in lines}, report


@pytest.mark.parametrize("package", ["ui", *MUST_REPEAT])
@pytest.mark.parametrize("source", ["import random\n", "import numpy as np\nnp.random.default_rng(1)\n"])
def test_ruff_refuses_other_random_streams_where_results_must_repeat(package, source):
    report = run("ruff", "check", "--no-cache", "--stdin-filename", f"game/defilade/{package}/new.py", text=source)
    assert ("TID251" in report) == (package in MUST_REPEAT), report
