"""A whole map, painted to fit a box, with the lie of the fight marked on it."""

import pygame

from defilade.content.battlemap import Area, BattleMap
from defilade.content.catalogue import Content, Setup
from defilade.content.scenario import LEAVING
from defilade.rules.definition import SIDES, Colour, Point, Side
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, FOE, FRIEND, GOOD, INK, RULE, TEXT
from defilade.ui.field.atlas import Atlas, Chunk
from defilade.ui.pacing.image_cache import ImageCache

FINEST = 16  # pixels a tile
WASH = 52  # the opacity of a marked area
PLAIN: Colour = (255, 255, 255)
TINTS: dict[str, Colour] = {"day": PLAIN, "dusk": (240, 205, 190), "night": (135, 155, 205)}  # lighter than the field's


class Chart:
    def __init__(self, image_cache: ImageCache, battle_map: BattleMap, content: Content, delay: float = 1) -> None:
        """Of several on one screen, the one with the least `delay` is painted first."""
        self._delay = delay
        self.atlas, self._metres = (
            Atlas(image_cache, battle_map.shapes(content.terrain), battle_map.art),
            battle_map.size,
        )
        self.area = pygame.Rect(0, 0, 1, 1)  # on the screen, as last drawn
        self._ppt = 0
        self._sheet = self.atlas.overview
        self._lacking: list[Chunk] = []
        self._fitted: tuple[object, pygame.Surface] = (None, self._sheet)
        self._labels: list[pygame.Rect] = []
        self._tags: list[tuple[pygame.Surface, pygame.Rect]] = []  # placed, and to be drawn over all the areas

    def pixel(self, x: float, y: float) -> Point:
        return self.area.x + x * self.area.w / self._metres[0], self.area.y + y * self.area.h / self._metres[1]

    def draw(self, pen: Pen, box: Box, tint: Colour = PLAIN, *, crop: bool = False) -> None:
        """With `crop` it fills the box; otherwise all of it shows."""
        frame, atlas = pen.pixels(box), self.atlas
        zoom = (max if crop else min)(frame.w / atlas.columns, frame.h / atlas.rows)
        self.area = pygame.Rect(0, 0, max(1, round(atlas.columns * zoom)), max(1, round(atlas.rows * zoom)))
        self.area.center, self._labels, self._tags = frame.center, [], []
        self._paint(next((ppt for ppt in (1, 2, 4, 6, 8, 12) if ppt * 1.1 >= zoom), FINEST))
        shown = self.area.clip(frame)
        if (recipe := (self.area.size, shown.size, self._ppt, len(self._lacking), tint)) != self._fitted[0]:
            part = self._sheet.get_rect()
            part.scale_by_ip(shown.w / self.area.w, shown.h / self.area.h)  # the area is centred on the frame
            picture = pygame.transform.smoothscale(self._sheet.subsurface(part or self._sheet.get_rect()), shown.size)
            if tint != PLAIN:
                picture.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
            self._fitted = recipe, picture
        pen.screen.blit(self._fitted[1], shown)
        if not crop:
            pygame.draw.rect(pen.screen, RULE, shown, max(1, round(pen.scale)))

    def draw_plan(self, pen: Pen, setup: Setup, side: Side | None) -> None:
        """Give it the setup as that side knows it."""
        layout, friend, scale = setup.map.layout, side or "blue", pen.scale
        self.draw_scale(pen)
        self._mark_objectives(pen, setup, WASH)
        for zone in layout.zones:
            ours = zone.side == friend
            whose = "You start here" if side and ours else f"{words.short_army(setup, zone.side)} start"
            self._mark(pen, zone, FRIEND if ours else FOE, whose)
        for zone in (zone for zone in layout.exits if setup.scenario.force(zone.side).goal in LEAVING):
            whose = "Your exit" if zone.side == side else f"{words.short_army(setup, zone.side)} exit"
            self._mark(pen, zone, GOOD if zone.side == friend else FOE, f"{whose}: {zone.name}" if zone.name else whose)
        posts = [(unit.side, unit.at) for unit in layout.units]
        posts += [(whose, unit.at) for whose in SIDES for unit in setup.scenario.force(whose).units if unit.at]
        for whose, at in posts:
            marks.stamp(pen.screen, marks.base(whose == friend, round(6 * scale)), self.pixel(*at))
        for trap in layout.traps:
            cross = marks.cross(round(4 * scale), FRIEND if trap.side == friend else FOE)
            marks.stamp(pen.screen, cross, self.pixel(*trap.at))
        pen.screen.blits(self._tags)

    def draw_objectives(self, pen: Pen, setup: Setup) -> None:
        self._mark_objectives(pen, setup, 0)
        pen.screen.blits(self._tags)

    def draw_scale(self, pen: Pen) -> None:
        metres = max((step for step in (20, 50, 100, 200, 500) if step < self._metres[0] / 4), default=10)
        length = metres * self.area.w / self._metres[0] / pen.scale
        x, y = pen.units(self.area.bottomleft)
        if self.area.w > (length + 70) * pen.scale and self.area.h > 60 * pen.scale:
            self._labels.append(pen.pixels(box := (x + 6, y - 26, length + 58, 20)))
            pen.box(box, INK, 200)
            pen.fill((x + 13, y - 17, length, 3), TEXT)
            pen.text(f"{metres} m", x + length + 20, y - 16, 11, TEXT, True)

    def _paint(self, ppt: int) -> None:
        atlas = self.atlas
        if ppt != self._ppt:  # the sheet of the last size stands in until the new one is painted
            self._ppt, self._sheet = (
                ppt,
                pygame.transform.smoothscale(self._sheet, (atlas.columns * ppt, atlas.rows * ppt)),
            )
            self._lacking = atlas.chunks(self._sheet.get_rect(), ppt)
        for chunk in list(self._lacking):
            if picture := atlas.get(chunk, "ground", self._delay + chunk.tiles[1] / 1e5):
                self._sheet.blit(picture, chunk.area)
                self._lacking.remove(chunk)

    def _mark_objectives(self, pen: Pen, setup: Setup, wash: int) -> None:
        for objective in setup.map.layout.objectives:
            self._mark(pen, objective, AMBER, objective.name or "Objective", wash, above=True)

    def _mark(self, pen: Pen, area: Area, colour: Colour, label: str, wash: int = WASH, *, above: bool = False) -> None:
        (left, top), (right, bottom) = self.pixel(area.x, area.y), self.pixel(area.x + area.width, area.y + area.height)
        box = pygame.Rect(left, top, max(2, right - left), max(2, bottom - top)).clip(self.area)
        if not box:
            return
        layer, shape = (
            pygame.Surface(box.size, pygame.SRCALPHA),
            pygame.draw.ellipse if area.round else pygame.draw.rect,
        )
        shape(layer, (*colour, wash), layer.get_rect())
        pen.screen.blit(layer, box)
        if area.round:
            dashes.ring(pen.screen, box.center, (box.w / 2, box.h / 2), colour, 2.2 * pen.scale, 6 * pen.scale)
        else:
            corners = box.topleft, box.topright, box.bottomright, box.bottomleft, box.topleft
            dashes.line(pen.screen, corners, colour, 2.2 * pen.scale, 6 * pen.scale)
        tag = marks.tag(label[:36], pen.scale * 1.1, colour)
        first = tag.get_rect(midbottom=(box.centerx, box.top - 3)) if above else tag.get_rect(center=box.center)
        places = (first.move(0, step * (tag.height + 2)).clamp(self.area.inflate(-6, -6)) for step in (0, 1, -1, 2, -2))
        if place := next((place for place in places if place.collidelist(self._labels) < 0), None):
            self._labels.append(place)
            self._tags.append((tag, place))
