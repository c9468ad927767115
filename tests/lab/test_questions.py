"""Ranges, mods, `--solve` and `--sensitivity`: on tiny battles, and on made-up results where many are needed."""

import html
import math
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import defilade
from defilade.battle import Match
from defilade.content.problems import refusal
from defilade.lab.batch import Fought
from defilade.lab.comparing import measure_called
from defilade.lab.factors import content_at, factors_of
from defilade.lab.ranges import values_in
from defilade.lab.results import Run, Variant
from defilade.lab.screening import Screening
from defilade.lab.solving import Solving
from defilade.sim.interface.views import Tally

WINS = measure_called("blue_wins")
SHORT = ("--set", "rules.winning.minutes=0.02", "--jobs", 1)


def write_mod(folder, text):
    folder.mkdir()
    (folder / "mod.toml").write_text(f'name = "{folder.name}"\nversion = "1"\nformat = 1\n')
    (folder / "rules.toml").write_text(text)
    return folder


def tossed(question, chance, seed):
    """Each battle is a coin, weighted by its variant's settings."""
    draws, fought = np.random.default_rng(seed), []
    sides = dict.fromkeys(("blue", "red"), Tally(*[1] * len(Tally._fields)))
    for battles in question.rounds(fought):
        for index, number in battles:
            winner = "blue" if draws.random() < chance(question.variants[index].set) else "red"
            fought.append(Fought(index, Run(number, True, winner, sides=sides), None))
    return fought


def solving(setup, ends=(-10, 10), whole=False):
    def load(value):
        if whole and value != int(value):
            raise refusal("--set", None, "expected a whole number.")
        return Variant({"key": value}, setup)

    return Solving(load, "key", ends, WINS, 0.5, range(300))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0..6:2", [0, 2, 4, 6]),
        ("-1..1", [-1, 0, 1]),
        ("0..5:2", [0, 2, 4, 5]),
        ("3..1", [3, 2, 1]),
        ("0..0.3:0.1", [0.0, 0.1, 0.2, 0.3]),
        ("2..2", [2]),
    ],
)
def test_a_range_has_both_its_ends(text, values):
    assert repr(values_in(text)) == repr(values)


def test_a_range_is_tested_for_a_trend_and_drawn(command, brawl_file):
    asked = ("--runs", 8, "--jobs", 1, "--vary", "weapons.m16.sights=-20..20:20")
    done = command("lab", brawl_file, *asked, "--json", "--report", "a.html")
    assert [each["set"]["weapons.m16.sights"] for each in done.json["variants"]] == [-20, 0, 20]
    (trend,) = (each for each in done.json["trends"] if each["measure"] == "red_casualties")
    assert 0 < trend["low"] < trend["change"] < trend["high"]
    assert re.search(r"±28 points.\n24 battles, 1 at a time: roughly \d+ \w+\.\n", done.err)
    assert "against weapons.m16.sights" in Path("a.html").read_text("utf-8")


def test_a_mod_is_compared_with_none_and_its_battles_can_be_repeated(command, brawl_file, tmp_path):
    write_mod(tmp_path / "1..2", "[weapons.m16]\nsights = 20\n")
    done = command(
        "lab", brawl_file, "--runs", 2, "--jobs", 1, "--vary", "mod=none,1..2", "--json", "--report", "a.html"
    )
    assert [each["set"] for each in done.json["variants"]] == [{"mod": "none"}, {"mod": "1..2"}]
    plain, modded = defilade.run_lab(brawl_file, runs=2, vary={"mod": [None, Path("1..2")]})
    assert (plain.comparisons, list(modded.comparisons)) == ((), done.json["comparisons"])
    assert plain.battles[0].hash != modded.battles[0].hash
    for expected, line in re.findall(r'data-hash="(\w+)">([^<]+)', Path("a.html").read_text("utf-8"))[1:3]:
        assert command(*shlex.split(html.unescape(line))[1:], "--json").json["hash"] == expected


