import sys

import pytest

from defilade.cli import main


@pytest.fixture(autouse=True)
def workshop(tmp_path, monkeypatch):
    """An empty folder to work in, and none of the mods of whoever runs the tests."""
    monkeypatch.setenv("DEFILADE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def defilade(monkeypatch, capsys):
    """Runs a command, and gives its exit code and all that it printed."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["defilade", *map(str, words)])
        with pytest.raises(SystemExit) as left:
            main()
        return left.value.code or 0, "".join(capsys.readouterr())

    return run
