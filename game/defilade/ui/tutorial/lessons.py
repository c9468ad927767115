"""The lessons, in order. In their words, {action} stands for the key that the action has now."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from defilade.sim.interface import orders
from defilade.sim.interface.orders import Order
from defilade.ui.tutorial.attempt import Attempt, Ring

Test = Callable[[Attempt], bool]

# Places on maps/tutorial.tmx.
START = Ring((50, 78), 11)
BRIDGEHEAD = Ring((77, 81), 7)
CORNER = Ring((100, 87), 7)
WALL = Ring((113, 71), 8)
BY_WALL = Ring(WALL.at, 30)  # two teams abreast are wider than the ring
OPEN_GROUND = Ring((144, 73), 7)
TRENCH = Ring((170, 69), 9)
FRONT = 125.0  # metres east, past which nobody is sent before the assault
SENTRY_POST = (176.0, 82.0)
PATIENCE = 30  # seconds of battle with nobody in sight, after which a lesson that needs a target is passed over


def _never(_: Attempt) -> bool:
    return False


def _no_target(attempt: Attempt) -> bool:
    """Men who have wandered off are told to come back instead."""
    return not attempt.foes and attempt.seconds > PATIENCE and attempt.reached(BY_WALL)


def _one_team(attempt: Attempt) -> bool:
    return any(unit.men and set(unit.men) == set(attempt.selected) for unit in attempt.view.units)


@dataclass(frozen=True)
class Lesson:
    title: str
    rule: str  # the one thing that it says
    task: str
    done: Test
    points_at: Ring | Literal["men", "enemy"] | None = None
    button: str = ""  # of the HUD, by name
    team: int | None = None  # whom it is best done with: a team's number, or 0 for anybody
    waits: Test = _never  # the player has done his part, and only time has to pass
    moot: Test = _never  # it can no longer be done
    look: Ring | None = None  # what the camera shows as it begins
    blue: tuple[Order, ...] = ()  # given as it begins, even if it is then skipped
    red: tuple[Order, ...] = ()
    unlocks: tuple[type, ...] = ()  # the orders that are refused before it
    from_wall: bool = False  # it needs the men there
    skippable: bool = True
    plain_manner: bool = False  # it puts the formation and the route back to their defaults


def _sent_to(ring: Ring, pace: str | None = None) -> Test:
    return lambda a: a.gave(orders.Move, lambda move: ring.holds(move.to) and pace in (None, move.pace))


def _suppressing(attempt: Attempt) -> bool:
    return attempt.gave(orders.Suppress, lambda order: TRENCH.holds(order.at))


def _throwing(attempt: Attempt) -> bool:
    return attempt.gave(orders.Throw, lambda order: attempt.view.setup.content.explosives[order.explosive].smoke > 0)


def _bound_for(ring: Ring) -> Test:
    return lambda a: any(man.route and ring.holds(man.route[-1]) for man in a.men)


_FIGHT = Ring((143, 72), 48)

LESSONS = (
    Lesson(
        "Look around",
        "Your patrol is to clear a trench, east of here, and come back.",
        "Move the view with {pan-left} {pan-right} {pan-up} {pan-down}, the window's edge, or a drag with Alt held.",
        lambda a: a.panned > 20,
        TRENCH,
        look=Ring(START.at, 30),
        blue=(orders.StandingOrders(unit="Alpha", fire="hold"), orders.StandingOrders(unit="Bravo", fire="hold")),
        red=tuple(
            order
            for unit in ("Picket", "Sentry")
            for order in (orders.StandingOrders(unit=unit, fire="hold"), orders.Hide(unit=unit))
        ),
    ),
    Lesson(
        "Zoom",
        "The view goes from the whole map down to one man.",
        "Scroll with the wheel or two fingers, or press {zoom-in} or {zoom-out}.",
        lambda a: a.zoomed,
    ),
    Lesson(
        "Pick a team",
        "Men move and fight in teams. Each team's tag gives its name, its fit men and what it is doing.",
        "Click the tag of Alpha or Bravo, or press {team-1} or {team-2}.",
        _one_team,
        "men",
        look=Ring(START.at, 30),
    ),
    Lesson(
        "Select your men",
        "Orders go to whoever is selected. Your men stand on blue circles, and each has a card below.",
        "Drag a box round all of them, or press {everyone}.",
        lambda a: all(man.id in a.selected for man in a.men),
        "men",
        look=Ring((80, 78), 48),
    ),
    Lesson(
        "Move",
        "A right-click does the obvious thing. On the ground, that is to walk there.",
        "Right-click in the ring, across the bridge.",
        _sent_to(BRIDGEHEAD),
        BRIDGEHEAD,
        team=0,
    ),
    Lesson(
        "Formation",
        "A team picks its own: a wedge in the open, a file on tracks, a line to assault. You can overrule it.",
        "The bridge is narrow. Press {formation} until the button says In file.",
        lambda a: a.manner.formation == "file",
        button="formation",
    ),
    Lesson(
        "Route",
        "A fast route is the quickest way. A covered one is slower, and keeps out of the enemy's sight.",
        "Press {route} for a covered route.",
        lambda a: a.manner.route == "covered",
        button="route",
    ),
    Lesson(
        "Start the clock",
        "Nothing happens while the battle is paused. Each team walks the dashed route that it shows.",
        "Press {pause} and let them reach the ring. {faster} and {slower} change the speed.",
        lambda a: a.reached(BRIDGEHEAD) or (a.seconds > 3 and not _bound_for(BRIDGEHEAD)(a)),
        BRIDGEHEAD,
        "pause",
    ),
    Lesson(
        "Run",
        "Running is quick, but loud and easy to see. Crawling {crawl} is the opposite. "
        "Formation and route are back on auto and fast.",
        "Press {run}, then click in the ring.",
        lambda a: _sent_to(CORNER, "run")(a) and (a.reached(CORNER) or not _bound_for(CORNER)(a)) and a.seconds > 2,
        CORNER,
        "run",
        team=0,
        waits=_sent_to(CORNER, "run"),
        plain_manner=True,
    ),
    Lesson(
        "Preview the cover",
        "One good bullet ends a man's fight, so look before you send him.",
        "Hold the right button down in the ring, just behind the wall, and keep it down.",
        lambda a: a.kept_up("previewing", 0.8),
        WALL,
        team=0,
        look=_FIGHT,
    ),
    Lesson(
        "Take cover",
        "Each small ring is a man's spot, and green means well hidden. A wall stops bullets from one side only.",
        "Let go to send them, or right-click behind the wall.",
        lambda a: a.reached(WALL) or (_sent_to(WALL)(a) and a.reached(BY_WALL) and not any(m.route for m in a.men)),
        WALL,
        team=0,
        waits=_bound_for(WALL),
    ),
    Lesson(
        "See what they see",
        "Huts, bamboo and hills block sight. Ground that stays dark cannot be seen from the mouse.",
        "Hold {view-from} and move the mouse along the wall.",
        lambda a: a.kept_up("viewing", 1.5),
        WALL,
    ),
    Lesson(
        "Spot the enemy",
        "Nobody can aim at a man he has not spotted. Men who watch an arc are the first to fire into it.",
        "Press {watch}, then click the trench.",
        lambda a: a.gave(orders.Watch) and bool(a.foes),
        TRENCH,
        "watch",
        team=0,
        waits=lambda a: a.gave(orders.Watch),
        moot=lambda a: a.gave(orders.Watch) and _no_target(a),
        from_wall=True,
        red=(
            orders.Move(unit="Sentry", to=SENTRY_POST, exact=True),
            orders.TakeStance(unit="Sentry", stance="standing", queue=True),
        ),
    ),
    Lesson(
        "Read the odds",
        "An orange diamond is a spotted enemy. His card lists all that counts in the shot: the dice use these odds.",
        "Rest the mouse on him, and read the card.",
        lambda a: a.kept_up("reading", 2.5),
        "enemy",
        waits=lambda a: not a.foes,
        from_wall=True,
        moot=_no_target,
    ),
    Lesson(
        "Fire",
        "Your men have been holding their fire. An order to fire overrides that.",
        "Right-click him.",
        lambda a: a.gave(orders.Fire) and (a.rounds > 0 or a.seconds > 12),
        "enemy",
        team=0,
        waits=lambda a: a.gave(orders.Fire) or not a.foes,
        moot=_no_target,
        from_wall=True,
        unlocks=(orders.Fire, orders.StandingOrders, orders.Ambush, orders.DemandSurrender),
    ),
    Lesson(
        "Pause to think",
        "The trench will answer that. You can stop time whenever you like, and orders still work.",
        "Press {pause}.",
        lambda a: a.paused and a.kept_up("paused", 0.3),
        button="pause",
        red=(
            orders.StandingOrders(unit="Picket", fire="free"),
            orders.StandingOrders(unit="Sentry", fire="free"),
            orders.Suppress(unit="Picket", at=WALL.at),
            orders.TakeStance(unit="Sentry", stance=None),
        ),
    ),
    Lesson(
        "Contact",
        "A walking team that meets the enemy needs no order: its tag says In contact, it comes on line and fires, "
        "and later it goes on by bounds. A running team does not stop.",
        "Rest the mouse on a team's tag, and see how it stands.",
        lambda a: a.kept_up("reading a tag", 1),
        look=_FIGHT,
    ),
    Lesson(
        "Suppress",
        "Near misses pin a man: he hugs his cover and seldom fires back. On your own men, it shows as an amber arc.",
        "Press {team-1} for the gun team, then {suppress}, and click the trench.",
        lambda a: _suppressing(a) and (a.rounds >= 40 or a.seconds > 20),
        TRENCH,
        "suppress",
        team=1,
        waits=_suppressing,
        unlocks=(orders.Suppress,),
        look=_FIGHT,
    ),
    Lesson(
        "Throw smoke",
        "Open ground kills. Smoke stops no bullet, but nobody can aim through it.",
        "Press {team-2} for the rifle team, then {smoke}, and click in the ring.",
        lambda a: _throwing(a) and any(thing.kind == "smoke" and thing.radius > 4 for thing in a.view.things),
        OPEN_GROUND,
        "smoke",
        team=2,
        waits=_throwing,
        unlocks=(orders.Throw,),
        moot=lambda a: not _throwing(a) and not any(man.explosives.get("smoke") for man in a.men),
    ),
    Lesson(
        "Assault",
        "One team fires while the other moves. Assaulting men run in, and grenade whoever is close.",
        "With the rifle team, press {assault} and click the trench.",
        lambda a: a.gave(orders.Assault, lambda order: TRENCH.holds(order.to)),
        TRENCH,
        "assault",
        unlocks=(orders.Assault, orders.Scavenge),
        team=2,
        blue=(orders.StandingOrders(unit="Alpha", fire="free"), orders.StandingOrders(unit="Bravo", fire="free")),
    ),
    Lesson(
        "Take the trench",
        "A raid needs the place to itself for a few seconds. In other battles you hold it until the enemy concedes.",
        "Clear the ring and keep a man in it. As your men close in, halt the gun team: {team-1} then {halt}.",
        lambda a: not a.view.to_visit,
        TRENCH,
        waits=lambda _: True,
        skippable=False,
    ),
    Lesson(
        "The will to go on",
        "Losses, fear and fallen leaders wear a side down. When its will is spent, it breaks off by itself.",
        "Rest the mouse on the meter at the top left.",
        lambda a: a.kept_up("reading the will", 1.5),
        button="will",
    ),
    Lesson(
        "Withdraw",
        "You can pull out at any time, carrying the wounded. It saves men from a lost fight, and brings a raid home.",
        "Press {withdraw}, and confirm it.",
        _never,
        button="withdraw",
        waits=lambda a: a.gave(orders.Withdraw),
        unlocks=(orders.Withdraw,),
        skippable=False,
    ),
)
