"""The pause menu, beside a reminder of the controls."""

from collections.abc import Callable
from functools import partial

from defilade import folders
from defilade.ui.app import library
from defilade.ui.app.window import Scene
from defilade.ui.draw import words
from defilade.ui.draw.pen import Action, Pen
from defilade.ui.draw.theme import AMBER, DIM, RULE, TEXT
from defilade.ui.input.commands import ceasefire_label
from defilade.ui.scenes.dialogs import Ask, Confirm
from defilade.ui.scenes.help import draw_controls
from defilade.ui.scenes.router import PausedBattle, Router


class Menu(Scene):
    overlay = True

    def __init__(self, router: Router, battle: PausedBattle) -> None:
        super().__init__(router.window)
        self._router, self._battle = router, battle

    def press(self, action: str) -> None:
        if action == "menu":
            self.window.pop()

    def draw(self, pen: Pen) -> None:
        pen.dim()
        width, height = 740, 540
        x, y = (pen.width - width) / 2, (pen.height - height) / 2
        pen.panel("menu", (x, y, width, height), 255)
        pen.text("Paused", x + 28, y + 40, 24, TEXT, True)
        for row, (label, action) in enumerate(self.choices().items()):
            pen.button(label, (x + 28, y + 72 + row * 42, 240, 37), action, on=not row, size=15, colour=AMBER)
        for row, line in enumerate(reversed(pen.wrap(self.note(), 12, 240))):
            pen.text(line, x + 148, y + height - 32 - 17 * row, 12, DIM, align="centre")
        pen.fill((x + 296, y + 28, 1, height - 56), RULE)
        draw_controls(pen, (x + 324, y + 32, width - 348, height - 56))

    def choices(self) -> dict[str, Action | None]:
        router = self._router
        return {
            "Resume": self.window.pop,
            "Withdraw": self._order("withdraw"),
            ceasefire_label(self._battle.playback.view): self._order("ceasefire"),
            "Restart": self._restart,
            "Save": self._save if self._battle.saves else None,
            "Load": router.saves,
            "Settings": router.options,
            "Help": router.help,
            "Quit to title": self._leave,
            "Quit the game": self.window.quit,
        }

    def note(self) -> str:
        return "Quitting saves the battle." if self._battle.saves else "The tutorial is not saved."

    def _order(self, action: str) -> Action | None:
        return None if self._battle.lack(action) else partial(self._after_closing, partial(self._battle.press, action))

    def _after_closing(self, action: Callable[[], None]) -> None:
        self.window.pop()
        action()

    def _restart(self) -> None:
        again = partial(self._after_closing, self._battle.restarter())
        what = "The battle starts again, with the same forces." if self._battle.saves else "The lessons start again."
        self.window.push(Confirm(self.window, "Restart?", what, "Restart", again))

    def _save(self) -> None:
        def save(name: str) -> None:
            self._battle.save(library.fresh(folders.saves(), name, ".save"))

        name = words.save_name(self._battle.playback.view)
        self.window.push(Ask(self.window, "Save the battle as", name, "Save", save))

    def _leave(self) -> None:
        self._battle.keep()
        self._router.title()
