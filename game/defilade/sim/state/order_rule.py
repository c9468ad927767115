"""The form of a row in the table of orders, and of one in the table of tasks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from defilade.rules.definition import Side
    from defilade.rules.ruleset import Module as ModuleId
    from defilade.sim.interface.orders import Refusal
    from defilade.sim.interface.views import Action
    from defilade.sim.orders.planning import Plan
    from defilade.sim.state.actors import Actor, Man
    from defilade.sim.state.components import Assignment
    from defilade.sim.state.world import World


class Refused(Exception):
    """Nobody can carry the order out."""


@dataclass(slots=True)
class Threats:
    """The enemy, as one man knows it as he thinks."""

    targets: list[Actor]  # those that he sees, the best first
    nearest: float | None  # metres to the nearest of them
    rumour: int  # one that he has only heard of or has lost, or −1


@dataclass(frozen=True, kw_only=True, slots=True)
class OrderRule:
    """All that the game knows of one kind of order. Each function is given the order, or a man's share of it."""

    order: type
    modules: tuple[ModuleId, ...] = ()  # it is refused unless all are on
    uses: Literal["", "thrown", "trap"] = ""  # the sort of explosive that it names

    # Who is chosen.
    give: Callable[[World, Side, Any, list[Refusal]], None] | None = None  # in place of giving each man a share
    choose: Callable[[World, list[Man], Any, list[Refusal]], list[Man]] | None = None  # or else all of them
    plan: Callable[[World, list[Man], Any], dict[int, Plan]] | None = None  # where each goes; the preview shows it

    # How it runs and ends. With no `run`, he is left to himself.
    at_once: Callable[[World, Man, Any], None] | None = None  # it takes no time and no runner
    start: Callable[[World, Man, Assignment], None] | None = None
    run: Callable[[World, Man, Assignment, Threats], bool] | None = None  # True if it has taken up this moment
    trigger: Callable[[World, Man, Any, list[Actor]], None] | None = None  # he aims, but holds fire until this ends it
    ends_with: Task | None = None

    queues: bool = True  # the buttons may queue it, or hold it for a go-code
    standing: bool = False  # it goes on until there is something else to do
    brief: bool = False  # a moment's work, which does not cancel what he was doing
    bold: bool = False  # it takes a firm man
    bounds: bool = False  # they go by bounds all the way
    retreat: bool = False  # a pinned man crawls on with it
    arc: bool = False  # he is ready for an enemy in the direction of its `toward`
    prone: bool = False  # when still, he lies flat
    lying_low: bool = False  # he is harder to spot
    hides: bool = False  # he does not even look out
    errands: bool = False  # he may leave his place for a moment
    idle_beats: int = 1  # between his thoughts while he stands by; 0 leaves that to the danger


@dataclass(frozen=True, slots=True)
class Task:
    """Work that takes time, such as reloading."""

    id: str  # as stored
    action: Action
    finish: Callable[[World, Man], bool | None] | None = None  # False if it has to be tried again
    urgent: bool = False  # nothing interrupts it
    on_weapon: bool = False  # he works its action with both hands
    shared: bool = False  # a second man can help
