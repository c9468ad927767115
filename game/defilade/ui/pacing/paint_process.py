"""A process that makes pictures for the studio, so that painting takes no turns from the window or the battle."""

import contextlib
from collections.abc import Callable, Hashable
from multiprocessing.connection import Connection
from typing import Any

import pygame

from defilade.paint import effects
from defilade.paint.pixels import OPAQUE
from defilade.ui.pacing.priority import await_lull
from defilade.ui.pacing.processes import Helper, give_way

Maker = Callable[..., pygame.Surface]

KNOWN = 8  # makers that it keeps
PATIENCE = 10  # seconds. It comes last in the queue for a core, and a busy machine may have none free
NICENESS = 19  # after the battle


class Apprentice(Helper):
    """Until it is hired, or if it is lost or starved, pictures are made in the caller's thread."""

    def __init__(self) -> None:
        super().__init__("apprentice", _serve)
        self.wanted = True  # on a still screen the caller's own thread does no harm, and is never starved

    def make(self, name: Hashable, maker: Maker, *arguments: object) -> pygame.Surface:
        """For one thread at a time. A maker may hold a whole map, so it is sent once and then known by `name`."""
        if self.wanted and (line := self.line):
            try:
                for sent in (None, maker):
                    line.send((name, sent, arguments))
                    if not line.poll(PATIENCE):
                        raise TimeoutError
                    if shape := line.recv():
                        pixels = line.recv_bytes()
                        await_lull()
                        return _picture(pixels, *shape)
            except (OSError, EOFError):
                self.line = None
        return maker(*arguments)


def _picture(pixels: bytes, size: tuple[int, int], clear: bool) -> pygame.Surface:
    if clear:
        return pygame.image.frombytes(pixels, size, "BGRA")
    picture = pygame.Surface(size, 0, 32, OPAQUE)
    picture.get_buffer().write(pixels)
    return picture


def _serve(line: Connection) -> None:
    """A picture that fails here is made again by the caller, who can report the fault."""
    makers: dict[Hashable, Any] = {}
    with contextlib.suppress(Exception):
        effects.warm_up()
        line.send(None)
        give_way(NICENESS)
        while True:
            name, sent, arguments = line.recv()
            if not (maker := makers.pop(name, sent)):
                line.send(None)
                continue
            makers = dict(list(makers.items())[1 - KNOWN :]) | {name: maker}
            picture = maker(*arguments)
            line.send((picture.size, bool(picture.get_flags() & pygame.SRCALPHA)))
            line.send_bytes(pygame.image.tobytes(picture, "BGRA"))
