"""A card for each mission on offer, with the buttons that send squads to it."""

from functools import partial

from defilade.campaign import planning
from defilade.campaign.tour import Tour
from defilade.rules.definition import Colour, Point
from defilade.ui.campaign import wording
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CHOSEN, DIM, FRIEND, PANEL, RULE, TEXT

LEAST, MOST = 72, 116  # the height of a card, with its gap
GAP = 5
BUTTON = 36


class MissionCards:
    def __init__(self, page: CampaignPage) -> None:
        self._page, self._tour, self._scroll = page, page.tour, page.scroll()
        self.shown = page.tour.led or 0  # the one that is told in full
        self._mouse: Point | None = None

    def show(self, offer: int) -> None:
        self.shown = self._scroll.first = offer

    def colour(self, offer: int, taken: list[int]) -> Colour:
        return DIM if offer not in taken else AMBER if self._tour.leads_all or offer == self._tour.led else FRIEND

    def draw(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), offers = box, range(len(self._tour.offers))
        fitting = max(1, min(len(offers), int((height + GAP) / LEAST)))
        pitch, width = min(MOST, (height + GAP) / fitting), width - 12 * (fitting < len(offers))
        moved, self._mouse, taken = self._mouse not in (None, pen.mouse), pen.mouse, planning.taken(self._tour)
        for offer, top in self._scroll.rows(pen, offers, (x, y, width, pitch * fitting + 0.01), pitch):
            card = (x, top, width, pitch - GAP)
            if pen.hot(f"mission {wording.LETTERS[offer]}", card, partial(setattr, self, "shown", offer)) and moved:
                self.shown = offer
            self._draw_card(pen, offer, card, taken)

    def _draw_card(self, pen: Pen, offer: int, box: Box, taken: list[int]) -> None:
        (x, y, width, height), tour, page = box, self._tour, self._page
        mission, letter, shown = tour.offers[offer], wording.LETTERS[offer], offer == self.shown
        pen.box(box, CHOSEN if shown else PANEL, 244, FRIEND if shown else RULE)
        pitch = min(25, (height - 8) / 3)
        first = y + height / 2 - pitch - 1
        pen.stamp(marks.disc(round(9 * pen.scale), self.colour(offer, taken), letter), x + 18, first + 1)
        right = x + width - 7
        buttons = right - BUTTON * len(tour.squads) + 3
        for squad, it in enumerate(tour.squads):
            here, at = it.mission == offer, (buttons + squad * BUTTON, first - 9, BUTTON - 3, 22)
            label, name = wording.ORDINALS[squad] if tour.squads[1:] else "Go", f"{letter}: {it.name}"
            if pen.button(
                label, at, page.choose(send, tour, squad, None if here else offer), on=here, size=12, name=name
            ):
                page.tip = f"Rest {it.name} instead." if here else f"Send {it.name} here."
        pen.whole((mission.name,), x + 34, first + 1, buttons - x - 38, 15, TEXT, True)
        facts = (
            f"{wording.kind(tour, mission)}  ·  {wording.ground(tour, mission)}  ·  {wording.reported(mission)} enemy"
        )
        if offer in taken and not tour.leads_all:
            right, led = right - 70, offer == tour.led
            at, lead = (right + 6, y + height - 29, 64, 23), page.choose(setattr, tour, "led", None if led else offer)
            if pen.button(
                "You lead" if led else "Lead", at, lead, on=led, size=12, colour=AMBER, name=f"{letter}: Lead"
            ):
                page.tip = "Leave it to your sergeants too." if led else "Lead this one yourself."
        pen.whole((facts, facts.replace("  ·  ", " · ")), x + 10, first + pitch + 2, right - x - 10, 12, DIM)
        left, stakes = x + 10.0, wording.brief_stakes(tour, mission)
        room = right - left - 8 * (len(stakes) - 1)
        size = next((n for n in (12, 11, 10) if sum(pen.measure(said, n) for said, _ in stakes) <= room), 9)
        for said, colour in stakes:
            left = pen.text(said, left, first + 2 * pitch + 1, size, colour) + (12 if size > 11 else 8)


def send(tour: Tour, squad: int, offer: int | None) -> None:
    """A player who has chosen to lead nothing still leads nothing, and one who leads this squad goes with it."""
    taken, led = planning.taken(tour), tour.led
    planning.send(tour, squad, offer)
    if taken and led is None:
        tour.led = None
    elif led not in planning.taken(tour) and offer in planning.taken(tour):
        tour.led = offer
