"""Where each helicopter in sight is between two ticks, on the ground and on the screen."""

import math
from typing import NamedTuple

from defilade.rules.definition import Point
from defilade.sim.interface.views import Thing, View
from defilade.ui.field.frame_state import FrameState
from defilade.ui.pacing.recent import recent

LIFT = -0.1 - 0.34j  # metres up the screen, for each metre of height
NEARER = 1 / 130  # larger, for each metre of height


class Flight(NamedTuple):
    thing: Thing
    at: complex  # metres: the ground beneath it
    height: float
    pixel: Point  # of its mast, as it is drawn
    scale: float  # pixels a metre of machine

    @property
    def reach(self) -> float:
        """Pixels to the tips of its blades."""
        return self.thing.radius * self.scale


@recent
def flights(frame: FrameState) -> list[Flight]:
    """The lowest first."""
    found, scale = [], machine_scale(frame, frame.camera.ppm)
    for was, now in _in_sight(frame.before, frame.view):
        at = complex(was.x, was.y) + complex(now.x - was.x, now.y - was.y) * frame.blend
        height = was.height + (now.height - was.height) * frame.blend
        found.append(Flight(now, at, height, lifted(frame, at, height), scale * (1 + height * NEARER)))
    return found


def machine_scale(frame: FrameState, ppm: float) -> float:
    """Larger than life, though less so than the men, or it would look too small to hold them."""
    return math.pow(ppm, 0.9) * 1.8 * math.pow(frame.scale, 0.1)


def lifted(frame: FrameState, at: complex, height: float) -> Point:
    at += LIFT * height
    return frame.camera.pixel(at.real, at.imag)


def enemy_at(frame: FrameState, pixel: Point) -> Flight | None:
    """One that can be fired at. Anywhere under its rotor will do, since it moves so fast."""
    for flight in reversed(flights(frame)):
        hostile = flight.thing.side != frame.friend and flight.thing.state not in ("falling", "wreck")
        if hostile and math.dist(pixel, flight.pixel) <= max(flight.reach, 14 * frame.scale):
            return flight
    return None


def seen(view: View) -> list[Thing]:
    return [thing for thing in view.things if thing.kind == "helicopter" and thing.state != "heard"]


@recent
def _in_sight(before: View, view: View) -> list[tuple[Thing, Thing]]:
    """Each as it was and as it is."""
    earlier = {thing.id: thing for thing in seen(before)}
    return [(earlier.get(it.id, it), it) for it in sorted(seen(view), key=lambda it: it.height)]
