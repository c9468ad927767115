"""A tiny battle for a test: draw the ground, place a few men, then give orders, step and look.

    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], on=["suppression"])
    battle.order(Fire(men=(0,), target=1))
    shots = of(Fired, battle.run(seconds=10))

Men are numbered in the order given, blue first. Places are metres, and a character of a picture is one 2 m tile.
Unless a test says otherwise the preset is `core`, every attribute is 10, and losses do not end the battle.
"""

import json
from dataclasses import dataclass
from functools import cache
from typing import get_args

import numpy as np

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Setup
from defilade.content.forces import Attribute, Role, Unit
from defilade.content.loading import load_content, with_settings
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.sim.combat.injury import Strike, strike
from defilade.sim.interface.orders import Halt, StandingOrders, TakeStance
from defilade.sim.simulation import Simulation, ground_of
from defilade.terrain.ground import Ground
from defilade.terrain.kinds import TILE

LEGEND = {
    ".": "earth", ",": "grass", '"': "elephant-grass", "J": "jungle", "m": "mud", "~": "river", "R": "rock",
    "=": "dike", "#": "wall", "S": "sandbags", "f": "fence", "x": "wire", "T": "trench", "O": "crater",
    "H": "hut", "B": "bunker", "D": "door", "p": "palm", "s": "stream",
}  # fmt: skip
_OUT_OF_REACH = Objective(x=-500, y=-500, width=1, height=1)  # a loaded map always has an objective

# Settings that take one source of chance out of a test.
PLAIN_SIGHT = {"rules.spotting.range": [[1, 75], [2000, 75]]}  # whoever is in a line of sight is spotted
BLIND = {"rules.spotting.range": [[1, -200], [2000, -200]]}
TOUGH = {"rules.bodies.stamina.extra": "100000"} | {
    f"rules.damage.parts.{part}.vital": False for part in ("head", "neck", "chest", "abdomen")
}
SURE_SHOT = {"rules.shot.still": 200}  # at a man who is not moving
# Every check fails, spotting too.
NO_HITS = {"rules.check.success": 900, "rules.shot.stray": 0, "rules.reflexes.hopeless": 0, "rules.shot.scatter": 0}


@cache
def base(mods=()):
    return load_content(mods)


@cache
def _content(settings, mods):
    return with_settings(base(mods), json.loads(settings))


def content(settings=None, *, preset="core", on=(), off=(), mods=()):
    switches = {f"rules.modules.{module}": module in on for module in (*on, *off)}
    return _content(json.dumps({"rules.preset": preset, **switches, **(settings or {})}, sort_keys=True), mods)


@dataclass(frozen=True)
class Placed:
    at: tuple
    role: Role
    facing: tuple | None = None
    stance: str | None = None
    fire: str = "free"
    halted: bool = False


@dataclass(frozen=True)
class Team:
    """Men, or teams, under one name. The first man leads. They form up round `at`; their own places are ignored.

    Teams within a team are called Alpha, Bravo and so on.
    """

    name: str
    at: tuple
    members: tuple


def man(x=0, y=0, *, facing=None, stance=None, fire="free", halted=False, level="skilled", **role):
    """A rifleman with nothing but his rifle. Other keywords are attributes, or the keys of a role."""
    attributes = {name: role.pop(name, 10) for name in get_args(Attribute)}
    skills = {"firearms": level, "fieldcraft": "skilled", **role.pop("skills", {})}
    plain = {"name": "Rifleman", "weapon": "m16", "uniform": "fatigues", "attributes": attributes, "skills": skills}
    return Placed((x, y), Role.model_validate(plain | role), facing, stance, fire, halted)


def dummy(x=0, y=0, **keys):
    """Stands still and holds his fire."""
    return man(x, y, **{"stance": "standing", "fire": "hold", "halted": True} | keys)


def team(name, x, y, *members):
    return Team(name, (x, y), members)


def battle_map(picture=None, *, size=(120, 40), ground="earth", patches=(), height=None, layout=None):
    """A picture, or a size with patches of (terrain, x, y, width, height). `height(x, y)` gives the elevation."""
    if picture:
        names = np.array([[LEGEND[mark] for mark in row] for row in picture.split()], object)
    else:
        names = np.full((int(size[1] / TILE), int(size[0] / TILE)), ground, object)
    for name, *box in patches:
        left, top, across, down = (int(metres / TILE) for metres in box)
        names[top : top + down, left : left + across] = name
    legend = tuple(sorted({ground, *names.ravel()}))
    kinds = np.vectorize(legend.index, otypes=[np.uint8])(names)
    y, x = (np.indices(names.shape) + 0.5) * TILE
    elevation = np.vectorize(height or (lambda x, y: 0), otypes=[np.float32])(x, y)
    return BattleMap(legend, ground, kinds, elevation, layout or Layout())


def terrain(picture=None, *, settings=None, **keys):
    """The bare ground, with nobody on it."""
    return Ground(battle_map(picture, **keys).shapes(content(settings).terrain))


