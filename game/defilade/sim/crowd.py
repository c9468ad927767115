"""All the men as one table, for the kernels. It is filled afresh from the components each tick, and never saved."""

from struct import Struct
from typing import TYPE_CHECKING

import numpy as np

from defilade.rules.check import DIFFICULTIES, LEVELS
from defilade.rules.definition import SIDES, Pace, Point, Side, step
from defilade.sim import crowding
from defilade.sim.components import NEVER
from defilade.sim.orders import Ambush, Hide
from defilade.terrain import optics
from defilade.terrain.cells import KIND
from defilade.terrain.ground import along

if TYPE_CHECKING:
    from defilade.sim.man import Man
    from defilade.sim.world import World

_PACES: dict[Pace | None, int] = {None: 0, "crawl": 1, "sneak": 2, "walk": 3, "run": 4}
_LIVE_FLOATS = ("x", "y", "fx", "fy", "top", "speed", "suppression")
_LIVE_INTS = (
    "pace",
    "fit",
    "lost",
    "sought",
    "lying_low",
    "stirs",
    "stirred",
    "last_fired",
    "witness",
    "target",
    "netted",
    "known",
)
_LIVE = Struct(f"={len(_LIVE_FLOATS)}d{len(_LIVE_INTS)}q")
_FIXED = ("eyes", "hearing", "optics", "lure", "stalking", "report", "muzzle")  # from his profile and his weapon
_DERIVED = ("z", "motion", "camouflage", "flash", "light", "keen", "lens", "noise")  # by `crowding.dress`
ROW = np.dtype(
    [(name, "f8") for name in _LIVE_FLOATS]
    + [(name, "i8") for name in (*_LIVE_INTS, "side", "phase", "spotting", "hiding")]
    + [(name, "f8") for name in _FIXED + _DERIVED]
)
_REACH = 80  # of the table of spotting chances, either side of a modifier of 0


