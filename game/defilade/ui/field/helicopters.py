"""The helicopters in sight: each machine with its shadow, its rotor and its lights."""

import math
from cmath import phase, rect
from functools import lru_cache, partial

import pygame

from defilade.paint import effects, helicopters
from defilade.paint.draw_list import DrawList
from defilade.paint.helicopters import Look
from defilade.paint.pixels import SUN, silhouette, trimmed
from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import Thing, View
from defilade.terrain.kinds import TILE
from defilade.ui.draw import marks
from defilade.ui.field import downwash
from defilade.ui.field.flights import Flight, flights, machine_scale, seen
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import ambient, dimmed, light_at
from defilade.ui.field.streaks import rough
from defilade.ui.field.wreckage import Wreckage
from defilade.ui.pacing.image_cache import ImageCache
from defilade.ui.pacing.priority import aside

LIT, TURNS = 8, 96  # headings at which it is lit afresh, and at which those pictures are turned
SCALES = (7, 14, 26)  # pixels a metre that are built: few, so that a zoom seldom needs new pictures
TURNING, SPINNING = 0.5, 0.9  # radians a tick at the most, and as it falls
REVOLUTIONS = 2.3  # a second: slower than life, so that the eye can follow a blade
BLURRED = 14.0  # metres of height from which the blades cast no shadow
SHADOW, LEAD = 0.3, 0.4  # metres from the sun and ahead of it that its shadow lies, for each metre of height


