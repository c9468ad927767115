"""The playtester's tools, worked through the window's events."""

import math
import shutil
import threading

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.content import tunables
from defilade.content.loading import load_content, parse_setting, with_settings
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.edits import ChangeRules, Place
from defilade.sim.interface.orders import Move
from defilade.ui.app.source import Source
from defilade.ui.draw.pen import Pen
from defilade.ui.playtest.autosave import set_aside
from defilade.ui.playtest.insight import Resimulation
from defilade.ui.playtest.reloading import Reloading
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.replay import ReplayScene


def names(game):
    return {spot.name for spot in game.window.pen.hotspots}


def type_in(game, text):
    for letter in text:
        game.send(pygame.KEYDOWN, key=ord(letter), mod=0)
        game.send(pygame.TEXTINPUT, text=letter)
        game.send(pygame.KEYUP, key=ord(letter), mod=0)
    game.frame()


def replay_of(game):
    return game.scene.live.call(Match.replay)


def watch(game, match, path):
    match.save_replay(path)
    game.window.show(ReplayScene(game.router, Replay.open(path)))
    game.key("space")


def test_a_player_sees_the_ai_and_the_dice_only_in_the_sandbox(game):
    game.fight(ticks=4)
    for key in ("f6", "f7", "0"):
        game.key(key)
        assert (game.scene.dock.open, game.view.side) == (None, "blue")
    assert not names(game) & {"plans", "inspector"}
    for key in ("f10", "0", "0"):
        game.key(key)
    assert game.view.side is None
    assert names(game) >= {"plans", "inspector"}
    game.press("leave sandbox")
    assert game.view.side == "blue"
    assert not names(game) & {"plans", "inspector"}


def test_the_overlay_and_the_inspector_show_the_battle_and_change_nothing_in_it(game):
    setup = load_setup("range", load_content([game.mod]))
    match, unwatched = (Match.start(setup, 1, record=True) for _ in range(2))
    game.window.show(Battle(game.router, match))
    game.key("f6")
    plans = game.scene.dock.open
    game.until(lambda: game.view.tick > 16 and plans.minds and plans.minds[0].plan.tasks)
    assert {f"task blue {team}" for team in plans.minds[0].plan.tasks} <= names(game)
    game.key("f7")
    game.scene.camera.look((42, 20))
    game.frame()
    game.click(game.pixel(game.view.soldiers[6].x, game.view.soldiers[6].y))
    game.press("Spotted by")
    game.until(lambda: game.scene.dock.open.shown)
    assert all(e.other == 6 and e.topic == "spotting" and e.terms for e in game.scene.dock.open.shown)
    game.key("space")
    game.until(lambda: game.scene.playback.settled)
    while unwatched.tick < match.tick:
        unwatched.step()
    assert (unwatched.hash(), unwatched.bots["blue"].plan) == (match.hash(), match.bots["blue"].plan)


class Walker:
    def orders(self, view):
        return [Move(men=(6,), to=(60, 20 + view.tick % 9))]


def test_a_replay_gives_the_plans_and_the_rolls_that_the_battle_had(range_mod):
    setup = load_setup("range", load_content([range_mod], {"rules.winning.hold": 600}))
    match = Match.start(setup, 1, {"red": Walker()}, record=True)
    journal, plans = match.journal(), {}
    for tick in range(1, 41):
        match.step()
        if tick == 10:
            match.edit(ChangeRules(settings={"weapons.m16.recoil": 0}))
        if tick == 20:
            match.edit(Place(side="red", role="sentry", at=(40, 26)))
        plans[tick] = match.bots["blue"].memory()
    again = Resimulation(match.replay())
    for tick in (35, 5, 17, 40):
        assert again.ask_at(tick, lambda match: match.bots["blue"].memory()) == plans[tick]
    shots = [entry for entry in journal.of(6) if entry.topic == "shot"]
    assert [entry for entry in again.rolls(6, 40) if entry.topic == "shot"] == shots != []


def test_a_replay_from_another_release_does_not_pass_off_other_rolls_as_its_own(game):
    replay = game.fight(ticks=12).replay()
    replay.archive.header["release"] = "0.0.0-old"
    with pytest.raises(DefiladeError, match=r"0\.0\.0-old"):
        Resimulation(replay).rolls(0, 10)


def test_a_replay_seeks_both_ways_changes_eyes_and_gives_up_command(game, tmp_path):
    watch(game, game.fight(ticks=60), tmp_path / "a.replay")
    marks = Replay.open(tmp_path / "a.replay").marks
    game.key("shift+]")
    assert game.view.tick == marks[0].tick > 0
    game.press("timeline")
    assert game.view.tick == 30
    game.key(",")
    assert game.view.tick == 29
    game.key("]")
    assert game.view.tick == 60
    game.key("[")
    game.press("red")
    assert (game.view.tick, len(game.view.soldiers)) == (20, 1)
    game.key("return")
    game.until(lambda: isinstance(game.scene, Battle))
    assert (game.view.tick, game.view.side, game.scene.live.facts.ai) == (20, "red", {"blue": "regular", "red": None})


