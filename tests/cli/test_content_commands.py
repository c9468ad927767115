from pathlib import Path

import pygame
import pytest

from defilade.content.battlemap import Layout, Objective
from defilade.content.tiled.writing import write_map
from field import battle_map


@pytest.mark.parametrize("metres", [27, 46])
@pytest.mark.parametrize(
    ("shot", "figures"),
    [
        ("unskilled", {"hit": 33}),
        ("skilled", {"hit": 52}),
        ("expert", {"hit": 88}),
        ("unskilled --still", {"hit": 50, "critical": 8}),
        ("skilled --still", {"hit": 70, "critical": 18}),
        ("expert --still", {"hit": 95, "critical": 53}),
        ("expert --still --hurry 1", {"hit": 87, "critical": 32}),
    ],
)
def test_odds_gives_the_eleven_reference_figures(command, metres, shot, figures):
    odds = command("odds", "--weapon", "m16", "--range", metres, "--json", "--skill", *shot.split()).json
    assert {key: 100 * odds[key] for key in figures} == pytest.approx(figures, abs=2)
    assert {tuple(term) for term in odds["terms"]} == {("name", "value")}


def test_a_scope_helps_and_nothing_hits_past_the_weapons_reach(command):
    def hit(*more):
        return command("odds", "--weapon", "M16", "--skill", "Expert", "--json", "--range", *more).json["hit"]

    assert hit(250, "--scope", 4) > hit(250) > hit(9000) == 0


def test_list_shows_each_kind_and_the_keys_that_set_takes(command):
    assert all(word in command("list").out for word in ("hamlet", "m16", "paddy", "rules.modules.will", "MODS"))
    rules = command("list", "rules", "--json", "--set", "rules.modules.will=false").json["rules"]
    assert {"key": "rules.modules.will", "value": False} in rules


def test_a_mods_text_stays_text(command):
    out = command("list", "weapons", "--set", r'weapons.m16.name="[bold]x[/] :smile: \u001b[2J"').out
    assert r"[bold]x[/] :smile: \x1b[2J" in out


def test_a_new_mod_is_clean_plays_and_is_never_overwritten(command):
    assert command("new", "mod", "Côte 42").code == 0
    report = command("check", "Côte 42", "--json").json
    assert (report["errors"], report["warnings"]) == ([], [])
    assert command("sim", "c-te-42", "--mod", "Côte 42", "--until-tick", 4, "--json").json["ticks"] == 4
    assert command("new", "mod", "Côte 42").code == 1


def test_check_prints_its_json_and_exits_1_on_errors(command):
    Path("mod.toml").write_text('name = "bad"\nversion = "1"\nformat = 1\n')
    Path("guns.toml").write_text("[weapons.m16]\nmagazin = 30\n")
    done = command("check", ".", "--json")
    assert (done.code, [(Path(e["file"]).name, e["line"]) for e in done.json["errors"]]) == (1, [("guns.toml", 2)])
    assert "guns.toml:2" in command("check", ".").out


def test_check_exits_0_on_warnings(command):
    write_map("bare.tmx", battle_map(size=(80, 80), ground="grass"))
    done = command("check", "bare.tmx", "--json")
    assert done.code == 0 and done.json["warnings"]


@pytest.mark.parametrize("how", [["--blank"], ["--seed", 3]])
def test_a_new_map_is_clean_plays_and_is_never_overwritten(command, how):
    assert command("new", "map", "a.tmx", "--size", "48x32", *how).code == 0
    report = command("check", "a.tmx", "--json").json
    assert (report["errors"], report["warnings"], report["map"]["width"], report["map"]["height"]) == ([], [], 48, 32)
    assert command("sim", "a.tmx", "--until-tick", 4, "--json").json["ticks"] == 4
    assert command("new", "map", "a.tmx", *how).code == 1


@pytest.mark.parametrize("overlay", ["cover", "sight", "walk"])
def test_an_overlay_marks_rocks_and_not_open_ground(command, overlay):
    rocks = [("rock", 48, 0, 16, 64)]
    write_map("a.tmx", battle_map(size=(64, 64), ground="grass", patches=rocks))
    more = ("--set", "terrain.rock.height=5")
    assert command("render", "a.tmx", "-o", "a.png", "--overlay", overlay, *more).code == 0
    picture = pygame.image.load("a.png")

    def blue(x):
        colour = pygame.transform.average_color(picture, (x * picture.width, 0.4 * picture.height, 16, 64))
        return colour[2] > max(colour[:2]) + 15

    assert (blue(0.3), blue(0.92)) == (False, True)


def test_the_sight_overlay_does_not_see_into_jungle_on_higher_ground(command):
    layout, jungle = Layout(objectives=(Objective(x=4, y=28, width=8, height=8),)), [("jungle", 40, 0, 88, 64)]
    slope = battle_map(size=(128, 64), ground="grass", patches=jungle, height=lambda x, _: x // 8, layout=layout)
    write_map("a.tmx", slope)
    assert command("render", "a.tmx", "-o", "a.png", "--overlay", "sight").code == 0
    picture = pygame.image.load("a.png")
    near, deep = (picture.get_at((int(share * picture.width), picture.height // 2)) for share in (0.25, 0.7))
    assert near.r > near.b and deep.b > deep.r


@pytest.mark.parametrize("battle", ["mine/mine.tmx", "mine/scenario.toml", "mine"])
def test_check_refuses_a_map_with_nowhere_to_stand_as_sim_does(command, battle):
    command("new", "mod", "mine")
    write_map("mine/mine.tmx", battle_map(size=(80, 80), ground="river"))
    refused, checked = command("sim", "mine/mine.tmx"), command("check", battle, "--json")
    assert (refused.code, checked.code) == (1, 1)
    assert "nowhere to stand" in refused.err and "nowhere to stand" in checked.json["errors"][0]["message"]
