"""What happened, tick by tick: each frame holds what changed in the three views since the frame before."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from itertools import compress
from operator import ne
from typing import Any, get_type_hints

from defilade.content.amendments import UNCHANGED, amended
from defilade.content.catalogue import Setup
from defilade.records.json_codec import plain, plain_events, typed, typed_events
from defilade.rules.definition import Side
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.terrain.ground import Ground

Views = Mapping[Side | None, View]
Frame = dict[str, Any]

EYES: dict[Side | None, str] = {None: "all", "blue": "blue", "red": "red"}
PLACES = 3  # a millimetre. The digits past it would be most of the file

_TYPES = get_type_hints(View)
_APART = ("side", "tick", "soldiers", "contacts", "events", "setup", "ground")
_WHOLE = [field.name for field in fields(View) if field.name not in _APART]  # written whole when they change


def frame(before: Views | None, now: Views) -> Frame:
    """A side's soldiers are its men of the all-seeing view, so they are written once."""
    changes: Frame = {}
    if soldiers := _changed_rows(before[None].soldiers if before else (), now[None].soldiers):
        changes["soldiers"] = soldiers
    for side, name in EYES.items():
        old, new = before[side] if before else None, now[side]
        part = {
            key: plain(getattr(new, key), PLACES)
            for key in _WHOLE
            if old is None or getattr(old, key) != getattr(new, key)
        }
        if contacts := _changed_rows(old.contacts if old else (), new.contacts):
            part["contacts"] = contacts
        if side and (unknown := _unknown(now, side)) != (_unknown(before, side) if before else []):
            part["unknown"] = unknown
        if new.events:
            part["events"] = plain_events(new.events, PLACES)
        if part:
            changes[name] = part
    return changes


def _unknown(views: Views, side: Side) -> list[int]:
    """Its men who are not in its view: stranded, and not yet found."""
    known = {man.id for man in views[side].soldiers}
    return [man.id for man in views[None].soldiers if man.side == side and man.id not in known]


def _changed_rows(before: Sequence[Soldier | Contact], now: Sequence[Soldier | Contact]) -> dict[int, Any]:
    """By id: the fields that changed, or None for a row that has gone."""
    old, changes = {row.id: row for row in before}, dict[int, Any]()
    for row in now:
        was = old.pop(row.id, None)
        if was is None:
            changes[row.id] = plain(row, PLACES)
        elif was is not row and was != row:
            differing = compress(zip(row._fields, row, strict=True), map(ne, was, row))
            changes[row.id] = {name: plain(value, PLACES) for name, value in differing}
    return changes | dict.fromkeys(old)


class _Rows:
    """A row is made only when it is looked at, so that passing over frames is cheap."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._data: dict[str, dict[str, Any]] = {}
        self._made: dict[str, Any] = {}

    def apply(self, changes: dict[str, Any]) -> None:
        for key, change in changes.items():
            self._made.pop(key, None)
            if change is None:
                del self._data[key]
            else:
                self._data.setdefault(key, {}).update(change)

    def rows(self) -> tuple[Any, ...]:
        for key in self._data.keys() - self._made.keys():
            self._made[key] = typed(self._kind, self._data[key])
        return tuple(self._made[key] for key in sorted(self._data, key=int))


class Scene:
    """The three views, built up from frames."""

    def __init__(self) -> None:
        self._soldiers = _Rows(Soldier)
        self._contacts = {side: _Rows(Contact) for side in EYES}
        self._parts: dict[Side | None, dict[str, Any]] = {side: {} for side in EYES}

    def apply(self, changes: Frame) -> None:
        self._soldiers.apply(changes.get("soldiers", {}))
        for side, name in EYES.items():
            part = changes.get(name, {})
            self._contacts[side].apply(part.get("contacts", {}))
            self._parts[side].update({"events": [], **part})

    def view(self, side: Side | None, tick: int, setup: Setup, ground: Ground) -> View:
        part = self._parts[side]
        unknown = part.get("unknown", ())
        whole = {key: typed(_TYPES[key], part[key]) for key in _WHOLE if key in part}
        return View(
            side=side,
            tick=tick,
            soldiers=tuple(man for man in self._soldiers.rows() if side in (None, man.side) and man.id not in unknown),
            contacts=self._contacts[side].rows(),
            events=typed_events(part["events"]),
            setup=amended(setup, whole.get("amendments", UNCHANGED)),
            ground=ground,
            **whole,
        )