def test_every_value_that_the_panel_offers_is_described_and_reads_back_as_it_is_shown():
    content = load_content()
    offered = tunables.tunables_of(content)
    assert {"weapons.m60.rate", "rules.shot.target.run"} <= {tunable.key for tunable in offered}
    assert [tunable.key for tunable in offered if not tunable.description] == []
    typed = dict(parse_setting(f"{tunable.key}={tunable.text}") for tunable in offered if tunable.text)
    assert with_settings(content, typed) == content


def test_a_changed_value_that_does_nothing_says_why_until_it_matters(game, monkeypatch):
    text, written = Pen.text, []
    monkeypatch.setattr(Pen, "text", lambda pen, words, *a, **k: written.append(words) or text(pen, words, *a, **k))

    def shown():
        written.clear()
        game.frame()
        return " ".join(written)

    game.fight(ticks=2)
    game.key("f8")
    game.press("Numbers")
    type_in(game, "rules.luck.points")
    game.key("return")
    game.key("ctrl+a")
    type_in(game, "9")
    game.key("return")
    assert "It does nothing, because the module `luck`" in shown()
    settings = {"rules.suppression.freed": 90, "weapons.dshk.recoil": 1, "rules.modules.suppression": True}
    game.scene.live.edit(ChangeRules(settings=settings))
    game.press("Changes")
    assert all(words in shown() for words in ("the module `luck`", "is above `pinned`", "that weapon is not in it"))
    assert shown().count("It does nothing") == 2
    game.press("Switches")
    game.press("module luck")
    game.press("Changes")
    assert "the module `luck`" not in shown()


def test_a_wrong_value_is_refused_in_place_and_a_change_that_is_undone_is_not_listed(game):
    game.fight(ticks=2)
    game.key("f8")
    game.press("Numbers")
    type_in(game, "weapons.m16.magazine")  # none of which is taken for an order
    game.key("return")
    numbers, live = game.scene.dock.open.numbers, game.scene.live
    type_in(game, "many")
    game.key("return")
    assert "expected a whole number" in numbers.error
    assert (live.changed, game.scene.order_input.outcome) == ({}, None)
    game.key("ctrl+a")
    type_in(game, "33")
    game.key("return")
    game.press("Switches")
    game.press("module luck")
    assert live.changed == {"weapons.m16.magazine": 33, "rules.modules.luck": True}
    game.press("Changes")
    game.press("undo weapons.m16.magazine")
    game.press("Switches")
    game.press("preset core")
    assert live.changed["rules.preset"] == "core"
    assert not {"weapons.m16.magazine", "rules.modules.luck"} & set(live.changed)
    assert not any(getattr(live.content.rules.on, module) for module in ("luck", "suppression", "wounds"))
    assert first_difference(replay_of(game)) is None


def test_the_sandbox_places_moves_and_commands_men_of_both_sides_and_its_replay_holds(game):
    game.fight(ticks=2)
    game.key("f10")
    game.key("end")
    game.until(lambda: not game.scene.camera.zooming)
    game.press("place red")
    game.press("role vc-rifleman")
    game.click(game.pixel(60, 40))
    man = game.view.soldiers[7]
    assert (man.side, man.profile.role) == ("red", "vc-rifleman")
    assert math.dist((man.x, man.y), (60, 40)) < 2
    game.key("ctrl+k")
    game.click(game.pixel(man.x, man.y), drag_to=game.pixel(70, 12))
    game.key("escape")
    man = game.view.soldiers[7]
    assert math.dist((man.x, man.y), (70, 12)) < 2
    for id_, place in ((7, (80, 30)), (0, (30, 8))):
        game.click(game.pixel(game.view.soldiers[id_].x, game.view.soldiers[id_].y))
        game.click(game.pixel(*place), 3)
        assert game.view.soldiers[id_].order.kind == "move"
    assert game.scene.live.facts.ai == {"blue": None, "red": None}
    for id_, asked in ((7, 0), (0, 7)):  # whoever is selected, the other side is the enemy
        game.scene.selection.choose([id_])
        game.click(game.pixel(game.view.soldiers[asked].x, game.view.soldiers[asked].y), 3)
        assert game.scene.order_input.outcome.command.id == "fire"
    game.key(".")
    game.until(lambda: game.view.tick == 3 and game.scene.playback.settled)
    game.press("leave sandbox")
    assert game.scene.live.facts.ai == {"blue": None, "red": "script"}
    assert first_difference(replay_of(game)) is None


