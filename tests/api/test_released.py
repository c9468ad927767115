"""Every public name, flag, JSON key, mod key and base id. None in released*.txt may ever be removed or renamed."""

import dataclasses
import inspect
from collections import defaultdict
from pathlib import Path
from typing import get_args, get_origin

import typer

import defilade
from defilade.cli.commands import app
from defilade.content.catalogue import Content
from defilade.content.mods.packages import Manifest
from defilade.content.mods.schema import record
from defilade.rules.shot import Term
from defilade.sim.interface.views import Badge, Profile

RELEASED = [Path(__file__).with_name(name) for name in ("released.txt", "released-2.txt")]  # only the last grows
CAMPAIGN = Path(__file__).parents[1] / "campaign" / "fixtures" / "format-1.campaign"


def python():
    yield "defilade", defilade.__all__
    things = {name: getattr(defilade, name) for name in defilade.__all__} | {
        "Profile": Profile,
        "Term": Term,
        "Badge": Badge,
    }
    methods = {name: getattr(defilade.Battle, name) for name in dir(defilade.Battle) if not name.startswith("_")}
    yield "Battle", methods
    for name, thing in (things | {f"Battle.{name}": method for name, method in methods.items()}).items():
        if inspect.isroutine(thing):
            yield f"{name}()", [each for each in inspect.signature(thing).parameters if each != "self"]
        elif dataclasses.is_dataclass(thing):
            yield name, [field.name for field in dataclasses.fields(thing) if field.name != "setup"]
        elif hasattr(thing, "_fields"):
            yield name, thing._fields
        elif get_origin(thing):
            yield name, [kind.__name__ for kind in get_args(thing)]
    yield "order kind =", [kind.kind for kind in get_args(defilade.Order)]


def flags(command, line):
    yield f"$ {line}", [flag for option in command.params for flag in option.opts if flag.startswith("-")]
    for name, under in getattr(command, "commands", {}).items():
        yield f"$ {line}", [name]
        yield from flags(under, f"{line} {name}")


def json_keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from json_keys(item, f"{path}[]")
    elif isinstance(value, dict):
        yield path, value
        for key, item in value.items():
            yield from json_keys(item, f"{path}.{key}") if key not in ("set", "value") else ()  # those hold rules


def mod_keys(slot, path):
    yield (path, slot.fields) if slot.form == "record" else (f"{path} =", slot.choices)
    for name, inner in slot.fields.items():
        yield from mod_keys(inner, f"{path}.{name}")
    for inner in slot.items:
        yield from mod_keys(inner, f"{path}.*")


def today(command, brawl_file):
    Path("bad.toml").write_text('[scenarios.bad]\nextends = "hamlet"\nligth = "dusk"\n')
    brief = ("--set", "rules.winning.minutes=0.02", "--jobs", 1)
    lines = {
        "sim": (brawl_file, "--until-tick", 1),
        "odds": ("--weapon", "m16", "--skill", "expert", "--range", 40),
        "lab": (brawl_file.with_suffix(".tmx"), "--runs", 2, "--vary", "rules.preset=core,full", *brief),
        "check": ("bad.toml",),
        "list": (),
    }
    content = defilade.load_content()
    groups = [
        *python(),
        *flags(typer.main.get_command(app), "defilade"),
        *(keys for name, line in lines.items() for keys in json_keys(command(name, *line, "--json").json, name)),
        *json_keys(command("campaign", "show", CAMPAIGN, "--json").json, "campaign"),
        *mod_keys(record(Manifest), "manifest"),
        *mod_keys(record(Content), "mod"),
        *((f"base {kind}", table) for kind, table in content if kind != "rules"),
    ]
    found = defaultdict(set)
    for owner, names in groups:
        found[owner].update(names)
    return found


def beyond(these, those):
    """As lines of the file."""
    extra = {owner: names - those.get(owner, set()) for owner, names in these.items()}
    return "".join(f"{owner}: {' '.join(sorted(names))}\n" for owner, names in extra.items() if names)


def test_nothing_released_has_gone_and_nothing_is_released_unawares(command, brawl_file):
    released, found = defaultdict(set), today(command, brawl_file)
    for owner, names in (line.split(": ") for file in RELEASED for line in file.read_text("utf-8").splitlines()):
        released[owner].update(names.split())
    assert not (gone := beyond(released, found)), f"Scripts and mods rely on these:\n{gone}"
    assert not (new := beyond(found, released)), f"These will have to be kept. Add them to {RELEASED[-1].name}:\n{new}"
