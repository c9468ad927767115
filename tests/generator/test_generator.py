"""Generated maps, judged with the same ground and the same reader that a battle uses."""

import os
import subprocess
import sys
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from defilade.content.checking import check
from defilade.content.generator import DEFAULT_SIZE, generate
from defilade.content.loading import load_content, with_settings
from defilade.content.setups import load_setup
from defilade.content.tiled.writing import write_map
from defilade.errors import DefiladeError
from defilade.terrain.ground import Ground, distance

USUAL = range(14)
base = cache(load_content)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DEFILADE_HOME", str(tmp_path / "home"))


@cache
def made(seed, size=DEFAULT_SIZE):
    battle_map = generate(*size, seed, base())
    return battle_map, Ground(battle_map.shapes(base().terrain))


def tiles(battle_map, *ids):
    return np.array([name in ids for name in battle_map.legend])[battle_map.kinds]


def places(area):
    """One for each square metre."""
    square = ((area.x + x + 0.3, area.y + y + 0.3) for x in range(int(area.width)) for y in range(int(area.height)))
    return [place for place in square if area.holds(*place)]


def walk(ground, start, goal):
    return sum(ground.walk_cost(*leg) or distance(*leg) for leg in pairwise([start, *ground.route(start, goal)]))


def assert_playable(battle_map, ground):
    layout, (width, height) = battle_map.layout, battle_map.size
    assert [zone.side for zone in layout.zones] == ["blue", "red"]
    assert layout.objectives
    for area in layout.zones + layout.objectives:
        assert 0 <= area.x < area.x + area.width <= width
        assert 0 <= area.y < area.y + area.height <= height
        assert ground.can_stand(*area.centre)
        assert ground.connected(layout.zones[0].centre, area.centre)
    for objective in layout.objectives:
        assert objective.side is None
        assert not any(zone.holds(*place) for zone in layout.zones for place in places(objective))


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(st.integers(16, 110), st.integers(16, 110), st.integers(-(2**70), 2**70))
def test_at_any_size_and_seed_the_zones_and_objectives_can_be_reached(width, height, seed):
    battle_map = generate(width, height, seed, base())
    assert battle_map.kinds.shape == battle_map.elevation.shape == (height, width)
    assert_playable(battle_map, Ground(battle_map.shapes(base().terrain)))


@pytest.mark.parametrize("size", [(16, 16), (1024, 16), (17, 400), (57, 41), DEFAULT_SIZE])
@pytest.mark.parametrize("seed", range(1, 7))
def test_a_map_is_written_checked_and_read_back_unchanged(size, seed, tmp_path):
    battle_map, ground = made(seed, size)
    assert_playable(battle_map, ground)
    write_map(path := tmp_path / "made.tmx", battle_map)
    assert path.read_text().count("<tileset") == 1  # the base tileset has every terrain and height
    report = check(path)
    assert report.errors == report.warnings == ()
    again = load_setup(path, base()).map
    assert (again.legend, again.layout) == (battle_map.legend, battle_map.layout)
    assert np.array_equal(again.kinds, battle_map.kinds)
    assert np.array_equal(again.elevation, battle_map.elevation)


@pytest.mark.parametrize("seed", USUAL)
def test_the_objective_offers_cover_and_is_about_as_far_from_either_side(seed):
    battle_map, ground = made(seed)
    (objective,) = battle_map.layout.objectives
    assert 25 <= objective.width == objective.height <= 35
    terrains = [ground.terrain(*place) for place in places(objective)]
    assert sum(terrain.solid or terrain.shape in ("ditch", "pit") for terrain in terrains) > 40
    near, far = sorted(walk(ground, zone.centre, objective.centre) for zone in battle_map.layout.zones)
    assert near > 0.85 * far


@pytest.mark.parametrize(("seed", "size"), [(seed, size) for size in (DEFAULT_SIZE, (64, 48)) for seed in USUAL])
def test_the_zones_are_out_of_each_others_sight(seed, size):
    battle_map, ground = made(seed, size)
    spotting, rng = base().rules.spotting, np.random.default_rng(seed)
    blue, red = (rng.choice(places(zone), 200).tolist() for zone in battle_map.layout.zones)
    for start, end in zip(blue + red, red + blue, strict=True):
        sight = ground.sight(start, 1.65, end, 1.75, peer=spotting.peer)
        assert not sight.exposed or sight.density >= spotting.opaque


@pytest.mark.parametrize("seed", USUAL)
def test_each_zone_has_room_for_a_platoon(seed):
    battle_map, ground = made(seed)
    for zone in battle_map.layout.zones:
        room = sum(ground.can_stand(*place) and ground.connected(place, zone.centre) for place in places(zone))
        assert room > 40 * 25


