"""A side knows only what its men have seen or heard."""

from dataclasses import fields

import pytest

from defilade.content.battlemap import Objective, Placement
from defilade.sim.interface.events import Fired, Reported, Wounded
from defilade.sim.interface.orders import (
    DemandSurrender,
    Disarm,
    Fire,
    Move,
    Scavenge,
    SetTrap,
    Suppress,
    Throw,
)
from defilade.terrain.ground import distance
from field import BLIND, NO_HITS, PLAIN_SIGHT, SURE_SHOT, TOUGH, dummy, field, man, of

SCREEN = {"size": (300, 60), "patches": [("elephant-grass", 150, 0, 150, 60)], "preset": "full"}
BLUE = [man(10, 20, explosives={"smoke": 2}), man(10, 40)]


def knowledge(battle):
    """All that blue can learn, bar the setup."""
    view, queries = battle.view("blue"), battle.sim.queries("blue")
    known = {part.name: getattr(view, part.name) for part in fields(view) if part.name not in ("setup", "ground")}
    known["odds"] = queries.odds(0, 2), queries.odds(2, 0), queries.found_at(0), queries.found_at(2)
    if battle.tick % 20 == 0:
        known["seen"] = queries.seen().tobytes()
        known["previews"] = queries.preview(Move(men=(0, 1), to=(230, 30))), queries.preview(Move(men=(2,), to=(9, 9)))
        probes = Fire(men=(0,), target=2), Scavenge(men=(0,), body=2), DemandSurrender(men=(0,), target=2)
        known["refusals"] = [battle.order(order) for order in (*probes, Disarm(men=(0,), at=(230, 30)))]
    return known


def trap(battle):
    battle.do(SetTrap(men=(2,), explosive="stakes", at=(231, 30)))


OTHERWISE = {
    "stands elsewhere": ({"red": [man(260, 50)]}, None),
    "carries something else": ({"red": [man(230, 30, weapon="rpd", armour=["helmet"], explosives={"frag": 3})]}, None),
    "has company": ({"red": [man(230, 30), man(240, 10)]}, None),
    "is on the move": ({}, lambda battle: battle.do(Move(men=(2,), to=(280, 10), pace="sneak"))),
    "is dead": ({}, lambda battle: battle.wound(2, "head", 99)),
    "sets a trap": ({"red": [man(230, 30, explosives={"stakes": 1}, skills={"traps": "legendary"})]}, trap),
    "has mined the ground": ({"traps": [Placement(side="red", id="tripwire", at=(230, 30))]}, None),
    "has walked on to an objective": ({"red": [man(275, 30)]}, None),
}


@pytest.mark.parametrize("difference", OTHERWISE)
def test_blue_learns_nothing_when_an_unseen_and_unheard_enemy(difference):
    changes, act = OTHERWISE[difference]
    goal = Objective(x=270, y=25, width=10, height=10)
    usual = {"blue": BLUE, "red": [man(230, 30)], "objectives": [goal], **SCREEN}
    one, other = field(**usual), field(**usual | changes)
    if act:
        act(other)
    for _ in zip(one.ticks(30), other.ticks(30), strict=True):
        if one.tick == 60:
            for battle in (one, other):
                battle.do(Throw(men=(0,), explosive="smoke", at=(30, 20))).do(Move(men=(1,), to=(60, 40)))
        assert knowledge(one) == knowledge(other)
    assert one.view("blue").things


def test_the_setup_in_a_view_does_not_say_where_the_enemy_or_his_traps_are():
    traps = [Placement(side="red", id="tripwire", at=(230, 30))]
    setup = field(blue=BLUE, red=[man(230, 30)], traps=traps, **SCREEN).view("blue").setup
    assert not setup.map.layout.traps
    assert not [unit for unit in setup.scenario.red.units if unit.at]


