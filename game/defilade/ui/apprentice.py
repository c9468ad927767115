"""A process that makes pictures for the studio, so that painting takes no turns from the window or the battle."""

import contextlib
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Hashable
from multiprocessing.connection import Connection
from typing import Any

import pygame

from defilade.paint import effects
from defilade.paint.pixels import OPAQUE

Maker = Callable[..., pygame.Surface]

KNOWN = 8  # makers that it keeps
PATIENCE = 4  # seconds. It runs only on a core that is free, and a busy machine may have none


class Apprentice:
    """Until it is hired, or if it is lost or starved, pictures are made in the caller's thread."""

    def __init__(self) -> None:
        self._line: Connection | None = None
        self._dismissed = False
        self.wanted = True  # on a still screen the caller's own thread does no harm, and is never starved
        self._process: multiprocessing.process.BaseProcess | None = None

    def hire(self) -> None:
        """Returns once it is ready for work, which takes a second or two."""
        if self._dismissed:
            return
        with contextlib.suppress(OSError, EOFError):
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), name="apprentice", daemon=True)
            with theirs:
                process.start()
            self._process = process
            ours.recv()
            self._line = ours

    def make(self, name: Hashable, maker: Maker, *arguments: object) -> pygame.Surface:
        """For one thread at a time. A maker may hold a whole map, so it is sent once and then known by `name`."""
        if self.wanted and (line := self._line):
            try:
                for sent in (None, maker):
                    line.send((name, sent, arguments))
                    if not line.poll(PATIENCE):
                        raise TimeoutError
                    if shape := line.recv():
                        return _picture(line.recv_bytes(), *shape)
            except (OSError, EOFError):
                self._line = None
        return maker(*arguments)

    def dismiss(self) -> None:
        self._dismissed = True
        if self._process:
            self._process.kill()
            self._process.join()


def _picture(pixels: bytes, size: tuple[int, int], clear: bool) -> pygame.Surface:
    if clear:
        return pygame.image.frombytes(pixels, size, "BGRA")
    picture = pygame.Surface(size, 0, 32, OPAQUE)
    picture.get_buffer().write(pixels)
    return picture


def _serve(line: Connection) -> None:
    """It ends when the line does. A picture that fails here is made again by the caller, who can report the fault."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal's Ctrl+C is for the window
    makers: dict[Hashable, Any] = {}
    with contextlib.suppress(Exception):
        effects.warm_up()
        line.send(None)
        if sys.platform == "linux":  # at any higher rank, a frame that wakes on its core waits for its slice to end
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        while True:
            name, sent, arguments = line.recv()
            if not (maker := makers.pop(name, sent)):
                line.send(None)
                continue
            makers = dict(list(makers.items())[1 - KNOWN :]) | {name: maker}
            picture = maker(*arguments)
            line.send((picture.size, bool(picture.get_flags() & pygame.SRCALPHA)))
            line.send_bytes(pygame.image.tobytes(picture, "BGRA"))
