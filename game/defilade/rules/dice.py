"""Dice expressions and their exact distributions."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

MOST_DICE, MOST_SIDES = 100, 1000
_TERM = re.compile(r"([+-])(?:(\d{0,9})d(\d{1,9})|(\d{1,6}))", re.ASCII)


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


def parse(expression: str) -> tuple[list[int], int]:
    """Each die's sides (negative when subtracted), and the constant."""
    text = re.sub(r"\s*([+-])\s*", r"\1", expression.strip().lower().replace("−", "-"))
    text = text if text.startswith(("+", "-")) else "+" + text
    dice: list[int] = []
    constant = position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None:
            raise ValueError("expected dice such as 2d6+3")
        sign, position = (-1 if term[1] == "-" else 1), term.end()
        if term[4]:
            constant += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), int(term[3])
        if len(dice) + count > MOST_DICE or not 1 <= sides <= MOST_SIDES:
            raise ValueError(f"expected at most {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides")
        dice += [sign * sides] * count
    return dice, constant


@lru_cache(maxsize=1024)
def distribution(expression: str, minus: str = "0") -> Distribution:
    """`expression` less `minus`. Ways are counted in whole numbers, so the table is the same on every machine."""
    (dice, lowest), (against, constant) = parse(expression), parse(minus)
    lowest -= constant
    ways = [1]
    for die in dice + [-die for die in against]:
        sides = abs(die)
        lowest += 1 if die > 0 else die
        sums = list(accumulate(ways + [0] * (sides - 1)))
        ways = [total - earlier for total, earlier in zip(sums, [0] * sides + sums, strict=False)]
    total = sum(ways)
    return Distribution(lowest, tuple(count / total for count in accumulate(ways)), lowest + (len(ways) - 1) / 2)


def _checked(expression: str) -> str:
    parse(expression)
    return "".join(expression.lower().split())


Dice = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_checked)
]
