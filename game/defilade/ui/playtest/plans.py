"""The AI overlay: each side's plan, what it fears, and where it has sent each team and why."""

import copy
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from defilade.ai.commander import Commander
from defilade.ai.plans import Plan, Task
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.jit import Floats
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import SIDES, Colour, Point, Side
from defilade.sim.interface.views import View
from defilade.terrain.ground import along, centre, distance, heading
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, FRIEND, HOVER, TEXT
from defilade.ui.draw.widgets import Chip, Scroller, caption, chips
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import ASKED
from defilade.ui.hud.dock import Panel
from defilade.ui.pacing.background_query import BackgroundQuery
from defilade.ui.playtest.insight import Insight

THREAT: Colour = (255, 40, 130)  # like nothing that grows, and neither side's colour


class Mind(NamedTuple):
    side: Side
    commander: str
    plan: Plan | None  # the baselines and scripts have none
    threat: pygame.Surface | None  # a pixel a tile
    teams: dict[str, list[int]]
    stale: int | None = None  # the earlier tick that it is of, where a replay cannot be fought again


class Plans(Panel):
    action, title = "plans", "AI plans"

    def __init__(self, insight: Insight, barred: Callable[[], str]) -> None:
        self._insight, self._barred = insight, barred
        self._question: BackgroundQuery[list[Mind] | str] = BackgroundQuery(insight, 0.3)
        self.minds: list[Mind] = []
        self.feared_by: Side | None = "blue"  # whose threat map shows
        self._fault, self._chosen = "", False
        self._list = Scroller()
        self._pointed: Task | None = None

    @property
    def barred(self) -> str:
        return self._barred()

    def scroll(self, notches: int) -> None:
        self._list.scroll(notches)

    def draw_under_men(self, draw_list: DrawList, frame: FrameState) -> None:
        tick = frame.view.tick
        answer = self._question.ask(None, (tick, self._insight.revision), partial(_read, self._insight, tick))
        self.minds, self._fault = ([], answer) if isinstance(answer, str) else (answer or [], "")
        if not self._chosen:
            self.feared_by = next((mind.side for mind in self.minds if mind.threat), None)
        for mind in self.minds:
            if mind.threat and mind.side == self.feared_by:
                size = (round(tiles * frame.camera.ppt) for tiles in mind.threat.size)
                draw_list.put(mind.threat, (*frame.camera.origin, *size))
        for mind in self.minds:
            for team, task in mind.plan.tasks.items() if mind.plan else ():
                self._draw_task(draw_list, frame, mind, team, task)

    def draw_panel(self, pen: Pen, frame: FrameState, box: Box) -> None:
        x, y, width, height = box
        if not self.minds:
            pen.paragraph(self._fault or "Reading their minds…", x, y + 12, width, 13, FOE if self._fault else DIM)
            return
        setup, left = frame.view.setup, caption(pen, "Threat map of", x, y)
        sides: dict[Side | None, str] = {m.side: words.short_army(setup, m.side) for m in self.minds if m.threat}
        row = [
            Chip(label, partial(self._fear, side), side == self.feared_by, f"threat {side}")
            for side, label in (sides | {None: "Nobody"}).items()
        ]
        top = chips(pen, row, left, y, x + width - left)[0]
        pen.box((x, top + 2, 12, 12), THREAT, 190)
        pen.text("Ground that it believes the enemy's fire covers", x + 19, top + 8, 12, DIM)
        rows = [(mind, team) for mind in self.minds for team in (None, *(mind.plan.tasks if mind.plan else ()))]
        self._pointed = None
        area = x, top + 20, width, y + height - top - 20
        for (mind, team), place in self._list.rows(pen, rows, lambda row: 58 if row[1] is None else 46, area):
            if team is None:
                _draw_heading(pen, frame, mind, place)
            else:
                self._draw_row(pen, frame, mind, team, place)

    def _fear(self, side: Side | None) -> None:
        self.feared_by, self._chosen = side, True

    def _draw_row(self, pen: Pen, frame: FrameState, mind: Mind, team: str, box: Box) -> None:
        assert mind.plan
        (x, y, width, height), task, view = box, mind.plan.tasks[team], frame.view
        hovered = pen.hot(f"task {mind.side} {team}", (x, y, width, height - 3), partial(frame.camera.look, task.place))
        self._pointed = task if hovered else self._pointed
        pen.box((x, y, width, height - 3), HOVER if hovered else CARD)
        at = _where(view, mind.teams.get(team, []))
        state = "in place" if task.arrived else f"{distance(at, task.place):.0f} m to go" if at else ""
        left = pen.text(state, x + width - 8, y + 13, 11, DIM, align="right")
        colour = FRIEND if mind.side == frame.friend else FOE
        pen.phrase(x + 8, y + 13, (team, 13, TEXT, True), (task.role.upper(), 11, colour, True), width=left - x - 14)
        pen.text(task.reason, x + 8, y + 31, 12, TEXT, width=width - 16)

    def _draw_task(self, screen: DrawList, frame: FrameState, mind: Mind, team: str, task: Task) -> None:
        camera, scale = frame.camera, frame.scale
        colour = TEXT if task is self._pointed else FRIEND if mind.side == frame.friend else FOE
        place, way = camera.pixel(*task.place), heading(task.place, task.toward)
        if at := _where(frame.view, mind.teams.get(team, [])):
            dashes.line(screen, [camera.pixel(*at), place], colour, 3 * scale, 12 * scale)
        marks.stamp(screen, marks.ring(round(14 * scale), colour, 2.4 * scale, 60), place)
        marks.stamp(screen, marks.arrow(round(9 * scale), colour, marks.turn_of(*way)), along(place, way, 24 * scale))
        if camera.shows(place):
            roomy = camera.ppt >= 10 * scale or task is self._pointed
            tag = marks.tag(f"{team} · {task.reason if roomy else task.role}", scale, colour, True)
            frame.labels.add(tag, place, 30 * scale, ASKED, above=False)


