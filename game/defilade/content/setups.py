"""A scenario, a scenario file or a bare map, made into all that a battle needs."""

from dataclasses import dataclass, replace
from pathlib import Path

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Content, Setup
from defilade.content.files import File
from defilade.content.limits import MOST_SOLDIERS, SMALLEST_BATTLE
from defilade.content.loading import stack_up
from defilade.content.menu import armies
from defilade.content.mods.documents import read_document
from defilade.content.mods.layering import Stack
from defilade.content.mods.packages import MANIFEST, owner_of
from defilade.content.mods.strength import strengths, too_many
from defilade.content.mods.tidying import stored_file, stored_path, word
from defilade.content.problems import ContentError, Problem, refusal, shown, suggestion
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.tiled.meaning import Meaning
from defilade.content.tiled.reading import read_tiled
from defilade.rules.definition import SIDES, Side

_ZONE_SHARE, _DEEPEST_ZONE = 0.2, 40.0  # of the map's length, and in metres
_OBJECTIVE_SHARE, _WIDEST_OBJECTIVE = 0.3, 30.0


@dataclass(frozen=True, eq=False)
class Draft:
    """A setup with its mistakes, and the reading of the map that it came from."""

    setup: Setup
    meaning: Meaning
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]


def load_setup(battle: str | Path, content: Content) -> Setup:
    """`battle` is a scenario's id, a scenario file or a Tiled map. Raises ContentError with every mistake."""
    try:
        return _load_setup(battle, content)
    except ContentError:
        file = File.at(battle)
        if file.exists and (mod := owner_of(file)) and _is_left_out(mod, content):
            message = f"it is part of a mod that is not loaded. Add --mod {shown(str(File(mod)))}."
            raise refusal(file, None, message) from None
        raise


def with_suffix(file: File) -> File | None:
    """The map or scenario file of that name, for when its ending was left off."""
    names = (File(file.path.parent) / (file.path.name + suffix) for suffix in (".tmx", ".tmj", ".toml"))
    return next((each for each in names if each.exists), None)


def _is_left_out(mod: Path, content: Content) -> bool:
    try:
        tables = stack_up([mod]).tables
    except ContentError:
        return False
    return any(table.keys() - getattr(content, kind).keys() for kind, table in tables.items() if kind != "rules")


def _load_setup(battle: str | Path, content: Content) -> Setup:
    scenario = None
    if isinstance(battle, str) and word(battle) in content.scenarios:
        scenario = content.scenarios[word(battle)]
    elif not (file := File.at(battle)).exists:
        if word(battle) in content.scenarios:
            return load_setup(str(battle), content)
        found = "a folder" if file.is_folder else "no such file or name"
        fix = "Check the path." if file.path.suffix else suggestion(file.path.name, content.scenarios)
        if file.child(MANIFEST).exists:
            found, fix = "a mod", f"Load it with --mod {shown(str(file))}, and name one of its scenarios."
        elif meant := with_suffix(file):
            fix = f"Did you mean {shown(str(meant))}?"
        elif fix.startswith("Choose"):
            fix += " A mod's scenario needs --mod."
        raise refusal(battle, None, f"expected a scenario's name, a scenario file or a Tiled map, found {found}. {fix}")
    elif file.path.suffix.lower() == ".toml":
        content, scenario = _from_file(file, content)
    made = draft(Meaning(read_tiled(stored_file(scenario.map) if scenario else file), content), scenario)
    if made.errors:
        raise ContentError(made.errors)
    return made.setup


def map_path(scenario: Scenario) -> Path:
    """Where a loaded scenario's map is, for watching it. A map in a zip has a path that goes on through the zip."""
    return stored_file(scenario.map).path


def draft(meaning: Meaning, scenario: Scenario | None) -> Draft:
    content, root = meaning.content, meaning.tiled.node
    errors, warnings = list(meaning.errors), list(meaning.warnings)
    layout, notes = _completed(meaning.map)
    if scenario is None and min(meaning.map.kinds.shape) < SMALLEST_BATTLE:
        size = f"{meaning.tiled.width}×{meaning.tiled.height}"
        notes.append(f"it is {size} tiles, and a quick battle needs {SMALLEST_BATTLE} a side. Make it larger.")
    warnings += [root.problem(note) for note in notes]
    scenario = scenario or _quick_battle(root.file, layout, content)
    men = men_by_side(content, scenario, layout)
    if sum(men.values()) > MOST_SOLDIERS:
        errors.append(root.problem(f"with the scenario's units: {too_many(sum(men.values()))}"))
    for side in SIDES:
        if not men[side]:
            fix = f"List some in the scenario's `{side}.units`, or place a `unit` object."
            errors.append(root.problem(f"expected men on both sides, found none for {side}. {fix}"))
    warnings = list(dict.fromkeys(warnings))
    setup = Setup(content, scenario, replace(meaning.map, layout=layout), tuple(map(str, warnings)))
    return Draft(setup, meaning, tuple(errors), tuple(warnings))


