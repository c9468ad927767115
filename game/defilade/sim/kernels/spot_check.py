"""One spotting check, compiled. Most are settled before a ray is cast, and most rays before they arrive."""

from math import sqrt
from typing import Any

import numpy as np

from defilade.jit import Floats, inline_kernel, kernel
from defilade.terrain.optics import TINY, Grid, overstated, smoke_between, trace

# The terms of a check. Exposure and screening depend on what lies between the men, and `unscreened` gives the rest.
TERMS = ("Range", "Exposure", "Screened", "Motion", "Camouflage", "Firing", "Light", "Facing", "Observer", "Known")
Tables = tuple[Floats, Floats, Floats, Floats]  # terms by range and by exposure, chances, and `least_totals`
Ends = tuple[float, float, float, float, float, float, float]  # the eye, and then the target's feet and his height
MEMO = 12  # numbers that are kept of a ray
_BEFORE, _AFTER = 4.0, 16.0  # metres either side of where a ray failed
_GRADES = 256
_SPARE = 0.001  # more than rounding could account for


@inline_kernel
def step(steps: Floats, value: float) -> float:
    row = 0
    for limit in range(len(steps) - 1):
        row += value > steps[limit, 0]
    return float(steps[row, 1])


@inline_kernel
def _between(steps: Floats, value: float) -> float:
    row = 0
    for limit in range(1, len(steps) - 1):
        row += value > steps[limit, 0]
    after = min(row + 1, len(steps) - 1)
    share = min(1.0, max(0.0, (value - steps[row, 0]) / (steps[after, 0] - steps[row, 0]))) if after else 0.0
    return float(steps[row, 1] + share * (steps[after, 1] - steps[row, 1]))


@inline_kernel
def apart(man: Any, other: Any) -> float:
    return sqrt((other.x - man.x) ** 2 + (other.y - man.y) ** 2)


@kernel
def modified(numbers: Any, man: Any, target: Any, metres: float) -> float:
    """What a mod's modifiers add. `soldier_table._modifiers` has the columns."""
    both, barred, rise = man.seeing & target.seen, man.seeing_unless & target.seen_unless, target.feet - man.feet
    value, factor = 0.0, 1.0
    for bit in range(numbers.modifiers):
        rule = numbers.rules[bit]
        met = both >> bit & 1 and rule[3] <= metres <= rule[4] and rule[5] <= rise <= rule[6]
        if met and not (rule[2] and barred >> bit & 1 and rule[7] <= metres <= rule[8] and rule[9] <= rise <= rule[10]):
            value, factor = value + rule[0], factor * rule[1]
    return float((numbers.skills[man.spotting] + value) * factor - numbers.skills[man.spotting])


@inline_kernel
def unscreened(ranges: Floats, numbers: Any, man: Any, target: Any, known: float) -> tuple[float, ...]:
    metres = apart(man, target) + TINY
    ahead = ((target.x - man.x) * man.fx + (target.y - man.y) * man.fy) / metres
    apparent = _between(ranges, metres / (man.lens if ahead >= numbers.lens else 1.0))
    facing = (ahead < numbers.ahead) * (numbers.aside if ahead >= -numbers.ahead else numbers.behind)
    keen = man.keen + (modified(numbers, man, target, metres) if man.seeing & target.seen else 0.0)
    return apparent, target.motion, target.camouflage, target.flash, target.light, facing, keen, known


@inline_kernel
def added(terms: tuple[float, ...]) -> float:
    return ((terms[0] + terms[1]) + (terms[2] + terms[3])) + ((terms[4] + terms[5]) + (terms[6] + terms[7]))


