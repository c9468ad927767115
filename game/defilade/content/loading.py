"""The base mod, other mods and settings, loaded into one Content."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from defilade import folders
from defilade.arguments import checked_paths, checked_table
from defilade.content.catalogue import Content
from defilade.content.files import File
from defilade.content.limits import MOST_DEPTH
from defilade.content.mods.documents import Document, parse_value, read_document, split_key
from defilade.content.mods.layering import Stack
from defilade.content.mods.packages import BASE, in_order, installed_paths, open_mod
from defilade.content.problems import ContentError, Problem, refusal, shown

SETTINGS = "--set"  # stands in for a file's name in a mistake


@dataclass(frozen=True, slots=True)
class InstalledMod:
    """`load_content` takes its `path`. With no `errors`, it loads on top of the base and what it requires."""

    name: str
    version: str
    description: str
    requires: tuple[str, ...]
    path: Path
    errors: tuple[Problem, ...]


def load_content(mods: Sequence[str | Path] = (), settings: Mapping[str, object] | None = None) -> Content:
    """The base game, then each mod (a folder, a zip or an installed name), then the settings.

    Raises a DefiladeError that lists every mistake.
    """
    return stack_up(checked_paths("mods", mods), checked_table("settings", settings)).resolve()


def checked_content(content: object) -> Content:
    """The base game for None. A name or a path, or a list of them, is loaded as mods."""
    return content if isinstance(content, Content) else load_content(checked_paths("content", content))


def with_settings(content: Content, settings: Mapping[str, object]) -> Content:
    """Content with some values changed. Entries that extended a changed one were resolved already, and stay."""
    stack = Stack(content)
    add_settings(stack, settings)
    return stack.resolve()


def parse_setting(setting: str) -> tuple[str, object]:
    """`KEY=VALUE`, with the value read as TOML, or else as text."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not equals or not key:
        raise refusal(SETTINGS, None, f"expected KEY=VALUE, such as weapons.m16.magazine=30, found {shown(setting)}.")
    try:
        return key, parse_value(value)
    except ValueError:
        return key, value


def installed_mods() -> list[InstalledMod]:
    """The user's mods and the example mods. A broken one is listed with its errors; nothing is raised."""
    return [_describe(path) for path in installed_paths()]


def stack_up(mods: Sequence[str | Path] = (), settings: Mapping[str, object] | None = None) -> Stack:
    """Everything read and layered, but not yet resolved."""
    stack = Stack()
    of_base: dict[str, list[str]] = {}
    for mod, builds_on in in_order([mods] if isinstance(mods, str | Path) else mods, stack.problems).items():
        stack.problems += mod.problems
        try:
            files = mod.data_files()
        except ContentError as error:
            stack.problems += error.problems
            continue
        if mod.id == BASE:
            maps = File(folders.maps())
            files += [maps / name for name in maps.names() if name.endswith(".toml")]
        if kinds := mod.manifest.hides:  # before its files, so that they can show one again
            hidden = {str(kind): {id_: {"hidden": True} for id_ in of_base.get(kind, ())} for kind in kinds}
            stack.add(Document(mod.document.name, hidden), BASE, {BASE, *builds_on})
        for file in files:
            try:
                stack.add(read_document(file), mod.id, builds_on)
            except ContentError as error:
                stack.problems += error.problems
        if mod.id == BASE:
            of_base = {kind: list(table) for kind, table in stack.tables.items()}
    add_settings(stack, settings or {})
    return stack


def add_settings(stack: Stack, settings: Mapping[str, object]) -> None:
    for key, value in settings.items():
        parts = split_key(key)
        if not 0 < len(parts) <= MOST_DEPTH:
            message = f"expected a key of 1 to {MOST_DEPTH} levels, such as weapons.m16.magazine, found {shown(key)}."
            stack.problems.append(Problem(SETTINGS, None, message))
            continue
        tables: Any = value
        for part in reversed(parts):
            tables = {part: tables}
        stack.add(Document(SETTINGS, tables))


def _describe(path: Path) -> InstalledMod:
    try:
        manifest = open_mod(path).manifest
    except ContentError as error:
        return InstalledMod(path.name.removesuffix(".zip"), "", "", (), path, error.problems)
    errors: tuple[Problem, ...] = ()
    try:
        load_content([path])
    except ContentError as error:
        errors = error.problems
    return InstalledMod(manifest.name, manifest.version, manifest.description, manifest.requires, path, errors)
