"""The debrief's roll: what became of each man, and one man's story."""

from functools import partial

from defilade.phrases import listed
from defilade.rules.definition import Colour, Side
from defilade.sim.interface.views import Soldier
from defilade.ui.debrief.chronicle import Chronicle
from defilade.ui.debrief.traces import Traces
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, RULE, TEXT
from defilade.ui.field.chart import Chart
from defilade.ui.hud.body import diagram
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, choice, sheet

LIST = 470
MUTED: Colour = (132, 136, 138)  # the ground, under what is drawn on it
FATES = {
    "dead": ("Killed", FOE),
    "down": ("Down", FOE),
    "surrendered": ("Captured", AMBER),
    "fled": ("Fled", AMBER),
    "left": ("Got out", GOOD),
}


class Roll:
    def __init__(self, page: Page, sides: tuple[Side, Side]) -> None:
        self._list, self._text, self._sides = page.scroll(), page.scroll(), sides
        self.side = sides[0]
        self.chosen: int | None = None

    def draw(self, pen: Pen, box: Box, chronicle: Chronicle, chart: Chart, traces: Traces) -> None:
        (left, top, whole, tall), setup = box, chronicle.last.setup
        x, y, width, height = sheet(pen, (left, top, LIST, tall), 20)
        armies = {side: words.side(setup, side) for side in self._sides}
        choice(pen, "Side", (x, y, width - 124, 30), armies, self.side, self._turn_to, 44)
        for label, right in (("Fired", 56), ("Hits", 10)):
            pen.text(label, x + width - right, y + 22, 11, DIM, align="right")
        men = [man for man in chronicle.last.soldiers if man.side == self.side]
        units: dict[str, list[Soldier | str]] = {}
        for man in men:
            units.setdefault(man.unit, [man.unit]).append(man)
        rows = [row for unit in units.values() for row in unit]
        chosen = next((man for man in men if man.id == self.chosen), men[0])
        for row, top_ in self._list.rows(pen, rows, (x, y + 36, width, height - 30), 27):
            if isinstance(row, str):
                colour = FRIEND if self.side == self._sides[0] else FOE
                pen.text(row.upper(), x, top_ + 15, 11, colour, True, width=width)
            else:
                self._draw_row(pen, chronicle, row, (x, top_, width, 25), row is chosen)
        x, y, width, height = sheet(pen, (left + LIST + 12, top, whole - LIST - 12, tall), 20)
        self._draw_man(pen, chronicle, chosen, (x, y, width, 116))
        column = min(400, width * 0.46)
        self._text.prose(pen, tell(chronicle, chosen), (x, y + 132, column - 24, height - 132))
        chart.draw(pen, (x + column, y + 132, width - column, height - 132), MUTED)
        traces.draw(pen, chronicle, chronicle.last.tick, man=chosen.id)

    def _turn_to(self, side: Side) -> None:
        self.side, self._list.first = side, 0

    def _choose(self, man: int) -> None:
        self.chosen, self._text.first = man, 0

    def _draw_row(self, pen: Pen, chronicle: Chronicle, man: Soldier, box: Box, chosen: bool) -> None:
        x, y, width, height = box
        pen.row(f"man {man.id}", box, partial(self._choose, man.id), chosen)
        y, (fate, colour) = y + height / 2, _fate(chronicle, man)
        pen.text(man.profile.name, x + 10, y, 13, TEXT, True, width=122)
        pen.text(_role(chronicle, man), x + 138, y, 12, DIM, width=112)
        pen.text(fate, x + 256, y, 12, colour, colour != DIM)
        pen.text(str(man.fired), x + width - 56, y, 12, DIM, align="right")
        pen.text(str(chronicle.ledger.struck[man.id] or "·"), x + width - 10, y, 12, TEXT, True, "right")

    def _draw_man(self, pen: Pen, chronicle: Chronicle, man: Soldier, box: Box) -> None:
        (x, y, width, height), content, profile = box, chronicle.last.setup.content, man.profile
        parts = dict.fromkeys((*man.wounds, *(wound.part for wound in chronicle.ledger.wounds[man.id])), 1.0)
        pen.stamp(diagram(parts, pen.scale), x + 28, y + 54)
        x, width, (fate, colour) = x + 76, width - 76, _fate(chronicle, man)
        pen.phrase(x, y + 14, (profile.name, 24, TEXT, True), (fate, 16, colour, True), width=width)
        about = [_role(chronicle, man), man.unit]
        about += [content.backgrounds[profile.background].name] if profile.background in content.backgrounds else []
        about += [content.traits[trait].name for trait in profile.traits if trait in content.traits]
        pen.text("  ·  ".join(about), x, y + 46, 14, DIM, width=width)
        aimed = [shot for shot in chronicle.shots if shot.shooter == man.id and shot.chance is not None]
        shooting = f"Fired {man.fired:,} round{'s' * (man.fired != 1)}." if man.fired else "Fired nothing."
        if aimed:
            expected = sum(shot.chance or 0 for shot in aimed)
            odds = f"{expected:.2f}" if expected < 1 else f"{expected:.1f}"
            shooting += f" Of {len(aimed):,} aimed, {sum(shot.hit for shot in aimed)} hit; the odds said {odds}."
        pen.text(shooting, x, y + 70, 14, TEXT, width=width)
        wounds = f"Hit in the {listed([words.plain(part) for part in parts])}." if parts else "Not hit."
        pen.text(wounds, x, y + 94, 14, FOE if parts else DIM, width=width)
        pen.fill((box[0], y + height + 4, box[2], 1), RULE)


def tell(chronicle: Chronicle, man: Soldier) -> list[Block]:
    blocks = [
        Block(f"{words.clock(chronicle.last.setup, line.tick)} · {line.text}", FOE if line.grave else TEXT, size=13)
        for line in chronicle.stories[man.id]
    ]
    spaced = [each for block in blocks for each in (block, Block(""))][:-1]
    return spaced or [Block("The battle passed him by.", DIM, size=13)]


def _role(chronicle: Chronicle, man: Soldier) -> str:
    role = chronicle.last.setup.content.roles.get(man.profile.role)
    return role.name if role else ""


def _fate(chronicle: Chronicle, man: Soldier) -> tuple[str, Colour]:
    if man.evacuated:
        return "Evacuated", AMBER
    if man.left_behind:
        return "Left behind", FOE
    if man.status in FATES:
        return FATES[man.status]
    if man.wounds:
        return "Wounded", AMBER
    if man.morale == "broken":
        return "Broken", AMBER
    return ("Grazed", TEXT) if chronicle.ledger.wounds[man.id] else ("Unhurt", DIM)
