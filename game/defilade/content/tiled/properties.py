"""Custom properties, kept apart from Tiled's own attributes so that any name is an ordinary one."""

import re
from typing import Any

from defilade.content.limits import MOST_DEPTH
from defilade.content.problems import shown
from defilade.content.tiled.tree import Node

Rgba = tuple[int, int, int, int]


def read_properties(owner: Node, depth: int = 0) -> dict[str, Any]:
    """By name, in lower case. A class is a dict, a list is a list, and a colour is red, green, blue and alpha."""
    return {
        node.string("name").strip().lower(): _value(node, depth + 1)
        for block in owner.all("properties")
        for node in block.all("property")
    }


def property_node(owner: Node, name: str) -> Node:
    """Where a property is written, for blame."""
    nodes = (node for block in owner.all("properties") for node in block.all("property"))
    return next((node for node in nodes if node.string("name").strip().lower() == name), owner)


def colour(text: str) -> Rgba | None:
    """Tiled writes #RRGGBB, or #AARRGGBB with the alpha first."""
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.strip().lower())
    if found is None:
        return None
    red, green, blue = bytes.fromhex(found[2])
    return red, green, blue, int(found[1] or "ff", 16)


def _value(node: Node, depth: int) -> Any:
    if depth > MOST_DEPTH:
        raise node.refusal(f"properties are nested past the limit of {MOST_DEPTH} levels.")
    kind, value = node.string("type"), node.attributes.get("value", node.text)
    if kind == "class":
        return read_properties(node, depth)
    if kind == "list":
        return [_value(item, depth + 1) for item in node.all("item")]
    if kind == "color":
        return colour(str(value))
    if kind == "bool":
        return node.flag("value", False)
    if kind in ("int", "object", "float"):
        try:
            return float(value or 0) if kind == "float" else int(float(value or 0))
        except (ValueError, OverflowError):
            raise node.refusal(
                f"property {shown(node.string('name'))}: expected a number, found {shown(value)}."
            ) from None
    return value
