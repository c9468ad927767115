"""One TOML file: its tables, and every mistake in its syntax."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from defilade.content.files import File
from defilade.content.limits import MOST_DEPTH, MOST_TOML
from defilade.content.mods.locating import STRING, TOKEN, Key, Locator
from defilade.content.problems import Problem, refusal, shown

_STATEMENT = re.compile(r"""\s*(\[\[?\s*[A-Za-z_]|[\w."'-][\w."' -]*=)""")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_SET_ASIDE = "\0"  # the table that takes the keys under a broken heading
_MOST_REPARSED = 2_000_000  # characters, spent looking for further mistakes after the first


@dataclass(eq=False)
class Document:
    """`file` is None for what has no file: settings, and content that is already resolved."""

    name: str
    tables: dict[str, Any]
    file: File | None = None
    text: str = ""
    problems: list[Problem] = field(default_factory=list)
    unread: list[Key] = field(default_factory=list)  # keys whose lines could not be parsed

    def line(self, key: Key) -> int | None:
        """Where the key is written, or else the nearest table round it."""
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key, 1 if self.file else None)

    @cached_property
    def _lines(self) -> dict[Key, int]:
        return Locator(self.text).lines


def read_document(file: File) -> Document:
    """Lines that cannot be parsed are reported and left out, so that the rest of the file is still checked."""
    text = file.text(MOST_TOML)
    try:
        return Document(str(file), _parsed(text), file, text)
    except _TooDeep as error:
        raise refusal(file, error.args[0], f"it is nested past the limit of {MOST_DEPTH} levels.") from None
    except ValueError:
        return _salvage(file, text)


def parse_value(text: str) -> object:
    """One TOML value. Raises ValueError."""
    tables = _parsed.__wrapped__(f"value = {text}")
    if len(tables) > 1:
        raise ValueError(text)
    return tables["value"]


def split_key(key: str) -> list[str]:
    """`a."b.c"` is `a` and `b.c`."""
    return [part.strip().strip("\"'") for part in re.findall(r"""(?:"[^"]*"|'[^']*'|[^.])+""", key)]


class _TooDeep(ValueError):
    pass


@lru_cache(maxsize=128)
def _parsed(text: str) -> dict[str, Any]:
    """The result is shared, and never changed. tomllib has no limits of its own, so depth is measured first."""
    depth = dots = 0
    for token in TOKEN.finditer(text):
        mark = token[0]
        if mark in "[{":
            depth += 1
        elif mark in "]}":
            depth = max(depth - 1, 0)
        elif mark == ".":
            dots += 1
        elif mark in "=,\n":
            dots = 0
        if depth > MOST_DEPTH or dots >= MOST_DEPTH:
            raise _TooDeep(text.count("\n", 0, token.start()) + 1)
    return tomllib.loads(text)


def _failure(lines: list[str]) -> tuple[int, str] | None:
    """The index of the line where parsing stops, and why."""
    try:
        _parsed.__wrapped__("\n".join(lines))
    except ValueError as error:
        place = _PLACE.search(str(error))
        return min(int(place[1]) if place and place[1] else len(lines), len(lines)) - 1, _PLACE.sub("", str(error))
    return None


def _salvage(file: File, text: str) -> Document:
    lines = text.split("\n")
    document = Document(str(file), {}, file)
    spent = 0
    while failure := _failure(lines):
        stop, reason = failure
        start = stop
        while start and spent < _MOST_REPARSED and _failure(lines[:start]):  # a value can span lines
            start, spent = start - 1, spent + len(text)
        spent += 2 * len(text)
        if spent >= _MOST_REPARSED or len(document.problems) >= 100:
            document.problems.append(_syntax_problem(file, stop, lines[stop], reason))
            document.unread.append(())
            return document
        tidied = [_tidied(line) for line in lines[start : stop + 1]]
        if tidied != lines[start : stop + 1]:
            lines[start : stop + 1] = tidied
            continue
        blamed = start if _STATEMENT.match(lines[stop]) or not lines[stop].strip() else stop
        document.problems.append(_syntax_problem(file, blamed, lines[blamed], reason))
        end = next((at for at in range(start + 1, len(lines)) if _STATEMENT.match(lines[at])), len(lines))
        name = tuple(split_key(re.split(r"[=:#]", lines[start])[0].strip("[] \t")))
        heading = lines[start].lstrip().startswith("[")
        document.unread.append(name if heading else Locator("\n".join(lines[:start])).table + name)
        lines[start:end] = [f'["\\u0000".{start}]' if heading else ""] + [""] * (end - start - 1)
    document.text = "\n".join(lines)
    document.tables = {name: table for name, table in _parsed(document.text).items() if name != _SET_ASIDE}
    return document


def _tidied(line: str) -> str:
    """Outside strings, `True` can only mean `true`, and a space pasted from a web page is a space."""

    def tidy(found: re.Match[str]) -> str:
        return found[1].lower() if found[1] else " " if found[2] else found[0]

    return re.sub(rf"{STRING}|#.*|\b((?i:true|false))\b|([\u00a0\u2000-\u200b\u202f\u3000\ufeff])", tidy, line)


def _syntax_problem(file: File, index: int, line: str, reason: str) -> Problem:
    key, equals, value = (part.strip() for part in line.partition("="))
    if re.search("[“”‘’„]", line):
        fix = 'Use straight quotes (") in place of curly ones.'
    elif re.search("overwrite|twice|mutate|redefine|Duplicate", reason):
        fix = "It is already set in this file: keep only one."
    elif "\\" in value:
        fix = "Write / in place of \\ in a path."
    elif key.startswith("["):
        fix = "A heading looks like [weapons.m16], with no spaces in the id."
    elif not equals:
        fix = "Write key = value, or start a comment with #."
    elif re.fullmatch(r"-?\d+,\d+", value):
        fix = "Write a number with a point for decimals, and no commas."
    elif re.fullmatch(r"-?\.\d+|-?\d+\.", value):
        fix = f"Write a digit on each side of the point: {float(value)}."
    elif re.fullmatch(r"-?[\d.]+ *(%|[a-zA-Z×]+)", value):
        fix = "Write a number with no unit, or text in quotes."
    elif value.lower() in ("yes", "no", "on", "off"):
        fix = "Write true or false."
    elif re.fullmatch(r'(-?[\d.]+|"[^"]*")( *, *(-?[\d.]+|"[^"]*"))+', value):
        fix = "A list goes in [brackets]."
    elif value.count("{") > value.count("}") and value.endswith((",", "{")):
        fix = "Keep a { table } on one line."
    elif re.fullmatch(r"[^\"'\[\]{}]+", value):
        fix = f"Text goes in quotes, and numbers stand alone: {shown(value.split('#')[0].strip())}."
    else:
        fix = "Give it a value, close every quote and bracket, and put commas between items."
    return Problem(str(file), index + 1, f"expected TOML, found {shown(line.strip())} ({reason[:100]}). {fix}")
