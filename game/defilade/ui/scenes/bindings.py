"""The table of keys, in which each can be changed."""

from functools import partial

import pygame

from defilade.ui.app.window import Window
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, FRIEND, TEXT
from defilade.ui.input import keys
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.lists import Scroll
from defilade.ui.scenes.page import caption

COLUMNS = 3
MODIFIERS = ("shift", "ctrl", "alt", "meta", "gui", "lock", "alt gr", "modeswitch")


class Bindings:
    def __init__(self, window: Window, scroll: Scroll) -> None:
        self._window, self._scroll = window, scroll
        self.waiting: str | None = None  # the action whose new key is the next one pressed

    def key(self, event: pygame.Event) -> bool:
        if not self.waiting or event.type != pygame.KEYDOWN:
            return False
        name = keys.name_of(event)
        if name and not name.endswith(MODIFIERS):
            action, self.waiting = self.waiting, None
            if name != "escape" or action == "menu":
                self._offer(action, keys.chord_of(event))
        return True

    def draw(self, pen: Pen, box: Box) -> None:
        for action, (x, y, width, height) in table(pen, self._scroll, box):
            waiting = action == self.waiting
            pen.row(
                action, (x, y, width, height), partial(setattr, self, "waiting", None if waiting else action), waiting
            )
            changed = keys.bindings()[action] != keys.DEFAULTS[action]
            key, colour = ("Press a key…", AMBER) if waiting else (words.key(action), AMBER if changed else FRIEND)
            end = pen.text(key, x + width - 10, y + height / 2, 13, colour, True, "right", width / 2)
            pen.text(keys.DESCRIPTIONS[action], x + 10, y + height / 2, 13, TEXT, width=end - x - 20)

    def _offer(self, action: str, key: str) -> None:
        holder = next((other for other, taken in keys.bindings().items() if taken == key and other != action), None)
        if holder is None:
            self._bind({action: key})
            return
        its, mine = keys.DESCRIPTIONS[holder], keys.DESCRIPTIONS[action]
        clash = f"“{its}” has it now. Swapping gives it to “{mine}”, and gives {words.key(action)} to “{its}”."
        swap = partial(self._bind, {action: key, holder: keys.bindings()[action]})
        self._window.push(Confirm(self._window, f"{words.key(holder)} is taken", clash, "Swap", swap))

    def _bind(self, changes: dict[str, str]) -> None:
        bound = keys.bindings() | changes
        self._window.change(keys={action: key for action, key in bound.items() if key != keys.DEFAULTS[action]})


def table(pen: Pen, scroll: Scroll, box: Box, pitch: float = 30) -> list[tuple[str, Box]]:
    """Draws the names of the groups, and returns the place of each action that shows."""
    rows: list[str | list[str]] = []
    for group, members in keys.GROUPS.items():
        actions = list(members)
        down = -(-len(actions) // COLUMNS)
        rows += [group, *(actions[row::down] for row in range(down))]
    x, across, places = box[0], (box[2] + 10) / COLUMNS, []
    for row, y in scroll.rows(pen, rows, box, pitch):
        if isinstance(row, str):
            caption(pen, row, x, y + pitch * 0.55)
        else:
            places += [(action, (x + column * across, y, across - 10, pitch - 3)) for column, action in enumerate(row)]
    return places