@pytest.mark.parametrize("slope", [0.5, -0.15])
def test_the_interval_of_a_solved_value_holds_the_truth(brawl, slope):
    def chance(settings):
        return 1 / (1 + math.exp(-slope * (settings["key"] - 3.3)))

    found = [(question := solving(brawl)).answer(tossed(question, chance, seed)) for seed in range(40)]
    assert sum(each.low <= 3.3 <= each.high for each in found) >= 37
    assert np.mean([abs(chance({"key": each.value}) - 0.5) for each in found]) < 0.05
    assert sum(each.confirmed for each in found) >= 30


def test_a_jump_is_found_in_a_wide_range_and_is_not_called_even(brawl):
    question = solving(brawl, (-1000, 1000), whole=True)
    fought = tossed(question, lambda settings: settings["key"] > 137, 0)
    found = question.answer(fought)
    assert (found.low, found.high, found.confirmed) == (137, 138, False) and found.value in (137, 138)
    assert len({each.run.seed for each in fought}) == len(fought) == 300


def test_a_range_without_an_answer_is_given_up_early_with_the_way_to_look(brawl):
    question = solving(brawl)
    fought = tossed(question, lambda settings: 0.05 if settings["key"] > 5 else 0, 1)
    assert len(fought) == 75 and question.answer(fought).value is None
    question = solving(brawl)
    assert "higher values" in question.answer(tossed(question, lambda it: 0.14 + it["key"] / 80, 1)).reason


def test_solving_real_battles_gives_one_answer_everywhere(command, brawl_file):
    asked = ("--solve", "weapons.m16.sights=-20..20", "--target", "red_casualties=5", "--runs", 20)
    done = command("lab", brawl_file, *asked, "--jobs", 2, "--json", "--report", "a.html", "--csv", "a.csv")
    found = defilade.solve(brawl_file, "weapons.m16.sights", -20, 20, measure="red_casualties", target=5, runs=20)
    assert defilade.Solution(**done.json["solved"]) == found
    assert isinstance(found.value, int) and found.low <= found.value <= found.high and found.check["runs"] == 5
    assert f"weapons.m16.sights = {found.value} " in Path("a.html").read_text("utf-8")
    assert len(Path("a.csv").read_text().splitlines()) == 21 and "At most 20 battles" in done.err


def test_a_planted_effect_is_found_among_fifty_keys_that_do_nothing(command, brawl, brawl_file):
    keys = [factor.key for factor in factors_of(brawl, "")[0]]
    dead = [key for key in keys if re.search(r"\.sound\.|^rules\.bodies\.(?!stamina)", key)][:50]
    assert len(dead) == 50
    # A shot needs 40 more than usual, so the M16 goes from never hitting to nearly always.
    planted = ("--set", "rules.check.success=40", "--set", "rules.check.outstanding=99", "--set=weapons.m16.sights=40")
    prefixes = ",".join([*dead[:25], "weapons.m16.sights", *dead[25:]])
    asked = ("--sensitivity", prefixes, *planted, "--target", "red_casualties")
    done = command("lab", brawl_file, *asked, "--runs", 60, "--jobs", 1, "--json", "--report", "a.html")
    assert len(done.json["screened"]) == 51 and done.json["battles"] == 60
    (found,) = done.json["sensitivity"]
    assert (found["key"], found["verdict"], found["values"]) == ("weapons.m16.sights", "real", [20, 60])
    assert "What matters to red casualties: weapons.m16.sights." in Path("a.html").read_text("utf-8")


def test_a_screening_of_noisy_keys_finds_the_planted_one_and_seldom_any_other(brawl, monkeypatch):
    def unchecked(content, factors, sides):
        return {factors[index].key: side for index, side in sides.items()}, content

    def chance(settings):
        return (0.2, 0.8, 0.5)[settings.get("weapons.m16.sights", 2)]

    monkeypatch.setattr("defilade.lab.screening.content_at", unchecked)
    real = []
    for seed in range(20):
        question = Screening(brawl, "weapons.m16,weapons.m60,weapons.ak47", WINS, range(seed, seed + 600))
        fought = tossed(question, chance, seed)
        assert len(fought) <= 600 and len(question.factors) > 45
        real += [each.key for each in question.answer(fought) if each.verdict == "real"]
    assert real.count("weapons.m16.sights") >= 13 and len(real) - real.count("weapons.m16.sights") <= 1


