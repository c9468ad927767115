"""The end of a tour: its grade, the sum behind it, and every man who served."""

from functools import partial

from defilade.campaign import province, words
from defilade.campaign.tour import Man
from defilade.ui.campaign import wording
from defilade.ui.campaign.faces import draw_name
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, TEXT
from defilade.ui.scenes.page import caption, sheet

GAP, SUM = 10, 180
FATES = {"Came through": ("ready", "wounded"), "Sent home": ("home",), "Missing": ("missing",), "Dead": ("dead",)}
FACES = (96, 84, 72, 64, 56, 50, 44)


class Ending(CampaignPage):
    tab = "The ending"
    back_label = "Title"

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign)
        tour, grade = self.tour, province.ending(self.tour)
        self.heading, self.subheading, self.story = grade.name, f"{tour.army.name}  ·  {tour.campaign.name}", grade.text
        fates = {name: [man for man in tour.men if man.status in statuses] for name, statuses in FATES.items()}
        self._fates = {name: men for name, men in fates.items() if men}
        self._everyone, self._scroll = [man for men in self._fates.values() for man in men], self.scroll()

    def back(self) -> None:
        self.campaign.leave()

    def draw_body(self, pen: Pen, box: Box) -> None:
        x, y, width, height = box
        left = min((height - SUM - GAP) * 1.3, width * 0.4)
        if self.tour.control:
            self.session.chart.draw(pen, (x, y + SUM + GAP, left, height - SUM - GAP))
        self._draw_sum(pen, sheet(pen, (x, y, left, SUM if self.tour.control else height), 16))
        self._draw_men(pen, sheet(pen, (x + left + GAP, y, width - left - GAP, height), 16))
        self.offer(pen, "The men, one by one", partial(self.campaign.man, self._everyone[0], self._everyone), main=True)

    def _draw_sum(self, pen: Pen, box: Box) -> None:
        (x, y, width, _), tour = box, self.tour
        lines, share = province.score(tour), round(100 * tour.rules.ground)
        total = sum(points for _, points in lines)
        caption(pen, "The grade", x, y + 4)
        for row, ((name, points), most) in enumerate(
            zip([*lines, ("Score", total)], (share, 100 - share, 100), strict=True)
        ):
            middle, last = y + 32 + 27 * row, row == len(lines)
            if row % 2 == 0:
                pen.fill((x, middle - 13, width, 26), CARD)
            pen.text(name, x + 8, middle, 14, AMBER if last else DIM, last)
            pen.text(f"{points} of {most}", x + width - 8, middle, 14, AMBER if last else TEXT, True, "right")
        better = next((it for it in tour.rules.endings if it.score > total), None)
        won = f"{sum(map(tour.has_won, tour.battles))} of {words.counted(len(tour.battles), 'battle')} won."
        held = f" {len(province.held(tour))} of {words.counted(len(tour.control), 'district')} held." * bool(
            tour.control
        )
        pen.paragraph(
            won + held + (f" “{better.name}” needs {better.score}." if better else ""), x, y + 122, width, 13, DIM
        )

    def _draw_men(self, pen: Pen, box: Box) -> None:
        """With faces as large as will fit. If none will, it scrolls."""
        x, _, width, height = box
        for size in FACES:
            across = int((width + 6) / (size + 6))
            rows = [
                (f"{name}: {len(men)}" * (not first), men[first : first + across])
                for name, men in self._fates.items()
                for first in range(0, len(men), across)
            ]
            if len(rows) * (size + 22) + 22 * len(self._fates) <= height + 8:
                break
        else:
            for (heading, men), top in self._scroll.rows(pen, rows, box, size + 44):
                caption(pen, heading, x, top + 8)
                self._draw_row(pen, men, x, top + 22, size)
            return
        top = box[1] - 4
        for heading, men in rows:
            caption(pen, heading, x, top + 8)
            top += 22 * bool(heading)
            self._draw_row(pen, men, x, top, size)
            top += size + 22

    def _draw_row(self, pen: Pen, men: list[Man], x: float, y: float, size: int) -> None:
        for slot, man in enumerate(men):
            left = x + slot * (size + 6)
            lit = pen.hot(f"man {man.id}", (left, y, size, size + 18), partial(self.campaign.man, man, self._everyone))
            self.session.portraits.draw(pen, man, left, y, size, AMBER if lit else None)
            draw_name(pen, man.name, left + size / 2, y + size + 9, size + 6, 11, TEXT if man.serving else DIM)
            self.tip = wording.in_short(self.tour, man) if lit else self.tip
