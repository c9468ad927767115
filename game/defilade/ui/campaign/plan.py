"""Before a stage: the province, the missions on offer, and which squad goes where with what."""

from functools import partial

from defilade.campaign import advice, planning, words
from defilade.content.catalogue import Setup
from defilade.rules.definition import Colour
from defilade.ui.campaign import wording
from defilade.ui.campaign.mission_cards import MissionCards
from defilade.ui.campaign.mission_detail import MissionDetail
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.previews import Previews
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.campaign.squad_cards import SquadCards, spent_among
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, INK, TEXT
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.page import sheet

GAP = 10
STRIP = 24  # under the map, for the enemy's state


class Plan(CampaignPage):
    tab = "Missions"
    back_label = "Title"

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign)
        tour = self.tour
        self.heading, self.story = words.stage_name(tour, tour.stage + 1), tour.now.text
        self.subheading = f"Stage {tour.stage + 1} of {len(tour.campaign.stages)}  ·  {tour.army.name}"
        self.corner = 148 if tour.offers[1:] and tour.squads[1:] else 0
        self.previews = Previews(self.window.image_cache, tour)
        self.cards, self._squads = MissionCards(self), SquadCards(self)
        self._detail = MissionDetail(self, self.previews)

    def back(self) -> None:
        self.campaign.leave()

    def draw_body(self, pen: Pen, box: Box) -> None:
        x, y, width, height = box
        below = self._squads.height(pen, width)
        height += 6 - below - GAP
        if self.tour.campaign.districts:
            across = min(height * 1.22, width * 0.39)
            half = (width - across - 2 * GAP) / 2
            self.cards.draw(pen, (x + across + GAP, y, half + 16, height))
            self._draw_province(pen, (x, y, across, height))
            self._detail.draw(pen, (x + width - half + 16, y, half - 16, height), self.cards.shown, preview=True)
        elif self.tour.offers:
            across = width - 500
            self._draw_scenario(pen, sheet(pen, (x, y, across - GAP, height), 8))
            self.cards.draw(pen, (x + across, y, 500, 76))
            self._detail.draw(pen, (x + across, y + 82, 500, height - 82), 0, preview=False)
        self._squads.draw(pen, (x, y + height + GAP, width, below))
        if self.corner:
            at, turn = (x + width - self.corner + 8, 59, self.corner - 8, 23), not self.tour.leads_all
            pen.button(
                "Lead every battle", at, self.choose(setattr, self.tour, "leads_all", turn), on=not turn, size=12
            )
        self.offer(pen, "Set out", self._set_out, main=True)
        self.offer(pen, "Restore the proposal", self.choose(advice.propose, self.tour))
        self._draw_foot(pen, x + 160, self._free - x - 172)

    def _set_out(self) -> None:
        def go() -> None:
            self.window.dismiss()
            self.session.set_out()
            self.campaign.onward()

        if planning.taken(self.tour) or not self.tour.offers:
            go()
        else:
            what = "Every squad rests, every mission is ignored, and the stage passes."
            self.window.push(Confirm(self.window, "Send nobody?", what, "Let it pass", go))

    def _draw_province(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour, chart = box, self.tour, self.session.chart
        shown = self.cards.shown
        chart.draw(pen, (x, y, width, height - STRIP), tour.offers[shown].district if tour.offers else None)
        if district := chart.district_at(pen):
            self.tip = f"{tour.campaign.districts[district].name} is {words.control(tour.control[district])}."
        taken = planning.taken(tour)
        for offer, mission in enumerate(tour.offers):
            if mission.district:
                left, top = chart.place(mission.district)
                radius, show = 12 if offer == shown else 10, partial(self.cards.show, offer)
                pen.hot(f"pin {wording.LETTERS[offer]}", (left - 36, top - 34, 72, 48), show)
                if offer == shown:
                    pen.stamp(marks.disc(round((radius + 2) * pen.scale), INK), left, top - 22)
                colour = self.cards.colour(offer, taken)
                pen.stamp(marks.disc(round(radius * pen.scale), colour, wording.LETTERS[offer]), left, top - 22)
        strip, middle = (x, y + height - STRIP, width, STRIP), y + height - STRIP / 2
        sheet(pen, strip)
        end = pen.phrase(
            x + 8, middle, ("Ours", 11, FRIEND, True), ("Contested", 11, TEXT, True), ("Theirs", 11, FOE, True)
        )
        pen.whole((wording.enemy_level(tour),), end + 8, middle, x + width - end - 14, 12, DIM)
        if pen.hot("enemy", strip):
            rule = "He sends more after each battle that you win, and fewer after each that you lose."
            self.tip = "\n".join([*wording.formations(tour), rule])

    def _draw_scenario(self, pen: Pen, box: Box) -> None:
        tour, mission = self.tour, self.tour.offers[0]
        if mission.scenario and (chart := self.previews.draw(pen, box, mission, 0, crop=False)):
            setup = Setup(tour.content, tour.content.scenarios[mission.scenario], tour.maps[mission.scenario])
            chart.draw_plan(pen, setup.known_to(tour.side), tour.side)

    def _draw_foot(self, pen: Pen, x: float, width: float) -> None:
        tour, y = self.tour, pen.height - 38
        left = planning.prestige_left(tour)
        pen.text("PRESTIGE", x, y - 11, 11, AMBER, True)
        end = pen.phrase(x, y + 9, (f"{left:,}", 20, TEXT, True), (f"left of {tour.prestige:,}", 13, DIM, False))
        if pen.hot("prestige", (x, y - 20, end - x, 40)):
            self.tip = "It buys replacements, supplies and commissions. Nothing is paid until the squads set out."
        x, width = max(end, x + 130) + 14, width - max(end - x, 130) - 14
        note, colour = self._note()
        size = 13 if len(pen.wrap(note, 13, width)) < 3 else 12
        lines = pen.wrap(note, size, width)
        for row, line in enumerate(lines):
            pen.text(line, x, y + (size + 4) * (row - (len(lines) - 1) / 2), size, colour)

    def _note(self) -> tuple[str, Colour]:
        tour, taken = self.tour, planning.taken(self.tour)
        if not taken:
            return "No squad is going anywhere.", AMBER
        if tour.leads_all and len(taken) > 1:
            leading = f"You lead all {len(taken)} missions, one after another."
        elif tour.led is None and not tour.leads_all:
            leading = "You lead none. Your sergeants fight every mission."
        else:
            rest = {1: "", 2: " Your sergeants fight the other."}.get(len(taken), " Your sergeants fight the others.")
            leading = f"You lead {tour.offers[taken[0] if tour.led is None else tour.led].name}.{rest}"
        if spent := [man for squad in range(len(tour.squads)) for man in spent_among(tour, squad)]:
            who = f"{spent[0].name} is spent, and" if len(spent) == 1 else f"{len(spent)} men are spent, and each"
            return f"{leading} {who} will gain a lasting fear unless his squad rests.", AMBER
        if not tour.stage and tour.offers[1:]:
            return f"This plan is only a proposal: a card's buttons send a squad to it. {leading}", TEXT
        return leading, DIM
