"""The plots of a trend, a search and a screening. They are drawn inside `charts.style`."""

import math
from collections import defaultdict
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from defilade.lab.batch import Fought
from defilade.lab.charts import COLOURS, short
from defilade.lab.comparing import Measure, measure_called
from defilade.lab.results import Sensitivity, Variant, VariantResult, written
from defilade.lab.solving import Solving
from defilade.lab.statistics import Estimate

_TRENDS = ("blue_wins", "seconds", "blue_casualties", "red_casualties")
_VERDICT_COLOURS = {"real": COLOURS[0], "hint": COLOURS[1]}
_GREY = "#88857c"


def trend(key: str, values: Sequence[float], variants: Sequence[Variant], results: Sequence[VariantResult]) -> Figure:
    """A line for each combination of the other varied keys."""
    figure, lines = Figure((11, 5.6)), defaultdict[str, list[int]](list)
    for index in sorted(range(len(variants)), key=values.__getitem__):
        if results[index].runs:
            lines[", ".join(written(value) for name, value in variants[index].set.items() if name != key)].append(index)
    for measure, axes in zip(map(measure_called, _TRENDS), figure.subplots(2, 2).flat, strict=True):
        for (label, indices), colour in zip(lines.items(), COLOURS, strict=False):
            places = [values[index] for index in indices]
            middles, lows, highs = zip(
                *(_finite(measure.estimate(variants[i], results[i])) for i in indices), strict=True
            )
            axes.plot(places, middles, "o-", color=colour, markersize=4, label=short(label))
            axes.fill_between(places, lows, highs, color=colour, alpha=0.15, linewidth=0)
        _label(axes, key, values, measure)
    if len(lines) > 1:
        figure.axes[0].legend()
    return figure


def search(solving: Solving, fought: Sequence[Fought]) -> Figure:
    figure, measure, found = Figure((11, 4.4)), solving.measure, solving.answer(fought)
    axes, figures = figure.subplots(), solving.searched(fought)
    points = [_finite(measure.summed(each)) for each in figures.values()]
    axes.vlines(list(figures), [it.low for it in points], [it.high for it in points], _GREY, linewidth=1)
    sizes = [12 + 300 * len(each) / len(fought) for each in figures.values()]
    axes.scatter(list(figures), [it.value for it in points], sizes, COLOURS[3], zorder=3, label="Searched")
    axes.axhline(solving.target, color="black", linestyle="--", linewidth=1, label="Target")
    if crossing := solving.crossing(fought):
        axes.plot(crossing.values, crossing.fitted, color=COLOURS[0], label="One-way fit")
    if found.value is not None and found.low is not None and found.high is not None:
        axes.axvspan(found.low, found.high, color=COLOURS[0], alpha=0.1, linewidth=0, label="Interval of the value")
        if check := solving.check(fought):
            middle, low, high = _finite(check)
            axes.vlines(found.value, low, high, COLOURS[1], linewidth=3, zorder=4)
            axes.plot(found.value, middle, "D", color=COLOURS[1], zorder=5, label="Check on fresh seeds")
    _label(axes, solving.key, list(figures), measure)
    figure.legend(loc="outside upper right", ncols=5)
    return figure


def effects(found: Sequence[Sensitivity], measure: Measure) -> Figure:
    figure = Figure((11, 1.1 + 0.45 * len(found)))
    axes = figure.subplots()
    for row, it in enumerate(found):
        effect, low, high = _finite(Estimate(it.effect, it.low, it.high))
        axes.barh(row, effect, 0.6, color=_VERDICT_COLOURS.get(it.verdict, "#b9b5aa"))
        axes.plot([low, high], [row, row], "|-", color="black", linewidth=1.5)
    axes.set_yticks(range(len(found)), [short(f"{it.key}: {it.values[0]} to {it.values[1]}", 60) for it in found])
    axes.axvline(0, color=_GREY, linewidth=1)
    axes.set(ylim=(len(found) - 0.5, -0.5), xlabel=f"Change in {measure.name.lower()}")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: measure.change(value)))
    axes.grid(axis="x")
    return figure


def _label(axes: Axes, key: str, values: Sequence[float], measure: Measure) -> None:
    axes.set_title(measure.name, loc="left", weight="bold")
    axes.set_xlabel(short(key, 60))
    axes.set_ylim((-0.03, 1.03) if measure.unit == "share" else (0, axes.get_ylim()[1] * 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(10, steps=[1, 2, 5, 10], integer=all(it == int(it) for it in values)))
    _as_levels(axes.yaxis, measure)
    axes.grid(axis="y")


def _as_levels(axis: Axis, measure: Measure) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: measure.level(value)))


def _finite(found: Estimate) -> Estimate:
    """A single battle is drawn with no interval."""
    return found if math.isfinite(found.high) else Estimate(found.value, found.value, found.value)
