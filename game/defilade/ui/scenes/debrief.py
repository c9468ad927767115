"""After the battle: who won and why, what it cost, how it went, and whether the dice were fair."""

import contextlib
from functools import partial
from pathlib import Path

import pygame

from defilade.errors import DefiladeError
from defilade.records.timeline import Mark
from defilade.rules.definition import Colour, Side, enemy_of
from defilade.ui.debrief.chronicle import Chronicle
from defilade.ui.debrief.report import Report
from defilade.ui.debrief.traces import STOPS, Traces
from defilade.ui.draw import marks, words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, FRIEND, GOOD, RULE, TEXT
from defilade.ui.field.chart import Chart
from defilade.ui.hosting.ledger import Ledger
from defilade.ui.pacing import jobs
from defilade.ui.scenes.page import Page, caption, sheet
from defilade.ui.scenes.roll import MUTED, Roll
from defilade.ui.scenes.router import Router

TABS = ("The battle", "The men")
COLUMN, TIMELINE, BARS = 480, 96, 160


class Debrief(Page):
    back_label = "Title"
    again_label = "Fight again"

    def __init__(self, router: Router, report: Report) -> None:
        super().__init__(router)
        self.report, view = report, report.view
        self.tab, self.tick = TABS[0], view.tick
        self.chronicle = Chronicle(view, report.ledger)
        self._reading = report.replay and jobs.start("chronicle", partial(Chronicle.read, report.replay, view))
        self._sides = (report.player or "blue", enemy_of(report.player or "blue"))
        self._chart = Chart(self.window.image_cache, view.setup.map, view.setup.content)
        self._traces, self._shown = Traces(self._chart, self._sides[0]), {"Movement": True, "Fire": True}
        self._events = self.scroll()
        self.roll = Roll(self, self._sides)
        self._scrubbing: pygame.Rect | None = None

    @property
    def ledger(self) -> Ledger:
        """A battle that was loaded part-way has all of its figures only once its replay has been read."""
        return self.chronicle.ledger

    def back(self) -> None:
        self.router.title()

    def watch(self, replay: Path, tick: int | None = None) -> None:
        self.router.watch(replay, tick)

    def update(self, seconds: float) -> None:
        if self._reading and self._reading.done():
            reading, self._reading = self._reading, None
            with contextlib.suppress(DefiladeError):  # then the map shows how it ended; watching it says why
                self.chronicle = reading.result()

    def point(self, event: pygame.Event) -> None:
        if self._scrubbing and event.type == pygame.MOUSEMOTION and 1 in self.input_state.buttons:
            self._scrub(self._scrubbing)
        elif event.type != pygame.MOUSEMOTION:
            self._scrubbing = None
        super().point(event)

    def draw_heading(self, pen: Pen, x: float, width: float) -> None:
        view, player = self.report.view, self.report.player
        assert view.result
        winner = view.result.winner
        verdict = words.verdict(view.result, player or winner or "blue").upper()
        colour = TEXT if winner is None else AMBER if player is None else GOOD if winner == player else FOE
        if winner and player is None:
            verdict = verdict.replace("VICTORY", f"{words.side(view.setup, winner)[:16].upper()} VICTORY")
        end = pen.text(verdict, x, 46, 34, colour, True) + 20
        room = x + width - 280 - end
        pen.text(words.sentence(view.result.reason), end, 37, 15, TEXT, True, width=room)
        pen.text(
            f"{view.setup.scenario.name}, after {words.clock(view.setup, view.tick)}", end, 58, 13, DIM, width=room
        )

    def draw_body(self, pen: Pen, box: Box) -> None:
        self.tabs(pen, box, TABS, self.tab, partial(setattr, self, "tab"))
        replay, view = self.report.replay, self.report.view
        self.offer(pen, self.again_label, self.report.again, main=True)
        self.offer(pen, "Watch the replay", partial(self.watch, replay) if replay else None)
        if replay and self.tick < view.tick and self.tab == TABS[0]:
            lead_in = max(0, self.tick - view.setup.content.rules.ticks(5))
            self.offer(pen, "Watch that moment", partial(self.watch, replay, lead_in))
        if self.tab == TABS[1]:
            self.footnote(pen, box, "A man's hits are all the wounds that he dealt, by bullet, blast or blade.")
            self.roll.draw(pen, box, self.chronicle, self._chart, self._traces)
            return
        x, y, width, height = box
        height -= TIMELINE + 12
        self._draw_map(pen, sheet(pen, (x, y, width - COLUMN - 12, height), 8))
        self._draw_figures(pen, sheet(pen, (x + width - COLUMN, y, COLUMN, height), 20))
        self._draw_timeline(pen, sheet(pen, (x, y + height + 12, width, TIMELINE), 12))

    def _colour(self, side: Side | None) -> Colour:
        return DIM if side is None else FRIEND if side == self._sides[0] else FOE

    def _draw_map(self, pen: Pen, box: Box) -> None:
        x, y, width, height = box
        self._chart.draw(pen, (x + 124, y, width - 124, height), MUTED)
        self._traces.draw(pen, self.chronicle, self.tick, movement=self._shown["Movement"], fire=self._shown["Fire"])
        self._chart.draw_scale(pen)
        self._chart.draw_objectives(pen, self.report.view.setup)
        for row, (name, on) in enumerate(self._shown.items()):
            pen.button(
                name, (x + 4, y + 4 + 36 * row, 112, 32), partial(self._shown.update, {name: not on}), on=on, size=13
            )
        size, setup = round(5 * pen.scale), self.report.view.setup
        legend = [(marks.base(not n, size), words.short_army(setup, side)) for n, side in enumerate(self._sides)]
        legend += [(marks.cross(size, TEXT), "Fell here"), (marks.ring(size, AMBER, 1.4 * pen.scale, 70), "Blast")]
        stops = {state for flight in self.chronicle.flights.values() for state in flight.stops}
        for state, colour, name in (("ground", FRIEND, "Landed"), ("wreck", AMBER, "Crashed")):
            legend += [(marks.disc(round(8 * pen.scale), colour, STOPS[state]), name)] * (state in stops)
        for row, (image, meaning) in enumerate(legend):
            pen.stamp(image, x + 16, y + 98 + 24 * row)
            pen.text(meaning, x + 32, y + 98 + 24 * row, 12, DIM, width=86)
        pen.paragraph("Thin lines are fire; the bright ones hit.", x + 8, y + 200, 108, 12, DIM)

    def _draw_figures(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), setup, ledger = box, self.report.view.setup, self.ledger
        columns: list[dict[str, str]] = []
        scores = self.report.view.result.scores if self.report.view.result else ()
        for side in self._sides:
            tally, shooting = self.report.tallies[side], ledger.shooting[side]
            since = f" since {words.clock(setup, ledger.first_tick)}" if ledger.first_tick else ""
            columns.append({
                "Men": f"{tally.soldiers:,}", "Out of action (killed)": f"{tally.casualties:,} ({tally.killed:,})",
                "Captured": f"{tally.surrendered:,}",
                f"Rounds fired (aimed{since})": f"{tally.rounds_fired:,} ({shooting.rounds:,})",
                "Aimed hits (expected)": f"{shooting.hits:,} ({shooting.expected:,.1f})",
                "The dice": shooting.verdict().capitalize() or "None rolled",
            })  # fmt: skip
            # The sum comes first, since it is what decided the battle.
            lines = {line.name: f"{getattr(line, side):,}" for line in scores}
            columns[-1] = lines | {"Score": f"{tally.score:,}"} | columns[-1]
        pitch = 24 if height > 500 else 20
        for right, side in zip((x + width - 134, x + width - 6), self._sides, strict=True):
            pen.text(words.short_army(setup, side), right, y + 4, 16, self._colour(side), True, "right", 120)
        for row, label in enumerate(columns[0]):
            middle, total = y + 28 + pitch * row + 8 * (row > len(scores)), label == "Score"
            if row % 2 == 0:
                pen.fill((x, middle - pitch / 2, width, pitch), CARD)
            if total:
                pen.fill((x, middle - pitch / 2, width, 1), DIM)
            pen.text(label, x + 6, middle, 13, AMBER if total else DIM, total, width=width - 230)
            for right, column in zip((x + width - 134, x + width - 6), columns, strict=True):
                marked = total or column[label] in ("Lucky", "Unlucky")
                pen.text(column[label], right, middle, 13, AMBER if marked else TEXT, True, "right", 124)
        used = 46 + pitch * len(columns[0])
        y, height = y + used, height - used
        caption(pen, "How it went", x, y)
        if not self.chronicle.marks:
            why = (
                "Reading the replay…"
                if self._reading
                else "Nothing to tell."
                if self.chronicle.tracks
                else "No replay was kept."
            )
            pen.text(why, x, y + 26, 13, DIM)
        for (index, mark), top in self._events.rows(
            pen, list(enumerate(self.chronicle.marks)), (x, y + 14, width, height - 8), 25
        ):
            pen.row(
                f"event {index}", (x, top, width, 23), partial(setattr, self, "tick", mark.tick), mark.tick == self.tick
            )
            pen.text(words.clock(setup, mark.tick), x + 46, top + 11, 12, DIM, align="right")
            pen.text(self._told(mark), x + 58, top + 11, 13, self._colour(mark.side), width=width - 66)

    def _told(self, mark: Mark) -> str:
        if mark.kind == "objective" and mark.side and mark.man is None:
            return mark.text.replace(mark.side.title(), words.short_army(self.report.view.setup, mark.side), 1)
        return mark.text

    def _draw_timeline(self, pen: Pen, box: Box) -> None:
        """Each side's volume of fire, one above the line and one below, with its casualties."""
        (x, y, width, height), view = box, self.report.view
        caption(pen, "Timeline", x + 6, y + 8)
        pen.text(words.clock(view.setup, self.tick), x + 6, y + 34, 22, TEXT, True)
        pen.text("Drag along it", x + 6, y + 60, 11, DIM)
        x, width, middle, length = x + 110, width - 124, y + height / 2, max(1, view.tick)
        pen.hot("timeline", (x - 8, y, width + 16, height), partial(self._scrub, pen.pixels((x, y, width, height))))
        bars = {side: [0] * BARS for side in self._sides}
        for side, counts in bars.items():
            for tick, rounds in self.chronicle.volume[side].items():
                counts[min(BARS - 1, tick * BARS // length)] += rounds
        most = max(1, *(max(counts) for counts in bars.values()))
        for way, (side, counts) in zip((-1, 1), bars.items(), strict=True):
            for bar, rounds in enumerate(counts):
                if rounds:
                    tall = 1 + (rounds / most) ** 0.5 * (height / 2 - 14)
                    area = (x + bar * width / BARS, middle + (1 if way > 0 else -tall), width / BARS - 1, tall)
                    pen.fill(area, self._colour(side) if bar * length <= self.tick * BARS else RULE)
        pen.fill((x, middle, width, 1), DIM)
        for mark in self.chronicle.marks:
            at, size = x + width * mark.tick / length, round(3.5 * pen.scale)
            edge = y + 4 if mark.side == self._sides[0] else y + height - 4
            if mark.kind in ("casualty", "objective"):
                image = (
                    marks.cross(size, self._colour(mark.side)) if mark.kind == "casualty" else marks.disc(size, AMBER)
                )
                pen.stamp(image, at, edge)
        pen.fill((x + width * self.tick / length - 1, y, 2, height), TEXT)

    def _scrub(self, track: pygame.Rect) -> None:
        self._scrubbing, share = track, (self.input_state.mouse[0] - track.x) / track.w
        self.tick = round(max(0, min(1, share)) * self.report.view.tick)
