import json
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

# Set before numba is imported. Its cache does not tell checked kernels from unchecked ones, so tests keep their own.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).resolve().parents[1] / ".numba_cache")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# No test sees the saves, mods or settings of whoever runs it.
_home = tempfile.TemporaryDirectory(prefix="defilade-", ignore_cleanup_errors=True)
os.environ["DEFILADE_HOME"] = _home.name


def pytest_unconfigure():
    _home.cleanup()


@pytest.fixture(scope="session", autouse=True)
def _copies_stay_true():
    """Every tick of every battle that a test fights in this process."""
    from copies import stale
    from defilade.sim.simulation import Simulation

    step = Simulation.step

    def checked(simulation):
        events = step(simulation)
        assert stale(simulation._world) == [], f"Stale copies after tick {simulation.tick}"
        return events

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Simulation, "step", checked)
        yield


@pytest.fixture(scope="session")
def brawl_file(tmp_path_factory):
    """A scenario file: a short, violent battle at close range, with every module on."""
    from brawl import write_brawl

    return write_brawl(tmp_path_factory.mktemp("brawl"))


@pytest.fixture(scope="session")
def brawl(brawl_file):
    from defilade.content.loading import load_content
    from defilade.content.setups import load_setup

    return load_setup(brawl_file, load_content())


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `defilade` in this process, in a folder of its own."""
    from defilade.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["defilade", *map(str, arguments)])
        with pytest.raises(SystemExit) as left:
            main()
        return Outcome(left.value.code or 0, *capsys.readouterr())

    return run
