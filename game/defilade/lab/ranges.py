"""Ranges of numbers as they are typed: `0..6`, `0..1:0.25`."""

import re
from decimal import Decimal

from defilade.errors import DefiladeError

MOST_VALUES = 1000
Number = int | float

_NUMBER = r"\s*([+-]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.(?!\.){_NUMBER}(?::{_NUMBER})?")


def is_range(text: str) -> bool:
    """Or an attempt at one."""
    return bool(re.match(rf"{_NUMBER}\.\.(?![/\\])", text))


def values_in(text: str) -> list[Number]:
    """Both ends are included, even when the last step is a short one."""
    if not (found := _RANGE.fullmatch(text)):
        raise DefiladeError(f"Expected a range as LOW..HIGH or LOW..HIGH:STEP, such as 0..6:2, found {text!r:.80}.")
    first, last, step = Decimal(found[1]), Decimal(found[2]), abs(Decimal(found[3] or 1))
    if not step:
        raise DefiladeError(f"The range {text} has a step of 0. Give a larger one, or leave it out for steps of 1.")
    if (count := abs(last - first) / step + 1) > MOST_VALUES:
        raise DefiladeError(
            f"The range {text} has {count:,.0f} values, and the limit is {MOST_VALUES:,}. Give a larger step."
        )
    values = [first + step.copy_sign(last - first) * index for index in range(int(count))]
    kind = int if all(each == int(each) for each in (first, last, step)) else float
    return [kind(value) for value in dict.fromkeys([*values, last])]


def ends_of(text: str) -> tuple[Number, Number] | None:
    """None unless it is `LOW..HIGH`."""
    if not (found := _RANGE.fullmatch(text)) or found[3]:
        return None
    return tidy(float(found[1])), tidy(float(found[2]))


def tidy(value: float) -> Number:
    """Without the last digits that arithmetic leaves, and whole if it can be."""
    value = float(f"{value:.12g}")
    return int(value) if value.is_integer() else value


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
