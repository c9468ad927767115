"""A battle being fought, or watched as it is fought."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES, Point, Side, Stance, enemy_of
from defilade.sim.edits import ChangeRules
from defilade.sim.orders import Order, Refusal
from defilade.sim.queries import Queries
from defilade.sim.views import Soldier, Tally, View
from defilade.terrain.compiled import Bytes, Floats
from defilade.ui.app import library
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import FOE
from defilade.ui.draw.widgets import keyed, keyed_width
from defilade.ui.field.frame_state import Moment
from defilade.ui.hosting.live import Live
from defilade.ui.hud import prompts
from defilade.ui.hud.buttons import Buttons
from defilade.ui.hud.hover_queries import Adviser
from defilade.ui.hud.layout import BOTTOM, ORDERS
from defilade.ui.input import keys
from defilade.ui.input.commands import COMMANDS, PAGES, after
from defilade.ui.orders import aids
from defilade.ui.orders.order_input import Commander, Intent
from defilade.ui.playtest.autosave import Keeping
from defilade.ui.playtest.deployment import Deployment
from defilade.ui.playtest.inspector import Inspector
from defilade.ui.playtest.pausing import Pausing
from defilade.ui.playtest.plans import Plans
from defilade.ui.playtest.reloading import Reloading
from defilade.ui.playtest.rewinding import Rewinding
from defilade.ui.playtest.rules import RulesPanel
from defilade.ui.playtest.sandbox import Sandbox
from defilade.ui.playtest.transport import EYES
from defilade.ui.scenes.debrief import Debrief, Report
from defilade.ui.scenes.menu import Menu
from defilade.ui.viewer import Viewer

if TYPE_CHECKING:
    from defilade.ui.routing import Flow

LINGER = 2.5  # seconds that the field stays up once the battle is decided
STANCES: tuple[Stance, ...] = ("standing", "kneeling", "prone")


class Battle(Viewer):
    benched = True  # it offers the playtester's tools
    deploys = True  # it opens with the deployment step
    saves = True

    def __init__(self, flow: "Flow", match: Match, source: Path | None = None, sandbox: bool = False) -> None:
        """`source` is the save that it was loaded from."""
        sandbox = self.benched and (sandbox or not match.bots)  # the latter is a sandbox's save
        self._flow, self.live = flow, Live(flow.window.host, match, sandbox)
        super().__init__(flow.window, self.live.playback, match.player or "blue")
        self._keeping, self._deployment = Keeping(self.window, self.live, source), Deployment(self.live)
        if self.deploys:
            self.dock.tools.append(self._deployment)
        if self.benched:
            self._lay_bench()
        self.commander = Commander(self.selection, self._send)
        self._buttons = Buttons(self.commander, self.press)
        self._adviser = Adviser(self.live)
        self._ordering: tuple[int, Point] | None = None  # the mouse button that is down, and where it went down
        self._line_from: Point | None = None
        self._eye: Stance = "standing"
        self._over_for = 0.0
        self._ordered = match.tick > 0  # so the player needs no telling how
        self.playback.paused = bool(self.player)

    @property
    def player(self) -> Side | None:
        """The side that an order would go to. In the sandbox it is that of the selected men."""
        if not self.live.sandbox:
            return self.live.facts.player
        return next((man.side for man in self.selection.soldiers(self.playback.view)), self.friend)

    def sent(self, order: Order, refusals: tuple[Refusal, ...]) -> None:
        """The player gave an order."""

    def seen(self, view: View) -> Floats | None:
        return self.live.query(view.side, Queries.seen) if view.side else None

    def found_at(self, man: Soldier) -> float | None:
        return self._adviser.found_at(self.playback.view, man)

    def refusals(self) -> Mapping[int | None, str]:
        outcome = self.commander.outcome
        return {refusal.man: refusal.reason for refusal in outcome.refusals} if outcome else {}

    def light(self) -> Bytes | None:
        if self.mouse and self.hands.hold("view-from"):
            view = self.playback.view
            return self._adviser.vista(view, view.ground.clamp(self.camera.place(self.mouse)), self._eye)
        return super().light()

    def act(self, action: str) -> None:
        if action == "menu":
            self._ordering = None
            if not self.commander.cancel():
                self.window.push(Menu(self._flow, self))
        elif action == "quick-save":
            self.save(library.quick_save())
        elif action == "quick-load" and not library.quick_save().exists():
            self.window.complain(f"There is no quick save yet. {keys.label('quick-save')} makes one.")
        elif action == "quick-load":
            self._flow.load(library.quick_save())
        elif action == "eyes" and self._secret():
            self.window.notify(self._secret())
        elif action == "eyes":
            self.live.look(after(EYES, self.live.eyes))
            self.jumped()
        elif action == "begin" and self.playback.view.result:
            self._debrief()
        elif action == "next-page":
            self.commander.page = after(list(PAGES), self.commander.page)
        elif action == "line":
            self._line_from = self.mouse and self.camera.place(self.mouse)
        elif action == "stance" and (self.hands.hold("view-from") or self.hands.hold("line")):
            self._eye = after(STANCES, self._eye)
        elif action in COMMANDS and self.player:
            self.commander.choose(COMMANDS[action], self.playback.view, queue=self.hands.shift)
            self._report_refusal()
        else:
            super().act(action)

    def aim(self, event: pygame.Event) -> None:
        armed = self.commander.armed
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 3 and armed:
            self.commander.cancel()
            self._ordering = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == (1 if armed else 3) and self.player:
            if self.minimap.covers(event.pos):
                self._give(self.commander.intent(self._turned(self.moment), self.minimap.place(event.pos)))
            elif self.camera.area.collidepoint(event.pos):
                self._ordering = event.button, self.camera.place(event.pos)
                self._adviser.forget_preview()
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
        self.commander.update(seconds)
        self._over_for = self._over_for + seconds if self.playback.view.result and not self._testing else 0
        if self._over_for > LINGER:
            self._debrief()

    def draw(self, pen: Pen) -> None:
        self.heading = "SANDBOX" if self.live.sandbox else "OBJECTIVE" if self.player else "WATCHING"
        self.panel_width = ORDERS if self.player else 0
        super().draw(pen)

    def draw_over_field(self, pen: Pen, moment: Moment) -> None:
        super().draw_over_field(pen, moment)
        if self.commander.outcome:
            aids.draw_outcome(pen.screen, moment, self.commander.outcome)
        if not self.mouse:
            return
        place, men = self.camera.place(self.mouse), self.selection.soldiers(moment.view)
        if self.hands.hold("view-from"):
            hint = f"Seen from here, {self._eye} ({keys.label('stance')} changes)"
            aids.hint(moment, self.mouse, hint)
        elif self.hands.hold("line") and (men or self._line_from):
            start, stance = ((men[0].x, men[0].y), men[0].stance) if men else (self._line_from or place, self._eye)
            self._adviser.show_line(pen, moment, start, stance, moment.view.ground.clamp(place))
        elif self.player and (intent := self._intent(self.mouse)):
            self._draw_intent(pen, self._turned(moment), intent, self.mouse)

    def draw_panels(self, pen: Pen, moment: Moment) -> None:
        view, moment, side = moment.view, self._turned(moment), self.player or self.friend
        if self.player:
            deploying = self.deploys and bool(self._deployment.zones)
            teaching = not (self._ordered or self.dock.open or deploying)
            above = 106 if deploying else 42 if self.benched else 8
            prompts.draw_prompt(self.beside_dock(pen), self.commander, above, teaching=teaching)
            self._buttons.draw(pen, view)
        if self.benched and not self._secret() and not isinstance(self.dock.open, Sandbox):
            label = f"Seen by {words.short_army(view.setup, view.side) if view.side else 'all'}"
            box = self.dock.buttons_end, pen.height - BOTTOM - 36, keyed_width(pen, "eyes", label), 26
            keyed(pen, "eyes", label, box, partial(self.press, "eyes"))
            self.dock.buttons_end += box[2] + 4
        target = self.mouse and moment.man_at(self.mouse)
        aiming = self.commander.armed in (None, COMMANDS["fire"]) and not self.hands.hold("line")
        if target and aiming and not target.friend and target.state.status == "fit":
            chosen = [man for man in self.selection.soldiers(view) if man.side == side]
            hint = "" if not (chosen and self.player) else "Click to fire" if self.commander.armed else "Right-click"
            if men := chosen or [man for man in view.soldiers if man.side == side and man.status == "fit"]:
                self._adviser.show_odds(self.beside_dock(pen), moment, target, men, hint)
        if view.result:
            prompts.draw_ending(self.beside_dock(pen), view.result.reason, self._debrief if self._testing else None)

    def save(self, path: Path | None = None) -> None:
        self._keeping.save(path)

    def keep(self) -> None:
        self._keeping.keep()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.live.close()

    def _lay_bench(self) -> None:
        live, window, source = self.live, self.window, self._flow.source
        rewinding, sandbox = Rewinding(self, live), Sandbox(self, live)
        self.dock.panels = [Plans(live, self._secret), Inspector(live, self._secret)]
        self.dock.panels += [RulesPanel(live, source, rewinding), sandbox]
        self.dock.tools += [
            self._keeping,
            Pausing(window, live),
            rewinding,
            Reloading(window, live, source, self._restart),
        ]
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

    def _turned(self, moment: Moment) -> Moment:
        """With the men who would get an order as the friends."""
        if self.player in (None, moment.friend):
            return moment
        turned = Moment(self.camera, moment.before, moment.view, moment.blend, enemy_of(moment.friend), moment.selected)
        turned.hints = moment.hints
        return turned

    def _restart(self, setup: Setup, settings: dict[str, Any]) -> None:
        seed, ai = self.live.facts.seed, self.live.facts.ai

        def start() -> Match:
            match = Match.start(setup, seed, ai, record=True)
            if settings:
                match.edit(ChangeRules(settings=settings))
            return match

        self._flow.fight(start, scene=partial(Battle, sandbox=self.live.sandbox))

    def _debrief(self) -> None:
        replay = None
        try:
            replay = self._keeping.keep_replay()
        except DefiladeError as error:
            self.window.complain(error)
        (view, tallies), flow, facts = self.live.call(_outcome), self._flow, self.live.facts

        def again() -> None:
            flow.begin(facts.setup, facts.ai, flow.source, sandbox=self.live.sandbox)

        report = Report(view, facts.player, tallies, self.live.ledger(), replay, again)
        self.window.show(Debrief(flow, report))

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
        intent = self.commander.intent(self._turned(self.moment), at, here if dragged else None)
        if intent and self.deploys and not (self.commander.armed or self.commander.go_code or self.hands.shift):
            intent = self._deployment.instead(intent)
        if intent and dragged and not intent.command.faces:
            return intent._replace(aim=replace(intent.aim, facing=None))
        return intent

    def _give(self, intent: Intent | None) -> None:
        if intent:
            self.commander.give(intent, queue=self.hands.shift)
            self._report_refusal()

    def _report_refusal(self) -> None:
        outcome, view = self.commander.outcome, self.playback.view
        if outcome and not outcome.age:
            self.window.sound.cue("order" if outcome.obeyed else "refused")
        if outcome and outcome.refusals and outcome.at and not outcome.age:
            self.feed.add(view.tick, outcome.summary(view), FOE, outcome.at)

    def _draw_intent(self, pen: Pen, moment: Moment, intent: Intent, mouse: Point) -> None:
        if begun := bool(self.commander.armed or self._ordering):
            aids.draw_intent(pen.screen, moment, intent)
            if intent.command.needs == "place":
                self._adviser.show_preview(pen, moment, self.commander.order(intent, queue=self.hands.shift))
        prompts.hint_at(moment, mouse, intent, begun=begun)


def _outcome(match: Match) -> tuple[View, dict[Side, Tally]]:
    return match.view(None), {side: match.tally(side) for side in SIDES}
