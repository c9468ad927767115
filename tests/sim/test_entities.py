"""Entities come in mid-battle, and whatever has the components for it can be seen and shot."""

from copy import deepcopy
from dataclasses import replace

import pytest

from brawl import fight
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.sim.interface.edits import Place
from defilade.sim.interface.events import Reported, Wounded
from defilade.sim.interface.orders import Move
from defilade.sim.simulation import Simulation
from defilade.sim.state.components import Sighting
from defilade.terrain.ground import distance
from field import PLAIN_SIGHT, SURE_SHOT, dummy, field, man, of, team


def test_men_join_a_team_and_take_the_orders_of_the_squad_above_it():
    squad = team("First", 20, 20, team("", 0, 0, man(), man()), team("", 0, 0, man(), man()))
    battle = field(blue=[squad], red=[dummy(118, 2)], patches=[("jungle", 100, 0, 20, 40)])
    battle.run(2)
    battle.sim.edit(Place(side="blue", role="us-rifleman", at=(8, 20), unit="alpha", count=3))
    joined = battle.view("blue").soldiers[-3:]
    assert [(it.id, it.unit) for it in joined] == [(5, "Alpha"), (6, "Alpha"), (7, "Alpha")]
    assert min(distance(battle.at(a), battle.at(b)) for a, b in ((5, 6), (5, 7), (6, 7))) > 1.5
    battle.do(Move(unit="First", to=(60, 20), pace="run"))
    battle.until(lambda: all(it.x > 35 for it in battle.view("blue").soldiers))


def test_joining_a_unit_that_does_not_exist_changes_nothing():
    battle = field(blue=[man(10, 20)], red=[man(100, 20)])
    before = battle.sim.hash()
    with pytest.raises(DefiladeError, match="no unit called 'Zulu'"):
        battle.sim.edit(Place(side="blue", role="us-rifleman", at=(8, 20), unit="Zulu"))
    assert battle.sim.hash() == before


def test_a_save_made_just_after_men_join_resumes_to_the_same_hash(brawl, tmp_path):
    match = fight(Match.start(brawl, 1), 12)
    for side in ("red", "blue"):
        unit, first = match.view(side).units[-1], match.view(side).soldiers[0]
        match.edit(Place(side=side, role=first.profile.role, at=(first.x + 2, first.y), unit=unit.name, count=5))
    match.save(tmp_path / "joined.save")
    assert fight(Match.load(tmp_path / "joined.save")).hash() == fight(match).hash()
    assert sum(soldier.fired for soldier in match.view(None).soldiers[-10:]) > 0


def test_something_that_is_not_a_man_is_spotted_shot_and_saved():
    hidden = dummy(118, 2, stance="prone")
    battle = field(
        blue=[man(10, 20)], red=[hidden], patches=[("rock", 110, 0, 4, 10)], settings=PLAIN_SIGHT | SURE_SHOT
    )
    world = battle.sim._world
    model = world.men[1]
    pose = replace(model.pose, x=40.0, y=20.0, stance="standing", top=1.75)
    world.add_actors([(replace(model.member, id=2), pose, deepcopy(model.health), Sighting())])
    battle.sim.edit(Place(side="blue", role="us-rifleman", at=(10, 30)))
    copy = Simulation.restore(battle.sim.setup, battle.sim.snapshot())
    events = battle.until(lambda: any(it.id == 2 and it.status != "fit" for it in battle.view("blue").contacts))
    assert of(Reported, events, what="spots", other=2) and of(Wounded, events, man=2)
    assert [soldier.id for soldier in battle.view().soldiers] == [0, 1, 3]
    while copy.tick < battle.tick:
        copy.step()
    assert copy.hash() == battle.sim.hash()


def test_a_report_has_the_fields_that_its_sentence_is_made_from(brawl):
    match, reports = Match.start(brawl, 1), []
    while not match.result:
        reports += of(Reported, match.step())
    men = match.view(None).soldiers
    assert len({report.what for report in reports}) >= 6 and all(report.what for report in reports)
    named = [report for report in reports if report.man is not None and report.news != "call"]
    assert all(men[report.man].profile.name in report.text for report in named)
    assert all(men[report.other].side != report.side for report in of(Reported, reports, what="spots"))
