import json
import os
import subprocess
import sys

import pytest

from brawl import fight
from defilade.battle import Match
from defilade.sim.interface.events import Exploded, Fired, Wounded
from defilade.sim.interface.orders import Move

EYES = ("blue", "red", None)


def history(match, between=lambda match: match):
    hashes = []
    while not match.result:
        match = between(match)
        match.step()
        hashes.append(match.hash())
    return hashes


def test_the_brawl_is_violent_enough_to_prove_something(brawl):
    match, events, things = Match.start(brawl, 1), set(), set()
    while not match.result:
        events |= set(map(type, match.step()))
        things |= {thing.kind for thing in match.view(None).things}
    assert events >= {Fired, Wounded, Exploded}
    assert things >= {"missile", "trap", "smoke"}


def test_another_seed_gives_another_battle(brawl):
    first, second = (fight(Match.start(brawl, seed), 40).view(None).soldiers for seed in (1, 2))
    assert first != second


@pytest.mark.parametrize(("seed", "ai"), [(1, {}), (2, {"blue": "veteran", "red": "rush"})])
def test_a_battle_saved_and_reloaded_on_every_tick_never_differs(brawl, tmp_path, seed, ai):
    def reloaded(match):
        match.save(tmp_path / "now.save")
        loaded = Match.load(tmp_path / "now.save")
        for side in EYES:
            was, now = match.view(side), loaded.view(side)
            for part in ("soldiers", "contacts", "units", "objectives", "things", "events"):
                assert getattr(was, part) == getattr(now, part)
        return loaded

    assert history(Match.start(brawl, seed, ai), reloaded) == history(Match.start(brawl, seed, ai))


def test_two_battles_interleaved_on_one_ground_end_as_they_do_alone(brawl):
    first = Match.start(brawl, 1)
    second = Match.start(brawl, 2, ground=first.view(None).ground)
    while not (first.result and second.result):
        first.step()
        second.step()
    assert [first.hash(), second.hash()] == [fight(Match.start(brawl, seed)).hash() for seed in (1, 2)]


def test_looking_changes_nothing(brawl):
    def look(match):
        for side in EYES:
            queries, men = match.queries(side), [man.id for man in match.view(side).soldiers]
            man = men[match.tick % len(men)]
            queries.seen()
            queries.found_at(man)
            queries.view_from((30, 20), "prone")
            queries.sight_line((10, 10), "standing", (70, 30))
            queries.preview(Move(men=tuple(men[:3]), to=(40, 30)))
            for target in range(len(match.view(None).soldiers)):
                queries.odds(man, target)
        return match

    assert history(Match.start(brawl, 3, record=True), look) == history(Match.start(brawl, 3))


@pytest.mark.parametrize("hash_seed", ["1", "4242"])
def test_one_seed_gives_one_hash_in_any_process(brawl, brawl_file, hash_seed):
    expected = fight(Match.start(brawl, 5)).hash()
    arguments = [sys.executable, "-m", "defilade", "sim", brawl_file, "--seed", "5", "--json"]
    done = subprocess.run(arguments, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True)
    assert json.loads(done.stdout)["hash"] == expected
