import shutil
from dataclasses import replace
from random import Random

import pygame
import pytest

from defilade import folders
from defilade.battle import Match
from defilade.content import menu, skirmish
from defilade.content.loading import load_content
from defilade.content.outfit import Kit, Outfit, points_of, roles_in
from defilade.content.setups import load_setup
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES
from defilade.ui.app import library
from defilade.ui.app.source import Source
from defilade.ui.field.atlas import Atlas
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.briefing import Briefing


@pytest.fixture(scope="module")
def content():
    return load_content(["modern"])


def go(game, *buttons):
    for button in buttons:
        game.until(lambda: any(spot.name == button and spot.action for spot in game.window.pen.hotspots))  # noqa: B023
        game.press(button)


def test_the_hamlet_is_listed_first_the_drills_last_and_the_tutorial_not_at_all(content):
    ids = menu.in_order(content)
    assert ids[0] == "hamlet"
    assert sorted([*ids, "tutorial"]) == sorted(content.scenarios)
    assert ids == sorted(ids, key=menu.is_drill)


def test_the_briefing_shows_where_men_start_only_to_their_own_side(game):
    game.window.show(Briefing(game.router, load_setup("range", game.router.loadout.content), Source()))
    for button, known in (("Lead: US", {"blue"}), ("Lead: VC", {"red"}), ("Lead: Spectate", {"blue", "red"})):
        go(game, button)
        assert {side for side in SIDES if game.scene.known.scenario.force(side).units[0].at} == known


@pytest.mark.parametrize(("name", "side", "button"), [("hamlet", "blue", "Lead: US"), ("trail", "red", "Lead: VC")])
def test_the_briefing_paints_the_ground_that_the_battle_opens_on(game, monkeypatch, name, side, button):
    setup, asked = load_setup(name, game.router.loadout.content), set()
    monkeypatch.setattr(Atlas, "get", lambda atlas, chunk, sheet, delay: asked.add(chunk))
    game.window.show(Briefing(game.router, setup, Source()))
    game.frame()
    asked.clear()
    game.press(button)
    battle = Battle(game.router, Match.start(setup, 1, {side: None}))
    game.window.show(battle)
    atlas, ppt = battle.field.terrain.atlas, int(battle.camera.stop)
    shown = set(atlas.chunks(battle.camera.window, ppt))
    assert shown <= asked
    assert len([chunk for chunk in asked if chunk.ppt == ppt]) <= 2 * len(shown)


def test_an_outfitted_man_takes_his_kit_into_the_battle_and_into_its_save(game):
    content = game.router.loadout.content
    game.window.show(Briefing(game.router, load_setup("range", content), Source()))
    go(game, "Outfit", "man 0.1", "smoke: more")
    game.press("Start")
    assert game.scene.outfit.spent == game.scene.outfit.points + 1
    go(game, "frag: less", "frag: less", "Weapon", content.weapons["shotgun"].name, "man 1.0", "flare: less", "Start")
    game.until(lambda: isinstance(game.scene, Battle))
    game.key("f5")
    men = Match.load(library.quick_save()).view("blue").soldiers
    assert (men[1].weapon, men[1].explosives) == (
        "shotgun",
        {"smoke": content.roles["us-rifleman"].explosives["smoke"] + 1},
    )
    assert men[4].weapon == men[2].weapon == content.roles["us-rifleman"].weapon
    assert (men[0].explosives["flare"], men[3].explosives["flare"]) == (2, 1)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("name", ["ridge", "downed-pilot", "trail", "checkpoint"])
def test_any_outfit_musters_as_it_was_chosen_and_leaves_the_enemy_alone(content, name, side):
    setup, rng = load_setup(name, content), Random(1)
    outfit = Outfit(setup, side)
    assert outfit.setup() is setup
    for team in outfit.teams:
        kit = replace(Kit.issued(content, rng.choice(outfit.roles)), weapon=rng.choice(list(outfit.weapons)))
        outfit.change(team, rng.randrange(len(team.men)), kit.carrying(rng.choice(outfit.explosives), 6))
    outfit.points = outfit.spent - 1
    with pytest.raises(DefiladeError, match="1 over"):
        outfit.setup()
    outfit.points += 1
    before, after = (Match.start(each, 1).view(None).soldiers for each in (setup, outfit.setup()))
    kits = [(kit.weapon, dict(kit.explosives)) for team in outfit.teams for kit in team.men]
    chosen = [man for man in after if man.side == side and man.profile.role != "us-pilot"]
    assert [(man.weapon, man.explosives) for man in chosen] == kits
    assert [man.profile for man in after if man.side != side] == [man.profile for man in before if man.side != side]


def test_a_side_is_offered_only_its_own_armys_roles(content):
    blue, red = (set(Outfit(load_setup("hamlet", content), side).roles) for side in SIDES)
    assert "us-sniper" in blue
    assert "vc-sniper" in red
    assert not blue & red


def test_a_levy_spends_nearly_all_of_its_points_and_never_more(content):
    for faction, army in content.factions.items():
        dearest = max(content.roles[role].cost for role in roles_in(content, army.squad))
        for points in skirmish.POINTS:
            levied, units = skirmish.levy(content, faction, points)
            assert points - dearest < sum(points_of(levied, unit) for unit in units) <= points


def test_a_levy_of_men_who_cost_nothing_stops_at_the_limit(content):
    free = {id_: role.model_copy(update={"cost": 0}) for id_, role in content.roles.items()}
    levied, units = skirmish.levy(content.model_copy(update={"roles": free}), "us", 2000)
    assert 0 < sum(len(roles_in(levied, unit)) for unit in units) <= 2000


def test_a_quick_battle_is_fought_with_every_choice_that_was_made(game):
    game.router.title()
    go(game, "Quick battle", "Size: Small", "Seed")
    game.send(pygame.TEXTINPUT, text="1968")
    go(game, "Make it", "blue: less", "blue: less", "red: army", game.router.loadout.content.factions["nva"].name)
    go(game, "Light: Night", "Weather: Fog", "Rules: Standard", "Opponent: Green", "Briefing", "Lead: NVA", "Start")
    game.until(lambda: isinstance(game.scene, Battle))
    game.key("f5")
    match = Match.load(library.quick_save())
    scenario, content = match.setup.scenario, match.setup.content
    assert (match.setup.map.kinds == skirmish.map_of(skirmish.Country("Small", 1968), content).kinds).all()
    assert (scenario.light, scenario.weather, content.rules.preset) == ("night", "fog", "standard")
    assert (scenario.red.faction, match.ai) == ("nva", {"blue": "green", "red": None})
    assert 50 < sum(content.roles[man.profile.role].cost for man in match.view("blue").soldiers) <= 70


def test_the_players_own_maps_are_offered_and_a_broken_one_cannot_be_started(game, range_mod):
    folders.player_maps().mkdir()
    shutil.copy(range_mod / "range.tmx", folders.player_maps() / "my_farm.tmx")
    (folders.player_maps() / "torn.tmx").write_text("<map")
    game.router.title()
    go(game, "Sandbox", "Map", "Torn")
    with pytest.raises(DefiladeError, match=r"torn\.tmx"):
        game.until(lambda: game.scene.setup)
    game.frame()
    assert not next(spot for spot in game.window.pen.hotspots if spot.name == "Start").action
    go(game, "Map", "My Farm", "Start")
    game.until(lambda: isinstance(game.scene, Battle))
    assert game.view.setup.map.kinds.shape == (32, 48)
