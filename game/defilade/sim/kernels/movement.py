"""Kernels over the table of men: their steps, how each looks, and how they keep apart."""

from math import sqrt

from defilade.jit import Floats, Ints, Records, inline_kernel
from defilade.sim.kernels.spot_check import step
from defilade.terrain.cells import CELL, PACE
from defilade.terrain.optics import Grid, footing, material_at, surface

SNEAK, RUN = 2, 4
BLOCKS = 64  # a side of the grid that neighbours are looked up in. It wraps round, so it serves any map


@inline_kernel
def _sort_into_blocks(men: Records, reach: float, chains: Ints) -> None:
    """`chains` gets the first man of each block, and then each man's next. A block is twice `reach` wide."""
    chains[: BLOCKS * BLOCKS] = -1
    for index in range(len(men)):
        if men[index].fit:
            block = _block(men[index].x + reach, men[index].y + reach, reach, 0)
            chains[BLOCKS * BLOCKS + index], chains[block] = chains[block], index


@inline_kernel
def _block(x: float, y: float, reach: float, corner: int) -> int:
    """One of the four blocks that hold everybody within `reach` of a place."""
    column, row = int(x / (2 * reach)) + (corner & 1), int(y / (2 * reach)) + (corner >> 1)
    return (row & (BLOCKS - 1)) * BLOCKS + (column & (BLOCKS - 1))


@inline_kernel
def _hanging_back(men: Records, index: int, reach: float, chains: Ints) -> float:
    """His share of pace behind a friend who is going the same way. One burst or grenade should not catch them both."""
    man, share = men[index], 1.0
    for corner in range(4):
        friend = chains[_block(man.x, man.y, reach, corner)]
        while friend >= 0:
            other, friend = men[friend], chains[BLOCKS * BLOCKS + friend]
            dx, dy = other.x - man.x, other.y - man.y
            near = dx * dx + dy * dy <= reach * reach and other.pace >= man.pace and other.side == man.side
            # Along their shared heading, so that only one of the two hangs back.
            ahead = dx * (man.fx + other.fx) + dy * (man.fy + other.fy) > 0
            if near and ahead and other.fx * man.fx + other.fy * man.fy > 0.3:
                share = min(share, 0.5 if 2 * (dx * dx + dy * dy) > reach * reach else 0.15)
    return share


@inline_kernel
def _pace(grid: Grid, x: float, y: float) -> float:
    cells, _, _, materials = grid
    inside = 0 <= x < cells.shape[1] * CELL and 0 <= y < cells.shape[0] * CELL
    return float(materials[material_at(cells, x, y), PACE]) if inside else 0.0


@inline_kernel
def advance(men: Records, rules: Records, grid: Grid, tick: int, chains: Ints, movers: Ints, steps: Floats) -> int:
    """Move each man whose step is a plain one towards his waypoint. Returns how many men are on the move.

    Each gets a place in `movers`, and a column in `steps`: x, y, facing, and the metres that he has still
    to go, or −1 if his step has been made.
    """
    numbers, count = rules[0], 0
    _sort_into_blocks(men, numbers.heels, chains)
    for index in range(len(men)):
        man = men[index]
        if man.pace and not man.lost:  # what is not a man counts as lost, and is moved by its own rule
            climb = (surface(grid[2], man.x + 2 * man.fx, man.y + 2 * man.fy) - surface(grid[2], man.x, man.y)) / 2
            speed = man.speed * _pace(grid, man.x, man.y) / (1 + numbers.slope * max(0.0, climb))
            speed *= _hanging_back(men, index, numbers.heels, chains) if man.spaced else 1.0
            movers[count], steps[4, count] = index, max(speed, numbers.creep) * numbers.seconds
            count += 1
    for mover in range(count):
        man, left = men[movers[mover]], steps[4, mover]
        dx, dy = man.wx - man.x, man.wy - man.y
        length = sqrt(dx * dx + dy * dy)
        x, y = man.x + dx / length * left, man.y + dy / length * left
        if length > left and _pace(grid, x, y) > 0:
            man.x, man.y, man.fx, man.fy, man.stirs, man.stirred = x, y, dx / length, dy / length, man.stirs + 1, tick
            steps[0, mover], steps[1, mover], steps[2, mover], steps[3, mover] = x, y, man.fx, man.fy
            steps[4, mover] = -1.0
    return count


@inline_kernel
def derive_terms(
    men: Records, places: Floats, rules: Records, grid: Grid, craft: Ints, paces: Floats, noises: Floats,
    exposures: Floats, lights: Floats, tick: int,
) -> int:  # fmt: skip
    """Work out each man's own terms of the spotting check, as observer and as target. Returns how many are fit."""
    numbers, fit = rules[0], 0
    for index in range(len(men)):
        man, fit = men[index], fit + men[index].fit
        places[0, index], places[1, index], places[2, index] = man.x, man.y, man.side
        here, man.z = material_at(grid[0], man.x, man.y), footing(grid, man.x, man.y)
        man.feet = man.z
        man.spotting, man.hiding = craft[index, here, 0], craft[index, here, 1]
        man.exposure = step(exposures, man.top / numbers.standing)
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
    return fit


@inline_kernel
def _crowding(men: Records, index: int, x: float, y: float, spacing: float, chains: Ints) -> int:
    """The nearest man whom he would be too close to at that place, and has to give way to; or −1."""
    nearest, least = -1, spacing * spacing
    for corner in range(4):
        other = chains[_block(x, y, max(spacing, CELL), corner)]
        while other >= 0:
            gap = (x - men[other].x) ** 2 + (y - men[other].y) ** 2
            if gap < least and (men[index].pace, index) > (men[other].pace, other):
                nearest, least = other, gap
            other = chains[BLOCKS * BLOCKS + other]
    return nearest


@inline_kernel
def jostle(men: Records, spacing: float, chains: Ints, movers: Ints, steps: Floats) -> int:
    """Who is too close to another, and in `steps` where he should go. Men on the move give way. Returns how many."""
    _sort_into_blocks(men, max(spacing, CELL), chains)
    count = 0
    for index in range(len(men)):
        man = men[index]
        nearest = _crowding(men, index, man.x, man.y, spacing, chains) if man.fit else -1
        if nearest >= 0:
            other = men[nearest]
            dx, dy = man.x - other.x, man.y - other.y
            side = 0.2 if dx * man.fy - dy * man.fx >= 0 else -0.2  # round him, not just back from him
            dx, dy = dx + man.fy * side, dy - man.fx * side
            scale = spacing * 1.02 / sqrt(dx * dx + dy * dy)
            x, y = other.x + dx * scale, other.y + dy * scale
            third = _crowding(men, index, x, y, spacing, chains) if man.pace and not other.pace else -1
            if third < 0 or men[third].pace:  # or else he squeezes between two, who would pass him back and forth
                movers[count], steps[0, count], steps[1, count], count = index, x, y, count + 1
    return count
