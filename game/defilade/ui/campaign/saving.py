"""Keeps the battle on screen inside its campaign's file."""

import contextlib
from functools import partial
from pathlib import Path

from defilade.battle import Match
from defilade.campaign import fighting
from defilade.errors import DefiladeError
from defilade.ui.app.window import Window
from defilade.ui.campaign.replays import replay_of
from defilade.ui.campaign.session import Session
from defilade.ui.draw.theme import GOOD
from defilade.ui.hosting.live import Live
from defilade.ui.playtest.autosave import Autosave


class CampaignAutosave(Autosave):
    """The worker does all the writing, so that no frame waits for it."""

    def __init__(self, window: Window, live: Live, session: Session, offer: int) -> None:
        super().__init__(window, live, None)
        self._session, self._offer = session, offer
        self._replay: Path | None = None
        self._writing = live.submit(self._write_autosave)  # so that even a kill leads back into the battle

    def save(self, path: Path | None = None) -> None:
        self.keep()
        self._window.notify("Saved, in the campaign's file.", GOOD)

    def keep(self) -> None:
        self._live.playback.call(self._write_autosave)
        self._live.playback.call(self._session.keep)

    def keep_replay(self) -> Path:
        self.record()
        return self._live.playback.call(self._write_replay)

    def record(self) -> None:
        self._live.playback.call(self._write_autosave)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self._writing and self._session.behind:
            self._writing = self._live.submit(self._session.catch_up)

    def close(self) -> None:
        """Every way out of the battle has kept it already, or the player has chosen to lose it."""

    def _write_autosave(self) -> None:
        """Once the battle is over, its outcome takes the place of the save."""
        session, offer, state = self._session, self._offer, self._state()
        if session.tour.offers[offer].outcome or state == self._kept:
            return
        self._storing = True
        try:
            if self._live.facts.result:
                session.tour.offers[offer].outcome = self._live.ask(partial(fighting.outcome_of, session.tour, offer))
            else:
                session.file.battles[offer] = self._live.ask(Match.saved)
        finally:
            self._storing = False
        self._kept = state
        session.save()
        if self._live.facts.result:
            with contextlib.suppress(DefiladeError):  # the debrief tries again, and tells
                self._write_replay()

    def _write_replay(self) -> Path:
        if self._replay is None:
            mission = self._session.tour.offers[self._offer]
            assert mission.outcome
            self._store(path := replay_of(mission, mission.outcome), Match.save_replay)
            self._replay = path
        return self._replay
