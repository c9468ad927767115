"""pydantic's errors, in a modder's words."""

import re

from pydantic_core import ErrorDetails

from defilade.content.mods import advice
from defilade.content.mods.measures import Measures, how_to_write
from defilade.content.problems import shown, suggestion
from defilade.rules.units import COSINE, ROUNDS_A_TICK, TICKS, Unit

_EXPECTED = {
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_parsing_size": "a whole number of ordinary size",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "string_type": "text in quotes",
    "string_too_short": "some text",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
    "greater_than": "more than {gt:,g}",
    "greater_than_equal": "{ge:,g} or more",
    "less_than": "less than {lt:,g}",
    "less_than_equal": "at most {le:,g}",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
    "missing": "a longer list",
}
_FIXES = {
    "int_parsing": "Write it in digits, with no unit.",
    "int_from_float": "Round it.",
    "float_parsing": "Write it in digits, with no unit.",
    "greater_than": "Raise it.",
    "greater_than_equal": "Raise it.",
    "less_than": "Lower it.",
    "less_than_equal": "Lower it.",
    "too_short": "Add to it.",
    "too_long": "Shorten it.",
    "missing": "Add what it lacks.",
}
_LIMITS = ("greater_than", "greater_than_equal", "less_than", "less_than_equal")
_NOT_A_NUMBER = ("int_type", "int_parsing", "float_type", "float_parsing")


def explain(error: ErrorDetails, measures: Measures | None = None) -> str:
    context, found = error.get("ctx", {}), error["input"]
    numeric = error["type"] in (*_LIMITS, *_NOT_A_NUMBER, "int_from_float")
    if numeric and measures and (unit := measures.unit_at(error["loc"])):
        return _with_unit(error, unit, measures)
    if error["type"] == "value_error" and (fix := advice.for_wrong_value(error["loc"], found)):
        return f"{context['error']}, found {shown(found)}. {fix}"
    if error["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"]) or re.findall(r"\w+", context["expected"])
        fix = advice.for_unknown_word(error["loc"], found, choices) or suggestion(found, choices)
        listed = f"one of {', '.join(choices)}" if fix.startswith("Did") and len(choices) < 13 else "a known word"
        return f"expected {listed}, found {shown(found)}. {fix}"
    if error["type"] in _EXPECTED:
        expected, fix = _EXPECTED[error["type"]].format(**context), _FIXES.get(error["type"], "")
        if error["type"] == "less_than_equal" and context["le"] == 1:
            fix = "It is a share: write 0.05 for 5%."
        return f"expected {expected}, found {shown(found)}. {fix}".strip()
    reason = str(context["error"]) if "error" in context else error["msg"].replace("Input should be", "expected")
    return f"{reason}." if isinstance(found, dict) else f"{reason}, found {shown(found)}."


def _with_unit(error: ErrorDetails, unit: Unit, measures: Measures) -> str:
    kind, value, written = error["type"], error["input"], measures.written.get(error["loc"])
    expected = _EXPECTED[kind].format(**error.get("ctx", {}))
    expected += f" {unit.name}" if kind in _LIMITS or unit is COSINE else f" of {unit.name}"
    found = f"{shown(written)}, which comes to {value:,g}" if written else shown(value)
    fix = how_to_write(unit) if kind in _NOT_A_NUMBER else _FIXES[kind]
    if unit is TICKS and kind == "int_from_float":
        fix = f'A tick is {measures.tick:g} s. If you mean seconds, write "{value} s".'
    elif unit is TICKS and written:
        fix = f"A tick is {measures.tick:g} s. {fix}"
    elif unit is ROUNDS_A_TICK and written:
        fix = f"One round a tick is {60 / measures.tick:g} rpm. {fix}"
        fix += " For slower fire, set `modes` and `cycle`." * (kind == "greater_than_equal")
    elif unit in (ROUNDS_A_TICK, COSINE) and kind == "less_than_equal":
        meant, symbol = ("degrees", "deg") if unit is COSINE else ("rounds a minute", "rpm")
        fix = f'If you mean {meant}, write "{value} {symbol}".'
    return f"expected {expected}, found {found}. {fix}"
