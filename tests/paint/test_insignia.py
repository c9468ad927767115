import pygame
import pytest

from defilade.paint.insignia import medal, memorial_wall, rank_mark, ribbon

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def test_a_ribbon_is_mirrored_about_its_last_stripe():
    picture = ribbon([RED, GREEN, BLUE], 100)
    assert [pygame.surfarray.array3d(picture)[x, 15].argmax() for x in range(10, 100, 20)] == [0, 1, 2, 1, 0]


@pytest.mark.parametrize("height", [24, 201])
def test_each_medal_has_its_own_outline(height):
    medals = [medal([RED], shape, (200, 160, 80), height) for shape in ("star", "heart", "cross", "disc")]
    assert {picture.height for picture in medals} == {height}
    assert len({pygame.surfarray.array_alpha(picture).tobytes() for picture in medals}) == 4


def test_every_rank_has_its_own_mark_and_a_private_has_none():
    marks = [rank_mark(n, 0, 16) for n in range(6)] + [rank_mark(0, n, 16) for n in (1, 2, 3)]
    assert len({pygame.image.tobytes(mark, "RGBA") for mark in marks}) == 9
    assert not marks[0].get_bounding_rect()


def test_the_wall_is_dark_enough_to_write_on():
    wall = memorial_wall((320, 200))
    assert wall.size == (320, 200)
    assert pygame.surfarray.array3d(wall).max() < 70
