"""What must hold on every tick of every battle, judged from all-seeing views."""

import math
from collections.abc import Iterator

from defilade.rules.definition import Point
from defilade.sim.interface.events import Fired
from defilade.sim.interface.views import Soldier, Thing, View
from defilade.terrain.ground import Ground, distance

STACKED, STACKED_TICKS = 0.3, 12  # two men at rest may be this many metres apart for only so long
_GONE = ("dead", "surrendered", "fled", "left")


class Invariants:
    """Shown each tick's view in turn."""

    def __init__(self, first: View) -> None:
        rules = first.setup.content.rules
        self._ground, self._weapons = first.ground, first.setup.content.weapons
        self._stride = max(rules.movement.pace.values()) * rules.time.tick * 2 + 2 * rules.soldiers.spacing
        self._before, self._checked = {man.id: man for man in first.soldiers}, False
        self._stacked: dict[tuple[int, int], int] = {}

    def faults(self, now: View, deployed: tuple[str, ...] = ()) -> list[str]:
        """The men of the `deployed` sides may have been put down anywhere since the last view."""
        found, firers = [], {event.shooter for event in now.events if isinstance(event, Fired)}
        for man in now.soldiers:
            was = self._before.pop(man.id, None)
            if self._checked and was == man and man.id not in firers:  # he was sound a tick ago
                continue
            was = man if was is None or _flown(was, man, now) else was  # then he has no past to be judged by
            for fault in (*self._of_state(man), *self._of_change(was, man, man.id in firers, man.side in deployed)):
                found.append(f"man {man.id} {fault}: {man.doing}, {was.x, was.y} to {man.x, man.y}")
        found += [f"man {number} has vanished" for number in self._before]
        found += [f"helicopter {it.id} {fault}" for it in now.things if it.aircraft for fault in _of_aircraft(it)]
        self._before, self._checked = {man.id: man for man in now.soldiers}, True
        self._stacked = {pair: self._stacked.get(pair, 0) + 1 for pair in _stacked(now)}
        found += [f"men {pair} are stacked" for pair, lasted in self._stacked.items() if lasted > STACKED_TICKS]
        if not now.result and now.tick > now.time_limit + now.setup.content.rules.time.beat:
            found.append("the battle has outlasted its time limit")
        return found

    def _of_state(self, man: Soldier) -> Iterator[str]:
        ground, (across, down) = self._ground, man.facing
        if not ground.pace(man.x, man.y) > 0:
            yield "is inside a wall or off the map"
        if not abs(across * across + down * down - 1) < 2e-6:
            yield "has no facing"
        if min(man.rounds, man.spare, *man.explosives.values()) < 0:
            yield "has less than nothing"
        if man.rounds > self._weapons[man.weapon].magazine:
            yield "has overfilled his weapon"
        if not (0 <= man.suppression <= 1 and 0 <= man.will <= 1 and 0 <= man.fatigue <= 1):
            yield "has a gauge out of range"
        for name, share in man.gauges:
            if not 0 <= share <= 1:
                yield f"has a gauge out of range ({name})"
        if not man.doing:
            yield "has nothing on his card"
        for x, y in man.route:
            if not (0 <= x < ground.width and 0 <= y < ground.height):
                yield "has a route to nowhere"
        if man.status != "fit" and (man.pace or man.order or man.later or man.route):
            yield "acts while out of action"

    def _of_change(self, was: Soldier, man: Soldier, fired: bool, deployed: bool) -> Iterator[str]:
        start, end = (was.x, was.y), (man.x, man.y)
        if was.status != "fit":  # he may be dragged or carried
            if fired:
                yield "fires while out of action"
            if was.status in _GONE and man.status != was.status:
                yield "has come back"
        elif start != end and not deployed:
            if not distance(start, end) <= self._stride:
                yield "has jumped"
            elif self._ground.holds(*end) and _walled_off(self._ground, start, end):
                yield "has gone through a wall"


def _flown(was: Soldier, man: Soldier, view: View) -> bool:
    """He has been pulled aboard, killed aboard or thrown from a wreck."""
    own = [it for it in view.things if it.kind == "helicopter" and it.side == man.side]
    if was.status == "left":
        return any(man.status == "dead" or it.state == "wreck" for it in own)
    return man.status == "left" and any(distance((it.x, it.y), (man.x, man.y)) < 1 for it in own)


def _of_aircraft(thing: Thing) -> Iterator[str]:
    if not (math.isfinite(thing.x + thing.y + thing.height) and thing.height >= 0):
        yield "is nowhere, or under the ground"
    elif thing.state in ("ground", "wreck") and thing.height:
        yield "has come to rest in the air"
    if not 0 <= thing.share <= 1:
        yield "has a gauge out of range"


def _walled_off(ground: Ground, start: Point, end: Point) -> bool:
    """A man who rounds a corner within a tick has a blocked chord too, so look for any short way between the two."""
    if ground.walk_cost(start, end) is not None:
        return False
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    bends = ((x + across / 4, y + down / 4) for across in range(-5, 6) for down in range(-5, 6))
    return not any(
        ground.walk_cost(start, bend) is not None and ground.walk_cost(bend, end) is not None for bend in bends
    )


def _stacked(view: View) -> Iterator[tuple[int, int]]:
    resting = sorted([(man.x, man.y, man.id) for man in view.soldiers if man.status == "fit" and man.pace is None])
    for index, (x, y, man) in enumerate(resting):
        for other_x, other_y, other in resting[index + 1 :]:
            if other_x - x >= STACKED:
                break
            if distance((x, y), (other_x, other_y)) < STACKED:
                yield min(man, other), max(man, other)
