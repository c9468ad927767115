"""Mistakes in a scenario's scripted orders. `script_mistakes` is a lint for `content.checking.check`."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from defilade.content.catalogue import Setup
from defilade.content.lints import Finding
from defilade.content.mods.advice import for_unknown_order
from defilade.content.mods.explaining import explain
from defilade.content.problems import ContentError, nearest, shown, suggestion
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES
from defilade.sim.interface import orders
from defilade.sim.interface.views import View
from defilade.sim.registry import ORDER_RULES
from defilade.sim.simulation import Simulation
from defilade.terrain.ground import Ground

KINDS: dict[str, Any] = {order.kind: order for order in get_args(orders.Order)}
_PLACES = ("to", "at")  # men may face a place off the map, but not go there


def trial_start(setup: Setup, ground: Ground) -> None:
    """For `check`, so that it refuses whatever `sim` would."""
    Simulation.start(setup, 0, ground=ground)


def script_mistakes(scenario: Mapping[str, Any], setup: Setup | None) -> Iterator[Finding]:
    """`scenario` is its table as written. With no `setup`, because of other mistakes, only the form is checked."""
    battle = None
    for side in SIDES:
        for index, step in enumerate(scenario.get(side, {}).get("script", ())):
            if not step or "order" not in step:
                continue  # the reader has said so
            found = list(_in_form(step["order"]))
            if setup and not found:
                try:
                    battle = battle or Simulation.start(setup, 0)
                except ContentError:
                    raise  # it has its own file and line
                except DefiladeError as error:
                    yield (), str(error)
                    return
                found = list(_in_battle(orders.order_from(step["order"]), battle.view(side), setup))
            for key, message in found:
                yield (side, "script", index, "order", *key), message


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])


def _in_form(order: Mapping[str, Any]) -> Iterator[Finding]:
    if "kind" not in order:
        yield (), 'expected the key "kind", found none. Add one, such as kind = "move".'
        return
    kind = order["kind"]
    if not isinstance(kind, str) or kind not in KINDS:
        fix = for_unknown_order(kind) or suggestion(kind, KINDS)
        yield ("kind",), f"expected a kind of order, found {shown(kind)}. {fix}"
        return
    known = [field.name for field in fields(KINDS[kind])]
    unknown = [name for name in order if name not in known]
    place = next((name for name in (*_PLACES, "toward") if name in known and name not in order), None)
    meant = set()
    for name in unknown:  # `at` for `to` is an easy slip, though they are not spelt alike
        near = place if place and name in (*_PLACES, "toward") else nearest(name, known)
        fix = f'Did you mean "{near}"?' if near else suggestion(name, known)
        yield (name,), f'expected a key of a "{kind}" order, found {shown(name)}. {fix}'
        meant.add(near)
    if kind != "go" and not (order.get("unit") or order.get("men") or meant & {"unit", "men"}):
        yield (), 'expected somebody to give it to, found no `unit`. Add one, such as unit = "Alpha".'
    try:
        _adapter(kind).validate_python({name: value for name, value in order.items() if name in known})
    except ValidationError as failure:
        for error in failure.errors():
            key = error["loc"]
            if key[0] in (*_PLACES, "facing", "toward", "via") and (error["type"] != "missing" or len(key) > 1):
                what = "a list of places, [[x, y], ...]" if key[0] == "via" else "a place, [x, y]"
                yield key[:1], f"expected {what} in metres, found {shown(order[str(key[0])])}."
            elif error["type"] != "missing":
                yield key, explain(error)
            elif key[0] not in meant:
                yield (), f'expected the key "{key[0]}" in a "{kind}" order, found none. Add it.'


def _in_battle(order: orders.Order, view: View, setup: Setup) -> Iterator[Finding]:
    names = {unit.name.lower(): unit.name for unit in view.units}
    if order.unit and order.unit.lower() not in names:
        fix = suggestion(order.unit, names.values())
        yield ("unit",), f"expected the name of one of this side's units, found {shown(order.unit)}. {fix}"
    ours = [man.id for man in view.soldiers]
    for number in order.men:
        if number not in ours:
            yield ("men",), f"expected this side's men, {min(ours)} to {max(ours)}, found {number}. Or name a `unit`."
    width, height = setup.map.size
    places = [(key, getattr(order, key)) for key in _PLACES if hasattr(order, key)]
    for key, (x, y) in places + [("via", place) for place in getattr(order, "via", ())]:
        if not (0 <= x <= width and 0 <= y <= height):
            expected = f"a place on the map, which is {width:g} by {height:g} m"
            yield (key,), f"expected {expected}, found {x:g}, {y:g}. Give metres, two to a tile, and not pixels."
    if use := ORDER_RULES[type(order)].uses:
        named = getattr(order, "explosive", "")
        fit = [name for name, explosive in setup.content.explosives.items() if explosive.use == use]
        if named not in fit:
            fix = suggestion(named, fit)
            yield ("explosive",), f'expected an explosive whose `use` is "{use}", found {shown(named)}. {fix}'
