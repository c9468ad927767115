"""Every key of the game, in one table. Keys go by their US names, after an optional `ctrl+` or `shift+`."""

import sys
from collections.abc import Mapping

import pygame

from defilade.errors import DefiladeError
from defilade.ui.input.commands import COMMANDS
from defilade.ui.input.keyboard import US, Layout

# Each action's own key and its description, by group. Those of an order are in its row in commands.py.
GROUPS: dict[str, dict[str, tuple[str, str]]] = {
    "Game": {
        "menu": ("escape", "Menu; cancel"),
        "pause": ("space", "Pause"),
        "step": (".", "One tick on"),
        "faster": ("=", "Faster"),
        "slower": ("-", "Slower"),
        "begin": ("return", "Begin the battle; in a replay, take command"),
        "quick-save": ("f5", "Quick save"),
        "quick-load": ("f9", "Quick load"),
        "full-screen": ("ctrl+return" if sys.platform == "darwin" else "f11", "Full screen"),  # macOS keeps F11
    },
    "Camera": {
        "pan-left": ("left", "Pan left"),
        "pan-right": ("right", "Pan right"),
        "pan-up": ("up", "Pan up"),
        "pan-down": ("down", "Pan down"),
        "zoom-in": ("page up", "Zoom in"),
        "zoom-out": ("page down", "Zoom out"),
        "centre": ("home", "Go to the selection"),
        "whole-map": ("end", "Show the whole map"),
        "view-from": ("v", "Hold: what can be seen from here"),
        "line": ("l", "Hold: where a line of sight fails"),
        "contours": ("f4", "Contours"),
    },
    "Selecting": {
        "next-man": ("tab", "The next man"),
        "previous-man": ("shift+tab", "The man before"),
        "everyone": ("ctrl+a", "Everybody"),
        **{f"team-{number}": (str(number), f"Team {number}") for number in range(1, 10)},
    },
    "Orders": {
        "next-page": ("`", "The next page of orders"),
        "formation": ("ctrl+j", "Formation: auto, wedge, file or line"),
        "route": ("ctrl+o", "Route: fast or covered"),
        **{command.id: (command.key, command.description) for command in COMMANDS.values()},
    },
    "Bench": {
        "plans": ("f6", "The AI's plan and threat map"),
        "inspector": ("f7", "The inspector"),
        "rules": ("f8", "The rules panel"),
        "sandbox": ("f10", "The sandbox"),
        "eyes": ("0", "Whose view: a side's, or nothing hidden"),
        "pick-up": ("ctrl+k", "Sandbox: pick men up and move them"),
        "rewind": ("backspace", "Try the same moment again"),
        "step-back": (",", "Replay: one tick back"),
        "skip-back": ("[", "Replay: ten seconds back"),
        "skip-on": ("]", "Replay: ten seconds on"),
        "previous-mark": ("shift+[", "Replay: the event before"),
        "next-mark": ("shift+]", "Replay: the next event"),
        "restart": ("ctrl+r", "Restart with the reloaded map or forces"),
    },
}
DEFAULTS = {action: key for group in GROUPS.values() for action, (key, _) in group.items()}
DESCRIPTIONS = {action: words for group in GROUPS.values() for action, (_, words) in group.items()}
BINDINGS = dict(DEFAULTS)
_SPARE = {"[+]": "=", "+": "=", "[-]": "-", "[.]": ".", "enter": "return"}  # other keys that bear the same sign
_SHORT = {"escape": "esc", "return": "enter"}
_layout = Layout(US)


def use_layout(layout: Layout) -> None:
    global _layout
    _layout = layout


def current_layout() -> Layout:
    return _layout


def bindings() -> dict[str, str]:
    return dict(BINDINGS)


def rebind(changes: Mapping[str, str]) -> None:
    """The defaults, with these changes. An action whose key is taken gets the one that the taker gave up."""
    bound = dict(DEFAULTS)
    for action, stored in changes.items():
        prefix, name = split(stored)
        key = prefix + _layout.name_for(name)
        if action not in bound:
            raise DefiladeError(f"There is no action called {action!r:.80} to give a key to.")
        bound |= {other: bound[action] for other, taken in bound.items() if taken == key} | {action: key}
    BINDINGS.update(bound)


def split(chord: str) -> tuple[str, str]:
    """Its prefix, if it has one, and the name of its key."""
    prefix = next((prefix for prefix in ("ctrl+", "shift+") if chord.startswith(prefix)), "")
    return prefix, chord.removeprefix(prefix)


def name_of(event: pygame.Event) -> str:
    """The name of the key that went down or up."""
    name = (
        _layout.names.get(getattr(event, "scancode", 0))
        or pygame.key.name(event.key)
        or pygame.key.name(event.key, use_compat=False).lower()
    )
    return _SPARE.get(name, name)


def chord_of(event: pygame.Event) -> str:
    """The name of a key press, as a binding has it."""
    prefix = (
        "ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) else "shift+" * bool(event.mod & pygame.KMOD_SHIFT)
    )
    return prefix + name_of(event)


def action_of(event: pygame.Event) -> str | None:
    """Shift also queues orders, so a key with no shifted meaning keeps its plain one."""
    chords = chord_of(event), chord_of(event).removeprefix("shift+")
    return next((action for chord in chords for action, bound in BINDINGS.items() if bound == chord), None)


def label(action: str) -> str:
    """Its key, as that is engraved."""
    prefix, name = split(BINDINGS[action])
    return prefix.title() + _layout.engraving(_SHORT.get(name, name))
