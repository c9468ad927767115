"""A batch as one HTML page, which needs no other file and runs no script."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from defilade.content.catalogue import Content
from defilade.lab import charts, comparing, maps, question_charts, statistics, trends
from defilade.lab.batch import Fought, ground_key
from defilade.lab.charts import COLOURS, Series, short
from defilade.lab.pages import embedded, page
from defilade.lab.reproducing import Request, typical_and_extreme
from defilade.lab.results import Variant, VariantResult, finished, letter, summarise, written

_HEATS = {"went": "Where men went", "fired": "Where they fired from", "fell": "Where they fell"}
_MOST_WEAPONS = 10  # in a plot


def report(request: Request, variants: Sequence[Variant], fought: Sequence[Fought]) -> str:
    """The same battles give the same page, in whatever order they ended."""
    fought = sorted(fought, key=lambda each: (each.run.seed, each.variant))
    results = summarise(variants, [(each.variant, each.run) for each in fought])
    comparisons, setup = comparing.compare(variants, results), variants[0].setup
    usable = [index for index, result in enumerate(results) if result.runs]
    plotted = {
        index: Series(
            label=short(f"{letter(index)}  {', '.join(map(written, variants[index].set.values()))}"),
            colour=colour,
            result=results[index],
            seconds=[run.ticks * variants[index].setup.content.rules.time.tick for run in finished(results[index])],
            stories=[each.story for each in fought if each.variant == index and each.story],
        )
        for index, colour in zip(usable, COLOURS, strict=False)
    }
    names = _weapon_names(plotted, variants)
    return page(
        "report.html",
        request,
        setup,
        trends=trends.trends_of(variants, results),
        trend_charts=_trend_charts(variants, results) if usable else {},
        trend_statement=trends.statement,
        variants=variants,
        results=results,
        fought=len(fought),
        crashes=[each for each in fought if each.run.error],
        measures=comparing.measures_of(results),
        comparisons=comparisons,
        compared={(each.variant, each.measure.key): each for each in comparisons},
        plotted=plotted,
        unplotted=len(usable) - len(plotted),
        charts=_charts(list(plotted.values()), names) if plotted else {},
        weapons=[(name, {i: _weapon(key, each) for i, each in plotted.items()}) for key, name in names.items()],
        dice={index: _dice(each) for index, each in plotted.items()},
        picks={index: typical_and_extreme(finished(results[index])) for index in usable},
        **_maps(plotted, variants),
        letter=letter,
    )


def _trend_charts(variants: Sequence[Variant], results: Sequence[VariantResult]) -> dict[str, str]:
    with charts.style():
        return {
            key: embedded(charts.picture(question_charts.trend(key, values, variants, results), "svg"), "svg+xml")
            for key, values in trends.ranged_keys(variants).items()
        }


def _charts(series: Sequence[Series], names: dict[str, str]) -> dict[str, str]:
    deadliest = {key: short(name) for key, name in list(names.items())[:_MOST_WEAPONS]}
    with charts.style():
        figures = {
            "wins": charts.wins(series),
            "duration": charts.duration(series),
            "casualties": charts.casualties(series),
            "locations": charts.locations(series),
            "weapons": charts.weapons(series, deadliest),
            "fairness": charts.fairness(series),
        }
        return {name: embedded(charts.picture(figure, "svg"), "svg+xml") for name, figure in figures.items()}


def _weapon_names(plotted: dict[int, Series], variants: Sequence[Variant]) -> dict[str, str]:
    """By id, the deadliest first."""
    felled, names = Counter[str](), dict[str, str]()
    for index, each in plotted.items():
        felled.update(each.total("felled"))
        for key in each.total("rounds") | each.total("wounds"):
            names.setdefault(key, _name_in(variants[index].setup.content, key))
    return {key: names[key] for key in sorted(names, key=lambda key: (-felled[key], key))}


def _name_in(content: Content, key: str) -> str:
    thing = content.weapons.get(key) or content.explosives.get(key) or content.blades.get(key)
    return thing.name if thing else key


def _weapon(key: str, series: Series) -> dict[str, float]:
    """Means of a battle, then totals of its aimed shots."""
    counts = ("rounds", "wounds", "felled")
    means = {name: sum(getattr(story, name)[key] for story in series.stories) / series.result.runs for name in counts}
    return means | _dice(series, key)


def _dice(series: Series, weapon: str | None = None) -> dict[str, float]:
    """`leeway` is how far fair dice may stray from the expected hits, 19 times in 20."""

    def aimed(counter: str) -> Iterator[tuple[float, int]]:
        for story in series.stories:
            yield from ((p, count) for (key, p), count in getattr(story, counter).items() if weapon in (None, key))

    return {
        "shots": sum(count for _, count in aimed("shots")),
        "hits": sum(count for _, count in aimed("hits")),
        "expected": math.fsum(p * count for p, count in aimed("shots")),
        "leeway": statistics.Z * math.sqrt(math.fsum(p * (1 - p) * count for p, count in aimed("shots"))),
    }


def _maps(plotted: dict[int, Series], variants: Sequence[Variant]) -> dict[str, Any]:
    """Variants on the same ground share one picture of it."""
    setups = {index: variants[index].setup for index in plotted}
    firsts: dict[bytes, int] = {}
    grounds = {index: firsts.setdefault(ground_key(setup), index) for index, setup in setups.items()}
    heats = {}
    for name, title in _HEATS.items() if plotted else ():
        grids = [maps.heat(each.total(name), setups[index], each.result.runs) for index, each in plotted.items()]
        heats[title] = {i: embedded(png, "png") for i, png in zip(plotted, maps.overlays(grids), strict=True)}
    backdrops = {index: embedded(maps.backdrop(setups[index]), "jpeg") for index in firsts.values()}
    return {"grounds": grounds, "backdrops": backdrops, "heats": heats}
