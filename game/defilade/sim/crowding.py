"""Kernels over the table of men: how each looks, who is near a place or a bullet, and who is in whose way."""

from math import sqrt

import numpy as np

from defilade.terrain.cells import CELL
from defilade.terrain.compiled import Bytes, Floats, Ints, kernel, lean
from defilade.terrain.optics import Records

SNEAK, RUN = 2, 4


@lean
def dress(
    men: Records, rules: Records, cells: Bytes, craft: Ints, paces: Floats, noises: Floats, lights: Floats, tick: int
) -> None:
    """Work out each man's own terms of the spotting check, as observer and as target."""
    numbers = rules[0]
    for index in range(len(men)):
        man = men[index]
        here = cells[int(man.y / CELL), int(man.x / CELL)]
        man.spotting, man.hiding = craft[index, here, 0], craft[index, here, 1]
        man.motion = paces[0 if man.speed <= man.stalking else man.pace, 0]
        man.camouflage = -craft[index, here, 2] if man.pace <= SNEAK else 0.0
        man.camouflage += numbers.hiding if man.lying_low else 0.0
        lit = False
        for flare in range(len(lights)):
            lit = lit or (lights[flare, 0] - man.x) ** 2 + (lights[flare, 1] - man.y) ** 2 < lights[flare, 2] ** 2
        man.light = 0.0 if lit else numbers.dark
        man.flash, man.noise = 0.0, paces[man.pace, 1] * noises[here]
        if tick - man.last_fired <= numbers.flash_ticks:
            man.flash, man.noise = man.muzzle * (numbers.flash + (0.0 if lit else numbers.dark_flash)), man.report
        man.keen = man.eyes + numbers.cowed * man.suppression + (numbers.running if man.pace == RUN else 0.0)
        man.lens = man.optics if man.pace == 0 else 1.0


@lean
def within(men: Records, x: float, y: float, radius: float, side: int, found: Ints) -> int:
    count = 0
    for index in range(len(men)):
        man = men[index]
        if (man.x - x) ** 2 + (man.y - y) ** 2 <= radius * radius and (side < 0 or man.side == side):
            found[count] = index
            count += 1
    return count


@lean
def passed(
    men: Records, shooter: int, z: float, ux: float, uy: float, climb: float, length: float, radius: float,
    found: Ints, gaps: Floats,
) -> int:  # fmt: skip
    count, x, y = 0, men[shooter].x, men[shooter].y
    for index in range(len(men)):
        man = men[index]
        aside = (man.x - x) * uy - (man.y - y) * ux
        if abs(aside) < radius and man.fit and index != shooter:
            along = (man.x - x) * ux + (man.y - y) * uy
            height = z + climb * min(along, length) - man.z
            clear, short = max(0.0, height - man.top, -height), max(0.0, along - length)
            gap = sqrt(aside * aside + clear * clear + short * short)
            if along > 0.3 and gap < radius:
                found[count], gaps[count] = index, gap
                count += 1
    return count


@kernel
def jostle(men: Records, spacing: float) -> Floats:
    """Rows of (man, x, y): where each man who is too close to another should step to. Men on the move give way."""
    order, steps, count = np.argsort(men["x"], kind="mergesort"), np.empty((len(men), 3)), 0
    for rank in range(len(men)):
        for later in range(rank + 1, len(men)):
            first, second = order[rank], order[later]
            if men[second].x - men[first].x >= spacing:
                break
            if (men[first].pace, first) < (men[second].pace, second):
                first, second = second, first
            man, other = men[first], men[second]
            dx, dy = man.x - other.x, man.y - other.y
            if dx * dx + dy * dy < spacing * spacing and man.fit and other.fit and count < len(men):
                side = 0.2 if dx * man.fy - dy * man.fx >= 0 else -0.2  # round him, not just back from him
                dx, dy = dx + man.fy * side, dy - man.fx * side
                scale = spacing * 1.02 / sqrt(dx * dx + dy * dy)
                steps[count, 0], steps[count, 1], steps[count, 2] = first, other.x + dx * scale, other.y + dy * scale
                count += 1
    return steps[:count]
