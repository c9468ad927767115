"""What the pages of an open campaign have in common: its tabs, tips, and keeping its file."""

from collections.abc import Callable
from functools import partial

from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Action, Pen
from defilade.ui.draw.theme import DIM, FOE, INK, RULE, TEXT
from defilade.ui.scenes.page import Page

TAB = 112


class CampaignPage(Page):
    tab = ""  # its own. The first is that of the present, whatever that is
    back_label = "Back"
    story = ""  # a line under the heading
    corner = 0  # kept free at the right of that line

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign.router)
        self.campaign, self.session, self.tour = campaign, campaign.session, campaign.session.tour
        self.tip = ""  # for what is under the mouse, set while drawing
        self.session.opened()

    def back(self) -> None:
        self.campaign.present()

    def update(self, seconds: float) -> None:
        if self.session.behind:
            self.session.catch_up()

    def keep(self) -> None:
        self.session.keep()

    def close(self) -> None:
        self.session.closed()

    def choose(self, change: Callable[..., object], *arguments: object) -> Action:
        """What makes one of the player's choices, and writes it. A refusal is raised, and becomes a notice."""

        def act() -> None:
            change(*arguments)
            self.window.dismiss()  # any earlier refusal
            self.session.save()

        return act

    def draw(self, pen: Pen) -> None:
        self.tip = ""
        super().draw(pen)
        if self.tip:
            draw_tip(pen, self.tip)

    def draw_heading(self, pen: Pen, x: float, width: float) -> None:
        tabs = self._tabs()
        room = width - TAB * len(tabs) - 12
        end = pen.whole((self.heading,), x, 34, room * (0.7 if self.subheading else 1), 28, TEXT, True)
        pen.whole((self.subheading, self.subheading.partition("  ·")[0]), end + 16, 39, x + room - end - 16, 15, DIM)
        room = width - self.corner
        if self.session.fault:
            pen.whole((f"Not saved. {self.session.fault}", "Not saved. It is being tried again."), x, 70, room, 13, FOE)
        elif pen.measure(self.story, 13) < room:
            pen.whole((self.story,), x, 70, room, 14, DIM)
        else:
            pen.excerpt(self.story, (x, 62, room, 32), 11, DIM)
            self.tip = self.story if pen.hot("story", (x, 55, room, 30)) else ""
        for slot, (name, action) in enumerate(reversed(tabs.items()), 1):
            pen.button(name, (x + width - slot * TAB + 4, 18, TAB - 4, 34), action, on=name == self.tab)

    def _tabs(self) -> dict[str, Action | None]:
        campaign, tour = self.campaign, self.tour
        if not self.tab:
            return {}
        return {
            "The ending" if tour.finished else "Missions": campaign.present,
            "Platoon": campaign.platoon,
            "Reports": partial(campaign.news, tour.stage) if tour.stage else None,
            "Memorial": campaign.memorial,
        }


def draw_tip(pen: Pen, tip: str) -> None:
    """Beside the mouse. Each line of the tip is a paragraph."""
    lines = [line for part in tip.split("\n") for line in pen.wrap(part, 13, 340)][:24]
    width, height = max((pen.measure(line) for line in lines), default=0) + 20, 18 * len(lines) + 12
    x, y = pen.units(pen.mouse)
    x, y = min(x + 12, pen.width - width - 8), y + 22 if y + 30 + height < pen.height else y - height - 16
    pen.box((x, y, width, height), INK, 248, RULE)
    for row, line in enumerate(lines):
        pen.text(line, x + 10, y + 15 + 18 * row)
