"""Whom a man checks for, when there are more enemies than he has checks."""

import numpy as np
import pytest

from defilade.sim.kernels.spot_candidates import shortlist, sought
from defilade.sim.state.soldier_table import ROW


@pytest.mark.parametrize("enemies", [17, 31, 32, 33, 200])
def test_the_nearest_come_first_whoever_looked_before_and_the_rest_all_get_a_turn(enemies):
    men, dice = np.zeros(enemies + 20, ROW), np.random.default_rng(enemies)
    men["x"], men["y"] = dice.integers(0, 12, (2, len(men)))  # on a lattice, so that many are equally far
    men["side"][:enemies], men["sought"], men["fit"], men["target"] = 1, 1, 1, -1
    (pool, count), nearest, chosen, checked = sought(men, 1), np.arange(10), np.zeros(16, np.int64), set()
    for turn in range(enemies):
        man = men[enemies + turn % 20]
        listed = chosen[: shortlist(man, turn, pool, count, nearest, chosen)].tolist()
        squares = ((men["x"] - man["x"]) ** 2 + (men["y"] - man["y"]) ** 2)[:enemies]
        assert listed[:10] == np.argsort(squares, kind="stable")[:10].tolist()
        assert len(set(listed)) == len(listed)
        checked |= set(listed)
    assert checked == set(range(enemies))
