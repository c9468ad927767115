"""The other bodies, each against its own table, and luck."""

from typing import get_args

import pytest

from defilade.rules.bodies import Blow, BodyName
from defilade.sim.interface.events import Reported, Wounded
from defilade.sim.interface.orders import Aid
from field import PLAIN_SIGHT, SURE_SHOT, base, dummy, field, man, of, team

BODIES = base().rules.bodies


def face(rolled, sides=20):
    return (rolled - 0.5) / sides


def after(body, *blows, endurance=10):
    vitals = body.fresh(endurance, 0, (0.5, 0.5))
    for blow in blows:
        body.hit(vitals, blow)
    return vitals


def test_hit_points_have_no_effect_until_they_are_gone():
    body = BODIES.hit_points
    pool = after(body).hit_points
    assert [after(body, Blow(damage)).condition for damage in (pool - 1, pool, 3 * pool)] == ["fit", "down", "dead"]
    assert body.impairment(after(body, Blow(pool - 1))) == body.impairment(after(body))


def test_each_tier_of_a_condition_track_is_worse_and_the_last_leaves_him_useless():
    body = BODIES.condition_track
    states = [after(body, Blow(damage)) for damage in range(after(body).hit_points)]
    shots = [body.impairment(vitals).shot for vitals in states]
    assert shots == sorted(shots, reverse=True) and len(set(shots)) == len(body.tiers) + 1
    assert states[-1].condition == "down"


def test_a_regenerating_pool_refills_after_some_seconds_unhurt():
    battle = field(blue=[dummy(10, 20)], red=[dummy(100, 20)], settings={"rules.body": "regenerating"})
    battle.wound(0, "left-thigh", 5)
    hurt = battle[0].gauges[0][1]
    battle.run(BODIES.regenerating.delay - 2)
    assert battle[0].gauges[0][1] == hurt < 1
    battle.until(lambda: battle[0].gauges[0][1] == 1)


@pytest.mark.parametrize(
    ("total", "condition", "words"),
    [
        (0, "dead", ""), (1, "down", ""), (10, "down", ""), (11, "fit", "Crippled"), (15, "fit", "Crippled"),
        (16, "fit", "Unnerved"), (20, "fit", "Unnerved"), (21, "fit", ""),
    ],
)  # fmt: skip
def test_the_wound_chart(total, condition, words):
    body, rolled = BODIES.wound_chart, min(20, max(1, total))
    vitals = after(body, Blow(body.mild, roll=face(rolled)), endurance=10 + 2 * (total - rolled))
    effect = body.impairment(vitals)
    assert (vitals.condition, effect.words) == (condition, words)
    assert (effect.reacts, effect.prone) == (not words, words == "Crippled")


@pytest.mark.parametrize(("rolled", "condition", "bleeding"), [(1, "dead", False), (20, "down", True)])
def test_on_the_wound_chart_an_unconscious_man_rolls_again_until_dead_or_stable(rolled, condition, bleeding):
    body = BODIES.wound_chart
    vitals = after(body, Blow(body.mild + body.per_severity, roll=face(5)))
    body.beat(vitals, body.again, face(rolled))
    assert (vitals.condition, body.needs_bandage(vitals)) == (condition, bleeding)
    vitals = after(body, Blow(body.mild, roll=face(5)))
    body.beat(vitals, body.again, face(20))
    assert not body.needs_bandage(vitals)


@pytest.mark.parametrize(
    ("rolls", "effect", "value"),
    [((1, 25), "pace", 0.5), ((26, 50), "strength", 0.75), ((51, 75), "tiring", 1 / 0.75), ((76, 90), "tiring", 2)],
)
def test_the_percent_chart(rolls, effect, value):
    body = BODIES.percent_chart
    for rolled in rolls:
        vitals = after(body, *[Blow(5, roll=0.999)] * body.soaked, Blow(5, roll=face(rolled, 100)))
        assert (vitals.condition, getattr(body.impairment(vitals), effect)) == ("fit", value)


@pytest.mark.parametrize(("earlier", "fatal"), [((), 91), ((1,), 86), ((80,), 81), ((1, 30), 81)])
def test_on_the_percent_chart_what_builds_up_brings_death_nearer(earlier, fatal):
    body = BODIES.percent_chart
    blows = [Blow(5, roll=face(rolled, 100)) for rolled in (*[100] * body.soaked, *earlier)]
    assert [after(body, *blows, Blow(5, roll=face(n, 100))).condition for n in (fatal - 1, fatal)] == ["fit", "dead"]


