"""Every key of the game, in one table. Keys go by SDL's names, after an optional `ctrl+` or `shift+`."""

import pygame

from defilade.rules.definition import Point

AWAY = (-10_000, -10_000)  # the mouse, when it is not in the window

BINDINGS: dict[str, str] = {
    "menu": "escape", "pause": "space", "step": ".", "faster": "=", "slower": "-",
    "quick-save": "f5", "quick-load": "f9", "full-screen": "f11",
    "pan-left": "left", "pan-right": "right", "pan-up": "up", "pan-down": "down",
    "zoom-in": "page up", "zoom-out": "page down", "centre": "home", "whole-map": "end",
    "view-from": "v", "line": "l", "contours": "f4",
    "next-man": "tab", "previous-man": "shift+tab", "everyone": "ctrl+a", "next-page": "`",
    **{f"team-{number}": str(number) for number in range(1, 10)},
    "move": "q", "run": "w", "crawl": "e", "fire": "a", "suppress": "s", "watch": "d",
    "smoke": "z", "grenade": "x", "stance": "c", "assault": "r", "ambush": "f", "halt": "h",
    "sneak": "t", "fall-back": "g", "bound": "b", "patrol": "p", "follow": "o", "hide": "ctrl+h",
    "line-up": "j", "perimeter": "k", "scatter": "u", "fire-policy": "y", "shot-policy": "n", "deploy": "ctrl+p",
    "aid": "i", "drag": "ctrl+g", "scavenge": "ctrl+s", "flare": "ctrl+f", "trap": "ctrl+t", "disarm": "ctrl+d",
    "mortars": "m", "demand": "ctrl+e",
    "wait-A": "shift+f1", "wait-B": "shift+f2", "wait-C": "shift+f3", "go-A": "f1", "go-B": "f2", "go-C": "f3",
}  # fmt: skip
_SPARE = {"[+]": "=", "+": "=", "[-]": "-", "[.]": "."}  # other keys that bear the same sign


def action_of(event: pygame.Event) -> str | None:
    """Shift also queues orders, so a key with no shifted meaning keeps its plain one."""
    name = pygame.key.name(event.key)
    name = _SPARE.get(name, name)
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        chords = [f"ctrl+{name}"]
    else:
        chords = [f"shift+{name}", name] if event.mod & pygame.KMOD_SHIFT else [name]
    return next((action for chord in chords for action, bound in BINDINGS.items() if bound == chord), None)


class Hands:
    """The mouse and the keys as of the event being handled, which in a slow frame is not as they are now."""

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


def label(action: str) -> str:
    return BINDINGS[action].replace("escape", "esc").title()
