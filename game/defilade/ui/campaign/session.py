"""The campaign that is open: its file, kept up with every change, and the battles in the background."""

import threading
import time

from defilade.campaign import stages
from defilade.campaign.storage import CampaignFile
from defilade.errors import DefiladeError
from defilade.ui.app import library
from defilade.ui.app.window import Window
from defilade.ui.campaign.deputies import Deputies
from defilade.ui.campaign.portraits import Portraits
from defilade.ui.campaign.province_chart import ProvinceChart
from defilade.ui.draw.theme import AMBER

RETRY = 5.0  # seconds between tries at a write that has failed


class Session:
    """For one thread at a time: the window's, or the battle's worker while there is a battle on screen."""

    def __init__(self, window: Window, file: CampaignFile) -> None:
        self._window, self.file, self.tour = window, file, file.tour
        self.portraits, self.chart = Portraits(window.image_cache, file.tour), ProvinceChart(file.tour)
        self.deputies = Deputies()
        self.fault = ""  # why the file is behind
        self._tried = 0.0
        self._scenes = 0
        self._writing = threading.Lock()

    def opened(self) -> None:
        """By each of its scenes."""
        self._scenes += 1

    def closed(self) -> None:
        self._scenes -= 1
        if not self._scenes:
            self.deputies.stop()

    def save(self) -> None:
        """If it fails, the player is told once, and `fault` says why until it succeeds."""
        with self._writing:  # a battle that is still loading has a worker, and a page beneath it
            self._write()

    @property
    def behind(self) -> bool:
        """There is something for `catch_up` to do."""
        return bool(self._arrived()) or (bool(self.fault) and time.monotonic() > self._tried + RETRY)

    def catch_up(self) -> None:
        """A fault in one of the deputies' battles is raised once, and calls it off, so that the tour can go on."""
        faults = []
        for offer in self._arrived():
            mission, ending = self.tour.offers[offer], self.deputies.endings[offer]
            if isinstance(ending, Exception):
                mission.called_off = f"The game met a fault in it ({type(ending).__name__}: {ending})."
                faults += [ending] * (not isinstance(ending, DefiladeError))
            elif isinstance(ending, str):
                mission.called_off = ending
            else:
                mission.outcome = ending
        self.save()
        if faults:
            raise faults[0]

    def keep(self) -> None:
        """The player is leaving. Raises DefiladeError if that would lose anything."""
        if self.fault or self._arrived():
            self.catch_up()
        if self.fault:
            raise DefiladeError(f"The campaign has not been saved. {self.fault}")
        library.note_rescued(self.file.path)

    def own(self) -> list[int]:
        """The missions that wait for the player to lead them."""
        return [offer for offer in stages.pending(self.tour) if not self.deputies.has(offer)]

    def set_out(self) -> None:
        stages.set_out(self.tour)
        self.save()

    def send_deputies(self) -> None:
        if not self.tour.leads_all:
            for offer in self.own():
                if offer != self.tour.led:
                    self.deputies.add(self.tour, offer, self.file.battles.get(offer))

    def delegate(self, offer: int) -> None:
        self.deputies.add(self.tour, offer, self.file.battles.get(offer))
        self.tour.led = None if self.tour.led == offer else self.tour.led
        self.save()

    def close_stage(self) -> None:
        self.deputies.stop()
        self.deputies = Deputies()
        stages.close(self.tour)
        self.save()

    def _arrived(self) -> list[int]:
        return [offer for offer in stages.pending(self.tour) if offer in self.deputies.endings]

    def _write(self) -> None:
        before, path, self._tried = self.fault, self.file.path, time.monotonic()
        try:
            self.file.write_or_fork()
        except DefiladeError as error:
            self.fault = str(error)
            if not before:
                self._window.complain(
                    f"The campaign has not been saved. {error} Play goes on, and it will be tried again."
                )
            return
        self.fault = ""
        if self.file.path != path:
            other = "Another copy of the game has gone on with this campaign."
            self._window.notify(f"{other} This one is now saved as {self.file.path.name}.", AMBER)
        elif before:
            self._window.notify("The campaign is saved again.", AMBER)
