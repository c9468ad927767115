"""Sets the game up in .venv and runs it. It needs only Python 3.11 or later.

python tools/run.py play [BATTLE] [OPTIONS]    the game
python tools/run.py test [PYTEST OPTIONS]      the tests
python tools/run.py sim hamlet                 any other `defilade` command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Defilade needs Python 3.11 or later, and this is {sys.version.split()[0]}. Install a newer one.")
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if arguments else 2
    command, *rest = arguments
    install(dev=command == "test")
    if command == "test":
        return run([str(PYTHON), "-m", "pytest", *(rest or ["-q", "-n", "auto", "--maxprocesses", "4"])], ROOT)
    return run([str(PYTHON), "-m", "defilade", *([] if arguments == ["play"] else arguments)], None)


def install(dev: bool) -> None:
    """Only when pyproject.toml has changed, the folder has moved, or the last install did not finish."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text().split() if STAMP.is_file() and PYTHON.exists() else []
    if wanted in installed and ("dev" in installed or not dev):
        return
    dev = dev or "dev" in installed
    print(f"Setting up {VENV}. This takes a minute or so, once.", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    if not (PYTHON.exists() and succeeds([str(PYTHON), "-c", "import pip"])):
        if PYTHON.is_symlink():
            PYTHON.unlink()  # it may point to a Python that has gone
        if not succeeds([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds([*pip, "--editable", ".[dev]" if dev else "."]):
        sys.exit("The install failed; pip gives the cause above. Check the network, and run this again.")
    STAMP.write_text(wanted + " dev" * dev)


def succeeds(command: "list[str]") -> bool:
    """Its output goes to standard error, which keeps `--json` clean."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def run(command: "list[str]", folder: "Path | None") -> int:
    with subprocess.Popen(command, cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the command has had the same Ctrl-C, and may be saving


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
