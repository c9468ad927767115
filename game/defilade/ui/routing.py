"""How one screen leads to the next."""

import secrets
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from defilade.battle import Commanders, Match
from defilade.content import menu
from defilade.content.catalogue import Content, Setup
from defilade.content.setups import load_setup
from defilade.content.skirmish import Skirmish
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.rules.definition import SIDES, Side
from defilade.ui import tutorial
from defilade.ui.app import mods
from defilade.ui.app.source import Source
from defilade.ui.app.window import Scene, Window
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.loading import Loading
from defilade.ui.scenes.replay import ReplayScene
from defilade.ui.scenes.scenery import Scenery
from defilade.ui.scenes.title import Title
from defilade.ui.viewer import Viewer


class Router:
    def __init__(self, window: Window, content: Content | None = None, source: Source | None = None) -> None:
        """`content`, if it is given, is what `source` loads."""
        self.window = window
        self.source = self._given = source or Source()  # of the battle on screen, and of the command line
        self.skirmish: Skirmish | None = None  # the last quick battle
        self._loadout = mods.Loadout(content, self._given) if content and not window.settings.mods else None

    @property
    def loadout(self) -> mods.Loadout:
        """What the menus offer: the mods that are on, under those of the command line."""
        self._loadout = self._loadout or mods.load(self.window.settings.mods, self._given)
        return self._loadout

    @cached_property
    def scenery(self) -> Scenery:
        try:
            content = self.loadout.content
            return Scenery(self.window.image_cache, load_setup(menu.in_order(content)[0], content))
        except DefiladeError:  # its card in the list says what is wrong
            return Scenery(self.window.image_cache, None)

    def reload(self) -> mods.Loadout:
        self._loadout = mods.load(self.window.settings.mods, self._given)
        return self._loadout

    def title(self) -> None:
        """Coming back from a battle reads the mods again, since they may have been edited during it."""
        edited = self.window.scenes and (self.window.settings.mods or self._given.mods)
        loadout = self.reload() if edited else self.loadout
        self.window.show(Title(self))
        if loadout.left_out and not self.window.notice:
            self.window.complain(f"Left out, for errors: {', '.join(loadout.left_out)}. See Mods.")

    def open(self, make: Callable[[], Scene]) -> None:
        self.window.push(make())

    def tutorial(self) -> None:
        self.source = Source()
        tutorial.start(self)

    def begin(self, setup: Setup, ai: Commanders, source: Source, *, sandbox: bool = False) -> None:
        """A new battle, on a new seed."""
        self.source = source
        make_match = partial(Match.start, setup, secrets.randbelow(1_000_000), ai, record=True)
        self.fight(make_match, scene=partial(Battle, sandbox=sandbox))

    def fight(
        self, make_match: Callable[[], Match], source: Path | None = None,
        scene: Callable[["Router", Match, Path | None], Viewer] = Battle,
    ) -> None:  # fmt: skip
        """`source` is the save that it comes from."""
        self.window.push(Loading(self.window, make_match, lambda match: scene(self, match, source), alone=True))

    def load(self, path: Path) -> None:
        def scene(router: Router, match: Match, save: Path | None) -> Battle:
            # Only now, since a save that fails to load leaves the old battle running.
            self.source = (self._loadout.source if self._loadout else self._given).of(None)
            return Battle(router, match, save)

        self.fight(lambda: Match.load(path, record=True), path, scene)

    def watch(self, path: Path, tick: int | None = None) -> None:
        """Leaving the replay comes back to the screen that opened it."""

        def read() -> tuple[Replay, Side]:
            replay = Replay.open(path)
            with replay.archive.reading():
                seated = replay.checkpoint(0).commanders
            return replay, next((side for side in SIDES if seated[side].kind == "player"), "blue")

        self.window.push(Loading(self.window, read, lambda opened: ReplayScene(self, opened[0], tick, opened[1])))
