"""One mission that the player does not lead, fought by the AI in a thread or in a process of its own."""

import contextlib
import itertools
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import NamedTuple

from defilade.battle import warm_up
from defilade.campaign import fighting
from defilade.campaign.tour import Outcome, Tour
from defilade.errors import DefiladeError
from defilade.ui.app import library
from defilade.ui.campaign.replays import replay_of
from defilade.ui.pacing.processes import lower_priority

NICENESS = 10, 9  # added as it starts, and once it is ready. The battle on screen comes first
REPORT_EVERY = 20  # ticks

Ending = Outcome | str  # or why it was called off


class Job(NamedTuple):
    tour: Tour  # a copy
    offer: int
    save: bytes | None


def fight(job: Job, go_on: Callable[[float], bool]) -> Ending | None:
    """`go_on` is told the seconds of battle before each tick. None if it said no."""
    tour, offer, save = job
    if not (match := fighting.resume(tour, offer, fighting.DEPUTY, save, record=True)):
        return tour.offers[offer].called_off
    fighting.fight(match, lambda: not go_on(match.tick * match.setup.content.rules.time.tick))
    if not match.result:
        return None
    outcome = fighting.outcome_of(tour, offer, match)
    with contextlib.suppress(DefiladeError):  # the stage can go on without its replay
        library.store(replay_of(tour.offers[offer], outcome), match.save_replay)
    return outcome


def serve(pipe: Connection) -> None:
    """A battle that fails here is fought again by the window, which can report the fault."""
    ticks = itertools.count()

    def report(seconds: float) -> bool:
        if next(ticks) % REPORT_EVERY == 0:
            pipe.send(float(seconds))  # which raises once the window has gone
        return True

    with contextlib.suppress(Exception):
        lower_priority(NICENESS[0])
        warm_up()
        pipe.send(None)
        lower_priority(NICENESS[1])
        while True:
            pipe.send(fight(pipe.recv(), report))
