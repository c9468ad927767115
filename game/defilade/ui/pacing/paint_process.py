"""A process that makes pictures for the image cache, so that painting holds up neither the window nor the battle."""

import contextlib
from collections.abc import Callable, Hashable
from multiprocessing.connection import Connection
from typing import Any

import pygame

from defilade.paint import effects
from defilade.paint.pixels import OPAQUE
from defilade.ui.pacing.priority import await_lull
from defilade.ui.pacing.processes import WorkerProcess, lower_priority

Maker = Callable[..., pygame.Surface]

KNOWN = 8  # makers that it keeps
PATIENCE = 10  # seconds. It comes last in the queue for a core, and a busy machine may have none free
NICENESS = 19  # after the battle


class PaintProcess(WorkerProcess):
    """Until it has started, or if it is lost or starved, pictures are made in the caller's thread."""

    def __init__(self) -> None:
        super().__init__("paint", _serve)
        self.wanted = True  # on a still screen the caller's own thread does no harm, and is never starved

    def make(self, name: Hashable, maker: Maker, *arguments: object) -> pygame.Surface:
        """For one thread at a time. A maker may hold a whole map, so it is sent once and then known by `name`."""
        if self.wanted and (pipe := self.pipe):
            try:
                for sent in (None, maker):
                    pipe.send((name, sent, arguments))
                    if not pipe.poll(PATIENCE):
                        raise TimeoutError
                    if shape := pipe.recv():
                        pixels = pipe.recv_bytes()
                        await_lull()
                        return _picture(pixels, *shape)
            except (OSError, EOFError):
                self.pipe = None
        return maker(*arguments)


def _picture(pixels: bytes, size: tuple[int, int], clear: bool) -> pygame.Surface:
    if clear:
        return pygame.image.frombytes(pixels, size, "BGRA")
    picture = pygame.Surface(size, 0, 32, OPAQUE)
    picture.get_buffer().write(pixels)
    return picture


def _serve(pipe: Connection) -> None:
    """A picture that fails here is made again by the caller, who can report the fault."""
    makers: dict[Hashable, Any] = {}
    with contextlib.suppress(Exception):
        effects.warm_up()
        pipe.send(None)
        lower_priority(NICENESS)
        while True:
            name, sent, arguments = pipe.recv()
            if not (maker := makers.pop(name, sent)):
                pipe.send(None)
                continue
            makers = dict(list(makers.items())[1 - KNOWN :]) | {name: maker}
            picture = maker(*arguments)
            pipe.send((picture.size, bool(picture.get_flags() & pygame.SRCALPHA)))
            pipe.send_bytes(pygame.image.tobytes(picture, "BGRA"))
