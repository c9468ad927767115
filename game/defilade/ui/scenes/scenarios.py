"""The scenarios or the drills, each as a card with its map."""

from concurrent.futures import Future
from functools import partial

from defilade.content import menu
from defilade.content.catalogue import Setup
from defilade.content.outfit import roles_in
from defilade.content.setups import load_setup, men_by_side
from defilade.errors import DefiladeError
from defilade.ui.app.best_results import BestResults
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, GOOD, HOVER, INK, PANEL, RULE, TEXT
from defilade.ui.field.chart import TINTS, Chart
from defilade.ui.pacing import jobs
from defilade.ui.scenes.page import Page
from defilade.ui.scenes.router import Router

ACROSS, GAP = 4, 12


class Scenarios(Page):
    def __init__(self, router: Router, *, drills: bool = False) -> None:
        super().__init__(router)
        self.heading = "Drills" if drills else "Scenarios"
        self.subheading = "Set pieces that each show one rule at work." if drills else "Each plays from either side."
        self._content = content = router.loadout.content
        ids = [id_ for id_ in menu.in_order(content) if menu.is_drill(id_) == drills]
        self._rows = [ids[first : first + ACROSS] for first in range(0, len(ids), ACROSS)]
        self._scroll = self.scroll()
        self.best = BestResults()
        self._setups: dict[str, Future[Setup]] = {}
        self._charts: dict[str, Chart] = {}

    def draw_body(self, pen: Pen, box: Box) -> None:
        x, _, width, height = box
        across, down = (width + GAP) / ACROSS, (height + GAP) / max(2, height // 330)
        for row, y in self._scroll.rows(pen, self._rows, (*box[:3], height + GAP + 1), down):
            for column, id_ in enumerate(row):
                self._draw_card(pen, id_, (x + column * across, y, across - GAP, down - GAP))
        if not self._rows:
            pen.text("There are none.", x, box[1] + 20, 15, DIM)

    def _setup(self, id_: str) -> Future[Setup]:
        if id_ not in self._setups:
            self._setups[id_] = jobs.start("scenario", partial(load_setup, id_, self._content))
        return self._setups[id_]

    def _open(self, id_: str) -> None:
        setup = self._setup(id_).result()
        self.router.briefing(setup, self.router.loadout.source.of(id_))

    def _draw_card(self, pen: Pen, id_: str, box: Box) -> None:
        x, y, width, height = box
        scenario, loading = self._content.scenarios[id_], self._setup(id_)
        hovered = pen.hot(id_, box, partial(self._open, id_))
        pen.box(box, HOVER if hovered else PANEL, 245, AMBER if hovered else RULE)
        picture, foot = (x + 5, y + 5, width - 10, height - 117), y + height - 112
        pen.fill(picture, CARD)
        pen.text(scenario.name, x + 14, foot + 20, 17, TEXT, True, width=width - 28)
        pen.text(scenario.place, x + 14, foot + 40, 12, DIM, width=width - 28)
        first = foot + (59 if scenario.place else 42)
        pen.excerpt(scenario.blue.mission or scenario.description, (x + 14, first, width - 28, foot + 94 - first), 12)
        if not loading.done():
            return
        try:
            setup = loading.result()
        except DefiladeError as error:
            pen.excerpt(str(error), (x + 14, y + 22, width - 28, picture[3] - 16), 12, FOE)
            return
        if id_ not in self._charts:
            self._charts[id_] = Chart(
                self.window.image_cache, setup.map, setup.content, 1 + list(self._setups).index(id_) / 100
            )
        self._charts[id_].draw(pen, picture, TINTS[scenario.light], crop=True)
        men = men_by_side(setup.content, scenario, setup.map.layout)
        for side in men:
            men[side] += sum(len(roles_in(setup.content, lift.unit)) for lift in scenario.force(side).lifts)
        odds = " against ".join(f"{number} {words.short_army(setup, side)}" for side, number in men.items())
        pen.text(f"{odds}  ·  {words.conditions(scenario)}", x + 14, foot + 97, 12, AMBER, width=width - 28)
        for row, (side, verdict) in enumerate(self.best.of(scenario).items()):
            best, top = f"Best as {words.side(setup, side)}: {verdict}", y + 10 + 24 * row
            colour = GOOD if verdict.endswith("victory") else TEXT if verdict == "Draw" else FOE
            pen.box((x + 10, top, min(width - 20, pen.measure(best, 12, True) + 16), 21), INK, 225)
            pen.text(best, x + 18, top + 10, 12, colour, True, width=width - 34)
        if hovered and scenario.description and scenario.blue.mission:  # with no mission, it shows already
            pen.box(picture, INK, 205)
            pen.excerpt(scenario.description, (x + 16, y + 21, width - 32, picture[3] - 12), 13)
