"""One mission in full: its ground, the enemy, and what hangs on it."""

from defilade.campaign import planning
from defilade.ui.campaign import wording
from defilade.ui.campaign.faces import draw_name
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.previews import Previews
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, INK, TEXT
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import sheet

LABEL = 64  # the width of the labels at the left
LEAST = 78  # the height of the ground's picture


class MissionDetail:
    def __init__(self, page: CampaignPage, previews: Previews) -> None:
        self._page, self._tour, self._previews, self._text = page, page.tour, previews, page.scroll()
        self._offer = -1

    def draw(self, pen: Pen, box: Box, offer: int, *, preview: bool) -> None:
        x, y, width, height = sheet(pen, box, 12)
        if not self._tour.offers:
            pen.text("No mission is on offer.", x, y + 10, 14, DIM)
            return
        if offer != self._offer:
            self._offer, self._text.first = offer, 0
        tour, size, bottom = self._tour, 13 if height > 400 else 12, y + height
        mission, pitch = tour.offers[offer], size * 1.4
        rows = [("Enemy", wording.enemy(tour, mission), TEXT), *wording.stakes(tour, mission)]
        lines = [(label, pen.wrap(said, size, width - LABEL), colour) for label, said, colour in rows]
        others = "Your teams take the places of the scenario's. Other troops make up its numbers."
        story = [Block(others, AMBER, size=size)] * bool(mission.scenario) + [
            Block(mission.description, DIM, size=size)
        ]
        if preview:
            needed = sum(len(each) * pitch + 4 for _, each, _ in lines) + 14
            needed += sum(len(pen.wrap(it.words, size, width - 8)) * size * 1.45 for it in story)
            tall = max(LEAST, min(width * 0.62, height - needed))
            self._draw_grounds(pen, (x, y, width, tall), offer)
            y += tall + 8
        for label, wrapped, colour in lines:
            pen.text(label, x, y + pitch / 2, size, colour, True)
            for line in wrapped:
                pen.text(line, x + LABEL, y + pitch / 2, size)
                y += pitch
            y += 4
        if bottom - y > pitch:
            self._text.prose(pen, story, (x, y + 2, width - 8, bottom - y + 2))

    def _draw_grounds(self, pen: Pen, box: Box, offer: int) -> None:
        (x, y, width, height), tour, page = box, self._tour, self._page
        mission = tour.offers[offer]
        if len(mission.grounds) < 2:
            self._previews.draw(pen, box, mission, 0)
            return
        pen.text("CHOOSE THE GROUND AND THE HOUR", x, y + 4, 11, AMBER, True)
        y, height, slot = y + 16, height - 16, (width + 4) / len(mission.grounds)
        for nth, ground in enumerate(mission.grounds):
            left, chosen = x + nth * slot, nth == mission.chosen
            at = (left, y, slot - 4, height)
            self._previews.draw(pen, at, mission, nth)
            lit = pen.hot(f"ground {nth + 1}", at, page.choose(planning.choose_ground, tour, offer, nth))
            pen.box((left, y + height - 18, slot - 4, 18), AMBER if chosen else INK, 255 if chosen else 215)
            said = f"{ground.country.capitalize()}, {ground.light}" if slot > 80 else ground.light.capitalize()
            draw_name(pen, said, left + slot / 2 - 2, y + height - 9, slot - 6, 11, INK if chosen else TEXT, True)
            if chosen or lit:
                pen.box(at, AMBER, 0, AMBER if chosen else TEXT)
