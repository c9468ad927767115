"""A new campaign: which, on what side, against whom, and from what seed."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from defilade import folders
from defilade.campaign import words
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import SUFFIX, CampaignFile
from defilade.campaign.tour import Tour
from defilade.content import menu
from defilade.errors import DefiladeError
from defilade.rules.definition import Side
from defilade.ui.app import library
from defilade.ui.campaign.portraits import Portraits
from defilade.ui.campaign.previews import Previews
from defilade.ui.campaign.province_chart import ProvinceChart
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import DIM, FOE, TEXT
from defilade.ui.pacing import jobs
from defilade.ui.scenes.briefing import LEVELS
from defilade.ui.scenes.dialogs import Ask, Option, Picker
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, choice, sheet
from defilade.ui.scenes.router import Router

COLUMN = 560
SIDE = 106, 190  # the least and the most height for a side's card
SEEDS = 1_000_000


class Preview:
    """The tour that these choices would begin."""

    def __init__(self, router: Router, tour: Tour) -> None:
        image_cache = router.window.image_cache
        self.tour, self.portraits = tour, Portraits(image_cache, tour)
        self.chart, self.grounds = ProvinceChart(tour), Previews(image_cache, tour)


class NewCampaign(Page):
    heading = "New campaign"

    def __init__(self, router: Router, enter: Callable[[CampaignFile], None]) -> None:
        super().__init__(router)
        self._enter, self._content, self._text = enter, router.loadout.content, self.scroll()
        self._ids = menu.campaigns(self._content)
        self.opponent, self.leads_all, self.seed = "regular", False, secrets.randbelow(SEEDS)
        self._previews: dict[Side, Future[Preview]] = {}
        if self._ids:
            self._choose(self._ids[-1])

    def draw_body(self, pen: Pen, box: Box) -> None:
        left, top, whole, tall = box
        if not self._ids:
            pen.text("The mods that are on offer no campaign. See Mods, on the title screen.", left, top + 20, 15, DIM)
            return
        campaign = self._content.campaigns[self.id]
        self.subheading = words.counted(len(campaign.stages), "stage")
        self._draw_picture(pen, sheet(pen, (left, top, whole - COLUMN - 12, tall), 8))
        x, y, width, height = sheet(pen, (left + whole - COLUMN, top, COLUMN, tall))
        room = width - 120 * (len(self._ids) > 1)
        pen.whole((campaign.name,), x, y + 10, room, 22, TEXT, True)
        if len(self._ids) > 1:
            pen.button("Another…", (x + width - 110, y - 5, 110, 30), self._pick, size=13)
        choices = y + height - 152
        told = 44 + len(pen.wrap(campaign.description, 14, width)) * 14 * 1.45
        pitch = max(SIDE[0], min(SIDE[1], (choices - 8 - y - told) / len(campaign.sides)))
        sides = min(y + told, choices - 8 - pitch * len(campaign.sides))
        self._text.prose(pen, [Block(campaign.description, DIM)], (x, y + 32, width, sides - y - 40))
        for row, side in enumerate(campaign.sides):
            self._draw_side(pen, side, (x, sides + row * pitch, width, pitch - 6))
        self._draw_choices(pen, x, choices, width)
        self.offer(pen, "Begin", self._begin, main=True)
        self.footnote(pen, box, "It is saved after every choice, and what has happened stands: there is no going back.")

    def _draw_choices(self, pen: Pen, x: float, y: float, width: float) -> None:
        levels = {level: level.title() for level in LEVELS if level != "script"}
        choice(pen, "Enemy", (x, y, width, 32), levels, self.opponent, partial(setattr, self, "opponent"))
        pen.text(LEVELS[self.opponent], x + 98, y + 45, 12, DIM, width=width - 98)
        leads = {False: "One battle a stage", True: "Every battle"}
        choice(pen, "You lead", (x, y + 60, width, 32), leads, self.leads_all, partial(setattr, self, "leads_all"))
        rest = "You can still leave any to your sergeants." if self.leads_all else "Your sergeants fight the others."
        pen.text(rest, x + 98, y + 105, 12, DIM, width=width - 98)
        pen.text("Seed", x, y + 136, 14, DIM)
        half = (width - 100) / 2
        ask = partial(Ask, self.window, "The seed", str(self.seed), "Use it", self._type_seed)
        pen.button(str(self.seed), (x + 96, y + 120, half, 32), lambda: self.window.push(ask()), size=13, name="Seed")
        pen.button(
            "Other men, other missions", (x + 100 + half, y + 120, half, 32), self._shuffle, size=13, name="Shuffle"
        )

    def _draw_side(self, pen: Pen, side: Side, box: Box) -> None:
        (x, y, width, height), army = box, self._content.campaigns[self.id].army(side)
        pen.row(side, box, partial(setattr, self, "side", side), side == self.side)
        name, face = army.name, min(150, height - 20)
        if isinstance(preview := self._preview(side), Preview):
            preview.portraits.draw(pen, preview.tour.men[0], x + 10, y + (height - face) / 2, face)
            name = f"{army.name}, {self._content.factions[preview.tour.faction].name}"
        room = width - face - 34
        top = y + max(22, height / 2 - 34)
        pen.whole((name, army.name), x + face + 22, top, room, 16, TEXT, True)
        pen.excerpt(army.description, (x + face + 22, top + 24, room, y + height - top - 20), 13, DIM)

    def _draw_picture(self, pen: Pen, box: Box) -> None:
        (x, y, width, _), preview = box, self._preview(self.side)
        if isinstance(preview, DefiladeError):
            pen.paragraph(str(preview), x + 16, y + 24, width - 32, 14, FOE)
        elif preview and preview.tour.control:
            preview.chart.draw(pen, box)
        elif preview and preview.tour.offers:
            preview.grounds.draw(pen, box, preview.tour.offers[0], 0, crop=False)

    def _preview(self, side: Side) -> Preview | DefiladeError | None:
        """None while it is being made."""
        if side not in self._previews:
            make = partial(new_tour, self._content, self.id, side, self.seed)
            self._previews[side] = jobs.start("tour", lambda: Preview(self.router, make()))
        try:
            return self._previews[side].result() if self._previews[side].done() else None
        except DefiladeError as error:
            return error

    def _choose(self, id_: str) -> None:
        self.id, self.side, self._previews = id_, self._content.campaigns[id_].sides[0], {}

    def _pick(self) -> None:
        campaigns = {id_: self._content.campaigns[id_] for id_ in self._ids}
        options = [
            Option(it.name, words.counted(len(it.stages), "stage"), partial(self._choose, id_), id_ == self.id)
            for id_, it in campaigns.items()
        ]
        self.window.push(Picker(self.window, "The campaign", options))

    def _shuffle(self) -> None:
        self.seed, self._previews = secrets.randbelow(SEEDS), {}

    def _type_seed(self, text: str) -> None:
        if not (text.isascii() and text.isdecimal() and len(text) <= 9):
            raise DefiladeError("A seed is a whole number of up to nine figures.")
        self.seed, self._previews = int(text), {}

    def _begin(self) -> None:
        self._preview(self.side)
        tour = self._previews[self.side].result().tour
        tour.opponent, tour.leads_all = self.opponent, self.leads_all
        path = library.fresh(folders.campaigns(), f"{tour.army.name}, {tour.campaign.name}", SUFFIX)
        self._enter(CampaignFile.create(path, tour))
