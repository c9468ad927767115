"""The answer to `--solve` or `--sensitivity` as one HTML page."""

from collections.abc import Sequence

from defilade.lab import charts, question_charts
from defilade.lab.answers import Question, table_of
from defilade.lab.batch import Fought
from defilade.lab.pages import embedded, page
from defilade.lab.reproducing import Request
from defilade.lab.solving import Solving


def question_report(request: Request, question: Question, fought: Sequence[Fought], stopped: bool) -> str:
    fought = sorted(fought, key=lambda each: (each.run.seed, each.variant))
    table, chart = table_of(question, fought), ""
    if table.rows:
        with charts.style():
            figure = (
                question_charts.search(question, fought)
                if isinstance(question, Solving)
                else question_charts.effects(question.answer(fought), question.measure)
            )
            chart = embedded(charts.picture(figure, "svg"), "svg+xml")
    return page(
        "question.html", request, question.variants[0].setup,
        question=question, solving=isinstance(question, Solving), lines=question.statement(fought), table=table,
        chart=chart, fought=len(fought), stopped=stopped, crashes=[each for each in fought if each.run.error],
    )  # fmt: skip
