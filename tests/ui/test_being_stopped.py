"""The real game, with its helpers, stopped in the ways that a computer stops programs."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from defilade.battle import Match
from defilade.ui.app import library

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

# It gives the hash of a battle that is in the host and has not been saved.
GAME = """
import sys
from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.ui import launch
from defilade.ui.scenes.battle import Battle

def update(battle, seconds, original=Battle.update):
    original(battle, seconds)
    if battle.window.host.pipe and not battle.live.facts.tick:
        for _ in range(7):
            battle.playback.step()
        print(battle.live.call(Match.hash), battle.live.session.hosted, flush=True)

Battle.update, launch.HEAD_START = update, 0
launch.play(lambda: Match.start(load_setup("range", load_content([sys.argv[1]])), 1, {"blue": None}, record=True))
"""


def stopped(mod, stop, **environment):
    command = [sys.executable, "-c", GAME, mod]
    with subprocess.Popen(command, stdout=-1, text=True, env=os.environ | environment, start_new_session=True) as game:
        try:
            expected, hosted = game.stdout.readline().split()
            stop(game)
            code = game.wait(120)
        finally:
            game.kill()
    assert hosted == "True" and [Match.load(entry.path).hash() for entry in library.saves()] == [expected]
    return code


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_the_window_and_its_helpers_together_saves_the_battle(headless, range_mod, name):
    assert stopped(range_mod, lambda game: os.killpg(game.pid, getattr(signal, name))) == 0


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_logout_that_ends_the_x_server_first_saves_the_battle(headless, range_mod):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=-1, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            stopped(range_mod, lambda _: server.terminate(), DISPLAY=display, SDL_VIDEODRIVER="x11")
        finally:
            server.terminate()
