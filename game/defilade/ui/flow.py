"""How one screen leads to the next."""

from collections.abc import Callable
from pathlib import Path

from defilade.battle import Match, warm_up
from defilade.content.catalogue import Content
from defilade.content.loading import load_content
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.loading import Loading
from defilade.ui.scenes.replay import Rerun
from defilade.ui.scenes.title import Title
from defilade.ui.scenes.viewer import Viewer
from defilade.ui.source import Source
from defilade.ui.window import Window


class Flow:
    def __init__(self, window: Window, content: Content | None = None, source: Source | None = None) -> None:
        self.window, self.source = window, source or Source()
        self._content = content

    def title(self) -> None:
        try:
            self._content = self._content or load_content(self.source.mods, self.source.settings)
        except DefiladeError as error:
            self.window.complain(error)
        else:
            self.window.show(Title(self, self._content))

    def fight(
        self,
        make_match: Callable[[], Match],
        source: Path | None = None,
        scene: Callable[["Flow", Match, Path | None], Viewer] = Battle,
    ) -> None:
        """`source` is the save that it comes from."""
        self.window.push(
            Loading(self.window, make_match, warm_up, lambda match: scene(self, match, source), alone=True)
        )

    def load(self, path: Path) -> None:
        self.fight(lambda: Match.load(path, record=True), path)

    def watch(self, path: Path) -> None:
        """Leaving the replay comes back to the screen that opened it."""
        self.window.push(Loading(self.window, lambda: Replay.open(path), warm_up, lambda replay: Rerun(self, replay)))
