"""Helicopters. Blue's radioman is at the west end of an open field 300 m long."""

from dataclasses import replace

import pytest

from defilade.battle import Match
from defilade.content.loading import load_content, with_settings
from defilade.content.scenario import Deployment
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface import orders as o
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.sim.simulation import Simulation
from defilade.terrain.ground import distance
from field import BLIND, PLAIN_SIGHT, base, dummy, field, man, of

ZONE, FAR = (150, 100), [dummy(295, 5)]
EVERY = {"lift-out": 1, "dust-off": 1, "resupply": 1, "gun-run": 1}
SURE = {"roles.us-pilot.skills.piloting": "legendary", "rules.aircraft.delay": 20, "rules.aircraft.room": [[1, 40]]}


def battle(*friends, red=FAR, settings=BLIND, sure=True, on=(), force=None, **keys):
    force = {"helicopters": EVERY, "lifts": (Deployment(unit="us-squad"),)} | (force or {})
    return field(
        blue=[dummy(100, 100, radio=True), *friends], red=red, size=(300, 200), force=force,
        settings=settings | (SURE if sure else {}), on=["aircraft", "wounds", "grenades", "teamwork", *on], **keys,
    )  # fmt: skip


def call(fight, mission, at=ZONE, **keys):
    return fight.do(o.CallHelicopter(men=(0,), at=at, mission=mission, **keys))


def machines(fight, side="blue"):
    return [thing for thing in fight.view(side).things if thing.kind == "helicopter"]


def states(fight, seconds, side="blue"):
    seen = [thing.state for _ in fight.ticks(seconds) for thing in machines(fight, side)[:1]]
    return list(dict.fromkeys(seen))


def test_a_lift_is_heard_then_seen_and_its_men_fan_out_into_a_perimeter():
    fight = call(battle(), "lift-in")
    assert states(fight, 80) == ["heard", "flying", "landing", "ground"] and not machines(fight)
    places = [(one.x, one.y) for one in fight.view("blue").soldiers[1:]]
    assert len(places) == 10 and all(5 < distance(at, ZONE) < 22 for at in places)
    assert dict(fight.view("blue").helicopters)["lift-in"] == 0
    assert fight.order(o.CallHelicopter(men=(0,), at=ZONE, mission="lift-in")) == ["No lift-in is left"]


def test_seats_and_weight_limit_the_load():
    teams = {"lifts": (Deployment(unit="us-rifle-team"),) * 4}
    lifts = [
        dict(battle(force=teams, settings=BLIND | it).view("blue").helicopters)["lift-in"]
        for it in ({}, {"aircraft.huey.lift": 600})
    ]
    assert lifts == [2, 4]
    fight = call(
        battle(
            *[man(140, 80 + 4 * n) for n in range(5)], settings=BLIND | {"aircraft.huey.seats": 3}, force={"lifts": ()}
        ),
        "lift-out",
    )
    fight.run(110)
    assert [one.status for one in fight.view("blue").soldiers].count("left") == 3
    with pytest.raises(DefiladeError, match="seats 3"):
        battle(settings={"aircraft.huey.seats": 3})


def test_the_wounded_are_brought_to_a_dust_off_and_flown_out():
    fight = battle(dummy(120, 110), man(115, 120, skills={"medicine": "legendary"}))
    fight.knock_down(1)
    call(fight, "dust-off").until(lambda: fight[1].evacuated, 150)
    fight.until(lambda: not machines(fight))
    assert (fight[1].status, fight[2].status, fight.sim.tally("blue").casualties) == ("left", "fit", 1)


def test_ammunition_is_handed_out():
    fight = battle(man(140, 90)).do(o.Suppress(men=(1,), at=(250, 190)))
    full = fight[1].spare
    fight.until(lambda: fight[1].spare < full)
    call(fight.do(o.Halt(men=(1,))), "resupply").first(Reported, 90, what="resupplied")
    assert fight[1].spare == full


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"patches": [("jungle", 152, 90, 20, 20)]}, "No room to land: it needs 7 m clear all round"),
        ({"patches": [("river", 140, 90, 20, 20)]}, "No room to land: it needs 7 m clear all round"),
        ({"force": {"lifts": ()}}, "Your side has no helicopters for a lift-in"),
        ({"off": ["aircraft"]}, "The aircraft rules are switched off"),
    ],
)
def test_a_call_that_cannot_be_flown_says_why(keys, reason):
    fight = (
        field(blue=[dummy(100, 100, radio=True)], red=FAR, size=(300, 200), **keys) if "off" in keys else battle(**keys)
    )
    assert fight.order(o.CallHelicopter(men=(0,), at=ZONE, mission="lift-in")) == [reason]


