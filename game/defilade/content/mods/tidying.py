"""One document's tables, with harmless differences taken out and the place of every key kept."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from defilade import folders
from defilade.content.files import BadLink, File
from defilade.content.limits import MOST_DEPTH
from defilade.content.mods import advice
from defilade.content.mods.documents import Document
from defilade.content.mods.locating import Key
from defilade.content.mods.schema import ANY, Slot
from defilade.content.problems import Problem, nearest, note, shown

EXTENDS = "extends"
_ID = re.compile(r"\w[\w.-]{0,79}")
_LEFT_OUT = object()


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a value was written, and its key as it was spelt there."""

    document: Document
    key: Key

    def problem(self, message: str) -> Problem:
        message = f"{dotted(self.key)}: {message}" if self.key else message
        return Problem(self.document.name, self.document.line(self.key), message)


def dotted(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part[:80]}" for part in key)[1:]


def word(text: object) -> str:
    return unicodedata.normalize("NFC", str(text)).strip().lower()


def stored_path(file: File) -> str:
    """Bundled files are named from the game's own folder, so that content is the same on every machine."""
    bundled = file.path.is_relative_to(folders.maps()) or file.path.is_relative_to(folders.assets())
    return (file.path.relative_to(folders.maps().parent) if bundled else file.path).as_posix()


def stored_file(path: str) -> File:
    return File.at(folders.maps().parent / path)


