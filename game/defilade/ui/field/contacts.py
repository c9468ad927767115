"""Enemies who were heard or last seen."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame

from defilade.rules.definition import Point
from defilade.sim.interface.views import Contact, View
from defilade.ui.draw import marks, words
from defilade.ui.draw.stencils import Canvas
from defilade.ui.draw.theme import AMBER, TEXT
from defilade.ui.field.frame_state import FrameState, figure_scale, heard_radius
from defilade.ui.field.labels import ASKED, NOTE
from defilade.ui.field.men import picture, tokens
from defilade.ui.pacing.image_cache import ImageCache
from defilade.ui.pacing.recent import recent

LEAST = 3  # pixels of radius. A marker with less room than that gives way to what is there
FRESH = 12  # seconds for which a marker bears a label unasked


@recent
def markers(view: View) -> list[Contact]:
    """The newest first."""
    unseen = [contact for contact in view.contacts if contact.state != "spotted" and contact.status == "fit"]
    return sorted(unseen, key=lambda contact: -contact.tick)


def draw_markers(screen: Canvas, frame: FrameState, image_cache: ImageCache, mouse: Point) -> Iterator[None]:
    scale, view, camera = frame.scale, frame.view, frame.camera
    (left, top), ppm, shows = camera.origin, camera.ppm, camera.area.inflate(80, 80).collidepoint
    tick, fade = frame.rules.time.tick, max(1, frame.rules.spotting.fade)
    small = heard_radius(frame.radius, scale)
    ripples, figures = 1 + int(frame.seconds * 3) % 3, not (tokens(frame) or camera.zooming)
    labelled: list[Point] = []
    shown = [(it, at) for it in markers(view) if shows(at := (left + it.x * ppm, top + it.y * ppm))]
    rows = frame.rows[frame.men.fit[frame.rows]]
    pixels = np.concatenate((frame.men.pixels[rows], [complex(*at) for _, at in shown]))
    reaches = np.concatenate((frame.extents[rows], np.full(len(shown), -np.inf)))  # a marker's, once it is drawn
    for index, (contact, at) in enumerate(shown):
        if index % 32 == 31:
            yield
        age, lost = (view.tick - contact.tick) * tick, contact.state != "heard"
        room, full = float((np.abs(pixels - complex(*at)) - reaches).min()) - 2, frame.radius if lost else small
        size = int(min(full, room / (1.3 if lost else 1)))
        if size < LEAST:
            continue
        alpha, radius = 255 - 170 * min(1, age / fade), round(size * 1.3) if lost else size
        image = marks.ghost(size) if lost else marks.heard(size, ripples if age < 4 and room > 3 * size else 0)
        reaches[len(rows) + index] = radius + 2
        marks.stamp(screen, image, at, alpha)
        frame.labels.marks.append((complex(contact.x, contact.y), radius))
        if lost and figures and contact.uniform and size == full:
            _draw_memory(screen, frame, image_cache, contact, alpha)
        if math.dist(at, mouse) <= radius:
            frame.labels.add(_tag(frame, contact, age), at, radius + 4 * scale, ASKED)
        elif age < FRESH and len(labelled) < 3 and all(math.dist(at, other) > 150 * scale for other in labelled):
            labelled.append(at)
            frame.labels.add(_tag(frame, contact, age), at, radius + 4 * scale, NOTE)


def _tag(frame: FrameState, contact: Contact, age: float) -> pygame.Surface:
    if contact.state == "heard":
        return marks.tag("Heard" if age < 2 else f"Heard {age:.0f} s ago", frame.scale, AMBER)
    ago = words.ago(frame.view.setup, max(frame.view.tick - contact.tick, 4))
    return marks.tag(f"Last seen {ago} ago", frame.scale, TEXT)


def _draw_memory(screen: Canvas, frame: FrameState, image_cache: ImageCache, contact: Contact, alpha: float) -> None:
    heading = round(math.atan2(contact.facing[1], contact.facing[0]) / math.tau * 32) % 32
    scale = round(figure_scale(frame.camera.stop, frame.scale) * 0.8)
    if image := picture(
        image_cache, frame.view, (contact.uniform, contact.weapon, "kneeling", 0, heading, scale), shadow=False
    ):
        marks.stamp(screen, _greyed(image), frame.camera.pixel(contact.x, contact.y), alpha * 0.75)


@lru_cache(128)
def _greyed(figure: pygame.Surface) -> pygame.Surface:
    image = pygame.transform.grayscale(figure)
    image.fill((80, 80, 80), special_flags=pygame.BLEND_RGB_ADD)
    return image
