"""The men in sight: their bases, their animated figures and their tags."""

import math
from cmath import rect
from functools import lru_cache

import pygame

from defilade.paint import figures
from defilade.rules.definition import Colour, Point
from defilade.sim.events import Fired, Wounded
from defilade.sim.views import Soldier, View
from defilade.ui import marks, words
from defilade.ui.field.labels import ALARM, ASKED, NOTE
from defilade.ui.field.moment import Man, Moment, figure_scale
from defilade.ui.studio import Studio
from defilade.ui.theme import AMBER, DIM, FOE, FRIEND, TEXT

SMALLEST = 12  # pixels a metre; below this a man is only his base
STRIDES = {"crawl": 0.6, "sneak": 0.65, "walk": 0.95, "run": 1.5}  # cycles a second
THRONG = 150  # men on screen
FALL = 0.5  # seconds
RECOIL = 0.12
BARS = {"prone": 1, "kneeling": 2, "standing": 3}
RUSH: Colour = (255, 150, 190)

Look = tuple[str, str, str, int, int, int]  # uniform, weapon, pose, frame, heading, scale


def picture(studio: Studio, view: View, look: Look, *, shadow: bool = True, delay: float = 0) -> pygame.Surface | None:
    """A figure, or None while it is being made."""
    content = view.setup.content
    uniform, weapon = content.uniforms[look[0]], content.weapons.get(look[1])

    def make() -> pygame.Surface:
        body = figures.soldier(uniform, weapon, *look[2:])
        if not shadow:
            return body
        shade = figures.shadow(uniform, weapon, *look[2:])
        image = pygame.Surface((max(body.width, shade.width), max(body.height, shade.height)), pygame.SRCALPHA)
        for layer in (shade, body):
            marks.stamp(image, layer, image.get_rect().center)
        return image

    arms = weapon and (weapon.family, weapon.length, weapon.colour, weapon.scope)
    dress = uniform.hat, uniform.shirt, uniform.trousers, uniform.headgear, uniform.pack, uniform.skin
    return studio.get((dress, arms, look[2:], shadow), make, delay)


def tokens(moment: Moment) -> bool:
    """Whether men are only their bases: from afar, or in a throng whose figures would hide each other."""
    return moment.figure_scale < SMALLEST or (len(moment.shown) > THRONG and moment.figure_scale < 20 * moment.scale)


def muzzle(moment: Moment, man: Man) -> Point:
    """The pixel that his shots leave from."""
    if tokens(moment):
        offset = complex(moment.radius)
    else:
        offset = figures.muzzle(moment.content.weapons.get(man.state.weapon), man.state.stance) * moment.figure_scale
    offset *= rect(1, man.heading)
    return man.pixel[0] + offset.real, man.pixel[1] + offset.imag


def _draw_badges(screen: pygame.Surface, moment: Moment, man: Man) -> None:
    """From above, a kneeling man looks much like a standing one."""
    state, (x, y), size = man.state, man.pixel, round(moment.radius**0.5 * moment.scale**0.5 * 1.15)
    own, out = isinstance(state, Soldier) and state, moment.radius * 0.8
    marks.stamp(screen, marks.stance(size, BARS[state.stance], AMBER if own and own.kept else TEXT), (x - out, y + out))
    if own and own.rush and own.id in moment.selected:
        marks.stamp(screen, marks.bolt(size + 1, RUSH), (x - out, y - out))


