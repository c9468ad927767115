"""What is done when the window meets a fault of its own: the battle is saved, and a report is written."""

import contextlib
import platform
import sys
import time
import traceback
from pathlib import Path
from typing import NamedTuple

import pygame

from defilade import folders
from defilade.errors import DefiladeError
from defilade.records.archive import release
from defilade.records.writing import write_file
from defilade.ui.app import library
from defilade.ui.app.source import Source
from defilade.ui.app.window import Window

KEPT = 10


class Crash(NamedTuple):
    cause: str
    saved: str  # sentences that say where
    reported: str


def salvage(window: Window, source: Source, error: Exception) -> Crash:
    """Leaves the window with no scenes. Nothing that they raise on the way gets out."""
    scenes, further = list(window.scenes), []
    window.scenes.clear()
    with library.rescuing() as written:
        for step in [scene.keep for scene in scenes] + [scene.close for scene in reversed(scenes)]:
            try:
                step()
            except Exception as another:
                further.append(another)
    if written:
        saved = f"The {'campaign' if written[-1].suffix == '.campaign' else 'battle'} is saved as {written[-1]}."
    else:
        saved = "The battle could not be saved. " if further else ""
        saved += "".join(f"Your latest save is {entry.path}." for entry in library.saves()[:1])
    lines = [
        f"Defilade {release()}, Python {sys.version.split()[0]}, pygame-ce {pygame.__version__}, {platform.platform()}",
        f"Screens: {' > '.join(type(scene).__name__ for scene in scenes)}, at {window.pen.screen.size}",
        repr(source),
        saved,
        *("".join(traceback.format_exception(fault)) for fault in (error, *further)),
    ]
    try:
        reported = f"Please send the report {_write_report(lines)}."
    except DefiladeError as refusal:
        reported = f"No report could be written. {refusal}"
    return Crash(f"{type(error).__name__}: {error}"[:300], saved, reported)


def _write_report(lines: list[str]) -> Path:
    folder = folders.saves().with_name("crashes")
    path = library.fresh(folder, time.strftime("crash-%Y-%m-%d-%H%M%S"), ".txt")
    write_file(path, "\n".join(lines).encode(errors="replace"))
    for entry in [entry for entry in library.newest_first(folder, ".txt") if entry.path.match("crash-*")][KEPT:]:
        with contextlib.suppress(OSError):
            entry.path.unlink()
    return path
