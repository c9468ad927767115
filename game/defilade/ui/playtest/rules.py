"""The rules panel: presets, bodies, modules and numbers, changed in the middle of a battle."""

from functools import partial
from typing import Any, get_args

import pygame

from defilade.content import tunables
from defilade.content.problems import ContentError
from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.rules.ruleset import Module, Preset, Rules
from defilade.sim.interface.edits import ChangeRules
from defilade.ui.app.source import Source
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE
from defilade.ui.draw.widgets import Chip, Scroller, chips, chips_height
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Panel
from defilade.ui.playtest import rewinding
from defilade.ui.playtest.changes import Changes
from defilade.ui.playtest.comparison import ComparisonPage
from defilade.ui.playtest.numbers import Numbers
from defilade.ui.playtest.rewinding import Rewinding

PAGES = ("Switches", "Numbers", "Changes", "Compare")


class RulesPanel(Panel):
    action, title = "rules", "Rules"

    def __init__(self, live: Live, source: Source, rewind: Rewinding) -> None:
        self._live, self._rewind = live, rewind
        self.page = PAGES[0]
        self.numbers, self.changes = Numbers(live, self._change), Changes(live, source, self._change)
        self.comparison = ComparisonPage(live)
        self._groups, self._error = Scroller(), ""

    @property
    def typing(self) -> bool:
        return bool(self.numbers.searching or self.numbers.editing or self.changes.naming)

    def opened(self) -> None:
        self._blur()

    def close(self) -> None:
        self.comparison.stop()

    def key(self, event: pygame.Event) -> bool:
        """While a box has the keys, only the function keys keep their meaning."""
        if not self.typing or (event.type == pygame.KEYDOWN and pygame.K_F1 <= event.key <= pygame.K_F12):
            return False
        (self.numbers if self.page == "Numbers" else self.changes).key(event)
        return True

    def point(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self._blur()
        return False

    def scroll(self, notches: int) -> None:
        lists = {"Switches": self._groups, "Numbers": self.numbers.list, "Changes": self.changes.list}
        if self.page in lists:
            lists[self.page].scroll(notches * (3 if self.page == "Numbers" else 1))

    def draw_panel(self, pen: Pen, frame: FrameState, box: Box) -> None:
        (x, y, width, height), count = box, len(self._live.changed)
        row = [
            Chip(
                page + f" ({count})" * (page == "Changes" and count > 0),
                partial(self._turn, page),
                page == self.page,
                page,
            )
            for page in PAGES
        ]
        top, bottom = chips(pen, row, x, y - 2, width, AMBER, 24)[0], y + height - rewinding.HEIGHT
        pages = self._draw_switches, self.numbers.draw, self.changes.draw, self.comparison.draw
        pages[PAGES.index(self.page)](pen, (x, top, width, bottom - top))
        self._rewind.draw_controls(pen, frame, x, bottom, width)

    def _turn(self, page: str) -> None:
        self._blur()
        self.page = page
        if page == "Numbers":
            self.numbers.find()

    def _blur(self) -> None:
        self._error = ""
        self.numbers.blur()
        self.changes.blur()

    def _change(self, settings: dict[str, Any]) -> str:
        """Why it cannot be made, if it cannot."""
        try:
            self._live.edit(ChangeRules(settings=settings))
        except ContentError as error:
            return " ".join(problem.message for problem in error.problems)
        except DefiladeError as error:
            return str(error)
        return ""

    def _switch(self, settings: dict[str, Any]) -> None:
        self._error = self._change(settings)

    def _draw_switches(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), rules, tip = box, self._live.content.rules, ""
        groups = [
            ("PRESET", [self._preset(rules, name) for name in get_args(Preset)]),
            ("BODY: WHAT A HIT DOES", [self._body(rules, name) for name in get_args(BodyName)]),
            ("MODULES", [self._module(rules, name) for name in get_args(Module)]),
        ]
        rows = self._groups.rows(
            pen, groups, lambda group: 18 + chips_height(pen, group[1], width - 8, 10), (x, y, width, height - 36)
        )
        for (heading, row), (left, top, wide, _) in rows:
            pen.text(heading, left, top + 8, 11, DIM, True)
            tip = chips(pen, row, left, top + 18, wide, pad=10)[1] or tip
        advice = self._error or tip or "A change applies from the next tick, and the replay records it."
        for index, line in enumerate(pen.wrap(advice, 12, width)[:2]):
            pen.text(line, x, y + height - 26 + 16 * index, 12, FOE if self._error else DIM)

    def _preset(self, rules: Rules, name: Preset) -> Chip:
        """Choosing one also puts back any module that was switched against it."""
        modules = rules.presets[name]
        settings = {"rules.preset": name} | {tunables.MODULES + module: module in modules for module in rules.modules}
        tip = f"Switches on {len(modules) or 'none'} of the modules, and the rest off."
        return Chip(name.title(), partial(self._switch, settings), name == rules.preset, f"preset {name}", tip)

    def _body(self, rules: Rules, name: BodyName) -> Chip:
        switch, tip = partial(self._switch, {"rules.body": name}), tunables.summary(rules.bodies.named(name))
        return Chip(words.plain(name).capitalize(), switch, name == rules.body, f"body {name}", tip)

    def _module(self, rules: Rules, name: Module) -> Chip:
        on = getattr(rules.on, name)
        tip = f"{'On' if on else 'Off'}. {tunables.summary(getattr(rules, name)) if name in Rules.model_fields else ''}"
        return Chip(name.title(), partial(self._switch, {tunables.MODULES + name: not on}), on, f"module {name}", tip)
