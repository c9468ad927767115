"""A TMJ, TSJ or TJ file, read into the tree that its XML form would give."""

import json
import re
from typing import Any

from defilade.content.files import File
from defilade.content.problems import refusal, shown
from defilade.content.tiled.tree import AGAIN, Node, check_bulk

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def from_json(file: File, text: str, tag: str) -> Node:
    """`tag` is for a file that does not say what it is."""
    return _Json(file, text).root(tag)


class _Json:
    def __init__(self, file: File, text: str) -> None:
        self.file = file
        self.lines: dict[int, int] = {}
        starts = iter(self._starts(text))

        def note(table: dict[str, Any]) -> dict[str, Any]:
            self.lines[id(table)] = next(starts, 1)
            return table

        try:
            self.top = json.loads(text, object_hook=note)
        except ValueError as error:
            line, reason = getattr(error, "lineno", 1), getattr(error, "msg", "a number is too long")
            raise refusal(file, line, f"its JSON is damaged ({reason}). {AGAIN}") from None

    def _starts(self, text: str) -> list[int]:
        """The first line of each {object}, in the order that they close, which is the order that json builds them."""
        starts, opened = [], []
        line, position = 1, 0
        for count, token in enumerate(_TOKEN.finditer(text)):
            if token[0] in "[{":
                line, position = line + text.count("\n", position, token.start()), token.start()
                opened.append(line)
            elif token[0] in "]}" and opened:
                first = opened.pop()
                starts += [first] if token[0] == "}" else []
            check_bulk(self.file, line, len(opened), count // 8)
        return starts

    def root(self, tag: str) -> Node:
        kind = self.top.get("type")
        if kind is None and tag == "map" and "layers" not in self.top:
            kind = "other JSON"
        return self._node(str(kind or tag), self.top, 1)

    def _node(self, tag: str, table: object, line: int) -> Node:
        if not isinstance(table, dict):
            raise refusal(self.file, line, f"{tag}: expected a JSON object, found {shown(table)}. {AGAIN}")
        plain = {name: value for name, value in table.items() if not isinstance(value, dict | list | None)}
        node = Node(tag, plain, self.file, self.lines.get(id(table), line))

        def add(tag: str, attributes: dict[str, Any]) -> Node:
            node.children.append(Node(tag, attributes, self.file, node.line))
            return node.children[-1]

        for layer in self._listed(node, table, "layers"):
            kind = str(layer.get("type")) if isinstance(layer, dict) else ""
            node.children.append(self._node(_LAYER_TAGS.get(kind, "unknown"), layer, node.line))
        for name in ("tileset", "object", "tile", "chunk"):
            node.children += [self._node(name, item, node.line) for item in self._listed(node, table, name + "s")]
        for name in ("tileset", "object", "tileoffset", "text"):
            if isinstance(table.get(name), dict):
                node.children.append(self._node(name, table[name], node.line))
        if "properties" in table:
            add("properties", {}).children = self._properties(node, table["properties"])
        if plain.get("image"):
            add("image", {"source": plain["image"], "trans": plain.get("transparentcolor")})
        for shape in ("point", "ellipse", "capsule"):
            if plain.get(shape):
                add(shape, {})
        for shape in ("polygon", "polyline"):
            if shape in table:
                points = [self._node("point", point, node.line) for point in self._listed(node, table, shape)]
                add(shape, {"points": " ".join(f"{point.number('x')},{point.number('y')}" for point in points)})
        if tag == "tileset" and isinstance(table.get("tileproperties"), dict):  # before Tiled 1.2
            for name, values in table["tileproperties"].items():
                add("tile", {"id": name}).children = self._node("tile", {"properties": values}, node.line).children
        if tag in ("layer", "chunk"):
            data = node
            if tag == "layer":
                chunks = list(node.all("chunk"))
                data = add("data", {name: plain.get(name) for name in ("encoding", "compression")})
                data.children = chunks
            data.text = str(plain.get("data", ""))
            data.gids = table["data"] if isinstance(table.get("data"), list) else None
        elif tag == "text":
            node.text = node.string("text")
        return node

    def _listed(self, node: Node, table: dict[str, Any], name: str) -> list[Any]:
        items = table.get(name) or []
        if name == "tiles" and isinstance(items, dict):  # before Tiled 1.2
            return [{**tile, "id": key} if isinstance(tile, dict) else tile for key, tile in items.items()]
        if not isinstance(items, list):
            raise node.refusal(f"{name}: expected a list, found {shown(items)}. {AGAIN}")
        return items

    def _properties(self, owner: Node, listed: object) -> list[Node]:
        if isinstance(listed, dict):  # before Tiled 1.2, and inside a class
            listed = [{"name": name, "value": value} for name, value in listed.items()]
        return [self._property("property", owner, entry) for entry in (listed if isinstance(listed, list) else [])]

    def _property(self, tag: str, owner: Node, entry: object) -> Node:
        entry = entry if isinstance(entry, dict) else {"value": entry}
        value = entry.get("value")
        node = Node(tag, dict(entry), self.file, self.lines.get(id(entry), owner.line))
        if isinstance(value, dict):
            node.attributes["type"] = "class"
            node.children = [Node("properties", {}, self.file, node.line, self._properties(node, value))]
        elif isinstance(value, list):
            node.attributes["type"] = "list"
            node.children = [self._property("item", node, item) for item in value]
        return node
