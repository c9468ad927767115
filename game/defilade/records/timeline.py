"""The notable moments of a battle, for a timeline."""

import json
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from defilade.rules.definition import Point, Side
from defilade.sim.interface.edits import ChangeRules, Edit, Place
from defilade.sim.interface.events import STATUSES, Reported
from defilade.sim.interface.views import View

_FLIGHT_NEWS: dict[str, tuple[Literal["casualty", "objective"], str]] = {
    "ground": ("objective", "lands"),
    "wreck": ("casualty", "crashes"),
}


class Mark(NamedTuple):
    """All-seeing. `side` made the contact, lost the man or took the objective."""

    tick: int
    kind: Literal["contact", "casualty", "objective", "rules", "edit"]
    text: str
    side: Side | None = None
    at: Point | None = None
    man: int | None = None


def of_tick(before: View, now: View) -> Iterator[Mark]:
    """From two all-seeing views, a tick apart."""
    for event in now.events:
        if isinstance(event, Reported) and event.news == "contact":
            yield Mark(now.tick, "contact", f"First contact: {event.text}", event.side, event.at, event.man)
        elif isinstance(event, Reported) and event.news == "objective" and event.man is not None:
            yield Mark(now.tick, "objective", event.text, event.side, event.at, event.man)
    for was, man in zip(before.soldiers, now.soldiers, strict=False):
        if (fate := STATUSES[man.status].fate) and was.status == "fit":
            text = f"{man.profile.name} {fate}"
            yield Mark(now.tick, "casualty", text, man.side, (man.x, man.y), man.id)
    states = {thing.id: thing.state for thing in before.things if thing.kind == "helicopter"}
    for thing in now.things if states else ():
        if thing.kind == "helicopter" and thing.state in _FLIGHT_NEWS and thing.state != states.get(thing.id):
            kind, news = _FLIGHT_NEWS[thing.state]
            text = f"A {now.setup.content.aircraft[thing.aircraft].name} {news}"
            yield Mark(now.tick, kind, text, thing.side, (thing.x, thing.y))
    for earlier, held in zip(before.objectives, now.objectives, strict=True):
        if held.side and held.side != earlier.side:
            text = f"{held.side.title()} takes {held.objective.name or 'the objective'}"
            yield Mark(now.tick, "objective", text, held.side, held.objective.centre)


def of_edit(edit: Edit, now: View) -> Mark:
    """From the all-seeing view after it."""
    if isinstance(edit, ChangeRules):
        changes = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in edit.settings.items())
        return Mark(now.tick, "rules", ", ".join(changes))
    man, done = (now.soldiers[-1], "placed") if isinstance(edit, Place) else (now.soldiers[edit.man], "moved")
    return Mark(now.tick, "edit", f"{man.profile.name} is {done}", man.side, (man.x, man.y), man.id)


def thinned(marks: Iterable[Mark]) -> Iterator[Mark]:
    """Only each side's first contact is notable."""
    met = set()
    for mark in marks:
        if mark.kind != "contact" or mark.side not in met:
            yield mark
        if mark.kind == "contact":
            met.add(mark.side)
