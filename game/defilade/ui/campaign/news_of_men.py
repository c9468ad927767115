"""The men's part of a stage's page. The lost are always told in full, and the others as far as the page has room."""

from collections.abc import Iterator
from functools import partial

from defilade.campaign import honours, words
from defilade.campaign.tour import Man
from defilade.ui.campaign import news_groups, portraits, rows
from defilade.ui.campaign.faces import NAME, SMALLEST, draw_row
from defilade.ui.campaign.news_groups import Group
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.rows import Row
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import DIM, GOOD, TEXT

LARGE, MEDIUM, SMALL, BRIEF, FOLDED = 112, 60, 44, 36, 30  # faces
NAMED = 62  # the height of a folded row with names under its faces
TIERS = ((MEDIUM, NAMED), (SMALL, NAMED), (SMALL, FOLDED), (BRIEF, FOLDED))  # the first that fits is used
FACES = {"The dead": LARGE, "Missing": MEDIUM, "Going home": MEDIUM, "Freed": SMALL, "A stain": SMALL}
GAP = 6
LABEL = 160  # the width of a folded row's heading


class NewsOfMen:
    def __init__(self, page: CampaignPage, stage: int) -> None:
        self._page, self._tour, self._stage = page, page.tour, stage
        self.told, self._folded = news_groups.told(page.tour, stage), news_groups.folded(page.tour, stage)
        self._everyone = [man for group in self.told for man, _ in group.men]

    def rows(self, pen: Pen, width: float, height: float) -> list[Row]:
        for least, tall in TIERS:
            found = [*self._told_rows(pen, width, least), *self._folded_rows(width, tall)]
            if rows.height_of(found) <= height:
                break
        return found

    def _told_rows(self, pen: Pen, width: float, least: int) -> Iterator[Row]:
        if not any(group.heading in ("The dead", "Missing") for group in self.told):
            yield Row(30, lambda pen, box: pen.text("Nobody was lost.", box[0], box[1] + 12, 18, GOOD, True))
        for group in self.told:
            size = max(least, FACES.get(group.heading, 0))
            across = int(width / 190) if size == BRIEF else 2 + (size < LARGE and width > 1000)
            yield rows.heading(group.heading)
            for first in range(0, len(group.men), across):
                men, room = group.men[first : first + across], (width + GAP) / across - GAP - size - 18
                lines = max(len(pen.wrap(said, 13 if size == LARGE else 12, room)) for _, said in men)
                tall = size if size == BRIEF else max(size, 72 + 19 * lines if size == LARGE else 26 + 17 * lines)
                yield Row(tall + GAP - 2, partial(self._draw_cards, men, size, across))

    def _folded_rows(self, width: float, tall: int) -> Iterator[Row]:
        """Two that are short share a line, and a long one runs on."""
        lines: list[list[Group]] = []
        half_full: list[Group] | None = None
        pitch = 54 if tall == NAMED else FOLDED + 3
        most = int((width - LABEL - 6) / (pitch if tall == NAMED else SMALLEST + 3))
        for group in self._folded:
            short = len(group.men) * pitch <= width / 2 - LABEL - 8
            if short and half_full:
                half_full.append(group)
                half_full = None
            else:
                each = -(-len(group.men) // -(-len(group.men) // most))
                lines.append([group._replace(men=group.men[:each])])
                lines += [[Group("", group.men[first : first + each])] for first in range(each, len(group.men), each)]
                half_full = lines[-1] if short else half_full
        if lines:
            yield rows.heading("Honours and other news")
        for line in lines:
            yield Row(tall + 4, partial(self._draw_folded, line))

    def _draw_cards(self, men: list[tuple[Man, str]], size: int, across: int, pen: Pen, box: Box) -> None:
        (x, y, whole, height), tour, page = box, self._tour, self._page
        width = (whole + GAP) / across - GAP
        for slot, (man, said) in enumerate(men):
            card = (x + slot * (width + GAP), y, width, height - GAP + 2)
            pen.row(f"man {man.id}", card, partial(page.campaign.man, man, self._everyone))
            page.session.portraits.draw(pen, man, card[0], y, size)
            left, room = card[0] + size + 10, width - size - 18
            if size == LARGE:
                pen.whole((honours.called(tour, man),), left, y + 17, room, 20, TEXT, True)
                battles = words.counted(man.counts.get("battles", 0), "battle")
                who = f"{tour.content.roles[man.role].name}, {tour.squads[man.squad].name}; {battles}"
                pen.whole(
                    (", from ".join(filter(None, (man.full_name, man.home))), man.full_name),
                    left,
                    y + 39,
                    room,
                    12,
                    DIM,
                )
                pen.whole((who,), left, y + 55, room, 12, DIM)
                pen.paragraph(said, left, y + 77, room, 13)
            elif size == BRIEF:
                pen.whole((honours.called(tour, man),), left, y + 10, room, 13, TEXT, True)
                pen.whole(news_groups.gist(tour, man, self._stage), left, y + 26, room + 4, 12, DIM)
                page.tip = said if pen.pixels(card).collidepoint(pen.mouse) else page.tip
            else:
                end = pen.whole((honours.called(tour, man),), left, y + 13, room * 0.6, 14, TEXT, True) + 8
                pen.whole((tour.content.roles[man.role].name, ""), end, y + 14, left + room - end, 12, DIM)
                pen.paragraph(said, left, y + 32, room, 12)

    def _draw_folded(self, groups: list[Group], pen: Pen, box: Box) -> None:
        (x, y, width, _), tall = box, box[3] - 4
        face = tall - NAME * (tall == NAMED)
        for slot, group in enumerate(groups):
            left, middle, indent = x + slot * width / 2, y + face / 2, face * 0.7 if group.medal else 0
            if group.medal:
                portraits.draw_medal(pen, group.medal, left + face / 4, middle, face)
            lines = pen.wrap(group.heading, 13, room := LABEL - 8 - indent)
            lines = lines if len(lines) < 3 else (group.heading,)
            for row, line in enumerate(lines):
                at = middle + 15 * (row - (len(lines) - 1) / 2)
                pen.whole((line,), left + indent, at, room + 2, 13, TEXT if group.medal else DIM)
            men, row_box = [man for man, _ in group.men], (left + LABEL, y, width / len(groups) - LABEL - 6, tall)
            if man := draw_row(pen, self._page.campaign, men, row_box, named=tall == NAMED, key=group.heading):
                said = next(said for who, said in group.men if who is man)
                self._page.tip = f"{honours.called(self._tour, man)}\n{said}"
