"""The draw list against pygame's blits. Its kernel works on addresses, so each target is part of a larger sheet."""

import random

import numpy as np
import pygame
import pytest

from defilade.paint.draw_list import DrawList, spread, sprite, sprite_batch

INSIDE = pygame.Rect(9, 7, 83, 71)
FLAGS = (0, 0, pygame.BLEND_RGB_ADD, pygame.BLEND_RGB_MULT)


def noise(dice, size, clear=False):
    image = pygame.Surface(size, pygame.SRCALPHA * clear, 32)
    image.get_buffer().write(dice.randbytes(4 * size[0] * size[1]))
    return image


def anywhere(dice):
    return pygame.Rect(dice.randint(-60, 90), dice.randint(-60, 80), dice.randint(0, 130), dice.randint(0, 110))


def apart(first, second):
    return np.abs(pygame.surfarray.array3d(first).astype(int) - pygame.surfarray.array3d(second)).max()


def test_a_picture_is_laid_as_pygame_lays_it_wherever_it_falls():
    dice, changed = random.Random(1), 0
    for _ in range(600):
        blank = noise(dice, (100, 90))
        ours, theirs = blank.copy(), blank.copy()
        place, clip, flags = anywhere(dice), anywhere(dice), dice.choice(FLAGS)
        image = noise(dice, place.size, clear=not flags and dice.random() < 0.7)
        draw_list, part = DrawList(INSIDE), theirs.subsurface(INSIDE)
        for canvas in (draw_list, part):
            canvas.set_clip(clip)
            canvas.blit(image, place, special_flags=flags)
        draw_list.paint(ours.subsurface(INSIDE))
        assert apart(ours, theirs) <= 2
        changed += apart(ours, blank) > 2
    assert changed > 100


@pytest.mark.parametrize("smooth", [False, True])
def test_a_stretched_picture_fills_its_place_with_its_own_pixels_and_touches_no_others(smooth):
    dice = random.Random(2)
    for _ in range(300):
        sheet, place = pygame.Surface((100, 90), 0, 32), anywhere(dice)
        framed = pygame.Surface((dice.randint(3, 150), dice.randint(3, 150)), 0, 32)
        framed.fill("red")
        image = framed.subsurface(framed.get_rect().inflate(-2, -2))
        image.fill("green")
        draw_list, expected = DrawList(INSIDE), sheet.copy()
        draw_list.put(image, place, smooth=smooth)
        draw_list.paint(sheet.subsurface(INSIDE))
        expected.fill("green", place.move(INSIDE.topleft).clip(INSIDE))
        assert apart(sheet, expected) == 0


def test_plain_stretching_repeats_pixels_and_smooth_stretching_grades_them():
    image, sheet = noise(random.Random(3), (11, 9)), pygame.Surface((44, 36), 0, 32)
    draw_list = DrawList(sheet.get_rect())
    draw_list.put(image, sheet.get_rect())
    draw_list.paint(sheet)
    assert apart(sheet, pygame.transform.scale_by(image, 4)) == 0
    corners = pygame.Surface((2, 2), pygame.SRCALPHA)
    corners.set_at((1, 1), (200, 100, 0, 240))
    large, ramp = spread(corners, (40, 40)), np.arange(40) / 40
    assert np.abs(pygame.surfarray.array_alpha(large) - 240 * ramp * ramp[:, None]).max() <= 3
    assert np.abs(pygame.surfarray.array_red(large) - 200 * ramp * ramp[:, None]).max() <= 3


def test_a_picture_of_another_depth_is_refused_rather_than_read_past_its_end():
    draw_list, image = DrawList(INSIDE), pygame.Surface((9, 9), 0, 24)
    for draw in (
        lambda: draw_list.blit(image, (0, 0)),
        lambda: draw_list.fblits([(image, (0, 0))]),
        lambda: sprite(image),
    ):
        with pytest.raises(KeyError):
            draw()


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_sprites_go_on_in_order_about_their_points_on_a_screen_of_any_depth(depth):
    red, blue = (pygame.Surface((side, side), pygame.SRCALPHA) for side in (40, 6))
    red.fill("red")
    blue.fill("blue")
    sheet = pygame.Surface((70, 70), 0, depth)
    draw_list, expected = DrawList(sheet.get_rect()), sheet.copy()
    draw_list.lay(sprite_batch([sprite(red), sprite(blue, 10, 0, ratio=2)]), np.array([30 + 30j, 20 + 33j]))
    del red, blue  # the draw list must keep them
    draw_list.paint(sheet)
    expected.fill("red", (10, 10, 40, 40))
    expected.fill("blue", (24, 27, 12, 12))
    assert apart(sheet, expected) == 0