class Tidied:
    """`tables` has lower-case keys and ids, and lacks whatever `problems` names."""

    def __init__(self, document: Document, schema: Slot) -> None:
        self.document, self._top = document, schema
        self.problems = list(document.problems)
        self.origins: dict[Key, Origin] = {(): Origin(document, ())}
        # Keys that were probably meant, but could not be read: their absence is no second mistake.
        self.excused: set[Key] = {tuple(word(p) if isinstance(p, str) else p for p in key) for key in document.unread}
        self.tables: dict[str, Any] = self._value(document.tables, schema, (), ())

    def _refuse(self, key: Key, written: Key, message: str) -> object:
        note(self.problems, Origin(self.document, written).problem(message))
        self.excused.add(key)
        return _LEFT_OUT

    def _value(self, value: Any, slot: Slot, key: Key, written: Key) -> Any:
        if len(key) > MOST_DEPTH:
            return self._refuse(key, written[:4], f"it is nested past the limit of {MOST_DEPTH} levels.")
        self.origins.setdefault(key, Origin(self.document, written))
        if isinstance(value, BaseModel):
            value = value.model_dump()
        if slot.optional and (value is None or (isinstance(value, str) and not value.strip())):
            return None
        if slot.form in ("record", "table") or (slot.form == "any" and isinstance(value, dict)):
            if not isinstance(value, dict):
                fix = advice.for_no_table(value, key, slot, self._top)
                return self._refuse(key, written, f"expected a table of keys, found {shown(value)}. {fix}")
            return self._table(value, slot, key, written)
        if slot.form == "list" or (slot.form == "any" and isinstance(value, list | tuple)):
            return self._list(value, slot, key, written)
        return self._single(value, slot, key, written)

    def _list(self, value: Any, slot: Slot, key: Key, written: Key) -> Any:
        if not isinstance(value, list | tuple):
            if len(slot.items) > 1:
                fix = advice.for_no_list(value, len(slot.items))
                return self._refuse(key, written, f"expected a list of {len(slot.items)}, found {shown(value)}. {fix}")
            items = [self._value(value, slot.item(), (*key, 0), written)]
        else:
            items = [
                self._value(item, slot.item(index) if slot.items else ANY, (*key, index), (*written, index))
                for index, item in enumerate(value)
            ]
        return [None if item is _LEFT_OUT else item for item in items]  # the others keep their places

    def _table(self, value: dict[Any, Any], slot: Slot, key: Key, written: Key) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for spelt, item in _entries(value, slot):
            name, here = word(".".join(spelt)), (*written, *spelt)
            inner = self._slot_of(name, item, slot, key, here)
            tidy = _LEFT_OUT if inner is None else self._value(item, inner, (*key, name), here)
            if tidy is not _LEFT_OUT:
                self._put(table, name, tidy, key, here)
        return table

    def _put(self, table: dict[str, Any], name: str, value: Any, key: Key, written: Key) -> None:
        """`[weapons.M16]` and `[weapons.m16]` are one table."""
        if isinstance(value, dict) and isinstance(table.get(name), dict):
            for inner, item in value.items():
                self._put(table[name], inner, item, (*key, name), (*written, inner))
        elif table.setdefault(name, value) is not value and table[name] != value:
            self._refuse((*key, name), written, f"it is already set to {shown(table[name])}. Keep only one.")

    def _slot_of(self, name: str, value: Any, slot: Slot, key: Key, written: Key) -> Slot | None:
        if slot.form == "any":
            return ANY
        entry = len(key) == 2 and key[0] != "rules" and slot.form == "record"
        if entry and name == EXTENDS:
            return Slot("word", optional=True)
        known = [*slot.fields, *[EXTENDS] * entry] if slot.form == "record" else slot.choices
        if known and name not in known:
            fix = advice.for_unknown_key(name, value, key, slot, known, self._top)
            expected = "a kind of content" if not key and "rules" in known else "a known key"
            self._refuse((*key, name), written, f"expected {expected}, found {shown(written[-1])}. {fix}")
            meant = key if advice.is_dotted_id(name, value, key) else (*key, nearest(name, known) or name)
            self.excused |= (
                {(*meant, word(inner)) for inner in value} if isinstance(value, dict) and not key else {meant}
            )
            return None
        if slot.form == "record":
            return slot.fields[name]
        if len(key) == 1 and not _ID.fullmatch(name):
            self._refuse((*key, name), written, f"expected an id of letters, digits and dashes, found {shown(name)}.")
            return None
        return slot.item()

    def _single(self, value: Any, slot: Slot, key: Key, written: Key) -> Any:
        if type(value) is int and abs(value) >= 2**63:
            return self._refuse(key, written, "expected a number of ordinary size, found a huge one.")
        if slot.form == "number" and isinstance(value, bool):
            return self._refuse(key, written, f"expected a number, found {shown(value)}. Write one in digits.")
        if slot.form in ("number", "flag"):
            return value.strip().replace("−", "-") if isinstance(value, str) else value
        if (
            slot.form == "any"
        ):  # a key of a scripted order: all its strings are words, except a unit's name and a go-code
            if isinstance(value, str) and key[-1] != "unit":
                return word(value).upper() if key[-1] in ("go_code", "code") else word(value)
            return value if isinstance(value, str | int | float | None) else str(value)
        if type(value) in (int, float):
            value = str(value).removesuffix(".0")
        if isinstance(value, Path):
            value = str(value)
        if not isinstance(value, str):
            return value  # the model says what was expected
        value = value.encode(errors="replace").decode() if slot.form != "file" else value  # a command line's bad bytes
        if slot.form == "file":
            if re.search(r"[\b\f\n\r\t]", value.strip()):  # TOML has read the \n of "maps\new.tmx" as a line break
                return self._refuse(key, written, f"expected a path, found {shown(value)}. Write / in place of \\.")
            try:
                return stored_path((self.document.file or File(Path.cwd() / "settings")).link(value))
            except BadLink as error:
                return self._refuse(key, written, str(error))
        if slot.form == "word":
            return next((choice for choice in slot.choices if choice.lower() == word(value)), word(value))
        return unicodedata.normalize("NFC", value).replace("\u00a0", " ")


def _entries(table: dict[Any, Any], slot: Slot) -> list[tuple[tuple[str, ...], Any]]:
    """TOML reads `skills.firearms.rifle = ...` as nested tables. Where values are plain, it is one dotted key."""
    entries = [((str(name),), value) for name, value in table.items()]
    if slot.form != "table" or slot.item().form in ("record", "table", "any"):
        return list(entries)
    flat: list[tuple[tuple[str, ...], Any]] = []
    waiting: list[tuple[tuple[str, ...], Any]] = list(reversed(entries))
    while waiting:
        names, value = waiting.pop()
        if isinstance(value, dict) and value and len(names) < MOST_DEPTH:
            waiting += [((*names, str(name)), item) for name, item in reversed(value.items())]
        else:
            flat.append((names, value))
    return flat
