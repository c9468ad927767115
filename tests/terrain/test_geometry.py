"""One geometry serves sight, bullets and routes."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from defilade.terrain import optics
from defilade.terrain.ground import Box, distance, heading
from field import LEGEND, terrain

EYE, STANDING, KNEELING, PRONE = 1.6, 1.75, 1.15, 0.45
HOUSE = """
    ..........
    ...HHH....
    ...HHD....
    ...HHH....
    ..........
"""


def jumble(seed):
    dice, rows = Random(seed), np.full((20, 30), ".")
    for _ in range(25):
        row, column = dice.randrange(20), dice.randrange(30)
        rows[row : row + dice.randint(1, 4), column : column + dice.randint(1, 4)] = dice.choice(list(LEGEND))
    ground = terrain(" ".join(map("".join, rows)), height=lambda x, y: (x // 20 + y // 14) % 2 * (seed % 2))
    places = [(dice.uniform(0, 60), dice.uniform(0, 40)) for _ in range(150)]
    return ground, [place for place in places if ground.can_stand(*place)]


def test_a_dike_hides_a_prone_man_from_one_side_only():
    ground, man = terrain(patches=[("dike", 60, 0, 2, 40)]), (62.2, 20)
    assert ground.sight((10, 20), EYE, man, PRONE).exposed == 0
    assert ground.sight((10, 20), EYE, man, PRONE).cover == "Paddy dike"
    assert 0 < ground.sight((10, 20), EYE, man, KNEELING).exposed < KNEELING
    for flank in ((110, 20), (63, 39)):
        assert ground.sight(flank, EYE, man, PRONE).exposed == pytest.approx(PRONE, abs=0.02)


def test_elephant_grass_hides_and_stops_nothing():
    ground = terrain(patches=[("elephant-grass", 40, 0, 20, 40)])
    sight = ground.sight((10, 20), EYE, (70, 20), STANDING)
    assert sight.exposed == pytest.approx(STANDING, abs=0.02) and sight.density > 4
    assert optics.fly(ground.grid, 10.0, 20.0, 1.0, 1.0, 0.0, 0.0, 80.0, 5.0) == (80, 0)


@pytest.mark.parametrize(("cover", "through"), [("fence", True), ("sandbags", False)])
def test_thatch_barely_slows_a_bullet_and_sandbags_stop_it(cover, through):
    grid = terrain(patches=[(cover, 40, 0, 2, 40)]).grid
    assert (optics.fly(grid, 10.0, 20.0, 0.5, 1.0, 0.0, 0.0, 80.0, 10.0)[0] == 80) == through


def test_a_trench_hides_a_kneeling_man_except_along_it_and_from_above():
    trench, man = [("trench", 60, 0, 2, 40)], (61, 30)
    assert terrain(patches=trench).sight((10, 30), EYE, man, KNEELING).exposed == 0
    assert terrain(patches=trench).sight((61, 5), EYE, man, KNEELING).exposed > 1
    assert terrain(patches=trench, height=lambda x, y: 30 * (x < 30)).sight((35, 30), 20, man, KNEELING).exposed > 0.2


@pytest.mark.parametrize("eye", [(10, 21), (110, 21), (61, 1), (90, 39)])
def test_a_crater_hides_a_prone_man_from_every_side(eye):
    ground = terrain(patches=[("crater", 60, 20, 2, 2)])
    assert ground.sight(eye, EYE, (61, 21), PRONE).exposed == 0 < ground.sight(eye, EYE, (61, 21), STANDING).exposed


def test_a_hut_shows_all_of_a_man_at_the_door_his_top_at_a_window_and_nothing_elsewhere():
    ground = terrain(HOUSE)
    assert ground.sight((19, 5), EYE, (10.5, 5), STANDING).exposed == pytest.approx(STANDING, abs=0.02)
    assert 0.3 < ground.sight((0.5, 5), EYE, (7, 5), STANDING).exposed < 1.1
    assert ground.sight((0.5, 5), EYE, (7, 5), PRONE).exposed == 0
    assert ground.sight((0.5, 3), EYE, (7, 3), STANDING).exposed == 0


def test_the_way_into_a_hut_is_its_door():
    assert max(x for x, _ in terrain(HOUSE).route((1, 5), (8, 5))) > 12


def test_a_bunker_shows_only_a_slit_of_a_man_and_can_be_seen_over():
    ground = terrain(patches=[("bunker", 60, 18, 4, 4)])
    assert 0 < ground.sight((10, 20), EYE, (61, 20), STANDING).exposed < 0.45
    assert ground.sight((10, 20), EYE, (61, 20), KNEELING).exposed == 0
    assert ground.sight((50, 20), EYE, (80, 20), STANDING).high == STANDING


def test_a_ridge_hides_what_is_behind_it_but_not_from_its_crest():
    ground = terrain(height=lambda x, y: max(0, 4 - abs(x - 60) / 5))
    assert ground.sight((10, 20), EYE, (110, 20), STANDING).exposed == 0
    assert ground.sight((60, 20), EYE, (110, 20), STANDING).exposed > 1.5
    assert max(abs(ground.footing(x / 4, 20) - ground.footing(x / 4 + 0.25, 20)) for x in range(470)) < 0.06


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("mark", "#Sf=")
def test_a_diagonal_wall_does_not_leak(mark, mirrored):
    rows = ["." * row + mark + "." * (29 - row) for row in range(30)]
    ground, dice = terrain(" ".join(row[::-1] if mirrored else row for row in rows)), Random(1)
    square = [((n / 4 + 5, n / 4 - 5), (n / 4 - 5, n / 4 + 5)) for n in range(80, 160)]  # through the cells' corners
    anyhow = [
        ((dice.uniform(35, 50), dice.uniform(10, 25)), (dice.uniform(10, 25), dice.uniform(35, 50))) for _ in range(400)
    ]
    for pair in square + anyhow:
        a, b = ((60 - x if mirrored else x, y) for x, y in pair)
        assert ground.sight(a, 0.3, b, PRONE).exposed == 0
        assert optics.fly(ground.grid, *a, 0.3, *heading(a, b), 0.0, distance(a, b), 0.0)[0] < distance(a, b)


@pytest.mark.parametrize("seed", range(8))
def test_a_route_never_passes_through_anything_impassable(seed):
    ground, places = jumble(seed)
    routes = [(start, goal, ground.route(start, goal)) for start, goal in pairwise(places[:40])]
    assert any(route for *_, route in routes)
    for start, goal, route in routes:
        assert (route is not None) == ground.connected(start, goal)
        if route:
            assert route[-1] == goal
            for a, b in pairwise([start, *route]):
                assert all(ground.pace(x, y) > 0 for x, y in np.linspace(a, b, int(distance(a, b) * 20) + 2).tolist())


@pytest.mark.parametrize("seed", range(4))
def test_a_line_that_skips_the_tiles_below_it_sees_the_same(seed):
    ground, places = jumble(seed)
    lines = [(a, eye, b, top) for a, b in pairwise(places) for eye in (0.3, EYE) for top in (PRONE, STANDING)]
    skipping = [ground.sight(*line) for line in lines]
    ground.grid[1]["hard"] = 1e9  # so that no tile lies below any line
    assert [ground.sight(*line) for line in lines] == skipping
    assert 0 < sum(sight.exposed > 0 for sight in skipping) < len(lines)


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_symmetric_eye_to_eye(seed):
    """Grazing lines are left out: there the two directions may differ by a hand's breadth."""
    (ground, places), dice, clear = jumble(seed), Random(seed), 0
    for a, b in zip(places * 5, dice.choices(places, k=5 * len(places)), strict=True):
        mine, his = dice.choice((0.3, 1.0, EYE)), dice.choice((0.3, 1.0, EYE))
        there, back = ground.sight(a, mine, b, his + 0.15), ground.sight(b, his, a, mine + 0.15)
        if there.low < his - 0.15 and there.high > his + 0.1:
            clear += 1
            assert back.exposed > 0, (a, mine, b, his)
    assert clear > 20


