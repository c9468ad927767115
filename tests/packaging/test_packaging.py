import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_holds_the_data_and_runs_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    data = [path for folder in ("assets", "maps") for path in (ROOT / folder).rglob("*.*") if path.is_file()]
    assert [path for path in data if not (site / "defilade" / "data" / path.relative_to(ROOT)).is_file()] == []

    # No battle is fought: the kernels would all be compiled again for their new place.
    script = """
import sys, defilade.cli, defilade.content.setups as setups
hamlet = setups.load_setup("hamlet", defilade.load_content())
print(setups.map_path(hamlet.scenario), file=sys.stderr)
defilade.cli.main()
"""
    arguments, env = ["list", "scenarios", "--json"], os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", script, *arguments], env=env, cwd=tmp_path, capture_output=True)
    assert done.stderr.decode().startswith(str(site.resolve())) and done.returncode == 0, done.stderr
    assert "hamlet" in [scenario["id"] for scenario in json.loads(done.stdout)["scenarios"]]


def test_the_launcher_installs_again_only_when_it_has_to(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    (tmp_path / "pyproject.toml").write_text("one")
    launcher, installs = runpy.run_path(str(tmp_path / "tools" / "run.py")), []
    launcher["PYTHON"].parent.mkdir(parents=True)
    launcher["PYTHON"].touch()
    monkeypatch.setattr(subprocess, "call", lambda line, **_: ("install" in line and installs.append(line[-1])) or 0)
    for dev in (False, False, True, True, False):
        launcher["install"](dev)
    (tmp_path / "pyproject.toml").write_text("two")
    launcher["install"](False)
    assert installs == [".", ".[dev]", ".[dev]"]
