"""The dead, in the order that they fell."""

from functools import partial

from defilade.campaign import honours, words
from defilade.campaign.tour import Entry, Man
from defilade.paint.insignia import memorial_wall
from defilade.ui.campaign import portraits
from defilade.ui.campaign.faces import draw_name
from defilade.ui.campaign.news_groups import DEAD
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, INK, TEXT

WIDTH = 232  # the least for one man
LEAST, MOST, WORDS = 236, 290, 142  # his height, and the part of it that is not his photograph


class Memorial(CampaignPage):
    tab = heading = "Memorial"

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign)
        deaths = [(man, entry) for man in self.tour.men for entry in man.diary if entry.news in DEAD]
        self.dead = sorted(deaths, key=lambda it: it[1].stage)
        self.subheading = f"{words.counted(len(deaths), 'man')} of {self.tour.army.name}" if deaths else ""
        missing = [man.full_name for man in self.tour.men if man.status == "missing"]
        self.story = f"{words.counted(len(missing), 'man')} still missing." if missing else ""
        self._scroll = self.scroll()

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), area = box, pen.pixels(box)
        if wall := self.window.image_cache.get(("wall", area.size), partial(memorial_wall, area.size), 0.2):
            pen.screen.blit(wall, area)
        else:
            pen.fill(box, INK)
        if not self.dead:
            pen.text("There is no name here.", x + width / 2, y + height / 2, 18, DIM, align="centre")
        count, down = int((width - 48) / WIDTH), max(1, int((height - 16) / LEAST))
        rows = [self.dead[first : first + count] for first in range(0, len(self.dead), count)]
        across, pitch = (width - 48) / count, min(MOST, (height - 16) / max(1, min(down, len(rows))))
        tall = min(down, len(rows)) * pitch
        for row, top in self._scroll.rows(pen, rows, (x + 24, y + (height - tall) / 2, width - 48, tall + 1), pitch):
            for slot, (man, entry) in enumerate(row):
                left = x + width / 2 + (slot - len(row) / 2) * across
                self._draw_man(pen, man, entry, (left + 6, top + 8, across - 12, pitch - 10), pitch - WORDS)
        if len(rows) > down:
            first = self._scroll.first + down if self._scroll.first + down < len(rows) else 0
            self.offer(pen, "More names", partial(setattr, self._scroll, "first", first), main=True)

    def _draw_man(self, pen: Pen, man: Man, entry: Entry, box: Box, face: float) -> None:
        (x, y, width, _), tour = box, self.tour
        middle, role = x + width / 2, tour.content.roles[man.role].name.lower()
        lit = pen.hot(f"man {man.id}", box, partial(self.campaign.man, man, [man for man, _ in self.dead]))
        pen.box((middle - face / 2 - 4, y, face + 8, face + 8), AMBER if lit else (206, 198, 178))
        self.session.portraits.draw(pen, man, middle - face / 2, y + 4, face)
        y += face + 24
        draw_name(pen, man.full_name, middle, y, width, 17, TEXT, True)
        draw_name(pen, f"{honours.rank_of(tour, man).name}, {role}", middle, y + 20, width, 12, TEXT)
        when = "  ·  ".join(filter(None, (man.home, words.stage_name(tour, entry.stage))))
        draw_name(pen, when, middle, y + 37, width, 12, DIM)
        medals = portraits.medals_of(tour, man)
        portraits.draw_ribbons(pen, medals, middle + min(width, 21 * len(medals)) / 2, y + 52, width)
        size = next((size for size in (12, 11) if len(pen.wrap(entry.text, size, width)) <= 3), 10)
        for row, line in enumerate(pen.wrap(entry.text, size, width)):
            pen.text(line, middle, y + 67 + (size + 3) * row, size, DIM, align="centre")