def _draw_tokens(screen: pygame.Surface, moment: Moment) -> None:
    radius, selected, fallen, fit = moment.radius, set(moment.selected), [], []
    for state, friend, _, (x, y), heading in moment.shown:
        if state.status == "fit":
            filled = round(state.suppression * 5) * 4 if isinstance(state, Soldier) else 0
            image = _token(friend, radius, state.id in selected, filled, round(heading / math.tau * 12) % 12)
            fit.append((image, (x - image.width // 2, y - image.height // 2)))
        else:
            image = marks.cross(radius - 1, FRIEND if friend else FOE)
            fallen.append((image, (x - image.width // 2, y - image.height // 2)))
    screen.fblits(fallen + fit)


@lru_cache(2048)
def _token(friend: bool, radius: int, selected: bool, twentieths: int, hour: int) -> pygame.Surface:
    """His base, his suppression and his heading, as one picture."""
    image = marks.gauge(friend, radius + round(radius**0.5 * 1.2), twentieths, radius**0.5 * 0.66).copy()
    for part in (
        marks.base(friend, radius, selected),
        marks.arrow(round(radius * 0.55), TEXT, hour * marks.TURNS // 12),
    ):
        marks.stamp(image, part, image.get_rect().center)
    return image


class Men:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._shown: dict[int, tuple[pygame.Surface, Look]] = {}  # each man's last figure
        self._scale = 0  # of the figures, once the zoom has come to rest
        self._stretched: dict[Look, pygame.Surface] = {}  # in this frame
        self._fired: dict[int, float] = {}  # when, in seconds
        self._fell: dict[int, float] = {}

    def notice(self, view: View, seconds: float) -> None:
        for event in view.events:
            if isinstance(event, Fired) and event.shooter is not None:
                self._fired[event.shooter] = seconds
            elif isinstance(event, Wounded) and event.status != "fit":
                self._fell.setdefault(event.man, seconds)

    def draw(self, screen: pygame.Surface, moment: Moment) -> None:
        radius, scale = moment.radius, moment.scale
        men, small = moment.shown, tokens(moment)
        self._scale, self._stretched = figure_scale(moment.camera.stop, moment.scale), {}
        if small:
            _draw_tokens(screen, moment)
            return
        for man in men:
            if man.state.status != "fit":
                self._figure(screen, moment, man)
        fit = [man for man in men if man.state.status == "fit"]
        alpha = min(215, int(4400 * scale / moment.figure_scale) // 8 * 8)
        for man in fit:
            selected = man.state.id in moment.selected
            marks.stamp(
                screen, marks.base(man.friend, radius, selected, alpha if man.friend else max(alpha, 150)), man.pixel
            )
            if isinstance(man.state, Soldier) and man.state.suppression >= 0.1:
                filled = round(man.state.suppression * 10) * 2
                gauge = marks.gauge(man.friend, radius + round(radius**0.5 * 1.2), filled, radius**0.5 * 0.66)
                marks.stamp(screen, gauge, man.pixel)
        for man in fit:
            self._figure(screen, moment, man)
            _draw_badges(screen, moment, man)
            if isinstance(man.state, Soldier) and (threat := man.state.threat) and man.friend:
                at = man.pixel[0] + threat[0] * radius * 1.9, man.pixel[1] + threat[1] * radius * 1.9
                marks.stamp(screen, marks.arrow(round(5 * scale), FOE, marks.turn_of(*threat)), at)

    def label(self, moment: Moment, hovered: int | None) -> None:
        """A tag that finds no room is left out; his card says the same."""
        add, scale = moment.labels.add, moment.scale
        small = tokens(moment)
        for man in moment.shown:
            state, gap = man.state, moment.radius * (1.15 if man.friend else 1.4) + 5 * scale
            if isinstance(state, Soldier):
                if state.id == hovered or (state.id in moment.selected and len(moment.selected) == 1):
                    add(marks.tag(state.profile.name, scale), man.pixel, gap, ASKED)
                if small:
                    continue
                fit = state.status == "fit"
                alarm = words.alarm(state) or (None if state.rounds or state.spare else ("NO AMMO", AMBER))
                if alarm and state.status != "dead":
                    image = marks.tag(alarm[0], scale, alarm[1], fit)
                    add(image, man.pixel, gap if fit else gap * 0.7, ALARM if fit else NOTE, above=False)
            elif state.status == "surrendered":
                add(marks.tag("SURRENDERED", scale, DIM), man.pixel, gap, ALARM, above=False)

    def _figure(self, screen: pygame.Surface, moment: Moment, man: Man) -> None:
        """Until the right figure is made, his last one stands in."""
        state, scale = man.state, self._scale
        uniform = state.profile.uniform if isinstance(state, Soldier) else state.uniform
        if not uniform:
            return
        heading = round(man.heading / math.tau * figures.HEADINGS) % figures.HEADINGS
        weapon = "" if state.status == "surrendered" else state.weapon
        look = (uniform, weapon, *self._pose(man, moment.seconds), heading, scale)
        shown = self._shown.get(state.id)
        if shown is None or (shown[1] != look and not moment.camera.zooming):
            delay = 1.2 if shown and shown[1][5] == scale else 0
            if image := picture(self._studio, moment.view, look, delay=delay):
                shown = self._shown[state.id] = image, look
        if shown:
            image, look = shown
            if look[5] != moment.figure_scale:
                if look not in self._stretched:
                    self._stretched[look] = pygame.transform.scale_by(image, moment.figure_scale / look[5])
                image = self._stretched[look]
            marks.stamp(screen, image, man.pixel)

    def _pose(self, man: Man, seconds: float) -> tuple[str, int]:
        state = man.state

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
