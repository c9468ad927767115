import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

import defilade

DYING = """
import os


class Dying:
    def __init__(self, place):
        self.place = place

    def orders(self, view):
        if (view.soldiers[0].profile.name, view.soldiers[0].x) == self.place:
            os._exit(9)
"""


@pytest.fixture(scope="module")
def scheduler():
    """Two worker processes, of two threads each, on loopback."""
    with LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, memory_limit=0,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:  # fmt: skip
        yield cluster.scheduler_address


def test_one_job_two_jobs_and_a_dask_cluster_give_the_same(command, brawl_file, scheduler):
    shutil.copytree(brawl_file.parent, "mine")  # by a path that means nothing where the workers run
    asked = ("lab", "mine/brawl.toml", "--runs", 3, "--ai", "blue=veteran", "--vary", "rules.body=stamina,wound-chart")
    found = []
    for where in (("--jobs", 1), ("--jobs", 2), ("--scheduler", scheduler)):
        done = command(*asked, *where, "--json", "--csv", "a.csv", "--report", "a.html")
        assert done.code == 0 and "6/6" in done.err
        found.append((done.json, Path("a.csv").read_bytes(), Path("a.html").read_bytes()))
    assert found[0] == found[1] == found[2]


def test_a_screening_gives_the_same_on_a_cluster(command, brawl_file, scheduler):
    asked = ("lab", brawl_file, "--sensitivity", "weapons.m16", "--target", "rounds_fired", "--runs", 20, "--json")
    here, there = (command(*asked, *where).json for where in (("--jobs", 1), ("--scheduler", scheduler)))
    assert here == there and here["battles"] == 20 and here["sensitivity"]


def test_a_worker_that_dies_costs_only_its_own_battle(brawl_file, tmp_path, monkeypatch):
    (tmp_path / "dying.py").write_text(DYING)
    monkeypatch.syspath_prepend(tmp_path)
    from dying import Dying

    man = defilade.Battle.start(brawl_file, seed=1).view("blue").soldiers[0]
    (result,) = defilade.run_lab(brawl_file, runs=3, ai={"blue": Dying((man.profile.name, man.x))}, jobs=2)
    assert [(run.finished, "died" in run.error) for run in result.battles] == [(1, 0), (0, 1), (1, 0)]


def test_a_scheduler_that_is_not_there_is_named(command, brawl_file, monkeypatch):
    monkeypatch.setattr("defilade.lab.cluster.CONNECTING", 0.3)
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))  # and never listens
        done = command("lab", brawl_file, "--runs", 1, "--scheduler", f"tcp://127.0.0.1:{taken.getsockname()[1]}")
    assert done.code == 1 and "dask scheduler" in done.err


def test_a_worker_of_another_release_is_refused(command, brawl_file, scheduler, monkeypatch):
    monkeypatch.setattr("defilade.records.archive.version", lambda name: "99")
    defilade.records.archive.release.cache_clear()
    done = command("lab", brawl_file, "--runs", 1, "--scheduler", scheduler)
    defilade.records.archive.release.cache_clear()
    assert done.code == 1 and "does not have release 99" in done.err


def test_without_dask_the_message_names_the_extra(command, brawl_file, scheduler, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = command("lab", brawl_file, "--runs", 1, "--scheduler", scheduler)
    assert done.code == 1 and "[dask]" in done.err


def test_the_example_bot_fights_in_the_lab(brawl_file):
    example = Path(__file__).parents[2] / "examples" / "fire_and_move.py"
    done = subprocess.run([sys.executable, example, brawl_file, "1"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["FireAndMove", "rush", "regular"]