@inline_kernel
def chance_at(chances: Floats, man: Any, target: Any, total: float) -> float:
    last = chances.shape[2] - 1
    return float(chances[man.spotting, target.hiding, max(0, min(last, int(np.floor(total + 0.5)) + last // 2))])


@inline_kernel
def in_plain_view(numbers: Any, target: Any, metres: float, rest: float) -> float:
    """The terms' total with nothing but the air between the men. `rest` is that of the `unscreened` ones."""
    return float(rest + target.exposure - numbers.density * (numbers.haze * metres))


def least_totals(chances: Floats) -> Floats:
    """By level, difficulty and 256ths of a chance: a total below which that chance is out of reach."""
    short = (chances[..., None] < np.arange(_GRADES + 1) / _GRADES).sum(axis=2)
    return np.where(short, short - 0.5 - TINY - chances.shape[2] // 2, -np.inf).astype(np.float64)


@inline_kernel
def _too_little(exposures: Floats, term: float) -> float:
    """The share of a man up to which the term for his exposure is sure to be lower than this."""
    share = 0.0
    for row in range(len(exposures) - 1):
        if exposures[row, 1] >= term:
            break
        share = exposures[row, 0] - _SPARE
    return max(0.0, share)


@inline_kernel
def _cast(grid: Grid, numbers: Any, ends: Ends, least: float, enough: float, memo: Floats) -> None:
    """Most rays fail where the last one did. A stretch that hides him with some to spare makes the rest needless."""
    skip, most = (memo[10] - _BEFORE, memo[10] + _AFTER) if memo[10] > 2 * _BEFORE else (0.0, 1e9)
    while True:
        spare = _SPARE if skip else 0.0
        low, high, density, _, at = trace(grid, *ends, numbers.peer, least - spare, enough + spare, 0.0, skip, most)
        if not skip or density == np.inf or high - low <= least - spare:
            break
        skip, most = 0.0, 1e9
    memo[6], memo[7], memo[8], memo[10], memo[11] = low, high, density, at, 0.0
    if density == np.inf:
        memo[9] = enough
    elif high - low <= least:
        memo[8], memo[9], memo[11] = np.inf, np.inf, least
    else:
        memo[9], memo[10] = -1.0 if overstated(low, high, density) else density, 0.0


@inline_kernel
def look(
    grid: Grid, smoke: Floats, tables: Tables, numbers: Any, man: Any, target: Any, rest: float, need: float,
    exact: bool, memo: Floats,
) -> tuple[float, float, float]:  # fmt: skip
    """The chance that `man` spots `target`, the share of a standing man that shows, and the term for screening.

    Unless `exact`, the chance is only right about whether it passes `need`, which spares most of a ray.
    `memo` keeps one ray's ends and results, for men who stay put: the bottom and top of what shows, the density, and
    the density of that part alone (−1 until needed) or else the density at which the ray was given up; where it
    failed; and the least of him that it was looking for, if it gave up for that.
    """
    (_, exposures, chances, totals), metres = tables, apart(man, target)
    ends, fresh = (man.x, man.y, man.feet + (man.top - numbers.eye), target.x, target.y, target.feet, target.top), False
    for index, end in enumerate(ends[:5] + ends[6:]):
        fresh |= memo[index] != end
        memo[index] = end
    if fresh or memo[8] == np.inf:
        spare = in_plain_view(numbers, target, metres, rest) - totals[man.spotting, target.hiding, int(need * _GRADES)]
        enough = min(numbers.opaque, spare / numbers.density) + 0.01
        least = _too_little(exposures, target.exposure - spare) * numbers.standing
        if fresh or enough > memo[9] or least < memo[11]:
            _cast(grid, numbers, ends, least, enough, memo)
    share = (memo[7] - memo[6]) / numbers.standing
    if share <= 0 or memo[8] == np.inf:
        return 0.0, 0.0, 0.0
    haze = numbers.haze * metres + smoke_between(smoke, man.x, man.y, target.x, target.y)
    total = rest + step(exposures, share)
    if chance_at(chances, man, target, total - numbers.density * haze) < need:
        return 0.0, 0.0, 0.0
    chance = chance_at(chances, man, target, total - numbers.density * (haze + memo[8]))
    if not exact and chance > need and haze + memo[8] < numbers.opaque:
        return chance, share, 0.0
    if memo[9] < 0:
        memo[9] = trace(grid, *ends, numbers.peer, 0.0, numbers.opaque, memo[6], 0.0, 1e9)[2]
    screened = -numbers.density * (haze + memo[9])
    chance = chance_at(chances, man, target, total + screened)
    return (chance, share, screened) if chance >= numbers.floor and haze + memo[9] < numbers.opaque else (0.0, 0.0, 0.0)
