"""All the men as one table, for the kernels. It copies the components, and is never saved.

The methods of `Man` that change a copied fact mark his row, and only marked rows are copied again. So within a tick
the kernels see the men as it began, except for their places.
"""

from collections.abc import Iterable
from struct import Struct
from typing import TYPE_CHECKING

import numpy as np

from defilade.content.limits import MOST_SPOTTING_MODIFIERS
from defilade.jit import Floats, Records, UncheckedCall, as_memoryview
from defilade.rules.check import DIFFICULTIES, LEVELS
from defilade.rules.definition import SIDES, Pace, Point, Side, step
from defilade.sim.interface.events import STATUSES
from defilade.sim.kernels import movement, proximity, spot_check, spotting
from defilade.sim.state.actors import Actor, Man
from defilade.sim.state.components import NEVER
from defilade.terrain.cells import KIND
from defilade.terrain.ground import along

if TYPE_CHECKING:
    from defilade.sim.state.world import World

_PACES: dict[Pace | None, int] = {None: 0, "crawl": 1, "sneak": 2, "walk": 3, "run": 4}
_NOWHERE = -1e9
# kx, ky is where the enemy last saw him on his feet, and `known` when they last saw him.
_FLOATS = ("x", "y", "fx", "fy", "top", "speed", "kx", "ky")
_INTS = ("pace", "stirs", "stirred", "fit", "alive", "sought", "witness", "known")
_MEN_FLOATS = ("suppression", "optics", "report", "muzzle")
_MEN_INTS = ("lost", "lying_low", "last_fired", "target", "netted")
_COPIED, _COPIED_OF_MEN = Struct(f"={len(_FLOATS)}d{len(_INTS)}q"), Struct(f"={len(_MEN_FLOATS)}d{len(_MEN_INTS)}q")
COPIED = (*_FLOATS, *_INTS, *_MEN_FLOATS, *_MEN_INTS)
_FIXED = ("eyes", "hearing", "lure", "stalking")  # from his profile
# By `movement.derive_terms`. `z` is his footing as the tick began, and `feet` the same after any `move`.
_DERIVED = ("z", "feet", "exposure", "motion", "camouflage", "flash", "light", "keen", "lens", "noise")
_BITS = ("seeing", "seen", "seeing_unless", "seen_unless")
ROW = np.dtype(
    [(name, "f8" if name in _FLOATS + _MEN_FLOATS else "i8") for name in COPIED]
    + [(name, "i8") for name in ("side", "phase", "spotting", "hiding", *_BITS)]
    + [(name, "f8") for name in ("wx", "wy", "spaced", *_FIXED, *_DERIVED)]  # the first three, as he is about to move
)
_REACH = 80  # of the table of spotting chances, either side of a modifier of 0
_NEWS_FIELDS = {"man": "q", "saw": "q", "heard": "q", "metres": "d", "changed": "?"}
_NEWS, _NEWS_ROW = np.dtype(list(_NEWS_FIELDS.items())), Struct("=" + "".join(_NEWS_FIELDS.values()))
_advance, _derive_terms, _jostle = (
    UncheckedCall(movement.advance),
    UncheckedCall(movement.derive_terms),
    UncheckedCall(movement.jostle),
)
_within, _sighted = UncheckedCall(proximity.within), UncheckedCall(proximity.sighted)
_passed, _in_the_way = UncheckedCall(proximity.passed), UncheckedCall(proximity.in_the_way)
_renetted, _fallen = UncheckedCall(proximity.renetted), UncheckedCall(proximity.fallen)