def _draw_heading(pen: Pen, frame: FrameState, mind: Mind, box: Box) -> None:
    (x, y, width, _), view, plan = box, frame.view, mind.plan
    army = words.army(view.setup, mind.side), 14, FRIEND if mind.side == frame.friend else FOE, True
    stale = "" if mind.stale is None else f"as last recorded, at {words.clock(view.setup, mind.stale)}"
    pen.phrase(x, y + 20, army, (mind.commander, 12, DIM, False), (stale, 12, AMBER, False), width=width)
    if not (plan and plan.posture):
        pen.text("It has yet to make a plan." if plan else "It keeps no plan that can be shown.", x, y + 41, 12, DIM)
        return
    goal = view.objectives[plan.objective].objective.name or "the objective"
    aim = plan.posture.title() + f" {goal}" * (plan.posture in ("seize", "attack", "defend", "search"))
    phase = f"phase: {plan.phase}, since {words.clock(view.setup, plan.since)}"
    pen.phrase(x, y + 41, (aim, 13, AMBER, True), (phase, 12, TEXT, False), width=width)


def _where(view: View, men: list[int]) -> Point | None:
    places = [(man.x, man.y) for man in view.soldiers if man.id in men and man.status == "fit"]
    return centre(places) if places else None


def _read(insight: Insight, tick: int) -> list[Mind] | str:
    try:
        minds = insight.ask_at(tick, partial(_minds, tick=tick))
    except DefiladeError as error:
        return str(error)
    return [mind if threat is None else mind._replace(threat=_tinted(threat)) for mind, threat in minds]


def _minds(match: Match, tick: int) -> list[tuple[Mind, Floats | None]]:
    """With the threat maps beside them, since a picture cannot pass between processes."""
    minds: list[tuple[Mind, Floats | None]] = []
    stale = match.tick if match.tick < tick else None
    for side in SIDES:
        bot, level = match.bots.get(side), match.ai[side]
        name = level if isinstance(level, str) else "a custom bot" if bot else "a player"
        if isinstance(bot, Commander):
            view = match.view(side)
            teams = {unit.name: list(unit.men) for unit in view.units}
            minds.append((Mind(side, name, copy.deepcopy(bot.plan), None, teams, stale), bot.threat_map(view)))
        else:
            minds.append((Mind(side, name, None, None, {}), None))
    return minds


def _tinted(threat: Floats) -> pygame.Surface:
    pixels = np.empty((*threat.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = THREAT[::-1], threat.clip(0, 1) * 120
    return pygame.image.frombytes(pixels.tobytes(), (threat.shape[1], threat.shape[0]), "BGRA")
