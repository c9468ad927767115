"""Finding mods, reading their manifests and putting them in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError, field_validator

from defilade import folders
from defilade.content.files import Archive, File
from defilade.content.limits import MOST_DEPTH
from defilade.content.mods.documents import Document, read_document
from defilade.content.mods.explaining import explain
from defilade.content.mods.schema import record
from defilade.content.mods.tidying import Origin, Tidied, word
from defilade.content.problems import ContentError, Problem, refusal, shown, suggestion
from defilade.rules.definition import Definition

MANIFEST = "mod.toml"
BASE = "base"
FORMAT = 1


class Manifest(Definition):
    """A mod's `mod.toml`."""

    name: Annotated[str, Field(min_length=1)]
    """What `--mod` and other mods call it."""
    version: str
    """The mod's own version."""
    format: int
    """The version of the mod format: 1."""
    description: str = ""
    """Shown in the list of mods."""
    requires: tuple[str, ...] = ()
    """Mods that load before it."""
    hides: tuple[Literal["scenarios", "factions"], ...] = ()
    """Which of the base game's it makes `hidden`, for a total conversion."""
    tagline: Annotated[str, Field(max_length=100)] = ""
    """The line under the game's name on the title screen. The last mod that has one wins."""

    @field_validator("format")
    @classmethod
    def _known(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(f"expected {FORMAT} (a later format needs a later Defilade)")
        return number


@dataclass(frozen=True, eq=False)
class Mod:
    """A manifest with mistakes is stood in for, so that the mod's other files are still checked."""

    location: Path
    root: File
    manifest: Manifest
    document: Document
    problems: tuple[Problem, ...]

    @property
    def id(self) -> str:
        return word(self.manifest.name)

    def data_files(self) -> list[File]:
        files = [file for file in self.root.walk() if file.path.suffix.lower() == ".toml"]
        return [file for file in files if file.path.name.lower() != MANIFEST]


def open_mod(path: str | Path) -> Mod:
    root = File.at(path)
    if root.exists and root.path.name.lower() == MANIFEST:
        root = File.at(root.path.parent)
    location = root.path
    if root.exists and root.path.suffix.lower() in (".toml", ".tmx", ".tmj"):
        fix = f"Give the folder that holds {MANIFEST}. A map or a scenario file plays by its path, with no --mod."
        raise refusal(root, None, f"expected a mod's folder or zip, found one file. {fix}")
    if root.exists:
        root = File(root.path, root.path, Archive(root.path))
    # Zipping a folder, or unpacking a zip, often puts the mod one folder down.
    inside = [root / name for name in root.names() if (root / name).is_folder]
    if not root.child(MANIFEST).exists and len(inside) == 1 and inside[0].child(MANIFEST).exists:
        root = inside[0]
    if not root.child(MANIFEST).exists:
        raise refusal(
            root, None, f'expected a mod, found no {MANIFEST}. Add one with name = "...", version = "1" and format = 1.'
        )
    document = read_document(root.child(MANIFEST))
    tidied = Tidied(document, record(Manifest))
    problems, tables = tidied.problems, tidied.tables
    try:
        return Mod(location, root, Manifest.model_validate(tables), document, tuple(problems))
    except ValidationError as failure:
        for error in failure.errors():
            key = error["loc"]
            if error["type"] != "missing":
                problems.append(tidied.origins.get(key, Origin(document, key)).problem(explain(error)))
            elif not tidied.excused & {key, ()}:
                example = {"name": shown(location.stem), "version": '"1.0"', "format": FORMAT}[str(key[0])]
                problems.append(
                    Origin(document, key).problem(f"expected this key, found none. Add {key[0]} = {example}.")
                )
            tables.pop(str(key[0]), None)
    stand_in = Manifest.model_validate({"name": location.stem or "mod", "version": "", "format": FORMAT} | tables)
    return Mod(location, root, stand_in, document, tuple(problems))


def owner_of(file: File) -> Path | None:
    """The folder of the mod that a file lies in."""
    parents = (File(parent, file.fence, file.archive) for parent in file.path.parents)
    return next((parent.path for parent in parents if parent.child(MANIFEST).exists), None)


def installed_paths() -> list[Path]:
    """The user's mods, then the examples that come with the game."""
    entries = [File(shelf) / name for shelf in (folders.mods(), folders.assets()) for name in File(shelf).names()]
    return [
        entry.path
        for entry in entries
        if (entry.is_folder or entry.path.suffix.lower() == ".zip")
        and entry.path != folders.base_mod()
        and (entry.path.parent != folders.assets() or entry.child(MANIFEST).exists)
    ]


def find_mod(name: str | Path) -> Mod:
    """A mod by its path, or else an installed one by its name."""
    file = File(Path(name))
    if file.exists or (file.is_folder and file.child(MANIFEST).exists):
        return open_mod(name)
    mod, names = _installed(word(name))
    if mod is None and not file.is_folder:
        fix = suggestion(Path(name).name, names) if names else f"Give its path, or put it in {folders.mods()}."
        raise refusal(name, None, f"expected a mod's folder, zip or installed name, found no such mod. {fix}")
    return mod or open_mod(name)


def _installed(name: str) -> tuple[Mod | None, list[str]]:
    """The installed mod of that name, or else the names that there are."""
    if name == BASE:
        return open_mod(folders.base_mod()), []
    paths, names = installed_paths(), []
    for path in paths:
        if name in (word(path.name), word(path.name).removesuffix(".zip")):
            return open_mod(path), []
    for path in paths:
        try:
            mod = open_mod(path)
        except ContentError:
            continue  # one broken mod does not hide the others
        if mod.id == name:
            return mod, []
        names.append(mod.id)
    return None, names


def in_order(wanted: Sequence[str | Path], problems: list[Problem]) -> dict[Mod, set[str]]:
    """The base, then each mod after all that it requires, each with the ids of the mods that it builds on."""
    base = open_mod(folders.base_mod())
    known = {BASE: base}
    for name in wanted:
        try:
            mod = find_mod(name)
        except ContentError as error:
            problems += error.problems
            continue
        first = known.setdefault(mod.id, mod)
        if first.location.resolve() != mod.location.resolve():
            message = f"the mod at {first.root} is also called {shown(mod.id)}. Rename one, or load only one."
            problems.append(Origin(mod.document, ("name",)).problem(message))
    ordered: dict[Mod, set[str]] = {}

    def place(mod: Mod, waiting: tuple[str, ...]) -> None:
        below = {BASE}
        for index, name in enumerate(mod.manifest.requires):
            origin = Origin(mod.document, ("requires", index))
            if name in waiting or len(waiting) > MOST_DEPTH:
                why = "in a circle" if name in waiting else f"past the limit of {MOST_DEPTH} levels"
                problems.append(origin.problem(f"mods require each other {why}: {' > '.join(waiting[-8:])} > {name}."))
                continue
            other, names = (known[name], []) if name in known else _installed(name)
            if other is None:
                fix = f"Install it, or load it with --mod. {suggestion(name, dict.fromkeys([*known, *names]))}"
                problems.append(origin.problem(f"expected a mod that is installed, found {shown(name)}. {fix}"))
                continue
            other = known[name] = known.setdefault(other.id, other)
            if other not in ordered:
                place(other, (*waiting, name))
            below |= {other.id, *ordered[other]}
        ordered[mod] = below

    for mod in list(known.values()):
        if mod not in ordered:
            place(mod, (mod.id,))
    return ordered
