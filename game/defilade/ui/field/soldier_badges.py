"""What marks a man besides his figure: his base, his suppression and his badges. From afar they are all of him."""

import math
from cmath import rect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product

import numpy as np
import pygame

from defilade.jit import Ints
from defilade.paint.draw_list import DrawList, Sprite, SpriteBatch, sprite, sprite_batch
from defilade.paint.pixels import trimmed
from defilade.rules.definition import Stance
from defilade.sim.interface.views import Soldier, View
from defilade.ui.draw import marks
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, TEXT
from defilade.ui.field.camera import Camera
from defilade.ui.field.frame_state import THRONGED, FrameState, badge_reach, base_radius, figure_scale, heard_radius
from defilade.ui.field.spacing import DOT
from defilade.ui.pacing.idle_tasks import Later, Steps

BARS = {"prone": 1, "kneeling": 2, "standing": 3}
HOURS = 12 / math.tau
PATIENCE = 600  # frames


class SoldierBadges:
    """They change once a tick, so each man's are worked out once for the frames of that tick."""

    def __init__(self) -> None:
        self._steps, self._prepared = Steps(), 0.0  # for this scale of the HUD
        self._state: object = None
        self._view: View | None = None
        self._worn: dict[int, tuple[Sprite, list[Sprite]]] = {}  # by id
        self._tokens: dict[int, Sprite] = {}  # by row
        self._laid: tuple[bytes, Ints, SpriteBatch] | None = None  # for these rows, their order and their tokens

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
            for fifths, hour in product(range(6), range(12)) if size < THRONGED * scale else ():
                _token(True, radius, False, fifths, hour)
                _token(False, radius, False, 0, hour)
                yield
            for ripples in range(4):
                marks.heard(heard_radius(radius, scale), ripples)
                yield
        self._prepared = scale

    def of(self, frame: FrameState) -> Callable[[int], tuple[Sprite, list[Sprite]]]:
        """What gives, by his row, a fit man's base and the badges that go over his figure."""
        self._follow(frame)
        men, scale, chosen, worn = frame.men, frame.scale, set(frame.selected), self._worn
        alpha = _opacity(frame.figure_scale, scale)

        def wear(row: int) -> tuple[Sprite, list[Sprite]]:
            state, friend = men.states[row], men.friends[row]
            if state.id not in worn:
                radius, room = frame.sizes[0].item(row), frame.room.item(row)
                own, selected = state if isinstance(state, Soldier) else None, state.id in chosen
                tenths = round(own.suppression * 10) if own and own.suppression >= 0.1 else 0
                badges = [_badge(radius, scale, state.stance, bool(own and own.kept))]
                if own:
                    shown = dict.fromkeys(badge.icon for badge in own.shown_badges if selected or badge.ordered)
                    badges += [_icon(radius, scale, icon, slot) for slot, icon in enumerate(shown)]
                if room < _badge_reach(radius, scale):
                    badges = []
                elif own and own.threat and friend:
                    badges.append(_threat(radius, scale, marks.turn_of(*own.threat)))
                worn[state.id] = (
                    _footing(friend, radius, selected, alpha if friend else max(alpha, 150), tenths),
                    badges,
                )
            return worn[state.id]

        return wear

    def draw_tokens(self, draw_list: DrawList, frame: FrameState) -> None:
        self._follow(frame)
        if not self._laid or self._laid[0] != frame.rows.tobytes():
            rows = frame.rows[np.argsort(frame.men.fit[frame.rows], kind="stable")]  # the fallen lie beneath
            self._laid = frame.rows.tobytes(), rows, sprite_batch(self._tokens_of(frame, rows.tolist()))
        draw_list.lay(self._laid[2], frame.men.pixels[self._laid[1]])

    def _tokens_of(self, frame: FrameState, rows: list[int]) -> list[Sprite]:
        men, radii, selected, tokens = frame.men, frame.sizes[0], set(frame.selected), self._tokens
        for row in set(rows).difference(tokens):
            state, friend, radius = men.states[row], men.friends[row], radii.item(row)
            if state.status == "fit":
                fifths = int(state.suppression * 5 + 0.5) if type(state) is Soldier else 0
                hour = int(math.atan2(state.facing[1], state.facing[0]) * HOURS + 24.5) % 12
                tokens[row] = _token(friend, radius, state.id in selected, fifths, hour)
            else:
                tokens[row] = _fallen(friend, frame.radius)
        return list(map(tokens.__getitem__, rows))

    def _follow(self, frame: FrameState) -> None:
        state = frame.camera.ppt, frame.radius, frame.figure_scale, frame.scale, frame.selected, frame.friend
        if frame.view is not self._view or state != self._state:
            self._view, self._state, self._worn, self._tokens, self._laid = frame.view, state, {}, {}, None


def _opacity(size: int, scale: float) -> int:
    """A large base would hide the ground."""
    return min(215, int(4400 * scale / max(1, size)) // 8 * 8)


@lru_cache(256)
def _badge_reach(radius: int, scale: float) -> float:
    return float(badge_reach(np.array(radius), scale))


@lru_cache(1024)
def _footing(friend: bool, radius: int, selected: bool, alpha: int, tenths: int) -> Sprite:
    """His base and his suppression, as one picture."""
    if radius < DOT:
        dot = pygame.Surface((2 * radius + 1,) * 2, pygame.SRCALPHA)
        colour = TEXT if selected else FRIEND if friend else FOE
        pygame.draw.rect(dot, colour, dot.get_rect(), border_radius=radius + 1)
        return sprite(dot)
    image = marks.gauge(friend, radius + round(radius**0.5 * 1.2), tenths * 2, radius**0.5 * 0.66).copy()
    marks.stamp(image, marks.base(friend, radius, selected, alpha), image.get_rect().center)
    return sprite(trimmed(image))


@lru_cache(2048)
def _token(friend: bool, radius: int, selected: bool, fifths: int, hour: int) -> Sprite:
    """The same, with his heading."""
    if radius <= DOT:
        return _footing(friend, radius, selected, 255, fifths * 2)
    heading = marks.arrow(round(radius * 0.55), TEXT, hour * marks.TURNS // 12)
    image = _footing(friend, radius, selected, 255, fifths * 2).picture.copy()
    marks.stamp(image, heading, image.get_rect().center)
    return sprite(image)


@lru_cache(64)
def _fallen(friend: bool, radius: int) -> Sprite:
    return sprite(marks.cross(radius - 1, FRIEND if friend else FOE))


@lru_cache(128)
def _badge(radius: int, scale: float, stance: Stance, ordered: bool) -> Sprite:
    """From above, a kneeling man looks much like a standing one."""
    size, out = round((radius * scale) ** 0.5 * 1.15), radius * 0.8
    return sprite(marks.stance(size, BARS[stance], AMBER if ordered else TEXT), -out, out)


@lru_cache(128)
def _icon(radius: int, scale: float, name: str, slot: int) -> Sprite:
    size, out = round((radius * scale) ** 0.5 * 1.15) + 1, radius * 0.8
    return sprite(marks.icon(size, name), -out + 2 * size * slot, -out)


@lru_cache(512)
def _threat(radius: int, scale: float, turn: int) -> Sprite:
    size = round((radius * scale) ** 0.5 * 1.25)
    out = rect(radius * 1.15 + size * 0.3, turn * math.tau / marks.TURNS)
    return sprite(marks.arrow(size, FOE, turn), out.real, out.imag)
