"""What grows on the ground that is left, steered so that the objective has both a covered and an open approach."""

import numpy as np

from defilade.content.generator.grids import blur, divided, ease, grow, highest, rounded, steepness, tiles_along
from defilade.content.generator.kernels import distance_from
from defilade.content.generator.sheet import Kind, Sheet
from defilade.jit import Flags, Floats


def plant(sheet: Sheet) -> None:
    country, wild = sheet.country, ~sheet.taken & ~sheet.tended
    wild &= sheet.to_track > 1.2  # verges, or the canopy would close over the track
    slope, size = steepness(blur(sheet.heights, 4)), sheet.between(30, 48) * max(0.5, sheet.scale)
    lure, bank = _approaches(sheet), ease(1 - sheet.to_water / 7)

    def sow(kind: Kind, where: Flags) -> None:
        sheet.put(kind, where & wild & (sheet.kinds == Kind.GRASS), take=False)

    woods = sheet.noise(size, 4) + lure + 0.35 * bank + 0.7 * np.minimum(slope, 0.6)
    share = sheet.between(*country.jungle)
    jungle = highest(woods, wild, share)
    jungle &= grow(~grow(~jungle), 2)
    sow(Kind.BAMBOO, jungle & (sheet.noise(16, 2) + 0.7 * bank > 0.85))
    sow(Kind.JUNGLE, jungle & ~grow(sheet.having(Kind.DIKE)))
    sow(Kind.BRUSH, highest(woods + 0.3 * sheet.noise(7, 2), wild, share + 0.07))
    rest = wild & (sheet.kinds == Kind.GRASS)
    meadow = sheet.noise(size * 0.7, 3) + 0.7 * lure + 0.3 * bank
    sow(Kind.ELEPHANT_GRASS, highest(meadow, rest, sheet.between(*country.tall_grass)))
    sow(Kind.BRUSH, sheet.noise(5, 2) + 0.5 * sheet.noise(26, 1) + 0.4 * bank > 0.92)
    sow(Kind.MUD, (sheet.to_water < 3.5) & (sheet.noise(11, 2) > 0.5))
    sow(Kind.EARTH, sheet.noise(14, 3) + slope > (0.7 if country.trench_lines[1] else 1.35))
    if country.rocks:
        outcrops = sheet.noise(20, 1) + slope > 0.85
        sow(Kind.ROCK, outcrops & (sheet.noise(3, 1) > 0.85 - 0.35 * country.rocks))
    groves = ease(sheet.noise(22, 1) + 0.3) * (0.15 + (sheet.to_water < 4) + (sheet.to_track < 3.5))
    groves += 0.3 * grow(sheet.having(Kind.DIKE), 2)
    sow(Kind.PALM, sheet.speckle(0.035 * country.palms * groves))


def _approaches(sheet: Sheet) -> Floats:
    """Where growth is encouraged (above 0) or held back: each side has a wooded flank and an open one."""
    prize, reach = sheet.sites[0], min(sheet.breadth * 0.3, 40.0)
    covered, bare = np.zeros((2, *sheet.shape), np.bool_)
    for start in sheet.starts:
        side, back = sheet.pick((-1, 1)), start[0] - prize.x
        flank = [start, (prize.x + back * 0.5, prize.y + side * reach), (prize.x + back * 0.1, prize.y + side * reach)]
        flank.append((prize.x + back * 0.05, prize.y + side * prize.radius))
        covered[tiles_along(rounded(divided(np.array(flank), 6), 6), 0, sheet.shape)] = True
        field = [(prize.x + back * 0.2, prize.y - side * 3), (prize.x + back * 0.55, prize.y - side * reach * 0.4)]
        bare[tiles_along(np.array(field), 0, sheet.shape)] = True
    width = max(0.4, sheet.scale)
    lure = 0.5 * ease(1.2 - distance_from(covered) / (9 * width)) - 0.7 * ease(1.2 - distance_from(bare) / (15 * width))
    for start in sheet.starts:  # a glade to form up in, behind trees
        window, away = sheet.around(start, 16 * width)
        lure[window] -= 0.5 * ease(1.5 - away / (10 * width))
        window, away = sheet.around((start[0] + (16 if start[0] < prize.x else -16) * width, start[1]), 18 * width)
        lure[window] += 0.4 * ease(1.5 - away / (12 * width))
    return lure * (1 - sheet.country.jungle[0] / 2) - 0.3 * ease(1 - distance_from(sheet.tended) / 6)
