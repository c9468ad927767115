"""Views and events as JSON data, with every field under its name."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter

from defilade.sim.interface.events import Event
from defilade.sim.interface.orders import Order, order_data

_EVENTS = {kind.__name__.lower(): kind for kind in get_args(Event)}


def plain(value: Any, places: int | None = None) -> Any:
    """Floats are rounded to so many decimal `places`, except in orders and in what the map defines."""
    if isinstance(value, float):
        return value if places is None else round(value, places)
    if type(value) is tuple and places is not None:  # most are places and routes, so those are spared a call
        return [round(item, places) if type(item) is float else plain(item, places) for item in value]
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (tuple, list)):
        items = [plain(item, places) for item in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    if isinstance(value, Order):
        return order_data(value)
    if isinstance(value, Mapping):
        return {key: plain(item, places) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), places) for field in fields(value)}
    return plain(value.item(), places)  # one of numpy's numbers


def typed(kind: Any, data: object) -> Any:
    return _adapter(kind).validate_python(data)


def plain_events(events: Iterable[Event], places: int | None = None) -> list[list[Any]]:
    return [[type(event).__name__.lower(), plain(event, places)] for event in events]


def typed_events(data: list[list[Any]]) -> tuple[Event, ...]:
    return tuple(typed(_EVENTS[kind], event) for kind, event in data)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
