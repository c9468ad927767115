"""The lab's plots. They open no window, and never read a mod's text as mathematics."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter

from defilade.lab import statistics
from defilade.lab.comparing import clock
from defilade.lab.results import VariantResult, finished
from defilade.lab.stories import Story

SIDE_COLOURS = {"blue": "#2f6fc4", "draw": "#b9b5aa", "red": "#c8423b"}
COLOURS = ("#0b7f72", "#d98200", "#7a4fb5", "#4a4a48", "#c2579b", "#7d9a1f", "#8a5a35", "#3aa6c9")  # no side's
_DASHES = ("-", (0, (7, 3)), (0, (2, 2)), (0, (8, 2, 2, 2)), (0, (14, 3)), (0, (2, 6)))
_REGIONS = ("head", "neck", "chest", "abdomen")
_BANDS = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # of hit chance: most shots are long ones
_FEWEST_SHOTS = 20  # in a band that is plotted
_STYLE: dict[Any, Any] = {
    "text.parse_math": False, "text.usetex": False, "svg.fonttype": "none", "svg.hashsalt": "defilade",
    "font.family": "sans-serif", "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"], "font.size": 9.5,
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": "#88857c", "axes.axisbelow": True,
    "grid.color": "#e7e4dc", "lines.scale_dashes": False,
    "legend.frameon": False, "figure.constrained_layout.use": True,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Series:
    """One variant's finished battles."""

    label: str
    colour: str
    result: VariantResult
    seconds: Sequence[float]
    stories: Sequence[Story]

    def total(self, counter: str) -> Counter[Any]:
        total: Counter[Any] = Counter()
        for story in self.stories:
            total.update(getattr(story, counter))
        return total


