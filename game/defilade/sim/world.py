"""A battle's entities, grids and rolls: what every system is handed."""

from collections.abc import Mapping, Sequence
from types import NoneType
from typing import TYPE_CHECKING

import numpy as np

from defilade.content.catalogue import Setup
from defilade.rules import chance
from defilade.rules.check import DIFFICULTIES, LEVELS
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Point, Side
from defilade.rules.shot import Term
from defilade.sim.components import Formation, Standing
from defilade.sim.crowd import Crowd
from defilade.sim.entities import Entities
from defilade.sim.events import Event, Reported
from defilade.sim.hooks import Hooks
from defilade.sim.journal import Entry, Journal, Topic
from defilade.sim.man import COMPONENTS, Man
from defilade.sim.messages import Message
from defilade.sim.order_rule import OrderRule, Task
from defilade.sim.rolling import compiled_roll, signed_key
from defilade.terrain.compiled import Floats, quick
from defilade.terrain.ground import NO_SMOKE, Ground, Sight

if TYPE_CHECKING:
    from defilade.sim.systems.bullets import Bullet

SHORTLIST = 3  # targets that a man has in mind
SLOW = 2  # beats between the changes to what changes slowly, such as will and fatigue


class World:
    def __init__(
        self,
        setup: Setup,
        ground: Ground,
        entities: Entities,
        standing: Standing,
        hooks: Hooks,
        order_rules: Mapping[type, OrderRule],
        tasks: Mapping[str, Task],
    ) -> None:
        self.hooks, self.order_rules, self.tasks = hooks, order_rules, tasks
        self.forces = {side: setup.scenario.force(side) for side in SIDES}
        self.objectives = setup.map.layout.objectives
        self.setup, self.ground, self.entities, self.standing = setup, ground, entities, standing
        self.content = setup.content
        self.rules, self.on = self.content.rules, self.content.rules.on
        self.tick, self.beat = standing.tick, self.rules.time.beat
        self._keys: dict[str, int] = {}  # by purpose
        self.beat_seconds = self.rules.time.tick * self.beat
        self.slow_seconds = self.beat_seconds * SLOW
        self.body = self.rules.bodies.named(self.rules.body)
        self.defence = self.body.defence()
        sky: tuple[Light, Weather] = hooks.conditions[-1](setup) if hooks.conditions else ("day", "clear")
        self.lighting, self.air = self.rules.conditions.light[sky[0]], self.rules.conditions.weather[sky[1]]
        self.crowd = Crowd(self)
        self.men = [
            Man(parts, self.content, hooks, self.crowd, self._phase(parts[0].id))
            for parts in entities.bundles(*COMPONENTS)
        ]
        self.sides: dict[Side, list[Man]] = {side: [man for man in self.men if man.side == side] for side in SIDES}
        self.by_phase = [[man for man in self.men if man.phase == phase] for phase in range(self.beat)]
        self.units = entities.all(Formation)
        self.unit_names: dict[int | None, str] = {unit.id: unit.name for unit in self.units}
        self.cadences = {  # the fewest rounds first
            weapon.modes: sorted(map(self.rules.handling.cadence.__getitem__, weapon.modes), key=lambda it: it.rounds)
            for weapon in self.content.weapons.values()
        }
        self.echoes = [self._echo(man.id) for man in self.men]
        self.stranded = [man for man in self.men if man.member.stranded]
        by_rank = sorted((unit for unit in self.units if unit.parent is None), key=lambda unit: -unit.rank)
        self.seniors = {side: [unit for unit in by_rank if unit.side == side] for side in SIDES}
        count = len(self.men)
        # By pair, [observer, target], in beats counted from 1: see `looking.observe`.
        self.seen, self.cued = np.zeros((count, count), np.int16), np.zeros((count, count), np.int16)
        self._seen = quick(self.seen)
        # By observer: the men that he would soonest shoot at, then one that he has only heard of. −1 is nobody.
        self.minds = np.full((count, SHORTLIST + 1), -1, np.int32)
        self.in_mind = quick(self.minds)  # the same, for reading one item
        self.smoke: Floats = NO_SMOKE  # derived from the clouds each tick, as `lights` is from the flares
        self.lights: Floats = NO_SMOKE
        self.briefings: dict[Side | None, Setup] = {None: setup} | {side: setup.known_to(side) for side in SIDES}
        self.volley: list[Bullet] = []  # the rounds of this tick, until they land
        self.journal: Journal | None = None
        self.crowd.add_rows(self)
        self.events: dict[Side | None, list[Event]] = {None: [], "blue": [], "red": []}
        # The numbers that are read most often, where they are quickest to read.
        self.danger = self.rules.ticks(self.rules.reflexes.danger)
        self.memory, self.fade = (self.rules.ticks(it) for it in (self.rules.spotting.memory, self.rules.spotting.fade))
        self.heights, self.eye, self.peer = (
            self.rules.soldiers.height,
            self.rules.soldiers.eye,
            self.rules.spotting.peer,
        )

    def _phase(self, man: int) -> int:
        """By chance, so that neither side always gets the first look."""
        return chance.die(self.beat, chance.roll(self.standing.seed, 0, man, "phase")) - 1

    def _echo(self, man: int) -> Point:
        """Which way the enemy misjudges where his noise comes from."""
        return chance.disc(*(chance.roll(self.standing.seed, 0, man, "heard", axis) for axis in (0, 1)))

    def roll(self, man: Man, purpose: str, target: int = 0, index: int = 0) -> float:
        key = self._keys.get(purpose) or self._keys.setdefault(purpose, signed_key(self.standing.seed, purpose))
        return compiled_roll.call(key, self.tick, man.id, target, index)

    def die(self, sides: int, man: Man, purpose: str, target: int = 0) -> int:
        return chance.die(sides, self.roll(man, purpose, target))

    def scatter(self, man: Man, purpose: str, index: int = 0) -> Point:
        """A point in the unit disc."""
        return chance.disc(self.roll(man, purpose, 0, index), self.roll(man, purpose, 1, index))

    def check(
        self, man: Man, purpose: str, level: int, difficulty: int, terms: Sequence[tuple[str, int]] = (),
        roll: float | None = None, other: Man | None = None,
    ) -> int:  # fmt: skip
        """The margin of one check. `terms` are its modifiers, by name."""
        check, modifier = self.rules.check, sum([value for _, value in terms])
        margin = check.margin(level, difficulty, modifier, self.roll(man, purpose) if roll is None else roll)
        if self.journal:
            dice = f"Dice: {LEVELS[level]} against {DIFFICULTIES[difficulty]}", margin - modifier
            result = (
                "outstanding" if margin >= check.outstanding else "succeeds" if margin >= check.success else "fails"
            )
            topic: Topic = "shot" if purpose == "shot" else "skill"
            chance_of = check.chance(level, difficulty, modifier)
            self.note(
                man, topic, purpose.capitalize(), [dice, *terms], f"Margin {margin:+}: {result}", chance_of, other
            )
        return margin

    def note(
        self, man: Man, topic: Topic, title: str, terms: Sequence[tuple[str, float]], outcome: str,
        chance_of: float | None = None, other: Man | None = None,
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
        return self.standing.new_id(side)

    def tell(self, event: Event, *sides: Side) -> None:
        self.events[None].append(event)
        for side in sides:
            self.events[side].append(event)

    def report(
        self, message: Message, man: Man, other: Man | None = None, *, detail: str = "", amount: int | None = None,
        at: Point | None = None,
    ) -> None:  # fmt: skip
        """News of one of a side's own men, for its feed. It gets none of a man whom it has yet to find."""
        whom = other.id if other else None
        event = Reported(
            self.tick, man.side, message.news, "", at or man.at, man.id, message.what, whom, None, detail, amount
        )
        self.tell(event._replace(text=message.sentence(self, event)), *([] if man.duty.lost else [man.side]))

    def announce(
        self, message: Message, side: Side, at: Point, *, other: Man | None = None, objective: int | None = None
    ) -> None:
        """News that no one man brings."""
        event = Reported(
            self.tick, side, message.news, "", at, None, message.what, other.id if other else None, objective
        )
        self.tell(event._replace(text=message.sentence(self, event)), side)

    def rule_of(self, man: Man) -> OrderRule:
        """That of his order, or the one for having none."""
        job = man.duty.job
        return self.order_rules[type(job.order) if job else NoneType]

    def keenness(self, man: Man) -> int:
        """What optional rules add to his checks to spot anything."""
        return sum([term(self, man)[1] for term in self.hooks.spotting_terms])

    def terrain_under(self, man: Man) -> str:
        return self.setup.map.legend[self.ground.kind(man.pose.x, man.pose.y)]

    def sight(self, start: Point, eye: float, end: Point, height: float) -> Sight:
        return self.ground.sight(start, eye, end, height, self.smoke, self.peer)

    def sees(self, man: Man, other: int) -> bool:
        beat: int = self._seen[man.id, other]
        return beat > 0 and self.tick // self.beat + 1 - beat <= 1

    def spotted(self, man: Man) -> bool:
        """The other side has him in sight now."""
        contact = man.sighting.contact
        return contact is not None and contact.state == "spotted" and self.tick - contact.tick <= self.beat

    def under_fire(self, man: Man) -> bool:
        return self.tick - man.nerve.shot_at <= self.danger

    def near(self, at: Point, radius: float, side: Side | None = None) -> list[Man]:
        """Men still in the fight, by id. For use within a step, once men have moved."""
        found, men = self.crowd.within(at, radius, side), self.men
        return [men[index] for index in found if men[index].health.status == "fit"] if found else []
