"""A card for each squad: its men, where it is going, and what is bought for it."""

from functools import partial

from defilade.campaign import health, planning, squads, words
from defilade.campaign.tour import Man, Tour
from defilade.rules.definition import Colour
from defilade.ui.campaign import wording
from defilade.ui.campaign.faces import draw_row
from defilade.ui.campaign.mission_cards import send
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, TEXT
from defilade.ui.draw.widgets import CHIP, Chip, chips, chips_height
from defilade.ui.scenes.dialogs import Option, Picker
from defilade.ui.scenes.page import sheet

ACROSS, GAP, MARGIN, PAD = 3, 10, 10, 14
ARROW = 26  # the width of the buttons that turn to the other squads
ROWS = 2  # of supplies. More are chosen from a list


class SquadCards:
    def __init__(self, page: CampaignPage) -> None:
        self._page, self._tour, self._first = page, page.tour, 0

    def height(self, pen: Pen, width: float) -> float:
        room = self._width(width) - 2 * MARGIN
        rows = [self._fitting(pen, squad, room) for squad in range(len(self._tour.squads))]
        return 78 + self._face(pen) + max(chips_height(pen, row, room, PAD) if row else 0 for row in rows)

    def draw(self, pen: Pen, box: Box) -> None:
        (x, y, whole, height), count = box, len(self._tour.squads)
        if count > ACROSS:
            for step, label, left in ((-ACROSS, "‹", x), (ACROSS, "›", x + whole - ARROW)):
                first = max(0, min(count - ACROSS, self._first + step))
                turn = partial(setattr, self, "_first", first) if first != self._first else None
                pen.button(label, (left, y, ARROW, height), turn, size=24, name=f"squads {label}")
            x += ARROW + GAP
        for slot, squad in enumerate(range(self._first, min(count, self._first + ACROSS))):
            width = self._width(whole)
            self._draw_card(pen, squad, sheet(pen, (x + slot * (width + GAP), y, width, height), MARGIN))

    def _width(self, whole: float) -> float:
        count = len(self._tour.squads)
        return (whole - 2 * (ARROW + GAP) * (count > ACROSS) + GAP) / min(count, ACROSS) - GAP

    def _face(self, pen: Pen) -> float:
        """The height of the row of faces. With room, they are named."""
        return 64 if pen.height > 850 or len(self._tour.squads) == 1 else 36

    def _draw_card(self, pen: Pen, squad: int, box: Box) -> None:
        (x, y, width, _), tour, page = box, self._tour, self._page
        it, face = tour.squads[squad], self._face(pen)
        end = pen.whole((it.name,), x, y + 8, width * 0.4, 15, TEXT, True) + 10
        if it.mission is None:
            going, colour = ["Resting"], DIM
        else:
            letter = wording.LETTERS[it.mission]
            going = [f"to {letter}, {tour.offers[it.mission].name}", f"to {letter}"]
            colour = AMBER if tour.leads_all or it.mission == tour.led else FRIEND
        pen.whole(going, end, y + 9, x + width - 62 - end, 13, colour)
        at, rest = (x + width - 56, y - 3, 56, 22), page.choose(send, tour, squad, None)
        if pen.button("Rest", at, rest, on=it.mission is None, size=12, name=f"{it.name}: Rest"):
            page.tip = f"A stage of rest takes {tour.rules.strain.rest} off each man's strain."
        men = sorted(squads.members(tour, squad), key=lambda man: man.status != "ready")
        if man := draw_row(pen, page.campaign, men, (x, y + 24, width, face), named=face > 50, mark=self._mark):
            page.tip = wording.in_short(tour, man)
        y += 29 + face
        self._draw_strength(pen, squad, (x, y, width, CHIP))
        tip = chips(pen, self._fitting(pen, squad, width), x, y + CHIP + 5, width, pad=PAD)[1]
        page.tip = tip or page.tip

    def _mark(self, man: Man) -> Colour | None:
        state = wording.state(self._tour, man)
        return state[1] if state else None

    def _draw_strength(self, pen: Pen, squad: int, box: Box) -> None:
        (x, y, width, height), tour, page = box, self._tour, self._page
        it, right, price = tour.squads[squad], x + width, tour.rules.prestige.replacement
        if tour.rules.commissions.most:
            rules, cost, why = (
                tour.rules.commissions,
                planning.commission_cost(tour, squad),
                planning.no_commission(tour, squad),
            )
            label, why = (
                f"Commission {cost}",
                "" if it.commission else why or _lack(cost - planning.prestige_left(tour)),
            )
            right -= (wide := pen.measure(label, 12, True) + PAD) + 4
            order = page.choose(planning.order_commission, tour, squad, not it.commission)
            at, name = (right + 4, y, wide, height), f"{it.name}: Commission"
            if pen.button(label, at, None if why else order, on=it.commission, size=12, name=name):
                gives = (
                    f"{words.counted(rules.men, 'man')} more, and {rules.support} more of the supplies for one battle"
                )
                page.tip = f"Its leader becomes an officer, for {cost} prestige. The squad can have {gives}.\n{why}"
        label = f"{it.replacements} new" if it.replacements else "New men"
        right -= 110
        for sign, step, left in (("−", -1, right), ("+", 1, right + 110 - height)):
            order = page.choose(planning.order_replacements, tour, squad, it.replacements + step)
            able = step > 0 or it.replacements
            pen.button(sign, (left, y, height, height), order if able else None, size=15, name=f"{it.name}: {sign}")
        pen.text(label, right + 55, y + height / 2, 12, FRIEND if it.replacements else DIM, True, "centre")
        if pen.pixels((right, y, 110, height)).collidepoint(pen.mouse):
            page.tip = f"Replacements, at {price} prestige a man. There is room for {planning.room(tour, squad)}."
        fit, spent = (
            len(squads.ready(tour, squad)),
            sum(health.is_spent(tour, man) for man in squads.ready(tour, squad)),
        )
        hurt = len(squads.members(tour, squad)) - fit
        runs = [(f"{fit} fit", TEXT), (f"{spent} spent" * bool(spent), AMBER), (f"{hurt} wounded" * bool(hurt), FOE)]
        if sum(pen.measure(said, 12) + 7 for said, _ in runs) > right - x:
            runs[2] = f"{hurt} out" * bool(hurt), FOE
        for said, colour in runs:
            x = pen.text(said, x, y + height / 2, 12, colour) + 7 * bool(said)

    def _supplies(self, squad: int) -> list[Chip]:
        tour, row = self._tour, []
        it, left = tour.squads[squad], planning.prestige_left(tour)
        limit = f"The squad can take {planning.support(tour, squad)} such supplies at once."
        for id_, supply in planning.supplies_on_offer(tour).items():
            has, ordered, name = id_ in it.supplies, id_ in it.ordered, f"{it.name}: {supply.name}"
            lasts = "It is kept for the whole tour." if supply.lasting else f"It is for one battle. {limit}"
            price = "The squad has this." if has else f"{supply.cost} prestige."
            tip = f"{supply.description}\n{price} {lasts}" + "\nClick to do without it." * ordered
            lack = "" if has or ordered else _lack(supply.cost - left)
            order = None if has or lack else self._page.choose(planning.order_supply, tour, squad, id_, not ordered)
            tip += f"\n{lack}"
            row.append(Chip(supply.name if has else f"{supply.name} {supply.cost}", order, has or ordered, name, tip))
        return row

    def _fitting(self, pen: Pen, squad: int, width: float) -> list[Chip]:
        row = self._supplies(squad)
        if chips_height(pen, row, width, PAD) <= ROWS * (CHIP + 3) + 3:
            return row
        name, chosen = self._tour.squads[squad].name, sum(chip.on for chip in row)
        return [Chip(f"Supplies: {chosen or 'none'}…", partial(self._list, squad), bool(chosen), f"{name}: Supplies")]

    def _list(self, squad: int) -> None:
        options = [
            Option(it.label, it.tip.partition("\n")[0], it.action or bool, it.on) for it in self._supplies(squad)
        ]
        window = self._page.window
        window.push(Picker(window, f"Supplies for {self._tour.squads[squad].name}", options))


def _lack(short: int) -> str:
    return f"That needs {short} more prestige." if short > 0 else ""


def spent_among(tour: Tour, squad: int) -> list[Man]:
    """Those whom the plan would leave with a fear."""
    going = squads.line_up(tour, squad) if tour.squads[squad].mission is not None else []
    return [it.man for it in going if health.is_spent(tour, it.man)]
