"""A battle that follows the player through the lessons."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from defilade.battle import Match
from defilade.rules.definition import SIDES
from defilade.sim.interface.orders import Ceasefire, Halt, Order, Refusal, Withdraw
from defilade.sim.interface.views import View
from defilade.terrain.ground import centre
from defilade.terrain.kinds import TILE
from defilade.ui.draw.pen import Pen
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud import resolve
from defilade.ui.input.commands import COMMANDS, PAGES
from defilade.ui.input.selection import teams_of
from defilade.ui.orders.manner import Manner
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.router import Router
from defilade.ui.tutorial import card
from defilade.ui.tutorial.attempt import Attempt, Ring
from defilade.ui.tutorial.lessons import BY_WALL, LESSONS, Lesson
from defilade.ui.tutorial.limits import objection

PRAISE = 0.9  # seconds for which a finished lesson stays up


class Tutorial(Battle):
    playtest_tools = False
    deploys = False
    saves = False
    keeps_best = False

    def __init__(self, router: Router, match: Match, source: Path | None = None) -> None:
        super().__init__(router, match, source)
        self._ordered = True  # the lessons take the place of the first hints
        self.field.zones = False
        self.number = 0
        self.skipped: list[str] = []
        self._clock = 0.0
        self._card_ends = 0.0  # how far down the screen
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

    def lack(self, action: str) -> str:
        return self._objection(Withdraw() if action == "withdraw" else Ceasefire()) or super().lack(action)

    def restarter(self) -> Callable[[], None]:
        return self._router.tutorial

    def update(self, seconds: float) -> None:
        if self._ended_early():
            self._wind_back()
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

    def draw_banner(self, pen: Pen, view: View) -> None:
        self.camera.hidden += resolve.draw_banner(pen, view, self._card_ends + 8, None)

    def draw_panels(self, pen: Pen, frame: FrameState) -> None:
        passed = self._passed_for is not None
        nudge, button = ("", "") if passed else self._nudge()
        if not frame.view.result:
            skip = self._skip if self.lesson.skippable and not passed else None
            self.camera.hidden.append(card.draw_card(pen, self.number, nudge, passed=passed, skip=skip))
            self._card_ends = self.camera.hidden[-1].bottom / pen.scale
        super().draw_panels(pen, frame)
        if not frame.view.result:
            card.point_at_button(pen, button, self._clock)

    def save(self, path: Path | None = None) -> None:
        self.window.notify("The tutorial is not saved. Every other battle can be, at any moment.")

    def keep(self) -> None:
        """A save would come back without its lessons."""

    def _objection(self, order: Order) -> str:
        """While a finished lesson is still up, a quick player may begin the next."""
        return objection(order, self.number + (self._passed_for is not None))

    def _send(self, order: Order) -> tuple[Refusal, ...]:
        reason = self._objection(order)
        return (Refusal(None, reason),) if reason else super()._send(order)

    def _ended_early(self) -> bool:
        result = self.playback.view.result
        if result is None or self._attempt.gave(Withdraw):
            return False
        return self.lesson is not LESSONS[-1] or result.winner != self.friend

    def _debrief(self) -> None:
        if not self._ended_early():
            super()._debrief()

    def _wind_back(self) -> None:
        """To the lesson's start. The men halt there, or they would do the same again."""
        self.playback.call(partial(self.live.rewind, self._began))
        self.live.rewound()
        self.jumped()
        self.playback.paused, self.playback.ended, self._passed_for = True, False, None
        self._attempt = Attempt(self.playback.view, self.playback.view)
        self.live.order(self.friend, Halt(men=tuple(man.id for man in self._attempt.men)))
        self.window.notify("That would have ended the battle, so it is back at the start of this lesson.")

    def _observe(self, seconds: float) -> None:
        attempt, camera, mouse = self._attempt, self.camera, self.mouse
        attempt.view, attempt.selected, attempt.paused = self.playback.view, self.selection.ids, self.playback.paused
        attempt.manner, pointer = self.order_input.manner, self.input_state.mouse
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
            "reading a tag": any(men and area.collidepoint(pointer) for area, men in self.frame.tags),
            "reading the will": self.window.pen.pixels(resolve.METER).collidepoint(pointer),
            "paused": attempt.paused,
        }
        attempt.spent.update({name: round(seconds * 100) for name, now in doing.items() if now})

    def _nudge(self) -> tuple[str, str]:
        """What stands between the player and the end of the lesson, and the button that deals with it."""
        lesson, attempt = self.lesson, self._attempt
        if lesson.from_wall and not (attempt.foes or attempt.reached(BY_WALL)):
            return "They cannot see the trench from there. Bring them back to the wall.", ""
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
        if lesson.plain_manner:
            self.order_input.manner = Manner()
        command = COMMANDS.get(lesson.button)
        self.order_input.page = next((name for name, page in PAGES.items() if command in page), "Fight")
        self._began = self.live.facts.tick
        self._camera_was, self._given = (camera.centre, camera.stop), 0
        self._observe(0)
