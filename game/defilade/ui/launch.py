"""The ways into the window. Each returns when the player quits."""

from collections.abc import Callable
from pathlib import Path

from defilade.battle import Match
from defilade.content.catalogue import Content
from defilade.ui.flow import Flow
from defilade.ui.source import Source
from defilade.ui.window import Window

__all__ = ["Source", "open_title", "play", "watch"]


def open_title(content: Content, source: Source | None = None) -> None:
    flow = Flow(Window(), content, source)
    flow.title()
    flow.window.run()


def play(make_match: Callable[[], Match], source: Source | None = None) -> None:
    """Straight into a battle. It is made behind the loading screen, and its errors reach the caller."""
    flow = Flow(Window(), source=source)
    flow.fight(make_match)
    flow.window.run()


def watch(replay_path: Path) -> None:
    flow = Flow(Window())
    flow.watch(replay_path)
    flow.window.run()