def test_a_hit_that_gets_through_a_defence_pool_is_a_d20_against_10():
    def fate(rolled, endurance):
        return after(BODIES.defence_pool, Blow(5, roll=face(rolled), second_roll=0.999), endurance=endurance).condition

    assert [fate(9, 10), fate(10, 10), fate(8, 14)] == ["dead", "fit", "fit"]


@pytest.mark.parametrize(("mode", "spent"), [("gentle", "fit"), ("harsh", "dead")])
def test_a_defence_pool_runs_out_and_in_harsh_it_is_all_that_he_has(mode, spent):
    body = BODIES.defence_pool.model_copy(update={"mode": mode})
    blows = [Blow(5)] * (body.dodges + body.side_steps + body.blocks)
    assert (after(body, *blows).condition, after(body, *blows, Blow(5)).condition) == ("fit", spent)


def test_with_instant_death_he_is_harder_to_hit_and_severity_lowers_his_one_roll():
    body, settings = BODIES.instant_death, {"rules.body": "instant-death"}
    fates = [after(body, Blow(body.mild + n * body.per_severity, roll=face(body.target))).condition for n in (0, 1)]
    usual, harder = (field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=it).odds(0, 1) for it in (None, settings))
    assert fates == ["fit", "dead"]
    assert harder.odds.hit < usual.odds.hit


@pytest.mark.parametrize("body", get_args(BodyName))
def test_with_each_body_a_man_who_is_shot_often_enough_is_out_of_the_fight(body):
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=SURE_SHOT | {"rules.body": body})
    assert of(Wounded, battle.until(lambda: battle[1].status != "fit"))
    assert battle[1].gauges[0][1] <= 0.5


def test_luck_runs_out_and_its_second_roll_hits_only_what_shows():
    start = field(
        blue=[man(10, 21)], red=[dummy(50.3, 21)], patches=[("wall", 48, 0, 2, 40)], on=["luck"],
        settings=PLAIN_SIGHT | SURE_SHOT,
    )  # fmt: skip
    for battle in start.seeds(10):
        events = battle.until(lambda: battle[1].status != "fit")  # noqa: B023
        assert len(of(Reported, events, news="luck")) == battle.rules.luck.points
        assert not [wound for wound in of(Wounded, events) if wound.part.endswith(("thigh", "leg"))]


def wounded(body, part, bleeding=0.0015):
    """A battle in which the first man has a wound there, and is still on his feet."""
    settings = {"rules.body": body, "rules.bodies.percent_chart.soaked": 0, "rules.wounds.bandage": 100_000}
    settings["rules.wounds.bleeding"] = bleeding
    start = field(blue=[dummy(10, 20), dummy(10, 2)], red=[dummy(100, 20)], on=["wounds"], settings=settings)
    for battle in start.seeds(40):
        battle.wound(0, part, 5)
        if battle[0].status == "fit" and battle[0].wounds:
            return battle
    raise AssertionError("No hit left him wounded and on his feet")


@pytest.mark.parametrize("body", get_args(BodyName))
def test_with_each_body_a_wounded_arm_spoils_his_aim(body):
    battle = wounded(body, "left-upper-arm")
    assert battle[0].wounds == ("left-upper-arm",)
    assert battle.terms(0, 2)["Wounds"] <= battle.rules.wounds.arm_shot


@pytest.mark.parametrize("body", get_args(BodyName))
def test_with_each_body_a_man_who_is_not_bandaged_collapses_and_then_dies(body):
    battle = wounded(body, "left-thigh", 0.05)
    health = battle[0].gauges[0][1]
    battle.until(lambda: battle[0].status == "down")
    assert battle[0].gauges[0][1] < health
    told, since = int(battle[0].doing.removeprefix("Bleeding out, ").removesuffix(" s")), battle.tick
    battle.until(lambda: battle[0].status == "dead")
    assert (battle.tick - since) * battle.rules.time.tick == pytest.approx(told, abs=1)


@pytest.mark.parametrize(("level", "more"), [("unskilled", 0), ("skilled", 1), ("expert", 3)])
def test_help_with_a_bandage_is_worth_more_from_a_man_who_knows_how(level, more):
    pair = team("Pair", 10, 20, dummy(), dummy(skills={"medicine": level}))
    battle = field(blue=[pair], red=[dummy(100, 20)], on=["wounds", "teamwork"], settings={"rules.teamwork.reach": 30})
    journal, rules = battle.sim.keep_journal(), battle.rules.teamwork
    battle.wound(0, "left-thigh", 4)
    battle.do(Aid(men=(0,), patient=0)).until(lambda: not battle[0].bleeding)
    assert ("Helped", rules.check + more * rules.skill) in [term for roll in journal.of(0) for term in roll.terms]
