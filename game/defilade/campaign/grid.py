"""The grid on which each level is a step, and the title that it gives."""

from itertools import product
from typing import get_args

from defilade.campaign.tour import Cell, Man, Tour, pick
from defilade.content.campaign_rules import GRID, Region, Square
from defilade.content.forces import Attribute
from defilade.rules import chance

CELLS: list[Cell] = list(product(range(GRID), range(GRID)))


def region_of(cell: Cell) -> Region:
    region: Region = get_args(Region)[2 * (2 * cell[0] // GRID) + 2 * cell[1] // GRID]
    return region


def square_at(tour: Tour, cell: Cell) -> Square:
    grid = tour.rules.grid
    return grid.squares[grid.rows[cell[0]][cell[1]]]


def within_reach(man: Man) -> list[Cell]:
    return [cell for cell in CELLS if cell not in man.squares and any(_steps(cell, it) == 1 for it in man.squares)]


def next_square(tour: Tour, man: Man) -> Cell | None:
    """Where his next level will take him, as things stand."""
    grid, open_to_him = tour.rules.grid, within_reach(man)
    if man.steer and open_to_him:
        goal = man.steer
        return min(open_to_him, key=lambda cell: (_steps(cell, goal), region_of(cell) != region_of(goal)))
    loyal = chance.roll(tour.seed, 0, man.id, "loyal") < grid.loyalty
    region = grid.regions[man.job] if loyal else pick(get_args(Region), chance.roll(tour.seed, 0, man.id, "fancy"))
    wanted = [cell for cell in open_to_him if region_of(cell) == region] or open_to_him
    return pick(wanted, chance.roll(tour.seed, man.level, man.id, "square")) if wanted else None


def step(tour: Tour, man: Man) -> Cell | None:
    if cell := next_square(tour, man):
        man.squares.append(cell)
        man.steer = None if man.steer == cell else man.steer
    return cell


def title_of(tour: Tour, man: Man) -> Region | None:
    """In a tie he keeps the one that he has."""
    regions = [region_of(cell) for cell in man.squares]
    most = max(regions, key=lambda region: (regions.count(region), region == man.title))
    return most if regions.count(most) >= tour.rules.grid.titled else None


def attributes_of(tour: Tour, man: Man) -> dict[Attribute, int]:
    squares = [square_at(tour, cell) for cell in man.squares]
    return {
        name: min(18, max(3, value + sum([square.attributes.get(name, 0) for square in squares])))
        for name, value in man.attributes.items()
    }


def _steps(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
