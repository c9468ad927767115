"""The briefing of a campaign's mission: the side and the men are settled, and the enemy is only reported."""

from defilade.campaign import squads
from defilade.content.catalogue import Setup
from defilade.rules.definition import enemy_of
from defilade.ui.app.source import Source
from defilade.ui.campaign import wording
from defilade.ui.campaign.faces import draw_row
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE
from defilade.ui.scenes.briefing import Briefing, force_of
from defilade.ui.scenes.lists import Block


class CampaignBriefing(Briefing):
    """It lies over the page of the missions that are under way, which keeps the campaign."""

    def __init__(self, campaign: CampaignRouter, offer: int, setup: Setup) -> None:
        self._campaign, self._offer, self._tour = campaign, offer, campaign.session.tour
        self._mission = self._tour.offers[offer]
        super().__init__(campaign.router, setup, Source(), side=self._tour.side)

    def uncovered(self) -> None:
        if self._mission.called_off:
            self.window.pop()

    def update(self, seconds: float) -> None:
        if self._campaign.session.behind:
            self._campaign.session.catch_up()

    def start(self) -> None:
        self._campaign.fight(self._offer)

    def forces(self) -> list[Block]:
        tour = self._tour
        enemy = Block(words.army(self.known, enemy_of(tour.side)), FOE, True)
        return [*force_of(self.known, tour.side, True), enemy, Block(wording.enemy(tour, self._mission), DIM, size=13)]

    def draw_choices(self, pen: Pen, box: Box) -> None:
        (x, y, width, _), tour, sent = box, self._tour, self._mission.squads
        men = [it.man for squad in sent for it in squads.line_up(tour, squad)]
        lifted = {it.name for lift in self.known.scenario.force(tour.side).lifts for it in lift.men}
        later = sum(man.name in lifted for man in men)
        how = f". {'They' if later == len(men) else f'{later} of them'} are still to be brought in" * bool(later)
        whose = wording.squads_named(tour, sent), f"{len(sent)} squads"
        pen.whole([f"Your men: {it}{how}".upper() for it in whose], x, y + 6, width, 11, AMBER, True)
        draw_row(pen, self._campaign, men, (x, y + 22, width, 76), named=True)
        self.offer(pen, "Leave it to the sergeants", self._delegate)

    def _delegate(self) -> None:
        self._campaign.session.delegate(self._offer)
        self._campaign.onward()
