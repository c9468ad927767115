"""Defilade: infantry tactics in real time with pause. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from defilade.api import Battle, run_lab, sensitivity, solve
    from defilade.content.loading import load_content
    from defilade.errors import DefiladeError
    from defilade.lab.results import Run, Sensitivity, Solution, VariantResult
    from defilade.lab.shots import odds
    from defilade.rules.shot import Odds
    from defilade.sim.interface.events import Event, Exploded, Fired, Reported, Wounded
    from defilade.sim.interface.orders import (
        Aid,
        Ambush,
        Assault,
        Bound,
        CallHelicopter,
        CallMortars,
        Ceasefire,
        DemandSurrender,
        Deploy,
        Disarm,
        Drag,
        FallBack,
        Fire,
        Follow,
        Form,
        Go,
        Guard,
        Halt,
        Hide,
        Move,
        Order,
        Patrol,
        Push,
        Refusal,
        Scavenge,
        SetTrap,
        StandingOrders,
        Suppress,
        TakeStance,
        Throw,
        Watch,
        Withdraw,
    )
    from defilade.sim.interface.views import Contact, Holding, Result, Soldier, Tally, Thing, Unit, View

__all__ = [
    "Aid", "Ambush", "Assault", "Battle", "Bound", "CallHelicopter", "CallMortars", "Ceasefire", "Contact",
    "DefiladeError", "DemandSurrender", "Deploy", "Disarm", "Drag", "Event", "Exploded", "FallBack", "Fire", "Fired",
    "Follow", "Form", "Go", "Guard", "Halt", "Hide", "Holding", "Move", "Odds", "Order", "Patrol", "Push", "Refusal",
    "Reported", "Result", "Run", "Scavenge", "Sensitivity", "SetTrap", "Soldier", "Solution", "StandingOrders",
    "Suppress", "TakeStance", "Tally", "Thing", "Throw", "Unit", "VariantResult", "View", "Watch", "Withdraw",
    "Wounded", "load_content", "odds", "run_lab", "sensitivity", "solve",
]  # fmt: skip

# Searched in order, lightest first. Nothing is imported until it is asked for, so that light commands start quickly.
_HOMES = (
    "errors",
    "sim.interface.orders",
    "sim.interface.events",
    "content.loading",
    "lab.shots",
    "sim.interface.views",
    "lab.results",
    "api",
)

if not TYPE_CHECKING:  # or a type checker would accept any name at all

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if value := getattr(import_module(f"defilade.{home}"), name, None):
                globals()[name] = value
                return value
        raise AttributeError(f"module 'defilade' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
