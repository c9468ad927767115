"""Orders and edits as a replay holds them. Each is applied between ticks, after the tick that it names."""

import json
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from defilade.errors import DefiladeError
from defilade.rules.definition import Side
from defilade.sim.interface.edits import Edit
from defilade.sim.interface.orders import Order, order_data, order_from
from defilade.sim.simulation import Simulation

Command = dict[str, Any]


def of_order(tick: int, side: Side, order: Order, by_bot: bool) -> Command:
    return {"tick": tick, "kind": "order", "side": side, "order": order_data(order)} | ({"bot": True} if by_bot else {})


def of_edit(tick: int, edit: Edit) -> Command:
    if not isinstance(edit, Edit):
        raise DefiladeError(f"Expected Place, Shift or ChangeRules, found {edit!r:.80}.")
    try:
        return {"tick": tick, "kind": "edit", "edit": json.loads(json.dumps(vars(edit), allow_nan=False))}
    except (TypeError, ValueError) as error:
        raise DefiladeError(f"Not a valid edit ({error}). Use finite numbers, text, lists and tables.") from None


def edit_in(command: Command) -> Edit:
    try:
        return _edits().validate_python(command["edit"])
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise DefiladeError(f"Not a valid edit ({faults}).") from None


def read(command: Command, path: object) -> Order | Edit:
    if command["kind"] not in ("order", "edit"):
        raise DefiladeError(
            f"{path}: tick {command['tick']} has a command that this release does not know. "
            "Update the game to fight it again."
        )
    try:
        return order_from(command["order"]) if command["kind"] == "order" else edit_in(command)
    except DefiladeError as error:
        raise DefiladeError(f"{path}: tick {command['tick']} is damaged. {error}") from None


def obey(simulation: Simulation, command: Command, path: object) -> None:
    given = read(command, path)
    if isinstance(given, Order):
        simulation.order(command["side"], given)
        return
    try:
        simulation.edit(given)
    except DefiladeError as error:
        raise DefiladeError(f"{path}: the edit at tick {command['tick']} cannot be made again. {error}") from None


@cache
def _edits() -> TypeAdapter[Edit]:
    return TypeAdapter(Annotated[Edit, Field(discriminator="kind")])
