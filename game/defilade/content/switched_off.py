"""Values that the chosen rules never read."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel

from defilade.content.catalogue import Content
from defilade.content.mods.locating import Key
from defilade.rules.describing import descriptions
from defilade.rules.ruleset import Rules

# The reference says in these words which module a table or a key belongs to.
_MODULE = re.compile(r"\(module `(\w+)`")
# Keys of a module's table that other rules read too.
_SHARED = {
    "suppression": ("radius", "near", "witness"),
    "teamwork": ("reach",),
    "will": ("base", "mettle", "broken", "brittle"),
    "grenades": ("burst", "fragments", "most", "fear", "safe", "roof", "smoke_density", "smoke_growth"),
}
# Keys whose description does not name their module. "" stands for any id.
_UNMARKED = {
    ("rules", "melee"): "melee",
    ("rules", "command", "radio"): "command",
    ("rules", "command", "runner"): "command",
    ("rules", "command", "succession"): "command",
    ("armour", "", "protection"): "armour",
    ("armour", "", "covers"): "armour",
    ("armour", "", "modifiers"): "armour",
    ("blades",): "melee",
    ("scenarios", "", "blue", "mortars"): "mortars",
    ("scenarios", "", "red", "mortars"): "mortars",
}


def why_switched_off(key: Key, rules: Rules) -> str | None:
    if key[:2] == ("rules", "bodies") and key[2:] and (body := str(key[2]).replace("_", "-")) != rules.body:
        return f'it does nothing, because the body is "{rules.body}". Set rules.body = "{body}".'
    if key[:2] == ("rules", "presets") and key[2:] and key[2] != rules.preset:
        return f'it does nothing, because the preset is "{rules.preset}". Set rules.preset = "{key[2]}".'
    if key in (("rules", "wounds", "blood"), ("rules", "wounds", "collapse")) and rules.body == "stamina":
        return 'it does nothing, because the body "stamina" takes bleeding off hit points. See rules.bodies.stamina.'
    if key[0] == "rules" and len(key) == 3 and key[2] in _SHARED.get(str(key[1]), ()):
        return None
    for module in _modules_of(key):
        if not getattr(rules.on, module, True):
            cause = "is switched off" if module in rules.modules else f'is not in the preset "{rules.preset}"'
            return f"it does nothing, because the module `{module}` {cause}. Set rules.modules.{module} = true."
    return None


def _modules_of(key: Key) -> Iterator[str]:
    general = key if key[0] == "rules" else (key[0], "", *key[2:])
    yield from (module for start, module in _UNMARKED.items() if general[: len(start)] == start)
    model: type[BaseModel] | None = Content
    for part in map(str, general):
        if model and part in model.model_fields:
            yield from _MODULE.findall(descriptions(model).get(part, ""))
            if model := _model_in(model.model_fields[part].annotation):
                yield from _MODULE.findall(model.__doc__ or "")


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """The model of a field, or of the values in it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
