"""Installs the wheel into a new environment and uses it there, away from the checkout. It needs `uv` on the path.

python -m tools.benchmarks.installing --lowest                  # every dependency at its lower bound
python -m tools.benchmarks.installing --python PATH             # the newest of each, on another Python
python -m tools.benchmarks.installing --with 'numba<0.63'       # what an Intel Mac gets
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tools.benchmarks.bench import ROOT, table

PINS = json.loads((ROOT / "tests/records/pinned_hashes.json").read_text())
BATTLE = """
import defilade
battle = defilade.Battle.start("hamlet", seed=1)
while not battle.result:
    battle.step()
print(battle.hash)
"""
WINDOW = """
import time
from defilade import cli
from defilade.ui.app.window import Window
draw, deadline = Window.frame, time.monotonic() + 300
def frame(window, seconds):
    draw(window, seconds)
    scene = type(window.scenes[-1]).__name__
    if scene != "Loading" or time.monotonic() > deadline:
        draw(window, seconds)
        print(scene)
        window.quit()
Window.frame = frame
cli.main()
"""
COMMANDS = (
    "--help",
    "sim --help",
    "new mod mine",
    "check mine",
    "new map mine.tmx",
    "sim hamlet --until-tick 40 --save a.save --record a.replay",
    "sim a.save --until-tick 80",
    "replay a.replay --verify",
    "lab drill-charge --runs 2 --vary rules.body=stamina,wound-chart --report out.html",
)


def install(folder: Path, python: str, lowest: bool, also: list[str]) -> Path:
    """Returns the environment's folder of programs."""
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    subprocess.run(["uv", "venv", "-q", "-p", python, folder / "venv"], check=True)
    wanted = [*folder.glob("*.whl"), *also]
    if lowest:  # uv lowers only what is asked for by name
        direct = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        wanted += ["--resolution", "lowest-direct", *direct]
    subprocess.run(["uv", "pip", "install", "-p", folder / "venv", "--only-binary", ":all:", *wanted], check=True)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin")


def use(folder: Path, *command: str | Path) -> str:
    """What it printed, or else its exit code."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NUMBA"))}
    own = {"DEFILADE_HOME": str(folder / "home"), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(command, cwd=folder, env=inherited | own, stdout=subprocess.PIPE, text=True, check=False)
    return f"exit {done.returncode}" if done.returncode else done.stdout.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--lowest", action="store_true")
    parser.add_argument("--with", dest="also", action="append", default=[], metavar="REQUIREMENT")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="defilade-installing-") as name:
        folder = Path(name)
        programs = install(folder, options.python, options.lowest, options.also)
        python = programs / "python"
        print(use(folder, python, "--version"))
        (folder / "battle.py").write_text(BATTLE)
        ended, pinned = use(folder, python, "battle.py"), PINS["hamlet 1"]
        rows = [("A whole battle, from a script", "its pinned hash", ended, ended == pinned)]
        for command in COMMANDS:
            said = use(folder, programs / "defilade", *command.split())
            failed = said.startswith("exit ")
            rows.append((f"`defilade {command}`", "exit 0", said if failed else "exit 0", not failed))
        scene = use(folder, python, "-c", WINDOW, "play", "hamlet").rpartition("\n")[2]
        rows.append(("`defilade play hamlet`, with no display, reaches", "Battle", scene, scene == "Battle"))
    sys.exit(not table(rows))


if __name__ == "__main__":
    main()
