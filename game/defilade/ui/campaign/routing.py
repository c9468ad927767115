"""The one place that knows every screen of an open campaign. `campaign/router.py` describes its methods."""

from functools import partial
from pathlib import Path
from typing import NoReturn

from defilade.battle import Match
from defilade.campaign import fighting, stages
from defilade.campaign.setups import setup_of
from defilade.campaign.storage import CampaignFile
from defilade.campaign.tour import Man
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.rules.definition import Side
from defilade.ui.campaign.battle import CampaignBattle, CampaignDebrief, CampaignReplay
from defilade.ui.campaign.briefing import CampaignBriefing
from defilade.ui.campaign.ending import Ending
from defilade.ui.campaign.man import ManPage
from defilade.ui.campaign.memorial import Memorial
from defilade.ui.campaign.news import News
from defilade.ui.campaign.plan import Plan
from defilade.ui.campaign.platoon import Platoon
from defilade.ui.campaign.session import Session
from defilade.ui.campaign.under_way import UnderWay
from defilade.ui.debrief.report import Report
from defilade.ui.draw.theme import AMBER
from defilade.ui.pacing import jobs
from defilade.ui.playtest.waiting import Waiting
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.loading import Loading
from defilade.ui.scenes.replay import read_replay
from defilade.ui.scenes.router import Router


class CampaignSceneRouter:
    def __init__(self, router: Router, file: CampaignFile) -> None:
        self.router, self.session = router, Session(router.window, file)
        self._window, self._tour = router.window, file.tour

    def open(self) -> None:
        if self._tour.under_way:
            self.onward()
        elif self._tour.unread:
            self.news(self._tour.stage)
        else:
            self.present()
        if warning := self.session.file.warning:
            self._window.notify(warning, AMBER)

    def present(self) -> None:
        tour = self._tour
        if tour.unread:
            tour.unread = False
            self.session.save()
        self._window.show((Ending if tour.finished else UnderWay if tour.under_way else Plan)(self))

    def platoon(self) -> None:
        self._window.show(Platoon(self))

    def news(self, stage: int) -> None:
        self._window.show(News(self, stage))

    def memorial(self) -> None:
        self._window.show(Memorial(self))

    def onward(self) -> None:
        session, tour = self.session, self._tour
        if session.behind:
            session.catch_up()
        if not stages.pending(tour):
            session.close_stage()
            self.news(tour.stage)
            return
        session.send_deputies()
        self.present()
        if own := session.own():
            self.brief(tour.led if tour.led is not None and tour.led in own else own[0])

    def debrief(self, report: Report) -> None:
        self._window.show(CampaignDebrief(self, report))

    def leave(self) -> None:
        try:
            for scene in self._window.scenes:
                scene.keep()
        except DefiladeError as error:
            lost = f"{error} If you leave now, all since it was last saved is lost."
            self._window.push(Confirm(self._window, "Leave without saving?", lost, "Leave", self.router.title))
        else:
            self.router.title()

    def man(self, man: Man, among: list[Man]) -> None:
        self._window.push(ManPage(self, man, among))

    def brief(self, offer: int) -> None:
        """One that he has begun needs no briefing."""
        if self._tour.led != offer:
            self._tour.led = offer
            self.session.save()
        if offer in self.session.file.battles:
            self.fight(offer)
            return
        mission, made = self._tour.offers[offer], list[Setup]()

        def make() -> None:
            try:
                made.append(setup_of(self._tour, mission))
            except DefiladeError as error:
                self._call_off(offer, str(error))

        def show() -> None:
            self._window.push(CampaignBriefing(self, offer, made[0]))

        self._window.push(Waiting(self._window, "Setting out…", jobs.start("setup", make), show))

    def fight(self, offer: int) -> None:
        save = self.session.file.battles.get(offer)

        def start() -> Match:
            match = fighting.resume(self._tour, offer, None, save, record=True)
            if match is None:
                self._call_off(offer, self._tour.offers[offer].called_off)
            return match

        self._window.push(Loading(self._window, start, partial(CampaignBattle, self, offer), alone=True))

    def watch(self, replay: Path, tick: int | None = None) -> None:
        def scene(opened: tuple[Replay, Side]) -> CampaignReplay:
            return CampaignReplay(self, opened[0], tick)

        self._window.push(Loading(self._window, partial(read_replay, replay), scene))

    def _call_off(self, offer: int, why: str) -> NoReturn:
        """In a job that the window waits for. The error becomes a notice."""
        self._tour.offers[offer].called_off = why
        self.session.save()
        raise DefiladeError(f"{self._tour.offers[offer].name} has been called off. {why}")
