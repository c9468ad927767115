"""The lists that optional rules add to. The systems run the lists, and name no rule.

Entries run in the order of `modules.MODULES`. An `Adjust` takes a number and returns it changed, so the order of float
products, which is part of a battle's hash, is that order too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from defilade.content.catalogue import Content, Setup
    from defilade.rules.aircraft import AirMission
    from defilade.rules.bodies import Vitals
    from defilade.rules.check import ExtraDice
    from defilade.rules.conditions import Light, Weather
    from defilade.rules.definition import Pace, Point, Side
    from defilade.rules.ruleset import Module as ModuleId
    from defilade.rules.shot import Odds, Shot
    from defilade.sim.combat.bullets import Bullet, Round
    from defilade.sim.combat.injury import Harmed, Strike
    from defilade.sim.interface.views import Badge, Landing, Profile, Thing
    from defilade.sim.state.actors import Actor, DerivedStats, Man
    from defilade.sim.state.components import Assignment
    from defilade.sim.state.order_rule import OrderRule, Task, Threats
    from defilade.sim.state.world import World
    from defilade.sim.systems.checks import Check

    Act = Callable[[World, Man], None]
    Test = Callable[[World, Man], bool]
    Adjust = Callable[[World, Man, float], float]
    AdjustWhole = Callable[[World, Man, int], int]
    NamedTerm = Callable[[World, Man], tuple[str, int]]


class Reflex(NamedTuple):
    """Something that comes before a man's orders. The most urgent that returns True takes up his moment."""

    urgency: int
    act: Callable[[World, Man, Threats], bool]


