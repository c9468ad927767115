"""`lab`."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from defilade import stopping
from defilade.cli.exit_codes import BAD_INPUT, INTERRUPTED
from defilade.cli.output import clock, deliver, note, say, say_json, say_table
from defilade.errors import DefiladeError
from defilade.lab import comparing
from defilade.lab.batch import Fought, fight_all, variants_of
from defilade.lab.comparing import Comparison
from defilade.lab.reproducing import Request
from defilade.lab.results import Variant, VariantResult, as_csv, letter, summarise
from defilade.records.writing import check_writable, write_file

_KEYS = ("set", "runs", "wins", "median_ticks", "rounds_fired", "casualties")
_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Outputs:
    csv: str | None
    report: str | None
    as_json: bool


def run(request: Request, jobs: int | None, scheduler: str | None, outputs: Outputs) -> None:
    """The battles that were finished are reported, however the batch ends."""
    for path in (outputs.csv, outputs.report):
        if path is not None:
            check_writable(path)
    if outputs.csv and outputs.report and Path(outputs.csv).resolve() == Path(outputs.report).resolve():
        raise DefiladeError(f"--csv and --report both name {outputs.csv}. Give each a file of its own.")
    variants = variants_of(request.battle, request.mods, request.settings, request.vary)
    for warning in dict.fromkeys(warning for variant in variants for warning in variant.setup.warnings):
        note(f"warning: {warning}")
    fought: list[Fought] = []
    code, total = 0, len(variants) * len(request.seeds)
    battles = fight_all(variants, request.seeds, request.ai, jobs, scheduler, stories=outputs.report is not None)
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
                        note(f"Seed {seed} of {variant.name} crashed, and is left out. {battle.run.error}")
                        note(f"  {request.sim(variant, seed)}")
        except (KeyboardInterrupt, DefiladeError) as cause:
            if not fought and isinstance(cause, DefiladeError):
                raise
            code = BAD_INPUT if isinstance(cause, DefiladeError) else stop.exit_code or INTERRUPTED
            note(f"Stopped after {len(fought)} of {total} battles. {cause}")
        if fought:
            _deliver(request, variants, fought, outputs)
    raise typer.Exit(code)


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


def _say_json(_: Sequence[Variant], results: list[VariantResult], comparisons: list[Comparison]) -> None:
    crashed = [(index, run) for index, result in enumerate(results) for run in result.battles if run.error]
    say_json(
        {
            "variants": [{key: getattr(result, key) for key in _KEYS} for result in results],
            "comparisons": [
                {"variant": it.variant, "measure": it.measure.key, "pairs": it.pairs, "p": it.p, "verdict": it.verdict}
                | {
                    key: value if math.isfinite(value) else None
                    for key, value in zip(("difference", "low", "high"), it.difference, strict=True)
                }
                for it in comparisons
            ],
            "crashes": [{"variant": index, "seed": run.seed, "error": run.error} for index, run in crashed],
        }
    )


def _say(variants: Sequence[Variant], results: list[VariantResult], comparisons: list[Comparison]) -> None:
    rows, blue = [], comparing.MEASURES[0]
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
        if own := [it for it in comparisons if it.variant == index]:
            say_table(("Measure", "Verdict", "Difference", "95% interval"), map(_row, own), words=2)
        for line in comparing.statement(index, results, comparisons):
            say(textwrap.fill(line, _WIDTH))
    if comparisons:
        say("\n" + textwrap.fill(comparing.caution(comparisons), _WIDTH))


def _row(it: Comparison) -> tuple[str, ...]:
    measure, found = it.measure, it.difference
    return measure.name, comparing.VERDICTS[it.verdict], measure.change(found.value), measure.changes(found)