class Crowd:
    def __init__(self, world: "World") -> None:
        rules, legend = world.rules, world.setup.map.legend
        self._men, self._grid = world.men, world.ground.grid
        self.table = np.zeros(len(world.men), ROW)
        self.news = np.zeros(len(world.men), [("saw", "i8"), ("heard", "i8"), ("metres", "f8"), ("changed", "?")])
        self.memos = np.zeros((len(world.men), 64, 8))  # rays already cast: see `optics.spot`
        self._bytes = self.table.view(np.uint8).data
        self._found, self._gaps = np.zeros(len(world.men), np.int64), np.zeros(len(world.men))
        self.numbers = _numbers(world)
        modifiers = range(-_REACH, _REACH + 1)
        self.tables = (
            np.array(rules.spotting.range, np.float64),
            np.array(rules.spotting.exposure, np.float64),
            np.array(
                [
                    [[rules.check.chance(level, step, modifier) for modifier in modifiers] for step in range(6)]
                    for level in range(len(LEVELS))
                ]
            ),
        )
        moving = [(rules.spotting.motion[pace], rules.movement.noise[pace]) for pace in _PACES if pace]
        self._paces = np.array([(rules.spotting.still, 0), *moving], np.float64)
        kinds = [legend[int(kind)] for kind in world.ground.materials[:, KIND]]
        self._noises = np.array([world.content.terrain[kind].noise for kind in kinds], np.float64)
        self._craft = np.array([_fieldcraft(world, man, kinds) for man in world.men], np.int16)
        for man in world.men:
            self.equip(world, man)

    def equip(self, world: "World", man: "Man") -> None:
        """Call when his weapon changes."""
        rules, weapon, row = world.rules, world.weapon(man), self.table[man.id]
        gifted = man.profile.perception - rules.soldiers.average
        row["side"], row["eyes"] = SIDES.index(man.side), gifted * rules.spotting.perception + man.talent.spotting
        row["hearing"] = man.profile.perception / rules.soldiers.average * world.air.hearing
        row["optics"], row["lure"] = max(weapon.scope, man.profile.binoculars), man.talent.lure
        row["stalking"] = rules.spotting.stalking * rules.movement.pace["run"] * man.talent.stalking
        row["phase"] = man.phase
        row["report"], row["muzzle"] = weapon.noise, weapon.flash

    def fill(self, world: "World") -> None:
        pack, buffer, offset, size = _LIVE.pack_into, self._bytes, 0, ROW.itemsize
        for man in self._men:
            pose, duty, sighting, status = man.pose, man.duty, man.sighting, man.health.status
            job, target, contact = duty.job, man.aim.target, sighting.contact
            pack(
                buffer, offset, pose.x, pose.y, pose.fx, pose.fy, pose.top, pose.speed, man.nerve.suppression,
                _PACES[pose.pace], status == "fit", duty.lost,
                status == "fit" or (status not in ("fled", "left") and (contact is None or contact.status == "fit")),
                duty.lost or (job is not None and type(job.order) in (Hide, Ambush)), pose.stirs, pose.stirred,
                man.kit.last_fired, sighting.witness, -1 if target is None else target, duty.netted,
                contact.tick if contact and contact.state == "spotted" else NEVER,
            )  # fmt: skip
            offset += size
        crowding.dress(
            self.table, self.numbers, self._grid[0], self._craft, self._paces, self._noises, world.lights, world.tick
        )
        optics.stand(self._grid, self.table)

    def fit(self) -> int:
        return int(np.count_nonzero(self.table["fit"]))

    def within(self, at: Point, radius: float, side: Side | None) -> list[int]:
        which = -1 if side is None else side == "red"
        count = crowding.within(self.table, float(at[0]), float(at[1]), float(radius), int(which), self._found)
        found: list[int] = self._found[:count].tolist()
        return found

    def passed(
        self, shooter: int, z: float, way: Point, climb: float, length: float, radius: float
    ) -> list[tuple[int, float]]:
        """Each man within `radius` of a line from the shooter's muzzle at height `z`, and by how much it misses him."""
        count = crowding.passed(self.table, shooter, z, *way, climb, length, radius, self._found, self._gaps)
        return list(zip(self._found[:count].tolist(), self._gaps[:count].tolist(), strict=True)) if count else []

    def found_at(self, world: "World", man: "Man") -> float:
        """The furthest that a plain observer has even odds on him, from the most open of five ways ahead of him."""
        self.fill(world)
        row, soldiers, spotting = self.table[man.id], world.rules.soldiers, world.rules.spotting
        places = [
            along(man.at, (man.pose.fx, man.pose.fy), 30 - abs(aside) * 0.6, aside) for aside in range(-30, 31, 15)
        ]
        eye = soldiers.height["standing"] - soldiers.eye
        sights = [world.sight(world.ground.clamp(place), eye, man.at, man.pose.top) for place in places]
        sight = max(sights, key=lambda sight: sight.exposed / (1 + 4 * sight.density))
        if not sight.exposed:
            return 0.0
        modifier = row["motion"] + row["camouflage"] + row["flash"] + row["light"] - spotting.density * sight.density
        modifier += step(spotting.exposure, sight.exposed / soldiers.height["standing"])
        even = int(np.searchsorted(self.tables[2][LEVELS.index("skilled"), row["hiding"]], 0.5)) - _REACH - 0.5
        metres, terms = self.tables[0][::-1].T
        return float(np.interp(even - modifier, terms - spotting.density * world.air.density * metres, metres))


def _fieldcraft(world: "World", man: "Man", kinds: list[str]) -> list[tuple[int, int, int]]:
    """For each material: his level at spotting, the difficulty of spotting him, and his camouflage."""
    camouflage, level = world.content.uniforms[man.profile.uniform].camouflage, man.talent.level
    return [
        (
            level("fieldcraft.spotting", kind),
            min(level("fieldcraft.hiding", kind), len(DIFFICULTIES) - 1),
            camouflage.get(world.content.terrain[kind].backdrop, 0),
        )
        for kind in kinds
    ]


def _numbers(world: "World") -> optics.Records:
    """The rule numbers that the kernels read, as one record."""
    rules, spotting, command = world.rules, world.rules.spotting, world.rules.command
    plain = "floor opaque peer density hiding flash ahead aside behind lens running watched told"
    floats = {name: getattr(spotting, name) for name in plain.split()} | {
        "eye": rules.soldiers.eye,
        "standing": rules.soldiers.height["standing"],
        "haze": world.air.density,
        "dark": world.lighting.spotting,
        "dark_flash": world.lighting.flash,
        "cowed": rules.suppression.spotting / 100,
        "voice": command.voice,
    }
    ints = {
        "seed": world.standing.seed % 2**63,
        "beat": world.beat,
        "checks": spotting.checks,
        "keep": max(1, rules.ticks(spotting.keep)),
        "memory": rules.ticks(spotting.memory) // world.beat,
        "flash_ticks": spotting.flash_ticks,
        "shout": min(command.shout // world.beat, 100),
        "radio": min(-(-command.radio // world.beat), 100),
    }
    kind = [(name, "f8") for name in floats] + [(name, "i8") for name in ints]
    return np.array([(*floats.values(), *ints.values())], kind)
