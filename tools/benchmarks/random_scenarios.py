"""Forces, events and modifiers of every kind, for the soak."""

from random import Random
from typing import Any, get_args

from defilade.content.battlemap import Layout
from defilade.content.catalogue import Content
from defilade.content.events import Event
from defilade.content.outfit import roles_in
from defilade.content.scenario import Deployment, Force
from defilade.rules.aircraft import AirMission
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Side
from defilade.rules.modifiers import QUANTITIES, HouseRule

_MISSIONS: dict[AirMission, int] = {"lift-out": 1, "dust-off": 2, "resupply": 1, "gun-run": 2}
_FACTS: tuple[dict[str, Any], ...] = ({}, {"stance": ["prone"]}, {"wounded": False}, {"light": ["day", "dusk"]})


def any_force(content: Content, faction: str, dice: Random) -> Force:
    """A squad, and perhaps a mortar or a tripod, and helicopters with another squad."""
    squad = Deployment(unit=content.factions[faction].squad, name="First", men=({"name": "Hale"},))
    heavy = [
        name
        for name in content.units
        if len(roles := roles_in(content, name)) < 5
        and any(content.weapons[content.roles[role].weapon].mounted for role in roles)
    ]
    units = (squad, Deployment(unit=dice.choice(heavy))) if dice.random() < 0.4 else (squad,)
    if not content.factions[faction].aircraft or dice.random() < 0.3:
        return Force(faction=faction, units=units, mortars=2)
    lifts, wingman = (Deployment(unit=squad.unit),), dice.random() < 0.5
    return Force(faction=faction, units=units, mortars=2, helicopters=_MISSIONS, lifts=lifts, wingman=wingman)


def any_modifiers(dice: Random) -> dict[str, HouseRule]:
    rules = {}
    for affects in dice.sample(list(QUANTITIES), 5):
        change = dice.choice(({"value": dice.choice((-1000, -3, 3, 1000))}, {"factor": dice.choice((0, 0.5, 2, 100))}))
        if affects == "pace":  # a man who is made faster would seem to jump
            change = {"factor": dice.choice((0, 0.5))}
        rules[affects] = HouseRule.model_validate(
            {"name": affects, "affects": affects, "when": dice.choice(_FACTS), **change}
        )
    return rules


def any_events(
    content: Content, forces: dict[Side, Force], layout: Layout, size: tuple[float, float], dice: Random
) -> tuple[Event, ...]:
    events: list[dict[str, Any]] = [{"when": {"contact": True}, "do": [{"kind": "flag", "name": "met"}]}]
    for _ in range(6):
        side, at = dice.choice(SIDES), (dice.uniform(0, size[0] - 1), dice.uniform(0, size[1] - 1))
        team = dice.choice(content.units[content.factions[forces[side].faction].squad].units)
        goals = ["take", "hold", "survive"] + ["exit", "patrol", "raid"] * any(it.side == side for it in layout.exits)
        actions = [
            {"kind": "arrive", "side": side, "unit": team},
            {"kind": "say", "text": "Over here", "at": at},
            {"kind": "order", "side": side, "order": {"kind": "assault", "unit": "First", "to": at}},
            {"kind": "goal", "side": side, "goal": dice.choice(goals)},
            {"kind": "conditions", "light": dice.choice(get_args(Light)), "weather": dice.choice(get_args(Weather))},
            {"kind": "support", "side": side, "mortars": 1, "helicopters": {dice.choice(get_args(AirMission)): 1}},
            {"kind": "flag", "name": "met", "on": False},
            *({"kind": "objective", "name": it.name, "at": at} for it in layout.objectives[:1] if it.name),
            *[{"kind": "end", "side": side, "text": "Called off"}] * (dice.random() < 0.2),
        ]
        facts = (
            {"seconds": {"least": dice.uniform(0, 90)}},
            {"flag": ["met"], "seconds": {"least": 10}},
            {"man": ["Hale"], "status": ["down", "dead", "left"]},
            {side: {"casualties": {"least": 1}}},
            {side: {"spirit": ["wavering", "withdrawing", "routed"]}},
        )
        events.append({"when": dice.choice(facts), "do": dice.sample(actions, 2), "times": 2, "every": 30})
    return tuple(map(Event.model_validate, events))
