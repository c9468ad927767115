"""A mypy plugin that lets `sum` add only whole numbers wherever results must repeat.

Python 3.12 began to make up for rounding in `sum`, so the same floats give another total than in 3.11.
"""

from collections.abc import Callable

from mypy.checker import TypeChecker
from mypy.errorcodes import ErrorCode
from mypy.plugin import FunctionSigContext, Plugin
from mypy.subtypes import is_proper_subtype
from mypy.types import FunctionLike

# These decide no battle and no map. Every other package is checked, so a new one is too.
EXEMPT = ("defilade.cli.", "defilade.lab.", "defilade.paint.", "defilade.ui.")
FLOAT_SUM = ErrorCode("float-sum", "Check that sum() adds only whole numbers", "General")
MESSAGE = "sum() of floats varies with the Python version. Use math.fsum or a loop, or show that they are ints"


class WholeSums(Plugin):
    # Not `get_function_hook`: an error there only makes mypy try the next overload.
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _check if fullname == "builtins.sum" else None


def _check(call: FunctionSigContext) -> FunctionLike:
    checker = call.api
    assert isinstance(checker, TypeChecker)
    if call.args and not f"{checker.tree.fullname}.".startswith(EXEMPT):
        terms = [checker.analyze_iterable_item_type(items)[1] for items in call.args[0]]
        terms += [checker.get_expression_type(start) for starts in call.args[1:] for start in starts]
        whole = checker.named_type("builtins.int")
        if not all(is_proper_subtype(term, whole) for term in terms):  # "proper" refuses `Any`, which may be a float
            checker.fail(MESSAGE, call.context, code=FLOAT_SUM)
    return call.default_signature


def plugin(version: str) -> type[Plugin]:
    return WholeSums
