"""Settings of the interpreter that keep frames on time in the window's process."""

import gc
import sys

SWITCH_INTERVAL = 0.001  # seconds that a frame may wait for a worker's thread to let go of Python's lock
OFTEN, SELDOM = 2000, 1_000_000  # new objects between collections


def tune(*, moving: bool) -> None:
    """While the picture moves, garbage waits: a collection would cost a frame."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(SELDOM if moving else OFTEN)
