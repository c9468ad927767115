"""Every order that the player can give, as a button: its key, its words, what it needs pointing at, what it sends."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import TYPE_CHECKING, Literal, TypeVar

from defilade.rules.aircraft import AirMission
from defilade.rules.definition import Pace, Point, Stance
from defilade.rules.gear import Explosive
from defilade.sim.interface import orders
from defilade.sim.interface.orders import FirePolicy, GoCode, Order, ShotPolicy
from defilade.sim.interface.views import Soldier, View
from defilade.sim.registry import ORDER_RULES
from defilade.terrain.ground import centre

if TYPE_CHECKING:
    from defilade.sim.state.order_rule import OrderRule

T = TypeVar("T")
Needs = Literal["nothing", "place", "enemy", "friend", "body", "friend and place"]

STANCES: tuple[Stance | None, ...] = (None, "prone", "kneeling", "standing")
FIRE: tuple[FirePolicy, ...] = ("free", "hold", "return")
SHOTS: tuple[ShotPolicy, ...] = ("normal", "aimed", "snap")
CODES: tuple[GoCode, ...] = ("A", "B", "C")


@dataclass(frozen=True)
class Aim:
    """Who is told, and what the player pointed at."""

    men: Sequence[Soldier]
    at: Point = (0, 0)
    facing: Point | None = None
    man: int = -1
    explosive: str = ""


@dataclass(frozen=True)
class Command:
    id: str  # also the name of its action, under which the settings store another key
    key: str  # by default
    label: str
    description: str  # in the table of keys
    tip: str
    needs: Needs
    order: type
    make: Callable[[Aim], Order] | None  # None holds the next order for `code`
    uses: Callable[[Explosive], bool] | None = None  # which of the explosives that its order can name
    setting: Callable[[Aim], str] | None = None  # the label of a button that steps through settings
    code: GoCode | None = None
    faces: bool = False  # a drag sets the facing
    mission: AirMission | None = None  # of the helicopter that it calls

    @property
    def prompt(self) -> str:
        return {"place": "a place", "enemy": "a spotted enemy", "body": "a fallen man"}.get(
            self.needs, "one of your men"
        )

    @property
    def side_wide(self) -> bool:
        """It needs nobody selected."""
        return self.order in (orders.Go, orders.Withdraw, orders.Ceasefire)

    @property
    def rule(self) -> "OrderRule":
        return ORDER_RULES[self.order]

    def switched_off(self, view: View) -> list[str]:
        """The modules that it needs and does not have."""
        return [module for module in self.rule.modules if not getattr(view.setup.content.rules.on, module)]

    def allowed(self, view: View) -> bool:
        return not self.switched_off(view)

    def stock(self, view: View, men: Sequence[Soldier]) -> list[str]:
        """The kinds of explosive that it could use, of those that the men carry."""
        kinds = dict.fromkeys(kind for man in men for kind, count in man.explosives.items() if count)
        return [
            kind
            for kind in kinds
            if (it := view.setup.content.explosives[kind]).use == self.rule.uses and (not self.uses or self.uses(it))
        ]


def after(options: Sequence[T], current: T) -> T:
    return options[(options.index(current) + 1) % len(options)] if current in options else options[0]


def ceasefire_label(view: View) -> str:
    """The one order offers, accepts, or lets a beaten enemy go."""
    if view.resolve.enemy in ("withdrawing", "routed"):
        return "Let them go"
    return "Accept" if view.resolve.ceasefire not in (None, view.side) else "Ceasefire"


def _move(id_: str, key: str, pace: Pace, tip: str) -> Command:
    def make(aim: Aim) -> Order:
        return orders.Move(to=aim.at, pace=pace, facing=aim.facing)

    return Command(
        id_, key, id_.title(), id_.title(), f"{tip} Drag to set their facing.", "place", orders.Move, make, faces=True
    )


def _throw(id_: str, key: str, description: str, tip: str, uses: Callable[[Explosive], bool]) -> Command:
    def make(aim: Aim) -> Order:
        return orders.Throw(explosive=aim.explosive, at=aim.at)

    return Command(id_, key, id_.title(), description, tip, "place", orders.Throw, make, uses)


def _ambush(aim: Aim) -> Order:
    return orders.Ambush(toward=aim.at, within=max(3.0, math.dist(centre([(m.x, m.y) for m in aim.men]), aim.at)))


def _call(mission: AirMission, key: str, label: str, tip: str) -> Command:
    def make(aim: Aim) -> Order:
        return orders.CallHelicopter(at=aim.at, mission=mission, toward=aim.facing)

    return Command(
        mission, key, label, f"Call a helicopter: {label.lower()}", f"A man with a radio calls {tip}", "place",
        orders.CallHelicopter, make, faces=mission == "gun-run", mission=mission,
    )  # fmt: skip


def _wait(code: GoCode) -> Command:
    key, tip = f"shift+f{CODES.index(code) + 1}", f"Their next order waits for go-code {code}."
    return Command(
        f"wait-{code}", key, f"Wait {code}", f"Wait for go-code {code}", tip, "nothing", NoneType, None, code=code
    )


def _go(code: GoCode) -> Command:
    key, tip = f"f{CODES.index(code) + 1}", f"Start everyone who waits for {code}."
    return Command(
        f"go-{code}",
        key,
        f"Go {code}",
        f"Give go-code {code}",
        tip,
        "nothing",
        orders.Go,
        lambda _: orders.Go(code=code),
    )


# fmt: off
PAGES: dict[str, tuple[Command, ...]] = {
    "Fight": (
        _move("move", "q", "walk", "Walk there as teams. On contact they come on line, and later go on by bounds."),
        _move("run", "w", "run", "Run there, whatever is fired at them. It is loud and tiring."),
        _move("crawl", "e", "crawl", "Crawl there: slow, low and hard to see."),
        Command("fire", "a", "Fire", "Fire", "Shoot at one spotted man. Several men concentrate their fire.", "enemy",
                orders.Fire, lambda aim: orders.Fire(target=aim.man)),
        Command("suppress", "s", "Suppress", "Suppress",
                "Keep firing at a place, to pin whoever is there. A man with no line to it finds a position.", "place",
                orders.Suppress, lambda aim: orders.Suppress(at=aim.at)),
        Command("watch", "d", "Watch", "Watch", "Watch an arc, ready to fire first.", "place",
                orders.Watch, lambda aim: orders.Watch(toward=aim.at)),
        _throw("smoke", "z", "Throw smoke", "The nearest man who has smoke throws it.", lambda kind: kind.smoke > 0),
        _throw("grenade", "x", "Throw a grenade", "The nearest man who has a grenade throws it.",
               lambda kind: not (kind.smoke or kind.light)),
        Command("stance", "c", "Stance", "Stance",
                "The stance that they keep: their own choice, prone, kneeling or standing.", "nothing",
                orders.TakeStance, lambda aim: orders.TakeStance(stance=after(STANCES, aim.men[0].kept)),
                setting=lambda aim: (aim.men[0].kept or "stance").title()),
        Command("assault", "r", "Assault", "Assault",
                "Run at a place, stopping to grenade and shoot whoever is close.", "place",
                orders.Assault, lambda aim: orders.Assault(to=aim.at)),
        Command("ambush", "f", "Ambush", "Ambush",
                "Lie low, and hold fire until an enemy is as close as the place that you click.", "place",
                orders.Ambush, _ambush),
        Command("halt", "h", "Halt", "Halt", "Stop on the spot, and forget every order.", "nothing",
                orders.Halt, lambda _: orders.Halt()),
    ),
    "Team": (
        _move("sneak", "t", "sneak", "Go there crouched and quiet."),
        Command("fall-back", "g", "Fall back", "Fall back", "Get back to a place, facing the enemy. Pinned men crawl.",
                "place", orders.FallBack, lambda aim: orders.FallBack(to=aim.at)),
        Command("bound", "b", "Bound", "Bound", "Rush from cover to cover, half moving while half fire.", "place",
                orders.Bound, lambda aim: orders.Bound(to=aim.at, facing=aim.facing), faces=True),
        Command("patrol", "p", "Patrol", "Patrol", "Walk to a place and back, again and again.", "place",
                orders.Patrol, lambda aim: orders.Patrol(to=aim.at)),
        Command("follow", "o", "Follow", "Follow", "Keep in file behind a man.", "friend",
                orders.Follow, lambda aim: orders.Follow(leader=aim.man)),
        Command("hide", "ctrl+i", "Hide", "Hide", "Get out of sight, and fire only at an enemy who is on top of them.",
                "nothing", orders.Hide, lambda _: orders.Hide()),
        Command("line-up", "j", "Line", "Form a line", "Form a line that faces a place.", "place",
                orders.Form, lambda aim: orders.Form(shape="line", facing=aim.at)),
        Command("perimeter", "k", "Perimeter", "Form a perimeter", "Form a ring that faces outwards.", "nothing",
                orders.Form, lambda _: orders.Form(shape="perimeter")),
        Command("scatter", "u", "Scatter", "Scatter", "Spread out at once.", "nothing",
                orders.Form, lambda _: orders.Form(shape="scatter")),
        Command("fire-policy", "y", "Fire rule", "Fire rule",
                "Standing order: fire freely, hold fire, or only return fire.", "nothing",
                orders.StandingOrders, lambda aim: orders.StandingOrders(fire=after(FIRE, aim.men[0].fire)),
                setting=lambda aim: f"{aim.men[0].fire.title()} fire"),
        Command("shot-policy", "n", "Shots", "Normal, aimed or snap shots",
                "Standing order: normal shots, slow aimed ones, or quick snap shots.", "nothing",
                orders.StandingOrders, lambda aim: orders.StandingOrders(shots=after(SHOTS, aim.men[0].shots)),
                setting=lambda aim: f"{aim.men[0].shots.title()} shot"),
        Command("deploy", "ctrl+p", "Deploy", "Deploy",
                "Before the battle starts, place them anywhere in the marked zone.", "place",
                orders.Deploy, lambda aim: orders.Deploy(to=aim.at, facing=aim.facing), faces=True),
    ),
    "Kit": (
        Command("aid", "i", "First aid", "First aid", "The best two of them go and bandage a man.", "friend",
                orders.Aid, lambda aim: orders.Aid(patient=aim.man)),
        Command("drag", "ctrl+g", "Drag", "Drag a man", "Click a downed man, then the place to drag him to.",
                "friend and place", orders.Drag, lambda aim: orders.Drag(patient=aim.man, to=aim.at)),
        Command("guard", "ctrl+b", "Guard", "Guard a man",
                "The nearest of them stays beside a man, and may take a hit that was meant for him.", "friend",
                orders.Guard, lambda aim: orders.Guard(ward=aim.man)),
        Command("scavenge", "ctrl+s", "Search", "Search a body",
                "Take a fallen man's rounds if they fit, or else his weapon.", "body",
                orders.Scavenge, lambda aim: orders.Scavenge(body=aim.man)),
        _throw("flare", "ctrl+f", "Throw a flare", "Light an area at night.",
               lambda kind: kind.light > 0 and not kind.smoke),
        Command("trap", "ctrl+t", "Set trap", "Set a trap",
                "Set a trap; drag to aim a claymore. Press again for another kind.", "place",
                orders.SetTrap, lambda aim: orders.SetTrap(explosive=aim.explosive, at=aim.at, facing=aim.facing),
                faces=True),
        Command("disarm", "ctrl+d", "Disarm", "Disarm a trap", "Disarm an enemy trap that has been found.", "place",
                orders.Disarm, lambda aim: orders.Disarm(at=aim.at)),
        Command("mortars", "m", "Mortars", "Call mortars",
                "A man with a radio calls a barrage. A ranging round comes first.", "place",
                orders.CallMortars, lambda aim: orders.CallMortars(at=aim.at)),
        Command("push", "ctrl+u", "Push", "Push, or ease off",
                "They spend will, and then stamina, for one more die on each shot and check. Press again to stop.",
                "nothing", orders.Push, lambda aim: orders.Push(on=not all(man.pushing for man in aim.men)),
                setting=lambda aim: "Ease off" if all(man.pushing for man in aim.men) else "Push"),
        Command("demand", "ctrl+e", "Demand", "Demand surrender", "Call on a spotted man within earshot to surrender.",
                "enemy", orders.DemandSurrender, lambda aim: orders.DemandSurrender(target=aim.man)),
    ),
    "Air": (
        _call("lift-in", "ctrl+1", "Lift in", "in the next load of men who are waiting to be flown."),
        _call("lift-out", "ctrl+2", "Lift out", "a helicopter to take off the men who are near its zone."),
        _call("dust-off", "ctrl+3", "Dust-off", "a helicopter for the wounded. Friends bring those who are near."),
        _call("resupply", "ctrl+4", "Resupply", "a helicopter with ammunition for the men near its zone."),
        _call("gun-run", "ctrl+5", "Gun run", "a gunship. Drag along its line. It fires only at men who have been "
              "seen, and hurts friends too, unless smoke marks them."),
    ),
    "Side": (
        *map(_wait, CODES),
        *map(_go, CODES),
        Command("withdraw", "ctrl+x", "Withdraw", "Withdraw the whole side",
                "The whole side breaks off, and leaves with the wounded that it can reach. It asks first.", "nothing",
                orders.Withdraw, lambda _: orders.Withdraw()),
        Command("ceasefire", "ctrl+y", "Ceasefire", "Offer or accept a ceasefire",
                "Offer or accept a ceasefire, which is judged as if time had run out; or let a beaten enemy go.",
                "nothing", orders.Ceasefire, lambda _: orders.Ceasefire()),
    ),
}
# fmt: on
COMMANDS = {command.id: command for page in PAGES.values() for command in page}
