"""Buildings of any footprint, with the walls, windows and doors that bullets meet. Lengths are in tiles."""

from collections.abc import Iterator

import numpy as np
import pygame

from defilade.jit import Floats
from defilade.paint.patch import GAUSS, Patch
from defilade.paint.pixels import SHADE, SHADOW_LENGTH, SUN, Rgb, ease, mix, tint, to_sprite
from defilade.paint.roofs import EAVES, Slopes, roof
from defilade.paint.survey import accent
from defilade.paint.works import along, place
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import OUTWARD, Building, Wall

THICK = 0.25  # a wall
BOARDS, MAT, SILL, DARK = (150, 120, 86), (186, 164, 114), (170, 196, 196), (22, 20, 20)


class Site:
    """One building, ready to be painted."""

    def __init__(self, building: Building, terrain: Terrain) -> None:
        self.walls, self.terrain = building.walls, terrain
        tiles = np.array(building.tiles)
        self.corner = tiles.min(axis=0)
        self.plan = np.zeros(np.ptp(tiles, axis=0)[::-1] + 1, np.float32)
        self.plan[tiles[:, 1] - self.corner[1], tiles[:, 0] - self.corner[0]] = 1
        self.throw = -SUN * min(terrain.height, 8) / TILE * SHADOW_LENGTH * 1.5
        self.seed = int(self.corner[0] * 7 + self.corner[1] * 13)

    def paint(self, picture: pygame.Surface, whole: Patch, *, cutaway: bool) -> None:
        low, size = complex(*self.corner), complex(*self.plan.shape[::-1])
        rows, columns = whole.box(low - (1 + 1j), low + size + self.throw + (1 + 1j))
        box = pygame.Rect(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
        if not box.w or not box.h:
            return
        patch, target = Patch(box.move(whole.area.topleft), whole.ppt), picture.subsurface(box)
        look, slopes = self.terrain.look, self._slopes(patch)
        throw = self.throw * (0.6 if cutaway else 1)
        shadow = np.maximum.reduce([self._cover(patch, throw * share, 0.2) for share in (0.1, 0.4, 0.7, 1)])
        image, alpha = self._floor(patch, slopes), self._cover(patch, 0, 1 / patch.ppt)
        target.blit(to_sprite(tint(SHADE) * np.ones_like(shadow), shadow * 0.5))
        target.blit(to_sprite(image, alpha))
        target.blit(self._walls(patch, cutaway=cutaway))
        if look.material in ("bags", "stones"):
            stretches = (stretch for wall in self.walls for stretch in _solid(wall))
            place(target, patch, (p for a, b in stretches for p in along(a, b, look.material, look.colour, THICK, 0.1)))
        if not cutaway:
            target.blit(to_sprite(*roof(look.roof, accent(look), patch, slopes, self.seed)))

    def _walls(self, patch: Patch, *, cutaway: bool) -> pygame.Surface:
        """Drawn large and averaged down, for smooth edges."""
        fine = 4 if patch.ppt < 32 else 2
        large = pygame.Surface((patch.area.w * fine, patch.area.h * fine), pygame.SRCALPHA, 32)
        large.fill((*DARK, 0))
        for wall in self.walls:
            outward = complex(*wall.outward)
            middle = complex(*wall.tile) + 0.5 + 0.5j + outward / 2
            for first, second, colour in _blocks(wall, self.terrain.look.colour, cutaway=cutaway):
                a, b = ((middle + outward * corner) * patch.ppt * fine for corner in (first, second))
                box = pygame.Rect(
                    round(a.real), round(a.imag), round(b.real) - round(a.real), round(b.imag) - round(a.imag)
                )
                box.normalize()
                box = box.move(-patch.area.x * fine, -patch.area.y * fine).clip(large.get_rect())
                large.fill([min(255, int(channel)) for channel in colour], box)
        return pygame.transform.smoothscale(large, patch.area.size)

    def _cover(self, patch: Patch, shift: complex, blur: float) -> Floats:
        """How much of each pixel the footprint covers, once shifted."""

        def spans(places: Floats, count: int) -> Floats:
            past = ((places[:, None] - np.arange(count + 1)) / blur + 0.5).clip(0, 1)
            return np.asarray(past[:, :-1] - past[:, 1:], np.float32)

        down = spans(patch.ys - self.corner[1] - shift.imag, self.plan.shape[0])
        across = spans(patch.xs - self.corner[0] - shift.real, self.plan.shape[1])
        return np.asarray(np.einsum("yc,xc->yx", np.einsum("yr,rc->yc", down, self.plan), across))

    def _slopes(self, patch: Patch) -> Slopes:
        """A hipped roof rises with the distance from the nearest wall, measured in squares, whatever the footprint."""
        gaps = np.full((4, *patch.shape), 99, np.float32)
        for outward, line, start, end in _runs(self.walls):
            xs, ys = patch.xs.astype(np.float32), patch.ys[:, None].astype(np.float32)
            across, lengthwise = (xs, ys) if outward[0] else (ys, xs)
            gap, beyond = np.abs(across - line), np.maximum(start - lengthwise, lengthwise - end)
            side = gaps[OUTWARD.index(outward)]
            np.minimum(side, np.where(beyond <= gap + 1e-3, gap, 99), out=side)
        inside = self._cover(patch, 0, 1e-3) > 0.5
        return Slopes(gaps, np.where(inside, 1, -1).astype(np.float32) * gaps.min(axis=0))

    def _floor(self, patch: Patch, slopes: Slopes) -> Floats:
        """Boards and flat mats. Nothing stands on it, since nothing indoors is cover."""
        xs, ys = patch.xs, patch.ys[:, None]
        board = np.floor(ys * 4).astype(int)
        tone = GAUSS[board % 256, np.floor(xs * 0.5 + board * 0.37).astype(int) % 256]
        joints = ease(np.abs(ys * 4 % 1 - 0.5), 0.36, 0.5) * min(1, patch.ppt / 24)
        image: Floats = tint(BOARDS) * (1 + 0.05 * tone - 0.3 * joints + 0.03 * patch.noise(0.05, 4, 9)).astype(
            np.float32
        )
        if self.terrain.depth:
            image *= 0.72
        else:
            rim = np.maximum(np.abs(xs % 1 - 0.5) - 0.42, np.abs(ys % 1 - 0.5) - 0.26)
            roll = GAUSS[np.floor(ys).astype(int) % 256, np.floor(xs).astype(int) % 256]
            weave = 1 + 0.06 * np.sin(xs * 50) * np.sin(ys * 50) - 0.2 * (rim > -0.05)
            mix(image, tint(MAT) * weave, patch.within(rim, 0) * (roll > 0.5) * (slopes.rise > 1) * 0.8)
        mix(image, SHADE, ease(slopes.rise, 0.6, THICK) * 0.3)
        mix(image, SHADE, ease(np.minimum(slopes.gaps[2], slopes.gaps[3]), 0.7, 0.55) * 0.3)
        return image


def _blocks(wall: Wall, colour: Rgb, *, cutaway: bool) -> Iterator[tuple[complex, complex, Rgb]]:
    """Rectangles, by two corners: x is outwards from the wall's face, and y is along it from its middle."""
    edge = [channel * 0.5 for channel in colour]
    for start, end in _spans(wall):
        yield complex(-THICK, start), complex(0, end), edge
        for cane in range(round((end - start) * 8) if cutaway else 0):
            tone = [channel * (1.2 if cane % 2 else 0.95) for channel in colour]
            yield complex(0.05 - THICK, start + cane / 8), complex(-0.05, start + cane / 8 + 0.1), tone
    if wall.opening == "door":  # a flat step shows the way in, even under the roof
        for board in range(5):
            start, tone = board / 8 - THICK, [channel * (1 - board % 2 * 0.14) for channel in BOARDS]
            yield start - 0.25j, start + 0.125 + 0.25j, [channel * 0.6 for channel in BOARDS]
            yield start - 0.23j, start + 0.1 + 0.23j, tone
    elif wall.opening == "window" and cutaway:
        yield -THICK - 0.25j, 0.25j, edge
        yield 0.04 - THICK - 0.25j, -0.04 + 0.25j, SILL
    elif wall.opening == "window":  # its shutter is propped open under the eaves
        yield -0.25j, EAVES + 0.13 + 0.25j, edge
        yield -0.21j, EAVES + 0.09 + 0.21j, [channel * 1.3 for channel in colour]
    elif wall.opening == "slit":
        yield -0.5j, 0.07 + 0.5j, DARK


def _spans(wall: Wall) -> tuple[tuple[float, float], ...]:
    return ((-0.5, -0.25), (0.25, 0.5)) if wall.opening in ("door", "window") else ((-0.5, 0.5),)


def _solid(wall: Wall) -> list[tuple[complex, complex]]:
    """The stretches of a wall's middle line that are not a door or a window."""
    outward = complex(*wall.outward)
    middle = complex(*wall.tile) + 0.5 + 0.5j + outward * (0.5 - THICK / 2)
    return [(middle + outward * 1j * start, middle + outward * 1j * end) for start, end in _spans(wall)]


def _runs(walls: tuple[Wall, ...]) -> list[tuple[tuple[int, int], int, int, int]]:
    """Straight faces: the way each looks, the grid line that it lies on, and where it starts and ends along it."""
    faces = sorted(
        (w.outward, w.tile[0] + (w.outward[0] > 0), w.tile[1])
        if w.outward[0]
        else (w.outward, w.tile[1] + (w.outward[1] > 0), w.tile[0])
        for w in walls
    )
    runs: list[tuple[tuple[int, int], int, int, int]] = []
    for outward, line, start in faces:
        joins = runs and runs[-1][:2] == (outward, line) and runs[-1][3] == start
        runs.append((outward, line, runs.pop()[2] if joins else start, start + 1))
    return runs
