"""Copies of definitions whose fields are quick to read.

pydantic gives its models a `__getattr__`, and Python 3.11 reads every attribute of such a class several times slower.
"""

from functools import cache, cached_property
from inspect import isfunction
from typing import Any, TypeVar, cast

from defilade.rules.bodies.body import Body
from defilade.rules.definition import Definition

D = TypeVar("D", bound=Definition)


def unhooked(definition: D) -> D:
    """It has the fields and the methods of its own class, but none of pydantic's. Keep it within the systems."""
    twin = _twin(type(definition))()
    for name in twin.__slots__:
        setattr(twin, name, _copy(getattr(definition, name)))
    return cast(D, twin)


def _copy(value: object) -> object:
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return unhooked(value) if isinstance(value, Definition) and not isinstance(value, Body) else value  # bodies inherit


@cache
def _twin(kind: type[Definition]) -> Any:
    own = {
        name: it for base in reversed(kind.__mro__[: kind.__mro__.index(Definition)]) for name, it in vars(base).items()
    }
    methods = {name: it for name, it in own.items() if isfunction(it) or isinstance(it, property)}
    derived = [name for name, it in own.items() if isinstance(it, cached_property)]
    public = {name: it for name, it in methods.items() if not name.startswith("__")}
    return type(kind.__name__, (), {**public, "__slots__": (*kind.model_fields, *derived)})
