"""`lab`."""

import textwrap
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from defilade import stopping
from defilade.cli.exit_codes import BAD_INPUT, INTERRUPTED
from defilade.cli.output import clock, deliver, note, say, say_json, say_table
from defilade.errors import DefiladeError
from defilade.lab import comparing, statistics, trends
from defilade.lab.batch import Fought, fight_all, variants_of
from defilade.lab.comparing import Comparison, Measure
from defilade.lab.costs import cost
from defilade.lab.reproducing import Request
from defilade.lab.results import Variant, VariantResult, Verdict, as_csv, letter, summarise
from defilade.lab.statistics import Estimate
from defilade.records.writing import check_writable, write_file

_KEYS = ("set", "runs", "wins", "median_ticks", "rounds_fired", "casualties")
_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Outputs:
    csv: str | None
    report: str | None
    as_json: bool

    def check(self) -> None:
        for path in (self.csv, self.report):
            if path is not None:
                check_writable(path)
        if self.csv and self.report and Path(self.csv).resolve() == Path(self.report).resolve():
            raise DefiladeError(f"--csv and --report both name {self.csv}. Give each a file of its own.")


def run(request: Request, jobs: int | None, scheduler: str | None, outputs: Outputs) -> None:
    outputs.check()
    variants = variants_of(request.battle, request.mods, request.settings, request.vary)
    warn(variants)
    runs, total = len(request.seeds), len(variants) * len(request.seeds)
    within = statistics.margin(runs)
    note(f"With {comparing.counted(runs, 'seed')}, a share of wins is known to about ±{100 * within:.0f} points.")
    note(cost(variants[0].setup, request.ai, total, jobs, scheduler))
    battles = fight_all(variants, request.seeds, request.ai, jobs, scheduler, stories=outputs.report is not None)
    fight(request, variants, battles, total, lambda fought, _: _deliver(request, variants, fought, outputs))


def warn(variants: Sequence[Variant]) -> None:
    for warning in dict.fromkeys(warning for variant in variants for warning in variant.setup.warnings):
        note(f"warning: {warning}")


def fight(
    request: Request, variants: Sequence[Variant], battles: Generator[Fought, None, None], total: int,
    report: Callable[[Sequence[Fought], bool], None],
) -> NoReturn:  # fmt: skip
    """The battles that were finished are reported, however the batch ends, and with whether it was stopped."""
    fought: list[Fought] = []
    code, stopped = 0, False
    with stopping.deferred() as stop:
        try:
            with _progress(total) as advance, closing(battles), stop.interrupting():
                for battle in battles:
                    if stop.number:  # compiled code can swallow the interruption, or turn it into a crash
                        raise KeyboardInterrupt
                    fought.append(battle)
                    advance()
                    if battle.run.error:
                        code, variant, seed = BAD_INPUT, variants[battle.variant], battle.run.seed
                        note(f"Seed {seed} of {variant.name:.200} crashed, and is left out. {battle.run.error}")
                        note(f"  {request.sim(variant, seed)}")
        except (KeyboardInterrupt, DefiladeError) as cause:
            if not fought and isinstance(cause, DefiladeError):
                raise
            code, stopped = BAD_INPUT if isinstance(cause, DefiladeError) else stop.exit_code or INTERRUPTED, True
            note(f"Stopped after {len(fought)} of {total} battles. {cause}")
        if fought:
            report(fought, stopped)
    raise typer.Exit(code)


def variants_json(results: Sequence[VariantResult]) -> list[dict[str, object]]:
    return [{key: getattr(result, key) for key in _KEYS} for result in results]


def wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit."""
        self.quiet = True


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    columns = ("Battles", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True))
    progress = Progress(*columns, console=_Console(stderr=True), redirect_stdout=False, refresh_per_second=2)
    progress.start()
    try:
        yield partial(progress.advance, progress.add_task("", total=total))
    finally:
        with suppress(OSError):  # the terminal has closed
            progress.stop()


def _deliver(request: Request, variants: Sequence[Variant], fought: Sequence[Fought], outputs: Outputs) -> None:
    """The quickest first, since a shutdown may not wait for them all."""
    results = summarise(variants, [(each.variant, each.run) for each in fought])

    def rows() -> None:
        if outputs.csv:
            write_file(outputs.csv, as_csv(results).encode(errors="replace"))

    def table() -> None:
        (_say_json if outputs.as_json else _say)(variants, results, comparing.compare(variants, results))

    def page() -> None:
        if outputs.report:
            from defilade.lab.report import report

            write_file(outputs.report, report(request, variants, fought).encode(errors="replace"))
            note(f"Wrote {outputs.report}.")

    deliver(rows, table, page)


def _say_json(variants: Sequence[Variant], results: list[VariantResult], comparisons: list[Comparison]) -> None:
    crashed = [(index, run) for index, result in enumerate(results) for run in result.battles if run.error]
    say_json(
        {
            "variants": variants_json(results),
            "comparisons": [it.as_json() for it in comparisons],
            "trends": [
                {"key": it.key, "measure": it.measure.key, "p": it.p, "verdict": it.verdict}
                | it.change.as_json("change")
                for it in trends.trends_of(variants, results)
            ],
            "crashes": [{"variant": index, "seed": run.seed, "error": run.error} for index, run in crashed],
        }
    )


def _say(variants: Sequence[Variant], results: list[VariantResult], comparisons: list[Comparison]) -> None:
    rows, blue = list[tuple[object, ...]](), comparing.MEASURES[0]
    for index, (variant, result) in enumerate(zip(variants, results, strict=True)):
        runs = max(1, result.runs)
        wins = [f"{count} ({count / runs:.0%})" for count in result.wins.values()]
        wins.insert(1, blue.levels(blue.estimate(variant, result)) if result.runs else "")
        time = clock((result.median_ticks or 0) * variant.setup.content.rules.time.tick)
        each = f"{result.rounds_fired / runs:.0f}", f"{result.casualties / runs:.1f}"
        rows.append((f"{letter(index)}: {variant.name}", result.runs, *wins, time, *each))
    headings = ("Variant", "Runs", "Blue", "95% interval", "Red", "Draw", "Median time", "Rounds", "Casualties")
    say_table(headings, rows)
    for index in range(1, len(variants)):
        say(f"\n{letter(index)} against A, seed by seed")
        if own := [_row(it.measure, it.verdict, it.difference) for it in comparisons if it.variant == index]:
            say_table(("Measure", "Verdict", "Difference", "95% interval"), own, words=2)
        for line in comparing.statement(index, results, comparisons):
            say(wrapped(line))
    if comparisons:
        say("\n" + wrapped(comparing.caution(comparisons)))
    found = trends.trends_of(variants, results)
    for key in trends.ranged_keys(variants):
        say(f"\nThe trend across {key}")
        if rows := [_row(it.measure, it.verdict, it.change) for it in found if it.key == key]:
            say_table(("Measure", "Verdict", "End to end", "95% interval"), rows, words=2)
        for line in trends.statement(key, found):
            say(wrapped(line))


def _row(measure: Measure, verdict: Verdict, found: Estimate) -> tuple[object, ...]:
    return measure.name, comparing.VERDICTS[verdict], measure.change(found.value), measure.changes(found)
