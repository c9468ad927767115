"""Mistakes of play: content that loads, but will not fight as its author meant. One small lint for each."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from defilade.content.battlemap import Area, Placement
from defilade.content.catalogue import Content
from defilade.content.mods.locating import Key
from defilade.content.mods.strength import strengths
from defilade.content.problems import ContentError, nearest, shown, suggestion
from defilade.content.scenario import LEAVING
from defilade.content.setups import Draft
from defilade.content.sound_files import read_recording
from defilade.content.weapon_lints import mechanisms_that_do_nothing
from defilade.rules.definition import SIDES, Point, Side
from defilade.rules.dice import bounds
from defilade.terrain.ground import Ground

Finding = tuple[Key, str]  # the key to blame
FieldFinding = tuple[Area | Placement | Key, str]  # a part of the map, or a key under the scenario

_ROOM_A_MAN = 4.0  # square metres
_MOST_SAMPLES = 4000


def weapons_with_no_ammunition(content: Content) -> Iterator[Finding]:
    for name, weapon in content.weapons.items():
        ammunition = content.ammunition[weapon.ammunition]
        if ammunition.explosive is None and bounds(ammunition.damage)[1] < 1:
            fix = f"Give ammunition.{weapon.ammunition} a `damage` or an `explosive`."
            yield ("weapons", name, "ammunition"), f"it has no ammunition that does any harm. {fix}"


def skills_that_nobody_uses(content: Content) -> Iterator[Finding]:
    """A misspelt skill silently leaves a man unskilled. Skills are open-ended, so only near misses are named."""
    paths = [f"{weapon.skill}.{name}".split(".") for name, weapon in content.weapons.items()]
    known = dict.fromkeys(".".join(path[:length]) for path in paths for length in range(1, len(path) + 1))
    for kind in ("roles", "backgrounds"):
        for name, entry in getattr(content, kind).items():
            for skill in entry.skills:
                if skill not in known and (meant := nearest(skill, known, 0.8)):
                    yield (kind, name, "skills", skill), f'no weapon is fired with this skill. Did you mean "{meant}"?'


def skills_that_nobody_has(content: Content) -> Iterator[Finding]:
    """The same slip on a weapon. Only a near miss of a skill that some man has is named."""
    taught = [skill for role in content.roles.values() for skill in role.skills]
    taught += [skill for background in content.backgrounds.values() for skill in background.skills]
    known = dict.fromkeys(taught)
    for name, weapon in content.weapons.items():
        if weapon.skill not in known and (meant := nearest(weapon.skill, known, 0.9)):
            yield ("weapons", name, "skill"), f'no role or background has this skill. Did you mean "{meant}"?'


def camouflage_for_no_terrain(content: Content) -> Iterator[Finding]:
    backdrops = dict.fromkeys(terrain.backdrop for terrain in content.terrain.values())
    for name, uniform in content.uniforms.items():
        for backdrop in uniform.camouflage:
            if backdrop not in backdrops:
                fix = suggestion(backdrop, backdrops)
                yield ("uniforms", name, "camouflage", backdrop), f"no terrain has this `backdrop`. {fix}"


def sounds_that_cannot_be_played(content: Content) -> Iterator[Finding]:
    for path, name in {gun.sound.file: name for name, gun in content.weapons.items() if gun.sound.file}.items():
        try:
            read_recording(path)
        except ContentError as error:
            meanwhile = "Until then, the synthesised sound is played."
            yield ("weapons", name, "sound", "file"), f"{error.problems[0].message} {meanwhile}"


CONTENT_LINTS = (
    weapons_with_no_ammunition,
    mechanisms_that_do_nothing,
    skills_that_nobody_uses,
    skills_that_nobody_has,
    camouflage_for_no_terrain,
    sounds_that_cannot_be_played,
)


class Field:
    """A battle's ground, and where each side starts on it."""

    def __init__(self, draft: Draft) -> None:
        self.content, self.scenario = draft.setup.content, draft.setup.scenario
        self.layout = draft.setup.map.layout
        self.ground = Ground(draft.setup.map.shapes(self.content.terrain))

    def standing_room(self, area: Area) -> tuple[list[Point], float]:
        """Sample places in an area where a man can stand, and the square metres that they add up to."""
        left, right = max(area.x, 0), min(area.x + area.width, self.ground.width)
        top, bottom = max(area.y, 0), min(area.y + area.height, self.ground.height)
        step = max(1.0, math.sqrt((right - left) * (bottom - top) / _MOST_SAMPLES))
        across, down = (
            (start + (np.arange(count := math.ceil((end - start) / step)) + 0.5) * (end - start) / count).tolist()
            for start, end in ((left, right), (top, bottom))
        )
        places = [(x, y) for y in down for x in across if area.holds(x, y) and self.ground.can_stand(x, y)]
        return places, len(places) * (right - left) * (bottom - top) / (len(across) * len(down))

    @cached_property
    def starts(self) -> dict[Side, list[Point]]:
        """One place in each separate stretch of ground that a side starts on."""
        starts: dict[Side, list[Point]] = {}
        for side in SIDES:
            entries = self.scenario.force(side).units
            places = [entry.at for entry in entries if entry.at]
            places += [unit.at for unit in self.layout.units if unit.side == side]
            if any(entry.at is None for entry in entries):
                places += [at for zone in self.layout.zones if zone.side == side for at in self.standing_room(zone)[0]]
            found = starts[side] = []
            for place in places:
                new = len(found) < 32 and self.ground.can_stand(*place)
                if new and not any(self.ground.connected(place, other) for other in found):
                    found.append(place)
        return starts

    def cut_off(self, side: Side, area: Area) -> bool:
        places, starts = self.standing_room(area)[0], self.starts[side]
        return bool(starts) and not any(self.ground.connected(start, place) for place in places for start in starts)


