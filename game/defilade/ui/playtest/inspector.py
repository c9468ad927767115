"""One man's state, and every roll that he made or that was made about him."""

import math
from collections.abc import Callable
from functools import partial

from defilade.errors import DefiladeError
from defilade.sim.interface.journal import Entry, Topic
from defilade.sim.interface.views import Soldier
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, FRIEND, HOVER, TEXT
from defilade.ui.draw.widgets import Chip, Scroller, chips
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.dock import Panel
from defilade.ui.pacing.background_query import BackgroundQuery
from defilade.ui.playtest.insight import Insight
from defilade.ui.playtest.soldier_facts import soldier_facts

TOPICS: dict[Topic | None, str] = {
    None: "All", "shot": "Shots", "spotting": "Spotting", "initiative": "Initiative", "nerve": "Nerve",
    "wound": "Wounds", "skill": "Skills",
}  # fmt: skip
PAGES: dict[str, Callable[[Entry, int], bool]] = {
    "All rolls": lambda entry, man: True,
    "His own": lambda entry, man: entry.man == man,
    "About him": lambda entry, man: entry.man != man,
    "Spotted by": lambda entry, man: entry.man != man and entry.topic == "spotting" and " spots " in entry.outcome,
    "State": lambda entry, man: False,
}
# What goes between the two names. A spotting roll's outcome has them already.
LINKS = {"shot": "at", "initiative": "against", "nerve": "and", "wound": "by", "skill": "against"}
LINE = 16


class Inspector(Panel):
    action, title = "inspector", "Inspector"

    def __init__(
        self, insight: Insight, barred: Callable[[], str], reach_back: Callable[[], None] | None = None
    ) -> None:
        """`reach_back` makes earlier rolls known, where only the latest are."""
        self._insight, self._barred, self._reach_back = insight, barred, reach_back
        self._question: BackgroundQuery[list[Entry] | str] = BackgroundQuery(insight, 0.25)
        self.page, self._list = "All rolls", Scroller()
        self.topic: Topic | None = None
        self.shown: list[Entry] = []  # newest first
        self._man: int | None = None
        self._rolls: list[Entry] | str | None = None
        self._pointed: Entry | None = None

    @property
    def barred(self) -> str:
        return self._barred()

    def scroll(self, notches: int) -> None:
        self._list.scroll(notches)

    def draw_on_field(self, pen: Pen, frame: FrameState) -> None:
        """The two men of the roll under the mouse."""
        entry = self._pointed
        men = [frame.men[id_] for id_ in (entry.man, entry.other) if id_ in frame.men] if entry else []
        for man in men:
            marks.stamp(pen.screen, marks.brackets(round(frame.radius * 1.3) + 4, AMBER), man.pixel)
        dashes.line(pen.screen, [man.pixel for man in men], AMBER, 2 * pen.scale, 6 * pen.scale)

    def draw_panel(self, pen: Pen, frame: FrameState, box: Box) -> None:
        (x, y, width, height), view = box, frame.view
        man = next((man for man in view.soldiers if man.id in frame.selected), None)
        self._pointed, self.shown = None, []
        if not man:
            advice = "Click a man or his card, to see his state and every roll that he made or that was made about him."
            pen.paragraph(advice, x, y + 12, width, 13, DIM)
            return
        self._follow(man, view.tick)
        colour, role = FRIEND if man.side == frame.friend else FOE, frame.content.roles[man.profile.role].name
        post = f"{words.short_army(view.setup, man.side)} {role.lower()}, {man.unit}"
        pen.phrase(x, y + 6, (man.profile.name, 16, TEXT, True), (post, 12, colour, False), width=width)
        pen.text(man.doing, x, y + 26, 13, TEXT, width=width)
        row = [Chip(page, partial(self._filter, page, None), page == self.page) for page in PAGES]
        top = chips(pen, row, x, y + 40, width, AMBER)[0]
        if self.page == "State":
            self._draw_state(pen, frame, man, (x, top + 2, width, y + height - top))
            return
        row = [Chip(label, partial(self._filter, self.page, t), t == self.topic) for t, label in TOPICS.items()]
        top = chips(pen, row, x, top - 2, width + 6, pad=10)[0]
        self._draw_rolls(pen, frame, man, (x, top, width, y + height - top))

    def _follow(self, man: Soldier, tick: int) -> None:
        """A list that has been scrolled holds still while the battle goes on."""
        if man.id != self._man or (isinstance(self._rolls, list) and self._rolls and self._rolls[-1].tick > tick):
            self._man, self._rolls, self._list.first = man.id, None, 0
        if not self._list.first:
            version = tick, self._insight.revision
            answer = self._question.ask(man.id, version, partial(_read, self._insight, man.id, tick))
            self._rolls = [entry for entry in answer if entry.tick <= tick] if isinstance(answer, list) else answer

    def _filter(self, page: str, topic: Topic | None) -> None:
        self.page, self.topic, self._list.first = page, topic, 0

    def _earlier(self) -> None:
        assert self._reach_back
        self._list.first = 0
        self._reach_back()

    def _draw_state(self, pen: Pen, frame: FrameState, man: Soldier, box: Box) -> None:
        facts = [(label, pen.wrap(text, 12, box[2] - 100)) for label, text in soldier_facts(frame.view, man) if text]
        for (label, lines), (x, y, _, _) in self._list.rows(pen, facts, lambda fact: LINE * len(fact[1]) + 4, box):
            pen.text(label, x, y + 8, 12, DIM, width=84)
            for row, line in enumerate(lines):
                pen.text(line, x + 88, y + 8 + row * LINE, 12)

    def _draw_rolls(self, pen: Pen, frame: FrameState, man: Soldier, box: Box) -> None:
        (x, y, width, height), rolls = box, self._rolls
        if not isinstance(rolls, list):
            pen.paragraph(rolls or "Finding his rolls…", x, y + 12, width, 13, FOE if rolls else DIM)
            return
        self.shown = [
            entry for entry in reversed(rolls) if self.topic in (None, entry.topic) and PAGES[self.page](entry, man.id)
        ]
        since = f" since {words.clock(frame.view.setup, self._insight.since)}" * bool(self._insight.since)
        count = f"{len(self.shown) or 'No'} roll{'s' * (len(self.shown) != 1)}{since}"
        if not self.shown and self.page == "Spotted by":
            count = f"Nobody has spotted him{since}"
        pen.text(count + ", newest first" * (len(self.shown) > 1), x, y + 10, 12, DIM)
        if self._reach_back and since:
            pen.button("Look further back", (x + width - 132, y, 124, 21), self._earlier, size=12)
        names = {other.id: other.profile.name for other in frame.view.soldiers}
        area = x, y + 25, width, height - 25

        def tall(entry: Entry) -> float:
            return 32 + LINE * (
                math.ceil(len(entry.terms) / _columns(pen, entry, width - 8))
                + len(pen.wrap(entry.outcome, 12, width - 24, True))
            )

        for entry, place in self._list.rows(pen, self.shown, tall, area):
            if _draw_entry(pen, frame, entry, names, place):
                self._pointed = entry


