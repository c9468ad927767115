"""The router: the one place that knows every screen. `scenes/router.py` describes its methods."""

import secrets
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from defilade.battle import Commanders, Match
from defilade.campaign.storage import CampaignFile
from defilade.content import menu
from defilade.content.catalogue import Content, Setup
from defilade.content.outfit import Outfit
from defilade.content.setups import load_setup
from defilade.content.skirmish import Skirmish
from defilade.errors import DefiladeError
from defilade.rules.definition import Side
from defilade.ui.app import library
from defilade.ui.app.mods import Loadout
from defilade.ui.app.mods import load as load_mods
from defilade.ui.app.source import Source
from defilade.ui.app.window import Window
from defilade.ui.campaign.creating import NewCampaign
from defilade.ui.campaign.listing import Campaigns
from defilade.ui.campaign.routing import CampaignSceneRouter
from defilade.ui.debrief.report import Report
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.briefing import Briefing
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.scenes.files import Files
from defilade.ui.scenes.help import Help
from defilade.ui.scenes.loading import Loading
from defilade.ui.scenes.menu import Menu
from defilade.ui.scenes.mods import Mods
from defilade.ui.scenes.options import Options
from defilade.ui.scenes.outfitting import Outfitting
from defilade.ui.scenes.quick import Quick
from defilade.ui.scenes.replay import ReplayScene, read_replay
from defilade.ui.scenes.router import PausedBattle
from defilade.ui.scenes.scenarios import Scenarios
from defilade.ui.scenes.scenery import Scenery
from defilade.ui.scenes.title import Title
from defilade.ui.tutorial.match import start_match
from defilade.ui.tutorial.scene import Tutorial


class SceneRouter:
    def __init__(self, window: Window, content: Content | None = None, source: Source | None = None) -> None:
        """`content`, if it is given, is what `source` loads."""
        self.window = window
        self.source = self._given = source or Source()  # of the battle on screen, and of the command line
        self.skirmish: Skirmish | None = None  # the last quick battle
        self._loadout = Loadout(content, self._given) if content and not window.settings.mods else None

    @property
    def loadout(self) -> Loadout:
        self._loadout = self._loadout or load_mods(self.window.settings.mods, self._given)
        return self._loadout

    @cached_property
    def scenery(self) -> Scenery:
        try:
            content = self.loadout.content
            listed = menu.in_order(content)
            return Scenery(self.window.image_cache, load_setup(listed[0], content) if listed else None)
        except DefiladeError:  # its card in the list says what is wrong
            return Scenery(self.window.image_cache, None)

    def reload(self) -> Loadout:
        self._loadout = load_mods(self.window.settings.mods, self._given)
        return self._loadout

    def title(self) -> None:
        """Coming back from a battle reads the mods again, since they may have been edited during it."""
        edited = self.window.scenes and (self.window.settings.mods or self._given.mods)
        loadout = self.reload() if edited else self.loadout
        self.window.show(Title(self))
        if loadout.left_out and not self.window.notice:
            self.window.complain(f"Left out, for errors: {', '.join(loadout.left_out)}. See Mods.")

    def campaigns(self) -> None:
        begun = library.campaigns()
        self.window.push(Campaigns(self, self.enter_campaign) if begun else NewCampaign(self, self.enter_campaign))

    def open_campaign(self, path: Path) -> None:
        self.enter_campaign(CampaignFile.open(path))

    def enter_campaign(self, file: CampaignFile) -> None:
        self.source = Source()
        CampaignSceneRouter(self, file).open()

    def scenarios(self, *, drills: bool = False) -> None:
        self.window.push(Scenarios(self, drills=drills))

    def quick_battle(self, *, sandbox: bool = False) -> None:
        self.window.push(Quick(self, sandbox=sandbox))

    def saves(self) -> None:
        self.window.push(Files.of_saves(self))

    def replays(self) -> None:
        self.window.push(Files.of_replays(self))

    def mods(self) -> None:
        self.window.push(Mods(self))

    def options(self) -> None:
        self.window.push(Options(self))

    def help(self) -> None:
        self.window.push(Help(self))

    def briefing(
        self,
        setup: Setup,
        source: Source,
        level: str = "regular",
        points: dict[Side, int] | None = None,
        side: Side = "blue",
    ) -> None:
        self.window.push(Briefing(self, setup, source, level, points, side))

    def outfitting(self, outfit: Outfit, setup: Setup, start: Callable[[], None]) -> None:
        self.window.push(Outfitting(self, outfit, setup, start))

    def pause_menu(self, battle: PausedBattle) -> None:
        self.window.push(Menu(self, battle))

    def debrief(self, report: Report) -> None:
        self.window.show(Debrief(self, report))

    def watch(self, path: Path, tick: int | None = None) -> None:
        read = partial(read_replay, path)
        self.window.push(Loading(self.window, read, lambda opened: ReplayScene(self, opened[0], tick, opened[1])))

    def tutorial(self) -> None:
        self.source = Source()
        self._load_battle(start_match, partial(Tutorial, self))

    def begin(self, setup: Setup, ai: Commanders, source: Source, *, sandbox: bool = False) -> None:
        self.source = source
        self.fight(partial(Match.start, setup, secrets.randbelow(1_000_000), ai, record=True), sandbox=sandbox)

    def fight(self, make_match: Callable[[], Match], *, sandbox: bool = False) -> None:
        self._load_battle(make_match, partial(Battle, self, sandbox=sandbox))

    def load(self, path: Path) -> None:
        stamp = library.stamp(path)  # another copy of the game may write it while it loads

        def scene(match: Match) -> Battle:
            # Only now, since a save that fails to load leaves the old battle running.
            self.source = (self._loadout.source if self._loadout else self._given).of(None)
            return Battle(self, match, path if library.stamp(path) == stamp else None)

        self._load_battle(lambda: Match.load(path, record=True), scene)

    def _load_battle(self, make_match: Callable[[], Match], scene: Callable[[Match], Battle]) -> None:
        self.window.push(Loading(self.window, make_match, scene, alone=True))
