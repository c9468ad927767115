"""The docstring under each field of a model. pydantic would read them all at import, which slows every start."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel


@cache
def descriptions(model: type[BaseModel]) -> dict[str, str]:
    """By the key that a mod writes."""
    found: dict[str, str] = {}
    for owner in reversed(model.__mro__):
        if issubclass(owner, BaseModel) and owner is not BaseModel:
            found |= _documented(owner.__module__).get(owner.__name__, {})
    return {info.alias or name: found[name] for name, info in model.model_fields.items() if name in found}


def describe(schema: dict[str, Any], model: type[BaseModel]) -> None:
    for key, words in descriptions(model).items():
        schema["properties"][key]["description"] = words


@cache
def _documented(module: str) -> dict[str, dict[str, str]]:
    """By class and field."""
    found: dict[str, dict[str, str]] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(words))):
                        found.setdefault(node.name, {})[name] = inspect.cleandoc(words)
    return found
