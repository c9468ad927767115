"""Saves of the battle on screen: those asked for, and those made so that it is never lost."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from defilade import folders
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.records.writing import exclusively
from defilade.ui.app import library
from defilade.ui.app.window import Window
from defilade.ui.draw import words
from defilade.ui.draw.theme import GOOD
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Tool


def set_aside() -> Path:
    """The battle that a load or a restart last replaced. Its own autosave may be the very file being loaded."""
    return folders.saves() / "Before the last load.save"


class Autosave(Tool):
    def __init__(self, window: Window, live: Live, source: Path | None) -> None:
        """`source` is the save that the battle was loaded from."""
        self._window, self._live = window, live
        self._autosave = source if source and library.is_automatic(source) else None
        self._stamp = self._autosave and library.stamp(self._autosave)
        self._storing = False
        self._news = ""  # from the worker, for the player
        self._kept = self._state() if source else None  # what is on the disk
        self._opening = self._state()
        self._waited = 0.0
        self._writing: Future[None] | None = None

    def save(self, path: Path | None = None) -> None:
        path = path or library.fresh(folders.saves(), words.save_name(self._live.playback.view), ".save")
        try:
            self._live.playback.call(partial(self._write, path))
        except DefiladeError as error:
            self._window.complain(error)
        else:
            self._window.notify(f"Saved: {path.stem}", GOOD)

    def keep(self) -> None:
        """The player is leaving. Continue opens the newest save, which must not be a battle that he gave up."""
        if self._live.playback.call(lambda: self._live.facts.result):
            self.keep_replay()
        elif self._kept != self._state() or [entry.path for entry in library.saves()[:1]] == [set_aside()]:
            self._live.playback.call(self._write_autosave)

    def keep_replay(self) -> Path:
        path = self._live.playback.call(self._write_replay)
        self._kept = self._state()
        return path

    def recovered(self) -> None:
        """In the worker. Whatever ended the host may end the window next, so the battle is saved before it goes on."""
        self._news = "The battle's process has ended. Nothing is lost, and the battle goes on without it."
        if not self._storing and self._at_risk():
            try:
                self._write_autosave()
            except DefiladeError as error:
                self._news += f" The autosave failed. {error}"

    def update(self, seconds: float) -> None:
        """The worker writes it between two ticks, and no frame waits for that."""
        every, self._waited = self._window.settings.autosave_seconds, self._waited + seconds
        if self._news:
            self._window.notify(self._news)
            self._news = ""
        if self._writing and self._writing.done():
            writing, self._writing = self._writing, None
            try:
                writing.result()
            except DefiladeError as error:
                self._window.complain(f"The autosave failed. {error}")
        elif not self._writing and 0 < every <= self._waited:
            self._waited = 0
            if self._at_risk() and not self._live.facts.result:
                self._writing = self._live.submit(self._write_autosave)

    def close(self) -> None:
        """With another battle about to take its place, and this one not kept."""
        try:
            if self._live.playback.call(self._at_risk):
                self._live.playback.call(partial(self._write, set_aside()))
        except DefiladeError as error:
            self._window.complain(error)

    def _at_risk(self) -> bool:
        return self._state() not in (self._kept, self._opening)

    def _state(self) -> tuple[int, int]:
        return self._live.facts.tick, self._live.revision

    def _write_autosave(self) -> None:
        with exclusively():
            if not self._autosave or library.stamp(self._autosave) != self._stamp:  # another copy of the game has it
                self._autosave = library.new_autosave(self._live.facts.setup.scenario.name)
            self._write(self._autosave)
            self._stamp = library.stamp(self._autosave)

    def _write_replay(self) -> Path:
        with exclusively():
            self._store(path := library.new_replay(self._live.facts.setup.scenario.name), Match.save_replay)
        return path

    def _write(self, path: Path) -> None:
        state = self._state()
        self._store(path, Match.save)
        self._kept = state

    def _store(self, path: Path, write: Callable[..., None]) -> None:
        self._storing = True
        try:
            library.store(path, lambda path: self._live.ask(partial(write, path=path)))
        finally:
            self._storing = False
