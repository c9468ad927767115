"""A battle that follows the player through the lessons."""

import math
from pathlib import Path

from defilade.battle import Match
from defilade.rules.definition import SIDES
from defilade.sim.interface.orders import Order, Refusal
from defilade.terrain.ground import centre
from defilade.terrain.kinds import TILE
from defilade.ui.draw.pen import Pen
from defilade.ui.field.frame_state import FrameState
from defilade.ui.input.selection import teams_of
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.router import Router
from defilade.ui.tutorial import card
from defilade.ui.tutorial.attempt import Attempt, Ring
from defilade.ui.tutorial.lessons import LESSONS, Lesson

PRAISE = 0.9  # seconds for which a finished lesson stays up


class Tutorial(Battle):
    playtest_tools = False
    deploys = False
    saves = False

    def __init__(self, router: Router, match: Match, source: Path | None = None) -> None:
        super().__init__(router, match, source)
        self._ordered = True  # the lessons take the place of the first hints
        self.field.zones = False
        self.number = 0
        self.skipped: list[str] = []
        self._clock = 0.0
        self._passed_for: float | None = None
        self._attempt = Attempt(self.playback.view, self.playback.view)
        self._begin()

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def target(self) -> Ring | None:
        """Where the lesson is to be done."""
        what, attempt = self.lesson.points_at, self._attempt
        if what == "men":
            places = [(man.x, man.y) for man in attempt.men] or [self.camera.centre]
            return Ring(centre(places), 4 + max(math.dist(centre(places), place) for place in places))
        if what == "enemy":
            foes = [self.frame.men[foe.id] for foe in attempt.foes if foe.id in self.frame.men]
            return Ring(max(foes, key=lambda foe: foe.state.stance == "standing").at, 1) if foes else None
        return what

    def sent(self, order: Order, refusals: tuple[Refusal, ...]) -> None:
        refused = {refusal.man for refusal in refusals}
        if None not in refused and (not refused or set(order.men) - refused):
            self._attempt.orders.append(order)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._clock += seconds
        self._observe(seconds)
        if self._passed_for is not None:
            self._passed_for += seconds
            if self._passed_for > PRAISE:
                self._next()
        elif self.lesson.done(self._attempt):
            self._passed_for, self._given = 0.0, len(self._attempt.orders)
        elif self.lesson.moot(self._attempt):
            self._skip()

    def draw_over_field(self, pen: Pen, frame: FrameState) -> None:
        if (target := self.target) and self._passed_for is None and not frame.view.result:
            card.point_at_ground(pen.screen, frame, target, self._clock)
        super().draw_over_field(pen, frame)

    def draw_panels(self, pen: Pen, frame: FrameState) -> None:
        passed, last = self._passed_for is not None, self.number == len(LESSONS) - 1
        nudge, button = ("", "") if passed else self._nudge()
        if not frame.view.result:
            skip = None if last or passed else self._skip
            self.camera.hidden.append(card.draw_card(pen, self.number, nudge, passed=passed, skip=skip))
        super().draw_panels(pen, frame)
        if not frame.view.result:
            card.point_at_button(pen, button, self._clock)

    def save(self, path: Path | None = None) -> None:
        self.window.notify("The tutorial is not saved. Every other battle can be, at any moment.")

    def keep(self) -> None:
        """A save would come back without its lessons."""

    def _observe(self, seconds: float) -> None:
        attempt, camera, mouse = self._attempt, self.camera, self.mouse
        attempt.view, attempt.selected, attempt.paused = self.playback.view, self.selection.ids, self.playback.paused
        attempt.panned = max(attempt.panned, math.dist(camera.centre, self._camera_was[0]))
        attempt.zoomed |= camera.stop != self._camera_was[1]
        man, target = mouse and self.frame.man_at(mouse), self.target
        on_target = mouse and target and target.holds(camera.place(mouse), 8)
        doing = {
            "previewing": on_target
            and self.selection.ids
            and (3 in self.input_state.buttons or self.order_input.armed),
            "viewing": mouse and self.input_state.hold("view-from"),
            "reading": man and not man.friend and man.state.status == "fit",
            "paused": attempt.paused,
        }
        attempt.spent.update({name: round(seconds * 100) for name, now in doing.items() if now})

    def _nudge(self) -> tuple[str, str]:
        """What stands between the player and the end of the lesson, and the button that deals with it."""
        lesson, attempt = self.lesson, self._attempt
        if lesson.waits(attempt):
            return ("The battle is paused. Press {pause} to let them do it.", "pause") if attempt.paused else ("", "")
        if lesson.team:
            team = teams_of(attempt.view, self.friend)[lesson.team - 1]
            fit = {man.id for man in team.men if man.status == "fit"}
            if not fit:
                return f"{team.unit.name} is out of the fight. Use whoever is left.", lesson.button
            if not attempt.selected or not set(attempt.selected) <= {man.id for man in team.men}:
                return "", f"team {lesson.team}"
        elif lesson.team == 0 and not attempt.selected:
            return "Nobody is selected. Press {everyone} first.", ""
        elif lesson.team == 0 and 2 * len(attempt.selected) <= len(attempt.men):
            return "Bring the whole patrol: {everyone} selects it.", lesson.button
        return "", lesson.button

    def _skip(self) -> None:
        self.skipped.append(self.lesson.title)
        self._given = len(self._attempt.orders)
        self._next()

    def _next(self) -> None:
        """A quick player's orders, given while the last lesson was still up, count for this one."""
        early = self._attempt.orders[self._given :]
        self.number, self._passed_for = min(self.number + 1, len(LESSONS) - 1), None
        self._attempt = Attempt(self.playback.view, self.playback.view, early)
        self._begin()

    def _begin(self) -> None:
        lesson, camera = self.lesson, self.camera
        for side, given in zip(SIDES, (lesson.blue, lesson.red), strict=True):
            for order in given:
                self.live.order(side, order)
        if lesson.look:
            (x, y), ppt = lesson.look.at, camera.area.w * TILE / (lesson.look.radius * 3.2)
            camera.look((x, y), ppt)
            camera.pan(0, -50 * camera.scale)  # out from under the lesson
        self.order_input.page = "Fight"
        self._camera_was, self._given = (camera.centre, camera.stop), 0
        self._observe(0)
