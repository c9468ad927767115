"""The platoon's men in real battles."""

from math import ceil

import pytest

from defilade.campaign import fighting, planning, squads, stages
from defilade.campaign.setups import setup_of
from defilade.campaign.starting import new_tour
from defilade.content.forces import Person
from defilade.content.loading import load_content
from defilade.sim.interface.events import Reported
from defilade.sim.interface.orders import Aid, DemandSurrender, Drag, Fire, Suppress, Withdraw
from field import PLAIN_SIGHT, TOUGH, dummy, field, man, of
from tours import begin, only, play_stage

sides = pytest.mark.parametrize("side", ["blue", "red"])
SMALL = {"map": [64, 64], "strain__battle": 0, "strain__minute": 0}


def sent(tour, offer, *numbers):
    for number in range(len(tour.squads)):
        planning.send(tour, number, offer if number in numbers else None)
    stages.set_out(tour)
    return tour.offers[offer]


@sides
def test_the_men_take_the_places_of_each_set_pieces_own(side):
    tour = begin(side, **SMALL)
    while not tour.finished:
        if tour.now.scenario:
            copy = tour.model_copy(deep=True)
            force = setup_of(copy, sent(copy, 0, 0, 1)).scenario.force(side)
            named = [man.name for it in (*force.units, *force.lifts) for man in it.men if man.name]
            assert sorted(named) == sorted(it.man.name for squad in (0, 1) for it in squads.line_up(copy, squad))
            strangers = [it for it in fighting.start(copy, 0, None).view(side).soldiers if not it.profile.person]
            assert not {it.profile.name.split()[-1] for it in strangers} & set(named)
        play_stage(tour, parts=lambda man: {"fate": "dead"} if man.id == 3 * tour.stage else {})


def test_what_he_has_earned_acts_in_the_battle():
    tour = begin(**SMALL)
    veteran = tour.men[2]
    planning.steer(veteran, (0, 0))
    veteran.experience = 1000
    for _ in range(2):
        play_stage(tour, parts=only(veteran, counts={"rounds": 200, "downed": 1}))
    sent(tour, 1, 0)
    match = fighting.start(tour, 1, "regular")
    (soldier,) = [it for it in match.view("blue").soldiers if it.profile.person == veteran.name]
    vitals = match._simulation._world.men[soldier.id].health.vitals
    assert (vitals.full_hit_points, vitals.full_stamina) == (veteran.hit_points, veteran.stamina)
    assert vitals.threshold == ceil(veteran.stamina * soldier.profile.endurance / 100)
    enemies, terms = [it.id for it in match.view("red").soldiers], {}
    while not (terms or match.result):
        match.step()
        shots = [match.queries(None).odds(soldier.id, enemy) for enemy in enemies * (match.tick % 20 == 0)]
        terms = next((dict(it.odds.terms) for it in shots if it.odds), {})
    assert (terms["Marksman"], terms["Dead eye"], terms["Cold eye"]) == (1, 2, 1)


def test_supplies_come_to_the_battle_and_only_lasting_ones_stay():
    tour = begin("red", **SMALL)
    tour.prestige, tour.squads[0].ordered = 500, []
    for supply in ("cache", "traps", "militia"):
        planning.order_supply(tour, 0, supply)
    copy = tour.model_copy(deep=True)
    sent(copy, 0, 0)
    view = fighting.start(copy, 0, None).view("red")
    assert len(view.soldiers) == 13 and "sks" not in {it.weapon for it in view.soldiers if it.profile.person}
    assert sum(thing.kind == "trap" for thing in view.things) == 8
    assert play_stage(tour).squads[0].supplies == ["cache"]


def test_after_a_stain_the_enemy_has_more_will():
    tour = begin(**SMALL)
    play_stage(tour, parts=only(tour.men[2], counts={"stains": 1}))
    sent(tour, 1, 0)
    badges = {it.side: [badge.name for badge in it.badges] for it in fighting.start(tour, 1, None).view(None).soldiers}
    assert "Expects no quarter" in badges["red"] and "Expects no quarter" not in badges["blue"]


@sides
def test_a_player_who_withdraws_from_every_battle_reaches_the_end(side):
    tour = begin(side, **SMALL)
    while not tour.finished:
        offer = len(tour.offers) - 1
        sent(tour, offer, 0)
        match = fighting.start(tour, offer, None)
        match.order(side, Withdraw())
        fighting.fight(match)
        tour.offers[offer].outcome = fighting.outcome_of(tour, offer, match)
        stages.close(tour)
    assert not any(map(tour.has_won, tour.battles)) and any(it.outcome.orderly for it in tour.battles)


