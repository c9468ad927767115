import numpy as np
import pygame
import pytest

from defilade.paint import helicopters
from defilade.rules.aircraft import Aircraft


def painted(*, ambulance=False, wrecked=False, **data):
    look = helicopters.look_of(Aircraft(name="Test", **data), ambulance=ambulance, wrecked=wrecked)
    return helicopters.body(look, 12, 0)


def colours(picture):
    return pygame.surfarray.array3d(picture)[pygame.surfarray.array_alpha(picture) == 255].astype(int)


def reds(picture):
    red, green, _ = colours(picture).T
    return np.sum(red > 2 * green + 30)


def test_a_machine_is_drawn_by_its_length_and_colour():
    short, long = painted(length=10), painted(length=20, colour=(40, 60, 160))
    assert long.get_bounding_rect().w == pytest.approx(2 * short.get_bounding_rect().w, rel=0.05)
    assert colours(long).mean(axis=0).argmax() == 2 != colours(short).mean(axis=0).argmax()


def test_only_an_unarmed_ambulance_has_a_cross():
    assert reds(painted(ambulance=True)) > 20
    assert reds(painted()) == reds(painted(ambulance=True, gun="m60")) == 0


def test_pods_widen_a_gunship_and_a_wreck_is_burnt():
    assert painted(rocket="ffar").height > painted().height
    assert colours(painted(wrecked=True)).mean() < 0.8 * colours(painted()).mean()