class Helicopters:
    def __init__(self, image_cache: ImageCache) -> None:
        self._image_cache, self.wreckage = image_cache, Wreckage()
        self._headings: dict[int, tuple[float, float]] = {}  # as the tick begins and ends
        self._pictures: dict[int, tuple[pygame.Surface, float, int]] = {}  # the last made, its scale and its lighting

    def notice(self, view: View, seconds: float) -> None:
        """The simulation turns a machine on the spot, so here it is swung round."""
        headings = {}
        for thing in seen(view):
            wanted = phase(complex(*thing.heading))
            was = self._headings.get(thing.id, (wanted, wanted))[1]
            gap = (wanted - was + math.pi) % math.tau - math.pi
            turn = {"falling": SPINNING, "wreck": 0}.get(thing.state, max(-TURNING, min(TURNING, gap * 0.55)))
            headings[thing.id] = was, was + turn
        self._headings = headings
        self._pictures = {id_: picture for id_, picture in self._pictures.items() if id_ in headings}
        self.wreckage.notice(view, seconds)

    def draw_low(self, draw_list: DrawList, frame: FrameState) -> None:
        """What lies under the men. A wreck does, since those who crawl from it must stay clear."""
        shown = self._shown(frame)
        for flight in shown:
            if flight.thing.state != "wreck":
                downwash.draw(draw_list, frame, flight)
            self._draw_shadow(draw_list, frame, flight)
        for flight in shown:
            if flight.thing.state == "wreck":
                self._draw_body(draw_list, frame, flight)
        self.wreckage.draw_fires(draw_list, frame, shown)

    def draw_high(self, draw_list: DrawList, frame: FrameState) -> None:
        self.wreckage.draw_trails(draw_list, frame)
        for flight in self._shown(frame):
            if flight.thing.state in ("ground", "wreck"):  # no tag lies on it
                frame.labels.marks.append((complex(flight.thing.x, flight.thing.y), round(flight.reach * 0.6)))
            if flight.thing.state != "wreck":
                self._draw_body(draw_list, frame, flight)
                _draw_rotor(draw_list, frame, flight, flight.pixel, flight.reach, 255)
                self._draw_lamps(draw_list, frame, flight)
                if flight.thing.side != frame.friend:
                    marks.stamp(draw_list, marks.base(False, round(5 * frame.scale)), flight.pixel)

    def _shown(self, frame: FrameState) -> list[Flight]:
        camera = frame.camera
        return [it for it in flights(frame) if camera.shows(it.pixel, it.reach * 2 + (it.height + 30) * camera.ppm)]

    def _heading(self, frame: FrameState, thing: Thing) -> float:
        was, now = self._headings.get(thing.id) or (phase(complex(*thing.heading)),) * 2
        return was + (now - was) * frame.blend

    def _picture(self, frame: FrameState, thing: Thing) -> tuple[pygame.Surface, float, float] | None:
        """With its pixels a metre, and the degrees still to turn it. The last one serves until the next is made."""
        look, turn = look_of(frame.view, thing), round(self._heading(frame, thing) / math.tau * TURNS)
        wanted = machine_scale(frame, frame.camera.stop / TILE) * 0.85
        scale = min(next((it for it in SCALES if it >= wanted), SCALES[-1]), 400 / look.length)
        lit = round(turn * LIT / TURNS)
        make, stand_in = partial(helicopters.body, look, scale, lit % LIT * math.tau / LIT), thing.id in self._pictures
        delay = 2 if stand_in and thing.state != "wreck" else 0  # after the ground, if another will do meanwhile
        if picture := self._image_cache.get((look, scale, lit % LIT), make, delay):
            self._pictures[thing.id] = picture, scale, lit
        if thing.id not in self._pictures:
            return None
        picture, scale, lit = self._pictures[thing.id]
        return picture, scale, (turn * 360 / TURNS - lit * 360 / LIT) % 360

    def _draw_body(self, draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
        if frame.camera.shows(flight.pixel, flight.reach * 2) and (made := self._picture(frame, flight.thing)):
            picture, scale, degrees = made
            light = dimmed((255, 255, 255), light_at(frame.view, (flight.at.real, flight.at.imag)))
            _put(draw_list, _turned(picture, degrees, light), flight.pixel, flight.scale / scale)

    def _draw_shadow(self, draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
        """It runs ahead, to give warning. At night a landing light takes its place."""
        way, sun = rect(1, self._heading(frame, flight.thing)), float(ambient(frame.view)[0])
        at = flight.at - SUN * (1.1 + flight.height * SHADOW) + way * flight.height * LEAD
        pixel, scale = frame.camera.pixel(at.real, at.imag), machine_scale(frame, frame.camera.ppm)
        if sun < 0.7 and flight.thing.state in ("landing", "ground"):
            ahead = flight.at + way * (8 + flight.height * 0.7)
            size = min(rough((13 + flight.height * 0.5) * scale), 900)
            _glow(draw_list, (112, 104, 76), size, frame.camera.pixel(ahead.real, ahead.imag))
        if frame.camera.shows(pixel, flight.reach * 2) and (made := self._picture(frame, flight.thing)):
            alpha = sun * max(80, 135 - flight.height * 1.2)
            _put(draw_list, _shadow(made[0], made[2]), pixel, scale / made[1] * 2, alpha)
            if flight.thing.state != "wreck" and sun >= 0.7 and flight.height < BLURRED:
                _draw_rotor(draw_list, frame, flight, pixel, flight.thing.radius * scale, alpha * 0.9, (0, 0, 0))

    def _draw_lamps(self, draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
        if ambient(frame.view)[2] > 0.85:
            return
        length = frame.content.aircraft[flight.thing.aircraft].length / helicopters.LENGTH
        way = rect(flight.scale * length, self._heading(frame, flight.thing))
        lamps = [(1.3 - 1.3j, (255, 50, 36), 1.5), (1.3 + 1.3j, (40, 230, 110), 1.5), (-8.2, (220, 220, 210), 1.1)]
        lamps.append((2.5, (70, 44, 18), 3.0))  # the instruments
        if (frame.seconds + flight.thing.id % 7 / 7) % 1 < 0.2:
            lamps.append((-1.8, (230, 36, 24), 4.0))
        for place, colour, size in lamps:
            at = complex(*flight.pixel) + place * way
            for share in (1, 0.35):
                _glow(draw_list, colour, rough(size * share * flight.scale + 2), (at.real, at.imag))


def look_of(view: View, thing: Thing) -> Look:
    content = view.setup.content
    flies = content.factions[view.setup.scenario.force(thing.side or "blue").faction].aircraft
    ambulance = flies.get("dust-off") == thing.aircraft
    return helicopters.look_of(content.aircraft[thing.aircraft], ambulance=ambulance, wrecked=thing.state == "wreck")


def _draw_rotor(
    draw_list: DrawList, frame: FrameState, flight: Flight, at: Point, reach: float, alpha: float,
    shine: Colour | None = None,
) -> None:  # fmt: skip
    turn = int(frame.seconds * REVOLUTIONS * 2 * helicopters.PHASES + flight.thing.id * 5) % helicopters.PHASES
    detail = 64 if reach < 44 else 128 if reach < 84 or shine else 256
    shine = shine or dimmed((232, 224, 184), ambient(frame.view).tolist())
    _put(draw_list, helicopters.rotor(turn, detail, shine), at, 2 * reach / detail, alpha)


def _put(draw_list: DrawList, picture: pygame.Surface, at: Point, ratio: float, alpha: float = 255) -> None:
    width, height = max(1, round(picture.width * ratio)), max(1, round(picture.height * ratio))
    draw_list.put(picture, (round(at[0] - width / 2), round(at[1] - height / 2), width, height), alpha, smooth=True)


def _glow(draw_list: DrawList, colour: Colour, size: int, at: Point) -> None:
    glow = effects.glow(colour, size)
    draw_list.blit(glow, glow.get_rect(center=at), special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(256)
def _turned(picture: pygame.Surface, degrees: float, light: Colour) -> pygame.Surface:
    turned = trimmed(aside(pygame.transform.rotozoom, picture, -degrees, 1))
    if light != (255, 255, 255):
        turned.fill(light, special_flags=pygame.BLEND_RGB_MULT)
    return turned


@lru_cache(256)
def _shadow(picture: pygame.Surface, degrees: float) -> pygame.Surface:
    """At half the size, which softens it."""
    return silhouette(trimmed(aside(pygame.transform.rotozoom, picture, -degrees, 0.5)))
