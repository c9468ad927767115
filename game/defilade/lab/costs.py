"""What a batch will cost, said before it starts."""

import time
from statistics import median

from defilade.battle import Commanders, Match
from defilade.content.catalogue import Setup
from defilade.jit.helpers import processors
from defilade.lab.comparing import counted

_FEWEST_TIMED = 20  # battles: fewer are over too soon to be worth timing one
_PATIENCE = 2.0  # seconds of timing, after which the rest of the battle is reckoned from its time limit
_FEWEST_TICKS = 20
_STALL = 100  # times the usual tick: a longer one was loading a kernel


def cost(setup: Setup, ai: Commanders, battles: int, jobs: int | None, scheduler: str | None) -> str:
    at_once = jobs if scheduler is not None else min(jobs or processors(), battles)
    words = f"{counted(battles, 'battle')}, " + (f"{at_once} at a time" if at_once else "shared among the cluster")
    if battles < _FEWEST_TIMED or (seconds := _seconds_a_battle(setup, ai)) is None:
        return f"{words}."
    if scheduler is not None:
        return f"{words}: roughly {_span(seconds * battles)} of work for one core like this machine's."
    return f"{words}: roughly {_span(seconds * battles / min(at_once or 1, processors()))}."


def _seconds_a_battle(setup: Setup, ai: Commanders) -> float | None:
    match, ticks = Match.start(setup, 0, ai), list[float]()
    deadline = time.monotonic() + _PATIENCE
    try:
        while not match.result and (len(ticks) < _FEWEST_TICKS or time.monotonic() < deadline):
            began = time.perf_counter()
            match.step()
            ticks.append(time.perf_counter() - began)
    except Exception:  # the batch will report it, with the command that repeats it
        return None
    longest = _STALL * median(ticks)
    spent = sum(min(tick, longest) for tick in ticks)
    return spent if match.result else spent * max(1.0, match.view(None).time_limit / len(ticks))


def _span(seconds: float) -> str:
    size, unit = (1, "second") if seconds < 90 else (60, "minute") if seconds < 5400 else (3600, "hour")
    return counted(max(1, round(seconds / size)), unit)
