"""A quick battle: any map, with forces bought by points."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from defilade import folders
from defilade.content.battlemap import BattleMap
from defilade.content.catalogue import Content, Setup
from defilade.content.forces import Unit
from defilade.content.generator import generate
from defilade.content.limits import MOST_SOLDIERS
from defilade.content.loading import with_settings
from defilade.content.menu import in_order
from defilade.content.missions import Arrangement, Part, arrange
from defilade.content.outfit import points_of, roles_in
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.setups import load_setup, map_path
from defilade.rules.aircraft import AirMission
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.rules.endings import Mission
from defilade.rules.ruleset import Preset
from defilade.terrain.ground import Ground

SIZES = {"Small": (96, 72), "Medium": (160, 120), "Large": (240, 180), "Huge": (384, 288)}  # tiles
_USUAL = 320.0  # metres: the length of map that a mission's time limit is for
POINTS = (30, 50, 70, 100, 140, 200, 280, 420, 560, 840, 1300, 2000)


class Site(NamedTuple):
    """A map that can be chosen."""

    name: str
    origin: str
    battle: str | Path  # what `load_setup` takes


class Country(NamedTuple):
    """A map that is made."""

    size: str
    seed: int


@dataclass
class Skirmish:
    ground: Site | Country
    factions: dict[Side, str]
    preset: Preset
    points: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 140))
    light: Light = "day"
    weather: Weather = "clear"
    mission: Mission | None = None  # with none, the map is fought over as it was drawn
    side: Side = "blue"  # whose mission it is
    helicopters: dict[Side, dict[AirMission, int]] = field(default_factory=lambda: {side: {} for side in SIDES})

    def on_offer(self, content: Content, side: Side) -> dict[AirMission, int]:
        """The missions that its points can buy, each with its cost. A lift in flies one of its units."""
        faction = content.factions[self.factions[side]]
        flying = faction.pilot and "aircraft" in content.rules.presets[self.preset]
        return {mission: content.aircraft[name].cost for mission, name in faction.aircraft.items() if flying}

    def _bought(self, content: Content, side: Side) -> dict[AirMission, int]:
        offers = self.on_offer(content, side)
        return {mission: count for mission, count in self.helicopters[side].items() if count and mission in offers}

    def even_points(self, content: Content) -> dict[Side, int]:
        """The enemy's that suit the mission, for those of the side itself."""
        own, enemy = self.points[self.side], content.rules.missions[self.mission].enemy if self.mission else 1
        return {self.side: own, enemy_of(self.side): round(own * enemy)}

    def setup(self, content: Content, battle_map: BattleMap) -> Setup:
        """The forces take the place of any that the map has."""
        if self.preset != content.rules.preset:
            content = with_settings(content, {"rules.preset": self.preset})
        (layout, parts, defender), forces, ground = self._arrangement(content, battle_map), {}, self.ground
        rules = content.rules.missions[self.mission] if self.mission else None
        attacker = enemy_of(self.side) if self.mission == "defence" else self.side
        mortars = (
            content.rules.missions["attack"].mortars if self.mission == "defence" else rules.mortars if rules else 0
        )
        for side in SIDES:
            bought, costs = self._bought(content, side), self.on_offer(content, side)
            spent = sum(costs[mission] * count for mission, count in bought.items())
            content, units = levy(content, self.factions[side], max(0, self.points[side] - spent))
            units, lifts = _airborne(content, self.factions[side], units, bought.pop("lift-in", 0))
            forces[side] = Force(
                faction=self.factions[side], units=tuple(Deployment(unit=unit) for unit in units),
                mission=parts[side].words, goal=parts[side].goal,
                helicopters=bought, lifts=tuple(Deployment(unit=unit) for unit in lifts),
                mortars=mortars * (side == attacker and bool(content.factions[self.factions[side]].mortar)),
            )  # fmt: skip
        scenario = Scenario(
            name=ground.name if isinstance(ground, Site) else battle_map.layout.objectives[0].name or "Quick battle",
            place="Quick battle" if isinstance(ground, Site) else f"{ground.size} map, seed {ground.seed}",
            map="", blue=forces["blue"], red=forces["red"], light=self.light, weather=self.weather, defender=defender,
            minutes=min(480, round(rules.minutes * max(1, max(battle_map.size) / _USUAL))) or 1 if rules else None,
        )  # fmt: skip
        return Setup(content, scenario, replace(battle_map, layout=layout))

    def _arrangement(self, content: Content, battle_map: BattleMap) -> Arrangement:
        layout = battle_map.layout
        if self.mission:
            return arrange(self.mission, self.side, layout, Ground(battle_map.shapes(content.terrain)))
        holders = {objective.side for objective in layout.objectives}
        parts = {
            side: Part("take", "Hold your ground" if holders == {side} else "Take every objective") for side in SIDES
        }
        bare = layout.model_copy(update={"units": (), "exits": ()})
        return Arrangement(bare, parts, holders.pop() if len(holders) == 1 else None)