def _draw_entry(pen: Pen, frame: FrameState, entry: Entry, names: dict[int, str], box: Box) -> bool:
    x, y, width, height = box
    other = next(
        (frame.men[id_] for id_ in (entry.other, entry.man) if id_ in frame.men and id_ not in frame.selected), None
    )
    hovered = pen.hot("roll", (x, y, width, height - 4), partial(frame.camera.look, other.at) if other else None)
    pen.box((x, y, width, height - 4), HOVER if hovered else CARD)
    who = ""
    if entry.other is not None and entry.topic in LINKS:
        who = f"{names.get(entry.man, 'An enemy')} {LINKS[entry.topic]} {names.get(entry.other, 'an enemy')}"
    clock = words.clock(frame.view.setup, entry.tick)
    pen.phrase(
        x + 8, y + 13, (clock, 11, DIM, False), (entry.title, 13, TEXT, True), (who, 12, DIM, False), width=width - 14
    )
    y += 15 + LINE
    columns = _columns(pen, entry, width)
    rows, pitch = math.ceil(len(entry.terms) / columns), (width - 8) / columns
    for index, term in enumerate(entry.terms):
        left, middle = x + 8 + index // rows * pitch, y + index % rows * LINE
        value = f"{round(term.value, 1) + 0:{'+' * bool(index)}g}".replace("-", "−")
        colour = TEXT if not index else FRIEND if term.value > 0 else AMBER
        end = pen.text(value, left + pitch - 10, middle, 12, colour, True, "right")
        pen.text(term.name, left, middle, 12, DIM, width=end - left - 4)
    y += rows * LINE
    for line in pen.wrap(entry.outcome, 12, width - 16, True):
        end = pen.text(line, x + 8, y, 12, AMBER, True)
        y += LINE
    if entry.chance is not None and entry.outcome:
        share = words.percent(entry.chance)
        label = f"{share} chance" if x + width - end > 96 else share
        pen.text(label, x + width - 10, y - LINE, 12, TEXT, True, "right")
    return hovered


def _columns(pen: Pen, entry: Entry, width: float) -> int:
    return 2 if all(pen.measure(term.name, 12) < width / 2 - 42 for term in entry.terms) else 1


def _read(insight: Insight, man: int, tick: int) -> list[Entry] | str:
    try:
        return insight.rolls(man, tick)
    except DefiladeError as error:
        return str(error)
