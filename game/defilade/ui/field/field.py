"""The layers of the battlefield, in order."""

from collections.abc import Callable
from functools import partial

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point
from defilade.sim.interface.events import Exploded
from defilade.sim.interface.views import View
from defilade.ui.draw.pen import Pen
from defilade.ui.field import contacts, goals, plans, things, weather
from defilade.ui.field.arrows import Arrows
from defilade.ui.field.atlas import Atlas
from defilade.ui.field.cached_overlay import CachedOverlay
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.gunfire import Gunfire
from defilade.ui.field.light import grade, lighting, mist_colour
from defilade.ui.field.men import Men
from defilade.ui.field.openings import Openings
from defilade.ui.field.smoke import Smoke
from defilade.ui.field.tags import Tags
from defilade.ui.field.terrain import Terrain
from defilade.ui.pacing.image_cache import ImageCache
from defilade.ui.pacing.priority import aside, lull

SCORCHES = 300


class Field:
    def __init__(self, image_cache: ImageCache, view: View) -> None:
        self._image_cache = image_cache
        self.terrain = Terrain(Atlas(image_cache, view.ground.shapes, view.setup.map.art, grade(view)))
        self.terrain.mist = mist_colour(view)
        self.terrain.light = lighting(view, None)
        self._smoke = Smoke()
        self._arrows = Arrows()
        self.zones = True  # whether the side's deployment zones show before the first tick
        self.openings = Openings(view.ground.shapes)
        self._men, self._gunfire, self._markings = Men(image_cache), Gunfire(), CachedOverlay()
        self.tags = Tags()
        self._smoke.prepare(view)
        self._gunfire.prepare(view)

    def forget(self) -> None:
        """Time has jumped."""
        self._men, self._gunfire, self._markings = Men(self._image_cache), Gunfire(), CachedOverlay()
        self.tags = Tags()
        self.terrain.scorches.clear()

    def notice(self, view: View) -> None:
        """A tick begins to play on screen."""
        content = view.setup.content
        seconds = (view.tick - 1) * content.rules.time.tick
        self._men.notice(view, seconds)
        self.tags.calls.notice(view)
        self._gunfire.notice(view, seconds)
        for event in view.events:
            if not isinstance(event, Exploded) or len(self.terrain.scorches) >= SCORCHES:
                continue
            lethal = content.explosives[event.explosive].lethal
            if lethal and view.ground.terrain(*view.ground.clamp(event.at)).look.surface != "water":
                self.terrain.scorches.append((event.at, min(lethal, 7) * 0.45))

    def draw(
        self,
        pen: Pen,
        frame: FrameState,
        hovered: int | None,
        pointed: Point | None,
        overlay: Callable[[Pen, FrameState], None],
        under: Callable[[DrawList, FrameState], None],
    ) -> None:
        """`pointed` is the place under the mouse."""
        screen, draw_list, later = pen.screen, DrawList(frame.camera.area), pen.later
        screen.set_clip(frame.camera.area)
        draw_list.set_clip(frame.camera.area)
        if self.openings.due:
            later(self.openings, partial(self.openings.update, frame, pointed), 4)
        self.terrain.openings = self.openings.grid
        self.terrain.draw(draw_list, frame.camera, later)
        weather.draw_weather(draw_list, frame)
        things.draw_air_things(
            draw_list, later, frame, self._smoke
        )  # under the men, since those in sight must stay clear
        under(draw_list, frame)
        markings = (
            partial(things.draw_ground_things, mouse=pen.mouse),
            partial(goals.draw_goals, zones=self.zones),
            plans.draw_plans,
            partial(contacts.draw_markers, image_cache=self._image_cache, mouse=pen.mouse),
        )
        self._markings.draw(draw_list, later, frame, markings, pen.mouse)
        goals.label_goals(frame, zones=self.zones)
        self._men.draw(draw_list, later, frame)
        self._gunfire.draw(draw_list, later, frame)
        self._gunfire.label_hits(frame)
        self._arrows.draw(draw_list, pen, frame)
        self.tags.draw(draw_list, later, frame, hovered, [*frame.camera.hidden, *self._arrows.areas])
        with lull():
            aside(draw_list.paint, screen)
        frame.camera.hidden.clear()
        overlay(pen, frame)
        screen.set_clip(None)
