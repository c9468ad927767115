"""The latest news. A click on a line goes to where it happened."""

from collections import deque
from functools import partial

from defilade.rules.definition import Colour, Point, Side
from defilade.sim.events import Reported, Wounded
from defilade.sim.views import View
from defilade.ui import words
from defilade.ui.field.moment import Moment
from defilade.ui.hud.layout import TOP
from defilade.ui.pen import Pen
from defilade.ui.theme import AMBER, DIM, FOE, GOOD, HOVER, PANEL, TEXT

LINES = 5
KEPT = 45  # seconds
COLOURS: dict[str, Colour] = {
    **dict.fromkeys(("contact", "pinned", "jam", "empty", "shaken", "trap", "ambush", "objective", "melee"), AMBER),
    **dict.fromkeys(("broken", "fled", "died", "refused"), FOE),
    **dict.fromkeys(("rallied", "bandaged", "revived", "luck"), GOOD),
}
FATES = {"down": " and is down", "dead": " and killed"}


class Feed:
    def __init__(self) -> None:
        self.lines: deque[tuple[int, str, Colour, Point]] = deque(maxlen=LINES)

    def notice(self, view: View, friend: Side) -> None:
        for event in view.events:
            if isinstance(event, Reported) and event.side == friend:
                self.add(view.tick, event.text, COLOURS.get(event.news, TEXT), event.at)
            elif isinstance(event, Wounded):
                names = [man.profile.name for man in view.soldiers if man.id == event.man]
                names += [words.enemy(view, contact) for contact in view.contacts if contact.id == event.man]
                text = f"{(*names, 'An enemy')[0]} is hit in the {words.plain(event.part)}{FATES.get(event.status, '')}"
                self.add(view.tick, text, FOE if event.side == friend else TEXT, event.at)

    def draw(self, pen: Pen, moment: Moment) -> None:
        view = moment.view
        lines = [line for line in self.lines if view.tick - line[0] < moment.rules.ticks(KEPT)]
        if not lines:
            return
        width = min(440, max(pen.measure(line[1]) for line in lines) // 20 * 20 + 80)
        pen.box((12, TOP + 12, width, 12 + 21 * len(lines)), PANEL, 214)
        moment.camera.hidden.append(pen.pixels((12, TOP + 12, width, 12 + 21 * len(lines))))
        for row, (tick, text, colour, at) in enumerate(lines):
            y = TOP + 28 + row * 21
            if pen.hot("news", (12, y - 10, width, 21), partial(moment.camera.look, at)):
                pen.box((14, y - 10, width - 4, 21), HOVER)
            pen.text(words.ago(view.setup, view.tick - tick), 46, y, 11, DIM, align="right")
            pen.text(text, 56, y, 13, colour, width=width - 52)

    def add(self, tick: int, text: str, colour: Colour, at: Point) -> None:
        """News that repeats moves down, and does not crowd out the rest."""
        for line in [line for line in self.lines if line[1] == text]:
            self.lines.remove(line)
        self.lines.append((tick, text, colour, at))
