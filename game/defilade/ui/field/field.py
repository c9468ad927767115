"""The layers of the battlefield, in order."""

from collections.abc import Callable
from functools import partial

from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point
from defilade.sim.interface.events import Exploded
from defilade.sim.interface.views import View
from defilade.ui.draw.pen import Pen
from defilade.ui.field import air_marks, contacts, goals, plans, shells, things, weather
from defilade.ui.field.arrows import Arrows
from defilade.ui.field.atlas import Atlas
from defilade.ui.field.cached_overlay import CachedOverlay
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.gunfire import Gunfire
from defilade.ui.field.helicopters import Helicopters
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
        self._helicopters = Helicopters(image_cache)
        self.shakes = True  # whether a heavy blast jolts it
        self._smoke.prepare(view)
        self._gunfire.prepare(view)

    def forget(self) -> None:
        """Time has jumped."""
        self._men, self._gunfire, self._markings = Men(self._image_cache), Gunfire(), CachedOverlay()
        self.tags = Tags()
        self._helicopters = Helicopters(self._image_cache)
        self.terrain.scorches.clear()

    def notice(self, view: View) -> None:
        """A tick begins to play on screen."""
        content = view.setup.content
        seconds = (view.tick - 1) * content.rules.time.tick
        self._men.notice(view, seconds)
        self.tags.calls.notice(view)
        self._gunfire.notice(view, seconds)
        self._helicopters.notice(view, seconds)
        for at in self._helicopters.wreckage.crashes:
            self._gunfire.crash(at, seconds)
            self._scorch(view, at, 11, dug=False)
        for event in view.events:
            if isinstance(event, Exploded) and (explosive := content.explosives[event.explosive]).lethal:
                dug = shells.is_heavy(explosive)
                self._scorch(view, event.at, min(explosive.lethal, 7) * (1.1 if dug else 0.45), dug=dug)

    def _scorch(self, view: View, at: Point, radius: float, *, dug: bool) -> None:
        if (
            len(self.terrain.scorches) < SCORCHES
            and view.ground.terrain(*view.ground.clamp(at)).look.surface != "water"
        ):
            self.terrain.scorches.append((at, radius, dug))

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
        self._helicopters.draw_low(draw_list, frame)
        weather.draw_weather(draw_list, frame)
        things.draw_air_things(
            draw_list, later, frame, self._smoke
        )  # under the men, since those in sight must stay clear
        under(draw_list, frame)
        markings = (
            partial(things.draw_ground_things, mouse=pen.mouse),
            partial(goals.draw_goals, zones=self.zones),
            air_marks.draw_calls,
            plans.draw_plans,
            partial(contacts.draw_markers, image_cache=self._image_cache, mouse=pen.mouse),
        )
        self._markings.draw(draw_list, later, frame, markings, pen.mouse)
        goals.label_goals(frame, zones=self.zones)
        self._men.draw(draw_list, later, frame)
        self._gunfire.draw(draw_list, later, frame)
        self._helicopters.draw_high(draw_list, frame)
        self._gunfire.label_hits(frame)
        self._arrows.draw(draw_list, pen, frame)
        self.tags.draw(draw_list, later, frame, hovered, [*frame.camera.hidden, *self._arrows.areas])
        with lull():
            aside(draw_list.paint, screen)
        if self.shakes and (jolt := self._gunfire.jolt(frame)):
            screen.scroll(round(jolt.real), round(jolt.imag))
        frame.camera.hidden.clear()
        overlay(pen, frame)
        screen.set_clip(None)
