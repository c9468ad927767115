"""Events turned into tracers, flashes, dust and blasts. They run on the battle's clock, so a pause freezes them."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import pygame

from defilade.paint import effects
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour, Point
from defilade.sim.interface.events import Exploded, Fired, Wounded
from defilade.sim.interface.views import View
from defilade.ui.draw import marks, words
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, FOE
from defilade.ui.field import flights, shells
from defilade.ui.field.blasts import BLAST, PALL, draw_fireball, draw_pall
from defilade.ui.field.cached_overlay import CachedOverlay
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import ALARM
from defilade.ui.field.light import ambient, dimmed
from defilade.ui.field.men import muzzle
from defilade.ui.field.streaks import DUST, SPRAY, TRACERS, rough, tracer
from defilade.ui.pacing.idle_tasks import Later
from defilade.ui.pacing.priority import aside

SOOT: Colour = (164, 148, 126)
SPEED = 170  # metres a second: slower than a bullet, so that the eye can follow it
FLASH, SETTLE, HIT = 0.16, 2.0, 2.2  # seconds
MOST = 400  # rounds shown at once


class _Round(NamedTuple):
    shot: Fired
    left: float  # when, in seconds
    flight: float
    splash: Colour | None
    luck: int


class _Blast(NamedTuple):
    began: float
    at: Point
    radius: float
    earth: Colour | None  # what a heavy one throws up


class Gunfire:
    def __init__(self) -> None:
        self._rounds: list[_Round] = []
        self._blasts: list[_Blast] = []
        self._rockets: list[tuple[float, complex, float, Point]] = []  # when, from where and how high, and to where
        self._hits: list[tuple[float, Wounded]] = []
        self._random, self._dust = random.Random(0), CachedOverlay()

    def notice(self, view: View, seconds: float) -> None:
        content, ground = view.setup.content, view.ground
        aloft = {thing.actor for thing in flights.seen(view) if thing.height}
        for event in view.events:
            if isinstance(event, Fired):
                wet = ground.terrain(*ground.clamp(event.end)).look.surface in ("water", "flooded")
                skyward = event.target is not None and event.target in aloft
                launched = content.ammunition[content.weapons[event.weapon].ammunition].explosive
                self._rounds.append(
                    _Round(
                        event,
                        seconds + self._random.random() * content.rules.time.tick * 0.95,
                        0 if launched else max(0.1, math.dist(event.start, event.end) / SPEED),
                        None if event.hit or launched or skyward else SPRAY if wet else DUST,
                        self._random.randrange(1 << 16),
                    )
                )
            elif isinstance(event, Exploded) and content.explosives[event.explosive].lethal:
                self._explode(view, event, seconds)
            elif isinstance(event, Wounded):
                self._hits.append((seconds, event))
        self._rounds = [shot for shot in self._rounds[-MOST:] if seconds < shot.left + shot.flight + SETTLE]
        self._blasts = [blast for blast in self._blasts if seconds < blast[0] + PALL]
        self._hits = [hit for hit in self._hits if seconds < hit[0] + HIT]

    def crash(self, at: Point, seconds: float) -> None:
        self._blasts.append(_Blast(seconds, at, 8, shells.EARTH))

    def jolt(self, frame: FrameState) -> complex:
        """The pixels by which the heavy blasts shake the field. The hardest counts."""
        jolts = (shells.jolt(frame, it.at, frame.seconds - it.began) for it in self._blasts if it.earth)
        return max(jolts, key=abs, default=0j)

    def _explode(self, view: View, event: Exploded, seconds: float) -> None:
        """A rocket flies too fast for the ticks to show, so its blast waits while it is drawn on its way."""
        content, explosive = view.setup.content, view.setup.content.explosives[event.explosive]
        firers = [it for it in flights.seen(view) if content.aircraft[it.aircraft].rocket == event.explosive]
        if firers := [it for it in firers if it.state == "attacking"]:
            firer = min(firers, key=lambda it: math.dist((it.x, it.y), event.at))
            pod = complex(firer.x, firer.y) + complex(*firer.heading) * (-3 + 3j * (-1) ** (view.tick // 2))
            self._rockets = [*self._rockets[-15:], (seconds, pod, firer.height, event.at)]
            seconds += shells.FLIGHT
        wet = view.ground.terrain(*view.ground.clamp(event.at)).look.surface in ("water", "flooded")
        earth = (SPRAY if wet else shells.EARTH) if shells.is_heavy(explosive) else None
        self._blasts.append(
            _Blast(seconds, event.at, min(max(explosive.lethal, 3.2), 6) * (1.25 if earth else 1), earth)
        )

    def prepare(self, view: View) -> None:
        """So that the first shot finds its dust made."""
        effects.prepare_puffs(dimmed(colour, ambient(view).tolist()) for colour in (DUST, SPRAY, SOOT, shells.EARTH))

    def draw(self, draw_list: DrawList, later: Later, frame: FrameState) -> None:
        self._dust.draw(draw_list, later, frame, [self._raise_dust])
        aside(self._draw_fire, draw_list, frame)  # it is always scaling some new flash or tracer

    def _raise_dust(self, screen: Canvas, frame: FrameState) -> Iterator[None]:
        light, now = ambient(frame.view).tolist(), frame.seconds
        splash, soot = {colour: dimmed(colour, light) for colour in (DUST, SPRAY)}, dimmed(SOOT, light)
        rounds, blasts = list(self._rounds), list(self._blasts)  # a tick may come before it has done
        for shot in rounds:
            if shot.splash and 0 <= (age := now - shot.left - shot.flight) < SETTLE:
                _draw_dust(screen, frame, shot, splash[shot.splash], age / SETTLE)
        for began, at, radius, earth in blasts:
            draw_pall(screen, frame, at, radius, now - began, soot)
            if earth:
                shells.draw_earth(screen, frame, at, radius, now - began, earth)
            yield

    def _draw_fire(self, screen: Canvas, frame: FrameState) -> None:
        dark, now = ambient(frame.view)[0] < 0.7, frame.seconds
        camera = frame.camera
        window = pygame.Rect(
            camera.place(camera.area.topleft), (camera.area.w / camera.ppm, camera.area.h / camera.ppm)
        )
        crosses = window.inflate(16, 16).clipline  # in metres
        for shot in self._rounds:
            age = now - shot.left
            if (0 <= age < shot.flight or 0 <= age < FLASH) and crosses(shot.shot.start, shot.shot.end):
                _draw_round(screen, frame, shot, age, dark=dark)
        for began, pod, height, end in self._rockets:
            shells.draw_rocket(screen, frame, pod, height, end, now - began)
        for began, at, radius, earth in self._blasts:
            if 0 <= now - began < BLAST:
                if earth:
                    shells.draw_shock(screen, frame, at, radius, now - began)
                draw_fireball(screen, frame, at, radius, now - began)

    def label_hits(self, frame: FrameState) -> None:
        """The newest get the best places."""
        for began, wound in reversed(self._hits[-6:]):
            if 0 <= frame.seconds - began < HIT and frame.camera.shows(at := frame.camera.pixel(*wound.at)):
                how = "" if wound.how == "aimed" else f", {wound.how}"
                colour = FOE if wound.side == frame.friend else AMBER
                image = marks.tag(f"Hit: {words.plain(wound.part)}{how}", frame.scale, colour)
                frame.labels.add(image, at, frame.radius + 2, ALARM)


def _draw_round(screen: Canvas, frame: FrameState, shot: _Round, age: float, *, dark: bool) -> None:
    camera, event = frame.camera, shot.shot
    man = None if event.shooter is None else frame.men.get(event.shooter)
    start, end = muzzle(frame, man) if man else camera.pixel(*event.start), camera.pixel(*event.end)
    firing = man.heading if man else None
    for flight in flights.flights(frame):
        if event.shooter is not None and flight.thing.actor == event.shooter:
            start, firing = _gun_of(flight, end, shot.luck)
        elif event.target is not None and flight.thing.actor == event.target:
            end = flight.pixel if event.hit else flights.lifted(frame, complex(*event.end), flight.height)
    dx, dy = end[0] - start[0], end[1] - start[1]
    if age < shot.flight:
        along, length = age / shot.flight, rough(min(frame.figure_scale * 2.6 + 10, math.hypot(dx, dy) * 0.6))
        along = max(along, length / 2 / max(1, math.hypot(dx, dy)))
        at = start[0] + dx * along, start[1] + dy * along
        if camera.shows(at, length):
            degrees = round(math.degrees(math.atan2(dy, dx)) / 2) * 2
            marks.stamp(screen, tracer(TRACERS[event.side], length, degrees), at)
    if firing is not None and age < FLASH and camera.shows(start, 60):
        size = rough(frame.figure_scale * 2.3 * (0.4 + 0.6 * frame.content.weapons[event.weapon].flash) + 6)
        glow = effects.glow((170, 120, 50) if dark else (90, 56, 12), size * (3 if dark and man else 1))
        screen.blit(glow, glow.get_rect(center=start), special_flags=pygame.BLEND_RGB_ADD)
        marks.stamp(screen, effects.muzzle_flash(shot.luck % 3, round(firing / math.tau * 32) % 32, size), start)


def _gun_of(flight: flights.Flight, mark: Point, luck: int) -> tuple[Point, float]:
    """Its muzzle and its aim: the door that faces the mark, or on a gun run either side."""
    nose, way = complex(*flight.thing.heading), complex(*mark) - complex(*flight.pixel)
    right = luck % 2 if flight.thing.state == "attacking" else (way * nose.conjugate()).imag > 0
    at = complex(*flight.pixel) + nose * flight.scale * complex(
        2 if flight.thing.state == "attacking" else 0, 2.5 if right else -2.5
    )
    return (at.real, at.imag), math.atan2(way.imag, way.real)


def _draw_dust(screen: Canvas, frame: FrameState, shot: _Round, colour: Colour, age: float) -> None:
    x, y = frame.camera.pixel(*shot.shot.end)
    if frame.camera.shows((x, y), 40):
        size, (east, south) = frame.figure_scale * (0.7 + 1.3 * age**0.5), frame.view.setup.scenario.wind
        drift = age * SETTLE * frame.camera.ppm
        at = x + east * drift, y + south * drift - age * size * 0.3
        marks.stamp(screen, effects.puff(shot.luck % effects.PUFFS, colour, rough(size)), at, 240 * (1 - age) ** 1.3)
