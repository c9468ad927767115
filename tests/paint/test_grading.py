import pygame
import pytest

from defilade.paint.grading import GRADES, PLAIN, graded


def swatch(colour, grade):
    picture = pygame.Surface((2, 2), 0, 32)
    picture.fill(colour)
    return graded(picture, grade).get_at((0, 0))


def test_a_clear_day_leaves_the_picture_alone():
    assert swatch((90, 130, 60), PLAIN)[:3] == (90, 130, 60)


def test_dusk_is_warm_in_the_sun_and_cool_in_the_shade():
    sun, shade = (swatch((grey,) * 3, GRADES["dusk"]) for grey in (160, 30))
    assert sun.r > sun.b and shade.b > shade.r


@pytest.mark.parametrize("name", GRADES)
def test_lighter_ground_stays_lighter_in_every_grade(name):
    levels = [sum(swatch((grey,) * 3, GRADES[name])[:3]) for grey in range(0, 256, 15)]
    assert levels == sorted(levels) and levels[0] < levels[-1]
