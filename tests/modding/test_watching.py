"""Real files, and the system's own notices. The waits are only there to end a test that has failed."""

import shutil
import threading
import time

import pytest
import watchfiles

from content.samples import layer, saved, tmx, write_mod, zipped
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.content.watching import Broken, Reloaded, Watcher
from defilade.sim.scripts import script_mistakes

RAID = '[scenarios.raid]\nextends = "hamlet"\nmap = "maps/raid.tmx"\n'
TILESET = (
    '<tileset tilewidth="16" tileheight="16">'
    '<tile id="0"><properties><property name="terrain" value="{}"/></properties></tile></tileset>'
)


def field(gid=1):
    return tmx(layer([[gid] * 16] * 16), tileset='<tileset firstgid="1" source="../../tiles/mine.tsx"/>')


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "tiles").mkdir()
    saved(tmp_path / "tiles", TILESET.format("earth"), "mine.tsx")
    return write_mod(tmp_path / "a", files={"raid.toml": RAID, "maps/raid.tmx": field()})


@pytest.fixture
def watcher(mod):
    settings = {"weapons.m14.magazine": 7}
    setup = load_setup("raid", load_content([mod], settings))
    with Watcher(setup, [mod], settings, "raid", [script_mistakes]) as watcher:
        assert watcher.ready.wait(30)
        assert (watcher.poll(), watcher.failure) == (None, None)
        yield watcher


def news(watcher, kind=Reloaded):
    for _ in range(1500):
        if isinstance(found := watcher.poll(), kind):
            return found
        time.sleep(0.02)
    raise AssertionError(f"Nothing was {kind.__name__}. {watcher.failure}")


def test_a_number_is_reloaded_each_time_that_an_editor_saves_by_renaming(mod, watcher):
    for rounds in (31, 32):
        saved(mod, f"weapons.m16.magazine = {rounds}", "data.toml.tmp").replace(mod / "data.toml")
        found = news(watcher)
        assert (found.change, found.setup.content.weapons["m16"].magazine) == ("numbers", rounds)
        assert found.content.weapons["m14"].magazine == 7
    assert watcher.poll() is None


def test_a_map_and_a_tileset_outside_the_mod_are_noticed(tmp_path, mod, watcher):
    saved(tmp_path / "tiles", TILESET.format("mud"), "mine.tsx")
    found = news(watcher)
    assert (found.change, "mud" in found.setup.map.legend) == ("map", True)
    saved(mod / "maps", field(0), "raid.tmx")
    found = news(watcher)
    assert (found.change, "mud" in found.setup.map.legend) == ("map", False)


@pytest.mark.parametrize(
    ("toml", "change"),
    [
        ('roles.us-gunner.weapon = "rpd"', "forces"),
        ('scenarios.raid.red.units = [{ unit = "vc-sniper" }]', "forces"),
        ("terrain.earth.height = 2", "map"),
        ("rules.modules.will = false", "numbers"),
    ],
)
def test_it_says_what_kind_of_thing_changed(mod, watcher, toml, change):
    saved(mod, toml, "new.toml")
    assert news(watcher).change == change


def test_a_mistake_is_reported_and_the_last_good_content_stands(mod, watcher):
    saved(mod, "\nweapons.m16.magazin = 5", "data.toml")
    (problem,) = news(watcher, Broken).problems
    assert (problem.line, 'Did you mean "magazine"' in problem.message) == (2, True)
    saved(mod, 'scenarios.raid.red.script = [{ order = { kind = "hide", unit = "Nobody" } }]', "data.toml")
    (problem,) = news(watcher, Broken).problems
    assert (problem.line, '"Nobody"' in problem.message) == (1, True), problem
    saved(mod, "", "data.toml")
    assert news(watcher).change == "nothing"


def test_it_follows_a_mod_that_is_deleted_and_put_back_with_a_new_folder(tmp_path, mod, watcher):
    shutil.copytree(mod, tmp_path / "tiles" / "kept")
    shutil.rmtree(mod)
    news(watcher, Broken)
    shutil.copytree(tmp_path / "tiles" / "kept", mod)
    news(watcher)
    (mod / "guns").mkdir()
    for rounds in (31, 32):
        saved(mod / "guns", f"weapons.m16.magazine = {rounds}", "more.toml")
        assert news(watcher).content.weapons["m16"].magazine == rounds


def test_a_zip_is_watched_with_no_battle_and_an_earlier_save_is_not_missed(tmp_path):
    path = zipped(write_mod(tmp_path / "b"))
    content = load_content([path])
    zipped(write_mod(tmp_path / "b", "weapons.m16.magazine = 31"))
    with Watcher(content, [path]) as watcher:
        assert news(watcher).content.weapons["m16"].magazine == 31
        assert watcher.ready.wait(30)
        zipped(write_mod(tmp_path / "b", "weapons.m16.magazine = 32"))
        found = news(watcher)
        assert (found.content.weapons["m16"].magazine, found.setup) == (32, None)


def test_closing_ends_its_thread():
    before = set(threading.enumerate())
    watcher = Watcher(load_content())
    watcher.close()
    watcher.close()
    assert set(threading.enumerate()) <= before


def test_where_watching_is_not_possible_it_says_so_and_stays_quiet(monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", refuse)
    with Watcher(load_content()) as watcher:
        assert watcher.ready.wait(30)
        assert (watcher.poll(), "limit reached" in watcher.failure) == (None, True)
