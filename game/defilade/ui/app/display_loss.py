"""A logout may end the X server before it signals the game, and Xlib then exits without returning to Python."""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame


@contextmanager
def on_display_loss(keep: Callable[[], None]) -> Iterator[None]:
    """`keep` runs before that exit, and must not touch the display. SDL's other drivers send a QUIT event."""
    try:
        xlib = ctypes.CDLL("libX11.so.6") if pygame.display.get_driver() == "x11" else None
    except OSError:
        xlib = None
    if xlib is None:
        yield
        return

    def lost(_: int) -> None:
        try:
            keep()
        finally:
            os._exit(1)

    set_handler = xlib.XSetIOErrorHandler
    set_handler.argtypes, set_handler.restype = [ctypes.c_void_p], ctypes.c_void_p
    handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(lost)
    before = set_handler(handler)
    try:
        yield
    finally:
        set_handler(before)
