"""The warnings that come before a battle, each placed on the line that it is about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from defilade.arguments import checked_paths, checked_table
from defilade.content.catalogue import Content, Setup
from defilade.content.contradictions import CONTRADICTIONS, mortars_that_cannot_be_called
from defilade.content.files import File
from defilade.content.lints import CONTENT_LINTS
from defilade.content.loading import SETTINGS, add_settings, stack_up
from defilade.content.mods.documents import read_document
from defilade.content.mods.layering import Stack
from defilade.content.mods.locating import Key
from defilade.content.mods.packages import BASE
from defilade.content.mods.rule_mistakes import conditions_that_never_hold
from defilade.content.mods.tidying import word
from defilade.content.problems import Problem, ordered
from defilade.content.setups import load_setup
from defilade.content.switched_off import why_switched_off
from defilade.content.unused import Usage

_MOST_ALIKE = 3  # keys of one file that are each given the same warning
_LINTS = (*CONTENT_LINTS, conditions_that_never_hold)


def load_battle(battle: str | Path, mods: Sequence[str | Path], settings: Mapping[str, object]) -> Setup:
    """As `load_setup`, with a warning too for whatever the mods and settings say in vain."""
    stack = stack_up(checked_paths("mods", mods), checked_table("settings", settings))
    content = stack.resolve()
    setup = load_setup(battle, content)
    if word(battle) not in content.scenarios and Path(battle).suffix.lower() == ".toml":
        stack.add(read_document(File.at(battle)))  # for its lines
    name = next((id_ for id_, scenario in setup.content.scenarios.items() if scenario is setup.scenario), None)
    found = [*stack.conflicts, *_replaced(stack, settings), *about_content(stack, setup.content)]
    found += about_battle(stack, setup, name)
    return replace(setup, warnings=(*setup.warnings, *map(str, ordered(found))))


def about_content(stack: Stack, content: Content) -> list[Problem]:
    """What holds in any battle. The base game's own values are blamed only through one that was changed."""
    written = stack.written(but=BASE)
    found = [finding for lint in _LINTS for finding in lint(content)]
    touched = _touched(stack)
    for lint in CONTRADICTIONS:
        for keys, message in lint(content):
            found += [(key, message) for key in keys if key in touched][:1]
    dead: defaultdict[tuple[str, str], list[Key]] = defaultdict(list)
    for key, document in written.items():
        if why := why_switched_off(key, content.rules):
            dead[document.name, why].append(key)
    for (file, why), keys in dead.items():
        if len(keys) <= _MOST_ALIKE or file == SETTINGS:
            found += [(key, why) for key in keys]
        else:
            found.append((keys[0], f"{why} The same goes for {len(keys) - 1} more keys in this file."))
    return [stack.problem(key, message) for key, message in found]


def about_battle(stack: Stack, setup: Setup, name: str | None) -> list[Problem]:
    """`name` is its scenario's id. A mod serves many battles, so only a setting is expected to matter in this one."""
    found = _unused(stack, setup, name)
    for key, message in mortars_that_cannot_be_called(setup) if name else ():
        found.append((("scenarios", str(name), *key), message))
    return [stack.problem(key, message) for key, message in found]


def about_settings(setup: Setup, settings: Mapping[str, object]) -> list[Problem]:
    """For a saved battle that they have been applied to."""
    stack = Stack(setup.content)
    add_settings(stack, settings)
    return [stack.problem(key, message) for key, message in _settings_in_vain(stack, setup)]


def about_changes(setup: Setup, changed: Mapping[str, object]) -> dict[str, str]:
    """Why each of these settings, already applied to a battle, does nothing. Those that can matter are left out."""
    if not changed:
        return {}
    findings = [(place, why) for lint in CONTRADICTIONS for keys, why in lint(setup.content) for place in keys]
    findings += [finding for lint in _LINTS for finding in lint(setup.content)]
    warnings: dict[str, str] = {}
    for key, value in changed.items():
        stack = Stack(setup.content)
        add_settings(stack, {key: value})
        touched = _touched(stack)
        found = [why for _, why in _settings_in_vain(stack, setup)]
        found += [why for place, why in findings if place in touched]
        if found:
            warnings[key] = found[0]
    return warnings


def _settings_in_vain(stack: Stack, setup: Setup) -> list[tuple[Key, str]]:
    written = [key for key, document in stack.written(but=BASE).items() if document.name == SETTINGS]
    found = [(key, why) for key in written if (why := why_switched_off(key, setup.content.rules))]
    return found + _unused(stack, setup, None)


def _touched(stack: Stack) -> set[Key]:
    """The keys that anything but the base game has set, and the tables that hold them."""
    return {key[:length] for key in stack.written(but=BASE) for length in range(2, len(key) + 1)}


def _unused(stack: Stack, setup: Setup, name: str | None) -> list[tuple[Key, str]]:
    written = [key for key, document in stack.written(but=BASE).items() if document.name == SETTINGS]
    live = [key for key in written if not why_switched_off(key, setup.content.rules)]
    if not live:
        return []
    usage = Usage(setup, name, stack)
    return [(key, why) for key in live if (why := usage.why_unused(key))]


def _replaced(stack: Stack, settings: Mapping[str, object]) -> list[Problem]:
    """A scenario file is laid over the settings."""
    alone = Stack()
    add_settings(alone, settings)
    written = stack.written(but=BASE)
    return [
        alone.problem(key, f"it does nothing, because {written[key].name} sets it too. Change it there.")
        for key in alone.written(but=BASE)
        if key in written and written[key].name != SETTINGS
    ]