@pytest.mark.parametrize("seed", range(4))
def test_a_flood_reaches_what_a_route_does_and_never_undercuts_the_straight_line(seed):
    ground, places = jumble(seed)
    middles = [(x // 2 * 2 + 0.95, y // 2 * 2 + 0.95) for x, y in places]
    start, *goals = [place for place in middles if ground.pace(*place) > 0]
    plain, wary = (ground.flood(start, 5000, danger) for danger in (None, np.ones((20, 30))))
    for goal in goals:
        tile = int(goal[1] / 2), int(goal[0] / 2)
        assert (plain[tile] < 5000) == ground.connected(start, goal)
        if plain[tile] < 5000:
            assert 0.8 * distance(start, goal) <= plain[tile] <= wary[tile] - 0.99 * distance(start, goal)


@pytest.mark.parametrize("seed", range(4))
def test_a_flood_in_a_box_keeps_inside_it(seed):
    ground, places = jumble(seed)
    start, danger = next(place for place in places if 14 < place[0] < 40 and 10 < place[1] < 28), np.zeros((20, 30))
    outside = danger + 1e4
    outside[3:16, 5:22] = 0
    assert (ground.flood(start, 900, danger, Box(3, 5, 16, 22)) == ground.flood(start, 900, outside)[3:16, 5:22]).all()
    assert (ground.flood(start, 900, None, Box(0, 24, 20, 30)) > 900).all()


@pytest.mark.parametrize("slope", [0, 0.3, -0.3])
def test_jungle_screens_the_swept_view_uphill_and_down(slope):
    ground = terrain(patches=[("jungle", 30, 0, 40, 40)], height=lambda x, y: 40 + slope * x)
    seen = np.zeros((20, 60), np.float32)
    ground.sweep(seen, (10, 20), EYE, STANDING, reach=150, opaque=4)
    assert ground.sight((10, 20), EYE, (81, 21), STANDING).density > 4
    assert seen[10, 10] == 1 and seen[10, 40] == 0


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_look_for_cover_misses_none_that_the_full_search_finds(seed):
    ground, places = jumble(seed)
    asked = [(at, heading(at, threat), threat) for at, threat in pairwise(places)]
    quick = [ground.any_cover(at, 1.5, way, EYE) for at, way, _ in asked]
    full = [ground.best_spot(at, 1.5, threat, [], 2, EYE, covered=True) is not None for at, _, threat in asked]
    assert all(hoped for hoped, found in zip(quick, full, strict=True) if found)
    assert any(full) and not all(quick)


def test_a_sweep_whose_rays_fork_leaves_no_gaps_and_casts_much_the_same_shadows():
    def seen(ground, forks):
        tiles = np.zeros(ground.elevation.shape, np.float32)
        ground.sweep(tiles, (21, 21), EYE, STANDING, reach=150, opaque=4, forks=forks)
        return tiles

    assert seen(terrain(), 1).min() > 0.99
    hidden = terrain(patches=[("hut", 40, 14, 6, 10), ("jungle", 70, 30, 30, 10)])
    exact, forked = seen(hidden, 0), seen(hidden, 1)
    assert exact[10, 55] == forked[10, 55] == 0
    assert np.abs(exact - forked).sum() < 0.05 * exact.sum()
