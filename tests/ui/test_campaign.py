"""A campaign's stage in the window, from the title to its report, with real battles that are short and harmless."""

import shutil

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.campaign import fighting, stages, storage
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile
from defilade.cli import battles
from defilade.content.loading import load_content
from defilade.errors import DefiladeError
from defilade.ui import launch
from defilade.ui.app import crashes
from defilade.ui.app.source import Source
from defilade.ui.campaign import deputy, session

CAMPAIGNS = """
[scenarios.short]
extends = "range"
minutes = 0.15

[campaigns.pair]
name = "Pair"
stages = [{ scenario = "short" }, { scenario = "short" }]

[campaign_rules.small]
extends = "standard"
map = [64, 64]

[campaigns.valley]
name = "Valley"
rules = "small"
stages = [{ scenario = "short", district = "near" }, { name = "Later" }]
districts = { near = { name = "Near", at = [0.3, 0.5] }, far = { name = "Far", at = [0.7, 0.5] } }
blue = { faction = "us", squads = ["patrol", "patrol"] }
red = { faction = "vc", squads = ["vc-runners", "vc-runners"] }
"""
KINDS = ("meeting", "attack", "defence", "ambush", "patrol", "raid")


@pytest.fixture(scope="module")
def content(range_mod, tmp_path_factory):
    """Its mod is gone, so the window has only what the campaign's file holds."""
    folder = shutil.copytree(range_mod, tmp_path_factory.mktemp("campaign") / "mod")
    (folder / "range.toml").write_text((folder / "range.toml").read_text() + CAMPAIGNS)
    loaded = load_content([folder], {f"rules.missions.{kind}.minutes": 1 for kind in KINDS})
    maps = new_tour(loaded, "pair", "blue", 0).maps
    shutil.rmtree(folder)
    return loaded, maps


def create(content, id_, **fields):
    tour = stages.begin(*content, id_, "blue", 1).model_copy(update=fields)
    return CampaignFile.create(folders.campaigns() / "Tour.campaign", tour).path


def stored(path):
    return CampaignFile.open(path)


def reach(game, scene):
    game.until(lambda: type(game.scene).__name__ == scene, 0.25)
    game.frame()


def resume(game):
    game.router.title()
    game.frame()
    game.press("Continue")


def into_battle(game, ticks=0):
    resume(game)
    game.press("Set out")
    reach(game, "CampaignBriefing")
    game.press("Start")
    reach(game, "CampaignBattle")
    for _ in range(ticks):
        game.key(".")
    game.until(lambda: game.view.tick == ticks, 0.25)


def saved_tick(path):
    (save,) = stored(path).battles.values()
    return Match.load("it", data=save).tick


def test_a_new_campaign_has_the_choices_made_for_it(game):
    game.router.title()
    game.frame()
    for button in ("Campaign", "red", "Enemy: Veteran", "You lead: Every battle", "Seed"):
        game.press(button)
    game.send(pygame.TEXTINPUT, text="77")
    game.key("return")
    game.key("return")
    (path,) = folders.campaigns().glob("*.campaign")
    tour = stored(path).tour
    assert (tour.side, tour.opponent, tour.leads_all, tour.seed) == ("red", "veteran", True, 77)
    assert type(game.scene).__name__ == "Plan"


def test_a_stage_is_fought_in_the_window_and_in_the_background_and_reported(game, content):
    path = create(content, "valley")
    reference = stored(path).tour
    led = reference.led
    fighting.fight_stage(reference)
    into_battle(game)
    deputies = game.scene._campaign.session.deputies
    game.until(lambda: stored(path).tour.offers[1 - led].outcome)  # while his own is still paused
    assert deputies.process.pipe and stored(path).tour.offers[1 - led].outcome == reference.past[1 - led].outcome

    game.key("space")
    game.press("8×")
    game.until(lambda: game.view.result, 0.25)
    assert type(game.scene).__name__ == "CampaignBattle"
    assert stored(path).tour.offers[led].outcome and not stored(path).battles
    reach(game, "CampaignDebrief")
    game.key("return")
    assert (stored(path).tour.stage, stored(path).tour.unread) == (1, True)

    resume(game)
    for mission in reference.battles:
        game.press(f"Watch {mission.name}")
        reach(game, "CampaignReplay")
        game.key("return")
        assert "stands" in game.window.notice and game.view.setup.scenario.name == mission.name
        game.key("escape")
    game.key("return")
    assert type(game.scene).__name__ == "Plan" and not stored(path).tour.unread
    assert not list(folders.saves().glob("*"))


def test_if_the_background_process_dies_the_stage_comes_out_the_same(game, content):
    path = create(content, "valley")
    reference = stored(path).tour
    fighting.fight_stage(reference)
    resume(game)
    game.press("Set out")
    reach(game, "CampaignBriefing")
    deputies = game.window.scenes[0].session.deputies
    deputies.process.stop()
    game.until(lambda: deputies.endings)
    game.press("Leave it to the sergeants")
    reach(game, "News")
    assert stored(path).tour.hash() == reference.hash()


