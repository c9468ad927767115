"""The men in sight: their animated figures, on their bases."""

import math
from cmath import rect
from functools import partial
from typing import NamedTuple

import pygame

from defilade.paint import figures
from defilade.paint.draw_list import DrawList, Sprite, sprite, sprite_batch
from defilade.rules.definition import Point
from defilade.sim.interface.events import Fired, Wounded
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.terrain.kinds import TILE
from defilade.ui.field.frame_state import THRONGED, FrameState, Man, figure_scale
from defilade.ui.field.soldier_badges import SoldierBadges
from defilade.ui.pacing.idle_tasks import Later
from defilade.ui.pacing.image_cache import ImageCache

SMALLEST = 12  # pixels a metre; below this a man is only his base
STRIDES = {"crawl": 0.6, "sneak": 0.65, "walk": 0.95, "run": 1.5}  # cycles a second
CROWD = 90  # men on screen, beyond which only the selected show their badges and their orders
THRONG = 150
DRESSED = 24  # men whose figures are brought up to date in one frame
FALL = 0.5  # seconds
RECOIL = 0.12
LEAST = 0.6  # of its size, to which a figure shrinks with its base

Look = tuple[str, str, str, int, int, int]  # uniform, weapon, pose, frame, heading, scale


def picture(
    image_cache: ImageCache, view: View, look: Look, *, shadow: bool = True, delay: float = 0
) -> pygame.Surface | None:
    """A figure, or None while it is being made."""
    content = view.setup.content
    uniform, weapon = content.uniforms[look[0]], content.weapons.get(look[1])
    maker = figures.sunlit if shadow else figures.soldier
    arms = weapon and (weapon.family, weapon.length, weapon.colour, weapon.scope, weapon.tripod, weapon.launcher)
    dress = uniform.hat, uniform.shirt, uniform.trousers, uniform.headgear, uniform.pack, uniform.skin
    make = partial(image_cache.paint_process.make, maker.__name__, maker, uniform, weapon, *look[2:])
    return image_cache.get((dress, arms, look[2:], shadow), make, delay)


def tokens(frame: FrameState) -> bool:
    """Whether men are only their bases: from afar, or in a throng whose figures would hide each other."""
    return frame.figure_scale < SMALLEST or (frame.throng > THRONG and frame.figure_scale < THRONGED * frame.scale)


def muzzle(frame: FrameState, man: Man) -> Point:
    """The pixel that his shots leave from."""
    if tokens(frame):
        offset = complex(frame.radius)
    else:
        offset = figures.muzzle(frame.content.weapons.get(man.state.weapon), man.state.stance) * frame.figure_scale
    offset *= rect(1, man.heading)
    return man.pixel[0] + offset.real, man.pixel[1] + offset.imag


class _Figure(NamedTuple):
    sprite: Sprite
    scale: int  # that it is stretched to
    look: Look


class Men:
    def __init__(self, image_cache: ImageCache) -> None:
        self._image_cache = image_cache
        self._figures: dict[int, _Figure] = {}  # each man's last
        self._turn, self._badges = 0, SoldierBadges()
        self._fired: dict[int, float] = {}  # when, in seconds
        self._fell: dict[int, float] = {}

    def notice(self, view: View, seconds: float) -> None:
        for event in view.events:
            if isinstance(event, Fired) and event.shooter is not None:
                self._fired[event.shooter] = seconds
            elif isinstance(event, Wounded) and event.status != "fit":
                self._fell.setdefault(event.man, seconds)

    def draw(self, draw_list: DrawList, later: Later, frame: FrameState) -> None:
        self._badges.prepare(later, frame.camera)
        if tokens(frame):
            self._badges.draw_tokens(draw_list, frame)
            return
        men, rows = frame.men, frame.rows.tolist()
        self._dress(frame, rows)
        worn, fallen, standing = self._badges.of(frame), [], []
        bases: list[tuple[Sprite, int]] = []
        radii = frame.sizes[0].tolist()
        badged = set(frame.selected) if frame.throng > CROWD else None
        for row in rows:
            state = men.states[row]
            figure = self._figures.get(state.id)
            if state.status == "fit":
                base, badges = worn(row)
                if figure:
                    standing.append((figure.sprite, row))
                shrunk = 2 * radii[row] <= frame.radius  # so far that his figure would hide it
                (standing if shrunk else bases).append((base, row))
                if badged is None or state.id in badged:
                    standing += [(badge, row) for badge in badges]
            elif figure:
                fallen.append((figure.sprite, row))
        if layers := fallen + bases + standing:
            sprites, owners = zip(*layers, strict=True)
            draw_list.lay(sprite_batch(sprites), men.pixels[list(owners)])

    def _dress(self, frame: FrameState, rows: list[int]) -> None:
        """Until a man's right figure is made, his last one stands in, stretched. In a throng they take turns."""
        men, camera, radii = frame.men, frame.camera, frame.sizes[0]
        least = min(frame.figure_scale, max(LEAST * frame.figure_scale, camera.stop / TILE))  # never less than life
        every, scale = 1 + len(rows) // DRESSED, figure_scale(camera.stop, frame.scale)
        self._turn += 1
        for row in rows:
            state = men.states[row]
            figure = self._figures.get(state.id)
            if not (state.id + self._turn) % every and not (figure and camera.zooming):
                uniform = state.profile.uniform if isinstance(state, Soldier) else state.uniform
                heading = round(men.headings.item(row) / math.tau * figures.HEADINGS) % figures.HEADINGS
                weapon = "" if state.status == "surrendered" else state.weapon
                look = (uniform, weapon, *self._pose(state, frame.seconds), heading, scale)
                delay = 0 if not figure else 1.2 if figure.look[5] == scale else 1.05
                wrong = uniform and not (figure and figure.look == look)
                if wrong and (image := picture(self._image_cache, frame.view, look, delay=delay)):
                    figure = self._figures[state.id] = _Figure(sprite(image), scale, look)
            wanted = round(max(least, frame.figure_scale * radii.item(row) / frame.radius))
            if figure and figure.scale != wanted:
                stretched = sprite(figure.sprite.picture, ratio=wanted / figure.look[5])
                self._figures[state.id] = _Figure(stretched, wanted, figure.look)

    def _pose(self, state: Soldier | Contact, seconds: float) -> tuple[str, int]:
        def cycle(pose: str, rate: float) -> tuple[str, int]:
            return pose, int((seconds * rate + state.id * 0.37) % 1 * figures.FRAMES[pose])

        if state.status == "surrendered":
            return cycle("surrender", 0.5)
        if state.status != "fit":
            falling = (seconds - self._fell.get(state.id, -FALL)) / FALL
            if 0 <= falling < 1 and state.stance != "prone":
                return "fall", int(falling * figures.FRAMES["fall"])
            return ("dead", state.id % figures.FRAMES["dead"]) if state.status == "dead" else cycle("down", 0.4)
        if state.pace:
            return cycle(state.pace, STRIDES[state.pace])
        if state.action == "reload":
            return cycle(f"reload-{state.stance}", 0.6)
        if state.action in ("aid", "work"):
            return cycle("aid", 0.8)
        if state.action in ("throw", "melee", "cower"):
            return cycle(state.action, 0.7)
        return state.stance, int(0 <= seconds - self._fired.get(state.id, -1) < RECOIL)
