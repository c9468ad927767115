"""Enemies who were heard or last seen, and arrows to the men and goals that are off the screen."""

import math
from functools import lru_cache

import numpy as np
import pygame

from defilade.rules.definition import Colour, Point
from defilade.sim.views import Contact
from defilade.ui import marks, words
from defilade.ui.field.goals import goals
from defilade.ui.field.labels import ASKED, NOTE
from defilade.ui.field.men import picture, tokens
from defilade.ui.field.moment import Moment, figure_scale
from defilade.ui.pen import Pen
from defilade.ui.studio import Studio
from defilade.ui.theme import AMBER, FOE, FRIEND, GOOD, TEXT

FRESH = 12  # seconds for which a marker bears a label unasked
SECTOR = 0.07  # radians round the screen's middle that share an arrow


def markers(moment: Moment) -> list[Contact]:
    return [contact for contact in moment.view.contacts if contact.state != "spotted" and contact.status == "fit"]


def draw_markers(pen: Pen, moment: Moment, studio: Studio) -> None:
    screen, scale, view = pen.screen, moment.scale, moment.view
    labelled: list[Point] = []
    for contact in sorted(markers(moment), key=lambda contact: -contact.tick):
        at = moment.camera.pixel(contact.x, contact.y)
        if not moment.camera.shows(at, 40):
            continue
        age = (view.tick - contact.tick) * moment.rules.time.tick
        alpha = 255 - 170 * min(1, age / max(1, moment.rules.spotting.fade))
        if contact.state == "heard":
            radius = round(min(12 * scale, moment.radius * 0.5 + 4 * scale))
            marks.stamp(screen, marks.heard(radius, 1 + int(moment.seconds * 3) % 3 if age < 4 else 0), at, alpha)
            label = "Heard" if age < 2 else f"Heard {age:.0f} s ago", scale, AMBER
        else:
            radius = round(moment.radius * 1.3)
            marks.stamp(screen, marks.ghost(moment.radius), at, alpha)
            _draw_memory(screen, moment, studio, contact, alpha)
            label = f"Last seen {words.ago(view.setup, max(view.tick - contact.tick, 4))} ago", scale, TEXT
        if math.dist(at, pen.mouse) <= radius:
            moment.labels.add(marks.tag(*label), at, radius + 4 * scale, ASKED)
        elif age < FRESH and len(labelled) < 3 and all(math.dist(at, other) > 150 * scale for other in labelled):
            labelled.append(at)
            moment.labels.add(marks.tag(*label), at, radius + 4 * scale, NOTE)


def _draw_memory(screen: pygame.Surface, moment: Moment, studio: Studio, contact: Contact, alpha: float) -> None:
    if tokens(moment) or moment.camera.zooming or not contact.uniform:
        return
    heading = round(math.atan2(contact.facing[1], contact.facing[0]) / math.tau * 32) % 32
    scale = round(figure_scale(moment.camera.stop, moment.scale) * 0.8)
    if image := picture(
        studio, moment.view, (contact.uniform, contact.weapon, "kneeling", 0, heading, scale), shadow=False
    ):
        marks.stamp(screen, _greyed(image), moment.camera.pixel(contact.x, contact.y), alpha * 0.75)


@lru_cache(128)
def _greyed(figure: pygame.Surface) -> pygame.Surface:
    image = pygame.transform.grayscale(figure)
    image.fill((80, 80, 80), special_flags=pygame.BLEND_RGB_ADD)
    return image


class Signposts:
    """The places that deserve an arrow when they are off the screen, the most urgent first, as of one view."""

    def __init__(self, moment: Moment) -> None:
        self.view = view = moment.view
        men = [man for man in moment.men.values() if man.state.status == "fit"]
        fresh = view.tick - moment.rules.ticks(FRESH)
        self.places: list[tuple[Point, Colour]] = [(man.at, FOE) for man in men if not man.friend]
        self.places += [((contact.x, contact.y), AMBER) for contact in markers(moment) if contact.tick > fresh]
        self.places += [(man.at, FRIEND) for man in men if man.friend]
        self.places += [(goal.area.centre, GOOD) for goal in goals(view, moment.friend) if goal.pressing]
        self.metres = np.array([place for place, _ in self.places]).reshape(-1, 2)


def draw_arrows(pen: Pen, moment: Moment, signposts: Signposts) -> None:
    """A click on one goes there. Where several would pile up, the first stands for them all."""
    camera, scale, places = moment.camera, moment.scale, signposts.places
    frame, taken = camera.area.inflate(-64 * scale, -64 * scale), list[pygame.Rect]()
    ways = signposts.metres * camera.ppm + camera.origin - frame.center
    off = np.flatnonzero((np.abs(ways) > np.divide(camera.area.size, 2)).any(axis=1))
    _, firsts = np.unique(np.arctan2(ways[off, 1], ways[off, 0]) // SECTOR, return_index=True)
    for index in np.sort(off[firsts]).tolist():
        (place, colour), way = places[index], pygame.Vector2(*ways[index])
        at = frame.center + way / max(abs(way.x) / frame.w * 2, abs(way.y) / frame.h * 2)
        for panel in camera.hidden:
            if ends := panel.inflate(64 * scale, 64 * scale).clipline(frame.center, at):
                at = pygame.Vector2(ends[0])
        area = pygame.Rect(0, 0, 26 * scale, 26 * scale).move_to(center=at)
        if area.collidelist(taken) >= 0:
            continue
        taken.append(area)
        if colour in (FRIEND, FOE):
            badge = marks.base(colour == FRIEND, round(6 * scale))
        else:
            badge = marks.heard(round(8 * scale), 0) if colour == AMBER else marks.flag(round(8 * scale), colour)
        marks.stamp(pen.screen, badge, (at.x, at.y))
        tip = at + way.normalize() * 17 * scale
        marks.stamp(pen.screen, marks.arrow(round(9 * scale), colour, marks.turn_of(*way)), (tip.x, tip.y))
        x, y = pen.units((at.x, at.y))
        pen.hot("arrow", (x - 16, y - 16, 32, 32), lambda place=place: camera.look(place))  # type: ignore[misc]
