"""The controls, from the live table of keys, and the core rules in brief."""

from functools import partial

from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FRIEND, TEXT
from defilade.ui.input import keys
from defilade.ui.scenes.bindings import table
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, sheet
from defilade.ui.scenes.router import Router

TABS = ("Playing", "Keys")
RULES = {
    "See first": (
        "Nobody fires at a man whom he has not spotted. Moving, standing and firing give a man away; "
        "grass, distance, camouflage and darkness hide him."
    ),
    "Fire first": (
        "Every new target costs a delay. It is shorter in an arc that he is watching, and longer if he is "
        "surprised. Men in ambush aim while they wait."
    ),
    "Cover faces one way": (
        "Only the parts of a man that show can be hit. Dikes, walls and trenches stop bullets from one side, so "
        "flanking beats them. Grass and bamboo hide a man, and stop nothing."
    ),
    "One good bullet": (
        "A shot is skill against range, with modifiers, and the odds on screen are exact. One good hit ends a "
        "man's fight. The wounded bleed until they are bandaged."
    ),
    "Teams move as teams": (
        "Each keeps its formation and its own frontage. On contact it comes on line and fires, and later goes on by "
        "bounds. Friends see to the dying unbidden. A covered route is slower, and stays out of sight."
    ),
    "Nerve": (
        "Near misses suppress a man, and a pinned man seldom fires back or advances. Suppress with one team and "
        "move with the other. Losses shake men; leaders rally them, best at the team's blue flag."
    ),
    "Helicopters": (
        "A man with a radio calls one, from the Air page of orders. The preview grades the zone by the pilot's three "
        "checks. Fire on it spoils them, so suppress the ground first. An enemy's can be shot at like a man."
    ),
    "Winning": (
        "Carry out the mission, or wear down the enemy's will until he breaks off. Your own is in the top bar. "
        "You can withdraw or offer a ceasefire at any time, from the menu."
    ),
}


def controls() -> list[tuple[str, str]]:
    label = words.key
    return [
        ("Click, drag", "Select. Click a tag for its team"),
        (f"{label('team-1')} to {label('team-9')}, {label('next-man')}", "A team, the next man"),
        ("Right-click", "Move, fire or help. Twice to run"),
        ("Right-drag", "Move, and face that way"),
        (f"{label('formation')}, {label('route')}", "Formation; fast or covered route"),
        ("Shift", "Queue the order"),
        (f"Hold {label('view-from')}", "What can be seen from here"),
        (f"Hold {label('line')}", "Where a line of sight fails"),
        (label("contours"), "Contours"),
        (f"{label('pause')}, {label('step')}", "Pause, one tick"),
        (f"{label('slower')}, {label('faster')}", "Slower, faster"),
        ("Scroll, Alt-drag", "Zoom, pan. Shift-scroll pans too"),
        (f"{label('quick-save')}, {label('quick-load')}", "Quick save, quick load"),
    ]


def draw_controls(pen: Pen, box: Box, more: tuple[tuple[str, str], ...] = ()) -> None:
    x, y, width, height = box
    pen.text("CONTROLS", x, y + 8, 12, AMBER, True)
    rows = [*controls(), *more]
    pitch = min(36, (height - 26) / len(rows))
    for row, (key, meaning) in enumerate(rows):
        pen.text(key, x, y + 26 + (row + 0.5) * pitch, 13, FRIEND, True, width=144)
        pen.text(meaning, x + 150, y + 26 + (row + 0.5) * pitch, 13, TEXT, width=width - 150)


class Help(Page):
    heading = "Help"

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self.tab, self._scrolls_by_tab = TABS[0], {tab: self.scroll() for tab in TABS}

    def draw_body(self, pen: Pen, box: Box) -> None:
        self.tabs(pen, box, TABS, self.tab, partial(setattr, self, "tab"))
        scroll = self._scrolls_by_tab[self.tab]
        if self.tab == "Keys":
            self.footnote(pen, box, "Every key can be changed under Settings.")
            for action, (x, y, width, height) in table(pen, scroll, sheet(pen, box), 26):
                pen.box((x, y, 92, height), CARD)
                pen.text(words.key(action), x + 46, y + height / 2, 12, FRIEND, True, "centre", 88)
                pen.text(keys.DESCRIPTIONS[action], x + 102, y + height / 2, 13, TEXT, width=width - 102)
            return
        x, y, width, height = box
        pointing = (
            ("Point at an enemy", "The odds of the shot, term by term"),
            ("Point at your man", "His nerve, wounds and concealment"),
            ("Hold right-click", "Routes, red where seen, and cover"),
        )
        draw_controls(pen, sheet(pen, (x, y, 460, height)), pointing)
        blocks, size = [Block("THE RULES IN BRIEF", AMBER, True, 12), Block("")], 14 if height < 700 else 16
        for name, rule in RULES.items():
            blocks += [Block(name, TEXT, True, size + 2), Block(rule, DIM, size=size), Block("")]
        scroll.prose(pen, blocks[:-1], sheet(pen, (x + 472, y, width - 472, height)))
