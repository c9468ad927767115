"""The news that matters most. A click on a line goes to where it happened."""

import copy
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import pygame

from defilade.rules.definition import Colour, Point, Side
from defilade.sim.interface.events import Reported, Wounded
from defilade.sim.interface.views import Resolve, View
from defilade.terrain.ground import centre
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen, plate
from defilade.ui.draw.theme import AMBER, DIM, FOE, GOOD, HOVER, PANEL, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.layout import TOP

LINES = 5  # and one more for the latest news, if these all outrank it
ROUTINE, NOTABLE, URGENT, GRAVE = range(4)  # ranks
KEPT = (20, 30, 45, 90)  # seconds, by rank
RANKS = {
    **dict.fromkeys(("contact", "heard", "tracks", "threw", "pinned", "jam", "scavenged"), ROUTINE),
    **dict.fromkeys(("broken", "fled", "refused", "trap", "objective", "surrendered", "mortars"), URGENT),
    **dict.fromkeys(("died", "resolve", "radio"), GRAVE),
}
COLOURS: dict[str, Colour] = {
    **dict.fromkeys(("contact", "pinned", "jam", "empty", "shaken", "trap", "ambush", "objective", "melee"), AMBER),
    "resolve": AMBER,
    "radio": AMBER,
    **dict.fromkeys(("broken", "fled", "died", "refused"), FOE),
    **dict.fromkeys(("rallied", "bandaged", "revived", "luck"), GOOD),
}
AWAY = -1  # in place of a man, for the one line that counts all who have left
FATES = {"down": " and is down", "dead": " and killed"}


class Line(NamedTuple):
    tick: int
    text: str
    colour: Colour
    at: Point
    rank: int
    fallen: int | None  # the man whose fate it tells


class Feed:
    def __init__(self) -> None:
        self.lines: list[Line] = []  # the oldest first
        self._picture = pygame.Surface((0, 0))
        self._state: object = None  # that it was drawn for
        self._last: View | None = None

    def forget(self) -> None:
        self.lines.clear()
        self._last = None

    def notice(self, view: View, friend: Side) -> None:
        before, self._last = self._last, view
        self.lines = _current(self.lines, view)
        for text in _ordered_news(before.resolve if before else Resolve(), view):
            men = [(man.x, man.y) for man in view.soldiers if man.status == "fit"]
            self.add(view.tick, text, COLOURS["resolve"], centre(men or [(0.0, 0.0)]), RANKS["resolve"])
        for event in view.events:
            if isinstance(event, Reported) and event.side == friend and _is_leaving(view, event):
                self.add(view.tick, _away(view, friend) or event.text, GOOD, event.at, NOTABLE, AWAY)
            elif isinstance(event, Reported) and event.side == friend and event.news != "call":
                colour, rank = COLOURS.get(event.news, TEXT), RANKS.get(event.news, NOTABLE)
                self.add(view.tick, event.text, colour, event.at, rank, event.man if event.news == "died" else None)
            elif isinstance(event, Wounded):
                names = [man.profile.name for man in view.soldiers if man.id == event.man]
                names += [words.enemy(view, contact) for contact in view.contacts if contact.id == event.man]
                fate = "" if before and _status(before, event.man) == event.status else FATES.get(event.status, "")
                text = f"{(*names, 'An enemy')[0]} is hit in the {words.plain(event.part)}{fate}"
                ours = event.side == friend
                rank = (GRAVE if fate else URGENT) if ours else NOTABLE
                self.add(view.tick, text, FOE if ours else TEXT, event.at, rank, event.man if fate else None)

    def draw(self, pen: Pen, frame: FrameState) -> None:
        view = frame.view
        lines = _current(self.lines, view)
        if not lines:
            return
        rows = tuple((words.ago(view.setup, view.tick - tick), text, colour) for tick, text, colour, *_ in lines)
        width = min(440, max(pen.measure(line[1]) for line in lines) // 20 * 20 + 80)
        hovered = [
            pen.hot("news", (12, TOP + 18 + row * 21, width, 21), partial(frame.camera.look, line[3]))
            for row, line in enumerate(lines)
        ]
        area = pen.pixels((12, TOP + 12, width, 12 + 21 * len(lines)))
        if (state := (rows, hovered, area)) != self._state:
            self._state, self._picture = state, plate(area.size, PANEL, 214, None, pen.scale).copy()
            spare = copy.copy(pen)
            spare.screen = self._picture
            for row, (when, text, colour) in enumerate(rows):
                if hovered[row]:
                    spare.box((2, 6 + row * 21, width - 4, 21), HOVER)
                spare.text(when, 34, 16 + row * 21, 11, DIM, align="right")
                spare.text(text, 44, 16 + row * 21, 13, colour, width=width - 52)
        frame.camera.hidden.append(pen.screen.blit(self._picture, area))

    def add(self, tick: int, text: str, colour: Colour, at: Point, rank: int, fallen: int | None = None) -> None:
        """Repeats move down, and a man's fate replaces his last. The oldest of the least rank makes room."""
        older = [line for line in self.lines if line.text != text and (fallen is None or line.fallen != fallen)]
        by_rank = attrgetter("rank")
        while len(older) > LINES or (len(older) == LINES and min(map(by_rank, older)) <= rank):
            older.remove(min(older, key=by_rank))
        self.lines = [*older, Line(tick, text, colour, at, rank, fallen)]


def _ordered_news(was: Resolve, view: View) -> Iterator[str]:
    """An order is given between ticks, so no tick's events tell of it."""
    now = view.resolve
    if now.spirit == "withdrawing" != was.spirit:
        yield "We are pulling out"
    if now.ceasefire not in (None, was.ceasefire) and not view.result:
        yield "We have offered a ceasefire" if now.ceasefire == view.side else "The enemy offers a ceasefire"


def _is_leaving(view: View, event: Reported) -> bool:
    return event.news == "objective" and event.man is not None and _status(view, event.man) == "left"


def _away(view: View, friend: Side) -> str:
    """Nothing for the first man, who has his own line."""
    gone = [man for man in view.soldiers if man.side == friend and man.status == "left"]
    hurt = sum(man.evacuated for man in gone)
    return f"{len(gone)} men are safely away{f', {hurt} of them carried' * bool(hurt)}" if len(gone) > 1 else ""


def _current(lines: list[Line], view: View) -> list[Line]:
    return [line for line in lines if view.tick - line.tick < view.setup.content.rules.ticks(KEPT[line.rank])]


def _status(view: View, man: int) -> str | None:
    statuses = (each.status for known in (view.soldiers, view.contacts) for each in known if each.id == man)
    return next(statuses, None)
