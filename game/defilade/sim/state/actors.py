"""One entity's components, held together so that a system need not look each one up."""

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING, Any, TypeVar

from defilade.content.catalogue import Content
from defilade.rules.bodies import Vitals
from defilade.rules.check import LEVELS, Level, skill_level
from defilade.rules.definition import Pace, Point
from defilade.sim.interface.events import Status
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import Contact, Profile
from defilade.sim.state.components import (
    MAN,
    NEVER,
    Activity,
    Aim,
    Assignment,
    Duty,
    Gun,
    Health,
    Kit,
    Member,
    Nerve,
    Pose,
    Sighting,
)
from defilade.sim.state.hooks import Hooks

if TYPE_CHECKING:
    from defilade.sim.state.soldier_table import SoldierTable

T = TypeVar("T")


class DerivedStats:
    """What follows from his profile, under the modules that are on. Derived, so never saved."""

    def __init__(self, profile: Profile, content: Content, hooks: Hooks) -> None:
        self.skills: list[dict[str, Level]] = [profile.skills]  # the best of them counts
        self.home: tuple[str, ...] = ()  # terrains
        self.presence, self.trapping = profile.presence, 0
        self.lure = self.scavenging = 1.0
        self.stalking = self.medic = False
        self._levels: dict[str, int] = {}
        for derive in hooks.stats:
            derive(self, profile, content)

    def level(self, skill: str, terrain: str = "") -> int:
        """One higher on home terrain, when that is given."""
        if skill not in self._levels:
            self._levels[skill] = max(skill_level(skills, skill) for skills in self.skills)
        return min(self._levels[skill] + (terrain in self.home), len(LEVELS) - 1)


class Actor:
    """An entity that can be seen and shot. Each of its components is an attribute, under its own name.

    The soldier table and the fields derived below copy some of its facts. Those facts change only through the methods
    here, which keep the copies true.
    """

    member: Member
    pose: Pose
    health: Health
    sighting: Sighting

    def __init__(
        self, parts: Sequence[object], content: Content, hooks: Hooks, table: "SoldierTable", phase: int
    ) -> None:
        self.parts: dict[type, Any] = {type(part): part for part in parts}  # the modules' components too
        for kind in MAN:
            if kind in self.parts:
                setattr(self, kind.__name__.lower(), self.parts[kind])
        self.id, self.side, self.profile = self.member.id, self.member.side, self.member.profile
        self.stats, self._table = DerivedStats(self.profile, content, hooks), table
        if self.member.machine:
            self.stats.lure = content.rules.aircraft.lure
        self.phase = phase  # he looks round when his phase and the tick add up to whole beats
        self._content, self._body = content, content.rules.bodies.named(content.rules.body)
        self.set_vitals(self.health.vitals)

    def part(self, kind: type[T]) -> T:
        found: T = self.parts[kind]
        return found

    @property
    def lost(self) -> bool:
        """Its own side has yet to find it."""
        return False

    @property
    def last_fired(self) -> int:
        return NEVER

    @property
    def at(self) -> Point:
        return self.pose.x, self.pose.y

    @property
    def fit(self) -> bool:
        return self.health.status == "fit"

    def move_to(self, place: Point) -> None:
        self.pose.x, self.pose.y = place
        self._table.move(self)

    def turn_to(self, way: Point) -> None:
        self.pose.fx, self.pose.fy = way
        self._table.mark_dirty(self)

    def set_pace(self, pace: Pace | None, speed: float) -> None:
        if speed != self.pose.speed or pace != self.pose.pace:
            self.pose.pace, self.pose.speed = pace, speed
            self._table.mark_dirty(self)

    def set_top(self, top: float) -> None:
        self.pose.top = top
        self._table.mark_dirty(self)

    def stir(self, tick: int, *, fresh_rolls: bool = False) -> None:
        """He has moved enough for a watcher to look again. A step or a shot gives every observer a fresh roll."""
        self.pose.stirred = tick
        self.pose.stirs += fresh_rolls
        self._table.mark_dirty(self)

    def set_status(self, status: Status) -> None:
        self.health.status = status
        self._table.mark_dirty(self)

    def set_vitals(self, vitals: Vitals) -> None:
        body, self.health.vitals = self._body, vitals
        self.impairment, self.gauges = body.impairment(vitals), body.gauges(vitals)
        self.ailing = body.needs_bandage(vitals)  # whatever his wounds

    def set_bits(self, bits: tuple[int, int, int, int]) -> None:
        if bits != self.sighting.bits:
            self.sighting.bits = bits
            self._table.copy_bits(self)

    def set_contact(self, contact: Contact, witness: int) -> None:
        """What the other side knows of him."""
        self.sighting.contact, self.sighting.witness = contact, witness
        if contact.state != "spotted" or contact.status != "fit":  # the spotting kernel writes the others itself
            self._table.mark_dirty(self)


