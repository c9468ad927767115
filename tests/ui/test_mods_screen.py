import shutil
import zipfile

import pytest

from defilade import folders
from defilade.ui.app import mods, settings
from defilade.ui.app.source import Source
from defilade.ui.routing import SceneRouter
from defilade.ui.scenes.title import Title


def install(name, data, manifest=""):
    folder = folders.mods() / name
    folder.mkdir(parents=True)
    (folder / "mod.toml").write_text(f'name = "{name}"\nversion = "1"\nformat = 1\n{manifest}')
    (folder / "data.toml").write_text(data)
    return folder


def magazine(rounds):
    return f"[weapons.m16]\nmagazine = {rounds}\n"


def open_mods(game):
    game.router.title()
    game.frame()
    game.press("Mods")
    game.until(lambda: game.scene.installed)


def told(game, key):
    return [block.words for block in game.scene.describe(game.scene.installed, key)]


def rounds(router):
    return router.loadout.content.weapons["m16"].magazine


def test_the_later_mod_wins_the_conflict_is_named_and_the_order_is_kept(game):
    install("long", magazine(31))
    install("short", magazine(11))
    open_mods(game)
    game.press("long: on")
    game.press("short: on")
    assert rounds(game.router) == 11
    assert all(any("11 replaces 31" in line for line in told(game, key)) for key in ("long", "short"))
    game.press("short: Earlier")
    assert rounds(game.router) == 31
    assert settings.load()[0].mods == ["short", "long"]
    game.press("long: on")
    assert rounds(SceneRouter(game.window)) == 11


def test_a_requirement_comes_on_first_stays_first_and_takes_its_dependants_off(game):
    install("core", magazine(31))
    install("addon", magazine(41), 'requires = ["Core"]')
    open_mods(game)
    game.press("addon: on")
    game.press("addon: Earlier")
    assert (game.window.settings.mods, rounds(game.router)) == (["core", "addon"], 41)
    assert not game.router.loadout.conflicts
    game.press("core: on")
    assert game.window.settings.mods == []


def test_a_broken_mod_shows_each_error_with_its_file_and_line_and_its_text_as_written(game):
    install("typos", "[weapons.m16]\nmagazin = 30\nreload = 'soon'\n", 'description = "<b>{0}</b> &amp; %s"')
    open_mods(game)
    assert {"data.toml, line 2", "data.toml, line 3", "<b>{0}</b> &amp; %s"} <= set(told(game, "typos"))


def test_a_mod_that_loads_but_has_a_torn_map_is_told_of_that_too(game):
    (install("torn", '[scenarios.hamlet]\nmap = "torn.tmx"') / "torn.tmx").write_text("<map")
    game.window.change(mods=["torn"])
    game.router = SceneRouter(game.window)
    open_mods(game)
    game.until(lambda: "Checking its maps…" not in told(game, "torn"))
    assert "torn.tmx, line 1" in told(game, "torn")


@pytest.mark.parametrize("fault", ["typo", "not toml", "no manifest", "bad zip", "needs another", "gone"])
def test_a_broken_mod_is_left_out_and_the_game_starts_with_the_rest(game, fault):
    install("sound", magazine(31))
    data = {"typo": "[weapons.m16]\nmagazin = 1", "not toml": "[[[\0"}.get(fault, "")
    broken = install("broken", data, 'requires = ["absent"]' * (fault == "needs another"))
    if fault == "no manifest":
        (broken / "mod.toml").unlink()
    elif fault in ("gone", "bad zip"):
        shutil.rmtree(broken)
    if fault == "bad zip":
        (broken := broken.with_suffix(".zip")).write_bytes(b"PK\x03\x04 and no more")
    game.window.change(mods=[broken.name, "sound"])
    game.router = SceneRouter(game.window)
    game.router.title()
    assert isinstance(game.scene, Title)
    assert rounds(game.router) == 31
    assert broken.name in game.window.notice
    open_mods(game)
    assert "1 ERROR" in told(game, broken.name)
    game.press(f"{broken.name}: on")
    assert not game.router.loadout.left_out


def test_the_command_line_goes_on_top_of_the_mods_that_are_on(headless):
    folder = install("packed", magazine(31) + "spare = 1\nreload = 9")
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as file:
        for path in folder.iterdir():
            file.write(path, path.name)
    shutil.rmtree(folder)
    given = Source((install("given", magazine(41)),), {"weapons.m16.spare": 2})
    rifle = mods.load(["packed.zip"], given).content.weapons["m16"]
    assert (rifle.reload, rifle.magazine, rifle.spare) == (9, 41, 2)
