"""Turns what the player presses and points at into orders, and keeps what was refused."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from defilade.rules.definition import Point, Side
from defilade.sim.interface import orders
from defilade.sim.interface.orders import GoCode, Order, Refusal
from defilade.sim.interface.views import Soldier, View
from defilade.ui.field.contacts import markers
from defilade.ui.field.flights import enemy_at
from defilade.ui.field.frame_state import FrameState, Man
from defilade.ui.input.commands import COMMANDS, PAGES, Aim, Command, after
from defilade.ui.input.selection import Selection
from defilade.ui.orders.manner import Manner
from defilade.ui.pacing.recent import recent

SHOWN = 4.0  # seconds for which a refusal stays on screen


class Intent(NamedTuple):
    """What a click would do. `lack` says why it would do nothing."""

    command: Command
    aim: Aim
    lack: str = ""


@dataclass
class Outcome:
    """The last order given."""

    command: Command
    at: Point | None
    refusals: Sequence[Refusal]
    obeyed: bool  # by somebody
    age: float = 0.0

    def summary(self, view: View) -> str:
        """The commonest reason, and whose it is."""
        reason = Counter(refusal.reason for refusal in self.refusals).most_common(1)[0][0]
        ids = {refusal.man for refusal in self.refusals if refusal.reason == reason}
        names = [man.profile.name for man in view.soldiers if man.id in ids]
        return f"{names[0] if len(names) == 1 else f'{len(names)} men' if names else self.command.label} · {reason}"


class OrderInput:
    def __init__(self, selection: Selection, send: Callable[[Order], Sequence[Refusal]]) -> None:
        self.selection, self._send = selection, send
        self.page = next(iter(PAGES))
        self.armed: Command | None = None  # it waits for a click
        self.go_code: GoCode | None = None
        self.outcome: Outcome | None = None
        self.patient: int | None = None  # chosen, and waiting for a place to be dragged to
        self.manner = Manner()
        self._explosive = ""

    @property
    def wants_man(self) -> bool:
        """Whether the next click is to name a man who has a card."""
        return bool(self.armed and self.armed.needs.split()[0] in ("friend", "body") and self.patient is None)

    def update(self, seconds: float) -> None:
        if self.outcome:
            self.outcome.age += seconds
            if self.outcome.age > SHOWN:
                self.outcome = None

    def aim(self, view: View) -> Aim:
        men = self.selection.soldiers(view)
        return Aim(men, explosive=self._explosive)

    def lack(self, command: Command, view: View) -> str:
        """Why a button is greyed."""
        men = self.selection.soldiers(view)
        if off := command.switched_off(view):
            return f"The rule module '{off[0]}' is off"
        if command.id == "deploy" and view.tick:
            return "The battle has begun"
        if not men and not command.side_wide:
            return "Select some men first"
        if command.order is orders.Withdraw and view.resolve.spirit in ("withdrawing", "routed"):
            return "They are already pulling out"
        if command.order is orders.Withdraw and view.resolve.enemy in ("withdrawing", "routed"):
            return "The enemy is already leaving"
        if command.order is orders.Ceasefire and view.side and view.resolve.ceasefire == view.side:
            return "The offer still stands"
        if command.rule.uses and not command.stock(view, men):
            return "They carry none"
        if command.order is orders.CallMortars and view.side and not view.mortars:
            return "No mortar missions left" if view.has_mortars else "This army has no mortars"
        if command.mission and view.side and not (left := dict(view.helicopters).get(command.mission)):
            return "None is left" if left == 0 else "Your side has no helicopter for that"
        return ""

    def choose(self, command: Command, view: View, *, queue: bool = False) -> None:
        """Its button or its key was pressed."""
        self.page = next(name for name, page in PAGES.items() if command in page)
        again, self.armed, self.patient = self.armed is command, None, None
        if lack := self.lack(command, view):
            self.outcome = Outcome(command, None, [Refusal(None, lack)], False)
        elif command.code:
            self.go_code = None if self.go_code == command.code else command.code
        elif command.needs == "nothing":
            self.give(Intent(command, self.aim(view)), queue=queue)
        else:
            self.armed = command
            if stock := command.stock(view, self.selection.soldiers(view)):
                self._explosive = after(stock, self._explosive) if again else stock[0]

    def change_manner(self, action: str, view: View) -> None:
        self.manner = self.manner.stepped(action)
        again = list(self.manner.reissued(view, self.selection.soldiers(view)))
        if refusals := [refusal for order in again for refusal in self._send(order)]:
            self.outcome = Outcome(COMMANDS["move"], None, refusals, True)

    def cancel(self) -> bool:
        """Says whether there was anything to cancel."""
        pending = bool(self.armed or self.go_code)
        self.armed = self.go_code = self.patient = None
        return pending

    def intent(self, frame: FrameState, at: Point, facing: Point | None = None) -> Intent | None:
        return self._intent(frame, at, facing, frame.man_at(frame.camera.pixel(*at)))

    def intent_on(self, frame: FrameState, id_: int) -> Intent | None:
        """For a click on a man's card. Unlike one on the field, it is never a move."""
        man = frame.men.get(id_)
        intent = man and self._intent(frame, man.at, None, man)
        return intent if intent and (self.armed or intent.aim.man == id_) else None

    def _intent(self, frame: FrameState, at: Point, facing: Point | None, man: Man | None) -> Intent | None:
        aim = replace(self.aim(frame.view), at=frame.view.ground.clamp(at, 0.5), facing=facing)
        if not aim.men:
            return None
        hostile = None if man or facing else enemy_at(frame, frame.camera.pixel(*at))
        if hostile and hostile.thing.actor is not None and self.armed in (None, COMMANDS["fire"]):
            return Intent(COMMANDS["fire"], replace(aim, man=hostile.thing.actor))
        if not (command := self.armed):
            return _obvious(frame, aim, man)
        if command.needs == "place" or self.patient is not None:
            return Intent(command, replace(aim, man=-1 if self.patient is None else self.patient))
        wanted = command.needs.split()[0]
        if man and {"enemy": not man.friend, "friend": man.friend, "body": man.state.status != "fit"}[wanted]:
            return Intent(command, replace(aim, man=man.state.id, at=man.at))
        return Intent(command, aim, f"Point at {command.prompt}")

    def order(self, intent: Intent, *, queue: bool) -> Order:
        assert intent.command.make
        order = self.manner.applied(intent.command.make(intent.aim))
        if intent.command.side_wide:
            return order
        order = replace(order, men=tuple(man.id for man in intent.aim.men))
        if not intent.command.rule.queues:
            return order
        return replace(order, queue=queue, go_code=self.go_code)

    def give(self, intent: Intent, *, queue: bool = False) -> None:
        command, aim = intent.command, intent.aim
        at = None if command.needs == "nothing" else aim.at
        if intent.lack:
            self.outcome = Outcome(command, at, [Refusal(None, intent.lack)], False)
            return
        if command.needs == "friend and place" and self.patient is None:
            self.patient = aim.man
            return
        order = self.order(intent, queue=queue)
        refusals = self._send(order)
        refused = {refusal.man for refusal in refusals}
        obeyed = not refusals or (None not in refused and len(refused) < len(aim.men))
        self.outcome = Outcome(command, at, refusals, obeyed)
        if obeyed and order.go_code:
            self.go_code = None
        if obeyed and not queue:
            self.armed = None
        self.patient = None


