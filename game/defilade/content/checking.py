"""Everything that is wrong with a mod, a scenario or a map, found in one run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from defilade.content.battlemap import Area, Placement
from defilade.content.catalogue import Content, Setup
from defilade.content.files import File
from defilade.content.forewarning import about_battle, about_content
from defilade.content.lints import FIELD_LINTS, Field, Finding
from defilade.content.loading import load_content, stack_up
from defilade.content.mods.documents import read_document
from defilade.content.mods.layering import Stack
from defilade.content.mods.locating import Key
from defilade.content.mods.packages import BASE, MANIFEST, Mod, find_mod, owner_of
from defilade.content.mods.tidying import stored_file, word
from defilade.content.problems import ContentError, Problem, collecting_warnings, note, ordered, refusal, shown
from defilade.content.setups import draft, with_suffix
from defilade.content.tiled.meaning import Meaning
from defilade.content.tiled.reading import read_tiled
from defilade.errors import DefiladeError
from defilade.terrain.ground import Ground

_MAP_SUFFIXES = (".tmx", ".tmj")

# Takes a scenario's table, and its setup unless other mistakes prevent one. What it finds are errors.
ScenarioLint = Callable[[Mapping[str, Any], Setup | None], Iterable[Finding]]
# Gives the letters of a text that cannot be drawn.
Undrawable = Callable[[str], str]
# Starts the battle, or raises DefiladeError. The simulation is a layer above this one, so it is passed in.
Trial = Callable[[Setup, Ground], object]


@dataclass(frozen=True, slots=True)
class MapFigures:
    width: int
    height: int
    tiles: int  # cells that are not empty, over all tile layers
    objects: int


@dataclass(frozen=True, slots=True)
class Report:
    """Errors stop the content from loading; warnings do not. `map` is there for a readable map or a scenario's."""

    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    map: MapFigures | None = None

    def as_json(self) -> dict[str, Any]:
        report = {"errors": [asdict(p) for p in self.errors], "warnings": [asdict(p) for p in self.warnings]}
        return report | ({"map": asdict(self.map)} if self.map else {})


def check(
    path: str | Path, mods: Sequence[str | Path] = (), settings: Mapping[str, object] | None = None,
    lints: Sequence[ScenarioLint] = (), undrawable: Undrawable = lambda _: "", trial: Trial | None = None,
) -> Report:  # fmt: skip
    """`path` is a mod (folder, zip or installed name), a scenario (file or id) or a Tiled map. Nothing is raised."""
    checker = _Checker(list(mods), settings, lints, undrawable, trial)
    try:
        with collecting_warnings(checker.warnings):
            checker.check(path)
    except ContentError as error:
        checker.errors += error.problems
    return Report(ordered(checker.errors), ordered(checker.warnings), checker.figures)