def test_every_number_can_be_moved_at_once_and_those_of_absent_things_are_left_out(brawl):
    factors, unused = factors_of(brawl, "")
    keys = {factor.key for factor in factors}
    assert unused and "terrain.mud.pace" in keys and not keys & {"terrain.paddy.pace", "rules.time.tick"}
    for side in (0, 1):
        settings, content = content_at(brawl.content, factors, dict.fromkeys(range(len(factors)), side))
        assert content.weapons["m16"].magazine == settings["weapons.m16.magazine"] == (10, 30)[side]


def test_the_api_tries_a_few_keys_alone_and_warns_of_crashes(brawl_file, monkeypatch):
    def step(match, real=Match.step):
        return 1 / 0 if match.seed == 1 else real(match)

    monkeypatch.setattr(Match, "step", step)
    with pytest.warns(UserWarning, match="2 of 20 battles crashed"):
        (found,) = defilade.sensitivity(brawl_file, "weapons.m16.sound.pitch", runs=20)
    assert (found.effect, found.verdict, found.pairs) == (0, "same", 9)


@pytest.mark.parametrize("question", [("--sensitivity",), ("--solve", "weapons.m16.sights=0..9")])
def test_a_question_that_is_stopped_reports_what_it_has(command, brawl_file, monkeypatch, question):
    def step(match, real=Match.step):
        if match.seed == 1:
            raise KeyboardInterrupt
        return real(match)

    monkeypatch.setattr(Match, "step", step)
    done = command("lab", brawl_file.with_suffix(".tmx"), *question, *SHORT, "--report", "a.html")
    assert done.code == 130 and "No " in done.out and "was stopped after" in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("--runs 2 --vary weapons.m16.sights=0..x", 1, "such as 0..6:2"),
        ("--runs 2 --vary weapons.m16.sights=0..6:0", 1, "step of 0"),
        ("--runs 2 --vary weapons.m16.sights=0..999999999", 1, "larger step"),
        ("--runs 2 --vary mod=none,nowhere", 1, "no such mod"),
        ("--solve weapons.m16.sights=1,2", 1, "KEY=LOW..HIGH"),
        ("--solve weapons.m16.sights=2..2", 1, "two different numbers"),
        ("--solve weapons.m16.sihgts=0..2", 1, "sights"),
        ("--solve weapons.m16.sights=0..2 --target blue_wins=50", 1, "between 0 and 1"),
        ("--solve weapons.m16.sights=0..2 --target blue_win=0.5", 1, "blue_wins"),
        ("--solve weapons.m16.sights=0..2 --target seconds", 1, "MEASURE=NUMBER"),
        ("--solve weapons.m16.sights=0..2 --runs 3", 1, "20 to"),
        ("--sensitivity weapon.m16", 1, "weapons.m16"),
        ("--sensitivity terrain.paddy --runs 20", 1, "Nothing in this battle uses"),
        ("--sensitivity --target seconds=3", 1, "--target seconds"),
        ("--sensitivity --solve a=1..2", 2, "different questions"),
        ("--runs 2 --target seconds", 2, "--target goes with"),
        ("", 2, "--runs"),
    ],
)
def test_a_wrong_question_is_refused_before_any_battle(command, brawl_file, line, code, words):
    done = command("lab", brawl_file, *line.split())
    assert (done.code, done.out) == (code, "") and words in done.err


def test_a_battle_loads_none_of_scipys_libraries(brawl_file):
    lines = (
        "import sys, defilade; defilade.Battle.start(sys.argv[1]).step(); "
        "print([name for name in ('linalg', 'optimize', 'special', 'stats') if f'scipy.{name}' in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", lines, brawl_file], capture_output=True, text=True).stdout == "[]\n"
