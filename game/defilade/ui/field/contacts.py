"""Enemies who were heard or last seen."""

import math
from collections.abc import Iterator
from functools import lru_cache

import pygame

from defilade.rules.definition import Point
from defilade.sim.views import Contact, View
from defilade.ui.draw import marks, words
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, TEXT
from defilade.ui.field.frame_state import Moment, figure_scale, heard_radius
from defilade.ui.field.labels import ASKED, NOTE
from defilade.ui.field.men import picture, tokens
from defilade.ui.pacing.image_cache import Studio
from defilade.ui.pacing.recent import recent

FRESH = 12  # seconds for which a marker bears a label unasked


@recent
def markers(view: View) -> list[Contact]:
    """The newest first."""
    unseen = [contact for contact in view.contacts if contact.state != "spotted" and contact.status == "fit"]
    return sorted(unseen, key=lambda contact: -contact.tick)


def draw_markers(screen: Canvas, moment: Moment, studio: Studio, mouse: Point) -> Iterator[None]:
    scale, view, camera = moment.scale, moment.view, moment.camera
    (left, top), ppm, shows = camera.origin, camera.ppm, camera.area.inflate(80, 80).collidepoint
    tick, fade = moment.rules.time.tick, max(1, moment.rules.spotting.fade)
    small = heard_radius(moment.radius, scale)
    ghost, heard = marks.ghost(moment.radius), marks.heard(small, 0)
    rippling, figures = marks.heard(small, 1 + int(moment.seconds * 3) % 3), not (tokens(moment) or camera.zooming)
    labelled: list[Point] = []
    for index, contact in enumerate(markers(view), 1):
        if index % 32 == 0:
            yield
        if not shows(at := (left + contact.x * ppm, top + contact.y * ppm)):
            continue
        age, lost = (view.tick - contact.tick) * tick, contact.state != "heard"
        alpha, radius = 255 - 170 * min(1, age / fade), round(moment.radius * 1.3) if lost else small
        marks.stamp(screen, ghost if lost else rippling if age < 4 else heard, at, alpha)
        if lost and figures and contact.uniform:
            _draw_memory(screen, moment, studio, contact, alpha)
        if math.dist(at, mouse) <= radius:
            moment.labels.add(_tag(moment, contact, age), at, radius + 4 * scale, ASKED)
        elif age < FRESH and len(labelled) < 3 and all(math.dist(at, other) > 150 * scale for other in labelled):
            labelled.append(at)
            moment.labels.add(_tag(moment, contact, age), at, radius + 4 * scale, NOTE)


def _tag(moment: Moment, contact: Contact, age: float) -> pygame.Surface:
    if contact.state == "heard":
        return marks.tag("Heard" if age < 2 else f"Heard {age:.0f} s ago", moment.scale, AMBER)
    ago = words.ago(moment.view.setup, max(moment.view.tick - contact.tick, 4))
    return marks.tag(f"Last seen {ago} ago", moment.scale, TEXT)


def _draw_memory(screen: Canvas, moment: Moment, studio: Studio, contact: Contact, alpha: float) -> None:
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
