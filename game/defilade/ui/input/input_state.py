"""The mouse and the keys as of the event being handled, which in a slow frame is not as they are now."""

import pygame

from defilade.rules.definition import Point
from defilade.ui.input import keys

AWAY = (-10_000, -10_000)  # the mouse, when it is not in the window


class InputState:
    def __init__(self) -> None:
        self.mouse: Point = AWAY
        self.buttons: set[int] = set()
        self._keys: dict[int, str] = {}  # by place, since the layout may change while one is down

    @property
    def shift(self) -> bool:
        return not {"left shift", "right shift"}.isdisjoint(self._keys.values())

    @property
    def alt(self) -> bool:
        return not {"left alt", "right alt"}.isdisjoint(self._keys.values())

    def hold(self, action: str) -> bool:
        return keys.split(keys.BINDINGS[action])[1] in self._keys.values()

    def follow(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            place = getattr(event, "scancode", event.key)
            if event.type == pygame.KEYDOWN:
                self._keys[place] = keys.name_of(event)
            else:
                self._keys.pop(place, None)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            (self.buttons.add if event.type == pygame.MOUSEBUTTONDOWN else self.buttons.discard)(event.button)
            self.mouse = event.pos
        elif event.type == pygame.MOUSEMOTION:
            self.mouse = event.pos
        elif event.type == pygame.WINDOWLEAVE and not self.buttons:
            self.mouse = AWAY
