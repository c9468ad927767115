"""pydantic's errors, in a modder's words."""

import re

from pydantic_core import ErrorDetails

from defilade.content.problems import shown, suggestion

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


def explain(error: ErrorDetails) -> str:
    context, found = error.get("ctx", {}), error["input"]
    if error["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"]) or re.findall(r"\w+", context["expected"])
        fix = suggestion(found, choices)
        listed = f"one of {', '.join(choices)}" if fix.startswith("Did") and len(choices) < 13 else "a known word"
        return f"expected {listed}, found {shown(found)}. {fix}"
    if error["type"] in _EXPECTED:
        expected, fix = _EXPECTED[error["type"]].format(**context), _FIXES.get(error["type"], "")
        if error["type"] == "less_than_equal" and context["le"] == 1:
            fix = "It is a share: write 0.05 for 5%."
        return f"expected {expected}, found {shown(found)}. {fix}".strip()
    reason = str(context["error"]) if "error" in context else error["msg"].replace("Input should be", "expected")
    return f"{reason}." if isinstance(found, dict) else f"{reason}, found {shown(found)}."
