"""The mouse and the keys as of the event being handled, which in a slow frame is not as they are now."""

import pygame

from defilade.rules.definition import Point
from defilade.ui.input.keys import BINDINGS

AWAY = (-10_000, -10_000)  # the mouse, when it is not in the window


class InputState:
    def __init__(self) -> None:
        self.mouse: Point = AWAY
        self.buttons: set[int] = set()
        self._keys: set[str] = set()

    @property
    def shift(self) -> bool:
        return not self._keys.isdisjoint(("left shift", "right shift"))

    def hold(self, action: str) -> bool:
        return BINDINGS[action].rpartition("+")[2] in self._keys

    def follow(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            (self._keys.add if event.type == pygame.KEYDOWN else self._keys.discard)(pygame.key.name(event.key))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            (self.buttons.add if event.type == pygame.MOUSEBUTTONDOWN else self.buttons.discard)(event.button)
            self.mouse = event.pos
        elif event.type == pygame.MOUSEMOTION:
            self.mouse = event.pos
        elif event.type == pygame.WINDOWLEAVE and not self.buttons:
            self.mouse = AWAY
