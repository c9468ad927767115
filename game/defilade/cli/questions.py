"""`lab --solve` and `lab --sensitivity`."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from defilade.cli import batches
from defilade.cli.batches import Outputs
from defilade.cli.output import deliver, note, say, say_json, say_table
from defilade.errors import DefiladeError
from defilade.lab import ranges
from defilade.lab.answers import Question, table_of
from defilade.lab.batch import Fought, fight_rounds, variant_at, variants_of
from defilade.lab.comparing import Measure, measure_called
from defilade.lab.costs import cost
from defilade.lab.reproducing import Request
from defilade.lab.results import as_csv, summarise
from defilade.lab.screening import Screening
from defilade.lab.solving import Solving
from defilade.lab.statistics import Estimate
from defilade.records.writing import write_file


def run(request: Request, jobs: int | None, scheduler: str | None, outputs: Outputs) -> None:
    outputs.check()
    question = _solving(request) if request.solve is not None else _screening(request)
    batches.warn(question.variants)
    total = len(question.seeds)
    battles = fight_rounds(question.variants, question.rounds, total, request.ai, jobs, scheduler)
    note(batches.wrapped(question.plan))
    note(f"At most {cost(question.variants[0].setup, request.ai, total, jobs, scheduler)}")
    batches.fight(request, question.variants, battles, total, partial(_deliver, request, question, outputs))


def _solving(request: Request) -> Solving:
    key, _, text = (part.strip() for part in (request.solve or "").partition("="))
    if not key or not (ends := ranges.ends_of(text)):
        raise DefiladeError(
            f"--solve: expected KEY=LOW..HIGH, such as weapons.m16.sights=-10..10, found {request.solve!r}."
        )
    measure, text = _target(request)
    try:
        target = float(text.removesuffix("%") or (0.5 if measure.unit == "share" else "")) / 100 ** text.endswith("%")
    except ValueError:
        raise DefiladeError(
            f"--target: expected MEASURE=NUMBER, such as blue_wins=0.5 or seconds=300, found {request.target!r}."
        ) from None
    load = partial(variant_at, request.battle, request.mods, request.settings, key)
    return Solving(load, key, ends, measure, target, request.seeds)


def _screening(request: Request) -> Screening:
    measure, text = _target(request)
    if text:
        raise DefiladeError(f"--target: a screening aims at no value. Name only the figure: --target {measure.key}.")
    (base,) = variants_of(request.battle, request.mods, request.settings, {})
    return Screening(base.setup, request.sensitivity or "", measure, request.seeds)


def _target(request: Request) -> tuple[Measure, str]:
    name, _, text = ("blue_wins" if request.target is None else request.target).partition("=")
    return measure_called(name), text.strip()


def _deliver(request: Request, question: Question, outputs: Outputs, fought: Sequence[Fought], stopped: bool) -> None:
    def rows() -> None:
        if outputs.csv:
            results = summarise(question.variants, [(each.variant, each.run) for each in fought])
            write_file(outputs.csv, as_csv(results).encode(errors="replace"))

    def page() -> None:
        if outputs.report:
            from defilade.lab.question_report import question_report

            write_file(outputs.report, question_report(request, question, fought, stopped).encode(errors="replace"))
            note(f"Wrote {outputs.report}.")

    deliver(rows, partial(_say_json if outputs.as_json else _say, question, fought), page)


def _say(question: Question, fought: Sequence[Fought]) -> None:
    if (table := table_of(question, fought)).rows:
        say_table(table.headings, table.rows, words=table.words)
        say("")
    for line in question.statement(fought):
        say(batches.wrapped(line))


def _say_json(question: Question, fought: Sequence[Fought]) -> None:
    answer: dict[str, object]
    if isinstance(question, Solving):
        results = summarise(question.variants, [(each.variant, each.run) for each in fought])
        answer = {"solved": asdict(question.answer(fought)), "variants": batches.variants_json(results)}
    else:
        found = [asdict(it) | Estimate(it.effect, it.low, it.high).as_json("effect") for it in question.answer(fought)]
        answer = {"sensitivity": found, "screened": [factor.key for factor in question.factors]}
    crashed = sorted((run.seed, index, run.error) for index, run, _ in fought if run.error)
    crashes = [{"set": question.variants[index].set, "seed": seed, "error": error} for seed, index, error in crashed]
    say_json(answer | {"battles": len(fought), "crashes": crashes})
