"""What a batch will cost, said before it starts."""

import time
from statistics import fmean

from defilade.battle import Commanders, Match
from defilade.content.catalogue import Setup
from defilade.jit.helpers import processors
from defilade.lab.comparing import counted

_FEWEST_TIMED = 20  # battles: fewer are over too soon to be worth timing one
_PATIENCE = 4.0  # seconds of timing, after which the rest of the battle is reckoned from its time limit
_STALL = 0.1  # seconds: most of a longer tick went on loading a kernel, which happens only once


def cost(setup: Setup, ai: Commanders, battles: int, jobs: int | None, scheduler: str | None) -> str:
    at_once = jobs if scheduler is not None else min(jobs or processors(), battles)
    words = f"{counted(battles, 'battle')}, " + (f"{at_once} at a time" if at_once else "shared among the cluster")
    if battles < _FEWEST_TIMED or (seconds := _seconds_a_battle(setup, ai)) is None:
        return f"{words}."
    if scheduler is not None:
        return f"{words}: roughly {_span(seconds * battles)} of work for one core like this machine's."
    return f"{words}: roughly {_span(seconds * battles / min(at_once or 1, processors()))}."


def _seconds_a_battle(setup: Setup, ai: Commanders) -> float | None:
    """Of this thread's time, so that a moment's other work on the machine does not count."""
    match, ticks, spent = Match.start(setup, 0, ai), list[float](), 0.0
    try:
        while not match.result and spent < _PATIENCE:
            began = time.thread_time()
            match.step()
            ticks.append(time.thread_time() - began)
            spent += min(ticks[-1], _STALL)
    except Exception:  # the batch will report it, with the command that repeats it
        return None
    usual = fmean(sorted(ticks)[: max(1, len(ticks) * 19 // 20)])
    return spent + (0 if match.result else usual * max(0, match.view(None).time_limit - len(ticks)))


def _span(seconds: float) -> str:
    size, unit = (1, "second") if seconds < 90 else (60, "minute") if seconds < 5400 else (3600, "hour")
    return counted(max(1, round(seconds / size)), unit)
