"""The answer to `--solve` or `--sensitivity` as a table, for the terminal and the report alike."""

from collections.abc import Sequence
from typing import NamedTuple

from defilade.lab.batch import Fought
from defilade.lab.comparing import VERDICTS
from defilade.lab.screening import Screening
from defilade.lab.solving import Solving
from defilade.lab.statistics import Estimate

Question = Solving | Screening


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    words: int  # how many of the first columns are not figures


def table_of(question: Question, fought: Sequence[Fought]) -> Table:
    measure, rows = question.measure, list[tuple[str, ...]]()
    if isinstance(question, Solving):
        for value, figures in question.searched(fought).items():
            found = measure.summed(figures)
            rows.append((str(value), f"{len(figures):,}", measure.level(found.value), measure.levels(found)))
        return Table((question.key, "Battles", measure.name, "95% interval"), rows, 1)
    for it in question.answer(fought):
        tried, means = " to ".join(map(str, it.values)), " to ".join(map(measure.level, it.means))
        interval = measure.changes(Estimate(it.effect, it.low, it.high))
        rows.append((it.key, VERDICTS[it.verdict], tried, means, measure.change(it.effect), interval))
    return Table(("Key", "Verdict", "Tried from", measure.name, "Effect", "95% interval"), rows, 2)
