"""Writes docs/reference.md and docs/schemas/ from the content models. Run it after changing a model."""

import ast
import inspect
import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from defilade.content.catalogue import Content
from defilade.content.mods.packages import Manifest
from defilade.content.mods.schema import REFERENCES, record
from defilade.rules.facts import Span
from defilade.rules.units import COSINE, FIRST_COLUMN, UNITS, Unit
from defilade.sim.scripts import KINDS

DOCS = Path(__file__).resolve().parents[2] / "docs"
DIALECT = "http://json-schema.org/draft-07/schema#"  # the one that TOML editors know
Schema = dict[str, Any]

HEAD = """\
# Content reference

Every key that a mod can set. [modding.md](modding.md) explains how mods work.
`python -m tools.generators.make_reference` writes this page and the JSON Schemas in [schemas/](schemas/) from the
game's own models.

A key marked *needed* must be given by a new entry, or come from the entry that it `extends`; a patch gives only what
changes. Unless a key says otherwise, lengths are metres, weights are kilograms and times are ticks, four to a second.
A number that has a unit may be written in another, in quotes, such as `"2.5 s"`: see [Units](weapons.md#units).
No number may pass 100,000. A colour is `[red, green, blue]`, each 0 to 255. Dice are text such as `"2d6+3"`.
`defilade list rules` prints the present value of every rule.
"""


def field_notes(kind: type) -> dict[str, str]:
    """The docstring under each field of a dataclass, and of those that it inherits from."""
    notes = {}
    for owner in kind.__mro__[:-1]:
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for field, note in pairwise(getattr(definition, "body", ())):
            if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr):
                notes[ast.unparse(field.target)] = ast.literal_eval(note.value)
    return notes


def order_schemas() -> dict[str, Schema]:
    schemas = {kind: TypeAdapter(order).json_schema() for kind, order in KINDS.items()}
    for kind, schema in schemas.items():
        schema["description"] = inspect.getdoc(KINDS[kind])
        for name, note in field_notes(KINDS[kind]).items():
            schema["properties"][name]["description"] = note
    return schemas


def for_editors(node: Any) -> Any:
    """A file is a patch, so no key is required. TOML has no null: "" clears a key instead."""
    if isinstance(node, list):
        return [for_editors(each) for each in node]
    if not isinstance(node, dict):
        return node
    if node == {"type": "null"}:
        return {"const": ""}
    schema = {}
    for key, value in node.items():
        if key in ("properties", "$defs"):
            schema[key.replace("$defs", "definitions")] = {name: for_editors(each) for name, each in value.items()}
        elif key == "$ref":
            schema[key] = value.replace("$defs", "definitions")
        elif key not in ("required", "title") and value is not None and not (key == "default" and type(value) is dict):
            schema[key.replace("prefixItems", "items")] = for_editors(value)
    return schema


def measured(node: Schema, unit: Unit, first_column: bool = False) -> Schema:
    """Each number in it may also be text with a unit."""
    if node.get("type") in ("integer", "number"):
        notes = {key: node[key] for key in ("description", "default") if key in node}
        words = "|".join(unit.spellings)
        text = {"type": "string", "pattern": rf"^\s*[-+]?[0-9][0-9,]*(\.[0-9]+)?\s*({words})\.?\s*$"}
        return notes | {"anyOf": [{key: node[key] for key in node if key not in notes}, text]}
    if node.get("$ref", "").endswith("/Span"):
        span = Span.model_json_schema()
        return span | {"properties": {key: measured(end, unit) for key, end in span["properties"].items()}}
    changed = dict(node)
    for key in ("anyOf", "prefixItems"):
        if key in node:
            changed[key] = [
                each if first_column and nth else measured(each, unit) for nth, each in enumerate(node[key])
            ]
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            changed[key] = measured(node[key], unit, first_column)
    return changed


def fields_with_units(schema: Schema) -> Iterator[tuple[Schema, str, str]]:
    """The properties of a model, the key of one that has a unit, and its name in `UNITS`."""
    for name, model in schema["$defs"].items():
        for key in model.get("properties", ()):
            if field := field_of(name, key):
                yield model["properties"], key, field


