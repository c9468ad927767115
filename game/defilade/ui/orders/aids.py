"""Help with an order before it is given, and its answer afterwards."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from defilade.rules.definition import Colour, Point, Stance
from defilade.sim.queries import Preview
from defilade.terrain.ground import Sight, along, centre, heading
from defilade.ui.draw import dashes, marks
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, GOOD, INK, TEXT
from defilade.ui.field import air_marks, spacing
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.plans import FEW, draw_arc
from defilade.ui.input.commands import Aim
from defilade.ui.orders.order_input import Intent, Outcome

RUN = 30.0  # metres either way of its mark that the simulation flies a gun run with no line


def hint(frame: FrameState, mouse: Point, words: str, colour: Colour = TEXT) -> None:
    image = marks.tag(words, frame.scale, colour)
    frame.hints.append((image, image.get_rect(topleft=(mouse[0] + 18, mouse[1] + 20)).clamp(frame.camera.area)))


def draw_previews(screen: pygame.Surface, frame: FrameState, previews: Sequence[Preview], *, queued: bool) -> None:
    """Each team's way, red where it can be seen; each man's spot, and how much of him it hides from his front."""
    camera, scale = frame.camera, frame.scale
    for preview in (preview for preview in previews if preview.point):
        path = [camera.pixel(*point) for point in preview.route]
        if not queued and preview.man in frame.men:
            path.insert(0, frame.men[preview.man].pixel)
        dashes.line(screen, path, TEXT, 1.8 * scale, 5 * scale, 230)
        for stretch in preview.exposed:
            if len(stretch) > 1:
                pygame.draw.lines(screen, INK, False, [camera.pixel(*point) for point in stretch], round(5 * scale))
                pygame.draw.lines(screen, FOE, False, [camera.pixel(*point) for point in stretch], round(3 * scale))
    ends = np.array([complex(*preview.route[-1]) for preview in previews], complex)
    room = spacing.gaps(ends, np.zeros_like(ends)) * camera.ppm / 2 - 2 * scale
    radii = room.clip(2, max(5 * scale, frame.radius * 0.6)).round().astype(int).tolist()
    spots = [camera.pixel(*preview.route[-1]) for preview in previews]
    taken = [
        pygame.Rect(spot, (0, 0)).inflate(2 * radius, 2 * radius) for spot, radius in zip(spots, radii, strict=True)
    ]
    camera.hidden += taken  # so that tags make way for the spots
    taken += [*frame.footprints, *(area for area, _ in frame.tags)] if previews else []
    for preview, spot, radius in zip(previews, spots, radii, strict=True):
        way = heading(preview.route[-1], preview.facing)
        colour = GOOD if preview.cover >= 0.6 else AMBER if preview.cover >= 0.2 else FOE
        marks.stamp(screen, marks.ring(radius, colour, 2 * scale, 30 + round(preview.cover * 4) * 45), spot)
        marks.stamp(
            screen, marks.arrow(round(5 * scale), colour, marks.turn_of(*way)), along(spot, way, radius + 7 * scale)
        )
        if len(previews) > FEW and not preview.point:
            continue
        words = f"{preview.cover:.0%} {preview.cover_name.lower()}" if preview.cover >= 0.05 else "No cover"
        image = marks.tag(words, scale, colour)
        reach = radius + 5 * scale + abs(way[0]) * image.width / 2 + abs(way[1]) * image.height / 2
        area = image.get_rect(center=along(spot, way, -reach))
        if area.collidelist(taken) < 0:
            taken.append(screen.blit(image, area))


def draw_intent(screen: pygame.Surface, frame: FrameState, intent: Intent) -> None:
    """The ground that an order would cover."""
    camera, scale, rules, (command, aim, _) = frame.camera, frame.scale, frame.rules, intent
    at, home = camera.pixel(*aim.at), camera.pixel(*centre([(man.x, man.y) for man in aim.men]))
    if command.mission == "gun-run":
        air_marks.draw_run(screen, frame, *_run(aim), AMBER)
        return
    radii: list[float] = []
    if command.uses:
        kind = frame.content.explosives[aim.explosive]
        radii = [kind.smoke, kind.light, kind.lethal, kind.wounding] if kind.use == "thrown" else [kind.trigger]
    elif command.id in ("suppress", "mortars"):
        radii = [rules.reflexes.spread if command.id == "suppress" else rules.mortars.spread]
    elif command.id in ("watch", "ambush"):
        draw_arc(screen, frame, home, at, 260 * scale, FRIEND if command.id == "watch" else AMBER)
        if command.id == "ambush":
            dashes.ring(screen, home, max(1, math.dist(home, at)), AMBER, 1.4 * scale, 5 * scale)
    for radius in filter(None, radii):
        dashes.ring(screen, at, radius * camera.ppm, AMBER, 1.6 * scale, 5 * scale)
    if aim.facing:
        tip = camera.pixel(*aim.facing)
        dashes.line(screen, [at, tip], FRIEND, 2.4 * scale, 6 * scale)
        marks.stamp(screen, marks.arrow(round(11 * scale), FRIEND, marks.turn_of(*heading(at, tip))), tip)


def _run(aim: Aim) -> tuple[Point, Point]:
    """With no line dragged, it crosses the front of the man who calls it."""
    if aim.facing:
        return aim.at, aim.facing
    callers = [(man.x, man.y) for man in [man for man in aim.men if man.profile.radio] or aim.men]
    way = heading(min(callers, key=lambda place: math.dist(place, aim.at)), aim.at)
    return along(aim.at, way, 0, -RUN), along(aim.at, way, 0, RUN)


def draw_outcome(screen: pygame.Surface, frame: FrameState, outcome: Outcome) -> None:
    """A ring that closes on an order taken; a cross and the reason on one refused."""
    scale, area = frame.scale, frame.camera.area
    at = frame.camera.pixel(*outcome.at) if outcome.at else (area.centerx, area.bottom - 76 * scale)
    if outcome.at and not outcome.obeyed:
        marks.stamp(screen, marks.cross(round(12 * scale), FOE), at)
    elif outcome.at and outcome.age < 0.4:
        marks.stamp(screen, marks.ring(round((22 - 40 * outcome.age) * scale), FRIEND, 2 * scale), at)
    if outcome.refusals:
        image = marks.tag(outcome.summary(frame.view), scale, FOE, True)
        place = image.get_rect(center=(at[0], at[1] - frame.radius * 1.3 - 14 * scale))
        frame.hints.append((image, place.clamp(area)))


def draw_sight_line(
    screen: pygame.Surface,
    frame: FrameState,
    start: Point,
    stance: Stance,
    end: Point,
    sight: Sight,
    fails_at: float | None,
) -> None:
    """`sight` is to the end of the line, or to where sight fails if it does."""
    camera, scale, rules, metres = frame.camera, frame.scale, frame.rules, math.dist(start, end)
    stop = end if fails_at is None else along(start, heading(start, end), fails_at)
    dashes.line(screen, [camera.pixel(*start), camera.pixel(*stop)], GOOD, 2.4 * scale, 10 * scale)
    if fails_at is None:
        share = sight.exposed / rules.soldiers.height["standing"]
        words = f"{share:.0%} of a standing man shows" + (
            f" past the {sight.cover.lower()}" if sight.cover and share < 0.98 else ""
        )
        words += ", screened" * (sight.density >= 0.3)
    else:
        dashes.line(screen, [camera.pixel(*stop), camera.pixel(*end)], FOE, 1.6 * scale, 4 * scale)
        marks.stamp(screen, marks.cross(round(8 * scale), FOE), camera.pixel(*stop))
        words = f"sight fails at {fails_at:.0f} m: {_obstacle(frame, stop, sight)}"
    hint(frame, camera.pixel(*end), f"{metres:.0f} m, {stance}: {words}", GOOD if fails_at is None else FOE)


def _obstacle(frame: FrameState, at: Point, sight: Sight) -> str:
    if sight.exposed <= 0 and sight.cover:
        return sight.cover.lower()
    if any(
        thing.kind == "smoke" and math.dist(at, (thing.x, thing.y)) <= thing.radius + 1 for thing in frame.view.things
    ):
        return "smoke"
    terrain = frame.view.ground.terrain(*frame.view.ground.clamp(at))
    weather = frame.view.setup.scenario.weather
    return terrain.name.lower() if terrain.density else "undergrowth" if weather == "clear" else weather
