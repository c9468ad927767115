"""The window, its loop, and the stack of scenes that it shows."""

import contextlib
import os
import time

import pygame

from defilade.errors import DefiladeError
from defilade.rules.definition import Colour
from defilade.stopping import Stop
from defilade.ui.app import settings
from defilade.ui.app.screen import Screen
from defilade.ui.draw import marks
from defilade.ui.draw.pen import DESIGN, SMALLEST, Pen
from defilade.ui.draw.theme import FOE, PANEL, TEXT
from defilade.ui.hosting.host import Host
from defilade.ui.input import keys
from defilade.ui.input.input_state import InputState
from defilade.ui.input.keyboard import read_layout
from defilade.ui.pacing import priority
from defilade.ui.pacing.idle_tasks import IdleTasks
from defilade.ui.pacing.image_cache import ImageCache
from defilade.ui.sound import Soundscape

LAST_CHANCE = "Quit again to leave without saving."
ROOMY = 30_000_000  # bytes


class Scene:
    """A screen. Only the top one gets input and time; an overlay has the one beneath drawn first."""

    overlay = False
    frame_rate = 60
    moving = False  # so that a hitch would show

    def __init__(self, window: "Window") -> None:
        self.window, self.input_state = window, window.input_state

    @property
    def typing(self) -> bool:
        """A text field has the keys."""
        return False

    def key(self, event: pygame.Event) -> bool:
        """A key went down, or text was typed. True keeps it from being taken for its action."""
        return False

    def press(self, action: str) -> None:
        """A bound key went down."""

    def point(self, event: pygame.Event) -> None:
        """The mouse did something that no button took."""

    def update(self, seconds: float) -> None:
        """Time passes."""

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def uncovered(self) -> None:
        """The scene above it has gone."""

    def keep(self) -> None:
        """The game is closing: save whatever would be lost."""

    def close(self) -> None:
        """It has left the stack."""


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _open_display()
        self.settings, fault = settings.load()
        priority.share_evenly()
        # Once glibc has freed a block this large, it reuses smaller ones, and pictures cost no page faults.
        bytes(ROOMY)
        desktop = pygame.display.get_desktop_sizes()[0]
        sizes = (self.settings.window or DESIGN, DESIGN)
        fitting = (each for each in sizes if all(a <= b <= c for a, b, c in zip(SMALLEST, each, desktop, strict=True)))
        self._opened_at = size = size or next(fitting, SMALLEST)
        self._frame = pygame.Window("Defilade", size, resizable=True, allow_high_dpi=True)
        self._screen = Screen(self._frame)
        self._frame.minimum_size = SMALLEST
        self._frame.set_icon(marks.base(True, 20))
        self._full_screen = False
        self._typing = False
        pygame.key.stop_text_input()
        self._follow_layout()
        surface = self._screen.surface()
        self.pen = Pen(surface, ui_scale=self.settings.ui_scale, density=self._screen.density)  # the last frame's
        self.image_cache, self.host = ImageCache(), Host()
        self._idle_tasks = IdleTasks()
        self.sound = Soundscape()
        self.input_state = InputState()
        self.scenes: list[Scene] = []
        self._notice: tuple[str, Colour] = ("", TEXT)
        self._notice_left = 0.0
        if fault:
            self.complain(fault)

    @property
    def notice(self) -> str:
        return self._notice[0] if self._notice_left > 0 else ""

    def start_workers(self) -> None:
        """Once the kernels are compiled, so that they need not compile their own. It takes some seconds."""
        self.image_cache.paint_process.start()
        self.host.start()

    def resize(self, size: tuple[int, int]) -> None:
        self._frame.size = size

    def change(self, **changes: object) -> None:
        """Settings. They hold from now on, even if they cannot be stored."""
        self.settings = self.settings.model_copy(update=changes)
        self._apply_settings()
        try:
            self.settings.save()
        except DefiladeError as error:
            self.complain(error)

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.pen.hotspots.clear()  # a click before the next frame must not reach the old scene

    def pop(self) -> None:
        self.scenes.pop().close()
        self.pen.hotspots.clear()
        if self.scenes:
            self.scenes[-1].uncovered()

    def show(self, scene: Scene) -> None:
        """In place of all the others."""
        self._clear()
        self.push(scene)

    def quit(self) -> None:
        try:
            for scene in self.scenes:
                scene.keep()
        except DefiladeError as error:
            if not self.notice.endswith(LAST_CHANCE):
                self.complain(f"{error} {LAST_CHANCE}")
                return
        self._clear()
        if not self._full_screen and self._frame.size not in (self._opened_at, self.settings.window):
            self.change(window=self._frame.size)

    def notify(self, words: str, colour: Colour = TEXT) -> None:
        self._notice, self._notice_left = (words, colour), 2.5 + len(words) / 20

    def dismiss(self) -> None:
        """The notice no longer holds."""
        self._notice_left = 0.0

    def complain(self, error: DefiladeError | str) -> None:
        self.notify(str(error), FOE)

    def run(self, stop: Stop) -> None:
        clock = pygame.Clock()
        try:
            while self.scenes and not stop.number:
                self.frame(min(clock.tick(self.scenes[-1].frame_rate) / 1000, 0.25))
        except KeyboardInterrupt:
            self.quit()

    def close(self) -> None:
        self._clear()
        self.image_cache.close()
        self.host.stop()
        self.sound.close()
        priority.share_evenly()
        self._frame.destroy()
        pygame.display.quit()

    def frame(self, seconds: float) -> None:
        began = time.perf_counter()
        for event in pygame.event.get():
            if self.scenes:
                self.handle(event)
        with priority.framing():
            if self.scenes:
                self.scenes[-1].update(seconds)
            if self.scenes:
                self._draw(seconds)
                self._idle_tasks.do(began)
                self.image_cache.end_frame()

    def _draw(self, seconds: float) -> None:
        self._follow_typing()
        surface = self._screen.surface()
        pen = Pen(surface, ui_scale=self.settings.ui_scale, later=self._idle_tasks.add, density=self._screen.density)
        first = max(index for index, scene in enumerate(self.scenes) if index == 0 or not scene.overlay)
        moving = self.image_cache.paint_process.wanted = self.scenes[-1].moving
        if not moving:
            priority.share_evenly()
        elif self.host.pipe:
            priority.clear_a_core()
        with priority.claimed() if moving else contextlib.nullcontext():
            for scene in self.scenes[first:]:
                if scene is self.scenes[-1]:
                    pen.hotspots.clear()
                    pen.mouse = self.input_state.mouse
                scene.draw(pen)
        self._notice_left -= seconds
        if self.notice:
            self._draw_notice(pen)
        self.pen = pen
        self._screen.show()

    def handle(self, event: pygame.Event) -> None:
        """Whatever the player asks for and cannot have is told in a notice."""
        event = self._screen.in_pixels(event)
        self.input_state.follow(event)
        try:
            self._pass_on(event, self.scenes[-1])
        except DefiladeError as error:
            self.complain(error)

    def _pass_on(self, event: pygame.Event, scene: Scene) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.KEYMAPCHANGED:
            self._follow_layout()
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT) and scene.key(event):
            pass
        elif event.type == pygame.KEYDOWN and (action := keys.action_of(event)):
            if action == "full-screen":
                self.change(fullscreen=not self._full_screen)
            else:
                scene.press(action)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and (spot := self.pen.under(event.pos)):
            if spot.action:
                spot.action()
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            scene.point(event)

    def _clear(self) -> None:
        while self.scenes:
            self.scenes.pop().close()

    def _follow_layout(self) -> None:
        keys.use_layout(read_layout())
        self._apply_settings()

    def _follow_typing(self) -> None:
        """Text input is off outside text fields, or an input method would take the keys of orders."""
        if self.scenes[-1].typing != self._typing:
            self._typing = not self._typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def _apply_settings(self) -> None:
        keys.rebind({action: key for action, key in self.settings.keys.items() if action in keys.DEFAULTS and key})
        if self.settings.fullscreen != self._full_screen:
            self._full_screen = self.settings.fullscreen
            with contextlib.suppress(pygame.error):  # some desktops refuse, and the window does as well as it is
                if self._full_screen:
                    self._frame.set_fullscreen(desktop=True)
                else:
                    self._frame.set_windowed()

    def _draw_notice(self, pen: Pen) -> None:
        words, colour = self._notice
        lines = pen.wrap(words, 14, 560)[:12]
        width = max((pen.measure(line, 14) for line in lines), default=0) + 32
        pen.box(((pen.width - width) / 2, 96, width, 16 + 20 * len(lines)), PANEL, 244, colour)
        for row, line in enumerate(lines):
            pen.text(line, pen.width / 2, 114 + 20 * row, 14, colour, align="centre")


def _open_display() -> None:
    advice = "A battle also runs without one: try `defilade sim hamlet`."
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches a picture of fewer pixels
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # the game draws no list of candidates itself
    try:
        pygame.display.init()
    except pygame.error as error:
        raise DefiladeError(f"There is no display to open a window on ({error}). {advice}") from None
    driver = pygame.display.get_driver()
    if driver == "x11":  # shared memory is quick everywhere; OpenGL with no graphics card costs 20 ms a frame
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    # With no display, SDL quietly draws into nothing.
    if driver in ("offscreen", "dummy", "evdev") and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise DefiladeError(f"There is no display to open a window on. {advice}")