def test_the_odds_shown_are_the_odds_rolled():
    keys = {
        "patches": [("jungle", 162, 0, 20, 200)],
        "scenario": {"light": "dusk"},
        "on": ["conditions"],
        "force": {"wingman": True},
    }
    fight = battle(sure=False, **keys)
    shown, journal = fight.sim.queries("blue").landing(ZONE, "lift-in"), fight.sim.keep_journal()
    assert {"Size of the zone", "Light", "Load", "Wingman"} < set(dict(shown.checks[0].terms))
    call(fight, "lift-in").until(lambda: of(Reported, fight.view("blue").events, what="lifts-off"), 200)
    rolled = {
        entry.title.lower(): entry.chance for number in (2, 3) for entry in journal.of(number) if entry.topic == "skill"
    }
    assert rolled == {check.stage: check.chance for check in shown.checks}


def test_a_pilot_who_cannot_get_in_waves_off_and_the_lift_can_be_called_again():
    fight = call(battle(sure=False, settings=BLIND | {"rules.aircraft.room": [[1, -60]]}), "lift-in")
    events = fight.run(150)
    assert (len(of(Reported, events, what="waves-off")), len(of(Reported, events, what="aborts"))) == (2, 1)
    assert dict(fight.view("blue").helicopters)["lift-in"] == 1 and len(fight.view("blue").soldiers) == 1


def shot_down():
    gun = man(215, 100, weapon="dshk", level="expert", halted=True, strength=16)
    settings = PLAIN_SIGHT | {
        "aircraft.huey.engine": 1,
        "aircraft.huey.gun": "",
        "weapons.dshk.setup": 1,
        "weapons.dshk.bands": [110],
    }
    return call(battle(red=[gun], settings=settings), "lift-in")


def test_one_that_is_shot_down_strands_its_crew_and_the_battle_has_a_new_goal():
    fight = shot_down()
    fight.until(lambda: [thing.state for thing in machines(fight)] == ["wreck"])
    crew = [one for one in fight.view().soldiers if one.profile.role == "us-pilot"]
    assert len(crew) == 2 and len(fight.view().soldiers) == 14 and fight.view("red").contacts[0].role != "us-pilot"
    assert sum(one.gauges[0][1] < 1 for one in crew) >= 1
    fight.do(o.Halt(men=(1,))).run(3)
    fight.do(o.Withdraw()).do(o.Ceasefire(), "red").run(1)
    assert fight.view().result.scores[-1].name == "Men reached at a crash"


def test_survivors_lie_clear_of_the_wreck_and_the_next_helicopter_lands_beside_it():
    clumsy = {"rules.aircraft.fumble": 1, "rules.aircraft.difficulty.touchdown": "epic"}
    fight = call(battle(settings=BLIND | clumsy | {"rules.aircraft.room": [[1, 0]]}, sure=False), "lift-in")
    fight.until(lambda: [thing.state for thing in machines(fight)] == ["wreck"])
    wreck = machines(fight)[0][3:5]
    survivors = [one for one in fight.view("blue").soldiers if one.id]
    assert len(survivors) == 12 and all(distance((one.x, one.y), wreck) > 4 for one in survivors)
    call(fight, "resupply", wreck).run(6)
    (zone,) = (thing for thing in fight.view("blue").things if thing.kind == "landing-zone")
    assert 14 < distance(zone[3:5], wreck) < 20


def test_a_save_on_every_tick_of_a_lift_and_a_crash_ends_on_the_same_hash():
    for start, ticks in ((lambda: call(battle(force={"wingman": True}), "lift-in"), 230), (shot_down, 200)):
        straight, saved = start().sim, start().sim
        for _ in range(ticks):
            straight.step(), saved.step()
            saved = Simulation.restore(saved.setup, saved.snapshot(), saved.ground)
        assert straight.hash() == saved.hash() and len(straight.view("blue").soldiers) > 10


def test_the_enemy_knows_only_what_he_has_seen_or_heard():
    fight, errors = call(battle(), "lift-in"), []
    for _ in fight.ticks(45):
        assert all(
            thing.kind == "helicopter" and not (thing.mission or thing.aircraft) for thing in fight.view("red").things
        )
        errors += [
            distance(own[3:5], heard[3:5]) for own, heard in zip(machines(fight), machines(fight, "red"), strict=True)
        ]
    assert min(errors[-60:]) > 1 and not fight.view("red").contacts
    assert "ground" in states(call(battle(settings=PLAIN_SIGHT), "lift-in"), 50, "red")


