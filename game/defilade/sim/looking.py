"""The spotting check, compiled, over the table of men. `systems/spotting.py` acts on what it finds."""

from math import sqrt
from typing import Any

import numpy as np

from defilade.sim.rolling import mixed, uniform
from defilade.sim.shortlist import shortlist, sought
from defilade.terrain.compiled import Floats, Ints, Records, kernel, lean
from defilade.terrain.optics import TINY, Grid, overstated, smoke_between, trace

# The terms of a spotting check, in the order that `spot` fills them in.
SPOT_TERMS = ("Range", "Exposure", "Screened", "Motion", "Camouflage", "Firing", "Light", "Facing", "Observer", "Known")
Ends = tuple[float, float, float, float, float, float]  # the eye, and then the target and his height
MEMOS, MEMO = 64, 12  # rays that are kept for each observer, and the numbers in one
_BEFORE, _AFTER = 4.0, 16.0  # metres either side of where a ray failed
_SPARE = 0.001  # more than rounding could account for


@lean
def _step(steps: Floats, value: float) -> float:
    for row in range(len(steps)):
        if value <= steps[row, 0]:
            return float(steps[row, 1])
    return float(steps[-1, 1])


@lean
def _between(steps: Floats, value: float) -> float:
    for row in range(1, len(steps)):
        if value <= steps[row, 0]:
            share = max(0.0, (value - steps[row - 1, 0]) / (steps[row, 0] - steps[row - 1, 0]))
            return float(steps[row - 1, 1] + share * (steps[row, 1] - steps[row - 1, 1]))
    return float(steps[-1, 1])


