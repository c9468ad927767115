import csv
from pathlib import Path
from statistics import median

import pytest

from defilade.battle import Match


def rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_each_battle_equals_sims_and_the_figures_are_their_sums(command, brawl_file):
    vary = ("--vary", "weapons.m16.magazine=2,30", "--vary", "terrain.mud.pace=0.3,1.0")
    common = (brawl_file, "--ai", "blue=rush", "--json")
    variants = command("lab", *common, "--runs", 2, "--seed", 7, *vary, "--jobs", 1, "--csv", "a.csv").json["variants"]
    assert [list(variant["set"].values()) for variant in variants] == [[2, 0.3], [2, 1.0], [30, 0.3], [30, 1.0]]
    hashes = []
    for variant in variants:
        settings = [f"--set={key}={value}" for key, value in variant["set"].items()]
        sims = [command("sim", *common, "--seed", seed, *settings).json for seed in (7, 8)]
        sides = [side for sim in sims for side in sim["sides"].values()]
        assert variant == {
            "set": variant["set"],
            "runs": 2,
            "wins": {name: sum((sim["winner"] or "draw") == name for sim in sims) for name in ("blue", "red", "draw")},
            "median_ticks": median(sim["ticks"] for sim in sims),
            "rounds_fired": sum(side["rounds_fired"] for side in sides),
            "casualties": sum(side["casualties"] for side in sides),
        }
        hashes += [sim["hash"] for sim in sims]
    assert [row["hash"] for row in rows("a.csv")] == hashes


def test_values_may_hold_commas_and_never_become_formulas(command, brawl_file):
    vary = ("--vary", 'weapons.m16.name="=1+1, x",O\'Hara', "--vary", "weapons.m16.bands=[10, 90]")
    variants = command("lab", brawl_file, "--runs", 1, "--jobs", 1, *vary, "--csv", "a.csv", "--json").json["variants"]
    assert [list(variant["set"].values()) for variant in variants] == [["=1+1, x", [10, 90]], ["O'Hara", [10, 90]]]
    assert rows("a.csv")[0]["weapons.m16.name"] == "'=1+1, x"


@pytest.mark.parametrize(
    ("trouble", "code", "runs", "words"), [(ValueError, 1, 2, "Seed 1 of"), (KeyboardInterrupt, 130, 1, "after 1 of 3")]
)
def test_a_crash_or_ctrl_c_keeps_the_finished_battles(command, brawl_file, monkeypatch, trouble, code, runs, words):
    def step(match, real=Match.step):
        if match.seed == 1:
            raise trouble
        return real(match)

    monkeypatch.setattr(Match, "step", step)
    done = command("lab", brawl_file, "--runs", 3, "--jobs", 1, "--json", "--csv", "a.csv", "--report", "a.html")
    assert (done.code, done.json["variants"][0]["runs"]) == (code, runs)
    assert words in done.err and sum(bool(row["hash"]) for row in rows("a.csv")) == runs
    assert words.replace(" of", ":" if code == 1 else " of") in Path("a.html").read_text("utf-8")
    assert [crash["seed"] for crash in done.json["crashes"]] == [1] * (code == 1)
