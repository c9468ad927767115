"""Asks the battle about whatever the player points at, and shows the answers."""

import math
from collections.abc import Callable
from functools import partial

from defilade.rules.definition import Point, Side, Stance
from defilade.sim.orders import Order
from defilade.sim.queries import Preview, Prospect, Queries
from defilade.sim.views import Soldier, View
from defilade.terrain.compiled import Bytes
from defilade.terrain.ground import Sight, along, heading
from defilade.ui import dashes, marks
from defilade.ui.field import aids
from defilade.ui.field.light import lighting
from defilade.ui.field.moment import Man, Moment
from defilade.ui.hud.odds import best, draw_odds
from defilade.ui.pen import Pen
from defilade.ui.playback import Playback
from defilade.ui.question import Question
from defilade.ui.theme import TEXT

SHOOTERS = 15  # the nearest, whose odds are compared
PREVIEWED = 40  # men; a larger order is too slow to plan at every move of the mouse


class Adviser:
    def __init__(self, playback: Playback, queries: Callable[[Side | None], Queries]) -> None:
        """`queries` is called in the worker, since an edit or a rewind makes older ones stale."""
        self._queries = queries
        self._odds: Question[list[tuple[Soldier, Prospect]]] = Question(playback)
        self._previews: Question[tuple[Preview, ...]] = Question(playback, 0.05)
        self._line: Question[tuple[Sight, float | None]] = Question(playback)
        self._vista: Question[Bytes] = Question(playback, 0.08)
        self._found_at: Question[float] = Question(playback, 0.25)

    def found_at(self, view: View, man: Soldier) -> float | None:
        return self._found_at.ask(man.id, _stamp(view), lambda: self._queries(view.side).found_at(man.id))

    def vista(self, view: View, at: Point, stance: Stance) -> Bytes | None:
        """The light that shows what can be seen from a place."""
        version = at, stance, _stamp(view)
        return self._vista.ask(
            None, version, lambda: lighting(view, self._queries(view.side).view_from(at, stance), stark=True)
        )

    def show_odds(self, pen: Pen, moment: Moment, target: Man, men: list[Soldier], hint: str) -> None:
        men = sorted(men, key=lambda man: math.dist((man.x, man.y), target.at))[:SHOOTERS]
        subject = target.state.id, frozenset(man.id for man in men)
        prospects = self._odds.ask(
            subject,
            _stamp(moment.view),
            lambda: [(man, self._queries(moment.view.side).odds(man.id, target.state.id)) for man in men],
        )
        pen.screen.set_clip(moment.camera.area)
        marks.stamp(pen.screen, marks.brackets(round(moment.radius * 1.3) + 3, TEXT), target.pixel)
        if prospects:
            if shooter := moment.men.get(best(prospects)[0].id):
                way, gap = heading(shooter.pixel, target.pixel), moment.radius * 1.8
                line = [along(shooter.pixel, way, gap), along(target.pixel, way, -gap)]
                dashes.line(pen.screen, line, TEXT, pen.scale, 4 * pen.scale)
            draw_odds(pen, moment, target, prospects, hint)
        pen.screen.set_clip(None)

    def show_preview(self, pen: Pen, moment: Moment, order: Order) -> None:
        if len(order.men) <= PREVIEWED:
            subject, version = (order.men, order.kind), (order, _stamp(moment.view))
            previews = self._previews.ask(subject, version, lambda: self._queries(moment.friend).preview(order))
            aids.draw_previews(pen.screen, moment, previews or (), queued=order.queue)

    def forget_preview(self) -> None:
        self._previews.forget()

    def show_line(self, pen: Pen, moment: Moment, start: Point, stance: Stance, end: Point) -> None:
        trace = partial(self._trace, moment.view.side, start, stance, end, moment.rules.spotting.opaque)
        if answer := self._line.ask(None, (start, stance, end, _stamp(moment.view)), trace):
            aids.draw_sight_line(pen.screen, moment, start, stance, end, *answer)

    def _trace(
        self, side: Side | None, start: Point, stance: Stance, end: Point, opaque: float
    ) -> tuple[Sight, float | None]:
        """The sight along a line, and the metres at which it fails, if it does."""
        sight = self._queries(side).sight_line(start, stance, end)
        if sight.exposed <= 0 and sight.cover:
            return sight, sight.cover_at
        if sight.density < opaque and sight.exposed > 0:
            return sight, None
        near, far, way = 0.0, math.dist(start, end), heading(start, end)
        while far - near > 0.5:
            middle = (near + far) / 2
            clear = self._queries(side).sight_line(start, stance, along(start, way, middle)).density < opaque
            near, far = (middle, far) if clear else (near, middle)
        return sight, far


def _stamp(view: View) -> tuple[int, int]:
    """An order or an edit gives a new view of the same tick."""
    return view.tick, id(view)