def test_saved_files_change_the_battle_show_their_mistakes_and_offer_a_restart(game, tmp_path):
    game.mod = mod = shutil.copytree(game.mod, tmp_path / "mod")
    game.router.source = Source((mod,), {}, "range")
    match, battle = game.fight(ticks=5), game.scene
    (tool,) = (tool for tool in battle.dock.tools if isinstance(tool, Reloading))
    game.until(lambda: tool.watching)
    (mod / "more.toml").write_text("[weapons.m16]\nmagazine = 37\n")
    game.until(lambda: game.view.setup.content.weapons["m16"].magazine == 37)
    assert match.changes["weapons.m16.magazine"] == 37
    assert battle.live.changed == {}
    (mod / "more.toml").write_text("[weapons.m16]\nmagazin = 12\n")
    game.until(lambda: tool.problems)
    assert (tool.problems[0].file, tool.problems[0].line) == (str(mod / "more.toml"), 2)
    assert "reloaded" in names(game)
    assert match.setup.content.weapons["m16"].magazine == 37
    (mod / "more.toml").unlink()
    (mod / "range.tmx").write_text((mod / "range.tmx").read_text().replace('name="Flag"', 'name="Well"'))
    game.until(lambda: tool.offer and tool.offer[1].map.layout.objectives[0].name == "Well" and not tool.problems)
    game.key("ctrl+r")
    game.until(lambda: isinstance(game.scene, Battle) and game.scene is not battle)
    assert (game.view.tick, game.scene.live.facts.seed, game.view.objectives[0].objective.name) == (0, 1, "Well")


def test_men_are_put_in_their_zone_at_once_until_the_battle_begins(game):
    game.fight({"scenarios.range.blue.units": [{"unit": "patrol"}]})
    zone = next(zone for zone in game.view.setup.map.layout.zones if zone.side == "blue")
    place = zone.x + zone.width * 0.3, zone.y + zone.height * 0.3
    game.key("1")
    game.scene.camera.look(place)
    game.frame()
    before = game.view.soldiers
    game.click(game.pixel(*place), 3)
    assert game.view.soldiers[0][4:6] != before[0][4:6]
    assert all(math.dist((man.x, man.y), place) < 10 and not man.order for man in game.view.soldiers)
    game.press("begin")
    game.until(lambda: game.view.tick > 0)
    assert "begin" not in names(game)


def test_the_clock_stops_once_on_contact_and_on_a_casualty_if_the_player_asks(game):
    game.window.settings.pause_on_contact = True
    game.fight()
    game.key("space")
    game.until(lambda: game.scene.playback.paused or game.view.tick > 60)
    assert game.window.notice.startswith("Paused:")
    assert game.view.contacts
    met = game.view.tick
    game.key("space")
    game.until(lambda: game.scene.playback.paused or game.view.tick > met + 12)
    assert not game.scene.playback.paused

    game.window.settings.pause_on_contact, game.window.settings.pause_on_casualty = False, True
    frail = {"rules.bodies.stamina.extra": "1", "rules.damage.least": 200}
    game.fight(frail, side="red").hand_over("blue", "hold")
    game.key("space")
    game.until(lambda: game.scene.playback.paused or game.view.result, 0.25)
    assert f"Paused: {game.view.soldiers[0].profile.name} is " in game.window.notice


def test_frames_go_on_while_an_autosave_is_written(game, monkeypatch):
    game.window.settings.autosave_seconds = 1
    game.fight()
    save, begun, go_on = Match.save, threading.Event(), threading.Event()
    monkeypatch.setattr(Match, "save", lambda match, path: (begun.set(), go_on.wait(60), save(match, path)))
    game.key("space")
    game.until(begun.is_set)
    game.frame(0.1)
    assert not list(folders.saves().glob("*.save"))
    go_on.set()
    game.until(lambda: list(folders.saves().glob("*autosave.save")))


def test_a_load_sets_aside_the_battle_that_it_replaces(game):
    match, battle = game.fight(ticks=3), game.scene
    game.key("f5")
    game.key(".")
    game.until(lambda: game.view.tick == 4)
    game.key("f9")
    game.until(lambda: isinstance(game.scene, Battle) and game.scene is not battle)
    assert game.view.tick == 3
    assert Match.load(set_aside()).hash() == match.hash()


def test_every_tick_of_a_battle_and_of_a_replay_is_heard_at_the_players_volumes(game, monkeypatch, tmp_path):
    heard = []
    monkeypatch.setattr(game.window.sound, "update", lambda _, fresh, *__, **___: heard.extend(v.tick for v in fresh))
    game.window.settings.effects = 0.25
    match = game.fight(side=None)
    game.until(lambda: game.view.tick >= 5)
    game.key("space")
    game.until(lambda: game.scene.playback.settled)
    watch(game, match, tmp_path / "a.replay")
    game.key("space")
    game.until(lambda: game.view.tick == match.tick)
    assert heard == [*range(1, match.tick + 1)] * 2
    assert game.window.sound.volumes.effects == 0.25
