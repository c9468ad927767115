"""A battle's entities, grids and rolls: what every system is handed."""

from bisect import insort
from collections.abc import Sequence
from types import NoneType
from typing import TYPE_CHECKING

import numpy as np

from defilade.content.amendments import amended
from defilade.content.battlemap import Objective
from defilade.content.catalogue import Content, Setup
from defilade.content.scenario import Force
from defilade.jit import Floats, as_memoryview
from defilade.rules import chance, modifiers
from defilade.rules.check import DIFFICULTIES, LEVELS, ExtraDice
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Point, Side
from defilade.rules.dice import distribution
from defilade.rules.facts import MomentFacts, compiled, holds
from defilade.rules.modifiers import Affects
from defilade.rules.ruleset import Switches
from defilade.rules.shot import Term
from defilade.sim.interface.events import Event, Reported
from defilade.sim.interface.journal import Entry, Journal, Topic
from defilade.sim.kernels.rng import compiled_roll, signed_key
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import ACTOR, MAN, BattleState, March, UnitState
from defilade.sim.state.entities import Entities
from defilade.sim.state.facts import READERS
from defilade.sim.state.hooks import Mechanics
from defilade.sim.state.messages import Message
from defilade.sim.state.modifiers import Modifiers
from defilade.sim.state.order_rule import OrderRule
from defilade.sim.state.soldier_table import SoldierTable
from defilade.survey.survey import survey_of
from defilade.terrain.ground import NO_SMOKE, Ground, Sight

if TYPE_CHECKING:
    from defilade.sim.combat.bullets import Bullet

_CALLS = Message("calls-out", "call", "{detail}")
SHORTLIST = 3  # targets that a man has in mind
SLOW = 2  # beats between the changes to what changes slowly, such as will and fatigue


