"""Tiled's XML and JSON, read into one tree that has TMX's names and knows its lines."""

import json
import math
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from defilade.content.files import File
from defilade.content.limits import MOST_DEPTH, MOST_ELEMENTS, MOST_TILED, MOST_TILES_A_SIDE
from defilade.content.problems import ContentError, Problem, refusal, shown

_DEEPEST = 2 * MOST_DEPTH + 16  # a level of groups or of class properties takes two of the file's own
_FARTHEST = 1e9
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_AGAIN = "Open it in Tiled and save it again."


@dataclass(eq=False, slots=True)
class Node:
    tag: str
    attributes: dict[str, Any]
    file: File
    line: int
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    gids: Any = None  # tiles that the file lists one by one

    def find(self, tag: str) -> "Node | None":
        return next(self.all(tag), None)

    def all(self, tag: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag == tag)

    def string(self, name: str, default: str = "") -> str:
        value = self.attributes.get(name)
        return default if value is None else str(value).encode(errors="replace").decode()  # JSON has half characters

    def number(self, name: str, default: float | None = None) -> float:
        value: Any = self.attributes.get(name, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) <= (2**32 if name == "gid" else _FARTHEST):
            found = "none" if value is None else shown(value)
            raise self.refusal(f"{self.tag} {name}: expected a number of ordinary size, found {found}. {_AGAIN}")
        return number

    def whole(self, name: str, default: int | None = None, least: float = 0) -> int:
        number = self.number(name, default)
        if number != int(number) or number < least:
            expected = f"a whole number of {least} or more" if least > -math.inf else "a whole number"
            raise self.refusal(f"{self.tag} {name}: expected {expected}, found {number:g}. {_AGAIN}")
        return int(number)

    def flag(self, name: str, default: bool) -> bool:
        return self.string(name, str(default)).strip().lower() not in ("0", "false", "")

    def problem(self, message: str) -> Problem:
        return Problem(str(self.file), self.line, message)

    def refusal(self, message: str) -> ContentError:
        return ContentError([self.problem(message)])


def read_tree(file: File, tag: str) -> Node:
    """A `map`, `tileset` or `template`. What the file holds decides how it is read, not its name."""
    text = file.text(MOST_TILED)
    body = text.lstrip()
    if body.startswith("<"):
        root = _from_xml(file, body, text.count("\n", 0, len(text) - len(body)))
    elif body.startswith("{"):
        root = _Json(file, text).root(tag)
    else:
        found = shown(body[:30]) if body else "an empty file"
        raise refusal(file, 1, f"expected a Tiled {tag}, in XML or JSON, found {found}. Save it from Tiled.")
    if root.tag != tag:
        raise root.refusal(f"expected a Tiled {tag}, found {shown(root.tag)}. Name the {tag}'s own file.")
    return root


def check_size(node: Node, width: int, height: int) -> None:
    if max(width, height) > MOST_TILES_A_SIDE:
        raise node.refusal(
            f"expected at most the limit of {MOST_TILES_A_SIDE:,} tiles a side, found {width:,}×{height:,}. "
            "Make it smaller, with Map > Resize Map in Tiled."
        )


def _check_bulk(file: File, line: int, depth: int, elements: int) -> None:
    if depth > _DEEPEST:
        raise refusal(file, line, f"it is nested past the limit of {MOST_DEPTH} levels.")
    if elements > MOST_ELEMENTS:
        raise refusal(file, line, f"it has more than the limit of {MOST_ELEMENTS:,} elements. Remove some objects.")


def _declared(*nodes: Node) -> int:
    """The tiles in the first of these that has a size."""
    node = next((node for node in nodes if "width" in node.attributes), nodes[-1])
    check_size(node, node.whole("width"), node.whole("height"))
    return node.whole("width") * node.whole("height")


def _from_xml(file: File, text: str, skipped: int) -> Node:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    top = Node("", {}, file, 1)
    nodes, texts, count = [top], [list[str]()], 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        parent, node = nodes[-1], Node(tag, attributes, file, parser.CurrentLineNumber + skipped)
        if tag == "tile" and parent.tag in ("data", "chunk"):  # a million of these must not each stay a node
            parent.gids = parent.gids or array("q")
            parent.gids.append(node.whole("gid", 0))
            if len(parent.gids) % 4096 == 0 and len(parent.gids) > _declared(parent, nodes[-2], top.children[0]):
                raise parent.refusal(f"this layer lists more tiles than its size allows. {_AGAIN}")
        elif tag == "map" and parent is top and not node.flag("infinite", False):
            check_size(node, node.whole("width"), node.whole("height"))  # before the time is spent on its tiles
            parent.children.append(node)
        else:
            parent.children.append(node)
            count += 1
        _check_bulk(file, node.line, len(nodes), count)
        nodes.append(node)
        texts.append([])

    def end(_: str) -> None:
        nodes.pop().text = "".join(texts.pop())

    def entity(*_: object) -> None:
        raise refusal(file, parser.CurrentLineNumber, f"it declares XML entities, which Tiled never does. {_AGAIN}")

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, entity
    parser.CharacterDataHandler = lambda data: texts[-1].append(data)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise refusal(file, error.lineno + skipped, f"its XML is damaged ({reason}). {_AGAIN}") from None
    finally:  # these refer to the parser, and the cycle would keep the map's text until a full collection
        parser.StartElementHandler = parser.EntityDeclHandler = None
    return top.children[0]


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
            raise refusal(file, line, f"its JSON is damaged ({reason}). {_AGAIN}") from None

    def _starts(self, text: str) -> list[int]:
        """The first line of each {object}, in the order that they close, which is the order that json builds them."""
        starts, opened = [], []
        line, position = 1, 0
        for count, token in enumerate(_JSON_TOKEN.finditer(text)):
            if token[0] in "[{":
                line, position = line + text.count("\n", position, token.start()), token.start()
                opened.append(line)
            elif token[0] in "]}" and opened:
                first = opened.pop()
                starts += [first] if token[0] == "}" else []
            _check_bulk(self.file, line, len(opened), count // 8)
        return starts

    def root(self, tag: str) -> Node:
        kind = self.top.get("type")
        if kind is None and tag == "map" and "layers" not in self.top:
            kind = "other JSON"
        return self._node(str(kind or tag), self.top, 1)

    def _node(self, tag: str, table: object, line: int) -> Node:
        if not isinstance(table, dict):
            raise refusal(self.file, line, f"{tag}: expected a JSON object, found {shown(table)}. {_AGAIN}")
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
            raise node.refusal(f"{name}: expected a list, found {shown(items)}. {_AGAIN}")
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
