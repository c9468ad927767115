"""What a battle and a replay share: the field, the HUD, the camera, time and the selection."""

import copy
import gc
from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from defilade.jit import Bytes, Floats
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Point, Side
from defilade.sim.interface.views import Soldier, View
from defilade.terrain.ground import centre
from defilade.ui.app.window import Scene, Window
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import PANEL, RULE
from defilade.ui.field.camera import Camera
from defilade.ui.field.field import Field
from defilade.ui.field.frame_state import FrameState, precompute
from defilade.ui.field.light import lighting
from defilade.ui.hud import layout, resolve
from defilade.ui.hud.cached_panel import CachedPanel
from defilade.ui.hud.cards import Cards
from defilade.ui.hud.detail import FACE, draw_detail
from defilade.ui.hud.dock import Dock
from defilade.ui.hud.feed import Feed
from defilade.ui.hud.ground import draw_ground
from defilade.ui.hud.minimap import Minimap
from defilade.ui.hud.topbar import draw_top_bar
from defilade.ui.input.input_state import AWAY
from defilade.ui.input.selection import Selection, Team, teams_of
from defilade.ui.orders.picking import Picking
from defilade.ui.pacing import priority
from defilade.ui.pacing.background_query import BackgroundQuery
from defilade.ui.pacing.idle_tasks import Steps
from defilade.ui.pacing.playback import Playback
from defilade.ui.sound import Listener, Volumes

PAN = 1100  # layout units a second
SCROLL = 40  # layout units of panning for a notch of the wheel
EDGE = 3  # points
PANS = {"pan-left": (-1, 0), "pan-right": (1, 0), "pan-up": (0, -1), "pan-down": (0, 1)}


