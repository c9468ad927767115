from itertools import combinations

import numpy as np
import pygame
import pytest

from defilade.paint.faces import face
from defilade.rules.gear import Uniform

UNIFORM = Uniform(name="Fatigues")
SKIN = [(216, 166, 118)]


def portrait(seed=1, headgear="helmet", size=96, complexions=SKIN, **state):
    return face(seed, UNIFORM, headgear, complexions, size, **state)


def pixels(picture):
    return pygame.surfarray.array3d(picture) * (pygame.surfarray.array_alpha(picture)[..., None] / 255)


def gap(a, b):
    return np.abs(pixels(a) - pixels(b)).mean()


def test_a_seed_is_always_the_same_man():
    assert gap(portrait(7), portrait(7)) == 0


def test_men_of_one_complexion_in_one_hat_differ_even_when_small():
    squad = [portrait(seed, size=48) for seed in range(12)]
    assert min(gap(a, b) for a, b in combinations(squad, 2)) > 3


def test_a_man_is_himself_at_another_size():
    large = pygame.transform.smoothscale(portrait(3, size=320), (160, 160))
    assert gap(large, portrait(3, size=160)) < gap(large, portrait(4, size=160)) / 4


@pytest.mark.parametrize("headgear", ["helmet", "pith", "boonie", "cap", "fur", "bare", "unheard of"])
@pytest.mark.parametrize(("seed", "size"), [(0, 32), (-5, 97), (2**70, 150)])
def test_a_portrait_is_a_solid_man_on_a_clear_square(headgear, seed, size):
    alpha = pygame.surfarray.array_alpha(portrait(seed, headgear, size))
    assert alpha.shape == (size, size)
    assert alpha[0, 0] == alpha[-1, 0] == 0
    assert alpha[size // 2, size // 4 :].min() > 245


@pytest.mark.parametrize("state", [{"wear": 1}, {"scarred": True}])
def test_the_war_marks_him_but_leaves_him_himself(state):
    assert 0 < gap(portrait(), portrait(**state)) < gap(portrait(), portrait(2))


def test_an_old_photograph_has_lost_its_colour():
    assert np.ptp(pixels(portrait(faded=True)), axis=2).max() < 50 < np.ptp(pixels(portrait()), axis=2).max()


def test_without_complexions_he_has_the_skin_of_his_uniform():
    assert gap(portrait(complexions=[]), portrait(complexions=[UNIFORM.skin])) == 0