@pytest.mark.parametrize("tunnels", [False, True])
def test_the_downed_on_a_lost_field_are_missing_unless_there_are_tunnels(tunnels):
    tour = begin("red", **SMALL)
    tour.squads[0].ordered = ["tunnels"] * tunnels
    sent(tour, 0, 0)
    match = fighting.start(tour, 0, None)
    world = match._simulation._world
    for soldier in world.sides["red"][:9]:
        vitals = soldier.health.vitals.copy()
        vitals.hit_points, soldier.health.bleeding = vitals.hit_points / 2, 1e-6
        soldier.set_vitals(vitals)
    fighting.fight(match)
    fates = [part.fate for part in fighting.outcome_of(tour, 0, match).parts]
    assert match.result.winner == "blue" and ("taken" in fates) != tunnels and (not tunnels or "down" in fates)


def test_a_first_scenarios_named_men_are_the_campaigns_and_their_events_lapse_with_them():
    tour = new_tour(load_content(["winter"]), None, "red", 0)
    assert (tour.id, tour.men[0].name, tour.men[0].attributes["presence"]) == ("december", "Voronin", 15)
    tour.men[0].status = "dead"
    sent(tour, 0, 0)
    assert "Voronin" not in [it.profile.person for it in fighting.start(tour, 0, None).view("red").soldiers]


def test_a_mission_that_cannot_start_is_called_off():
    tour = play_stage(begin(**SMALL))
    hamlet = tour.content.scenarios["hamlet"]
    lost = hamlet.events[1].model_copy(update={"do": (hamlet.events[1].do[0].model_copy(update={"at": (9e3, 0)}),)})
    tour.content = tour.content.model_copy(
        update={"scenarios": {"hamlet": hamlet.model_copy(update={"events": (lost,)})}}
    )
    mission, control = sent(tour, 0, 0), tour.control["an-phu"]
    fighting.fight_stage(tour)
    assert "off the map" in mission.called_off and (tour.stage, tour.control["an-phu"]) == (2, control)


def named(blue, red, **keys):
    """A tiny battle whose blue men have names, so that they keep records."""
    units = field(blue=blue, red=red, **keys).sim.setup.scenario.blue.units
    force = {"units": tuple(it.model_copy(update={"men": (Person(name=f"N{n}"),)}) for n, it in enumerate(units))}
    return field(blue=blue, red=red, force=force, **keys)


def test_a_record_counts_rounds_hits_and_men_pinned():
    battle = named([man(10, 20, weapon="m60")], [dummy(50, 20)], settings=PLAIN_SIGHT | TOUGH, on=["suppression"])
    battle.run(2)
    battle.do(Fire(men=(0,), target=1)).run(30)
    record = battle.sim.service_records("blue")[0]
    assert record.rounds == {"m60": battle[0].fired} and record.counts["hits"] > 0 < record.counts["harm-balance"]
    assert (record.counts["pinned"], record.counts["found"], battle.sim.service_records("red")) == (1, 1, {})


def test_a_record_knows_who_bandaged_and_who_carried_him():
    battle = named([dummy(10, 20), man(14, 20, fire="hold")], [dummy(110, 20)], on=["wounds"])
    battle.knock_down(0)
    battle.do(Aid(men=(1,), patient=0)).until(lambda: not battle[0].bleeding)
    battle.do(Drag(men=(1,), patient=0, to=(30, 20))).run(30)
    patient, bearer = battle.sim.service_records("blue").values()
    assert (bearer.counts["saved"], bearer.counts["carried"], patient.bearer) == (1, 1, 1)
    assert patient.health <= 0.55 and patient.fell < patient.collected


@pytest.mark.parametrize(("aside", "stains"), [(0, 1), (15, 0)])
def test_firing_on_a_man_who_has_surrendered_is_a_stain(aside, stains):
    blue, red = [man(10, 20, fire="hold", presence=18)], [dummy(16, 20), dummy(110, 38)]
    battle = named(blue, red, settings=PLAIN_SIGHT, on=["will", "subduing"])
    battle.run(2)
    nerve = battle.sim._world.men[1].nerve
    nerve.will, nerve.morale = 0, "broken"
    battle.order(DemandSurrender(men=(0,), target=1))
    battle.until(lambda: battle[1].status == "surrendered")
    battle.run(3)
    events = battle.do(Suppress(men=(0,), at=(16 + aside, 20))).run(10, "blue")
    assert battle[0].fired and len(of(Reported, events, what="fires-on-prisoner")) == stains
    assert battle.sim.service_records("blue")[0].counts.get("stains", 0) == stains
