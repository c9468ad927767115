"""The scenarios that the menus list, and their order."""

import math

from defilade.content.catalogue import Content

TUTORIAL = "tutorial"


def is_drill(id_: str) -> bool:
    return id_.startswith("drill-")


def in_order(content: Content) -> list[str]:
    """Every scenario but the tutorial, by `menu_order` and then as they were loaded. The drills come last."""

    def rank(id_: str) -> tuple[bool, float]:
        order = content.scenarios[id_].menu_order
        return is_drill(id_), math.inf if order is None else order

    return sorted((id_ for id_ in content.scenarios if id_ != TUTORIAL), key=rank)
