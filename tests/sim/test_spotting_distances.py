"""The distances at which a man has even odds of being spotted in one look, by day. They are pinned loosely."""

import pytest

from defilade.sim.interface.orders import Move, Suppress
from field import TOUGH, dummy, field

LOOKS = 40
SNIPER = {"uniform": "foliage", "stance": "kneeling"}
CASES = {
    "walking in the open": (400, "earth", {}, lambda x: Move(men=(1,), to=(x, 39))),
    "prone in grass": (60, "grass", {"stance": "prone"}, None),
    "still in jungle": (15, "jungle", SNIPER, None),
    "firing from jungle": (150, "jungle", SNIPER, lambda x: Suppress(men=(1,), at=(x - 12, 39))),
}


def share_spotted(case, metres):
    """The jungle is the 6 m in front of him."""
    _, kind, keys, order = CASES[case]
    x, spotted = 6 + 2 * round(metres / 2), 0
    land = {"patches": [("jungle", x - 6, 0, 12, 40)]} if kind == "jungle" else {"ground": kind}
    settings = TOUGH | {"rules.reflexes.spread": 0}
    start = field(blue=[dummy(6, 10)], red=[dummy(x, 10, **keys)], size=(x + 10, 40), settings=settings, **land)
    for battle in start.seeds(LOOKS):
        if order:
            battle.do(order(x)).until(lambda: battle[1].pace or battle[1].fired)  # noqa: B023
        battle.run(1)
        spotted += battle.spotted(1)
    return spotted / LOOKS


@pytest.mark.parametrize("case", CASES)
def test_the_even_odds_distance_is_within_a_factor_of_two_of_the_rules(case):
    metres = CASES[case][0]
    assert share_spotted(case, metres / 2) > 0.5 > share_spotted(case, metres * 2)