def _obvious(frame: FrameState, aim: Aim, man: Man | None) -> Intent:
    """What a right-click does."""
    view, reach = frame.view, frame.radius * 1.2 / frame.camera.ppm
    if man and aim.facing is None:
        state, on_him = man.state, replace(aim, man=man.state.id, at=man.at)
        if not man.friend and state.status == "fit":
            return Intent(COMMANDS["fire"], on_him)
        hurt = man.friend and isinstance(state, Soldier) and (state.bleeding or state.status == "down")
        if hurt and state.status != "dead" and COMMANDS["aid"].allowed(view):
            return Intent(COMMANDS["aid"], on_him)
        if state.status in ("dead", "down"):
            return Intent(COMMANDS["scavenge"], on_him)
    for name, place in _marked(view, frame.friend) if aim.facing is None else ():
        if math.dist(place, aim.at) <= reach:
            return Intent(COMMANDS[name], replace(aim, at=place))
    return Intent(COMMANDS["move"], aim)


@recent
def _marked(view: View, friend: Side) -> list[tuple[str, Point]]:
    """The places that call for an order of their own."""
    traps = [("disarm", (it.x, it.y)) for it in view.things if it.kind == "trap" and it.side != friend]
    return traps + [("suppress", (contact.x, contact.y)) for contact in markers(view)]