def field_of(model: str, key: str) -> str | None:
    return next((field for owner in owners()[model] if (field := f"{owner}.{key}") in UNITS), None)


@cache
def owners() -> defaultdict[str, tuple[str, ...]]:
    """By model, those whose fields it has."""
    found: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    waiting = [record(Content)]
    while waiting:
        slot = waiting.pop()
        waiting += [*slot.fields.values(), *slot.items]
        if slot.owners:
            found[slot.owners[0]] = slot.owners
    return found


def unit_words(unit: Unit) -> str:
    return f"{'' if unit is COSINE else 'in '}{unit.name}, or with {', '.join(unit.symbols)}"


def content_schema() -> Schema:
    plain = Content.model_json_schema()
    for properties, key, field in fields_with_units(plain):
        node = properties[key] = measured(properties[key], UNITS[field], field in FIRST_COLUMN)
        node["description"] = f"{node.get('description', '')} Numbers are {unit_words(UNITS[field])}.".strip()
    schema = for_editors(plain)
    definitions = schema["definitions"]
    for kind, table in schema["properties"].items():
        if kind != "rules":
            extends = {"type": "string", "description": f"The entry of [{kind}] to start from."}
            definitions[target(table["additionalProperties"])]["properties"]["extends"] = extends
    for facts in (model for name, model in definitions.items() if name.endswith("Facts")):
        for options in (fact.get("anyOf", []) for fact in facts["properties"].values()):
            options += [option["items"] for option in options if option.get("type") == "array"]  # or one word alone
    definitions["Step"]["properties"]["order"]["anyOf"] = for_editors(list(order_schemas().values()))
    return {"$schema": DIALECT, "title": "Defilade content"} | schema


def target(node: Schema) -> str:
    return str(node["$ref"]).rpartition("/")[2]


def number(value: float) -> str:
    return f"{value:,g}".replace("-", "−")


def wording(node: Schema, ids: str = "") -> str:
    """What a value may be. `ids` names the tables that its words, or its keys, come from."""
    if "$ref" in node:
        return "table"
    if "anyOf" in node:
        return " or ".join(wording(each, ids) for each in node["anyOf"] if each.get("type") != "null")
    if "enum" in node or "const" in node:
        return ", ".join(f"`{word}`" for word in node.get("enum") or [node["const"]])
    match node.get("type"):
        case "integer" | "number":
            kind = "whole number" if node["type"] == "integer" else "number"
            node = {key: value for key, value in node.items() if value != 100_000}  # a guard, and no real limit
            limits = {"minimum": "from", "exclusiveMinimum": "over", "maximum": "to", "exclusiveMaximum": "under"}
            return " ".join([kind, *(f"{word} {number(node[key])}" for key, word in limits.items() if key in node)])
        case "array" if "prefixItems" in node:
            parts = [wording(each) for each in node["prefixItems"]]
            if parts == ["whole number from 0 to 255"] * 3:
                return "colour"
            return f"[{', '.join(parts)}]"
        case "array":
            sizes = f"{node.get('minItems', 0)} to {node['maxItems']}: " if "maxItems" in node else ""
            return f"list of {sizes}{wording(node['items'], ids)}"
        case "object" if isinstance(node.get("additionalProperties"), dict):
            keys = wording(node["propertyNames"]) if "propertyNames" in node else ids or "name"
            return f"table: {keys} = {wording(node['additionalProperties'])}"
        case "object":
            return "table"
        case "boolean":
            return "true or false"
    return ids or "text"


