"""What marks a man besides his figure: his base, his suppression and his badges. From afar they are all of him."""

import math
from cmath import rect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np
import pygame

from defilade.paint.pixels import trimmed
from defilade.rules.definition import Colour, Stance
from defilade.sim.views import Contact, Soldier, View
from defilade.ui import marks
from defilade.ui.camera import Camera
from defilade.ui.field.moment import Moment, base_radius, figure_scale
from defilade.ui.pacing.chores import Later, Steps
from defilade.ui.theme import AMBER, FOE, FRIEND, TEXT

BARS = {"prone": 1, "kneeling": 2, "standing": 3}
RUSH: Colour = (255, 150, 190)
HOURS = 12 / math.tau
PATIENCE = 600  # frames

Placed = tuple[pygame.Surface, float, float]  # and its corner, from the man


class Trappings:
    """They change once a tick, so each man's are worked out once for the frames of that tick."""

    def __init__(self) -> None:
        self._steps, self._prepared = Steps(), 0.0  # for this scale of the HUD
        self._state: object = None
        self._view: View | None = None
        self._worn: dict[int, tuple[Placed, list[Placed]]] = {}  # by id
        self._tokens: list[pygame.Surface | None] = []  # by row
        self._sizes = np.zeros((0, 2), int)

    def prepare(self, later: Later, camera: Camera) -> None:
        """For every zoom, since the first frame at a new one would otherwise have to draw them all."""
        if self._prepared != camera.scale:
            later(self, partial(self._steps.take, partial(self._prepare, camera)), PATIENCE)

    def _prepare(self, camera: Camera) -> Iterator[None]:
        scale = camera.scale
        for stop in camera.stops():
            size = figure_scale(stop, scale)
            radius, alpha = base_radius(size, scale), _opacity(size, scale)
            for tenths in range(11):
                _footing(True, radius, False, alpha, tenths)
                yield
        self._prepared = scale

    def of(self, moment: Moment) -> Callable[[Soldier | Contact, bool], tuple[Placed, list[Placed]]]:
        """What gives a fit man's base, and the badges that go over his figure."""
        self._follow(moment)
        radius, scale, chosen, worn = moment.radius, moment.scale, set(moment.selected), self._worn
        alpha = _opacity(moment.figure_scale, scale)

        def wear(state: Soldier | Contact, friend: bool) -> tuple[Placed, list[Placed]]:
            if state.id not in worn:
                own, selected = state if isinstance(state, Soldier) else None, state.id in chosen
                tenths = round(own.suppression * 10) if own and own.suppression >= 0.1 else 0
                badges = [_badge(radius, scale, state.stance, bool(own and own.kept))]
                if own and own.rush and selected:
                    badges.append(_badge(radius, scale, None, False))
                if own and own.threat and friend:
                    badges.append(_threat(radius, scale, marks.turn_of(*own.threat)))
                worn[state.id] = (
                    _footing(friend, radius, selected, alpha if friend else max(alpha, 150), tenths),
                    badges,
                )
            return worn[state.id]

        return wear

    def draw_tokens(self, screen: pygame.Surface, moment: Moment) -> None:
        self._follow(moment)
        men, radius, selected, tokens = moment.men, moment.radius, set(moment.selected), self._tokens
        rows = moment.rows[np.argsort(men.fit[moment.rows], kind="stable")]  # the fallen lie beneath
        shown = rows.tolist()
        for row in [row for row in shown if tokens[row] is None]:
            state, friend = men.states[row], men.friends[row]
            if state.status == "fit":
                fifths = int(state.suppression * 5 + 0.5) if type(state) is Soldier else 0
                hour = int(math.atan2(state.facing[1], state.facing[0]) * HOURS + 24.5) % 12
                image = _token(friend, radius, state.id in selected, fifths, hour)
            else:
                image = marks.cross(radius - 1, FRIEND if friend else FOE)
            tokens[row], self._sizes[row] = image, image.size
        corners = (men.pixels[rows] + 0.5 - self._sizes[rows] // 2).tolist()
        screen.fblits(zip(map(tokens.__getitem__, shown), corners, strict=True))  # type: ignore[arg-type]

    def _follow(self, moment: Moment) -> None:
        state = moment.radius, moment.figure_scale, moment.scale, moment.selected, moment.friend
        if moment.view is not self._view or state != self._state:
            self._view, self._state, self._worn, self._tokens = moment.view, state, {}, [None] * len(moment.men)
            self._sizes = np.zeros((len(moment.men), 2), int)


def _opacity(size: int, scale: float) -> int:
    """A large base would hide the ground."""
    return min(215, int(4400 * scale / max(1, size)) // 8 * 8)


def placed(image: pygame.Surface, x: float = 0, y: float = 0) -> Placed:
    """Centred that far from a man's pixel."""
    return image, x + 0.5 - image.width // 2, y + 0.5 - image.height // 2


@lru_cache(512)
def _footing(friend: bool, radius: int, selected: bool, alpha: int, tenths: int) -> Placed:
    """His base and his suppression, as one picture."""
    image = marks.gauge(friend, radius + round(radius**0.5 * 1.2), tenths * 2, radius**0.5 * 0.66).copy()
    marks.stamp(image, marks.base(friend, radius, selected, alpha), image.get_rect().center)
    return placed(trimmed(image))


@lru_cache(2048)
def _token(friend: bool, radius: int, selected: bool, fifths: int, hour: int) -> pygame.Surface:
    """The same, with his heading."""
    heading = marks.arrow(round(radius * 0.55), TEXT, hour * marks.TURNS // 12)
    image = _footing(friend, radius, selected, 255, fifths * 2)[0].copy()
    marks.stamp(image, heading, image.get_rect().center)
    return image


@lru_cache(128)
def _badge(radius: int, scale: float, stance: Stance | None, ordered: bool) -> Placed:
    """From above, a kneeling man looks much like a standing one. With no stance, it is that of adrenaline."""
    size, out = round((radius * scale) ** 0.5 * 1.15), radius * 0.8
    if stance is None:
        return placed(marks.bolt(size + 1, RUSH), -out, -out)
    return placed(marks.stance(size, BARS[stance], AMBER if ordered else TEXT), -out, out)


@lru_cache(512)
def _threat(radius: int, scale: float, turn: int) -> Placed:
    out = rect(radius * 1.9, turn * math.tau / marks.TURNS)
    return placed(marks.arrow(round(5 * scale), FOE, turn), out.real, out.imag)
