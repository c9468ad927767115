"""The arguments of the public API, in whatever form a Python user passes them. A wrong one raises DefiladeError."""

import operator
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from defilade.errors import DefiladeError


def plain(value: Any) -> Any:
    """numpy's numbers and arrays, as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def whole(name: str, value: Any, least: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise _wrong(name, "a whole number", value) from None
    if least is not None and number < least:
        raise _wrong(name, f"{least} or more", number)
    return number


def real(name: str, value: object) -> float:
    if not isinstance(value, Real):
        raise _wrong(name, "a number", value)
    return float(value)


def checked_path(name: str, value: object) -> str | Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong(name, "a name or a path", value)
    return value if isinstance(value, str) else Path(os.fsdecode(value))


def checked_paths(name: str, values: object) -> list[str | Path]:
    several = isinstance(values, Iterable) and not isinstance(values, str | bytes)
    return [] if values is None else [checked_path(name, value) for value in (values if several else [values])]  # type: ignore[attr-defined]


def checked_table(name: str, value: object) -> dict[str, Any]:
    if value is not None and not (isinstance(value, Mapping) and all(isinstance(key, str) for key in value)):
        raise _wrong(name, "a dict with text for its keys", value)
    return {key: plain(item) for key, item in value.items()} if value else {}


def _wrong(name: str, expected: str, value: object) -> DefiladeError:
    return DefiladeError(f"`{name}` must be {expected}, not {value!r:.80}.")