def unreachable_objectives(field: Field) -> Iterator[FieldFinding]:
    for objective in field.layout.objectives:
        if sides := [side for side in SIDES if field.cut_off(side, objective)]:
            what = f"objective {shown(objective.name)} is unreachable for {' and '.join(sides)}."
            yield objective, f"{what} Paint a way through, such as a track or a stream to ford, or move it."


def unreachable_exits(field: Field) -> Iterator[FieldFinding]:
    for zone in field.layout.exits:
        if field.cut_off(zone.side, zone):
            yield zone, f"exit {shown(zone.name)} is unreachable for {zone.side}. Paint a way through, or move it."


def zones_too_small(field: Field) -> Iterator[FieldFinding]:
    strength = strengths(field.content)
    for side in SIDES:
        men = sum(strength[entry.unit] for entry in field.scenario.force(side).units if entry.at is None)
        zones = [zone for zone in field.layout.zones if zone.side == side]
        room = math.fsum(field.standing_room(zone)[1] for zone in zones)
        if room < men * _ROOM_A_MAN:
            what = f"{side}'s zone is too small: it has {room:,.0f} m² to stand on"
            yield (
                zones[0],
                f"{what}, and {men} men need {men * _ROOM_A_MAN:,.0f}. Enlarge it, or move it to open ground.",
            )


def men_inside_walls(field: Field) -> Iterator[FieldFinding]:
    placed: list[tuple[Placement | Key, str, Point]] = [(unit, unit.id, unit.at) for unit in field.layout.units]
    for side in SIDES:
        entries = enumerate(field.scenario.force(side).units)
        placed += [((side, "units", index, "at"), entry.unit, entry.at) for index, entry in entries if entry.at]
    for where, name, (x, y) in placed:
        if not field.ground.holds(x, y):
            size = f"{field.ground.width:g} by {field.ground.height:g} m"
            yield where, f"{shown(name)} starts at {x:g}, {y:g}, off the map, which is {size}. Move it."
        elif not field.ground.can_stand(x, y):
            inside = field.ground.terrain(x, y).name
            yield where, f"{shown(name)} starts inside a wall or where nobody can stand ({inside}). Move it."


def goals_that_cannot_be_met(field: Field) -> Iterator[FieldFinding]:
    for side, enemy in zip(SIDES, reversed(SIDES), strict=True):
        force = field.scenario.force(side)
        if force.goal in LEAVING and not any(zone.side == side for zone in field.layout.exits):
            yield (side, "goal"), f"{side} has no way out. Give the map an `exit` object whose `side` is {side}."
        if force.goal == "rescue" and not any(entry.stranded for entry in force.units):
            yield (side, "goal"), "there is nobody to rescue. Give one of its units `stranded = true`."
        if force.goal == "capture" and field.scenario.force(enemy).goal != "rescue":
            yield (side, "goal"), f'there is nobody to capture. Give {enemy} `goal = "rescue"` and a stranded unit.'


FIELD_LINTS = (unreachable_objectives, unreachable_exits, zones_too_small, men_inside_walls, goals_that_cannot_be_met)