class World:
    def __init__(
        self, setup: Setup, ground: Ground, entities: Entities, state: BattleState, mechanics: Mechanics
    ) -> None:
        self.written = setup  # as it was before any event changed it
        self.setup = setup = amended(setup, state.amendments)
        self.ground, self.entities, self.state = ground, entities, state
        self.hooks, self.order_rules, self.tasks = mechanics.hooks, mechanics.order_rules, mechanics.tasks
        self._module_components = mechanics.components
        self.content: Content = setup.content
        self.objectives: tuple[Objective, ...] = setup.map.layout.objectives
        self.forces: dict[Side, Force] = {side: setup.scenario.force(side) for side in SIDES}
        self.briefings: dict[Side | None, Setup] = {None: setup} | {side: setup.known_to(side) for side in SIDES}
        self.amendments, self.tick = state.amendments, state.tick  # those that it was made with
        self.journal: Journal | None = None
        self.events: dict[Side | None, list[Event]] = {None: [], "blue": [], "red": []}
        self.volley: list[Bullet] = []  # the rounds of this tick, until they land
        self.smoke: Floats = NO_SMOKE  # derived from the clouds each tick, as `lights` is from the flares
        self.lights: Floats = NO_SMOKE
        self._keys: dict[str, int] = {}  # by purpose
        self._read_rules()
        self.survey = survey_of(ground, self.rules)

        self.units: list[UnitState] = []  # by id, which is higher than that of the unit above
        self.seniors: dict[Side, list[UnitState]] = {side: [] for side in SIDES}
        self.actors: list[Actor] = []  # by id, which is also its row of the table and of each grid
        self.men: dict[int, Man] = {}  # those of them who are men
        self.sides: dict[Side, list[Man]] = {side: [] for side in SIDES}
        self.actors_of: dict[Side, list[Actor]] = {side: [] for side in SIDES}
        self.by_phase: list[list[Actor]] = [[] for _ in range(self.beat)]
        self.stranded: list[Man] = []
        self.hearing_error: list[Point] = []  # which way the enemy misjudges where its noise comes from
        # By pair, [observer, target], in beats counted from 1: see `spotting.observe`.
        self.seen, self.cued = np.zeros((0, 0), np.int16), np.zeros((0, 0), np.int16)
        # By observer: those that he would soonest shoot at, then one that he has only heard of. −1 is nobody.
        self.minds = np.zeros((0, SHORTLIST + 1), np.int32)
        self.table = SoldierTable(self)
        for unit in entities.all(UnitState):
            self._index_unit(unit)
        self._index_actors(entities.having(*ACTOR))

    def add_unit(self, unit: UnitState) -> None:
        self.entities.add(unit)
        self._index_unit(unit)

    def add_actors(self, bundles: Sequence[Sequence[object]]) -> list[Actor]:
        """Each is the components of one entity, with the next id. Call between ticks, or after all have thought."""
        return self._index_actors([self.entities.add(*parts) for parts in bundles])

    def _read_rules(self) -> None:
        """The numbers that are read most often go where they are quickest to read."""
        rules = self.rules = self.content.rules
        self.on: Switches = rules.on
        self.beat, self.body = rules.time.beat, rules.bodies.named(rules.body)
        self.beat_seconds = rules.time.tick * self.beat
        self.slow_seconds, self.defence = self.beat_seconds * SLOW, self.body.defence()
        self.danger = rules.ticks(rules.reflexes.danger)
        self.memory, self.fade = rules.ticks(rules.spotting.memory), rules.ticks(rules.spotting.fade)
        self.heights, self.eye, self.peer = rules.soldiers.height, rules.soldiers.eye, rules.spotting.peer
        sky: tuple[Light, Weather] = (
            self.hooks.conditions[-1](self.setup) if self.hooks.conditions else ("day", "clear")
        )
        self.sky, self.modifiers = sky, Modifiers(self.setup, sky)
        self.skill_means = [distribution(rules.check.skill[level]).mean for level in LEVELS]
        self.dark = sky[0] == "night" or sky[1] == "fog"
        self.lighting, self.air = rules.conditions.light[sky[0]], rules.conditions.weather[sky[1]]
        self.cadences = {  # the fewest rounds first
            weapon.modes: sorted(map(rules.handling.cadence.__getitem__, weapon.modes), key=lambda it: it.rounds)
            for weapon in self.content.weapons.values()
        }

    def _index_unit(self, unit: UnitState) -> None:
        self.units.append(unit)
        if unit.parent is None:
            insort(self.seniors[unit.side], unit, key=lambda it: -it.rank)

    def _index_actors(self, added: list[int]) -> list[Actor]:
        first, seed = len(self.actors), self.state.seed
        for number, entity in enumerate(added, first):
            has = set(map(type, self.entities.components(entity)))
            if is_man := has.issuperset(MAN):
                self.entities.attach(entity, *(kind() for kind in self._module_components if kind not in has))
            # By chance, so that neither side always gets the first look.
            phase, parts = (
                chance.die(self.beat, chance.roll(seed, 0, number, "phase")) - 1,
                self.entities.components(entity),
            )
            actor = (Man if is_man else Actor)(parts, self.content, self.hooks, self.table, phase)
            if actor.id != number:
                raise ValueError(f"number {actor.id} is out of order")
            self.actors.append(actor)
            self.actors_of[actor.side].append(actor)
            self.by_phase[phase].append(actor)
            self.hearing_error.append(chance.disc(*(chance.roll(seed, 0, number, "heard", axis) for axis in (0, 1))))
            if isinstance(actor, Man):
                self.men[number] = actor
                self.sides[actor.side].append(actor)
                self.stranded += [actor] * actor.member.stranded
        self.seen, self.cued = (np.pad(grid, (0, len(added))) for grid in (self.seen, self.cued))
        self.minds = np.pad(self.minds, ((0, len(added)), (0, 0)), constant_values=-1)
        self._seen, self.in_mind = as_memoryview(self.seen), as_memoryview(self.minds)  # the same, for reading one item
        self.table.add_rows(self)
        return self.actors[first:]

    def roll(self, man: Actor, purpose: str, target: int = 0, index: int = 0) -> float:
        key = self._keys.get(purpose) or self._keys.setdefault(purpose, signed_key(self.state.seed, purpose))
        return compiled_roll.call(key, self.tick, man.id, target, index)

    def die(self, sides: int, man: Actor, purpose: str, target: int = 0) -> int:
        return chance.die(sides, self.roll(man, purpose, target))

    def scatter(self, man: Actor, purpose: str, index: int = 0) -> Point:
        """A point in the unit disc."""
        return chance.disc(self.roll(man, purpose, 0, index), self.roll(man, purpose, 1, index))

    def modified(
        self, affects: Affects, man: Actor | None, other: Actor | None, base: float
    ) -> list[tuple[str, float]]:
        """What each modifier that holds adds to a quantity, by name."""
        ready = self.modifiers.by_quantity.get(affects)
        found = [it.rule for it in ready if holds(it.when, it.unless, self, man, other)] if ready else None
        return modifiers.terms(found, base) if found else []

    def modified_whole(
        self, affects: Affects, man: Actor | None, other: Actor | None, base: float
    ) -> list[tuple[str, int]]:
        return (
            modifiers.rounded(self.modified(affects, man, other, base)) if affects in self.modifiers.by_quantity else []
        )

    def adjusted(self, affects: Affects, man: Man, other: Actor | None, amount: float) -> float:
        """The quantity itself, which stays at 0 or more."""
        for _, value in self.modified(affects, man, other, amount) if affects in self.modifiers.by_quantity else ():
            amount += value
        return amount if amount > 0.0 else 0.0

    def spotting_modifiers(self, man: Man, target: Actor) -> list[tuple[str, float]]:
        """Those that the kernel has counted, by name."""
        (seeing, _, unless, _), (_, seen, _, barred), found = man.sighting.bits, target.sighting.bits, []
        for bit, (rule, _) in enumerate(self.modifiers.spotting):
            spans = [
                compiled(MomentFacts(range=it.range, rise=it.rise), READERS) for it in (rule.when, rule.unless) if it
            ]
            excepted = rule.unless is not None and (unless & barred) >> bit & 1
            if (seeing & seen) >> bit & 1 and holds(spans[0], spans[1] if excepted else None, self, man, target):
                found.append(rule)
        return modifiers.terms(found, self.skill_means[self.table.rows[man.id]["spotting"]])

    def extra_dice(self, man: Man) -> ExtraDice:
        dice: ExtraDice = ()
        for more in self.hooks.extra_dice:
            dice += more(self, man)
        return dice

    def check(
        self, man: Actor, purpose: str, level: int, difficulty: int, terms: Sequence[tuple[str, int]], dice: ExtraDice,
        roll: float | None = None, other: Actor | None = None,
    ) -> int:  # fmt: skip
        """The margin of one check. `terms` are its modifiers, by name."""
        check, modifier = self.rules.check, sum([value for _, value in terms])
        margin = check.margin(level, difficulty, modifier, self.roll(man, purpose) if roll is None else roll, dice)
        if self.journal:
            added = "".join(f" + {more} ({name.lower()})" for name, more in dice)
            rolled = f"Dice: {LEVELS[level]}{added} against {DIFFICULTIES[difficulty]}", margin - modifier
            result = (
                "outstanding" if margin >= check.outstanding else "succeeds" if margin >= check.success else "fails"
            )
            topic: Topic = "shot" if purpose == "shot" else "skill"
            chance_of = check.chance(level, difficulty, modifier, dice)
            self.log_roll(
                man, topic, purpose.capitalize(), [rolled, *terms], f"Margin {margin:+}: {result}", chance_of, other
            )
        return margin

    def log_roll(
        self, man: Actor, topic: Topic, title: str, terms: Sequence[tuple[str, float]], outcome: str,
        chance_of: float | None = None, other: Actor | None = None,
    ) -> None:  # fmt: skip
        if self.journal:
            shown = tuple(Term(*term) for index, term in enumerate(terms) if term[1] or not index)
            self.journal.add(
                Entry(self.tick, man.id, topic, title, shown, outcome, chance_of, other.id if other else None)
            )

    def leader_of(self, man: Man) -> Man | None:
        """The nearest above him in his chain of command."""
        unit: int | None = man.member.unit
        while unit is not None:
            leader, unit = self.units[unit].leader, self.units[unit].parent
            if leader is not None and leader != man.id:
                return self.men[leader]
        return None

    def new_id(self, side: Side | None) -> int:
        return self.state.new_id(side)

    def emit(self, event: Event, *sides: Side) -> None:
        self.events[None].append(event)
        for side in sides:
            self.events[side].append(event)

    def report(
        self, message: Message, man: Actor, other: Actor | None = None, *, detail: str = "", amount: int | None = None,
        at: Point | None = None,
    ) -> None:  # fmt: skip
        """News of one of a side's own men, for its feed. It gets none of a man whom it has yet to find."""
        whom = other.id if other else None
        event = Reported(
            self.tick, man.side, message.news, "", at or man.at, man.id, message.what, whom, None, detail, amount
        )
        self.emit(message.worded(self, event), *([] if man.lost else [man.side]))

    def announce(
        self, message: Message, side: Side, at: Point, *, other: Actor | None = None, objective: int | None = None
    ) -> None:
        """News that no one man brings."""
        event = Reported(
            self.tick, side, message.news, "", at, None, message.what, other.id if other else None, objective
        )
        self.emit(message.worded(self, event), side)

    def rule_of(self, man: Man) -> OrderRule:
        """That of his order, or the one for having none."""
        job = man.duty.job
        return self.order_rules[type(job.order) if job else NoneType]

    def leaving(self, side: Side) -> bool:
        """It has broken off."""
        return self.state.sides[side].broke_off is not None

    def name_of(self, side: Side) -> str:
        return f"The {self.content.factions[self.forces[side].faction].adjective} side"

    def call_out(self, man: Man, words: str) -> None:
        """What he shouts as he does something unbidden."""
        self.report(_CALLS, man, detail=words)

    def march_of(self, man: Man) -> March | None:
        job = man.duty.job
        return self.state.marches.get(job.march) if job and job.march is not None else None

    def keenness(self, man: Actor) -> int:
        """What optional rules add to his checks to spot anything."""
        return sum([term(self, man)[1] for term in self.hooks.spotting_terms])

    def terrain_under(self, man: Man) -> str:
        return self.setup.map.legend[self.ground.kind(man.pose.x, man.pose.y)]

    def sight(self, start: Point, eye: float, end: Point, height: float) -> Sight:
        return self.ground.sight(start, eye, end, height, self.smoke, self.peer)

    def sees(self, man: Man, other: int) -> bool:
        beat: int = self._seen[man.id, other]
        return beat > 0 and self.tick // self.beat + 1 - beat <= 1

    def spotted(self, man: Actor) -> bool:
        """The other side has him in sight now."""
        contact = man.sighting.contact
        return contact is not None and contact.state == "spotted" and self.tick - contact.tick <= self.beat

    def under_fire(self, man: Man) -> bool:
        return self.tick - man.nerve.shot_at <= self.danger

    def near(self, at: Point, radius: float, side: Side | None = None) -> list[Man]:
        """Men still in the fight, by id."""
        found = self.table.within(at, radius, side)
        return [man for man in map(self.men.get, found) if man and man.health.status == "fit"] if found else []

    def actors_near(self, at: Point, radius: float, side: Side | None = None) -> list[Actor]:
        """Those who can still be hurt."""
        found = map(self.actors.__getitem__, self.table.within(at, radius, side))
        return [actor for actor in found if actor.health.status in ("fit", "down")]

    def friends_near(self, at: Point, radius: float, side: Side) -> bool:
        """The wounded count, but not a man whom the side has yet to find."""
        return any(not (friend.lost or friend.member.machine) for friend in self.actors_near(at, radius, side))

    def fallen_near(self, at: Point, radius: float, side: Side | None) -> list[Man]:
        """Those who were out of the fight as this tick began."""
        return [man for man in map(self.men.get, self.table.fallen(at, radius, side)) if man]