@contextmanager
def style() -> Iterator[None]:
    """Figures are both drawn and saved inside it."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a mod's letters may be missing from the font
        yield


def picture(figure: Figure, form: str) -> bytes:
    file = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(form)
    figure.savefig(file, format=form, dpi=130, metadata=undated)
    return file.getvalue()


def short(text: str, longest: int = 24) -> str:
    """As a label."""
    text = "".join(each if each.isprintable() else " " for each in text).strip()
    return text if len(text) <= longest else text[: longest - 1] + "…"


def wins(series: Sequence[Series]) -> Figure:
    figure, axes = _rows(series)
    for row, each in enumerate(series):
        left, runs = 0.0, each.result.runs
        for outcome, colour in SIDE_COLOURS.items():
            part = each.result.wins[outcome] / runs
            axes.barh(row, part, 0.62, left, color=colour)
            if part >= 0.08:
                words = f"{outcome} {part:.0%}" if part >= 0.2 else f"{part:.0%}"
                axes.text(left + part / 2, row - 0.07, words, color="white", weight="bold", ha="center", va="center")
            left += part
        blue = statistics.share(each.result.wins["blue"], runs)
        axes.plot([blue.low, blue.high], [row + 0.2] * 2, "|-", color="black", linewidth=1.5)
    axes.set(xlim=(0, 1), xlabel="Share of battles")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def duration(series: Sequence[Series]) -> Figure:
    figure, axes = _rows(series)
    for row, each in enumerate(series):
        spread = np.arange(len(each.seconds)) * 0.618 % 1 * 0.5 - 0.25
        winners = [SIDE_COLOURS[run.winner or "draw"] for run in finished(each.result)]
        minutes = np.array(each.seconds) / 60
        axes.scatter(minutes, row + spread, 14, winners, alpha=0.65, linewidths=0, rasterized=len(winners) > 1000)
        axes.vlines(float(np.median(minutes)), row - 0.36, row + 0.36, "black", linewidth=2)
    _minutes(axes)
    return figure


def casualties(series: Sequence[Series]) -> Figure:
    figure = Figure((11, 3.2))
    times = np.linspace(0, max(max(each.seconds) for each in series), 120)
    for column, axes in enumerate(figure.subplots(1, 2, sharey=True), 1):
        for each in series:
            logs = [np.array(story.out) for story in each.stories]
            counts = np.array([log[np.searchsorted(log[:, 0], times, "right") - 1, column] for log in logs])
            middle = counts.mean(0)
            half = statistics.Z * counts.std(0) / np.sqrt(max(1, len(logs) - 1))
            axes.plot(times / 60, middle, color=each.colour, label=each.label)
            axes.fill_between(times / 60, middle - half, middle + half, color=each.colour, alpha=0.15, linewidth=0)
        side = ("blue", "red")[column - 1]
        axes.set_title(f"{side.title()} casualties", color=SIDE_COLOURS[side], loc="left", weight="bold")
        axes.grid(axis="y")
        _minutes(axes)
    figure.axes[0].set(ylabel="Men out of the fight", ylim=(0, None))
    figure.axes[0].legend(loc="lower right")
    return figure


def locations(series: Sequence[Series]) -> Figure:
    shares = []
    for each in series:
        parts, regions = each.total("parts"), dict.fromkeys([*_REGIONS, "arms", "legs"], 0.0)
        for part, count in parts.items():
            regions[part if part in _REGIONS else "arms" if part.endswith("arm") else "legs"] += count
        shares.append({name.title(): count / max(1, parts.total()) for name, count in regions.items()})
    figure = _bars(series, list(shares[0]), [list(each.values()) for each in shares], "Share of wounds")
    figure.axes[0].xaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


def weapons(series: Sequence[Series], names: Mapping[str, str]) -> Figure:
    totals = [each.total("felled") for each in series]
    values = [[felled[name] / each.result.runs for name in names] for each, felled in zip(series, totals, strict=True)]
    return _bars(series, list(names.values()), values, "Men felled in a battle")


def fairness(series: Sequence[Series]) -> Figure:
    figure = Figure((5.5, 3.8))
    axes = figure.subplots()
    axes.axline((0, 0), (0.01, 0.01), color="#88857c", linewidth=1, linestyle="--")
    for each in series:
        hits, bands = each.total("hits"), np.zeros((len(_BANDS) + 1, 3))
        for shot, count in sorted(each.total("shots").items()):
            bands[np.searchsorted(_BANDS, shot[1])] += count, count * shot[1], hits[shot]
        bands = bands[bands[:, 0] >= _FEWEST_SHOTS]
        found = np.array([statistics.share(int(hit), int(count)) for count, _, hit in bands]).reshape(-1, 3)
        axes.vlines(bands[:, 1] / bands[:, 0], found[:, 1], found[:, 2], each.colour)
        axes.plot(bands[:, 1] / bands[:, 0], found[:, 0], "o", color=each.colour, markersize=4, label=each.label)
    axes.set(xlabel="Chance shown", ylabel="Share that hit", xlim=(0, None), ylim=(0, None))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid()
    axes.legend(loc="upper left")
    return figure


def odds(title: str, metres: Sequence[float], curves: Mapping[str, Mapping[str, Sequence[float]]]) -> Figure:
    """`curves` has the chances by weapon and then by skill."""
    figure = Figure((9, 5))
    axes, lines = figure.subplots(), {}
    for number, (weapon, skills) in enumerate(curves.items()):
        for level, (skill, chances) in enumerate(skills.items()):
            colour, dashes = (number, level) if len(curves) > 1 else (level, 0)
            look: dict[str, Any] = {"color": COLOURS[colour % len(COLOURS)], "linestyle": _DASHES[dashes]}
            width = 1.4 + 3.0 * (len(curves) - 1 - number) / len(curves)  # so that equal curves all show
            lines[f"{weapon}, {skill}"] = axes.plot(metres, chances, linewidth=width, **look)[0]
    axes.set(xlabel="Range (m)", ylabel="Chance to hit", xlim=(0, metres[-1]), ylim=(0, 1.02))
    axes.set_title(title, loc="left")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    figure.legend(list(lines.values()), list(lines), loc="outside right upper", handlelength=3.5)
    return figure


def _rows(series: Sequence[Series]) -> tuple[Figure, Axes]:
    figure = Figure((5.5, 0.9 + 0.65 * len(series)))
    axes = figure.subplots()
    axes.set_yticks(range(len(series)), [each.label for each in series])
    axes.set_ylim(len(series) - 0.5, -0.5)
    return figure, axes


def _bars(series: Sequence[Series], names: Sequence[str], values: Sequence[Sequence[float]], meaning: str) -> Figure:
    figure = Figure((5.5, max(3.8, 1 + 0.12 * len(names) * len(series))))
    axes, thick = figure.subplots(), 0.8 / len(series)
    for number, (each, row) in enumerate(zip(series, values, strict=True)):
        axes.barh(np.arange(len(names)) - 0.4 + thick * (number + 0.5), row, thick, color=each.colour, label=each.label)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel=meaning, xlim=(0, None))
    axes.invert_yaxis()
    axes.grid(axis="x")
    figure.legend(loc="outside upper left", ncols=2)
    return figure


def _minutes(axes: Axes) -> None:
    axes.set(xlim=(0, None), xlabel="Minutes and seconds")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda minutes, _: clock(round(minutes * 60))))