class TestGunRuns:
    def rounds(self, fight):
        events = call(fight, "gun-run", (200, 70), toward=(200, 130)).run(70)
        return of(Fired, events, side="blue"), events

    def test_it_fires_guns_and_rockets_at_what_the_caller_has_seen(self):
        shots, events = self.rounds(battle(red=[dummy(200, 100), dummy(260, 100)], settings=PLAIN_SIGHT))
        assert len(shots) > 15 and all(distance(shot.end, (200, 100)) < 10 for shot in shots)
        assert len(of(Exploded, events, explosive="ffar")) >= 2 and of(Wounded, events, man=1)

    def test_it_holds_its_fire_with_nothing_seen(self):
        shots, events = self.rounds(battle(red=[dummy(200, 100)]))
        assert not shots and of(Reported, events, what="finds-no-mark")

    def test_its_crew_sees_a_man_who_fires(self):
        assert self.rounds(battle(red=[dummy(200, 100)]).do(o.Suppress(men=(1,), at=(290, 190))))[0]

    @pytest.mark.parametrize("smoke", [False, True])
    def test_it_hurts_friends_too_unless_smoke_marks_them(self, smoke):
        friends = [dummy(200 + x, 100 + y, explosives={"smoke": 1}) for x, y in ((-8, 0), (-6, 6), (-6, -6))]
        settings = PLAIN_SIGHT | {"rules.initiative.close": 0, "explosives.smoke.lasts": 999}
        fight = battle(*friends, red=[dummy(200, 100)], settings=settings)
        if smoke:
            fight.do(o.Throw(men=(1,), explosive="smoke", at=(180, 125)))
        shots, events = self.rounds(fight)
        assert bool(shots) == bool(of(Wounded, events, side="blue")) == (not smoke)


def test_its_wash_blows_smoke_away():
    fight = battle(
        dummy(140, 110, explosives={"smoke": 1}),
        settings=BLIND | {"explosives.smoke.lasts": 999},
        scenario={"wind": (0, 0)},
    )
    call(fight.do(o.Throw(men=(1,), explosive="smoke", at=(152, 104))), "resupply").run(70)
    assert all(distance(thing[3:5], ZONE) > 15 for thing in fight.view().things if thing.kind == "smoke")


def test_a_mod_adds_a_machine_of_its_own():
    settings = {
        "aircraft.hook": {"extends": "huey", "name": "Hook", "seats": 30, "lift": 4000, "rotor": "30 ft"},
        "factions.us.aircraft.lift-in": "hook",
    }
    fight = call(battle(settings=BLIND | settings, force={"lifts": (Deployment(unit="us-squad"),) * 3}), "lift-in")
    fight.until(lambda: len(fight.view("blue").soldiers) == 31)
    assert machines(fight)[0].radius == pytest.approx(9.144)
    with pytest.raises(DefiladeError, match=r"an id from \[aircraft\]"):
        load_content(settings={"factions.us.aircraft.lift-in": "chinook"})


class TestScenarios:
    def test_the_ai_brings_its_lifts_in_and_the_replay_verifies(self, tmp_path):
        match = Match.start(load_setup("hot-lz", base()), 1, record=True)
        while match.tally("blue").soldiers < 14 and match.tick < 800:
            match.step()
        match.save_replay(tmp_path / "a.replay")
        replay = Replay.open(tmp_path / "a.replay")
        assert match.tally("blue").soldiers >= 14 and first_difference(replay) is None
        assert "helicopter" in [thing.kind for thing in replay.view(match.tick, "blue").things]

    def test_with_the_module_off_the_lifts_walk_in(self):
        match = Match.start(load_setup("hot-lz", with_settings(base(), {"rules.modules.aircraft": False})), 1)
        while match.tick < 200:
            match.step()
        assert match.tally("blue").soldiers == 24 and not match.view("blue").helicopters

    @pytest.mark.parametrize("flying", [True, False])
    def test_men_at_the_exit_are_fetched_or_else_walk_off(self, flying):
        setup = load_setup(
            "trail",
            with_settings(base(), {"rules.modules.aircraft": flying, "roles.us-pilot.skills.piloting": "legendary"}),
        )
        at = setup.map.layout.exits[0].centre
        blue = setup.scenario.blue.model_copy(update={"units": (Deployment(unit="us-squad", at=at),)})
        red = setup.scenario.red.model_copy(update={"units": (Deployment(unit="vc-guerrilla", at=(10, 250)),)})
        match = Match.start(
            replace(setup, scenario=setup.scenario.model_copy(update={"blue": blue, "red": red})),
            1,
            {"blue": None, "red": None},
        )
        events = [event for _ in range(600) for event in match.step()]
        assert match.result.winner == "blue" and bool(of(Reported, events, what="boards")) == flying

    def test_the_ai_flies_its_wounded_out(self):
        fight = battle(dummy(110, 110), *[man(105, 90 + 8 * n) for n in range(4)], force={"lifts": ()})
        fight.knock_down(1)
        match = Match(fight.sim, {"blue": "regular", "red": None})
        while not fight[1].evacuated and match.tick < 800:
            match.step()
        assert fight[1].evacuated
