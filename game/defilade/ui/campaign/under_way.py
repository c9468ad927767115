"""The missions of a stage, from setting out until the last is over."""

from functools import partial

from defilade.campaign import squads, stages, words
from defilade.ui.campaign import wording
from defilade.ui.campaign.faces import draw_row
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, RULE, TEXT
from defilade.ui.scenes.page import sheet

USUAL = 300  # seconds of battle, at which the bar is half full. Nobody knows how long one will last
SIDE = 400  # the width of the columns at either end


class UnderWay(CampaignPage):
    tab = "Missions"
    back_label = "Title"

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign)
        self.heading, self.subheading = words.stage_name(self.tour, self.tour.stage + 1), "The squads are out"

    def back(self) -> None:
        self.campaign.leave()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not stages.pending(self.tour):
            self.campaign.onward()
        elif not self.session.own():
            self.session.deputies.hurry()

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), own = box, self.session.own()
        self.story = "A mission waits for you." if own else "The report follows as soon as your sergeants are back."
        going = [offer for offer, mission in enumerate(self.tour.offers) if mission.squads]
        pitch = min(132, (height + 8) / max(1, len(going)))
        for row, offer in enumerate(going):
            self._draw_mission(pen, offer, sheet(pen, (x, y + row * pitch, width, pitch - 8), min(20, pitch / 8)))
        if own:
            self.offer(pen, "To the briefing", self.campaign.onward, main=True)

    def _draw_mission(self, pen: Pen, offer: int, box: Box) -> None:
        (x, y, width, height), tour, session = box, self.tour, self.session
        mission, middle, right = tour.offers[offer], y + height / 2, x + width - SIDE + 60
        pen.whole((mission.name,), x, middle - 12, 290, 20, TEXT, True)
        sent = wording.squads_named(tour, mission.squads), words.counted(len(mission.squads), "squad")
        pen.whole(sent, x, middle + 14, 290, 13, DIM)
        men = [it.man for squad in mission.squads for it in squads.line_up(tour, squad)]
        tall = min(height, 68)
        if man := draw_row(pen, self.campaign, men, (x + 300, middle - tall / 2, right - x - 324, tall), named=True):
            self.tip = wording.in_short(tour, man)
        room = x + width - right
        if mission.called_off:
            pen.excerpt(f"Called off. {mission.called_off}", (right, y + 8, room, height), 12, FOE)
        elif mission.outcome:
            pen.text(words.result(tour, mission), right, middle, 20, wording.result_colour(tour, mission), True)
        elif session.deputies.has(offer):
            seconds = session.deputies.seconds.get(offer, 0)
            said = f"Fighting, {seconds // 60:.0f}:{int(seconds % 60):02} in" if seconds else "On their way"
            pen.text(said, right, middle - 10, 14, TEXT)
            pen.fill((right, middle + 10, room, 4), RULE)
            pen.fill((right, middle + 10, room * (1 - 0.5 ** (seconds / USUAL)), 4), AMBER)
        else:
            letter = wording.LETTERS[offer]
            pen.button(
                "Lead it", (right, middle - 18, 110, 36), partial(self.campaign.brief, offer), name=f"{letter}: Lead"
            )
            at, delegate = (right + 118, middle - 18, room - 118, 36), partial(session.delegate, offer)
            pen.button("Leave it to the sergeants", at, delegate, name=f"{letter}: Leave")
