"""A battle's movement and fire, drawn over its map."""

import pygame

from defilade.rules.definition import Colour, Point, Side
from defilade.ui.debrief.chronicle import Chronicle
from defilade.ui.draw import dashes, marks
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, INK, TEXT
from defilade.ui.field.chart import Chart

MOST_SHOTS = 1500  # lines of fire; past that, an even sample
MOST_TRACKS = 160
STOPS = {"ground": "H", "wreck": "×"}  # of a helicopter
FIRE: dict[bool, Colour] = {True: (200, 232, 255), False: (255, 180, 120)}  # by whether it is a friend's


class Traces:
    def __init__(self, chart: Chart, friend: Side) -> None:
        self._chart, self._friend = chart, friend
        self._layer: tuple[object, pygame.Surface] | None = None

    def draw(
        self,
        pen: Pen,
        chronicle: Chronicle,
        tick: int,
        *,
        movement: bool = True,
        fire: bool = True,
        man: int | None = None,
    ) -> None:
        """All up to that tick. With `man`, his alone."""
        area = self._chart.area
        recipe = id(chronicle), tick, movement, fire, man, area.size, pen.scale
        if not self._layer or self._layer[0] != recipe:
            layer = pygame.Surface(area.size, pygame.SRCALPHA)
            if fire:
                self._draw_fire(layer, chronicle, tick, man, pen.scale)
            if movement:
                self._draw_tracks(layer, chronicle, tick, man, pen.scale)
            if man is None:
                self._draw_flights(layer, chronicle, tick, pen.scale, movement=movement)
            self._draw_men(layer, chronicle, tick, man, pen.scale)
            self._layer = recipe, layer
        pen.screen.blit(self._layer[1], area)

    def _pixel(self, at: Point) -> Point:
        x, y = self._chart.pixel(*at)
        return x - self._chart.area.x, y - self._chart.area.y

    def _draw_fire(self, layer: pygame.Surface, chronicle: Chronicle, tick: int, man: int | None, scale: float) -> None:
        shots = [shot for shot in chronicle.shots if man in (None, shot.shooter)]
        width, alpha = max(1, round(scale * 0.8)), 60 if len(shots) > 300 else 130
        sample = [(shot, alpha) for shot in shots[:: 1 + len(shots) // MOST_SHOTS]]
        for shot, strength in sample + [(shot, 235) for shot in shots if shot.hit]:
            if shot.tick <= tick:
                colour = (*FIRE[shot.side == self._friend], strength)
                pygame.draw.line(layer, colour, self._pixel(shot.start), self._pixel(shot.end), width)
        explosives = chronicle.last.setup.content.explosives
        for blast in chronicle.blasts if man is None else ():
            if blast.tick <= tick and blast.explosive in explosives and explosives[blast.explosive].wounding:
                marks.stamp(layer, marks.ring(round(4 * scale), AMBER, 1.4 * scale, 70), self._pixel(blast.at))

    def _draw_tracks(
        self, layer: pygame.Surface, chronicle: Chronicle, tick: int, man: int | None, scale: float
    ) -> None:
        men = [each for each in chronicle.last.soldiers if man in (None, each.id)]
        for each in men[:: 1 + len(men) // MOST_TRACKS]:
            places = [*(at for when, at in chronicle.tracks[each.id] if when <= tick), chronicle.place(each.id, tick)]
            if len(places) > 1:
                colour, width = FRIEND if each.side == self._friend else FOE, scale * (1.6 if man is None else 2.6)
                pygame.draw.lines(layer, (*colour, 215), False, list(map(self._pixel, places)), max(1, round(width)))

    def _draw_flights(
        self, layer: pygame.Surface, chronicle: Chronicle, tick: int, scale: float, *, movement: bool
    ) -> None:
        for side, places, stops in chronicle.flights.values():
            path = [self._pixel(at) for when, at in places if when <= tick]
            if movement and len(path) > 1:
                dashes.line(layer, path, TEXT, 1.2 * scale, 4 * scale, 170)
            for state, (when, at) in stops.items():
                colour = AMBER if state == "wreck" else FRIEND if side == self._friend else FOE
                if when <= tick:
                    marks.stamp(layer, marks.disc(round(8 * scale), colour, STOPS[state]), self._pixel(at))

    def _draw_men(self, layer: pygame.Surface, chronicle: Chronicle, tick: int, man: int | None, scale: float) -> None:
        fell = {mark.man: mark.tick for mark in chronicle.marks if mark.kind == "casualty"}
        for each in chronicle.last.soldiers:
            at, friend = self._pixel(chronicle.place(each.id, tick)), each.side == self._friend
            if man not in (None, each.id):
                continue
            if each.status in ("down", "dead") and fell.get(each.id, 0) <= tick:
                marks.stamp(layer, marks.disc(round(6 * scale), INK), at)
                marks.stamp(layer, marks.cross(round(4 * scale), FRIEND if friend else FOE), at)
            else:
                marks.stamp(layer, marks.base(friend, round(4.5 * scale)), at)
            if man is not None:
                marks.stamp(layer, marks.ring(round(12 * scale), TEXT, 1.6 * scale), at)
