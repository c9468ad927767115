"""Orders of every kind, sensible and senseless, for the soak."""

from random import Random
from typing import Any, get_args

from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Point
from defilade.sim.interface import orders
from defilade.sim.interface.views import View

_ABSURD = (0.0, -1.0, -1e9, 1e9, 1e300, float("nan"), float("inf"))


def any_order(view: View, everyone: int, dice: Random) -> orders.Order:
    """Any kind of order. About one value in twenty makes no sense."""

    def senseless() -> bool:
        return dice.random() < 0.05

    def place() -> Point:
        if senseless():
            return dice.choice(_ABSURD), dice.choice(_ABSURD)
        if dice.random() < 0.4:
            near: Any = dice.choice([*view.soldiers, *view.contacts, *view.things])
            spread = dice.choice((0, 3, 15))
            return near.x + dice.uniform(-spread, spread), near.y + dice.uniform(-spread, spread)
        return dice.uniform(0, view.ground.width), dice.uniform(0, view.ground.height)

    def one_of(men: Any) -> int:
        return dice.randint(-2, everyone + 1) if senseless() or not men else dice.choice(men).id

    hurt = [man for man in view.soldiers if man.status != "fit" or man.bleeding]
    values: dict[str, Any] = {
        **{name: place() for name in ("to", "at", "toward")},
        "facing": place() if dice.random() < 0.3 else None,
        "via": tuple(place() for _ in range(dice.choice((0, 0, 0, 1, 3)))),
        "pace": dice.choice(("crawl", "sneak", "walk", "run", "run")),
        "mission": dice.choice(get_args(AirMission)),
        "on": dice.random() < 0.8,
        "formation": dice.choice((None, None, "wedge", "file", "line")),
        "route": dice.choice(("fast", "covered")),
        "exact": dice.random() < 0.3,
        "shape": dice.choice(("line", "perimeter", "scatter")),
        "stance": dice.choice((None, "prone", "kneeling", "standing")),
        "within": dice.choice(_ABSURD) if senseless() else 30.0,
        "explosive": dice.choice([*view.setup.content.explosives, "frag", "frag", "smoke", "no such thing"]),
        "fire": dice.choice((None, "hold", "return", "free", "free")),
        "shots": dice.choice((None, "snap", "normal", "aimed")),
        "code": dice.choice("AB"),
        "leader": one_of(view.soldiers),
        "ward": one_of(view.soldiers),
        "target": one_of(view.contacts),
        "patient": one_of(hurt),
        "body": one_of([*hurt, *view.contacts]),
        "queue": dice.random() < 0.2,
        "go_code": dice.choice("AB") if dice.random() < 0.1 else None,
    }
    if dice.random() < 0.25:
        values["unit"] = "Nobody" if senseless() else dice.choice(view.units).name
    else:
        values["men"] = tuple(one_of(view.soldiers) for _ in range(dice.randint(0, 4)))
    kind = dice.choice([*get_args(orders.Order), orders.Move, orders.Move, orders.Assault])
    if kind in (orders.Withdraw, orders.Ceasefire) and dice.random() > 0.1:  # or most battles would end at once
        kind = orders.Move
    order: orders.Order = kind(**{name: value for name, value in values.items() if name in kind.__dataclass_fields__})
    return order
