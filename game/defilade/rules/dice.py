"""Dice expressions and their exact distributions."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

MOST_DICE, MOST_SIDES = 100, 1000
USUAL_DEPTH, MOST_DEPTH = 3, 10  # further rolls of an exploding die
MOST_TO_CHOOSE_FROM = 20  # dice in a term that keeps some
MOST_SPECIAL = 600  # the highest total of the dice that keep, explode or count, which are slower to work out
_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9})(?:!(?P<depth>\d{0,9}))?"
    r"(?:k(?P<end>[hl])(?P<keep>\d{0,9}))?(?:>=(?P<target>\d{1,9}))?|(?P<constant>\d{1,6}))",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Distribution:
    """Whole numbers from `lowest` up; `up_to[i]` is the chance of `lowest + i` or less."""

    lowest: int
    up_to: tuple[float, ...]
    mean: float

    def draw(self, roll: float) -> int:
        """The value for a uniform roll in [0, 1). A higher roll never gives a lower value."""
        return self.lowest + bisect_right(self.up_to, roll)

    def at_least(self, value: int) -> float:
        index = value - self.lowest
        if index <= 0:
            return 1.0
        return 1.0 - self.up_to[index - 1] if index < len(self.up_to) else 0.0


class Pool(NamedTuple):
    """Like dice that are rolled together: one term of an expression."""

    sign: int
    dice: int
    sides: int
    depth: int  # how many times a die that shows its highest face is rolled again and added
    keep: int
    keeps_lowest: bool
    target: int | None  # the least face that counts as a success

    @property
    def plain(self) -> bool:
        return not self.depth and self.keep == self.dice and self.target is None

    @property
    def span(self) -> tuple[int, int]:
        """Its lowest and highest totals, before its sign."""
        if self.target is not None:
            return self.dice * (self.target == 1), self.dice
        return self.keep, self.keep * self.sides * (self.depth + 1)


def parse(expression: str) -> tuple[list[Pool], int]:
    """Its pools, and its constant."""
    text = expression.strip().lower().replace("−", "-").replace("≥", ">=")
    text = re.sub(r" ?([+-]|>=) ?", r"\1", " ".join(text.split()))
    text = text if text.startswith(("+", "-")) else "+" + text
    pools: list[Pool] = []
    constant = position = rolled = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None:
            special = re.search("[k!<>=x]", text)
            raise ValueError("expected dice such as 2d6+3" + (", 2d20kh1, 4d6kl3, 1d6! or 6d10>=7" if special else ""))
        sign, position = (-1 if term["sign"] == "-" else 1), term.end()
        if term["constant"]:
            constant += sign * int(term["constant"])
            continue
        count, sides = int(term["count"] or 1), int(term["sides"])
        if (rolled := rolled + count) > MOST_DICE or not 1 <= sides <= MOST_SIDES:
            raise ValueError(f"expected at most {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides")
        pool = _pool(term, sign, count, sides)
        pools += [pool] if count else []
    if sum(pool.span[1] for pool in pools if not pool.plain) > MOST_SPECIAL:
        raise ValueError(f"expected the dice that keep, explode or count to total at most {MOST_SPECIAL}")
    return pools, constant


def _pool(term: re.Match[str], sign: int, count: int, sides: int) -> Pool:
    depth, keep, target = 0, count, None
    if term["depth"] is not None:
        depth = int(term["depth"] or USUAL_DEPTH)
        if sides < 2 or not 1 <= depth <= MOST_DEPTH:
            raise ValueError(f"expected a die of 2 sides or more that explodes 1 to {MOST_DEPTH} times, such as 1d6!2")
    if term["end"]:
        keep = int(term["keep"] or 1)
        if not 1 <= keep <= count <= MOST_TO_CHOOSE_FROM:
            raise ValueError(f"expected to keep from one to all of at most {MOST_TO_CHOOSE_FROM} dice, such as 4d6kh3")
    if term["target"]:
        target = int(term["target"])
        if depth or term["end"]:
            raise ValueError("expected dice that count successes to neither explode nor be kept, such as 6d10>=7")
        if not 1 <= target <= sides:
            raise ValueError(f"expected a face of the die, 1 to {sides}, after >= (each die is compared, not the sum)")
    return Pool(sign, count, sides, depth, keep, term["end"] == "l", target)


def bounds(expression: str) -> tuple[int, int]:
    """The lowest and highest that it can roll, without working out its odds."""
    pools, constant = parse(expression)
    ends = [sorted(pool.sign * end for end in pool.span) for pool in pools]
    return constant + sum(low for low, _ in ends), constant + sum(high for _, high in ends)


@lru_cache(maxsize=1024)
def distribution(expression: str, minus: str = "0", plus: tuple[str, ...] = ()) -> Distribution:
    """`expression` and `plus`, less `minus`. Ways are counted in whole numbers, so every machine gets one table."""
    pools, lowest = [], 0
    for sign, text in ((1, expression), (-1, minus), *((1, more) for more in plus)):
        some, constant = parse(text)
        pools += [pool._replace(sign=sign * pool.sign) for pool in some]
        lowest += sign * constant
    ways = [1]
    for pool in sorted(pools, key=lambda pool: pool.plain):  # the slow ones while the table is short
        lowest += min(pool.sign * end for end in pool.span)
        if pool.plain:
            for _ in range(pool.dice):
                sums = list(accumulate(ways + [0] * (pool.sides - 1)))
                ways = [total - earlier for total, earlier in zip(sums, [0] * pool.sides + sums, strict=False)]
        else:
            ways = _added(ways, _ways(pool)[:: pool.sign])
    total = sum(ways)
    mean = lowest + sum(index * count for index, count in enumerate(ways)) / total
    return Distribution(lowest, tuple(count / total for count in accumulate(ways)), mean)


@lru_cache(maxsize=256)
def _ways(pool: Pool) -> list[int]:
    """Of rolling each total, from its lowest up."""
    die = _faces(pool)
    if pool.keep < pool.dice:
        step = -1 if pool.keeps_lowest else 1
        return _highest(die[::step], pool.dice, pool.keep)[::step]
    ways = [1]
    for _ in range(pool.dice):
        ways = _added(ways, die)
    return ways


def _faces(pool: Pool) -> list[int]:
    """The ways of each result of one die, from its lowest up."""
    sides = pool.sides
    if pool.target is not None:
        return [ways for ways in (pool.target - 1, sides - pool.target + 1) if ways]
    ways = [1] * sides
    for _ in range(pool.depth):
        ways = [sum(ways)] * (sides - 1) + [0] + ways
    return ways


def _highest(die: list[int], dice: int, keep: int) -> list[int]:
    """Goes down the faces, and counts how many of the dice show each, until enough are kept."""
    ways, lower = [0] * (keep * (len(die) - 1) + 1), sum(die)
    partial: list[dict[int, int]] = [{0: 1}] + [{} for _ in range(keep - 1)]  # by dice kept so far, and their sum
    for face, weight in reversed(list(enumerate(die))):
        lower -= weight
        for kept in reversed(range(keep)):
            left, wanted = dice - kept, keep - kept
            showing = [comb(left, count) * weight**count for count in range(left + 1)]
            rest: list[int] = [showing[count] * lower ** (left - count) for count in range(wanted, left + 1)]
            enough = sum(rest)
            for total, so_far in partial[kept].items():
                ways[total + wanted * face] += so_far * enough
                for count in range(1, wanted):
                    later, reached = partial[kept + count], total + count * face
                    later[reached] = later.get(reached, 0) + so_far * showing[count]
    return ways


def _added(first: list[int], second: list[int]) -> list[int]:
    ways = [0] * (len(first) + len(second) - 1)
    for start, count in enumerate(first):
        for index, other in enumerate(second, start):
            ways[index] += count * other
    return ways


def _checked(expression: str) -> str:
    parse(expression)
    return "".join(expression.lower().split())


Dice = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_checked)
]
