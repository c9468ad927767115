"""The odds of a shot, term by term, beside a diagram of what shows of the target."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from defilade.rules.definition import Point
from defilade.sim.interface.views import Contact, Soldier
from defilade.sim.queries import Prospect
from defilade.ui.draw import marks, words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, PANEL, RULE, TEXT
from defilade.ui.field.flights import enemy_at
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.body import diagram
from defilade.ui.hud.layout import BOTTOM, TOP

WIDTH = 350
ROW = 20


class Target(NamedTuple):
    """A man or a helicopter."""

    id: int
    name: str
    at: Point
    pixel: Point
    radius: float  # pixels
    soundness: float | None = None  # of a helicopter


def target_at(frame: FrameState, pixel: Point) -> Target | None:
    if man := frame.man_at(pixel):
        state = man.state
        if man.friend or state.status != "fit":
            return None
        name = words.enemy(frame.view, state) if isinstance(state, Contact) else state.profile.name
        return Target(state.id, name, man.at, man.pixel, frame.radius)
    if (flight := enemy_at(frame, pixel)) and (thing := flight.thing).actor is not None:
        name = frame.content.aircraft[thing.aircraft].name
        return Target(thing.actor, name, (thing.x, thing.y), flight.pixel, flight.reach * 0.6, thing.share)
    return None


def best(prospects: Sequence[tuple[Soldier, Prospect]]) -> tuple[Soldier, Prospect]:
    return max(prospects, key=lambda pair: (bool(pair[1].odds), not pair[1].why, pair[1].odds and pair[1].odds.hit))


def draw_odds(
    pen: Pen, frame: FrameState, target: Target, prospects: Sequence[tuple[Soldier, Prospect]], hint: str
) -> None:
    """Of several men, it shows the one with the best shot."""
    shooter, prospect = best(prospects)
    odds = prospect.odds
    notes = [(prospect.why, AMBER)] if prospect.why else []
    notes += [(note, TEXT) for note in prospect.notes]
    if len(prospects) > 1:
        notes.append(
            (f"{sum(bool(each.odds) for _, each in prospects)} of {len(prospects)} men have a line of fire", DIM)
        )
    body = max(132, 14 + ROW * (len(odds.terms) + 1)) if odds else 6
    height = 36 + body + 50 * bool(odds) + 19 * len(notes) + 6 * bool(notes)
    x, y = _beside(pen, frame, target, frame.men.get(shooter.id, target).pixel, height)
    pen.box((x, y, WIDTH, height), PANEL, 240, RULE)
    frame.camera.hidden.append(pen.pixels((x, y, WIDTH, height)))
    pen.stamp(marks.base(False, round(4.5 * pen.scale)), x + 20, y + 19)
    weapon = frame.content.weapons[shooter.weapon].name
    end = pen.text(f"{shooter.profile.name} · {weapon}", x + WIDTH - 14, y + 19, 12, FRIEND, align="right", width=160)
    pen.text(target.name, x + 33, y + 18, 14, TEXT, True, width=end - x - 40)
    pen.fill((x + 12, y + 35, WIDTH - 24, 1), RULE)
    y += 36
    if odds:
        rows = [*odds.terms, ("Average roll (0 or more hits)", sum(term.value for term in odds.terms))]
        for row, (label, value) in enumerate(rows):
            total, middle = row == len(odds.terms), y + 15 + row * ROW + 3 * (row == len(odds.terms))
            colour = TEXT if total or not row or not value else AMBER if value < 0 else FRIEND
            pen.text(label, x + 14, middle, 13, TEXT if value and not total else DIM, width=200)
            figure = f"{round(value, 1):{'+' if row and value else ''}g}".replace("-", "−")
            pen.text(figure, x + 252, middle, 13, colour, True, "right")
        pen.fill((x + 214, y + 7 + len(odds.terms) * ROW, 38, 1), RULE)
        if target.soundness is None:
            pen.stamp(diagram(prospect.showing, pen.scale), x + 302, y + 61)
            pen.text(f"{min(1, prospect.exposed):.0%} exposed", x + 302, y + 123, 11, FOE, True, "centre")
        else:
            pen.text(f"{target.soundness:.0%}", x + 302, y + 44, 22, TEXT, True, "centre")
            pen.gauge(x + 272, y + 66, 60, target.soundness, FOE)
            pen.text("sound", x + 302, y + 82, 11, DIM, align="centre")
        pen.fill((x + 12, y + body + 2, WIDTH - 24, 1), RULE)
        pen.phrase(
            x + 14, y + body + 26, (words.percent(odds.hit), 30, TEXT, True), ("hit  ", 14, DIM, False),
            (words.percent(odds.critical), 22, AMBER, True), ("critical", 14, DIM, False),
        )  # fmt: skip
        pen.text(hint, x + WIDTH - 14, y + body + 27, 11, DIM, align="right")
        y += 50
    for row, (note, colour) in enumerate(notes):
        pen.text(note, x + 14, y + body + 8 + row * 19, 12, colour, width=WIDTH - 28)


def _beside(pen: Pen, frame: FrameState, target: Target, shooter: Point, height: float) -> tuple[float, float]:
    """The place near the target where the card hides the fewest men, and least of the line of fire."""
    x, y = pen.units(target.pixel)
    gap = target.radius * 1.5 / pen.scale + 28
    places = [
        (
            max(8, min(left, frame.camera.area.right / pen.scale - WIDTH - 8)),
            max(TOP + 8, min(top, pen.height - BOTTOM - height - 10)),
        )
        for top in (y - 30, y + gap, y - gap - height, 0, pen.height)
        for left in (x + gap, pen.width, x - WIDTH / 2, x - gap - WIDTH, 0)
    ]

    def hidden(place: tuple[float, float]) -> int:
        area = pen.pixels((*place, WIDTH, height)).inflate(frame.radius * 2, frame.radius * 2)
        men = sum(area.collidepoint(man.pixel) for man in frame.shown if man.state.status == "fit")
        men += 4 * any(area.colliderect(spot.area) for spot in pen.hotspots if spot.name in ("news", "lesson"))
        return men + 3 * bool(area.clipline(shooter, target.pixel)) + 99 * area.collidepoint(target.pixel)

    return min(places, key=lambda at: (hidden(at), math.dist((at[0] + WIDTH / 2, at[1] + height / 2), (x, y))))
