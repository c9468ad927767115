"""What a scene may ask for next. Scenes know only this interface, so none imports the screen that follows it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from defilade.battle import Commanders, Match
from defilade.content.catalogue import Setup
from defilade.content.outfit import Outfit
from defilade.content.skirmish import Skirmish
from defilade.rules.definition import Side
from defilade.ui.app.mods import Loadout
from defilade.ui.app.source import Source
from defilade.ui.app.window import Window
from defilade.ui.debrief.report import Report
from defilade.ui.pacing.playback import Playback
from defilade.ui.scenes.scenery import Scenery


class PausedBattle(Protocol):
    """What the pause menu needs of the battle beneath it."""

    saves: bool
    playback: Playback

    def save(self, path: Path) -> None: ...

    def keep(self) -> None: ...

    def press(self, action: str) -> None: ...

    def lack(self, action: str) -> str: ...

    def restarter(self) -> Callable[[], None]: ...


class Router(Protocol):
    """`ui/routing.py` implements it. A screen opens over the present one, unless it says otherwise."""

    window: Window
    source: Source  # of the battle on screen
    skirmish: Skirmish | None  # the last quick battle

    @property
    def loadout(self) -> Loadout:
        """What the menus offer: the mods that are on, under those of the command line."""

    @property
    def scenery(self) -> Scenery: ...

    def reload(self) -> Loadout:
        """Read the mods again."""

    def title(self) -> None:
        """In place of all the others."""

    def campaigns(self) -> None: ...

    def open_campaign(self, path: Path) -> None:
        """In place of all the others."""

    def scenarios(self, *, drills: bool = False) -> None: ...

    def quick_battle(self, *, sandbox: bool = False) -> None: ...

    def saves(self) -> None: ...

    def replays(self) -> None: ...

    def mods(self) -> None: ...

    def options(self) -> None: ...

    def help(self) -> None: ...

    def briefing(
        self,
        setup: Setup,
        source: Source,
        level: str = "regular",
        points: dict[Side, int] | None = None,
        side: Side = "blue",
    ) -> None: ...

    def outfitting(self, outfit: Outfit, setup: Setup, start: Callable[[], None]) -> None: ...

    def pause_menu(self, battle: PausedBattle) -> None: ...

    def debrief(self, report: Report) -> None:
        """In place of all the others."""

    def watch(self, path: Path, tick: int | None = None) -> None:
        """Leaving the replay comes back to the screen that opened it."""

    # The rest load a battle, which then replaces every other screen.

    def tutorial(self) -> None: ...

    def begin(self, setup: Setup, ai: Commanders, source: Source, *, sandbox: bool = False) -> None:
        """A new battle, on a new seed."""

    def fight(self, make_match: Callable[[], Match], *, sandbox: bool = False) -> None: ...

    def load(self, path: Path) -> None: ...
