"""Ribbons, medals and marks of rank."""

from collections.abc import Sequence

import pygame

from defilade.rules.definition import Colour


def ribbon(stripes: Sequence[Colour], width: int) -> pygame.Surface:
    mirrored = [*stripes, *stripes[-2::-1]]
    row = pygame.Surface((len(mirrored), 1), pygame.SRCALPHA)
    for x, colour in enumerate(mirrored):
        row.set_at((x, 0), colour)
    return pygame.transform.scale(row, (width, round(width * 0.3)))


def medal(stripes: Sequence[Colour], shape: str, metal: Colour, height: int) -> pygame.Surface:
    picture = pygame.Surface((height // 2, height), pygame.SRCALPHA)
    picture.blit(pygame.transform.scale(ribbon(stripes, height), (height * 0.4, height // 2)), (height * 0.05, 0))
    pygame.draw.circle(picture, metal, (height / 4, height * 0.75), height / 4)
    return picture


def rank_mark(chevrons: int, bars: int, size: int) -> pygame.Surface:
    picture, unit = pygame.Surface((size, size), pygame.SRCALPHA), size / 10
    for n in range(chevrons):
        points = [(x * unit, (y + 1.4 * n) * unit) for x, y in ((1, 3), (5, 1), (9, 3))]
        pygame.draw.lines(picture, (220, 184, 90), False, points, max(1, round(unit)))
    for n in range(bars):
        picture.fill((210, 214, 218), ((5.3 - 1.3 * bars + 2.6 * n) * unit, unit, 2 * unit, 8 * unit))
    return picture


def memorial_wall(size: tuple[int, int]) -> pygame.Surface:
    wall = pygame.Surface(size)
    wall.fill((20, 22, 24))
    return wall
