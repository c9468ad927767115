"""Asks the battle about whatever the player points at, and shows the answers."""

import math
from functools import partial

from defilade.jit import Bytes
from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Point, Stance
from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import Landing, Soldier, View
from defilade.sim.queries import Preview, Prospect, Queries
from defilade.terrain.ground import Sight, along, heading
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import FOE, TEXT
from defilade.ui.field import air_marks
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import lighting
from defilade.ui.hosting.live import Live
from defilade.ui.hud.landing import GRADES, draw_landing
from defilade.ui.hud.odds import Target, best, draw_odds
from defilade.ui.orders import aids
from defilade.ui.pacing.background_query import BackgroundQuery

SHOOTERS = 15  # the nearest, whose odds are compared
PREVIEWED = 40  # men; a larger order is too slow to plan at every move of the mouse


class HoverQueries:
    def __init__(self, live: Live) -> None:
        self._query = live.query
        self._odds: BackgroundQuery[list[tuple[Soldier, Prospect]]] = BackgroundQuery(live)
        self._previews: BackgroundQuery[tuple[Preview, ...]] = BackgroundQuery(live, 0.05)
        self._line: BackgroundQuery[tuple[Sight, float | None]] = BackgroundQuery(live)
        self._vista: BackgroundQuery[Bytes] = BackgroundQuery(live, 0.08)
        self._landing: BackgroundQuery[Landing] = BackgroundQuery(live, 0.05)
        self._found_at: BackgroundQuery[float] = BackgroundQuery(live, 0.25)

    def found_at(self, view: View, man: Soldier) -> float | None:
        job = partial(Queries.found_at, man=man.id)
        return self._found_at.ask(man.id, _stamp(view), partial(self._query, view.side, job))

    def vista(self, view: View, at: Point, stance: Stance) -> Bytes | None:
        """The light that shows what can be seen from a place."""
        version, job = (at, stance, _stamp(view)), partial(Queries.view_from, point=at, stance=stance)
        return self._vista.ask(None, version, lambda: lighting(view, self._query(view.side, job), stark=True))

    def show_odds(self, pen: Pen, frame: FrameState, target: Target, men: list[Soldier], hint: str) -> None:
        men = sorted(men, key=lambda man: math.dist((man.x, man.y), target.at))[:SHOOTERS]
        subject = target.id, frozenset(man.id for man in men)
        job = partial(_odds, men=men, target=target.id)
        prospects = self._odds.ask(subject, _stamp(frame.view), partial(self._query, frame.view.side, job))
        pen.screen.set_clip(frame.camera.area)
        marks.stamp(pen.screen, marks.brackets(round(target.radius * 1.3) + 3, TEXT), target.pixel)
        if prospects:
            if shooter := frame.men.get(best(prospects)[0].id):
                way, gap = heading(shooter.pixel, target.pixel), frame.radius * 1.8
                line = [along(shooter.pixel, way, gap), along(target.pixel, way, -gap)]
                dashes.line(pen.screen, line, TEXT, pen.scale, 4 * pen.scale)
            draw_odds(pen, frame, target, prospects, hint)
        pen.screen.set_clip(None)

    def show_preview(self, pen: Pen, frame: FrameState, order: Order) -> None:
        if len(order.men) <= PREVIEWED:
            subject, version = (order.men, order.kind), (order, _stamp(frame.view))
            job = partial(Queries.preview, order=order)
            previews = self._previews.ask(subject, version, partial(self._query, frame.friend, job))
            aids.draw_previews(pen.screen, frame, previews or (), queued=order.queue)

    def show_landing(self, pen: Pen, frame: FrameState, at: Point, mission: AirMission) -> None:
        job = partial(Queries.landing, at=at, mission=mission)
        landing = self._landing.ask(mission, (at, _stamp(frame.view)), partial(self._query, frame.friend, job))
        name = frame.content.factions[frame.view.setup.scenario.force(frame.friend).faction].aircraft.get(mission)
        if not (landing and name):
            return
        machine, pixel, ppm = frame.content.aircraft[name], frame.camera.pixel(*at), frame.camera.ppm
        pen.screen.set_clip(frame.camera.area)
        air_marks.draw_pad(pen.screen, frame, at, machine.rotor, GRADES[landing.grade])
        if landing.checks:
            dashes.ring(pen.screen, pixel, round(landing.room) * ppm, TEXT, pen.scale, 4 * pen.scale, 150)
            title = f"{words.air_mission(mission)} · {landing.room:.0f} m clear"
            draw_landing(pen, frame, landing, title, pixel, machine.rotor * ppm)
        else:
            aids.hint(frame, pixel, landing.why, FOE)
        pen.screen.set_clip(None)

    def forget_preview(self) -> None:
        self._previews.forget()

    def show_line(self, pen: Pen, frame: FrameState, start: Point, stance: Stance, end: Point) -> None:
        job = partial(_trace, start=start, stance=stance, end=end, opaque=frame.rules.spotting.opaque)
        trace = partial(self._query, frame.view.side, job)
        if answer := self._line.ask(None, (start, stance, end, _stamp(frame.view)), trace):
            aids.draw_sight_line(pen.screen, frame, start, stance, end, *answer)


def _odds(queries: Queries, men: list[Soldier], target: int) -> list[tuple[Soldier, Prospect]]:
    return [(man, queries.odds(man.id, target)) for man in men]


def _trace(queries: Queries, start: Point, stance: Stance, end: Point, opaque: float) -> tuple[Sight, float | None]:
    """The sight along a line, and the metres at which it fails, if it does."""
    sight = queries.sight_line(start, stance, end)
    if sight.exposed <= 0 and sight.cover:
        return sight, sight.cover_at
    if sight.density < opaque and sight.exposed > 0:
        return sight, None
    near, far, way = 0.0, math.dist(start, end), heading(start, end)
    while far - near > 0.5:
        middle = (near + far) / 2
        clear = queries.sight_line(start, stance, along(start, way, middle)).density < opaque
        near, far = (middle, far) if clear else (near, middle)
    return sight, far


def _stamp(view: View) -> tuple[int, int]:
    """An order or an edit gives a new view of the same tick."""
    return view.tick, id(view)
