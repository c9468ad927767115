"""A mod that puts the base game out of sight."""

import numpy as np
import pytest

from content.samples import write_mod
from defilade.content import menu
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.setups import load_setup, map_path
from defilade.sim.interface.orders import CallMortars
from field import dummy, field

WAR = """
[scenarios.farm]
extends = "hamlet"
[scenarios.ford]
hidden = false
[factions.heer]
extends = "vc"
[factions.gis]
extends = "us"
[terrain.wood]
extends = "jungle"
replaces = ["jungle"]
[terrain.old-wood]
extends = "wood"
"""


@pytest.fixture
def war(tmp_path):
    return write_mod(tmp_path / "war", WAR, 'hides = ["scenarios", "factions"]\ntagline = "Normandy, 1944."')


def test_the_menus_offer_only_what_mods_add_or_show_again(war):
    content = load_content(["modern", war])
    assert set(menu.in_order(content)) == {"ford", "farm", "checkpoint"}
    assert menu.armies(content)[-2:] == ["heer", "gis"] and not {"us", "vc"} & set(menu.armies(content))
    assert [menu.tagline(mods) for mods in ([war, "modern"], [])] == ["Normandy, 1944.", menu.TAGLINE]


def test_a_hidden_scenario_still_plays_and_a_bare_map_gets_the_mods_armies(war):
    content = load_content([war])
    bare = load_setup(map_path(load_setup("hamlet", content).scenario), content).scenario
    assert (bare.blue.faction, bare.red.faction) == ("heer", "gis")


def test_the_generator_lays_the_mods_terrain_in_place_of_the_base_games(war, base):
    usual, own = (generate(64, 48, 4, content) for content in (base, load_content([war])))
    before, after = (np.array(it.legend)[it.kinds] for it in (usual, own))
    assert (before == "jungle").any()
    assert (after == np.where(before == "jungle", "wood", before)).all()
    assert own.layout.objectives[0].name == "Objective 1"


def test_an_army_with_no_mortar_is_told_so():
    battle = field(
        blue=[dummy(10, 20, radio=True)], red=[dummy(100, 20)], on=["mortars"], mortars=2,
        settings={"factions.us.mortar": ""},
    )  # fmt: skip
    assert battle.order(CallMortars(men=(0,), at=(90, 20))) == ["This army has no mortars to call"]
    assert (battle.view("blue").mortars, battle.view("blue").has_mortars) == (0, False)