@lean
def _chance(chances: Floats, level: int, difficulty: int, terms: Floats) -> float:
    total = 0.0
    for term in terms:
        total += term
    last = chances.shape[2] - 1
    return float(chances[level, difficulty, min(last, max(0, int(np.floor(total + 0.5)) + last // 2))])


@lean
def _spare(chances: Floats, level: int, difficulty: int, terms: Floats, need: float) -> float:
    """How much could be taken off the terms before the chance fell below `need`."""
    low, high, total = 0, chances.shape[2] - 1, 0.0
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if chances[level, difficulty, middle] < need else (low, middle)
    for term in terms:
        total += term
    return total + 0.5 + TINY - (low - chances.shape[2] // 2) if low else np.inf


@lean
def _too_little(exposures: Floats, term: float) -> float:
    """The share of a man up to which the term for his exposure is sure to be lower than this."""
    share = 0.0
    for row in range(len(exposures) - 1):
        if exposures[row, 1] >= term:
            break
        share = exposures[row, 0] - _SPARE
    return max(0.0, share)


@lean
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


@lean
def spot(
    grid: Grid, smoke: Floats, tables: tuple[Floats, Floats, Floats], numbers: Any, man: Any, target: Any,
    known: float, roll: float, exact: bool, terms: Floats, memo: Floats,
) -> tuple[float, float]:  # fmt: skip
    """The chance that `man` spots `target`, and the share of a standing man that shows. Fills in `terms`.

    Unless `exact`, the chance is only right about which side of `roll` it lies, which spares most rays.
    `memo` keeps one ray's ends and results, for men who stay put: the bottom and top of what shows, the density, and
    the density of that part alone (−1 until needed) or else the density at which the ray was given up; where it
    failed; and the least of him that it was looking for, if it gave up for that.
    """
    ends, fresh = (man.x, man.y, man.top - numbers.eye, target.x, target.y, target.top), False
    for index in range(6):
        fresh |= memo[index] != ends[index]
    if not fresh and memo[7] <= memo[6]:
        return 0.0, 0.0
    ranges, exposures, chances = tables
    dx, dy = target.x - man.x, target.y - man.y
    metres = sqrt(dx * dx + dy * dy) + TINY
    ahead = (dx * man.fx + dy * man.fy) / metres
    terms[0] = _between(ranges, metres / (man.lens if ahead >= numbers.lens else 1.0))
    haze, need = numbers.haze * metres, numbers.floor if exact else max(numbers.floor, roll)
    terms[1], terms[2] = _step(exposures, target.top / numbers.standing), -numbers.density * haze
    terms[3], terms[4], terms[5], terms[6] = target.motion, target.camouflage, target.flash, target.light
    terms[7] = 0.0 if ahead >= numbers.ahead else numbers.aside if ahead >= -numbers.ahead else numbers.behind
    terms[8], terms[9] = man.keen, known
    if _chance(chances, man.spotting, target.hiding, terms) < need:
        return 0.0, 0.0  # hopeless even in plain view
    for index in range(6):
        memo[index] = ends[index]
    if fresh or memo[8] == np.inf:
        spare = _spare(chances, man.spotting, target.hiding, terms, need)
        enough = min(numbers.opaque, spare / numbers.density) + 0.01
        least = _too_little(exposures, terms[1] - spare) * numbers.standing
        if fresh or enough > memo[9] or least < memo[11]:
            _cast(grid, numbers, ends, least, enough, memo)
    share = (memo[7] - memo[6]) / numbers.standing
    if share <= 0 or memo[8] == np.inf:
        return 0.0, 0.0
    haze += smoke_between(smoke, man.x, man.y, target.x, target.y)
    terms[1], terms[2] = _step(exposures, share), -numbers.density * haze
    if _chance(chances, man.spotting, target.hiding, terms) < need:
        return 0.0, 0.0
    terms[2] = -numbers.density * (haze + memo[8])
    chance = _chance(chances, man.spotting, target.hiding, terms)
    if not exact and chance > need and haze + memo[8] < numbers.opaque:
        return chance, share
    if memo[9] < 0:
        memo[9] = trace(grid, *ends, numbers.peer, 0.0, numbers.opaque, memo[6], 0.0, 1e9)[2]
    terms[2] = -numbers.density * (haze + memo[9])
    chance = _chance(chances, man.spotting, target.hiding, terms)
    return (chance, share) if chance >= numbers.floor and haze + memo[9] < numbers.opaque else (0.0, 0.0)


@lean
def pair_roll(seed: int, observer: int, target: int, stirs: int, epoch: int) -> float:
    value = np.uint64(seed)
    for part in (observer, target, stirs, epoch):
        value = mixed(value + np.uint64(part) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1))
    return uniform(value)


@kernel
def observe(
    grid: Grid, smoke: Floats, tables: tuple[Floats, Floats, Floats], rules: Records, men: Records, tick: int,
    seen: Ints, cued: Ints, best: Ints, news: Records, memos: Floats, log: Floats,
) -> tuple[int, int]:  # fmt: skip
    """This tick's share of the beat's spotting checks.

    `seen[a, b]` is the beat in which a last saw b, and `cued[a, b]` the beat from which he knows to look for him.
    `best[a]` becomes the men whom a would soonest shoot at, then the nearest that he is looking for.
    `news` gets a row for each man who was seen or heard, or has cause to think again. Each roll goes into `log` while
    it has room, as (observer, target, chance, roll, the terms). Returns how many rows each of the two got.
    """
    numbers, beat = rules[0], tick // rules[0].beat + 1
    terms, wants = np.zeros(len(SPOT_TERMS)), np.zeros(best.shape[1] - 1)
    chosen, (watching, seeking) = np.zeros(numbers.checks, np.int64), np.zeros((2, numbers.checks), np.bool_)
    (reds, red_count), (blues, blue_count) = sought(men, 1), sought(men, 0)
    near_red, near_blue = np.arange(numbers.checks * 2 // 3), np.arange(numbers.checks * 2 // 3)
    logged = 0
    for index in range(len(men)):  # a man who is seen moving is lost in the tick that he goes out of sight
        news[index].saw, news[index].heard, news[index].changed, target = -1, -1, False, men[index]
        witness, due = target.witness, target.stirred >= tick - 1 or (tick + target.phase) % numbers.beat == 0
        if witness >= 0 and due and target.sought and men[witness].fit and seen[witness, index] >= max(1, beat - 2):
            memo = memos[witness, index % MEMOS]
            chance, _ = spot(
                grid, smoke, tables, numbers, men[witness], target, numbers.watched, 0.0, False, terms, memo
            )
            news[index].saw = witness if chance > 0 else -1
    for observer in range(len(men)):
        man = men[observer]
        if (tick + man.phase) % numbers.beat:
            continue
        first, rumour = best[observer, 0], best[observer, -1]
        best[observer], wants[:], nearest = -1, 0.0, 1e9
        if not man.fit or man.lost:
            continue
        pool, enemies, nearby = (blues, blue_count, near_blue) if man.side else (reds, red_count, near_red)
        count, few = shortlist(man, beat + observer, pool, enemies, nearby, chosen), enemies <= 2 * len(chosen)
        for place in range(count):  # these are far apart in memory, and are fetched sooner together
            saw, cue = seen[observer, chosen[place]], cued[observer, chosen[place]]
            watching[place] = (saw > 0) & (beat - saw <= 2)
            seeking[place] = (cue > 0) & (cue <= beat) & (beat - cue <= numbers.memory)
        for place in range(count):
            other, watched, told = chosen[place], watching[place], seeking[place]
            target = men[other]
            known = numbers.watched if watched else numbers.told if told else 0.0
            metres = sqrt((target.x - man.x) ** 2 + (target.y - man.y) ** 2)
            epoch = (tick + 7 * observer + 13 * other) // numbers.keep
            roll = pair_roll(numbers.seed, observer, other, man.stirs << 24 | target.stirs, epoch)
            # A man who is checked in rotation has his next turn too late for his ray to be worth keeping.
            memo = memos[observer, MEMOS if place >= len(nearby) and not few else other % MEMOS]
            chance, share = spot(grid, smoke, tables, numbers, man, target, known, roll, len(log) > 0, terms, memo)
            if chance > 0 and logged < len(log):
                log[logged, 0], log[logged, 1], log[logged, 2], log[logged, 3] = observer, other, chance, roll
                for term in range(len(terms)):
                    log[logged, 4 + term] = terms[term]
                logged += 1
            if roll < chance:
                seen[observer, other], news[other].saw = beat, observer
                if not watched:
                    _spread(men, numbers, observer, other, beat, cued)
                if target.fit:
                    want = target.lure * (0.3 + min(share, 1.0)) / (metres + 10) * (1.5 if target.flash > 0 else 1.0)
                    _rank(best[observer, :-1], wants, other, want * (0.7 + 0.6 * pair_roll(0, observer, other, 0, 0)))
                continue
            if watched:
                seen[observer, other], cued[observer, other] = 0, beat
            if (told or watched) and target.fit and metres < nearest:
                best[observer, -1], nearest = other, metres
            if metres < target.noise * man.hearing:
                cued[observer, other] = beat
                if news[other].heard < 0 or metres < news[other].metres:
                    news[other].heard, news[other].metres = observer, metres
        now = best[observer, 0]
        if now != first and (now < 0 or first < 0 or _distracted(men, observer, now, seen, beat)):
            news[observer].changed = True
        news[observer].changed |= rumour < 0 <= best[observer, -1]
    count = 0
    for index in range(len(men)):
        row = news[index]
        if row.saw >= 0:
            man = men[index]
            man.witness, man.known = row.saw, tick
            man.kx, man.ky = (man.x, man.y) if man.fit else (-1e9, -1e9)
        if row.saw >= 0 or row.heard >= 0 or row.changed:
            news[count] = row
            news[count].man, count = index, count + 1
    return count, logged


@lean
def _distracted(men: Records, observer: int, newcomer: int, seen: Ints, beat: int) -> bool:
    """He has lost the man in his sights, or this one is much nearer."""
    man, other = men[observer], men[newcomer]
    if man.target < 0 or seen[observer, man.target] != beat or not men[man.target].fit:
        return bool(man.target >= 0)
    to_target = (men[man.target].x - man.x) ** 2 + (men[man.target].y - man.y) ** 2
    return bool(4 * ((other.x - man.x) ** 2 + (other.y - man.y) ** 2) <= to_target)


@lean
def _rank(best: Ints, wants: Floats, target: int, want: float) -> None:
    place = len(best)
    while place > 0 and wants[place - 1] < want:
        place -= 1
        if place + 1 < len(best):
            best[place + 1], wants[place + 1] = best[place], wants[place]
    if place < len(best):
        best[place], wants[place] = target, want


@lean
def _spread(men: Records, numbers: Any, observer: int, target: int, beat: int, cued: Ints) -> None:
    """Word of a new contact goes round by voice, and by radio from anyone who has one to hand."""
    man = men[observer]
    if men[target].witness >= 0 and beat - men[target].known // numbers.beat <= 2:
        return  # a friend has him in sight, so it is going round already
    for friend in range(len(men)):
        other = men[friend]
        if other.side == man.side and other.fit and (cued[friend, target] == 0 or cued[friend, target] < beat - 1):
            if (other.x - man.x) ** 2 + (other.y - man.y) ** 2 <= numbers.voice**2:
                cued[friend, target] = beat + numbers.shout
            elif man.netted and other.netted:
                cued[friend, target] = beat + numbers.shout + numbers.radio
