"""The options that commands share, and how their text is read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, CallbackParam, Option

from defilade import folders
from defilade.content.limits import MOST_SOLDIERS
from defilade.errors import DefiladeError

if TYPE_CHECKING:
    from defilade.content.catalogue import Content, Setup
    from defilade.rules.definition import Side

MOST_SEED = 2**62

Words = list[str] | None


def read_path(param: CallbackParam, text: str | None) -> str | None:
    """The callback of every option and argument that may be a path."""
    if text is None:
        return None
    name = param.opts[-1] if param.param_type_name == "option" else param.metavar
    if not text.strip():
        raise DefiladeError(f"{name}: expected a name or a path, found none. Give one.")
    return folders.expanded(text)


def read_paths(param: CallbackParam, texts: Words) -> Words:
    return texts and [str(read_path(param, text)) for text in texts]


BattleName = Annotated[
    str, Argument(metavar="BATTLE", callback=read_path, help="A scenario's name, a scenario file or a Tiled map.")
]
BattleOrSave = Annotated[
    str,
    Argument(metavar="BATTLE", callback=read_path, help="A scenario's name, a scenario file, a Tiled map or a save."),
]
Mods = Annotated[
    Words,
    Option("--mod", metavar="PATH", callback=read_paths, help="A mod's folder, zip or installed name. Repeatable."),
]
Settings = Annotated[
    Words, Option("--set", metavar="KEY=VALUE", help="Change a value, such as weapons.m16.magazine=30. Repeatable.")
]
Levels = Annotated[
    Words,
    Option("--ai", metavar="SIDE=LEVEL", help="Its commander: green, regular, veteran, rush or hold. Repeatable."),
]
Seed = Annotated[
    int | None, Option(metavar="N", min=-MOST_SEED, max=MOST_SEED, help="The same seed gives the same rolls.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def read_settings(settings: Words) -> dict[str, object]:
    from defilade.content.loading import parse_setting

    return dict(map(parse_setting, settings or ()))


def read_content(mods: Words, settings: Words) -> "Content":
    from defilade.content.loading import load_content

    return load_content(mods or (), read_settings(settings))


def read_setup(battle: str, mods: Words, settings: Words) -> "Setup":
    from defilade.cli.output import note
    from defilade.content.forewarning import load_battle

    setup = load_battle(battle, mods or (), read_settings(settings))
    for warning in setup.warnings:
        note(f"warning: {warning}")
    return setup


def read_soldiers(soldiers: int | None) -> int | None:
    """Before a map is read for them."""
    if soldiers is not None and not 2 <= soldiers <= MOST_SOLDIERS:
        raise DefiladeError(f"--soldiers: expected 2 to {MOST_SOLDIERS:,} for both sides together, found {soldiers:,}.")
    return soldiers


def read_side(side: str) -> "Side":
    from defilade.battle import checked_side

    return checked_side(side.strip().lower())


def read_level(level: str) -> str:
    """For one side that is known, so `blue=veteran` is taken too."""
    from defilade.ai.levels import LEVELS

    if (name := level.rpartition("=")[2].strip().lower()) not in LEVELS:
        raise DefiladeError(f"--ai: expected one of {', '.join(LEVELS)}, found {level!r}.")
    return name


def read_levels(levels: Words) -> "dict[Side, str]":
    ai = {}
    for text in levels or ():
        side, equals, level = text.partition("=")
        if not equals:
            raise DefiladeError(f"--ai: expected SIDE=LEVEL, such as blue=veteran, found {text!r}.")
        ai[read_side(side)] = level.strip().lower()
    return ai


def read_variations(variations: Words) -> dict[str, list[object]]:
    from defilade.lab.batch import MOD

    vary: dict[str, list[object]] = {}
    for text in variations or ():
        key, _, rest = (part.strip() for part in text.partition("="))
        values = _split(rest)
        if not key or not all(values):
            raise DefiladeError(f"--vary: expected KEY=A,B, such as weapons.m16.magazine=20,30, found {text!r}.")
        if key.lower() in map(str.lower, vary):
            raise DefiladeError(f"--vary: {key} is given twice. List all of its values at once, as {key}=A,B,C.")
        if key.lower() == MOD:
            vary[MOD] = [folders.expanded(_unquoted(value)) for value in values]
        else:
            vary[key] = [each for value in values for each in _values(key, value)]
    return vary


def _unquoted(path: str) -> str:
    from defilade.content.loading import parse_setting

    return str(parse_setting(f"path={path}")[1]) if path[0] in "\"'" else path


def _values(key: str, text: str) -> Sequence[object]:
    from defilade.content.loading import parse_setting
    from defilade.lab import ranges

    return ranges.values_in(text) if ranges.is_range(text) else [parse_setting(f"{key}={text}")[1]]


def _split(text: str) -> list[str]:
    """At each comma that is not inside a TOML array, table or string."""
    values, depth, quote, escaped = [""], 0, "", False
    for letter in text:
        if quote:
            quote, escaped = "" if letter == quote and not escaped else quote, quote + letter == '"\\' and not escaped
        elif letter in "\"'" and (depth or not values[-1].strip()):
            quote = letter
        elif letter == "," and depth <= 0:
            values.append("")
            continue
        else:
            depth += (letter in "[{") - (letter in "]}")
        values[-1] += letter
    return [value.strip() for value in values]
