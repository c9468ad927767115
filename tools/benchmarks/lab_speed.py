"""Times the whole lab command, start-up and report included, on one job and on two. Run it on an idle machine.

python -m tools.benchmarks.lab_speed [RUNS]    of each of two variants; 100 by default, which takes some minutes
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools.benchmarks import bench

LAB = (sys.executable, "-m", "defilade", "lab", "hamlet", "--vary", "rules.body=stamina,wound-chart")


def timed(runs: int, jobs: int) -> tuple[float, list[bytes]]:
    """The seconds that it took, and all that it wrote."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--runs", str(runs), "--jobs", str(jobs), "--report", "out.html", "--csv", "out.csv"]
        start = time.perf_counter()
        done = subprocess.run([*LAB, *options], cwd=folder, stdout=subprocess.PIPE, check=True)
        return time.perf_counter() - start, [
            done.stdout,
            *(file.read_bytes() for file in sorted(Path(folder).iterdir())),
        ]


def main(runs: int) -> bool:
    timed(1, 1)  # compiles the kernels
    (one, first), (two, second) = timed(runs, 1), timed(runs, 2)
    speed = f"{one / two:.2f}× ({one:.0f} s and {two:.0f} s for {2 * runs} battles)"
    same = first == second
    return bench.table(
        [
            ("Two jobs against one", "1.7× or more", speed, one / two >= 1.7),
            ("Table, CSV and report", "identical", "identical" if same else "they differ", same),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 100))
