"""One page for each stage that is done: what happened to whom, in each battle, and in the province."""

from collections.abc import Iterator
from functools import partial

import pygame

from defilade.campaign import words
from defilade.campaign.tour import Mission
from defilade.phrases import listed
from defilade.ui.app import library
from defilade.ui.campaign import rows, wording
from defilade.ui.campaign.news_of_men import NewsOfMen
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.replays import replay_of
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.campaign.rows import BAR, Row
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, TEXT
from defilade.ui.draw.widgets import Scroller
from defilade.ui.draw.words import sentence
from defilade.ui.scenes.page import sheet

COLUMN, GAP = 380, 10
COSTS = {"The dead": "dead", "Missing": "missing", "Going home": "going home", "Wounded": "wounded"}


class News(CampaignPage):
    tab = "Reports"

    def __init__(self, campaign: CampaignRouter, stage: int) -> None:
        super().__init__(campaign)
        tour, self.stage, self._men = self.tour, stage, NewsOfMen(self, stage)
        self._missions = [it for it in tour.past if it.stage == stage]
        replays = {id(it): replay_of(it, it.outcome) for it in self._missions if it.outcome}
        self._replays = {key: path for key, path in replays.items() if library.stamp(path)}
        self._lists, self._divide = (Scroller(), Scroller()), 0
        self.heading, self.story = words.stage_name(tour, stage), self._summary()
        self.subheading = f"Report on stage {stage} of {len(tour.campaign.stages)}"

    def point(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._lists[self.input_state.mouse[0] > self._divide].scroll(-event.y)

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour = box, self.tour
        self._divide = round((x + width - COLUMN) * pen.scale)
        men = sheet(pen, (x, y, width - COLUMN - GAP, height), 14)
        rows.draw_rows(pen, "men", self._lists[0], self._men.rows(pen, men[2] - BAR, men[3]), men)
        battles = sheet(pen, (x + width - COLUMN, y, COLUMN, height), 14)
        rows.draw_rows(pen, "battles", self._lists[1], list(self._battle_rows(pen, battles[2] - BAR)), battles)
        self.offer(pen, "Continue", self.campaign.present, main=True)
        if tour.stage > 1:
            self.offer(pen, "Later", partial(self.campaign.news, self.stage + 1) if self.stage < tour.stage else None)
            self.offer(pen, "Earlier", partial(self.campaign.news, self.stage - 1) if self.stage > 1 else None)
        self.footnote(pen, box, "Point at a face for the rest of his news, or click it for his page.")

    def _summary(self) -> str:
        fought = [it for it in self._missions if it.outcome]
        if not fought:
            return "No battle was fought."
        cost = listed([f"{len(it.men)} {COSTS[it.heading]}" for it in self._men.told if it.heading in COSTS])
        won = sum(map(self.tour.has_won, fought))
        return f"{won} of {words.counted(len(fought), 'battle')} won. {sentence(cost or 'everybody came back unhurt')}"

    def _battle_rows(self, pen: Pen, width: float) -> Iterator[Row]:
        tour = self.tour
        for mission in self._missions:
            if mission.squads:
                yield Row(46, partial(self._draw_battle, mission))
                yield rows.prose(pen, _why(mission), width, DIM)
                yield from (Row(19, partial(_draw_prestige, *line)) for line in mission.prestige)
                yield rows.gap(12)
        if province := [it.text for it in tour.reports if it.stage == self.stage]:
            yield rows.heading("The province")
            yield from (rows.prose(pen, said, width) for said in province)
            if self.stage == tour.stage and not tour.finished:
                yield rows.prose(pen, wording.enemy_level(tour), width, DIM)
            yield rows.gap(8)
        if ignored := [it for it in self._missions if not it.squads]:
            yield rows.heading("Ignored")
            for it in ignored:
                cost = "".join(f", for {words.signed(points)} prestige" for _, points in it.prestige)
                yield rows.prose(pen, it.name + cost, width, DIM)

    def _draw_battle(self, mission: Mission, pen: Pen, box: Box) -> None:
        (x, y, width, _), tour, replay = box, self.tour, self._replays.get(id(mission))
        pen.whole((mission.name,), x, y + 12, width - 84, 16, TEXT, True)
        end = pen.text(words.result(tour, mission), x, y + 35, 14, wording.result_colour(tour, mission), True) + 8
        sent = wording.squads_named(tour, mission.squads), words.counted(len(mission.squads), "squad")
        pen.whole(sent, end, y + 36, x + width - end, 12, DIM)
        if mission.outcome:
            at, watch = (x + width - 76, y, 76, 26), partial(self.campaign.watch, replay) if replay else None
            if pen.button("Watch", at, watch, size=13, name=f"Watch {mission.name}") and not replay:
                self.tip = "Its replay has not been kept."


def _why(mission: Mission) -> str:
    if mission.outcome is None:
        return sentence(mission.called_off)
    taken = sum(part.fate == "taken" for part in mission.outcome.parts)
    return sentence(mission.outcome.reason) + f" We left {words.counted(taken, 'man')} behind." * bool(taken)


def _draw_prestige(name: str, points: int, pen: Pen, box: Box) -> None:
    (x, y, width, height), colour = box, AMBER if points > 0 else FOE
    pen.text(name, x, y + height / 2, 13)
    pen.text(f"{words.signed(points)} prestige", x + width, y + height / 2, 13, colour, True, "right")