class _Checker:
    def __init__(
        self, mods: list[str | Path], settings: Mapping[str, object] | None, lints: Sequence[ScenarioLint],
        undrawable: Undrawable, trial: Trial | None,
    ) -> None:  # fmt: skip
        self.mods, self.settings, self.lints, self.undrawable = mods, settings, lints, undrawable
        self.trial = trial
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.figures: MapFigures | None = None

    def check(self, path: str | Path) -> None:
        file = File.at(path)
        suffix = file.path.suffix.lower()
        if file.exists and suffix != ".zip" and file.path.name.lower() != MANIFEST:
            self._check_file(file)
            return
        if not file.exists and not file.child(MANIFEST).exists:
            stack = stack_up(self.mods, self.settings)
            if word(path) in stack.tables["scenarios"]:
                self._check_scenarios(stack, self._resolved(stack), [word(path)])
                return
            if suffix in (*_MAP_SUFFIXES, ".json", ".toml") and not file.is_folder:
                raise refusal(path, None, "there is no such file. Check the path.")
            if not file.is_folder and (meant := with_suffix(file)):
                raise refusal(path, None, f"there is no such file. Did you mean {shown(str(meant))}?")
        self._check_mod(find_mod(path))

    def _check_file(self, file: File) -> None:
        """A file that belongs to a mod is checked with that mod loaded."""
        owner = owner_of(file)
        stack = stack_up([*self.mods, *([owner] if owner else [])], self.settings)
        if file.path.suffix.lower() == ".toml":
            names = list(stack.add(read_document(file)).get("scenarios", ()))
            self._check_scenarios(stack, self._resolved(stack), names)
        else:
            self._check_map(file, self._resolved(stack), stack, None)

    def _check_mod(self, mod: Mod) -> None:
        stack = stack_up([*self.mods, mod.location], self.settings)
        content = self._resolved(stack)
        names = list(stack.scenarios_of[mod.id])
        maps = self._check_scenarios(stack, content, names)
        for file in mod.root.walk():
            if file.path.name.lower().endswith(".toml.txt"):  # as Notepad names it
                self.warnings.append(Problem(str(file), None, "this file is not read. Take .txt off its name."))
            if file.path.suffix.lower() in _MAP_SUFFIXES and file.path not in maps:
                self._check_map(file, content, stack, None)
                maps.append(file.path)
        linked: dict[Key, File | None] = {("scenarios", name, "map"): self._map_of(stack, name) for name in names}
        for name, weapon in content.weapons.items() if content else ():
            linked["weapons", name, "sound", "file"] = stored_file(weapon.sound.file) if weapon.sound.file else None
        for key, used in linked.items() if mod.id != BASE else ():
            if used and stack.mod_of(key) == mod.id and not used.path.is_relative_to(mod.location):
                message = (
                    f"this {key[-1]} lies outside the mod, so it will be refused once the mod is packed or installed."
                )
                self.warnings.append(stack.problem(key, message + " Copy it in."))
        if mod.root.fence is None and mod.id != BASE and not self.errors:
            self._check_packable(mod, [path for path in maps if path.is_relative_to(mod.location)])
        if len(maps) > 1:
            self.figures = None

    def _check_packable(self, mod: Mod, maps: list[Path]) -> None:
        """A loose mod may reach outside itself, but its author should know before he hands it out."""
        try:
            File(mod.location, mod.location).walk()
            for path in maps:
                read_tiled(File(path, mod.location))
        except ContentError as error:
            self.warnings += [replace(p, message=f"once packed or installed: {p.message}") for p in error.problems]

    def _resolved(self, stack: Stack) -> Content | None:
        self.warnings += stack.conflicts
        try:
            content = stack.resolve()
        except ContentError as error:
            self.errors += error.problems
            return None
        self.warnings += about_content(stack, content)
        for key, text in _texts(stack.tables, ()):
            self.warnings += [stack.problem(key, message) for message in self._font_warnings(text)]
        return content

    def _font_warnings(self, text: str) -> Iterator[str]:
        if letters := self.undrawable(text):
            yield f"no font on this computer has {shown(letters)}, so boxes are drawn. Install a font that has it."

    def _check_scenarios(self, stack: Stack, content: Content | None, names: list[str]) -> list[Path]:
        maps = []
        for name in names:
            setup = None
            if file := self._map_of(stack, name):
                setup = self._check_map(file, content, stack, name)
                maps.append(file.path)
            for lint in self.lints:
                for key, message in lint(stack.tables["scenarios"][name], setup):
                    note(self.errors, stack.problem(("scenarios", name, *key), message))
        return maps

    def _map_of(self, stack: Stack, name: str) -> File | None:
        path = stack.tables["scenarios"][name].get("map")
        return stored_file(path) if isinstance(path, str) else None

    def _check_map(self, file: File, content: Content | None, stack: Stack, name: str | None) -> Setup | None:
        try:
            tiled = read_tiled(file)
        except ContentError as error:
            self.errors += error.problems
            return None
        self.figures = MapFigures(tiled.width, tiled.height, tiled.tile_count, len(tiled.objects))
        for thing in tiled.objects:
            self.warnings += map(thing.node.problem, self._font_warnings(thing.name))
        meaning = Meaning(tiled, content or _ids_only(stack))
        if content is None:  # the map's own mistakes are still worth knowing, but play cannot be judged
            self.errors += meaning.errors
            self.warnings += meaning.warnings
            return None
        made = draft(meaning, content.scenarios[name] if name else None)
        self.errors += made.errors
        self.warnings += made.warnings
        if made.errors:
            return None
        self.warnings += about_battle(stack, made.setup, name)
        field = Field(made)
        for lint in FIELD_LINTS:
            for where, message in lint(field):
                if isinstance(where, Area | Placement):
                    self.warnings.append(meaning.nodes.get(where, tiled.node).problem(message))
                else:
                    self.warnings.append(stack.problem(("scenarios", str(name), *where), message))
        try:
            if self.trial:
                self.trial(made.setup, field.ground)
        except ContentError as error:
            self.errors += error.problems
            return None
        except DefiladeError as error:
            note(
                self.errors, stack.problem(("scenarios", name), str(error)) if name else tiled.node.problem(str(error))
            )
            return None
        return made.setup


def _texts(value: object, key: Key) -> Iterator[tuple[Key, str]]:
    """Every string in the tables that may be shown. A path is not."""
    if isinstance(value, str) and key[-1] not in ("map", "file"):
        yield key, value
    elif isinstance(value, Mapping | list):
        for name, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _texts(inner, (*key, name))


def _ids_only(stack: Stack) -> Content:
    """The base content with the ids of a stack that would not resolve. A map asks only whether an id exists."""
    kinds = ("terrain", "units", "roles", "explosives")
    return load_content().model_copy(update={kind: dict.fromkeys(stack.tables[kind]) for kind in kinds})
