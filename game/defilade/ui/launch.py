"""The ways into the window. Each returns when the player quits."""

import contextlib
import gc
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from defilade import stopping
from defilade.battle import Match
from defilade.campaign.storage import CampaignFile
from defilade.content.catalogue import Content
from defilade.errors import DefiladeError
from defilade.ui.app import crashes
from defilade.ui.app.display_loss import on_display_loss
from defilade.ui.app.source import Source
from defilade.ui.app.window import LAST_CHANCE, Window
from defilade.ui.pacing import jobs
from defilade.ui.pacing.warming import warm
from defilade.ui.routing import SceneRouter
from defilade.ui.scenes.crashed import Crashed

__all__ = ["Source", "open_title", "play", "play_campaign", "watch"]

CRASHED = 70  # the exit code
HEAD_START = 1.5  # seconds that the first screen has the processor to itself


def open_title(content: Content, source: Source | None = None) -> None:
    router = SceneRouter(Window(), content, source)
    _run(router, router.title)


def play(make_match: Callable[[], Match], source: Source | None = None) -> None:
    """Straight into a battle. It is made behind the loading screen, and its errors reach the caller."""
    router = SceneRouter(Window(), source=source)
    _run(router, lambda: router.fight(make_match))


def play_campaign(file: CampaignFile) -> None:
    router = SceneRouter(Window())
    _run(router, lambda: router.enter_campaign(file))


def watch(replay_path: Path) -> None:
    router = SceneRouter(Window())
    _run(router, lambda: router.watch(replay_path))


def _run(router: SceneRouter, opening: Callable[[], None]) -> None:
    window, crashed = router.window, False
    gc.freeze()  # all that is loaded stays for good, and walking it would make each full collection a pause
    with stopping.deferred() as stop, contextlib.closing(window), on_display_loss(partial(_keep, window)):
        opening()
        jobs.start("preparing", partial(_prepare, window))
        while window.scenes:
            try:
                window.run(stop)
                if stop.number:
                    _leave(window)
            except Exception as error:
                if (isinstance(error, DefiladeError) and not window.scenes) or _is_last_resort(window):
                    raise
                crash, crashed = crashes.salvage(window, router.source, error), True
                with contextlib.suppress(OSError):
                    print(f"Defilade has crashed ({crash.cause}).", crash.saved, crash.reported, file=sys.stderr)
                window.show(Crashed(router, crash))
    if crashed:
        sys.exit(CRASHED)


def _leave(window: Window) -> None:
    """There may be nobody to read a notice, so a save that fails does not keep the window open."""
    window.quit()
    if window.scenes:
        failure = window.notice.removesuffix(LAST_CHANCE).strip()
        window.quit()
        raise DefiladeError(failure)


def _keep(window: Window) -> None:
    for scene in window.scenes:
        scene.keep()


def _prepare(window: Window) -> None:
    time.sleep(HEAD_START)
    warm()  # if it fails, it fails again behind the loading screen, which tells
    window.start_workers()


def _is_last_resort(window: Window) -> bool:
    return any(isinstance(scene, Crashed) for scene in window.scenes)