class SoldierTable:
    def __init__(self, world: "World") -> None:
        rules, legend = world.rules, world.setup.map.legend
        self._ground, self._grid, self._brow = world.ground, world.ground.grid, rules.soldiers.eye
        self._danger = world.danger
        self._lying_low = {kind for kind, rule in world.order_rules.items() if rule.lying_low}
        self._dirty: set[Actor] = set()
        self.mark_dirty = self._dirty.add
        self.numbers, self.tables = _numbers(world), _tables(world)
        moving = [(rules.spotting.motion[pace], rules.movement.noise[pace]) for pace in _PACES if pace]
        self._paces = np.array([(rules.spotting.still, 0), *moving], np.float64)
        self._kinds = [legend[int(kind)] for kind in world.ground.materials[:, KIND]]
        self._noises = np.array([world.content.terrain[kind].noise for kind in self._kinds], np.float64)
        self.rows, self._craft = np.zeros(0, ROW), np.zeros((0, len(self._kinds), 3), np.int16)

    def add_rows(self, world: "World") -> None:
        """For the world's actors who have none yet."""
        count, newcomers = len(world.actors), world.actors[len(self.rows) :]
        self.rows = np.concatenate([self.rows, np.zeros(len(newcomers), ROW)])
        craft = np.array([_fieldcraft(world, man, self._kinds) for man in newcomers], np.int16)
        self._craft = np.concatenate([self._craft, craft])
        self._radios = np.array(_radios(world), np.int64).reshape(-1, 2)
        self.news, self.memos = np.zeros(count, _NEWS), np.zeros((count, spotting.MEMOS + 1, spot_check.MEMO))
        self._found, self._gaps, self._steps = np.zeros(count + 1, np.int64), np.zeros(count + 1), np.zeros((5, count))
        self._chains = np.zeros(movement.BLOCKS**2 + count, np.int32)
        self._places = np.full((4, -(-count // proximity.BATCH) * proximity.BATCH), np.nan)
        for which, men in enumerate((world.actors, *world.actors_of.values())):
            first, end = (men[0].id, men[-1].id + 1) if men else (0, 0)
            self._places[3, 2 * which : 2 * which + 2] = first - first % proximity.BATCH, end
        self._bytes, self._news_bytes = self.rows.view(np.uint8).data, self.news.view(np.uint8).data
        self._found_list, self._gaps_list = self._found.data, self._gaps.data
        self._step_lists, self._spots = list(map(as_memoryview, self._steps)), as_memoryview(self._places)
        self._xs, self._ys, self._wxs, self._wys, self._spaced, self._feet, self.suppression = (
            as_memoryview(self.rows[name]) for name in ("x", "y", "wx", "wy", "spaced", "feet", "suppression")
        )
        for man in newcomers:
            rules, row = world.rules, self.rows[man.id]
            gifted = man.profile.perception - rules.soldiers.average
            row["side"], row["eyes"] = SIDES.index(man.side), gifted * rules.spotting.perception + world.keenness(man)
            row["hearing"] = man.profile.perception / rules.soldiers.average * world.air.hearing
            row["stalking"] = rules.spotting.stalking * rules.movement.pace["run"] * man.stats.stalking
            row["phase"], row["lure"] = man.phase, man.stats.lure
            row["lost"], row["last_fired"] = True, NEVER  # so that only men look round
            self.mark_dirty(man)
            self.copy_bits(man)
        self.update(world)

    def copy_bits(self, man: Actor) -> None:
        for name, bits in zip(_BITS, man.sighting.bits, strict=True):
            self.rows[name][man.id] = bits

    def update(self, world: "World") -> int:
        """Bring the table up to date. Returns how many men are fit."""
        self.refresh()
        return _derive_terms.call(
            self.rows, self._places, self.numbers, self._grid, self._craft, self._paces, self._noises,
            self.tables[1], world.lights, world.tick,
        )  # fmt: skip

    def advance(self, men: Iterable[Man], tick: int) -> list[tuple[Man, float]]:
        """Make each plain step. Returns the other men on the move, with the metres that each has to go."""
        movers = [man for man in men if man.pose.pace]
        if not movers:
            return []
        self.refresh()
        wxs, wys, spaced, others = self._wxs, self._wys, self._spaced, []
        for man in movers:
            duty = man.duty
            path = duty.carrying is None and man.path
            wxs[man.id], wys[man.id] = path[0] if path else man.at
            # Nobody hangs back on a dash of his own, or with bullets passing.
            marching = duty.job is not None and duty.job.march is not None and not duty.detour
            spaced[man.id] = marching and (man.pose.pace != "run" or tick - man.nerve.shot_at > self._danger)
        _advance.call(self.rows, self.numbers, self._grid, tick, self._chains, self._found, self._steps)
        for man, x, y, fx, fy, left in zip(movers, *self._step_lists, strict=False):
            if left < 0.0:  # the kernel has moved his row
                pose = man.pose
                pose.x, pose.y, pose.fx, pose.fy = x, y, fx, fy
                pose.stirs += 1
                pose.stirred = pose.moved = tick
            else:
                others.append((man, left))
        return others

    def jostled(self, spacing: float) -> Iterable[tuple[int, float, float]]:
        """Each man who is too close to another, and where he should step to."""
        count = _jostle.call(self.rows, spacing, self._chains, self._found, self._steps)
        return zip(self._found_list[:count].tolist(), *self._steps[:2, :count].tolist(), strict=True) if count else ()

    def read_news(self, count: int) -> Iterable[tuple[int, int, int, float, bool]]:
        """The first rows of `news`. numpy is slower at making tuples of them."""
        return _NEWS_ROW.iter_unpack(self._news_bytes[: count * _NEWS_ROW.size])

    def move(self, man: Actor) -> None:
        """Searches find him at his new place at once."""
        x, y = man.at
        self._spots[0, man.id], self._spots[1, man.id] = self._xs[man.id], self._ys[man.id] = x, y
        self._feet[man.id] = self._ground.footing(x, y)

    def place_of(self, man: Actor) -> tuple[float, float, float]:
        """Where the searches have him, and his footing."""
        return self._spots[0, man.id], self._spots[1, man.id], self._feet[man.id]

    def within(self, at: Point, radius: float, side: Side | None) -> list[int]:
        count = _within.call(self._places, at[0], at[1], radius, -1 if side is None else side == "red", self._found)
        return self._found_list[:count].tolist() if count else []

    def fallen(self, at: Point, radius: float, side: Side | None) -> list[int]:
        """Those within it who were out of the fight as this tick began."""
        which = -1 if side is None else side == "red"
        return self._found_list[: _fallen.call(self.rows, self._places, *at, radius, which, self._found)].tolist()

    def sighted(self, at: Point, reach: float, side: Side, since: int) -> list[Point]:
        """Where that side's men were last seen on their feet, for those seen near a place since that tick."""
        count = _sighted.call(self.rows, at[0], at[1], reach, side == "red", since, self._steps)
        return list(zip(*self._steps[:2, :count].tolist(), strict=True)) if count else []

    def in_the_way(
        self, shooter: int, at: Point, top: float, place: Point, height: float, room: float, spread: float
    ) -> int:
        """A friend whom his line of fire clears by less than `room`, plus `spread` for each metre; or −1."""
        return _in_the_way.call(
            self.rows, self._places, self._grid, shooter, at[0], at[1], top, self._brow, place[0], place[1], height,
            room, spread,
        )  # fmt: skip

    def renetted(self) -> list[int]:
        """The men who have come within earshot of one of their unit's radios, or gone out of it."""
        self.refresh()
        return self._found_list[: _renetted.call(self.rows, self.numbers, self._radios, self._found)].tolist()

    def passed(
        self, shooter: int, z: float, way: Point, climb: float, length: float, radius: float
    ) -> list[tuple[int, float]]:
        """Each man within `radius` of a line from the shooter's muzzle at height `z`, and by how much it misses him."""
        count = _passed.call(
            self.rows, self._places, shooter, z, way[0], way[1], climb, length, radius, self._found, self._gaps
        )
        return list(zip(self._found_list[:count], self._gaps_list[:count], strict=True)) if count else []

    def refresh(self) -> None:
        """Copy the rows of those who have changed."""
        pack, buffer, size = _COPIED.pack_into, self._bytes, ROW.itemsize
        for man in self._dirty:
            pose, fit, contact = man.pose, man.health.status == "fit", man.sighting.contact
            known, kx, ky = NEVER, _NOWHERE, _NOWHERE
            if contact and contact.state == "spotted":
                known = contact.tick
                if contact.status == "fit":
                    kx, ky = contact.x, contact.y
            sought = fit or (STATUSES[man.health.status].present and (not contact or contact.status == "fit"))
            pack(
                buffer, man.id * size, pose.x, pose.y, pose.fx, pose.fy, pose.top, pose.speed, kx, ky,
                _PACES[pose.pace], pose.stirs, pose.stirred, fit, fit or man.health.status == "down", sought,
                man.sighting.witness, known,
            )  # fmt: skip
            if isinstance(man, Man):
                duty, target, (optics, report, muzzle) = man.duty, man.aim.target, man.weapon_columns
                low = duty.lost or (duty.job is not None and type(duty.job.order) in self._lying_low)
                _COPIED_OF_MEN.pack_into(
                    buffer, man.id * size + _COPIED.size, man.nerve.suppression, optics, report, muzzle,
                    duty.lost, low, man.kit.last_fired, -1 if target is None else target, duty.netted,
                )  # fmt: skip
        self._dirty.clear()

    def found_at(self, world: "World", man: Man) -> float:
        """The furthest that a plain observer has even odds on him, from the most open of five ways ahead of him."""
        self.update(world)
        row, soldiers, spotting = self.rows[man.id], world.rules.soldiers, world.rules.spotting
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


def _radios(world: "World") -> list[tuple[int, int]]:
    """Each man with each carrier of a radio in his own unit."""
    pairs = []
    for unit in world.units:
        carriers = [man for man in unit.men if world.men[man].profile.radio]
        pairs += [(man, carrier) for man in unit.men for carrier in carriers]
    return pairs


def _fieldcraft(world: "World", man: Actor, kinds: list[str]) -> list[tuple[int, int, int]]:
    """For each material: his level at spotting, the difficulty of spotting him, and his camouflage."""
    camouflage, level = world.content.uniforms[man.profile.uniform].camouflage, man.stats.level
    return [
        (
            level("fieldcraft.spotting", kind),
            min(level("fieldcraft.hiding", kind), len(DIFFICULTIES) - 1),
            -world.rules.aircraft.plain
            if man.member.machine
            else camouflage.get(world.content.terrain[kind].backdrop, 0),
        )
        for kind in kinds
    ]


def _tables(world: "World") -> spot_check.Tables:
    rules, modifiers = world.rules, range(-_REACH, _REACH + 1)
    chances = np.array(
        [
            [[rules.check.chance(level, step, modifier) for modifier in modifiers] for step in range(len(DIFFICULTIES))]
            for level in range(len(LEVELS))
        ]
    )
    ranges, exposures = (np.array(steps, np.float64) for steps in (rules.spotting.range, rules.spotting.exposure))
    return ranges, exposures, chances, spot_check.least_totals(chances)


def _numbers(world: "World") -> Records:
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
        "seconds": rules.time.tick,
        "slope": rules.movement.slope,
        "creep": rules.movement.creep,
        "heels": min(rules.teams.closed, rules.reflexes.interval) * 0.9,
    }
    ints = {
        "seed": world.state.seed % 2**63,
        "beat": world.beat,
        "checks": spotting.checks,
        "modifiers": min(len(world.modifiers.spotting), MOST_SPOTTING_MODIFIERS),
        "keep": max(1, rules.ticks(spotting.keep)),
        "memory": rules.ticks(spotting.memory) // world.beat,
        "flash_ticks": spotting.flash_ticks,
        "shout": min(command.shout // world.beat, 100),
        "radio": min(-(-command.radio // world.beat), 100),
    }
    kind = [(name, "f8") for name in floats] + [(name, "i8") for name in ints]
    kind += [("rules", "f8", (MOST_SPOTTING_MODIFIERS, 11)), ("skills", "f8", (len(LEVELS),))]  # type: ignore[list-item]
    return np.array([(*floats.values(), *ints.values(), _modifiers(world), world.skill_means)], kind)


def _modifiers(world: "World") -> Floats:
    """For each of spotting: its value, its factor, whether it has an `unless`, and the spans of that and of `when`."""
    rows = np.zeros((MOST_SPOTTING_MODIFIERS, 11))
    for row, (rule, _) in zip(rows, world.modifiers.spotting, strict=False):
        spans = [getattr(facts, name, None) for facts in (rule.when, rule.unless) for name in ("range", "rise")]
        row[:3] = rule.value, rule.factor, rule.unless is not None
        row[3:] = [end for span in spans for end in (span.ends if span else (-np.inf, np.inf))]
    return rows
