"""What a campaign's scene may ask for next. As with `scenes/router.py`, none imports the screen that follows it."""

from pathlib import Path
from typing import Protocol

from defilade.campaign.tour import Man
from defilade.ui.campaign.session import Session
from defilade.ui.debrief.report import Report
from defilade.ui.scenes.router import Router


class CampaignRouter(Protocol):
    """`campaign/routing.py` implements it."""

    router: Router
    session: Session

    # These take the place of all other screens.

    def present(self) -> None:
        """The plan, the missions that are under way, or the ending."""

    def platoon(self) -> None: ...

    def news(self, stage: int) -> None: ...

    def memorial(self) -> None: ...

    def onward(self) -> None:
        """With the squads out: to the next mission that the player leads, or else to wait for the rest."""

    def debrief(self, report: Report) -> None: ...

    def leave(self) -> None:
        """For the title. The player is asked first if the file is behind."""

    # These open over the present one.

    def man(self, man: Man, among: list[Man]) -> None: ...

    def brief(self, offer: int) -> None: ...

    def fight(self, offer: int) -> None: ...

    def watch(self, replay: Path, tick: int | None = None) -> None: ...
