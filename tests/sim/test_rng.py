from random import Random

from defilade.rules import chance
from defilade.sim.kernels.rng import compiled_roll, signed_key


def test_a_compiled_roll_is_the_plain_one():
    dice = Random(1)
    for seed in (0, 1, -5, 2**63, 2**70 + 3):
        for purpose in ("shot", "jam", "astray") * 30:
            tick, man, target, index = (dice.randint(-1, 10 ** dice.randint(1, 12)) for _ in range(4))
            plain = chance.roll(seed, tick, man, purpose, target, index)
            assert compiled_roll.call(signed_key(seed, purpose), tick, man, target, index) == plain