def _airborne(content: Content, faction: str, units: list[str], lifts: int) -> tuple[list[str], list[str]]:
    """Those who start on the ground, and the last few, who are flown in. One unit stays to call them."""
    seats = content.aircraft[content.factions[faction].aircraft["lift-in"]].seats if lifts else 0
    flown: list[str] = []
    while len(units) > 1 and len(flown) < lifts and len(roles_in(content, units[-1])) <= seats:
        flown.append(units.pop())
    return units, flown


def map_of(ground: Site | Country, content: Content) -> BattleMap:
    if isinstance(ground, Site):
        return load_setup(ground.battle, content).map
    return generate(*SIZES[ground.size], ground.seed, content)


def levy(content: Content, faction: str, points: int) -> tuple[Content, list[str]]:
    """Whole squads, then its teams, then the part of one that the rest will buy: one man at the least."""
    squad = content.factions[faction].squad
    strength, most = len(roles_in(content, squad)), MOST_SOLDIERS // 2
    units = [squad] * min(points // max(1, points_of(content, squad)), most // strength)
    points -= len(units) * points_of(content, squad)
    room = most - len(units) * strength
    parts = (content.units[squad].units if squad in content.units else ()) or (squad,)
    for part in cycle(parts):
        roles = roles_in(content, part)
        if points_of(content, part) > points or len(roles) > room:
            break
        units.append(part)
        points, room = points - points_of(content, part), room - len(roles)
    men: list[str] = []
    for role in roles[:room]:
        if content.roles[role].cost <= points:
            men.append(role)
            points -= content.roles[role].cost
    if not men and not units:
        men = [min(roles, key=lambda role: content.roles[role].cost)]
    if men:
        taken = content.units.keys() | content.roles.keys()
        units.append(next(id_ for n in count(1) if (id_ := f"{part}-levy-{n}") not in taken))
        name = (content.units.get(part) or content.roles[part]).name
        content = content.model_copy(update={"units": content.units | {units[-1]: Unit(name=name, men=tuple(men))}})
    return content, units


def sites(content: Content, mods: Sequence[str | Path]) -> list[Site]:
    """The maps in the player's folder, those of the scenarios, and those that lie in a mod with no scenario."""
    found = [Site(_title(path), "Your maps", path) for path in _maps_in(folders.player_maps())]
    used: dict[Path, str] = {}
    for id_ in in_order(content):
        used.setdefault(map_path(content.scenarios[id_]), id_)
    for path, id_ in used.items():
        origin = "Defilade" if path.is_relative_to(folders.maps()) else "A mod"
        found.append(Site(content.scenarios[id_].name, origin, id_))
    loose = (path for mod in mods for path in _maps_in(Path(mod)) if path.absolute() not in used)
    return found + [Site(_title(path), "A mod", path) for path in loose]


def _maps_in(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".tmx", ".tmj"))
    return []


def _title(path: Path) -> str:
    return path.stem.replace("_", " ").replace("-", " ").title()
