"""One page for each stage that is done: what happened to whom, in each battle, and in the province."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from defilade.campaign import honours, words
from defilade.campaign.tour import Man, Mission
from defilade.rules.definition import Colour
from defilade.ui.campaign import news_groups, portraits, wording
from defilade.ui.campaign.faces import draw_row
from defilade.ui.campaign.news_groups import Group
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.replays import replay_of
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, GOOD, TEXT
from defilade.ui.draw.widgets import Scroller
from defilade.ui.draw.words import listed, sentence
from defilade.ui.scenes.page import caption, sheet

COLUMN, GAP = 380, 10
LARGE, MEDIUM, SMALL, FOLDED = 112, 64, 44, 30  # faces
LABEL = 168  # the width of a folded row's heading


class Row(NamedTuple):
    height: float
    draw: Callable[[Pen, Box], object]


class News(CampaignPage):
    tab = "Reports"

    def __init__(self, campaign: CampaignRouter, stage: int) -> None:
        super().__init__(campaign)
        tour, self.stage = self.tour, stage
        self._told, self._folded = news_groups.told(tour, stage), news_groups.folded(tour, stage)
        self._missions = sorted((it for it in tour.past if it.stage == stage), key=lambda it: not it.squads)
        self._replays = {id(it): replay_of(it, it.outcome) for it in self._missions if it.outcome}
        self._replays = {key: path for key, path in self._replays.items() if path.exists()}
        self._lists, self._divide = (Scroller(), Scroller()), 0
        self.heading, self.subheading = (
            words.stage_name(tour, stage),
            f"Report on stage {stage} of {len(tour.campaign.stages)}",
        )
        self.story = self._summary()

    def point(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._lists[self.input_state.mouse[0] > self._divide].scroll(-event.y)

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour = box, self.tour
        self._divide = round((x + width - COLUMN) * pen.scale)
        men, battles = (
            sheet(pen, (x, y, width - COLUMN - GAP, height), 14),
            sheet(pen, (x + width - COLUMN, y, COLUMN, height), 14),
        )
        for scroller, inside, rows in zip(
            self._lists, (men, battles), (self._men_rows, self._battle_rows), strict=True
        ):
            listed_rows = list(rows(pen, inside[2] - 8))
            for row, at in scroller.rows(pen, listed_rows, lambda row: row.height, inside):
                row.draw(pen, at)
            if sum(row.height for row in listed_rows[scroller.first :]) > inside[3]:
                more = (inside[0] + inside[2] - 104, y + height - 13, 90, 22)
                pen.button(
                    "More below", more, partial(scroller.scroll, 3), on=True, size=11, name=f"more {inside[0]:.0f}"
                )
        self.offer(pen, "Continue", self.campaign.present, main=True)
        if tour.stage > 1:
            later = partial(self.campaign.news, self.stage + 1) if self.stage < tour.stage else None
            self.offer(pen, "Later", later)
            self.offer(pen, "Earlier", partial(self.campaign.news, self.stage - 1) if self.stage > 1 else None)

    def _summary(self) -> str:
        fought = [it for it in self._missions if it.outcome]
        if not fought:
            return "No battle was fought."
        counts = {group.heading: len(group.men) for group in self._told}
        names = {"The dead": "dead", "Missing": "missing", "Going home": "going home", "Wounded": "wounded"}
        cost = listed([f"{counts[heading]} {said}" for heading, said in names.items() if heading in counts])
        won = sum(map(self.tour.has_won, fought))
        return f"{won} of {words.counted(len(fought), 'battle')} won. {sentence(cost or 'everybody came back unhurt')}"

    def _men_rows(self, pen: Pen, width: float) -> Iterator[Row]:
        everyone = [man for group in self._told for man, _ in group.men]
        if not any(group.heading in ("The dead", "Missing") for group in self._told):
            yield Row(34, partial(_line, "Nobody was lost.", 18, GOOD))
        for group in self._told:
            size = {"The dead": LARGE, "Missing": MEDIUM, "Going home": MEDIUM}.get(group.heading, SMALL)
            across = 2 if size > SMALL or width < 1000 else 3
            yield Row(22, partial(_caption, group.heading))
            for first in range(0, len(group.men), across):
                men, room = group.men[first : first + across], (width + 6) / across - size - 24
                lines = max(len(pen.wrap(said, 13 if size == LARGE else 12, room)) for _, said in men)
                tall = max(size, 62 + 19 * lines if size == LARGE else 26 + 17 * lines)
                yield Row(tall + 6, partial(self._draw_cards, men, everyone, size, across))
        pairs, groups = list[list[Group]](), self._folded
        for group in groups:  # two short rows share a line
            short = len(group.men) * (FOLDED + 3) <= width / 2 - LABEL - 8
            if (
                short
                and pairs
                and len(pairs[-1]) == 1
                and len(pairs[-1][0].men) * (FOLDED + 3) <= width / 2 - LABEL - 8
            ):
                pairs[-1].append(group)
            else:
                pairs.append([group])
        if pairs:
            yield Row(24, partial(_caption, "Honours and other news. Point at a man for his"))
        for pair in pairs:
            yield Row(FOLDED + 5, partial(self._draw_folded, pair))

    def _draw_cards(
        self, men: list[tuple[Man, str]], among: list[Man], size: int, across: int, pen: Pen, box: Box
    ) -> None:
        (x, y, whole, height), tour = box, self.tour
        width = (whole + 6) / across - 6
        for slot, (man, said) in enumerate(men):
            left = x + slot * (width + 6)
            pen.row(f"man {man.id}", (left, y, width, height - 6), partial(self.campaign.man, man, among))
            self.session.portraits.draw(pen, man, left, y, size)
            left, room = left + size + 10, width - size - 18
            if size == LARGE:
                pen.whole((man.full_name,), left, y + 17, room, 18, TEXT, True)
                who = [honours.rank_of(tour, man).name, words.counted(man.counts.get("battles", 0), "battle")]
                pen.whole((", ".join(who) + f". {wording.from_home(man)}", ", ".join(who)), left, y + 39, room, 12, DIM)
                pen.paragraph(said, left, y + 63, room, 13)
            else:
                end = pen.whole((honours.called(tour, man),), left, y + 13, room * 0.6, 14, TEXT, True) + 8
                pen.whole((tour.content.roles[man.role].name, ""), end, y + 14, left + room - end, 12, DIM)
                pen.paragraph(said, left, y + 32, room, 12)

    def _draw_folded(self, groups: list[Group], pen: Pen, box: Box) -> None:
        x, y, width, _ = box
        for slot, group in enumerate(groups):
            left, men, indent = x + slot * width / 2, [man for man, _ in group.men], 22 if group.medal else 0
            if group.medal:
                portraits.draw_medal(pen, group.medal, left + 8, y + FOLDED / 2, FOLDED)
            pen.whole(
                (group.heading,), left + indent, y + FOLDED / 2, LABEL - 6 - indent, 13, TEXT if group.medal else DIM
            )
            row = (left + LABEL, y, width / len(groups) - LABEL, FOLDED)
            if man := draw_row(pen, self.campaign, men, row, key=group.heading):
                self.tip = f"{honours.called(self.tour, man)}\n{next(said for who, said in group.men if who is man)}"

    def _battle_rows(self, pen: Pen, width: float) -> Iterator[Row]:
        tour = self.tour

        def prose(said: str, colour: Colour = TEXT) -> Row:
            return Row(len(pen.wrap(said, 13, width)) * 13 * 1.45, partial(_paragraph, said, colour))

        for mission in self._missions:
            if mission.squads:
                yield Row(48, partial(self._draw_battle, mission))
                why = mission.outcome.reason if mission.outcome else mission.called_off
                yield prose(sentence(why), DIM)
                for name, points in mission.prestige:
                    yield Row(19, partial(_sum_line, name, points))
                yield Row(10, lambda pen, box: None)
        ignored = [it for it in self._missions if not it.squads]
        province = [it.text for it in tour.reports if it.stage == self.stage]
        if ignored or province:
            yield Row(24, partial(_caption, "The province" if tour.control else "Left alone"))
        yield from map(prose, province)
        if ignored:
            costs = [f"{it.name}{''.join(f' ({words.signed(n)} prestige)' for _, n in it.prestige)}" for it in ignored]
            yield prose(f"Nobody was sent to {listed(costs)}.", DIM)
        if self.stage == tour.stage and tour.formations and not tour.finished:
            yield prose(wording.enemy_level(tour), DIM)

    def _draw_battle(self, mission: Mission, pen: Pen, box: Box) -> None:
        (x, y, width, _), tour, replay = box, self.tour, self._replays.get(id(mission))
        pen.whole((mission.name,), x, y + 12, width - 84, 16, TEXT, True)
        end = pen.text(words.result(tour, mission), x, y + 35, 14, wording.result_colour(tour, mission), True) + 8
        sent = wording.squads_named(tour, mission.squads), words.counted(len(mission.squads), "squad")
        pen.whole(sent, end, y + 36, x + width - end, 12, DIM)
        if mission.outcome:
            watch = partial(self.campaign.watch, replay) if replay else None
            if (
                pen.button("Watch", (x + width - 76, y, 76, 26), watch, size=13, name=f"Watch {mission.name}")
                and not replay
            ):
                self.tip = "Its replay has not been kept."


def _caption(said: str, pen: Pen, box: Box) -> None:
    caption(pen, said, box[0], box[1] + box[3] - 12, box[2])


def _line(said: str, size: int, colour: Colour, pen: Pen, box: Box) -> None:
    pen.text(said, box[0], box[1] + box[3] / 2 - 2, size, colour, True)


def _paragraph(said: str, colour: Colour, pen: Pen, box: Box) -> None:
    pen.paragraph(said, box[0], box[1] + 9, box[2], 13, colour)


def _sum_line(name: str, points: int, pen: Pen, box: Box) -> None:
    x, y, width, height = box
    pen.text(name, x, y + height / 2, 13)
    pen.text(
        f"{words.signed(points)} prestige", x + width, y + height / 2, 13, AMBER if points > 0 else FOE, True, "right"
    )
