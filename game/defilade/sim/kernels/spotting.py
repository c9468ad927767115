"""Each man's look round, compiled, over the table of men. `systems/spotting.py` acts on what it finds."""

from typing import Any

import numpy as np

from defilade.jit import Floats, Ints, Records, inline_kernel, kernel
from defilade.sim.kernels.rng import mixed, uniform
from defilade.sim.kernels.spot_candidates import shortlist, sought
from defilade.sim.kernels.spot_check import Tables, added, apart, chance_at, in_plain_view, look, step, unscreened
from defilade.terrain.optics import Grid

MEMOS = 64  # rays that are kept for each observer


@inline_kernel
def pair_roll(seed: int, observer: int, target: int, stirs: int, epoch: int) -> float:
    value = np.uint64(seed)
    for part in (observer, target, stirs, epoch):
        value = mixed(value + np.uint64(part) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1))
    return uniform(value)


@kernel
def observe(
    grid: Grid, smoke: Floats, tables: Tables, rules: Records, men: Records, tick: int,
    seen: Ints, cued: Ints, best: Ints, news: Records, memos: Floats, log: Floats,
) -> tuple[int, int]:  # fmt: skip
    """This tick's share of the beat's spotting checks.

    `seen[a, b]` is the beat in which a last saw b, and `cued[a, b]` the beat from which he knows to look for him.
    `best[a]` becomes the men whom a would soonest shoot at, then the nearest that he is looking for.
    `news` gets a row for each man who was seen or heard, or has cause to think again. Each roll goes into `log` while
    it has room, as (observer, target, chance, roll, the terms). Returns how many rows each of the two got.
    """
    numbers, beat = rules[0], tick // rules[0].beat + 1
    (ranges, exposures, chances, _), exact, wants = tables, len(log) > 0, np.zeros(best.shape[1] - 1)
    chosen, (watching, seeking, hopeful) = np.zeros(numbers.checks, np.int64), np.zeros((3, numbers.checks), np.bool_)
    rolls, known, rests, gaps = np.zeros((4, numbers.checks))
    (reds, red_count), (blues, blue_count) = sought(men, 1), sought(men, 0)
    near_red, near_blue = np.arange(numbers.checks * 2 // 3), np.arange(numbers.checks * 2 // 3)
    logged = 0
    for index in range(len(men)):  # a man who is seen moving is lost in the tick that he goes out of sight
        news[index].saw, news[index].heard, news[index].changed, target = -1, -1, False, men[index]
        witness, due = target.witness, target.stirred >= tick - 1 or (tick + target.phase) % numbers.beat == 0
        if witness >= 0 and due and target.sought and men[witness].fit and seen[witness, index] >= max(1, beat - 2):
            man, memo = men[witness], memos[witness, index % MEMOS]
            rest = added(unscreened(ranges, numbers, man, target, numbers.watched))
            if look(grid, smoke, tables, numbers, man, target, rest, numbers.floor, False, memo)[0] > 0:
                news[index].saw = witness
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
            other = chosen[place]
            epoch = (tick + 7 * observer + 13 * other) // numbers.keep
            rolls[place] = pair_roll(numbers.seed, observer, other, man.stirs << 24 | men[other].stirs, epoch)
        for place in range(count):  # with no branch in it, the processor works on several at once
            known[place] = numbers.watched if watching[place] else numbers.told * seeking[place]
            target = men[chosen[place]]
            gaps[place] = apart(man, target)
            rests[place] = added(unscreened(ranges, numbers, man, target, known[place]))
            at_best = chance_at(chances, man, target, in_plain_view(numbers, target, gaps[place], rests[place]))
            hopeful[place] = (at_best >= numbers.floor) & (exact | (at_best > rolls[place]))
        for place in range(count):
            other, watched, told, roll = chosen[place], watching[place], seeking[place], rolls[place]
            target, metres, rest, chance, share = men[other], gaps[place], rests[place], 0.0, 0.0
            if hopeful[place]:
                memo = memos[observer, other % MEMOS if watched or few else MEMOS]  # the rest are seldom asked again
                need = numbers.floor if exact else max(numbers.floor, roll)
                chance, share, screened = look(grid, smoke, tables, numbers, man, target, rest, need, exact, memo)
                if chance > 0 and logged < len(log):
                    terms = unscreened(ranges, numbers, man, target, known[place])
                    row = (float(observer), float(other), chance, roll, terms[0], step(exposures, share), screened)
                    for column, value in enumerate(row + terms[1:]):
                        log[logged, column] = value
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
        news[observer].changed |= now < 0 and rumour < 0 <= best[observer, -1]
    count = 0
    for index in range(len(men)):
        item = news[index]
        if item.saw >= 0:
            man = men[index]
            man.witness, man.known = item.saw, tick
            man.kx, man.ky = (man.x, man.y) if man.fit else (-1e9, -1e9)
        if item.saw >= 0 or item.heard >= 0 or item.changed:
            news[count] = item
            news[count].man, count = index, count + 1
    return count, logged


@inline_kernel
def _distracted(men: Records, observer: int, newcomer: int, seen: Ints, beat: int) -> bool:
    """He has lost the man in his sights, or this one is much nearer."""
    man, other = men[observer], men[newcomer]
    if man.target < 0 or seen[observer, man.target] != beat or not men[man.target].fit:
        return bool(man.target >= 0)
    to_target = (men[man.target].x - man.x) ** 2 + (men[man.target].y - man.y) ** 2
    return bool(4 * ((other.x - man.x) ** 2 + (other.y - man.y) ** 2) <= to_target)


@inline_kernel
def _rank(best: Ints, wants: Floats, target: int, want: float) -> None:
    place = len(best)
    while place > 0 and wants[place - 1] < want:
        place -= 1
        if place + 1 < len(best):
            best[place + 1], wants[place + 1] = best[place], wants[place]
    if place < len(best):
        best[place], wants[place] = target, want


@inline_kernel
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