class Viewer(Scene):
    moving = True
    heading = "WATCHING"
    exit_label = "Menu"
    panel_width = 0  # kept free at the right of the cards
    footer = 0  # kept free above them

    def __init__(self, window: Window, playback: Playback, friend: Side) -> None:
        super().__init__(window)
        self.playback, self.friend, self._home = playback, friend, friend
        view = playback.view
        self.camera = Camera((view.ground.width, view.ground.height))
        self.field = Field(window.image_cache, view)
        self.selection, self.dock = Selection(), Dock(self.input_state)
        self.feed, self.minimap = Feed(), Minimap(self.input_state)
        self.cards = Cards(window.image_cache, self.pick, self.targeting, self.aim_at_card, self.portrait)
        self._top_bar, self._precomputing = CachedPanel(), Steps()
        self.mouse: Point | None = None  # its pixel, while it is over the field
        self._dragging = False  # the map, with Alt and the left button
        self._light: BackgroundQuery[Bytes] = BackgroundQuery(playback, 0.3, share=0.1)
        self.picking = Picking(self.selection, self.camera, self.input_state)
        self.frame_opening()
        self.frame = self._frame_state()
        gc.collect()  # earlier battles, since little is collected while this one runs

    def seen(self, view: View) -> Floats | None:
        """What the side sees of the ground; None is all of it. This runs in the worker."""
        return None

    def found_at(self, man: Soldier) -> float | None:
        return None

    def portrait(self, man: Soldier, pixels: int) -> pygame.Surface | None:
        """His face, if he has one."""
        return None

    def refusals(self) -> Mapping[int | None, str]:
        return {}

    def light(self) -> Bytes | None:
        view = self.playback.view
        return self._light.ask(view.side, (view.tick, id(view)), lambda: lighting(view, self.seen(view)))

    def pick(self, ids: Sequence[int]) -> None:
        """From a card or a number key. Twice running, it brings them on screen."""
        if self.picking.again(tuple(ids)):
            self.selection.choose(ids)
            self.press("centre")
        else:
            self.selection.choose(ids, extend=self.input_state.shift)

    def targeting(self) -> bool:
        """Whether an order waits for a man to be named."""
        return False

    def aim_at_card(self, man: int) -> None:
        """His card was clicked as the target of an order."""

    @property
    def typing(self) -> bool:
        return bool(self.dock.open and self.dock.open.typing)

    def key(self, event: pygame.Event) -> bool:
        return bool(self.dock.open and self.dock.open.key(event))

    def press(self, action: str) -> None:
        panel = next((panel for panel in self.dock.panels if panel.action == action), None)
        if panel and panel.barred:
            self.window.notify(panel.barred)
        elif panel:
            self.dock.toggle(panel)
        elif not any(tool.press(action) for tool in self.dock.active):
            self.act(action)

    def point(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self.input_state.alt:
            self._dragging = True
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._dragging:
            self._dragging = False
        elif not self.dock.point(event):
            self.aim(event)

    def act(self, action: str) -> None:
        """A key that no tool took."""
        playback, teams = self.playback, self._teams()
        if action == "pause":
            playback.paused = not playback.paused
        elif action == "step":
            playback.step()
        elif action in ("faster", "slower"):
            playback.shift(1 if action == "faster" else -1)
        elif action in ("zoom-in", "zoom-out", "whole-map"):
            self.camera.zoom({"zoom-in": 1, "zoom-out": -1}.get(action, -99))
        elif action == "contours":
            self.field.terrain.contours = not self.field.terrain.contours
        elif action == "everyone":
            self.selection.choose(man.id for team in teams for man in team.men)
        elif action in ("next-man", "previous-man"):
            self.selection.cycle(teams, 1 if action == "next-man" else -1)
            if not all(
                self.camera.shows(self.camera.pixel(m.x, m.y), -40) for m in self.selection.soldiers(playback.view)
            ):
                self.press("centre")
        elif action == "centre" and (men := self.selection.soldiers(playback.view)):
            self.camera.look(centre([(man.x, man.y) for man in men]))
        elif action.startswith("team-") and int(action[5:]) <= len(teams):
            self.pick([man.id for man in teams[int(action[5:]) - 1].men])

    def aim(self, event: pygame.Event) -> None:
        """What the mouse did, if no tool took it."""
        camera = self.camera
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(event.precise_x, event.precise_y)
        elif event.type == pygame.MOUSEMOTION:
            if self.minimap.held and 1 in self.input_state.buttons:
                camera.look(self.minimap.place(event.pos))
            elif self._grabbed:
                camera.pan(-event.rel[0], -event.rel[1])
        elif event.button == 1 and event.type == pygame.MOUSEBUTTONDOWN:
            self.picking.press(event.pos)
        elif event.button == 1:
            self.picking.release(self.frame, event.pos)
            self.minimap.held = False

    def notice(self, view: View) -> None:
        """A tick comes on screen."""
        self.field.notice(view)
        self.feed.notice(view, self.friend)
        for tool in self.dock.active:
            tool.notice(view)

    def jumped(self) -> None:
        """The view on screen does not follow from the last: it is of another time, or through other eyes."""
        view = self.playback.view
        self.friend = view.side or self._home
        self.selection.choose(man.id for man in view.soldiers if man.id in self.selection.ids)
        self.field.forget()
        self.field.terrain.light = lighting(view, None)
        self.feed.forget()
        self.frame = self._frame_state()

    def update(self, seconds: float) -> None:
        fresh = self.playback.update(seconds)
        for view in fresh:
            self.notice(view)
        self._sound(fresh)
        self.dock.update(seconds)
        self._pan(seconds)
        self.camera.update(seconds)
        self.field.openings.age(seconds)

    def draw(self, pen: Pen) -> None:
        self._fit(pen)
        over_field = self.camera.area.collidepoint(pen.mouse) and not self.window.pen.under(pen.mouse)
        self.mouse = pen.mouse if over_field else None
        frame = self.frame = priority.aside(self._frame_state)
        if (light := self.light()) is not None:
            self.field.terrain.light = light
        pointed = self.mouse and frame.man_at(self.mouse)
        hovered = pointed.state.id if pointed else self.cards.hovered
        place = self.mouse and self.camera.place(self.mouse)
        self.field.shakes = self.window.settings.shake
        self.field.draw(pen, frame, hovered, place, self.draw_over_field, self.draw_under_men)

        playback = self.playback
        self._top_bar.draw(
            pen, (0, 0, pen.width, layout.TOP),
            lambda pen: draw_top_bar(pen, frame, playback, self.press, self.heading, self.exit_label),
            (playback.paused, playback.speed, self.heading), frame.view,
        )  # fmt: skip
        self.feed.draw(pen, frame)
        bar = (0, pen.height - layout.BOTTOM, pen.width, layout.BOTTOM + 1)
        span = layout.MINIMAP, pen.width - self.panel_width
        pen.fill((span[1] - 2, bar[1], 6, bar[3]), PANEL)  # the panels fill all but the joins
        pen.fill((0, bar[1], span[0], bar[3]), PANEL)
        pen.fill((*bar[:3], 4), PANEL)
        pen.fill((*bar[:3], 1), RULE)
        pen.hot("bottom bar", bar)
        self.minimap.draw(pen, frame, self.field.terrain.overview)
        self.cards.draw(pen, frame, self._teams, span, self.refusals())
        if self.mouse:
            draw_ground(self.beside_dock(pen), frame, self.mouse, self.dock.buttons_end)
        self.draw_banner(self.beside_dock(pen), frame.view)
        self._draw_detail(self.beside_dock(pen), frame, hovered)
        self.dock.draw(pen, frame)
        self.draw_panels(pen, frame)
        pen.screen.blits(frame.hints)
        resolve.draw_terms(pen, frame.view)
        if playback.coming:
            work = partial(precompute, playback.view, playback.coming, self.friend)
            pen.later(playback, partial(self._precomputing.take, work), 0)

    def beside_dock(self, pen: Pen) -> Pen:
        """For what is laid out from the field's edges."""
        narrow = copy.copy(pen)
        narrow.width, narrow.height = pen.width - self.dock.width, pen.height - self.footer
        return narrow

    def draw_under_men(self, draw_list: DrawList, frame: FrameState) -> None:
        for tool in self.dock.active:
            tool.draw_under_men(draw_list, frame)

    def draw_over_field(self, pen: Pen, frame: FrameState) -> None:
        for tool in self.dock.active:
            tool.draw_on_field(pen, frame)
        self.picking.draw(pen)

    def draw_banner(self, pen: Pen, view: View) -> None:
        self.camera.hidden += resolve.draw_banner(pen, view, layout.TOP + 12, None)

    def draw_panels(self, pen: Pen, frame: FrameState) -> None:
        """Whatever goes on top of the rest."""

    def close(self) -> None:
        self.window.sound.stop()
        self.dock.close()
        self.playback.close()

    def _sound(self, fresh: list[View]) -> None:
        sound, settings, playback = self.window.sound, self.window.settings, self.playback
        sound.volumes = Volumes(settings.master, settings.effects, settings.ambience)
        listener = Listener(self.camera.centre, self.camera.area.w / self.camera.ppm)
        sound.update(playback.view, fresh, listener, playback.speed, paused=playback.paused)

    def _fit(self, pen: Pen) -> None:
        self.camera.fit(layout.field_area(self.beside_dock(pen)), pen.scale)

    def _teams(self) -> list[Team]:
        """With both sides in view, those of the side whose man is selected."""
        view = self.playback.view
        chosen = self.selection.soldiers(view)
        return teams_of(view, chosen[0].side if chosen else self.friend)

    def _frame_state(self) -> FrameState:
        playback = self.playback
        return FrameState(self.camera, playback.before, playback.view, playback.blend, self.friend, self.selection.ids)

    def _draw_detail(self, pen: Pen, frame: FrameState, hovered: int | None) -> None:
        at_foe = hovered in frame.men and not frame.men[hovered].friend  # then the odds card takes its place
        lone = self.selection.ids[0] if len(self.selection.ids) == 1 and not (at_foe or self.dock.open) else None
        for id_ in (hovered, lone):
            if id_ is not None and (man := next((man for man in frame.view.soldiers if man.id == id_), None)):
                face = self.portrait(man, round(FACE * pen.scale))
                draw_detail(pen, frame, man, self.found_at(man), face, full=id_ == self.cards.hovered)
                return

    def frame_opening(self) -> None:
        self._fit(self.window.pen)
        view = self.playback.view
        men = [(man.x, man.y) for man in view.soldiers if man.side == self.friend and man.status == "fit"]
        self.camera.open_on(men, [holding.objective.centre for holding in view.objectives])

    @property
    def _grabbed(self) -> bool:
        """The map follows the mouse."""
        return 2 in self.input_state.buttons or (self._dragging and 1 in self.input_state.buttons)

    def _scroll(self, x: float, y: float) -> None:
        """In notches of the wheel, of which a trackpad sends fractions."""
        step = SCROLL * self.window.pen.scale
        if self.input_state.shift:
            self.camera.pan(x * step, -y * step)
        elif abs(x) > abs(y):
            self.camera.pan(x * step, 0)
        elif y:
            self.camera.scroll(y, self.mouse)

    def _pan(self, seconds: float) -> None:
        pen, (x, y) = self.window.pen, self.input_state.mouse
        way = sum((complex(*step) for action, step in PANS.items() if self.input_state.hold(action)), 0j)
        way *= not self.typing
        if self.input_state.mouse != AWAY and not self._grabbed and not self.minimap.held:
            edge = EDGE * pen.density
            way += complex((x >= pen.screen.width - edge) - (x < edge), (y >= pen.screen.height - edge) - (y < edge))
        if way:
            way *= PAN * pen.scale * seconds
            self.camera.pan(way.real, way.imag)
