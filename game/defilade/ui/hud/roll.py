"""Every team of a large force as a chip, with a dot for each man."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import pygame

from defilade.rules.definition import Colour
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen, plate
from defilade.ui.draw.theme import CARD, CHOSEN, DIM, FAINT, FOE, FRIEND, HOVER, TEXT, lettering
from defilade.ui.field.frame_state import FrameState
from defilade.ui.input.selection import Team

ROWS = 4
LEAST, MOST = 44, 110  # a chip's width, with its gap
DOTS = 6


class Roll:
    def __init__(self, pick: Callable[[int, Team], None]) -> None:
        self._pick = pick
        self.page = 0
        self._followed = -1

    def draw(self, pen: Pen, frame: FrameState, teams: list[Team], opened: int, box: Box) -> Iterator[None]:
        x, y, width, height = box
        columns = max(1, min(int(width // LEAST), -(-len(teams) // ROWS)))
        each, pitch, tall = columns * ROWS, min(MOST, width / columns), (height - 20) / ROWS
        pages = -(-len(teams) // each)
        if opened != self._followed:
            self._followed, self.page = opened, opened // each
        self.page %= pages
        fit = sum(man.status == "fit" for team in teams for man in team.men)
        count = f"{fit} of {sum(len(team.men) for team in teams)} men"
        pen.phrase(x + 2, y + 11, (f"{len(teams)} TEAMS", 12, FRIEND, True), (count, 12, DIM, False), width=width - 50)
        for slot, (sign, step) in enumerate((("‹", -1), ("›", 1)) if pages > 1 else ()):
            turn = partial(setattr, self, "page", self.page + step)
            pen.button(sign, (x + columns * pitch - 49 + slot * 24, y + 2, 22, 18), turn)
        for slot, team in enumerate(teams[self.page * each :][:each]):
            number = self.page * each + slot
            chip = (x + slot // ROWS * pitch, y + 22 + slot % ROWS * tall, pitch - 3, tall - 2)
            hovered = pen.hot(f"team {number + 1}", chip, partial(self._pick, number, team))
            chosen = any(man.id in frame.selected for man in team.men)
            dots = tuple(
                alarm[1] if (alarm := words.alarm(man)) else FOE if man.wounds else TEXT for man in team.men[:DOTS]
            )
            label = f"{number + 1} {team.unit.name}"
            label = label if pen.measure(label, 11, True) <= pitch - 13 else str(number + 1)
            area, fill = pen.pixels(chip), CHOSEN if chosen else HOVER if hovered else CARD
            pen.screen.blit(_chip(area.size, pen.scale, label, dots, fill, number == opened), area)
            if slot % ROWS == 0:
                yield


@lru_cache(256)
def _chip(
    size: tuple[int, int], scale: float, label: str, dots: tuple[Colour, ...], fill: Colour, opened: bool
) -> pygame.Surface:
    image = plate(size, fill, 255, FRIEND if opened else None, scale).copy()
    image.blit(lettering(label, round(11 * scale), TEXT, True, size[0] - round(8 * scale)), (5 * scale, 2 * scale))
    for slot, colour in enumerate(dots):
        image.fill(FAINT if colour == DIM else colour, ((5 + slot * 6) * scale, 19 * scale, 4 * scale, 5 * scale))
    return image
