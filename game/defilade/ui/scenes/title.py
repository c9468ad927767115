"""The title screen: choose a battle, a side and an opponent, over a picture of the ground."""

import secrets
from functools import partial
from typing import TYPE_CHECKING

from defilade.battle import Match
from defilade.content.catalogue import Content, Setup
from defilade.content.setups import load_setup, men_by_side
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES, Side
from defilade.terrain.ground import centre
from defilade.ui import library, words
from defilade.ui.camera import Camera
from defilade.ui.field.atlas import Atlas
from defilade.ui.field.terrain import Terrain
from defilade.ui.pen import Pen
from defilade.ui.scenes.files import Files
from defilade.ui.scenes.lists import Scroll
from defilade.ui.theme import AMBER, CARD, CHOSEN, DIM, FOE, FRIEND, HOVER, PANEL, RULE, TEXT
from defilade.ui.window import Scene

if TYPE_CHECKING:
    from pygame import Event

    from defilade.ui.flow import Flow

SIDEBAR = 400
FIRST = "hamlet"
LEVELS = {
    "green": "The poorest judgement: a first opponent.",
    "regular": "Sound judgement.",
    "veteran": "The best judgement, with the same dice and the same knowledge.",
    "script": "Follows the orders that the scenario gives it.",
}


class Title(Scene):
    def __init__(self, flow: "Flow", content: Content) -> None:
        super().__init__(flow.window)
        self._flow, self._content = flow, content
        scenarios = content.scenarios
        # Scripted scenarios are drills for the lab, so they come last.
        self._names = sorted(scenarios, key=lambda name: (name != FIRST, bool(scenarios[name].blue.script), name))
        self._scroll = Scroll()
        self._saves = library.saves()
        self.side: Side | None = "blue"
        self.level = "regular"
        self.name, self._fault = "", ""
        self._ground: tuple[Setup, Terrain, Camera] | None = None
        if self._names:
            self._choose(self._names[0])

    def point(self, event: "Event") -> None:
        self._scroll.point(event)

    def draw(self, pen: Pen) -> None:
        if self._ground:
            _, terrain, camera = self._ground
            camera.fit(pen.pixels((SIDEBAR, 0, max(1, pen.width - SIDEBAR), pen.height)), pen.scale)
            terrain.draw(pen.screen, camera)
        else:
            pen.screen.fill(CARD)
        self._draw_sidebar(pen)
        if self.name:
            self._draw_choices(pen)

    def _choose(self, name: str) -> None:
        self.name, self._fault, self._ground = name, "", None
        self.level = "script" if self._scripted() else "regular" if self.level == "script" else self.level
        try:
            setup = load_setup(name, self._content)
        except DefiladeError as error:
            self._fault = str(error)
            return
        camera, pen = Camera(setup.map.size), self.window.pen
        camera.fit(pen.pixels((SIDEBAR, 0, pen.width - SIDEBAR, pen.height)), pen.scale)
        x, y = centre([objective.centre for objective in setup.map.layout.objectives] or [camera.centre])
        camera.look((x - 20, y + 14), 16 * pen.scale)
        atlas = Atlas(self.window.studio, setup.map.shapes(setup.content.terrain), setup.map.art)
        self._ground = setup, Terrain(atlas), camera

    def _scripted(self) -> bool:
        return any(self._content.scenarios[self.name].force(side).script for side in SIDES if side != self.side)

    def _lead(self, side: Side | None) -> None:
        self.side = side
        if self.level == "script" and not self._scripted():
            self.level = "regular"

    def _start(self, setup: Setup) -> None:
        ai: dict[Side, str | None] = {side: None if side == self.side else self.level for side in SIDES}
        ai = {side: level for side, level in ai.items() if level != "script"}  # a side left out gets its script
        self._flow.fight(partial(Match.start, setup, seed=secrets.randbelow(1_000_000), ai=ai, record=True))

    def _draw_sidebar(self, pen: Pen) -> None:
        pen.fill((0, 0, SIDEBAR, pen.height + 1), PANEL)
        pen.fill((SIDEBAR - 1, 0, 1, pen.height + 1), RULE)
        pen.text("D E F I L A D E", 40, 76, 42, TEXT, True)
        pen.text("Who sees first, who fires first, who keeps his nerve.", 42, 118, 13, DIM)
        pen.text("BATTLES", 42, 178, 12, AMBER, True)
        width, bottom = SIDEBAR - 80, pen.height - 176
        for name, y in self._scroll.rows(pen, self._names, (40, 196, width, bottom - 208), 52):
            scenario, chosen = self._content.scenarios[name], name == self.name
            hovered = pen.hot(name, (40, y, width, 48), partial(self._choose, name))
            pen.box(
                (40, y, width, 48), CHOSEN if chosen else HOVER if hovered else CARD, edge=FRIEND if chosen else None
            )
            pen.text(scenario.name, 54, y + 16, 15, TEXT, True, width=width - 28)
            pen.text(scenario.place or scenario.description, 54, y + 34, 11, DIM, width=width - 28)
        flow, half = self._flow, width / 2 - 3
        latest = self._saves[0].path if self._saves else None
        label = f"Continue: {latest.stem}" if latest else "Continue"
        pen.button(label, (40, bottom, width, 40), partial(flow.load, latest) if latest else None, name="Continue")
        pen.button("Saves", (40, bottom + 46, half, 40), lambda: self.window.push(Files.of_saves(flow)))
        pen.button("Replays", (46 + half, bottom + 46, half, 40), lambda: self.window.push(Files.of_replays(flow)))
        pen.button("Quit", (40, bottom + 92, width, 40), self.window.quit)

    def _draw_choices(self, pen: Pen) -> None:
        scenario, width = self._content.scenarios[self.name], 600
        text = (self._fault or scenario.description)[:700]
        height = 262 + 20.3 * len(pen.wrap(text, 14, width - 48))
        x, y = pen.width - width - 40, pen.height - height - 44
        pen.panel("choices", (x, y, width, height))
        x, width = x + 24, width - 48
        pen.phrase(x, y + 34, (scenario.name, 24, TEXT, True), (scenario.place, 13, DIM, False), width=width)
        y = pen.paragraph(text, x, y + 68, width, 14, FOE if self._fault else DIM) + 4
        if not self._ground:
            return
        setup = self._ground[0]
        men, slot = men_by_side(setup.content, scenario, setup.map.layout), (width - 84) / 3
        pen.text("LEAD", x, y + 16, 11, AMBER, True)
        for index, side in enumerate((*SIDES, None)):
            label = f"{words.short_army(setup, side)}, {men[side]} men" if side else "Spectate"
            box = (x + 88 + index * slot, y, slot - 4, 32)
            pen.button(label, box, partial(self._lead, side), on=side == self.side, size=13, name=side or label)
        mission = scenario.force(self.side).mission if self.side else "Watch both sides, with nothing hidden."
        pen.text(mission, x + 90, y + 46, 12, TEXT, width=width - 90)
        pen.text("OPPONENT" if self.side else "BOTH SIDES", x, y + 82, 11, AMBER, True)
        levels = [level for level in LEVELS if level != "script" or self._scripted()]
        slot = (width - 84) / len(levels)
        for index, level in enumerate(levels):
            box = (x + 88 + index * slot, y + 66, slot - 4, 32)
            pen.button(level.title(), box, partial(setattr, self, "level", level), on=level == self.level, size=13)
        pen.text(LEVELS[self.level], x + 90, y + 112, 12, TEXT, width=width - 90)
        pen.button(
            "Start", (x + 88, y + 130, width - 88, 36), partial(self._start, setup), on=True, size=16, colour=AMBER
        )
