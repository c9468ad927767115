"""The layers of the battlefield, in order."""

from collections.abc import Callable
from functools import partial

from defilade.paint.draw_list import Easel
from defilade.rules.definition import Point
from defilade.sim.events import Exploded
from defilade.sim.views import View
from defilade.ui.draw.pen import Pen
from defilade.ui.field import contacts, goals, plans, things, weather
from defilade.ui.field.arrows import Arrows
from defilade.ui.field.atlas import Atlas
from defilade.ui.field.cached_overlay import Sketch
from defilade.ui.field.frame_state import Moment
from defilade.ui.field.gunfire import Gunfire
from defilade.ui.field.light import grade, lighting, mist_colour
from defilade.ui.field.men import Men
from defilade.ui.field.openings import Openings
from defilade.ui.field.smoke import Smoke
from defilade.ui.field.terrain import Terrain
from defilade.ui.pacing.image_cache import Studio
from defilade.ui.pacing.priority import aside, lull, second_core

SCORCHES = 300


class Field:
    def __init__(self, studio: Studio, view: View) -> None:
        self._studio = studio
        self.terrain = Terrain(Atlas(studio, view.ground.shapes, view.setup.map.art, grade(view)))
        self.terrain.mist = mist_colour(view)
        self.terrain.light = lighting(view, None)
        self._smoke = Smoke()
        self._arrows = Arrows()
        self.zones = True  # whether the side's deployment zones show before the first tick
        self.openings = Openings(view.ground.shapes)
        self._men, self._gunfire, self._markings = Men(studio), Gunfire(), Sketch()
        self._smoke.prepare(view)
        self._gunfire.prepare(view)

    def forget(self) -> None:
        """Time has jumped."""
        self._men, self._gunfire, self._markings = Men(self._studio), Gunfire(), Sketch()
        self.terrain.scorches.clear()

    def notice(self, view: View) -> None:
        """A tick begins to play on screen."""
        content = view.setup.content
        seconds = (view.tick - 1) * content.rules.time.tick
        self._men.notice(view, seconds)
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
        moment: Moment,
        hovered: int | None,
        pointed: Point | None,
        overlay: Callable[[Pen, Moment], None],
        under: Callable[[Easel, Moment], None],
    ) -> None:
        """`pointed` is the place under the mouse."""
        screen, easel, later = pen.screen, Easel(moment.camera.area), pen.later
        screen.set_clip(moment.camera.area)
        easel.set_clip(moment.camera.area)
        if self.openings.due:
            later(self.openings, partial(self.openings.update, moment, pointed), 4)
        self.terrain.openings = self.openings.grid
        self.terrain.draw(easel, moment.camera, later)
        weather.draw_weather(easel, moment)
        things.draw_air_things(easel, later, moment, self._smoke)  # under the men, since those in sight must stay clear
        under(easel, moment)
        markings = (
            partial(things.draw_ground_things, mouse=pen.mouse),
            partial(goals.draw_goals, zones=self.zones),
            plans.draw_plans,
            partial(contacts.draw_markers, studio=self._studio, mouse=pen.mouse),
        )
        self._markings.draw(easel, later, moment, markings, pen.mouse)
        goals.label_goals(moment, zones=self.zones)
        self._men.draw(easel, later, moment)
        self._gunfire.draw(easel, later, moment)
        self._men.label(moment, hovered)
        moment.labels.draw(easel, moment.camera.hidden, moment.manned)
        self._gunfire.draw_hits(easel, moment)
        self._arrows.draw(easel, pen, moment)
        with lull():
            aside(easel.paint, screen, second_core())
        overlay(pen, moment)
        moment.camera.hidden.clear()
        screen.set_clip(None)
