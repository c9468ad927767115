import random

import pytest

from defilade.lab import statistics
from defilade.lab.comparing import compare, statement
from defilade.lab.results import Run, Variant, summarise
from defilade.sim.interface.views import Tally


@pytest.mark.parametrize(("count", "limit"), [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042), (100, 1.984)])
def test_a_means_interval_has_the_width_of_students_table(count, limit):
    found = statistics.mean([count] + [0] * (count - 1))  # its standard error is 1
    assert (found.value, found.high - 1, 1 - found.low) == pytest.approx((1, limit, limit), abs=0.001)


def test_the_tests_give_the_textbook_answers():
    sleep = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]  # Student's own pairs, whose p is 0.0028
    found, p = statistics.paired_means(sleep)
    assert (*found, p) == pytest.approx((1.58, 0.70, 2.46, 2 / 2**9), abs=0.0002)
    assert statistics.paired_means([1, 2, 3, 4, -1] * 2)[1] == pytest.approx(0.01195, abs=0.0001)
    assert statistics.paired_shares([1] * 9 + [-1] + [0] * 30)[1] == pytest.approx(22 / 1024)
    assert statistics.share(0, 10) == pytest.approx((0, 0, 0.2775), abs=0.0001)
    assert statistics.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def batch(setup, chance, delays, runs=40):
    """Made-up battles. Seeds differ widely in length, and each variant adds its delay and a little noise."""
    lengths, battles = [chance.randrange(400, 4000) for _ in range(runs)], []
    for index, delay in enumerate(delays):
        for seed, length in enumerate(lengths):
            sides = {side: Tally(9, *(chance.randrange(9) for _ in range(5))) for side in ("blue", "red")}
            ticks = length + delay + chance.randrange(40)
            battles.append((index, Run(seed, True, chance.choice(["blue", "red"]), ticks, str(ticks), 0, sides)))
    variants = [Variant({"delay": delay}, setup) for delay in delays]
    results = summarise(variants, battles)
    return results, compare(variants, results)


def test_when_nothing_differs_few_batches_say_so_however_many_comparisons_they_make(brawl):
    chance = random.Random(0)
    verdicts = [{it.verdict for it in batch(brawl, chance, [0] * 5, 20)[1]} for _ in range(100)]
    assert sum("real" in found for found in verdicts) <= 9 and sum("hint" in found for found in verdicts) > 30


def test_pairing_finds_a_small_change_among_very_different_seeds(brawl):
    results, comparisons = batch(brawl, random.Random(0), [0, 20])
    assert [it.measure.key for it in comparisons if it.verdict == "real"] == ["seconds"]
    assert statement(1, results, comparisons)[0].startswith("More than noise: duration up from")


def test_two_seeds_prove_nothing(brawl):
    results, comparisons = batch(brawl, random.Random(0), [0, 10**6], runs=2)
    assert statement(1, results, comparisons)[0] == "No difference is more than noise."