def test_leading_every_battle_he_is_offered_each_in_turn(game, content):
    path = create(content, "valley", leads_all=True)
    resume(game)
    game.press("Set out")
    offered = []
    for _ in range(2):
        reach(game, "CampaignBriefing")
        offered.append(game.scene.heading)
        game.press("Leave it to the sergeants")
    reach(game, "News")
    assert sorted(offered) == sorted(it.name for it in stored(path).tour.battles)


@pytest.mark.parametrize("way", ["title", "quit", "crash", "autosave"])
def test_every_way_out_keeps_the_battle_in_the_campaigns_file(game, content, way):
    path = create(content, "pair")
    into_battle(game, ticks=3)
    if way == "title":
        game.key("escape")
        game.press("Quit to title")
    elif way == "quit":
        game.send(pygame.QUIT)
    elif way == "crash":
        assert path.name in crashes.salvage(game.window, Source(), ValueError()).saved
    else:
        game.frame(game.window.settings.autosave_seconds + 1)
        game.until(lambda: saved_tick(path))
    assert saved_tick(path) == 3
    resume(game)
    reach(game, "CampaignBattle")
    assert (game.view.tick, game.scene.playback.paused) == (3, True)
    assert not list(folders.saves().glob("*"))


def test_nothing_takes_a_campaigns_battle_back(game, content):
    game.fight()
    game.key("f5")
    create(content, "pair")
    into_battle(game, ticks=2)
    battle = game.scene
    for key in ("f8", "backspace", "f10", "f9", "ctrl+r"):
        game.window.dismiss()
        game.key(key)
        assert "stands" in game.window.notice
        assert (game.scene, game.view.tick, battle.dock.open) == (battle, 2, None)
    game.until(lambda: battle.portrait(game.view.soldiers[0], 32))
    game.key("escape")
    assert not {"Restart", "Load"} & {spot.name for spot in game.window.pen.hotspots}


def test_a_full_disk_costs_nothing_and_he_is_warned_before_leaving(game, content, monkeypatch):
    def full(path, data):
        raise DefiladeError("No space left on device.")

    path = create(content, "valley")
    resume(game)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_file", full)
        game.press("First squad: Rest")
        assert "No space left" in game.window.notice
        game.key("escape")
        assert type(game.scene).__name__ == "Confirm"
        game.press("Cancel")
        game.send(pygame.QUIT)
        assert "Quit again" in game.window.notice
    assert stored(path).tour.squads[0].mission is not None
    monkeypatch.setattr(session, "RETRY", 0)
    game.frame()
    assert stored(path).tour.squads[0].mission is None


def test_with_a_second_copy_of_the_game_he_goes_on_under_a_new_name(game, content):
    path = create(content, "valley")
    resume(game)
    other = stored(path)
    other.tour.prestige += 1
    other.write()
    game.press("First squad: Rest")
    assert "Tour (2).campaign" in game.window.notice
    assert stored(path).tour.hash() == other.tour.hash()
    assert stored(path.with_stem("Tour (2)")).tour.squads[0].mission is None


def test_a_damaged_campaign_is_listed_as_such_and_opens_from_its_copy(game, content):
    path = create(content, "pair")
    path.write_bytes(path.read_bytes()[:300])
    (lost := path.with_stem("Lost")).write_bytes(path.read_bytes())
    game.router.campaigns()
    game.frame()
    assert "last good copy" in game.scene.lines[path][0] and "damaged or cut short" in game.scene.lines[lost][0]
    game.press(path.name)
    assert type(game.scene).__name__ == "Plan" and "last good state" in game.window.notice


def test_a_mission_that_cannot_start_is_called_off_and_the_tour_goes_on(game, content, monkeypatch):
    def refuse(*_, **__):
        raise DefiladeError("There is no room to stand.")

    path = create(content, "pair")
    monkeypatch.setattr(fighting, "start", refuse)
    resume(game)
    game.press("Set out")
    reach(game, "CampaignBriefing")
    game.press("Start")
    reach(game, "News")
    assert "called off. There is no room" in game.window.notice
    assert stored(path).tour.past[0].called_off == "There is no room to stand."


def test_a_fault_in_a_background_battle_is_raised_once(game, content, monkeypatch):
    path = create(content, "pair", led=None)
    monkeypatch.setattr(deputy, "fight", lambda *_: 1 / 0)
    resume(game)
    game.scene.session.deputies.process.stop()
    with pytest.raises(ZeroDivisionError):
        game.press("Set out")
        reach(game, "News")
    resume(game)
    assert type(game.scene).__name__ == "News" and "ZeroDivisionError" in stored(path).tour.past[0].called_off


def test_play_opens_a_campaigns_file_and_refuses_to_change_it(headless, content, monkeypatch):
    path, opened = create(content, "pair"), []
    monkeypatch.setattr(launch, "play_campaign", opened.append)
    wanted = battles.Wanted(str(path), None, {}, None, None, None)
    battles.play(wanted, None)
    assert [file.path for file in opened] == [path]
    with pytest.raises(DefiladeError, match="--side"):
        battles.play(wanted, "red")
