"""The playtester's changes, and the journal of rolls."""

from typing import get_args

import pytest

from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.sim.interface.edits import ChangeRules, Place, Shift
from defilade.sim.interface.events import Fired
from defilade.sim.interface.orders import Deploy
from field import PLAIN_SIGHT, TOUGH, dummy, field, man, of


def test_a_placed_man_joins_the_fight():
    battle = field(blue=[dummy(10, 20)], red=[dummy(110, 20)], settings=PLAIN_SIGHT)
    battle.run(2)
    battle.sim.edit(Place(side="red", role="vc-rifleman", at=(40, 20), facing=(10, 20)))
    assert battle.first(Fired, shooter=2, target=0)


def test_a_shifted_man_is_where_he_was_put():
    battle = field(blue=[dummy(10, 20)], red=[dummy(110, 20)])
    battle.sim.edit(Shift(man=0, to=(50, 30)))
    assert battle.at(0) == pytest.approx((50, 30), abs=0.6)


@pytest.mark.parametrize(
    "edit",
    [
        Place(side="red", role="nobody", at=(40, 20)),
        Place(side="red", role="vc-rifleman", at=(65, 20)),
        Shift(man=7, to=(40, 20)),
        Shift(man=0, to=(-5, 20)),
        ChangeRules(settings={"rules.shot.stil": 1}),
        ChangeRules(settings={"rules.time.beat": 2}),
        ChangeRules(settings={"terrain.earth.pace": 0}),
        ChangeRules(settings={"explosives.smoke.smoke": 1000}),  # the window could not draw it
    ],
)
def test_a_refused_edit_changes_nothing(edit):
    battle = field(blue=[dummy(10, 20)], red=[dummy(110, 20)], patches=[("river", 60, 0, 10, 40)])
    before = battle.sim.hash()
    with pytest.raises(DefiladeError):
        battle.sim.edit(edit)
    assert battle.sim.hash() == before


def test_a_changed_number_applies_at_once():
    battle = field(blue=[dummy(10, 20)], red=[dummy(50, 20)])
    battle.sim.edit(ChangeRules(settings={"rules.shot.still": 9}))
    assert battle.terms(0, 1)["Target still"] == 9


@pytest.mark.parametrize("first", get_args(BodyName))
def test_any_body_can_follow_any_other_and_each_man_keeps_his_share_of_health(first):
    battle = field(blue=[dummy(10, 20)], red=[dummy(50, 20)])
    battle.wound(0, "abdomen", 5)
    share = battle[0].gauges[0][1]
    assert share < 1
    for second in get_args(BodyName):
        for body in (first, second):
            battle.sim.edit(ChangeRules(settings={"rules.body": body}))
            assert [battle[0].gauges[0][1], battle[1].gauges[0][1]] == pytest.approx([share, 1])


def test_the_journal_has_every_shot_and_changes_nothing():
    start = field(blue=[man(10, 20)], red=[man(50, 20)], preset="full", settings=TOUGH)
    plain, kept = start.again(3), start.again(3)
    journal = kept.sim.keep_journal()
    plain.run(30)
    shots = [shot for shot in of(Fired, kept.run(30), shooter=0) if shot.chance is not None]
    entries = [entry for entry in journal.of(0) if entry.topic == "shot" and entry.man == 0]
    assert plain.sim.hash() == kept.sim.hash()
    assert [(entry.tick, entry.chance) for entry in entries] == [(shot.tick, shot.chance) for shot in shots]
    assert [sum(value for _, value in entry.terms) >= 0 for entry in entries] == [shot.hit for shot in shots]
    assert {entry.topic for entry in journal.of(0)} >= {"shot", "spotting", "initiative", "nerve", "wound"}


def test_men_deploy_only_in_their_zone_and_before_the_first_tick():
    battle = field(blue=[dummy(1, 1)], red=[dummy(110, 20)])
    assert battle.order(Deploy(men=(0,), to=(50, 20))) == ["That is outside the deployment zone"]
    assert battle.order(Deploy(men=(0,), to=(0.5, 0.5))) == []
    battle.run(1)
    assert battle.order(Deploy(men=(0,), to=(0.5, 0.5))) == ["The battle has begun"]
