"""Stops the clock on contact or on a casualty, for a player who has asked for that."""

from defilade.sim.interface.events import Fired, Reported
from defilade.sim.interface.views import View
from defilade.ui.app.window import Window
from defilade.ui.draw.theme import AMBER
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Tool
from defilade.ui.input import keys

QUIET = 20.0  # seconds with no enemy in sight or firing, after which the next one is a new contact
FATES = {"down": "is down", "dead": "is killed"}


class Pausing(Tool):
    def __init__(self, window: Window, live: Live) -> None:
        self._window, self._live = window, live
        self._last = live.playback.view
        self._met = self._last.tick if _contact(self._last) else None  # when there last was contact

    def notice(self, view: View) -> None:
        settings, playback = self._window.settings, self._live.playback
        before, self._last = self._last if self._last.tick == view.tick - 1 else playback.before, view
        fit = {man.id for man in before.soldiers if man.status == "fit"}
        fallen = [
            f"{man.profile.name} {FATES[man.status]}" for man in view.soldiers if man.id in fit and man.status in FATES
        ]
        reason = fallen[0] if fallen and settings.pause_on_casualty else ""
        if contact := _contact(view):
            fresh = self._met is None or not 0 < view.tick - self._met <= view.setup.content.rules.ticks(QUIET)
            self._met, reason = view.tick, reason or contact * (fresh and settings.pause_on_contact)
        if reason and view.side and view.side == self._live.facts.player and not (playback.paused or view.result):
            playback.paused = True
            self._window.notify(f"Paused: {reason}. {keys.label('pause')} resumes.", AMBER)


def _contact(view: View) -> str:
    """In words, if there is any."""
    for event in view.events:
        if isinstance(event, Reported) and event.news == "contact":
            return event.text
    if any(contact.state == "spotted" and contact.status == "fit" for contact in view.contacts):
        return "the enemy is in sight"
    return "the enemy opens fire" * any(isinstance(event, Fired) and event.side != view.side for event in view.events)
