"""The map of a campaign's province."""

from collections.abc import Sequence

import numpy as np
import pygame

from defilade.rules.definition import Colour


class ProvinceMap:
    def __init__(self, seed: int, districts: Sequence[tuple[tuple[float, float], str]], size: tuple[int, int]) -> None:
        xs, ys = np.ogrid[: size[0], : size[1]]
        self._districts = np.argmin([np.hypot(xs - x * size[0], ys - y * size[1]) for (x, y), _ in districts], axis=0)

    def picture(self, control: Sequence[float], own: Colour, enemy: Colour) -> pygame.Surface:
        colours = [pygame.Color(150, 156, 112).lerp(own if held > 0 else enemy, abs(held) / 3)[:3] for held in control]
        return pygame.surfarray.make_surface(np.array(colours)[self._districts])

    def district_at(self, point: tuple[int, int]) -> int:
        x, y = np.clip(point, 0, np.array(self._districts.shape) - 1)
        return int(self._districts[x, y])

    def outline(self, district: int) -> pygame.Surface:
        picture = pygame.Surface(self._districts.shape, pygame.SRCALPHA)
        picture.fill((255, 244, 210))
        pygame.surfarray.pixels_alpha(picture)[:] = 60 * (self._districts == district)
        return picture
