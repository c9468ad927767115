"""A man's grid: the squares that he holds, and the one that his next level will take."""

from typing import get_args

from defilade.campaign import grid, learning, planning, words
from defilade.campaign.tour import Cell, Man
from defilade.content.campaign_rules import GRID, Region
from defilade.rules.definition import Colour
from defilade.ui.campaign.faces import draw_name
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FRIEND, GOOD, INK, TEXT

COLOURS: dict[Region, Colour] = {
    "rifleman": GOOD,
    "scout": FRIEND,
    "gunner": (240, 160, 120),
    "leader": (206, 176, 240),
}
LABEL, JOIN = 20, 5  # the height of the regions' names, and the gap between regions


def draw_grid(pen: Pen, page: CampaignPage, man: Man, box: Box) -> None:
    (x, y, width, height), tour = box, page.tour
    growing = man.serving and not tour.finished and learning.next_level_at(tour, man) is not None
    following = grid.next_square(tour, man) if growing else None
    for nth, region in enumerate(get_args(Region)):
        title, held = tour.rules.grid.titles[region], sum(grid.region_of(cell) == region for cell in man.squares)
        at = (x + nth % 2 * (width + JOIN) / 2, y + nth // 2 * (height - LABEL), (width - JOIN) / 2, LABEL)
        known = f"He is known as {words.indefinite(title.name)}"
        progress = (
            f"{held} of {tour.rules.grid.titled} for {title.name}" if held < tour.rules.grid.titled else f"{held} held"
        )
        progress = known if man.title == region else progress
        end = pen.text(region.upper(), at[0], at[1] + LABEL / 2, 11, COLOURS[region], True) + 8
        pen.whole(
            (progress, title.name),
            end,
            at[1] + LABEL / 2,
            at[0] + at[2] - end,
            11,
            TEXT if man.title == region else DIM,
        )
        if pen.hot(f"region {region}", at):
            rule = f"{title.name}: the title of a man who holds most here, and at least {tour.rules.grid.titled}."
            page.tip = "\n".join([rule, *words.trait_effects(tour.content, title)])
    across, down = (width - JOIN + 2) / GRID, (height - 2 * LABEL - JOIN + 2) / GRID
    for row, column in grid.CELLS:
        left, top = x + column * across + JOIN * (2 * column >= GRID), y + LABEL + row * down + JOIN * (2 * row >= GRID)
        _draw_square(pen, page, man, (row, column), (left, top, across - 2, down - 2), following)


def _draw_square(pen: Pen, page: CampaignPage, man: Man, cell: Cell, box: Box, following: Cell | None) -> None:
    (x, y, width, height), square = box, grid.square_at(page.tour, cell)
    held, colour = cell in man.squares, COLOURS[grid.region_of(cell)]
    steer = page.choose(planning.steer, man, None if man.steer == cell else cell) if following and not held else None
    lit = pen.hot(f"square {cell[0]} {cell[1]}", box, steer)
    edge = AMBER if cell == following else TEXT if lit and steer else None
    pen.box(box, colour, 235 if held else 64 if cell == following else 26, edge)
    lines = pen.wrap(
        square.name, 11, max(width - 6, *(pen.measure(it, 11, True) + 2 for it in square.name.split() or [""])), True
    )[:2]
    for row, line in enumerate(lines):
        middle = y + height / 2 + 13 * (row - (len(lines) - 1) / 2)
        draw_name(
            pen, line, x + width / 2, middle, width - 2, 11, INK if held else TEXT if edge else DIM, held or bool(edge)
        )
    if cell == man.steer:
        pen.stamp(marks.flag(round(6 * pen.scale), AMBER), x + width - 7, y + 8)
    if lit:
        effects = words.trait_effects(page.tour.content, square) or ["It counts towards the region's title."]
        hint = (
            "He holds it."
            if held
            else ""
            if not steer
            else "Click to let him choose."
            if man.steer == cell
            else "Click to steer him here."
        )
        page.tip = "\n".join([square.name, *effects, hint])
