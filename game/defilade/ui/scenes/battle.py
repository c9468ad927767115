"""A battle being fought, or watched as it is fought."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.jit import Bytes, Floats
from defilade.rules.definition import SIDES, Point, Side, Stance, enemy_of
from defilade.sim.interface.edits import ChangeRules
from defilade.sim.interface.orders import Order, Refusal
from defilade.sim.interface.views import Soldier, Tally, View
from defilade.sim.queries import Queries
from defilade.ui.app import best_results, library
from defilade.ui.debrief.report import Report
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import FOE
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud import prompts, resolve
from defilade.ui.hud.buttons import Buttons
from defilade.ui.hud.cards import man_under
from defilade.ui.hud.feed import URGENT
from defilade.ui.hud.hover_queries import HoverQueries
from defilade.ui.hud.layout import BOTTOM, ORDERS, TOP
from defilade.ui.hud.odds import target_at
from defilade.ui.input import keys
from defilade.ui.input.commands import COMMANDS, PAGES, after
from defilade.ui.orders import aids, manner
from defilade.ui.orders.order_input import Intent, OrderInput
from defilade.ui.playtest.autosave import Autosave
from defilade.ui.playtest.deployment import Deployment
from defilade.ui.playtest.inspector import Inspector
from defilade.ui.playtest.pausing import Pausing
from defilade.ui.playtest.plans import Plans
from defilade.ui.playtest.reloading import Reloading
from defilade.ui.playtest.rewinding import Rewinding
from defilade.ui.playtest.rules import RulesPanel
from defilade.ui.playtest.sandbox import Sandbox
from defilade.ui.playtest.transport import EYES
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.router import Router
from defilade.ui.viewer import Viewer

LINGER = 2.5  # seconds that the field stays up once the battle is decided
STANCES: tuple[Stance, ...] = ("standing", "kneeling", "prone")


class Battle(Viewer):
    playtest_tools = True  # it offers the playtester's tools
    deploys = True  # it opens with the deployment step
    saves = True
    keeps_best = True  # its result counts for the scenario's card

    def __init__(self, router: Router, match: Match, source: Path | None = None, sandbox: bool = False) -> None:
        """`source` is the save that it was loaded from."""
        sandbox = self.playtest_tools and (sandbox or not match.bots)  # the latter is a sandbox's save
        self._router, self.live = router, Live(router.window.host, match, sandbox)
        super().__init__(router.window, self.live.playback, match.player or "blue")
        self._autosave, self._deployment = self.new_autosave(source), Deployment(self.live)
        if self.deploys:
            self.dock.tools.append(self._deployment)
        if self.playtest_tools:
            self._add_playtest_tools()
        self.order_input = OrderInput(self.selection, self._send)
        self._buttons = Buttons(self.order_input, self.press)
        self._hover = HoverQueries(self.live)
        self._ordering: tuple[int, Point] | None = None  # the mouse button that is down, and where it went down
        self._line_from: Point | None = None
        self._eye: Stance = "standing"
        self._over_for = 0.0
        self._recorded = False
        self._ordered = match.tick > 0  # so the player needs no telling how
        self.playback.paused = bool(self.player)

    @property
    def player(self) -> Side | None:
        """The side that an order would go to. In the sandbox it is that of the selected men."""
        if not self.live.sandbox:
            return self.live.facts.player
        return next((man.side for man in self.selection.soldiers(self.playback.view)), self.friend)

    def new_autosave(self, source: Path | None) -> Autosave:
        return Autosave(self.window, self.live, source)

    def open_menu(self) -> None:
        self._router.pause_menu(self)

    def hand_in(self, report: Report) -> None:
        """The battle is over, and its report is made."""
        self._router.debrief(report)

    def sent(self, order: Order, refusals: tuple[Refusal, ...]) -> None:
        """The player gave an order."""

    def seen(self, view: View) -> Floats | None:
        return self.live.query(view.side, Queries.seen) if view.side else None

    def found_at(self, man: Soldier) -> float | None:
        return self._hover.found_at(self.playback.view, man)

    def refusals(self) -> Mapping[int | None, str]:
        outcome = self.order_input.outcome
        return {refusal.man: refusal.reason for refusal in outcome.refusals} if outcome else {}

    def light(self) -> Bytes | None:
        if self.mouse and self.input_state.hold("view-from"):
            view = self.playback.view
            return self._hover.vista(view, view.ground.clamp(self.camera.place(self.mouse)), self._eye)
        return super().light()

    def targeting(self) -> bool:
        return self.order_input.wants_man

    def aim_at_card(self, man: int) -> None:
        self._give(self.order_input.intent_on(self._turned(self.frame), man))

    def act(self, action: str) -> None:
        if action == "menu":
            self._ordering = None
            if not self.order_input.cancel():
                self.open_menu()
        elif action == "quick-save":
            self.save(library.quick_save())
        elif action == "quick-load" and not library.quick_save().exists():
            self.window.complain(f"There is no quick save yet. {keys.label('quick-save')} makes one.")
        elif action == "quick-load":
            self._router.load(library.quick_save())
        elif action == "eyes" and self._secret():
            self.window.notify(self._secret())
        elif action == "eyes":
            self.live.look(after(EYES, self.live.eyes))
            self.jumped()
        elif action == "begin" and self.playback.view.result:
            self._debrief()
        elif action == "next-page":
            self.order_input.page = after(list(PAGES), self.order_input.page)
        elif action == "line":
            self._line_from = self.mouse and self.camera.place(self.mouse)
        elif action == "stance" and (self.input_state.hold("view-from") or self.input_state.hold("line")):
            self._eye = after(STANCES, self._eye)
        elif action in manner.TIPS and self.player:
            self.order_input.change_manner(action, self.playback.view)
        elif action in ("withdraw", "ceasefire") and self.player and self.lack(action):
            self.window.notify(words.sentence(self.lack(action)))
        elif action == "withdraw" and self.player:
            self._ordering = None
            self.window.push(
                Confirm(self.window, "Withdraw?", self._withdrawal(), "Withdraw", partial(self._choose, action))
            )
        elif action in COMMANDS and self.player:
            self._choose(action)
        else:
            super().act(action)

    def lack(self, action: str) -> str:
        """Why that order cannot be given now."""
        if not self.player:
            return "You lead neither side"
        view = self.playback.view
        return "The battle is over" if view.result else self.order_input.lack(COMMANDS[action], view)

    def restarter(self) -> Callable[[], None]:
        """What fights it again from the beginning, with other dice. It does not keep this scene alive."""
        facts, router = self.live.facts, self._router
        return partial(router.begin, facts.setup, facts.ai, router.source, sandbox=self.live.sandbox)

    def aim(self, event: pygame.Event) -> None:
        armed = self.order_input.armed
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 3 and armed:
            self.order_input.cancel()
            self._ordering = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == (1 if armed else 3) and self.player:
            if self.minimap.covers(event.pos):
                self._give(self.order_input.intent(self._turned(self.frame), self.minimap.place(event.pos)))
            elif (man := man_under(self.window.pen, event.pos)) is not None:
                self.aim_at_card(man)
            elif self.camera.area.collidepoint(event.pos):
                self._ordering = event.button, self.camera.place(event.pos)
                self._hover.forget_preview()
        elif event.type == pygame.MOUSEBUTTONUP and self._ordering and event.button == self._ordering[0]:
            intent, self._ordering = self._intent(event.pos), None
            if (
                intent
                and not armed
                and intent.command.id == "move"
                and self.picking.again((event.pos[0] // 16, event.pos[1] // 16))
            ):
                intent = intent._replace(command=COMMANDS["run"])
            self._give(intent)
        else:
            super().aim(event)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.order_input.update(seconds)
        if self.playback.view.result and not self._recorded:
            self._record_result()
        self._over_for = self._over_for + seconds if self.playback.view.result and not self._testing else 0
        if self._over_for > LINGER:
            self._debrief()

    def draw(self, pen: Pen) -> None:
        self.heading = "SANDBOX" if self.live.sandbox else "OBJECTIVE" if self.player else "WATCHING"
        self.panel_width = ORDERS if self.player else 0
        super().draw(pen)

    def draw_over_field(self, pen: Pen, frame: FrameState) -> None:
        super().draw_over_field(pen, frame)
        if self.order_input.outcome:
            aids.draw_outcome(pen.screen, frame, self.order_input.outcome)
        if not self.mouse:
            return
        place, men = self.camera.place(self.mouse), self.selection.soldiers(frame.view)
        if self.input_state.hold("view-from"):
            hint = f"Seen from here, {self._eye} ({keys.label('stance')} changes)"
            aids.hint(frame, self.mouse, hint)
        elif self.input_state.hold("line") and (men or self._line_from):
            start, stance = ((men[0].x, men[0].y), men[0].stance) if men else (self._line_from or place, self._eye)
            self._hover.show_line(pen, frame, start, stance, frame.view.ground.clamp(place))
        elif self.player and (intent := self._intent(self.mouse)):
            self._draw_intent(pen, self._turned(frame), intent, self.mouse)

    def draw_banner(self, pen: Pen, view: View) -> None:
        self.camera.hidden += resolve.draw_banner(pen, view, TOP + 12, self.press if self.player else None)

    def draw_panels(self, pen: Pen, frame: FrameState) -> None:
        view, frame, side = frame.view, self._turned(frame), self.player or self.friend
        if self.player:
            deploying = self.deploys and bool(self._deployment.zones)
            teaching = not (self._ordered or self.dock.open or deploying)
            above = 106 if deploying else 42 if self.playtest_tools else 8
            self.camera.hidden += prompts.draw_prompt(self.beside_dock(pen), self.order_input, above, teaching=teaching)
            self._buttons.draw(pen, view)
        if self.playtest_tools and not self._secret() and not isinstance(self.dock.open, Sandbox):
            label = f"Seen by {words.short_army(view.setup, view.side) if view.side else 'all'}"
            box = self.dock.buttons_end, pen.height - BOTTOM - 36, keyed_width(pen, "eyes", label), 26
            keyed(pen, "eyes", label, box, partial(self.press, "eyes"))
            self.dock.buttons_end += box[2] + 4
        target = self.mouse and target_at(frame, self.mouse)
        aiming = self.order_input.armed in (None, COMMANDS["fire"]) and not self.input_state.hold("line")
        if target and aiming:
            chosen = [man for man in self.selection.soldiers(view) if man.side == side]
            hint = "" if not (chosen and self.player) else "Click to fire" if self.order_input.armed else "Right-click"
            if men := chosen or [man for man in view.soldiers if man.side == side and man.status == "fit"]:
                self._hover.show_odds(self.beside_dock(pen), frame, target, men, hint)
        armed = self.order_input.armed
        if armed and armed.mission and not armed.faces and self.mouse and (intent := self._intent(self.mouse)):
            self._hover.show_landing(self.beside_dock(pen), frame, intent.aim.at, armed.mission)
        if view.result:
            prompts.draw_ending(self.beside_dock(pen), view.result.reason, self._debrief if self._testing else None)

    def save(self, path: Path | None = None) -> None:
        self._autosave.save(path)

    def keep(self) -> None:
        self._autosave.keep()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.live.close()

    def _add_playtest_tools(self) -> None:
        live, window, source = self.live, self.window, self._router.source
        rewinding, sandbox = Rewinding(self, live), Sandbox(self, live)
        self.dock.panels = [Plans(live, self._secret), Inspector(live, self._secret)]
        self.dock.panels += [RulesPanel(live, source, rewinding), sandbox]
        self.dock.tools += [
            self._autosave,
            Pausing(window, live),
            rewinding,
            Reloading(window, live, source, self._restart),
        ]
        live.session.recovered = self._autosave.recovered
        self.dock.open = sandbox if live.sandbox else None
        self.frame_opening()  # in the room that the panel leaves

    @property
    def _testing(self) -> bool:
        """Then the battle's end is no reason to leave it."""
        return self.live.sandbox or bool(self.dock.open)

    def _secret(self) -> str:
        """Why the tools that see everything are barred."""
        if self.live.sandbox or not self.player:
            return ""
        return "That shows what your men do not know. It is for replays, spectators and the sandbox."

    def _turned(self, frame: FrameState) -> FrameState:
        """With the men who would get an order as the friends."""
        if self.player in (None, frame.friend):
            return frame
        turned = FrameState(self.camera, frame.before, frame.view, frame.blend, enemy_of(frame.friend), frame.selected)
        turned.hints, turned.tags = frame.hints, frame.tags
        return turned

    def _restart(self, setup: Setup, settings: dict[str, Any]) -> None:
        seed, ai = self.live.facts.seed, self.live.facts.ai

        def start() -> Match:
            match = Match.start(setup, seed, ai, record=True)
            if settings:
                match.edit(ChangeRules(settings=settings))
            return match

        self._router.fight(start, sandbox=self.live.sandbox)

    def _debrief(self) -> None:
        replay = None
        try:
            replay = self._autosave.keep_replay()
        except DefiladeError as error:
            self.window.complain(error)
        view, tallies = self.live.call(_outcome)
        self.hand_in(Report(view, self.live.facts.player, tallies, self.live.ledger(), replay, self.restarter()))

    def _record_result(self) -> None:
        """A quick battle has no map file and no card. Nor does a battle count if its rules were changed in play."""
        view, player, self._recorded = self.playback.view, self.live.facts.player, True
        fair = self.keeps_best and not (self.live.sandbox or self.live.changed)
        if fair and player and view.result and view.setup.scenario.map:
            try:
                best_results.record(view.setup.scenario, player, words.verdict(view.result, player))
            except DefiladeError as error:
                self.window.complain(error)

    def _withdrawal(self) -> str:
        view = self.playback.view
        goal = view.setup.scenario.force(self.player or self.friend).goal
        if goal in ("patrol", "raid") and not view.to_visit:
            cost = f"The {goal} succeeds if enough of them get away."
        else:
            cost = "It gives up the mission."
        return f"The whole side leaves the field, with the wounded that it can reach. {cost} It cannot be undone."

    def _choose(self, action: str) -> None:
        self.order_input.choose(COMMANDS[action], self.playback.view, queue=self.input_state.shift)
        self._report_refusal()

    def _send(self, order: Order) -> tuple[Refusal, ...]:
        side = self.player or self.friend
        if self.live.facts.ai[side] is not None:  # in the sandbox. The AI would countermand it
            self.live.hand_over(side, None)
            self.window.notify(f"You now command the {words.short_army(self.playback.view.setup, side)} side.")
        refusals = self.live.order(side, order)
        self._ordered |= order.kind != "deploy"
        self.sent(order, refusals)
        return refusals

    def _intent(self, mouse: Point) -> Intent | None:
        """With a button down, the order is for where it went down, and a drag from there sets the facing."""
        here = self.camera.place(mouse)
        at = self._ordering[1] if self._ordering else here
        dragged = self.picking.dragged(self.camera.pixel(*at), mouse)
        intent = self.order_input.intent(self._turned(self.frame), at, here if dragged else None)
        if (
            intent
            and self.deploys
            and not (self.order_input.armed or self.order_input.go_code or self.input_state.shift)
        ):
            intent = self._deployment.instead(intent)
        if intent and dragged and not intent.command.faces:
            return intent._replace(aim=replace(intent.aim, facing=None))
        return intent

    def _give(self, intent: Intent | None) -> None:
        if intent:
            self.order_input.give(intent, queue=self.input_state.shift)
            self._report_refusal()

    def _report_refusal(self) -> None:
        outcome, view = self.order_input.outcome, self.playback.view
        if outcome and not outcome.age:
            self.window.sound.cue("order" if outcome.obeyed else "refused")
        if outcome and outcome.refusals and outcome.at and not outcome.age:
            self.feed.add(view.tick, outcome.summary(view), FOE, outcome.at, URGENT)

    def _draw_intent(self, pen: Pen, frame: FrameState, intent: Intent, mouse: Point) -> None:
        if intent.command.mission and not intent.command.faces:  # the zone's card speaks for it
            return
        if begun := bool(self.order_input.armed or self._ordering):
            aids.draw_intent(pen.screen, frame, intent)
            if intent.command.needs == "place":
                self._hover.show_preview(pen, frame, self.order_input.order(intent, queue=self.input_state.shift))
        prompts.hint_at(frame, mouse, intent, begun=begun)


def _outcome(match: Match) -> tuple[View, dict[Side, Tally]]:
    return match.view(None), {side: match.tally(side) for side in SIDES}