def line(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def rows(model: Schema, keys: list[str], defined: Schema) -> Iterator[str]:
    yield "| Key | Value | Default | Meaning |\n|---|---|---|---|"
    for key in keys:
        node = model["properties"][key]
        kinds = REFERENCES.get(f"{model['title']}.{key}", ())
        ids = "id from " + " or ".join(f"`[{kind}]`" for kind in kinds) if kinds else ""
        given = node.get("default")
        default = "" if given in (None, "", []) or isinstance(given, dict) else f"`{json.dumps(given)}`"
        default = "*needed*" if key in model.get("required", ()) else default
        meaning = node.get("description") or (defined[target(node)]["description"] if "$ref" in node else "")
        unit = f", {unit_words(UNITS[field])}" if (field := field_of(model["title"], key)) else ""
        yield f"| `{key}` | {wording(node, ids)}{unit} | {default} | {line(meaning)} |"


def inner(node: Schema, path: str) -> Iterator[tuple[str, str]]:
    """The models that a value holds, each with its TOML path."""
    if "$ref" in node:
        yield target(node), path
    for each in node.get("anyOf", ()):
        yield from inner(each, path)
    for key, step in (("items", "[]"), ("additionalProperties", ".ID")):
        if isinstance(node.get(key), dict):
            yield from inner(node[key], path + step)


def sections(name: str, paths: list[str], defined: Schema, shown: dict[str, str], depth: int = 2) -> Iterator[str]:
    """`shown` has the path under which each model has been described, which is done once."""
    model = defined[name]
    if name in shown:
        yield f"{', '.join(f'`{path}`' for path in paths)}: as `{shown[name]}`."
        return
    shown[name] = paths[0]
    yield f"{'#' * min(depth, 3)} {', '.join(f'`{path}`' for path in paths)}"
    yield line(model.get("description", ""))
    yield "\n".join(rows(model, list(model["properties"]), defined))
    below: dict[str, list[str]] = {}
    for key, node in model["properties"].items():
        for other, path in inner(node, f"{paths[0]}.{key}"):
            below.setdefault(other, []).append(path)
    for other in sorted(below, key=lambda other: other not in shown):
        yield from sections(other, below[other], defined, shown, depth + 1)


def order_sections() -> Iterator[str]:
    schemas = order_schemas()
    first = next(iter(schemas.values()))
    shared = [key for key in first["properties"] if all(key in each["properties"] for each in schemas.values())]
    yield "## Orders"
    yield "The `order` of a step in a script has a `kind`, the keys of that kind, and any of these."
    yield "\n".join(rows(first, [key for key in shared if key != "kind"], {}))
    yield "A place is `[x, y]`, in metres from the map's top left corner. Keys in bold are needed."
    table = ["| Kind | Keys | What they do |", "|---|---|---|"]
    for kind, schema in schemas.items():
        keys = [
            (f"**`{key}`**" if key in schema.get("required", ()) else f"`{key}`")
            + f" ({wording(node).replace('[number, number]', 'place')})"
            + (f": {line(node['description']).rstrip('.')}" if "description" in node else "")
            for key, node in schema["properties"].items()
            if key not in shared
        ]
        table.append(f"| `{kind}` | {'<br>'.join(keys)} | {line(schema['description'])} |")
    yield "\n".join(table)


def reference() -> str:
    content, manifest = Content.model_json_schema(), Manifest.model_json_schema()
    kinds = sorted(content["properties"], key=lambda kind: kind == "rules")
    links = [f"[{kind}](#{kind}{'id' * (kind != 'rules')})" for kind in kinds]
    parts = [HEAD.strip(), " · ".join(["[mod.toml](#modtoml)", *links, "[orders](#orders)"])]
    parts += sections("Manifest", ["mod.toml"], {"Manifest": manifest}, {})
    shown: dict[str, str] = {}
    for kind in kinds:
        for name, path in inner(content["properties"][kind], kind):
            shown.pop(name, None)  # a top-level table always has its own section
            parts += sections(name, [path], content["$defs"], shown)
    return "\n\n".join(filter(None, [*parts, *order_sections()])) + "\n"


def pages() -> dict[Path, str]:
    manifest = Manifest.model_json_schema()
    manifest = {"$schema": DIALECT, "title": "Defilade mod.toml", "required": manifest["required"]} | for_editors(
        manifest
    )
    schemas = {"content": content_schema(), "mod": manifest}
    written = {DOCS / "schemas" / f"{name}.json": json.dumps(each, indent=1) + "\n" for name, each in schemas.items()}
    return {DOCS / "reference.md": reference()} | written


if __name__ == "__main__":
    for page, text in pages().items():
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8", newline="\n")