@dataclass(slots=True)
class Card:
    """What a man's view says of him. `fields` are those of `views.Soldier` that belong to a rule."""

    doing: str
    badges: tuple[Badge, ...] = ()
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Hooks:
    # As a battle or a man is set up.
    conditions: Sequence[Callable[[Setup], tuple[Light, Weather]]] = ()  # the last has its way
    stats: Sequence[Callable[[DerivedStats, Profile, Content], None]] = ()
    spotting_terms: Sequence[Callable[[World, Actor], tuple[str, int]]] = ()  # of his own eyes
    load: Sequence[Adjust] = ()  # kilograms
    on_muster: Sequence[Act] = ()  # he has just been put on the field

    # Time passing.
    before_landing: Sequence[
        Callable[[World], None]
    ] = ()  # each tick, once men have fired and before their rounds land
    each_tick: Sequence[Callable[[World], None]] = ()
    each_beat: Sequence[Callable[[World], None]] = ()
    after_tick: Sequence[Callable[[World], None]] = ()  # with all of its events told
    upkeep: Sequence[Act] = ()  # once a beat, for a fit man
    slow_upkeep: Sequence[Act] = ()  # every other beat
    lingering: Sequence[Callable[[World, Actor, Vitals], None]] = ()  # once a beat, for any man who bleeds

    # Thinking.
    on_waking: Sequence[Callable[[World, list[Man]], None]] = ()  # before any of those who are due has thought
    on_contact: Sequence[Act] = ()  # he sees an enemy, or is shot at
    reflexes: Sequence[Reflex] = ()
    instead_of_firing: Sequence[Callable[[World, Man, list[Actor], int], bool]] = ()  # given targets and a rumour
    charges: Sequence[
        Callable[[World, Man, Assignment, list[Actor], float], bool]
    ] = ()  # in an assault, without firing
    self_care: Sequence[Test] = ()  # in a lull
    hazards: Sequence[Callable[[World, Side], Iterable[tuple[Point, float]]]] = ()  # circles that a side keeps out of
    rally_terms: Sequence[Callable[[World, Man], tuple[str, int]]] = ()  # for a broken man

    # Orders and work.
    refusals: Sequence[Callable[[Man, OrderRule], str | None]] = ()
    order_delay: Sequence[AdjustWhole] = ()  # ticks
    succession_delay: Sequence[Callable[[World], int]] = ()
    helpers: Sequence[int] = ()  # more men who are sent to one job
    task_time: Sequence[Callable[[World, Man, Task, float], float]] = ()
    check_terms: Sequence[Callable[[World, Man, Check], tuple[str, int]]] = ()
    extra_dice: Sequence[Callable[[World, Man], ExtraDice]] = ()  # for his shots and his other checks but spotting
    on_check: Sequence[Callable[[World, Man, ExtraDice], None]] = ()  # once for a pull of the trigger

    keeps_at_exit: Sequence[Callable[[World, Side], bool]] = ()  # men wait in their exit zone to be fetched

    # Pace.
    burdens: Sequence[Adjust] = ()  # his share of full pace. Together they leave him `movement.slowest` or more
    pace_factors: Sequence[Adjust] = ()
    before_moving: Sequence[Test] = ()  # True if he has begun something that must come first
    speed_limits: Sequence[Callable[[World, Man, Pace, float], float]] = ()

    # Firing.
    initiative_terms: Sequence[NamedTerm] = ()  # ticks
    shot_terms: Sequence[Callable[[World, Man, Shot], None]] = ()
    area_terms: Sequence[Callable[[World, Man, Shot], None]] = ()  # of a launcher's shot at a place
    wound_penalty: Sequence[AdjustWhole] = ()  # to shots and throws
    ignores_wounds: Sequence[Test] = ()
    stoppages: Sequence[Test] = ()
    pause: Sequence[AdjustWhole] = ()  # ticks between pulls of the trigger
    launchers: Sequence[Callable[[World, Man, Point, int, Shot], None]] = ()  # with none, a launcher is useless
    piercing: Sequence[Callable[[int], float]] = ()  # by its damage, the resistance that a loose bullet gets through
    # Given the place, the man there if he sees one, and any reason to hold fire. None leaves the shot to the usual
    # rules, "" says that the rule has seen to it, and anything else is why he cannot fire.
    other_fire: Sequence[Callable[[World, Man, Point, Actor | None, str], str | None]] = ()
    other_odds: Sequence[Callable[[World, Man, Actor], Odds | str | None]] = ()  # of such a shot, or why there is none
    shot_notes: Sequence[Callable[[World, Man, float], str]] = ()  # for the odds card, given the range
    before_firing: Sequence[Test] = ()  # as `before_moving`
    on_round: Sequence[Act] = ()
    loading: Sequence[AdjustWhole] = ()  # the most rounds that go in at one time
    further_strikes: Sequence[Callable[[World, Round], list[Strike]]] = ()  # of a round that has hit
    on_miss: Sequence[Callable[[World, Round], None]] = ()

    # Being fired on.
    on_near_miss: Sequence[Callable[[World, Bullet, list[tuple[Man, float]]], None]] = ()  # with the metres to each
    on_blast: Sequence[Callable[[World, Man, float], None]] = ()  # with its fear
    instead_of_blow: Sequence[Callable[[World, Man, Man], bool]] = ()
    protection: Sequence[Callable[[World, Strike], int]] = ()
    pain_threshold: Sequence[Adjust] = ()  # a factor
    harms: Sequence[Callable[[World, Strike, Harmed], Harmed]] = ()  # after the body has had its say
    escapes: Sequence[Callable[[World, Strike, Harmed], bool]] = ()  # True undoes the hit
    on_wound: Sequence[Callable[[World, Strike, Harmed], None]] = ()
    on_hit: Sequence[Act] = ()  # and still on his feet
    on_fall: Sequence[Act] = ()

    # Views.
    card: Sequence[Callable[[World, Man, Card], None]] = ()
    things: Sequence[Callable[[World, Side | None], Iterable[Thing]]] = ()
    landings: Sequence[Callable[[World, Side, Point, AirMission], Landing]] = ()
    view_fields: Sequence[Callable[[World, Side], dict[str, Any]]] = ()


@dataclass(frozen=True, kw_only=True)
class Module:
    """An optional rule."""

    switches: tuple[ModuleId, ...]  # it is on when all of these are
    hooks: Hooks = field(default_factory=Hooks)
    # A rule can be switched off in mid-battle. These see to what it has left behind, so they run on or off.
    always: Hooks = field(default_factory=Hooks)
    orders: Sequence[OrderRule] = ()
    tasks: Sequence[Task] = ()
    components: Sequence[type] = ()  # its state. Every man has one of each, which is stored if it is not as it was made


@dataclass(frozen=True)
class Mechanics:
    """All that the core rules and the modules put together."""

    hooks: Hooks
    order_rules: Mapping[type, OrderRule]
    tasks: Mapping[str, Task]
    components: Sequence[type]


def combined(parts: Sequence[Hooks]) -> Hooks:
    lists = {it.name: tuple(entry for part in parts for entry in getattr(part, it.name)) for it in fields(Hooks)}
    return Hooks(**lists | {"reflexes": tuple(sorted(lists["reflexes"], key=lambda reflex: -reflex.urgency))})
