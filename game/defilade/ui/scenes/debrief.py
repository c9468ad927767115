"""After the battle: who won and why, what it cost, whether the dice were fair, and what became of each man."""

import contextlib
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.rules.definition import Side
from defilade.sim.views import Soldier, Tally, View
from defilade.ui import marks, words
from defilade.ui.hud.body import diagram
from defilade.ui.ledger import Ledger
from defilade.ui.pen import Box, Pen
from defilade.ui.scenes.lists import Scroll
from defilade.ui.theme import AMBER, CARD, DIM, FAINT, FOE, FRIEND, GOOD, PANEL, TEXT
from defilade.ui.window import Scene

if TYPE_CHECKING:
    from defilade.ui.flow import Flow

FATES = {
    "dead": ("Killed", FOE),
    "down": ("Down", FOE),
    "surrendered": ("Captured", AMBER),
    "fled": ("Fled", AMBER),
    "left": ("Got out", GOOD),
}


@dataclass(frozen=True)
class Report:
    view: View  # the all-seeing one, of the last tick
    player: Side | None
    tallies: Mapping[Side, Tally]
    ledger: Ledger
    replay: Path | None
    again: Callable[[], None]


class Debrief(Scene):
    def __init__(self, flow: "Flow", report: Report, backdrop: pygame.Surface) -> None:
        super().__init__(flow.window)
        self._flow, self.report = flow, report
        self._map = backdrop.copy()
        self._map.fill((70, 76, 80), special_flags=pygame.BLEND_RGB_MULT)
        self._backdrop = self._map
        self._scrolls = Scroll(), Scroll()
        self._names = {man.id: man.profile.name for man in report.view.soldiers}
        self.ledger = report.ledger
        if report.ledger.first_tick and report.replay:
            threading.Thread(target=self._read_back, args=(report.replay,), name="ledger", daemon=True).start()

    def point(self, event: pygame.Event) -> None:
        self._scrolls[self.hands.mouse[0] > self.window.pen.screen.width / 2].point(event)

    def draw(self, pen: Pen) -> None:
        report, view = self.report, self.report.view
        assert view.result
        if self._backdrop.size != pen.screen.size:
            part = pen.screen.get_rect().fit(self._map.get_rect()).clip(self._map.get_rect())
            self._backdrop = pygame.transform.smoothscale(self._map.subsurface(part), pen.screen.size)
        pen.screen.blit(self._backdrop)
        winner, middle = view.result.winner, pen.width / 2
        if winner is None:
            verdict, colour = "DRAW", TEXT
        elif report.player is None:
            verdict, colour = f"VICTORY: {words.army(view.setup, winner).upper()}", AMBER
        else:
            verdict, colour = ("VICTORY", GOOD) if winner == report.player else ("DEFEAT", FOE)
        pen.text(verdict, middle, 42, 36, colour, True, "centre")
        reason = view.result.reason.rstrip(".")
        summary = (
            f"{reason[:1].upper()}{reason[1:]}. {view.setup.scenario.name}, after {words.clock(view.setup, view.tick)}."
        )
        pen.text(summary, middle, 80, 15, TEXT, align="centre", width=pen.width - 40)
        width, friend = min(720, middle - 30), report.player or "blue"
        for column, side in enumerate((friend, words.other(friend))):
            self._draw_side(
                pen, side, column, (middle + 8 if column else middle - 8 - width, 104, width, pen.height - 176)
            )
        y = pen.height - 56
        watch = partial(self._flow.watch, report.replay) if report.replay else None
        pen.button("Watch the replay", (middle - 308, y, 200, 40), watch, size=15)
        pen.button("Fight again", (middle - 100, y, 200, 40), report.again, on=True, size=15, colour=AMBER)
        pen.button("Title", (middle + 108, y, 200, 40), self._flow.title, size=15)

    def _read_back(self, path: Path) -> None:
        """The battle was loaded part-way, and only its replay knows what went before."""
        with contextlib.suppress(DefiladeError):  # then the figures say from when they count
            self.ledger = Ledger.of(Replay.open(path))

    def _draw_side(self, pen: Pen, side: Side, column: int, box: Box) -> None:
        view, ledger, tally = self.report.view, self.ledger, self.report.tallies[side]
        pen.box(box, PANEL, 240)
        x, y, width, height = box[0] + 20, box[1], box[2] - 40, box[3]
        pen.stamp(marks.base(not column, round(7 * pen.scale)), x + 8, y + 26)
        pen.text(words.army(view.setup, side), x + 26, y + 26, 18, FOE if column else FRIEND, True, width=width - 30)
        figures = {
            "men": tally.soldiers, "out of action": tally.casualties, "killed": tally.killed,
            "captured": tally.surrendered, "rounds fired": tally.rounds_fired, "score": tally.score,
        }  # fmt: skip
        for slot, (label, figure) in enumerate(figures.items()):
            pen.text(f"{figure:,}", x + slot * width / 6, y + 62, 22, TEXT, True)
            pen.text(label, x + slot * width / 6, y + 84, 11, DIM)
        shooting = ledger.shooting[side]
        since = f" since {words.clock(view.setup, ledger.first_tick)}" if ledger.first_tick else ""
        pen.phrase(
            x, y + 112, (f"{shooting.rounds:,} aimed rounds{since}:", 13, DIM, False),
            (f"{shooting.hits} hit, {shooting.expected:.1f} expected", 13, TEXT, True),
            (shooting.verdict(), 13, AMBER, False), width=width,
        )  # fmt: skip
        men = [man for man in view.soldiers if man.side == side]
        pitch = max(25, min(36, (height - 162) // max(1, len(men))))
        for label, right in (("Fired", 58), ("Hits", 12)):
            pen.text(label, x + width - right, y + 138, 10, DIM, align="right")
        for man, top in self._scrolls[column].rows(pen, men, (x, y + 150, width, height - 160), pitch):
            self._draw_man(pen, man, (x, top, width, pitch - 2))

    def _draw_man(self, pen: Pen, man: Soldier, box: Box) -> None:
        x, y, width, height = box
        pen.box(box, CARD)
        y += height / 2
        fate, colour = FATES.get(man.status) or (
            ("Wounded", AMBER) if man.wounds else ("Broken", AMBER) if man.morale == "broken" else ("Unhurt", DIM)
        )
        pen.stamp(diagram(dict.fromkeys(man.wounds, 1), pen.scale * height / 116), x + 14, y)
        pen.text(man.profile.name, x + 28, y, 13, TEXT, True, width=104)
        pen.text(fate, x + 136, y, 12, colour, colour != DIM)
        role = self.report.view.setup.content.roles[man.profile.role].name
        story = self._story(man)
        pen.text(story or role, x + 204, y, 12, TEXT if story else FAINT, width=width - 296)
        pen.text(str(man.fired), x + width - 58, y, 12, DIM, align="right")
        pen.text(str(self.ledger.struck[man.id] or "·"), x + width - 12, y, 12, TEXT, True, "right")

    def _story(self, man: Soldier) -> str:
        setup, wounds = self.report.view.setup, self.ledger.wounds[man.id]
        parts = ", ".join(
            map(words.plain, dict.fromkeys((*man.wounds, *(wound.part for wound in wounds))))
        ).capitalize()
        if not wounds:
            return parts
        last, content = wounds[-1], setup.content
        cause = content.weapons.get(last.cause) or content.explosives.get(last.cause) or content.blades.get(last.cause)
        by = f"{self._names[last.by].split()[-1]}'s " if last.by in self._names else ""
        return f"{words.clock(setup, last.tick)}, {by}{cause.name if cause else last.cause}: {parts.lower()}"
