"""A campaign's battle, its menu, its debrief and its replay. Nothing in them can undo what has happened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from defilade.battle import Match
from defilade.campaign.setups import supplies_of
from defilade.phrases import listed
from defilade.records.replay import Replay
from defilade.rules.definition import Side
from defilade.sim.interface.views import Soldier
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.campaign.saving import CampaignAutosave
from defilade.ui.campaign.session import Session
from defilade.ui.debrief.report import Report
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.hud.cards import Cards
from defilade.ui.playtest.inspector import Inspector
from defilade.ui.playtest.pausing import Pausing
from defilade.ui.playtest.plans import Plans
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.debrief import TABS, Debrief
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.menu import Menu
from defilade.ui.scenes.replay import ReplayScene

STANDS = "In a campaign, what has happened stands."
BARRED = {
    "quick-load": "No save can be loaded over this battle.",
    "restart": "This battle cannot be restarted.",
    "rewind": "This battle cannot be rewound.",
    "rules": "The rules of this battle cannot be changed.",
    "sandbox": "The sandbox cannot be opened on this battle.",
}


class CampaignBattle(Battle):
    keeps_best = False

    def __init__(self, campaign: CampaignRouter, offer: int, match: Match) -> None:
        self._campaign, self._offer = campaign, offer
        super().__init__(campaign.router, match)
        self._ordered |= campaign.session.tour.stage > 0
        campaign.session.opened()

    def new_autosave(self, source: Path | None) -> CampaignAutosave:
        self._saving = CampaignAutosave(self.window, self.live, self._campaign.session, self._offer)
        return self._saving

    def portrait(self, man: Soldier, pixels: int) -> pygame.Surface | None:
        return _portrait(self._campaign.session, self.cards, man, pixels)

    def press(self, action: str) -> None:
        if action in BARRED:
            self.window.notify(f"{BARRED[action]} {STANDS}")
        else:
            super().press(action)

    def open_menu(self) -> None:
        self.window.push(CampaignMenu(self._campaign, self))

    def restarter(self) -> Callable[[], None]:
        """What follows it, since it is never fought again."""
        return self._campaign.onward

    def hand_in(self, report: Report) -> None:
        self._campaign.debrief(report)

    def delegate(self) -> None:
        self._saving.record()
        if not self._campaign.session.tour.offers[self._offer].outcome:
            self.playback.call(partial(self._campaign.session.delegate, self._offer))
        self._campaign.onward()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._campaign.session.closed()

    def _add_playtest_tools(self) -> None:
        self.dock.panels = [Plans(self.live, self._secret), Inspector(self.live, self._secret)]
        self.dock.tools += [self._saving, Pausing(self.window, self.live)]
        self.live.session.recovered = self._saving.recovered

    def _withdrawal(self) -> str:
        tour = self._campaign.session.tour
        own = {man.name for man in tour.men}
        lying = [it for it in self.playback.view.soldiers if it.status == "down" and it.profile.person in own]
        names = [it.profile.name for it in lying]
        down = f" Down now: {listed(names)}." * bool(names)
        rules = tour.rules.prestige
        cost = f"A defeat costs {rules.withdrawal} prestige if nobody is left behind, and {rules.defeat} otherwise."
        return f"{super()._withdrawal()} {cost}{down}"

    def _record_result(self) -> None:
        super()._record_result()
        self._saving.record()


class CampaignMenu(Menu):
    def __init__(self, campaign: CampaignRouter, battle: CampaignBattle) -> None:
        super().__init__(campaign.router, battle)
        self._campaign, self._delegate = campaign, battle.delegate

    def choices(self) -> dict[str, Action | None]:
        usual = [it for it in super().choices().items() if it[0] not in ("Restart", "Load")]
        own: dict[str, Action | None] = {
            "Save": partial(self._after_closing, partial(self._battle.press, "quick-save"))
        }
        own["Quit to title"] = self._campaign.leave
        return {**dict(usual[:3]), "Leave it to the sergeants": self._ask, **dict(usual[3:])} | own

    def note(self) -> str:
        return f"Quitting saves the battle. {STANDS} There is no restart, and no earlier save."

    def _ask(self) -> None:
        what = "The AI leads your men from here to the end of the battle. You cannot take it back."
        self.window.push(Confirm(self.window, "Leave it to the sergeants?", what, "Hand over", self._delegate))


class CampaignDebrief(Debrief):
    again_label = "Continue"

    def __init__(self, campaign: CampaignRouter, report: Report) -> None:
        super().__init__(campaign.router, report)
        self._campaign, tour = campaign, campaign.session.tour
        campaign.session.opened()
        left = any(man.left_behind for man in report.view.soldiers if man.side == tour.side)
        supplies = supplies_of(tour, tour.offers[tour.led]) if tour.led is not None else []
        self._tunnels = left and any(supply.tunnels for supply in supplies)

    def draw_body(self, pen: Pen, box: Box) -> None:
        super().draw_body(pen, box)
        if self._tunnels and self.tab == TABS[0]:
            self.footnote(pen, box, "Your wounded who were left behind have been got away through the tunnels.")

    def back(self) -> None:
        self._campaign.leave()

    def watch(self, replay: Path, tick: int | None = None) -> None:
        self._campaign.watch(replay, tick)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._campaign.session.behind:
            self._campaign.session.catch_up()

    def keep(self) -> None:
        self._campaign.session.keep()

    def close(self) -> None:
        self._campaign.session.closed()


class CampaignReplay(ReplayScene):
    def __init__(self, campaign: CampaignRouter, replay: Replay, tick: int | None) -> None:
        self._session = campaign.session
        super().__init__(campaign.router, replay, tick, campaign.session.tour.side)

    def portrait(self, man: Soldier, pixels: int) -> pygame.Surface | None:
        return _portrait(self._session, self.cards, man, pixels)

    def close(self) -> None:
        self.window.dismiss()
        super().close()

    def take_command(self, side: Side) -> None:
        self.window.notify(
            f"{STANDS} To try this battle again for practice, open it from Replays, on the title screen."
        )


def _portrait(session: Session, cards: Cards, soldier: Soldier, pixels: int) -> pygame.Surface | None:
    man = next((man for man in session.tour.men if man.name == soldier.profile.person), None)
    if man is None or soldier.side != session.tour.side:
        return None
    face, final = session.portraits.face(man, pixels, faded=soldier.status == "dead")
    if not final:
        cards.repaint()
    return face
