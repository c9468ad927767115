"""A bot of your own, measured against the game's AIs on the same seeds.

python examples/fire_and_move.py [BATTLE] [RUNS]

Its teams make for the objective in short bounds. Once the enemy is found, one team keeps his head down while the
others go on, and they assault when they are close.
"""

import math
import os
import sys
from collections.abc import Iterator

from defilade import Assault, Move, Order, Soldier, Suppress, View, run_lab

BOUND, CLOSE, REACH = 30.0, 40.0, 150.0  # metres

Point = tuple[float, float]


class FireAndMove:
    def __init__(self) -> None:
        self.suppressing: Point | None = None  # a bot keeps its own memory; each lab battle gets a fresh copy

    def orders(self, view: View) -> Iterator[Order]:
        """Asked once a second. The view holds only what this side's men have seen or heard."""
        teams: dict[str, list[Soldier]] = {}
        for man in view.soldiers:
            if man.status == "fit":
                teams.setdefault(man.unit, []).append(man)
        wanted = [held.objective.centre for held in view.objectives if held.side != view.side]
        enemies = [(contact.x, contact.y) for contact in view.contacts if contact.status == "fit"]
        for number, men in enumerate(teams.values()):
            here, ids = (men[0].x, men[0].y), tuple(man.id for man in men)
            near = [enemy for enemy in enemies if math.dist(here, enemy) < REACH]
            if number == 0 and len(teams) > 1 and near:
                target = min(near, key=lambda enemy: math.dist(here, enemy))
                # An order given again starts again, so give one only when something has changed.
                if self.suppressing is None or math.dist(target, self.suppressing) > 10:
                    self.suppressing = target
                    yield Suppress(men=ids, at=target)
            elif wanted and (is_idle(men) or (number == 0 and self.suppressing)):
                if number == 0:
                    self.suppressing = None
                yield advance(ids, here, min(wanted, key=lambda goal: math.dist(here, goal)), bool(near))


def is_idle(men: list[Soldier]) -> bool:
    """It does not wait for stragglers."""
    return sum(bool(man.route or man.later) for man in men) <= len(men) // 3


def advance(men: tuple[int, ...], here: Point, goal: Point, in_contact: bool) -> Order:
    left = math.dist(here, goal)
    if left <= CLOSE:
        return Assault(men=men, to=goal)
    to = (here[0] + (goal[0] - here[0]) * BOUND / left, here[1] + (goal[1] - here[1]) * BOUND / left)
    return Move(men=men, to=to, pace="run" if in_contact else "walk", facing=goal)


def main(battle: str = "hamlet", runs: str = "20") -> None:
    for name, commander in {"FireAndMove": FireAndMove(), "rush": "rush", "regular": "regular"}.items():
        (result,) = run_lab(battle, runs=int(runs), ai={"blue": commander}, jobs=os.cpu_count() or 1)
        for run in result.battles:
            if run.error:
                sys.exit(f"Seed {run.seed} crashed. {run.error}")
        lost = sum(run.sides["blue"].casualties for run in result.battles) / result.runs
        print(f"{name:12} wins {result.wins['blue']} of {result.runs} as blue, and loses {lost:.1f} men a battle")


if __name__ == "__main__":  # the lab's workers import this file
    main(*sys.argv[1:])
