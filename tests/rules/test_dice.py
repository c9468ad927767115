"""Dice that keep, explode and count, against every way that they can fall."""

import random
import time
from collections import Counter
from fractions import Fraction
from itertools import accumulate, product
from math import prod

import pytest

from defilade.errors import DefiladeError
from defilade.rules.dice import USUAL_DEPTH, bounds, distribution
from defilade.sim.interface.events import Wounded
from field import SURE_SHOT, TOUGH, content, dummy, field, man, of


def one_die(sides, depth):
    for face in range(1, sides + 1):
        if face == sides and depth:
            yield from ((face + more, chance / sides) for more, chance in one_die(sides, depth - 1))
        else:
            yield face, Fraction(1, sides)


def any_term(rng):
    """Its text, and the chance of each total."""
    count, sides, form = rng.randint(1, 3), rng.randint(2, 5), rng.choice(["", "kh", "kl", ">="])
    depth = 0 if form == ">=" else rng.choice([0, 0, 1, USUAL_DEPTH])
    number = rng.randint(1, sides if form == ">=" else count)
    text = f"{count}d{sides}" + {0: "", 1: "!1", USUAL_DEPTH: "!"}[depth] + (f"{form}{number}" if form else "")
    totals = Counter()
    for fall in product(one_die(sides, depth), repeat=count):
        faces = sorted(face for face, _ in fall)
        counted = {"": faces, "kh": faces[-number:], "kl": faces[:number], ">=": [face >= number for face in faces]}
        totals[sum(counted[form])] += prod(chance for _, chance in fall)
    return text, totals


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_are_those_of_enumeration(seed):
    rng = random.Random(seed)
    (first, firsts), (second, seconds), (against, againsts) = (any_term(rng) for _ in range(3))
    sign, constant = rng.choice((1, -1)), rng.randint(-5, 5)
    text, sums, totals = f"{first} {'+-'[sign < 0]} {second}{constant:+}", Counter(), Counter()
    for (a, p), (b, q) in product(firsts.items(), seconds.items()):
        sums[a + sign * b + constant] += p * q
    for (a, p), (b, q) in product(sums.items(), againsts.items()):
        totals[a - b] += p * q
    table = distribution(text, against)
    assert bounds(text) == (min(sums), max(sums))
    assert table.lowest == min(totals)
    assert table.up_to == tuple(map(float, accumulate(totals[n] for n in range(min(totals), max(totals) + 1))))
    assert table.mean == pytest.approx(float(sum(total * chance for total, chance in totals.items())))


def test_well_known_averages():
    means = [distribution(text).mean for text in ("2d20kh1", "2d20kl", "4D6KH3", "6d10 >= 7", "1d6!1")]
    assert means == pytest.approx([13.825, 7.175, 15869 / 1296, 2.4, 3.5 * 7 / 6])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("2d6kh3", "keep from one to all"), ("2d6kl0", "keep from one to all"), ("99d6kh50", "at most 20 dice"),
        ("1d1!", "2 sides or more"), ("1d6!999999", "1 to 10 times"), ("100d1000!", "at most 600"),
        ("20d1000kh19", "at most 600"), ("2d6>=8", "not the sum"), ("6d10!>=7", "neither explode"),
        ("6d10>7", "6d10>=7"), ("101d6>=4", "at most 100 dice"),
    ],
)  # fmt: skip
def test_absurd_dice_are_refused_with_the_reason(text, told):
    with pytest.raises(DefiladeError, match=told):
        content({"rules.check.skill.skilled": text})


@pytest.mark.parametrize("text", ["20d31kh19", "20d600kl1", "25d6!", "100d1000>=500", "20d10!kh15"])
def test_the_largest_that_are_allowed_are_quick(text):
    start = time.process_time()
    assert distribution(text, text).mean == 0
    assert time.process_time() - start < 3


def test_a_battle_rolls_them():
    dice = {
        f"ammunition.{content().weapons['m16'].ammunition}.damage": "4d10>=6+20",
        "rules.check.skill.skilled": "5d12!kh3",
    }
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=SURE_SHOT | TOUGH | dice)
    assert any("5d12!kh3" in name for name in battle.terms(0, 1))
    rolled = {hit.damage - battle.rules.damage.parts[hit.part].damage for hit in of(Wounded, battle.run(90))}
    assert {21, 22, 23} <= rolled <= {20, 21, 22, 23, 24}