def test_a_heard_contact_is_a_vague_place_and_nothing_more():
    start = field(blue=[dummy(10, 30)], red=[man(210, 30, weapon="rpd")], size=(300, 60), settings=BLIND)
    errors = []
    for battle in start.seeds(20):
        battle.do(Suppress(men=(1,), at=(290, 30))).run(5)
        first = battle.contact(1)
        assert (first.state, first.role, first.weapon, first.uniform) == ("heard", "", "", "")
        assert not of(Fired, battle.run(5, "blue"))
        assert battle.contact(1)[2:4] == first[2:4], "listening longer must not sharpen it"
        errors.append(distance((first.x, first.y), battle.at(1)))
    assert 3 < sum(errors) / len(errors) < 60


def test_a_last_seen_marker_stays_put_and_fades():
    battle = field(blue=[dummy(10, 30)], red=[dummy(140, 30)], settings=PLAIN_SIGHT, **SCREEN)
    battle.until(lambda: battle.spotted(1))
    battle.do(Move(men=(1,), to=(290, 30))).until(lambda: not battle.spotted(1))
    marker = battle.contact(1)
    assert marker.state == "lost"
    for _ in battle.ticks(battle.rules.spotting.fade - 2):
        assert battle.contact(1) == marker
    battle.run(3)
    assert battle.contact(1) is None
    assert battle[1].x > marker.x + 10


def sniped(*others):
    blue = [dummy(10, 10), dummy(10, 70)]
    return field(blue=blue, red=[man(200, 40), *others], size=(220, 80), settings=BLIND | NO_HITS)


def test_the_streak_of_an_unseen_mans_shot_does_not_start_at_him():
    battle = sniped(dummy(196, 41.5))
    fired = of(Fired, battle.do(Suppress(men=(2,), at=(10, 10))).run(60, "blue"))
    assert fired
    assert all(shot.shooter is None and distance(shot.start, battle.at(2)) > 50 for shot in fired)


def test_the_bearings_of_two_men_under_fire_do_not_pinpoint_an_unseen_firer():
    errors = []
    for battle in sniped().seeds(8):
        bearings = []
        for number in (0, 1):
            battle.do(Suppress(men=(2,), at=battle.at(number)))
            battle.until(lambda: battle[number].threat)  # noqa: B023
            bearings.append(battle.view("blue").soldiers[number].threat)
        (ax, ay), (bx, by), ((ux, uy), (vx, vy)) = battle.at(0), battle.at(1), bearings
        far = ((bx - ax) * vy - (by - ay) * vx) / (ux * vy - uy * vx)
        errors.append(distance((ax + ux * far, ay + uy * far), battle.at(2)))
    assert sum(errors) / len(errors) > 2


def test_a_man_hit_by_an_unseen_enemy_does_not_know_by_whom_and_never_sees_the_enemys_odds():
    settings = TOUGH | SURE_SHOT | BLIND | {"traits.sharp-eyed.spotting": 300}
    battle = field(blue=[dummy(10, 20)], red=[man(80, 20, traits=["sharp-eyed"])], settings=settings, on=["traits"])
    events = battle.run(20, "blue")
    assert {wound.by for wound in of(Wounded, events)} == {None}
    assert {(shot.shooter, shot.chance) for shot in of(Fired, events)} == {(None, None)}
    assert {news.side for news in of(Reported, events)} == {"blue"}


def test_a_side_is_not_told_of_an_unseen_man_whom_its_area_fire_hits():
    settings = TOUGH | BLIND | {"rules.shot.stray": 1.5, "rules.reflexes.spread": 0}
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=settings).do(Suppress(men=(0,), at=(50, 20)))
    hits = 0
    for events in battle.ticks(60):
        hits += len(of(Wounded, events))
        assert not of(Wounded, battle.view("blue").events)
    assert hits


def test_word_of_a_contact_spreads_by_voice_and_helps_a_friend_to_spot():
    def spots(friend_at):
        settings = TOUGH | BLIND | {"traits.sharp-eyed.spotting": 300, "rules.spotting.told": 260}
        blue = [man(10, 10), dummy(*friend_at, traits=["sharp-eyed"])]
        battle = field(blue=blue, red=[dummy(80, 10)], size=(120, 120), settings=settings, on=["traits"])
        return battle.first(Fired, 30, shooter=0, target=2) is not None

    assert spots((10, 20))
    assert not spots((10, 110))
