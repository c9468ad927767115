"""The tree that a Tiled file is read into. It has TMX's names, and knows its lines."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from defilade.content.files import File
from defilade.content.limits import MOST_DEPTH, MOST_ELEMENTS, MOST_TILES_A_SIDE
from defilade.content.problems import ContentError, Problem, refusal, shown

_DEEPEST = 2 * MOST_DEPTH + 16  # a level of groups or of class properties takes two of the file's own
_FARTHEST = 1e9
AGAIN = "Open it in Tiled and save it again."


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
            raise self.refusal(f"{self.tag} {name}: expected a number of ordinary size, found {found}. {AGAIN}")
        return number

    def whole(self, name: str, default: int | None = None, least: float = 0) -> int:
        number = self.number(name, default)
        if number != int(number) or number < least:
            expected = f"a whole number of {least} or more" if least > -math.inf else "a whole number"
            raise self.refusal(f"{self.tag} {name}: expected {expected}, found {number:g}. {AGAIN}")
        return int(number)

    def flag(self, name: str, default: bool) -> bool:
        return self.string(name, str(default)).strip().lower() not in ("0", "false", "")

    def problem(self, message: str) -> Problem:
        return Problem(str(self.file), self.line, message)

    def refusal(self, message: str) -> ContentError:
        return ContentError([self.problem(message)])


def check_size(node: Node, width: int, height: int) -> None:
    if max(width, height) > MOST_TILES_A_SIDE:
        raise node.refusal(
            f"expected at most the limit of {MOST_TILES_A_SIDE:,} tiles a side, found {width:,}×{height:,}. "
            "Make it smaller, with Map > Resize Map in Tiled."
        )


def check_bulk(file: File, line: int, depth: int, elements: int) -> None:
    if depth > _DEEPEST:
        raise refusal(file, line, f"it is nested past the limit of {MOST_DEPTH} levels.")
    if elements > MOST_ELEMENTS:
        raise refusal(file, line, f"it has more than the limit of {MOST_ELEMENTS:,} elements. Remove some objects.")
