"""The pause menu, beside a reminder of the controls."""

from typing import TYPE_CHECKING

from defilade.errors import DefiladeError
from defilade.ui.keys import label
from defilade.ui.pen import Pen
from defilade.ui.scenes.files import Files
from defilade.ui.theme import AMBER, DIM, FRIEND, RULE, TEXT
from defilade.ui.window import Scene

if TYPE_CHECKING:
    from defilade.ui.flow import Flow
    from defilade.ui.scenes.battle import Battle


def controls() -> list[tuple[str, str]]:
    return [
        ("Click, drag", "Select. Double-click for the team"),
        (f"{label('team-1')} to {label('team-9')}, {label('next-man')}", "A team, the next man"),
        ("Right-click", "Move, fire or help. Twice to run"),
        ("Right-drag", "Move, and face that way"),
        ("Shift", "Queue the order"),
        (f"Hold {label('view-from')}", "What can be seen from here"),
        (f"Hold {label('line')}", "Where a line of sight fails"),
        (label("contours"), "Contours"),
        (f"{label('pause')},  {label('step')}", "Pause, one tick"),
        (f"{label('slower')}  {label('faster')}", "Slower, faster"),
        ("Wheel, arrows", "Zoom, pan"),
        (f"{label('quick-save')}, {label('quick-load')}", "Quick save, quick load"),
    ]


class Menu(Scene):
    overlay = True

    def __init__(self, flow: "Flow", battle: "Battle") -> None:
        super().__init__(flow.window)
        self._flow, self._battle = flow, battle

    def press(self, action: str) -> None:
        if action == "menu":
            self.window.pop()

    def draw(self, pen: Pen) -> None:
        pen.dim()
        width, height = 700, 380
        x, y = (pen.width - width) / 2, (pen.height - height) / 2
        pen.panel("menu", (x, y, width, height), 255)
        pen.text("Paused", x + 28, y + 40, 24, TEXT, True)
        choices = {
            "Resume": self.window.pop,
            "Save": self._battle.save,
            "Load": lambda: self.window.push(Files.of_saves(self._flow)),
            "Quit to title": self._leave,
            "Quit the game": self.window.quit,
        }
        for row, (words, action) in enumerate(choices.items()):
            pen.button(words, (x + 28, y + 76 + row * 48, 240, 42), action, on=not row, size=15, colour=AMBER)
        pen.text("Quitting saves the battle.", x + 148, y + 336, 12, DIM, align="centre")
        pen.fill((x + 296, y + 28, 1, height - 56), RULE)
        pen.text("CONTROLS", x + 324, y + 42, 12, AMBER, True)
        for row, (key, meaning) in enumerate(controls()):
            pen.text(key, x + 324, y + 76 + row * 24, 13, FRIEND, True)
            pen.text(meaning, x + 446, y + 76 + row * 24, 13, TEXT)

    def _leave(self) -> None:
        try:
            self._battle.keep()
        except DefiladeError as error:
            self.window.complain(error)
        else:
            self._flow.title()
