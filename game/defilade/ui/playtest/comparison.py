"""The rules panel's page that fights the present moment many times, with and without the changes."""

from dataclasses import dataclass, replace
from typing import Any

from defilade.lab import comparing
from defilade.lab.comparing import Comparison
from defilade.lab.moments import STAND_IN, moment_of
from defilade.lab.results import Variant, VariantResult, summarise
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FAINT, FOE, FRIEND, GOOD, TEXT
from defilade.ui.hosting.live import Live
from defilade.ui.playtest.trials import Trial

SEEDS = 40
_ROW = 20


@dataclass(slots=True)
class _Asked:
    trial: Trial
    variants: list[Variant]  # without the changes, and with them
    changed: dict[str, Any]
    clock: str
    results: list[VariantResult]
    comparisons: list[Comparison]


class ComparisonPage:
    def __init__(self, live: Live) -> None:
        self._live = live
        self.asked: _Asked | None = None

    @property
    def running(self) -> bool:
        return bool(self.asked and self.asked.trial.running)

    def start(self) -> None:
        """Each time has seeds of its own, so that a second go can check the first."""
        self.stop()
        live, first = self._live, self.asked.trial.seeds.stop if self.asked else 0
        moment = live.call(moment_of)
        variants = [Variant({}, replace(moment.setup, content=live.original)), Variant(live.changed, moment.setup)]
        trial = Trial(moment, live.original, range(first, first + SEEDS))
        clock = words.clock(moment.setup, live.facts.tick)
        self.asked = _Asked(trial, variants, dict(live.changed), clock, summarise(variants, ()), [])

    def stop(self) -> None:
        if self.asked:
            self.asked.trial.stop()

    def draw(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), live, running = box, self._live, self.running
        barred = "The battle is over. Rewind it first." if live.facts.result else ""
        barred = barred if live.changed else "Change a rule first, under Switches or Numbers."
        label, action = ("Stop", self.stop) if running else (f"Fight this moment {SEEDS} times each way", self.start)
        ready = running or not barred
        pen.button(label, (x, y, width, 26), action if ready else None, on=ready, size=12, colour=AMBER, name="trial")
        if not self.asked:
            about = (
                f"The battle is fought from here to its end {2 * SEEDS} times in the background, half with your "
                f"changes and half without. The {STAND_IN} AI takes your side. You can play on meanwhile."
            )
            pen.paragraph(f"{barred} {about}".strip(), x, y + 44, width, 13, DIM)
            return
        asked = self._summed(self.asked)
        state = f"From {asked.clock}: {len(asked.results[0].battles)} of {len(asked.trial.seeds)} pairs fought."
        stale = asked.changed != live.changed
        pen.phrase(x, y + 41, (state, 12, DIM, False), ("The rules have changed since." * stale, 12, AMBER, False))
        top = y + 54
        if asked.comparisons:
            top = _draw_figures(pen, asked, running, x, _draw_wins(pen, asked, x, top, width), width)
        if not running:
            pen.excerpt(_finding(asked), (x, top + 12, width, y + height - top), 12)

    @staticmethod
    def _summed(asked: _Asked) -> _Asked:
        if len(pairs := list(asked.trial.pairs)) != len(asked.results[0].battles):
            asked.results = summarise(asked.variants, [each for pair in pairs for each in enumerate(pair)])
            asked.comparisons = comparing.compare(asked.variants, asked.results)
        return asked


def _draw_wins(pen: Pen, asked: _Asked, x: float, y: float, width: float) -> float:
    for name, result in zip(("Without", "With"), asked.results, strict=True):
        pen.text(name, x, y + 9, 12, TEXT, True)
        left = x + 62
        for outcome, colour in (("blue", FRIEND), ("draw", FAINT), ("red", FOE)):
            wide = (width - 62) * result.wins[outcome] / result.runs
            pen.fill((left, y, wide, 18), colour)
            if pen.measure(label := f"{outcome} {result.wins[outcome]}", 11, True) + 6 < wide:
                pen.text(label, left + wide / 2, y + 9, 11, CARD, True, "centre")
            left += wide
        y += 22
    return y


def _draw_figures(pen: Pen, asked: _Asked, running: bool, x: float, y: float, width: float) -> float:
    """Verdicts wait for the end, since one that is watched for will turn up by luck."""
    columns = x + width * 0.42, x + width * 0.55, x + width * 0.78
    for heading, right in zip(("WITHOUT", "WITH", "CHANGE, 95%"), columns, strict=True):
        pen.text(heading, right, y + 10, 10, DIM, True, "right")
    for it in asked.comparisons:
        y += _ROW
        pen.box((x, y, width, _ROW - 2), CARD)
        pen.text(it.measure.name, x + 6, y + 9, 12)
        for cell, right in zip(map(it.measure.level, it.means), columns, strict=False):
            pen.text(cell, right, y + 9, 12, TEXT, True, "right")
        pen.text(it.measure.changes(it.difference), columns[2], y + 9, 11, DIM, False, "right", width * 0.22)
        if not running:
            verdict = {"real": "not noise", "hint": "a hint", "noise": "may be noise", "same": "the same"}[it.verdict]
            colour = {"real": GOOD, "hint": AMBER}.get(it.verdict, DIM)
            pen.text(verdict, x + width - 6, y + 9, 11, colour, False, "right")
    return y + _ROW


def _finding(asked: _Asked) -> str:
    errors = [run.error for result in asked.results for run in result.battles if run.error]
    lines = [f"{comparing.counted(len(errors), 'battle')} crashed. {errors[0]}"] if errors else []
    if len(asked.trial.pairs) < len(asked.trial.seeds):
        lines.append("Stopped early." if asked.trial.stopped else "A process died, perhaps for want of memory.")
    if asked.comparisons:
        lines.append(comparing.statement(1, asked.results, asked.comparisons)[0])
    return " ".join(lines)
