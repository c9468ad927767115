"""The men in sight: their animated figures and their tags."""

import math
from cmath import rect
from functools import partial
from typing import NamedTuple

import pygame

from defilade.paint import figures
from defilade.rules.definition import Point
from defilade.sim.events import Fired, Wounded
from defilade.sim.views import Soldier, View
from defilade.ui import marks, words
from defilade.ui.field.labels import ALARM, ASKED, NOTE
from defilade.ui.field.moment import Man, Moment, figure_scale
from defilade.ui.field.trappings import Placed, Trappings, placed
from defilade.ui.pacing.studio import Studio
from defilade.ui.pacing.turns import aside
from defilade.ui.pen import Pen
from defilade.ui.theme import AMBER, DIM

SMALLEST = 12  # pixels a metre; below this a man is only his base
STRIDES = {"crawl": 0.6, "sneak": 0.65, "walk": 0.95, "run": 1.5}  # cycles a second
CROWD = 90  # men on screen, beyond which only the selected show their badges and their orders
THRONG = 150
DRESSED = 24  # men whose figures are brought up to date in one frame
FALL = 0.5  # seconds
RECOIL = 0.12

Look = tuple[str, str, str, int, int, int]  # uniform, weapon, pose, frame, heading, scale


def picture(studio: Studio, view: View, look: Look, *, shadow: bool = True, delay: float = 0) -> pygame.Surface | None:
    """A figure, or None while it is being made."""
    content = view.setup.content
    uniform, weapon = content.uniforms[look[0]], content.weapons.get(look[1])
    maker = figures.sunlit if shadow else figures.soldier
    arms = weapon and (weapon.family, weapon.length, weapon.colour, weapon.scope)
    dress = uniform.hat, uniform.shirt, uniform.trousers, uniform.headgear, uniform.pack, uniform.skin
    make = partial(studio.apprentice.make, maker.__name__, maker, uniform, weapon, *look[2:])
    return studio.get((dress, arms, look[2:], shadow), make, delay)


def tokens(moment: Moment) -> bool:
    """Whether men are only their bases: from afar, or in a throng whose figures would hide each other."""
    return moment.figure_scale < SMALLEST or (moment.throng > THRONG and moment.figure_scale < 25 * moment.scale)


def muzzle(moment: Moment, man: Man) -> Point:
    """The pixel that his shots leave from."""
    if tokens(moment):
        offset = complex(moment.radius)
    else:
        offset = figures.muzzle(moment.content.weapons.get(man.state.weapon), man.state.stance) * moment.figure_scale
    offset *= rect(1, man.heading)
    return man.pixel[0] + offset.real, man.pixel[1] + offset.imag


class _Figure(NamedTuple):
    placed: Placed  # as it is drawn
    scale: int  # of that
    made: pygame.Surface  # before any stretching
    look: Look


class Men:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._figures: dict[int, _Figure] = {}  # each man's last
        self._turn, self._trappings = 0, Trappings()
        self._fired: dict[int, float] = {}  # when, in seconds
        self._fell: dict[int, float] = {}

    def notice(self, view: View, seconds: float) -> None:
        for event in view.events:
            if isinstance(event, Fired) and event.shooter is not None:
                self._fired[event.shooter] = seconds
            elif isinstance(event, Wounded) and event.status != "fit":
                self._fell.setdefault(event.man, seconds)

    def draw(self, pen: Pen, moment: Moment) -> None:
        screen = pen.screen
        self._trappings.prepare(pen.later, moment.camera)
        if tokens(moment):
            self._trappings.draw_tokens(screen, moment)
            return
        self._dress(moment)
        worn, fallen, bases, standing = self._trappings.of(moment), [], [], []
        badged = set(moment.selected) if moment.throng > CROWD else moment.men
        for state, friend, _, (x, y), _ in moment.shown:
            figure = self._figures.get(state.id)
            if state.status == "fit":
                (image, dx, dy), badges = worn(state, friend)
                bases.append((image, (x + dx, y + dy)))
                if figure:
                    image, dx, dy = figure.placed
                    standing.append((image, (x + dx, y + dy)))
                if state.id in badged:
                    standing += [(image, (x + dx, y + dy)) for image, dx, dy in badges]
            elif figure:
                image, dx, dy = figure.placed
                fallen.append((image, (x + dx, y + dy)))
        screen.fblits(fallen + bases + standing)

    def label(self, moment: Moment, hovered: int | None) -> None:
        """A tag that finds no room is left out; his card says the same."""
        add, scale = moment.labels.add, moment.scale
        small, named = tokens(moment), {hovered, *(moment.selected if len(moment.selected) == 1 else ())}
        for man in [moment.men[id_] for id_ in named if id_ in moment.men] if small else moment.shown:
            state, gap = man.state, moment.radius * (1.15 if man.friend else 1.4) + 5 * scale
            if isinstance(state, Soldier):
                if state.id in named:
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

    def _dress(self, moment: Moment) -> None:
        """Until a man's right figure is made, his last one stands in, stretched. In a throng they take turns."""
        men, camera, wanted = moment.shown, moment.camera, moment.figure_scale
        every, scale = 1 + len(men) // DRESSED, figure_scale(camera.stop, moment.scale)
        self._turn += 1
        misfits = []
        for man in men:
            state, figure = man.state, self._figures.get(man.state.id)
            if figure and (state.id + self._turn) % every:
                continue
            uniform = state.profile.uniform if isinstance(state, Soldier) else state.uniform
            if uniform and not (figure and camera.zooming):
                heading = round(man.heading / math.tau * figures.HEADINGS) % figures.HEADINGS
                weapon = "" if state.status == "surrendered" else state.weapon
                look = (uniform, weapon, *self._pose(man, moment.seconds), heading, scale)
                delay = 0 if not figure else 1.2 if figure.look[5] == scale else 1.05
                right = figure and figure.look == look
                if not right and (image := picture(self._studio, moment.view, look, delay=delay)):
                    figure = self._figures[state.id] = _Figure(placed(image), scale, image, look)
            if figure and figure.scale != wanted:
                misfits.append(state.id)
        if misfits:
            aside(self._stretch, misfits, wanted)

    def _stretch(self, ids: list[int], scale: int) -> None:
        stretched: dict[Look, Placed] = {}  # in a throng, many look alike
        for id_ in ids:
            _, _, made, look = self._figures[id_]
            if look not in stretched:
                stretched[look] = placed(pygame.transform.scale_by(made, scale / look[5]))
            self._figures[id_] = _Figure(stretched[look], scale, made, look)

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