def men_by_side(content: Content, scenario: Scenario, layout: Layout) -> dict[Side, int]:
    men = strengths(content)
    return {
        side: sum(men[entry.unit] for entry in scenario.force(side).units)
        + sum(men[placed.id] for placed in layout.units if placed.side == side)
        for side in SIDES
    }


def _from_file(file: File, content: Content) -> tuple[Content, Scenario]:
    """The file is laid over the content like a mod, so it may define the units and weapons that it needs."""
    stack = Stack(content)
    names = list(stack.add(read_document(file)).get("scenarios", ()))
    content = stack.resolve()
    if word(file.path.stem) in names:
        names = [word(file.path.stem)]
    if len(names) != 1:
        found = f"{', '.join(names)}. Name the file after the one to play" if names else "none. Add [scenarios.ID]"
        raise refusal(file, 1, f"expected one scenario, found {found}.")
    return content, content.scenarios[names[0]]


def _quick_battle(file: File, layout: Layout, content: Content) -> Scenario:
    """The first two factions. Each brings its squad, unless the map places that side's men itself."""
    factions = armies(content)

    def force(side: Side, faction: str) -> Force:
        placed = any(unit.side == side for unit in layout.units)
        units = () if placed else (Deployment(unit=content.factions[faction].squad),)
        holds = all(objective.side == side for objective in layout.objectives)
        return Force(faction=faction, units=units, mission="Hold your ground." if holds else "Take every objective.")

    holders = {objective.side for objective in layout.objectives}
    return Scenario(
        name=file.path.stem.replace("_", " ").replace("-", " ").title(),
        map=stored_path(file),
        blue=force("blue", factions[0]),
        red=force("red", factions[:2][-1]),
        defender=holders.pop() if len(holders) == 1 else None,
    )


def _completed(battle_map: BattleMap) -> tuple[Layout, list[str]]:
    """The layout with whatever it lacks, and a note of each."""
    layout, (width, height), notes = battle_map.layout, battle_map.size, []
    zones, objectives = list(layout.zones), layout.objectives
    for side in SIDES:
        if not any(zone.side == side for zone in zones):
            edge, zone = _edge_zone(side, zones, width, height)
            zones.append(zone)
            notes.append(
                f"{side} has no zone, so it deploys along the {edge} edge. "
                f"Add an object of class `deploy` with the property side = {side}."
            )
    if not objectives:
        across = min(_OBJECTIVE_SHARE * min(width, height), _WIDEST_OBJECTIVE)
        x, y = (width - across) / 2, (height - across) / 2
        objectives = (Objective(name="Centre", x=x, y=y, width=across, height=across, round=True),)
        notes.append("there is no objective, so the centre is one. Add an object of class `objective`.")
    return layout.model_copy(update={"zones": tuple(zones), "objectives": objectives}), notes


def _edge_zone(side: Side, others: list[Zone], width: float, height: float) -> tuple[str, Zone]:
    """The edge farthest from the enemy's zone; with none, one end of the map's length."""
    wide, deep = (min(_ZONE_SHARE * length, _DEEPEST_ZONE) for length in (width, height))
    edges = {
        "west": Zone(side=side, x=0, y=0, width=wide, height=height),
        "east": Zone(side=side, x=width - wide, y=0, width=wide, height=height),
        "south": Zone(side=side, x=0, y=height - deep, width=width, height=deep),
        "north": Zone(side=side, x=0, y=0, width=width, height=deep),
    }
    edge = "west" if width >= height else "south"
    if others:
        x, y = others[0].centre
        away = {"west": x / width, "east": 1 - x / width, "south": 1 - y / height, "north": y / height}
        edge = max(away, key=away.__getitem__)
    return edge, edges[edge]