def field(
    picture=None, *, blue, red, seed=0, settings=None, preset="core", on=(), off=(), objectives=(), traps=(),
    scenario=None, mortars=0, background=None, mods=(), force=None, **land,
):  # fmt: skip
    """`scenario` has keys of a scenario, `force` blue's and `land` those of `battle_map`. Blue faces east, red west."""
    made, roles, units, placed = content(settings, preset=preset, on=on, off=off, mods=mods), {}, {}, []

    def enlist(member):
        if isinstance(member, Placed):
            placed.append(member)
            roles[name := f"role-{len(roles)}"] = member.role
            return name
        men = tuple(enlist(one) for one in member.members if isinstance(one, Placed))
        under = tuple(enlist(one) for one in member.members if isinstance(one, Team))
        units[name := f"unit-{len(units)}"] = Unit(name=member.name, men=men, units=under)
        return name

    def force_of(faction, members, east):
        deployments = [
            Deployment(
                unit=enlist(one), name=getattr(one, "name", ""), at=one.at,
                facing=getattr(one, "facing", None) or (one.at[0] + east, one.at[1]),
            )
            for one in members
        ]  # fmt: skip
        return Force(faction=faction, units=tuple(deployments), mortars=mortars)

    forces = {"blue": force_of("us", blue, 1000).model_copy(update=force or {}), "red": force_of("vc", red, -1000)}
    plain = {"backgrounds": (background,) if background else (), "traits": ()}
    factions = {name: faction.model_copy(update=plain) for name, faction in made.factions.items()}
    made = made.model_copy(update={"roles": made.roles | roles, "units": made.units | units, "factions": factions})
    zones = tuple(Zone(side=side, x=x, y=0, width=2, height=2) for side, x in (("blue", 0), ("red", 10)))
    layout = Layout(zones=zones, objectives=tuple(objectives) or (_OUT_OF_REACH,), traps=tuple(traps))
    # No side can lose twice its men. A scenario file could not say so, which is why this goes round the validation.
    fight = Scenario(name="Test", map="", **forces).model_copy(
        update={"losses": 2.0, "minutes": 480, **(scenario or {})}
    )
    setup = Setup(made, fight, battle_map(picture, layout=layout, **land))
    return Field(setup, ground_of(setup), placed, seed)


class Field:
    def __init__(self, setup, ground, placed, seed):
        self.sim = Simulation.start(setup, seed, ground=ground)
        self.rules, self.ground, self._placed = setup.content.rules, ground, placed
        self._sides = [soldier.side for soldier in self.sim.view(None).soldiers]
        for number, one in enumerate(placed):
            self.do(TakeStance(men=(number,), stance=one.stance))
            self.do(StandingOrders(men=(number,), fire=one.fire))
            if one.halted:
                self.do(Halt(men=(number,)))

    def again(self, seed):
        """The same battle from the start, with other rolls."""
        return Field(self.sim.setup, self.ground, self._placed, seed)

    def seeds(self, count):
        return map(self.again, range(count))

    @property
    def tick(self):
        return self.sim.tick

    def order(self, order, side=None):
        """From the side of its first man, or else from blue. Returns the reasons of those who refuse."""
        side = side or (self._sides[order.men[0]] if order.men else "blue")
        return [refusal.reason for refusal in self.sim.order(side, order)]

    def do(self, order, side=None):
        """An order that must be accepted."""
        assert self.order(order, side) == []
        return self

    def ticks(self, seconds):
        """Step for so long, giving each tick's events."""
        for _ in range(self.rules.ticks(seconds)):
            yield list(self.sim.step())

    def run(self, seconds, side=None):
        """Every event of that time, or those that one side was told of."""
        return [event for events in self.ticks(seconds) for event in (self.view(side).events if side else events)]

    def until(self, done, seconds=120):
        """Step until `done()`, which has to come true in that time. Returns the events."""
        events = []
        for happened in self.ticks(seconds):
            events += happened
            if done():
                return events
        raise AssertionError(f"Not within {seconds} s: {[man.doing for man in self.view().soldiers]}")

    def first(self, kind, seconds=60, **fields):
        """Step to the first such event. None if there is none in that time."""
        return next((found[0] for events in self.ticks(seconds) if (found := of(kind, events, **fields))), None)

    def view(self, side=None):
        return self.sim.view(side)

    def __getitem__(self, number):
        return self.view().soldiers[number]

    def at(self, number):
        soldier = self[number]
        return soldier.x, soldier.y

    def contact(self, number):
        """What the other side knows of this man."""
        enemy = "red" if self._sides[number] == "blue" else "blue"
        return next((contact for contact in self.view(enemy).contacts if contact.id == number), None)

    def spotted(self, number):
        return getattr(self.contact(number), "state", "") == "spotted"

    def odds(self, shooter, target):
        return self.sim.queries(None).odds(shooter, target)

    def terms(self, shooter, target):
        return dict(self.odds(shooter, target).odds.terms)

    def wound(self, number, part, damage):
        """Stage a hit from nowhere. The one way round the seam: no order hurts a man just so."""
        world = self.sim._world
        world.table.update(world)
        victim = world.men[number]
        damage -= self.rules.damage.parts[part].damage
        strike(world, Strike(victim, part, damage, "bullet", "m16", None, (victim.pose.x + 50, victim.pose.y), "stray"))
        self.sim._soldiers.clear()

    def knock_down(self, number):
        """Wound him in the belly, a point at a time, until he is down."""
        for _ in range(100):
            if self[number].status != "fit":
                return
            self.wound(number, "abdomen", 3)
        raise AssertionError("He will not go down")


def of(kind, events, **fields):
    return [
        event
        for event in events
        if isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
    ]
