"""`lab`."""

from collections.abc import Sequence
from contextlib import closing

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from defilade.battle import Commanders
from defilade.cli import BAD_INPUT, INTERRUPTED
from defilade.cli.output import clock, note, say_json, say_table
from defilade.errors import DefiladeError
from defilade.lab.batch import fight_all
from defilade.lab.results import Run, Variant, VariantResult, as_csv, summarise, written
from defilade.lab.workers import processors
from defilade.records.writing import check_writable, write_file

_KEYS = ("set", "runs", "wins", "median_ticks", "rounds_fired", "casualties")


def run(
    variants: Sequence[Variant], seeds: range, ai: Commanders, jobs: int | None, csv: str | None, as_json: bool
) -> None:
    """The battles that were finished are reported, however the batch ends."""
    if csv is not None:
        check_writable(csv)
    for warning in dict.fromkeys(warning for variant in variants for warning in variant.setup.warnings):
        note(f"warning: {warning}")
    runs: list[tuple[int, Run]] = []
    code, total = 0, len(variants) * len(seeds)
    columns = ("Battles", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True))
    try:
        with (
            Progress(*columns, console=Console(stderr=True), redirect_stdout=False, refresh_per_second=2) as progress,
            closing(fight_all(variants, seeds, ai, jobs or processors())) as battles,
        ):
            task = progress.add_task("", total=total)
            for index, battle in battles:
                runs.append((index, battle))
                progress.advance(task)
                if battle.error:
                    code = BAD_INPUT
                    note(f"Seed {battle.seed} of {_name(variants[index])} crashed, and is left out. {battle.error}")
    except (KeyboardInterrupt, DefiladeError) as stop:
        if not runs:
            raise
        code = INTERRUPTED if isinstance(stop, KeyboardInterrupt) else BAD_INPUT
        note(f"Stopped after {len(runs)} of {total} battles. {stop}")
    results = summarise(variants, runs)
    try:
        if csv:
            write_file(csv, as_csv(results).encode(errors="replace"))
    finally:
        _report(variants, results, as_json)
    raise typer.Exit(code)


def _report(variants: Sequence[Variant], results: list[VariantResult], as_json: bool) -> None:
    if as_json:
        say_json({"variants": [{key: getattr(result, key) for key in _KEYS} for result in results]})
        return
    rows = []
    for variant, result in zip(variants, results, strict=True):
        runs = max(1, result.runs)
        wins = [f"{count} ({count / runs:.0%})" for count in result.wins.values()]
        time = clock((result.median_ticks or 0) * variant.setup.content.rules.time.tick)
        each = f"{result.rounds_fired / runs:.0f}", f"{result.casualties / runs:.1f}"
        rows.append((_name(variant), result.runs, *wins, time, *each))
    say_table(("Variant", "Runs", "Blue", "Red", "Draw", "Median time", "Mean rounds", "Mean casualties"), rows)


def _name(variant: Variant) -> str:
    return " ".join(f"{key}={written(value)}" for key, value in variant.set.items()) or variant.setup.scenario.name
