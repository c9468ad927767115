import os
import random
import subprocess
import sys
import weakref
from itertools import combinations

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.ui import launch
from defilade.ui.input import keys
from defilade.ui.playtest.waiting import Waiting
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.scenes.replay import ReplayScene
from defilade.ui.scenes.title import Title

SHORT = {"scenarios.range.minutes": 0.25}
LEAVING = {"menu", "Menu", "Leave", "withdraw", "ceasefire", "quick-load", "full-screen"}
BACKINGS = {"top bar", "bottom bar", "arrow", "news", "dock", "deployment"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_says_so_and_points_to_sim():
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
    environment.pop("XDG_RUNTIME_DIR", None)
    code = "from defilade.ui import launch; launch.play(lambda: 1 / 0)"
    run = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=120)
    assert "DefiladeError: There is no display" in run.stderr
    assert "defilade sim hamlet" in run.stderr


def test_an_error_in_making_the_battle_reaches_the_caller(headless, tmp_path):
    with pytest.raises(DefiladeError, match=r"absent\.save"):
        launch.play(lambda: Match.load(tmp_path / "absent.save"))


def test_a_damaged_save_leaves_the_battle_as_it_was(game):
    game.fight(ticks=3)
    battle = game.scene
    game.key("f5")
    (save,) = folders.saves().iterdir()
    save.write_bytes(save.read_bytes()[:200])
    game.key("f9")
    game.until(lambda: game.scene is battle)
    assert game.view.tick == 3
    assert save.name in game.window.notice


def test_quitting_keeps_each_battle_and_continue_opens_the_latest(game):
    hashes = []
    for ticks in (4, 9):
        hashes.append(game.fight(ticks=ticks).hash())
        game.key("escape")
        game.press("Quit to title")
    assert sorted(Match.load(save).hash() for save in folders.saves().iterdir()) == sorted(hashes)
    game.press("Continue")
    game.until(lambda: isinstance(game.scene, Battle))
    assert game.view.tick == 9


def test_the_window_stays_open_once_if_the_battle_cannot_be_saved(game):
    game.fight()
    folders.saves().write_text("a file in the folder's place")
    game.send(pygame.QUIT)
    assert isinstance(game.scene, Battle)
    assert "Quit again" in game.window.notice
    game.send(pygame.QUIT)
    assert game.window.scenes == []


def test_the_debrief_of_a_battle_joined_part_way_counts_every_shot(game):
    reference, chances = game.fight(SHORT), []
    while not reference.result:
        chances += [e.chance for e in reference.step() if getattr(e, "chance", None) is not None and e.side == "blue"]
    game.fight(SHORT, ticks=50)
    game.press("8×")
    game.until(lambda: isinstance(game.scene, Debrief) and game.scene.ledger.first_tick == 0, 0.25)
    shooting = game.scene.ledger.shooting["blue"]
    assert shooting.rounds == len(chances) > 0
    assert shooting.expected == pytest.approx(sum(chances), abs=0.1)
    game.press("Title")
    assert isinstance(game.scene, Title)


@pytest.mark.parametrize("soldiers", [None, 40, 300])
def test_no_button_is_clipped_or_covered_at_any_size(game, soldiers):
    game.fight(soldiers=soldiers)
    for size in ((1280, 720), (1500, 1100), (3840, 2160)):
        game.window.resize(size)
        for key in ("3", "f8", "f8") if soldiers else ("3", "f8", "f10", "f6", "f7", "f7"):
            game.key(key)
            pen = game.window.pen
            spots = [spot for spot in pen.hotspots if spot.name not in BACKINGS]
            assert pen.screen.size == size
            assert all(pen.screen.get_rect().contains(spot.area) for spot in spots)
            assert not [
                (a.name, b.name) for a, b in combinations(spots, 2) if a.area.inflate(-2, -2).colliderect(b.area)
            ]


def rattle(game, rng, events, leaving=LEAVING):
    """Random keys, clicks and drags, for as long as the same screen is up."""
    scene, chords = game.scene, [chord for action, chord in keys.BINDINGS.items() if action not in leaving]
    for _ in range(events):
        spots = [spot.area.center for spot in game.window.pen.hotspots if spot.action]
        pixel = rng.choice(spots) if spots and rng.random() < 0.3 else (rng.randrange(-9, 1290), rng.randrange(-9, 730))
        if (spot := game.window.pen.under(pixel)) and spot.name in leaving:
            continue
        if rng.random() < 0.3:
            game.key(rng.choice(chords), hold=rng.random() < 0.05)
        elif rng.random() < 0.1:
            game.send(pygame.MOUSEWHEEL, y=(y := rng.choice((-1, 1))), precise_x=0, precise_y=y)
        else:
            game.send(pygame.MOUSEMOTION, pos=pixel, rel=(rng.randint(-99, 99), rng.randint(-99, 99)))
            kind = rng.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
            game.send(kind, pos=pixel, button=rng.choice((1, 1, 2, 3)))
            game.frame(0.1)
        game.until(lambda: not isinstance(game.scene, Waiting))
        if game.scene is not scene:
            return


def test_random_input_spoils_neither_a_battle_nor_its_replay(game, tmp_path):
    rng = random.Random(1)
    game.fight({"scenarios.range.light": "night", "scenarios.range.weather": "rain"}, ticks=20)
    live = game.scene.live
    rattle(game, rng, 350)
    if isinstance(game.scene, Battle):
        live.call(lambda match: match.save_replay(tmp_path / "rattled.replay"))
    path = next(tmp_path.rglob("*.replay"))
    assert first_difference(Replay.open(path)) is None
    game.router.watch(path)
    game.until(lambda: isinstance(game.scene, ReplayScene))
    rattle(game, rng, 150, LEAVING | {"begin", "command blue", "command red"})
    assert isinstance(game.scene, ReplayScene)


def test_a_replay_keeps_the_side_that_was_played_as_the_friends(game, tmp_path):
    game.fight(side="red", ticks=2).save_replay(tmp_path / "red.replay")
    game.router.watch(tmp_path / "red.replay")
    game.until(lambda: isinstance(game.scene, ReplayScene))
    assert {man.state.side for man in game.scene.frame.men.values() if man.friend} == {"red"}


def test_a_battle_that_is_left_is_freed_when_the_next_one_opens(game):
    match = game.fight(ticks=2)
    game.key("space")
    game.until(lambda: game.view.tick > 3)
    left = [weakref.ref(each) for each in (match, game.scene, game.scene.field.terrain)]
    del match
    for _ in range(2):
        game.key("escape")
        game.press("Quit to title")
        game.fight()
    assert [each() for each in left] == [None] * 3