class Man(Actor):
    kit: Kit
    nerve: Nerve
    duty: Duty
    activity: Activity
    aim: Aim

    def __init__(
        self, parts: Sequence[object], content: Content, hooks: Hooks, table: "SoldierTable", phase: int
    ) -> None:
        super().__init__(parts, content, hooks, table, phase)
        self.set_guns(self.kit.gun, self.kit.other)

    @property
    def lost(self) -> bool:
        return self.duty.lost

    @property
    def last_fired(self) -> int:
        return self.kit.last_fired

    @property
    def order(self) -> Order | None:
        return self.duty.job.order if self.duty.job else None

    @property
    def path(self) -> list[Point]:
        """What he is walking: a few steps of his own come before his order's route."""
        duty = self.duty
        return duty.detour or (duty.job.route if duty.job else duty.detour)

    def set_suppression(self, suppression: float) -> None:
        self.nerve.suppression = suppression
        self._table.suppression[self.id] = suppression  # it changes too often to copy his whole row for it

    def set_job(self, job: Assignment | None) -> None:
        self.duty.job = job
        self._table.mark_dirty(self)

    def set_netted(self, netted: bool) -> None:
        self.duty.netted = netted
        self._table.mark_dirty(self)

    def set_stranded(self) -> None:
        self.member.stranded = self.duty.lost = True
        self._table.mark_dirty(self)

    def set_found(self) -> None:
        self.duty.lost = False
        self._table.mark_dirty(self)

    def set_target(self, target: int | None) -> None:
        if target != self.aim.target:
            self.aim.target = target
            self._table.mark_dirty(self)

    def set_guns(self, gun: Gun, other: Gun | None) -> None:
        """`gun` is the one in his hands."""
        self.kit.gun, self.kit.other = gun, other
        self.weapon = self._content.weapons[gun.weapon]
        ammunition = self._content.ammunition[self.weapon.ammunition]
        self.launches, self._round_weight = ammunition.explosive, ammunition.weight  # the explosive that it fires
        self.marksmanship = self.stats.level(f"{self.weapon.skill}.{gun.weapon}")
        self.weapon_columns = max(self.weapon.scope, self.profile.binoculars), self.weapon.noise, self.weapon.flash
        self._table.mark_dirty(self)

    def fire_round(self, tick: int) -> None:
        kit = self.kit
        kit.gun.rounds, kit.fired, kit.last_fired = kit.gun.rounds - 1, kit.fired + 1, tick
        kit.load -= self._round_weight
        self.stir(tick, fresh_rolls=True)

    def fire_attachment(self, tick: int) -> None:
        """It gives him away as a round from the weapon itself does."""
        self.kit.last_fired = tick
        self.stir(tick, fresh_rolls=True)


def apart(man: Actor, other: Actor) -> float:
    dx, dy = man.pose.x - other.pose.x, man.pose.y - other.pose.y
    return sqrt(dx * dx + dy * dy)