@pytest.mark.parametrize("seed", USUAL)
def test_the_ground_round_the_objective_is_partly_open_and_partly_covered(seed):
    battle_map, _ = made(seed)
    x, y = battle_map.layout.objectives[0].centre
    rows, columns = np.indices(battle_map.kinds.shape) * 2 + 1
    away = np.hypot(columns - x, rows - y)
    covered = tiles(battle_map, "jungle", "bamboo", "brush", "elephant-grass")[(away > 30) & (away < 90)]
    assert 0.1 < covered.mean() < 0.9


@pytest.mark.parametrize("seed", USUAL)
def test_water_lies_in_the_lowest_ground_and_paddies_are_level(seed):
    battle_map, _ = made(seed)
    assert not battle_map.elevation[tiles(battle_map, "stream", "river")].any()
    paddy, heights = tiles(battle_map, "paddy"), battle_map.elevation
    assert not np.diff(heights, axis=0)[paddy[1:] & paddy[:-1]].any()
    assert not np.diff(heights, axis=1)[paddy[:, 1:] & paddy[:, :-1]].any()


@pytest.mark.parametrize("seed", USUAL)
def test_every_building_can_be_entered(seed):
    battle_map, ground = made(seed)
    for building in ground.shapes.buildings:
        column, row = building.tiles[len(building.tiles) // 2]
        assert ground.connected((column * 2 + 1, row * 2 + 1), battle_map.layout.zones[0].centre)


def test_seeds_give_different_kinds_of_country_and_different_lines_of_attack():
    maps = [made(seed)[0] for seed in USUAL]
    for terrain, little, much in (("paddy", 0.01, 0.2), ("jungle", 0.15, 0.4), ("crater", 0.002, 0.01)):
        shares = [tiles(battle_map, terrain).mean() for battle_map in maps]
        assert min(shares) < little
        assert max(shares) > much
    assert 0 < sum("river" in battle_map.legend for battle_map in maps) < len(maps)
    assert min(each.elevation.max() for each in maps) < 3 < 12 < max(each.elevation.max() for each in maps)
    advances = [np.subtract(*(zone.centre for zone in made(seed, (64, 64))[0].layout.zones)) for seed in range(24)]
    assert len({(np.abs(way).argmax(), way[np.abs(way).argmax()] > 0) for way in advances}) == 4


@pytest.mark.parametrize("seed", [2, 3])
def test_a_much_larger_map_has_more_objectives_each_of_them_fair(seed):
    battle_map, ground = made(seed, (340, 260))
    objectives = battle_map.layout.objectives
    assert_playable(battle_map, ground)
    assert len({objective.name for objective in objectives}) == len(objectives) > 1
    assert all(distance(one.centre, other.centre) > 100 for one, other in combinations(objectives, 2))
    for objective in objectives:
        near, far = sorted(walk(ground, zone.centre, objective.centre) for zone in battle_map.layout.zones)
        assert near > 0.85 * far


@pytest.mark.parametrize("seed", range(7))
def test_a_way_is_opened_when_a_mod_makes_the_country_impassable(seed):
    closed = ("stream", "jungle", "brush", "elephant-grass", "paddy", "bamboo")
    content = with_settings(base(), {f"terrain.{name}.pace": 0 for name in closed})
    battle_map = generate(90, 70, seed, content)
    assert_playable(battle_map, Ground(battle_map.shapes(content.terrain)))


def test_a_seed_gives_the_same_map_in_another_process_without_vector_instructions(tmp_path):
    script = (
        "import sys; from defilade.content.generator import generate;"
        "from defilade.content.loading import load_content;"
        "from defilade.content.tiled.writing import write_map;"
        "[write_map(f'{sys.argv[1]}/there{seed}.tmx', generate(160, 120, seed, load_content())) for seed in range(6)]"
    )
    features = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    changed = {"PYTHONHASHSEED": "1", "NPY_DISABLE_CPU_FEATURES": features}
    subprocess.run([sys.executable, "-c", script, tmp_path], env=os.environ | changed, check=True)
    for seed in range(6):
        write_map(tmp_path / "here.tmx", made(seed)[0])
        assert (tmp_path / "here.tmx").read_bytes() == (tmp_path / f"there{seed}.tmx").read_bytes()


@pytest.mark.parametrize("size", [(15, 100), (100, 1025), (0, 0), (-20, 20)])
def test_a_size_out_of_range_is_refused_with_the_range(size):
    with pytest.raises(DefiladeError, match="16 to 1024"):
        generate(*size, 0, base())
