"""One soldier's components, held together so that a system need not look each one up."""

from dataclasses import dataclass, field
from math import prod, sqrt

from defilade.content.catalogue import Content
from defilade.rules.bodies import Impairment
from defilade.rules.check import LEVELS, Level, skill_level
from defilade.rules.definition import Point, Side
from defilade.rules.gear import Weapon
from defilade.sim.components import Activity, Aim, Duty, Health, Kit, Member, Nerve, Pose, Sighting
from defilade.sim.orders import Order
from defilade.sim.views import Profile

COMPONENTS = (Member, Pose, Health, Kit, Nerve, Duty, Activity, Aim, Sighting)


class Talent:
    """His skills and traits added up, under the modules that are on. Derived, so never saved."""

    __slots__ = (
        "_levels", "_skills", "composure", "home", "lure", "medic", "pace", "presence", "scavenging", "spotting",
        "stalking", "trapping", "will",
    )  # fmt: skip

    def __init__(self, profile: Profile, content: Content) -> None:
        rules, on = content.rules, content.rules.on
        traits = [content.traits[name] for name in profile.traits] if on.traits else []
        background = content.backgrounds.get(profile.background) if on.backgrounds else None
        self._skills: list[dict[str, Level]] = [profile.skills, background.skills if background else {}]
        self._levels: dict[str, int] = {}
        self.home = background.home if background else ()
        self.pace = prod(trait.pace for trait in traits)
        self.lure = prod(trait.draws_fire for trait in traits)
        self.scavenging = prod(trait.scavenging for trait in traits)
        self.spotting = sum(trait.spotting for trait in traits)
        self.trapping = sum(trait.trapping for trait in traits)
        self.presence = profile.presence + sum(trait.leading for trait in traits)
        self.composure = max(0.1, 1 + rules.suppression.mettle * (profile.mettle - rules.soldiers.average))
        self.will = rules.will.rested(profile.mettle)
        self.stalking = any(trait.stalking for trait in traits)
        self.medic = any(trait.medic for trait in traits)

    def level(self, skill: str, terrain: str = "") -> int:
        """One higher on home terrain, when that is given."""
        if skill not in self._levels:
            self._levels[skill] = max(skill_level(skills, skill) for skills in self._skills)
        return min(self._levels[skill] + (terrain in self.home), len(LEVELS) - 1)


@dataclass(slots=True, eq=False)
class Man:
    member: Member
    pose: Pose
    health: Health
    kit: Kit
    nerve: Nerve
    duty: Duty
    activity: Activity
    aim: Aim
    sighting: Sighting
    talent: Talent
    phase: int  # he looks round when his phase and the tick add up to whole beats
    id: int = field(init=False)
    side: Side = field(init=False)
    profile: Profile = field(init=False)
    # These follow from the components, and are asked for too often to work out each time. `World` keeps them true.
    weapon: Weapon = field(init=False)
    launches: str | None = field(init=False)  # the explosive that his weapon fires
    marksmanship: int = field(init=False)  # his level with it
    impairment: Impairment = field(init=False)
    gauges: tuple[tuple[str, float], ...] = field(init=False)
    ailing: bool = field(init=False)  # his body wants a bandage, whatever his wounds
    leader: "Man | None" = field(init=False)  # the nearest above him in his chain of command

    def __post_init__(self) -> None:
        self.id, self.side, self.profile = self.member.id, self.member.side, self.member.profile

    @property
    def at(self) -> Point:
        return self.pose.x, self.pose.y

    @property
    def fit(self) -> bool:
        return self.health.status == "fit"

    @property
    def order(self) -> Order | None:
        return self.duty.job.order if self.duty.job else None


def apart(man: Man, other: Man) -> float:
    dx, dy = man.pose.x - other.pose.x, man.pose.y - other.pose.y
    return sqrt(dx * dx + dy * dy)
