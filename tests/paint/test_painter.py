import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from defilade.content.loading import load_content
from defilade.paint.painter import Painter
from defilade.paint.picture import whole_map
from defilade.paint.relief import contours
from defilade.terrain.kinds import TILE, Terrain
from defilade.terrain.shapes import read_shapes

BASE = dict(load_content().terrain)
LEGEND = {
    ".": "grass", "e": "earth", "-": "track", ",": "mud", "=": "paddy", "~": "stream", "W": "river",
    '"': "elephant-grass", ";": "brush", "T": "jungle", "Y": "bamboo", "P": "palm", "R": "rock", "+": "dike",
    "#": "wall", "s": "sandbags", "f": "fence", "x": "wire", "_": "trench", "o": "crater", "H": "hut",
    "B": "bunker", "D": "door",
}  # fmt: skip
EVERYTHING = """
    TTTTT.YYY.~W~.RR..P.
    TTTTT.YYY.~W~.RR....
    TTTTT.....~W~..-----
    --------------------
    .HHHH.BBB.~W~..-----
    .HHHH.BDB.~W~..-----
    .HD....__.~W~.;;.---
    .fff..___.~W~.;;."".
    .xxx#ss.o.~W~.,,."".
    +++++++...~W~.,,.ee.
    ===+===.oo~W~....ee.
    ===+===.oo~W~.......
"""


def shapes_of(drawing, *, hill=False, **modded):
    terrain, legend = BASE | modded, LEGEND | {name: name for name in modded}
    kinds = np.array([[list(terrain).index(legend[c]) for c in row] for row in drawing.split()], np.uint8)
    rows, columns = np.indices(kinds.shape)
    heights = np.maximum(0, 6 - np.hypot(rows - kinds.shape[0] // 2, columns - kinds.shape[1] // 2) * 0.7) * hill
    return read_shapes(list(terrain.values()), kinds, heights, list(terrain).index("grass"))


def pixels(surface):
    """[row, column, channel]"""
    return pygame.surfarray.array3d(surface).transpose(1, 0, 2).astype(int)


def painted(shapes, ppt, **options):
    rows, columns = shapes.kinds.shape
    return pixels(Painter(shapes).paint(pygame.Rect(0, 0, columns * ppt, rows * ppt), ppt, **options))


def lone(symbol):
    return "....... " * 3 + f"...{symbol}... " + "....... " * 3


@pytest.mark.parametrize(("ppt", "cutaway"), [(2, False), (5, True), (16, False), (27, True), (40, False)])
def test_chunks_join_without_seams(ppt, cutaway):
    shapes = shapes_of(EVERYTHING, hill=True)
    whole, painter, step = painted(shapes, ppt, cutaway=cutaway), Painter(shapes), ppt * 3 + 5
    joined = pygame.Surface(whole.shape[1::-1])
    for top in range(0, joined.height, step):
        for left in range(0, joined.width, step):
            joined.blit(painter.paint(pygame.Rect(left, top, step, step), ppt, cutaway=cutaway), (left, top))
    assert np.abs(pixels(joined) - whole).max() <= 3


def test_the_whole_map_is_the_same_as_one_large_painting():
    shapes = shapes_of(EVERYTHING)
    assert np.abs(pixels(whole_map(shapes, 24)) - painted(shapes, 24)).max() <= 3


@pytest.mark.parametrize("cutaway", [False, True])
@pytest.mark.parametrize("symbol", [symbol for symbol in LEGEND if symbol not in ".D"])
def test_a_lone_tile_of_any_terrain_shows(symbol, cutaway):
    change = np.abs(painted(shapes_of(lone(symbol)), 16, cutaway=cutaway) - painted(shapes_of(lone(".")), 16))
    assert (change[48:64, 48:64].max(axis=2) > 20).sum() >= 12


def test_the_tests_cover_every_base_terrain():
    assert set(LEGEND.values()) == set(BASE)


def test_a_mod_paints_its_own_terrain_from_data_alone():
    purple = [[60, 0, 90], [150, 40, 200], [220, 150, 255]]
    heather = Terrain.model_validate({"name": "Heather", "look": {"plants": [{"colours": [purple], "height": 1}]}})
    red, green, blue = painted(shapes_of(lone("m"), m=heather), 16)[52:60, 52:60].mean(axis=(0, 1))
    assert blue > red > green


@pytest.mark.parametrize(
    "rules",
    [
        {"height": 2, "density": 0.5},
        {"height": 1, "resistance": 50, "pace": 0},
        {"shape": "line", "height": 1},
        {"shape": "ditch", "depth": 1},
        {"shape": "pit", "depth": 1},
        {"shape": "post", "height": 3},
        {"shape": "building", "height": 3},
    ],
)
def test_cover_shows_even_when_its_mod_gives_it_no_look(rules):
    change = painted(shapes_of(lone("m"), m=Terrain(name="New", **rules)), 16) - painted(shapes_of(lone(".")), 16)
    assert (np.abs(change[48:64, 48:64]).max(axis=2) > 20).sum() >= 12


@pytest.mark.parametrize("width", [0.5, 1, 2])
def test_a_wall_is_drawn_as_wide_as_bullets_find_it(width):
    wall = Terrain(name="Red", shape="line", height=1, width=width, look={"material": "bags", "colour": (255, 0, 0)})
    picture = painted(shapes_of("........ mmmmmmmm ........", m=wall), 40)[:, 80:240]
    across = (picture[..., 0] > picture[..., 1] + 70).sum(axis=0)
    assert np.median(across) / 40 * TILE == pytest.approx(width, rel=0.2)


def test_a_cutaway_shows_each_wall_window_and_door_where_bullets_find_it():
    hut = BASE["hut"].model_copy(update={"look": BASE["hut"].look.model_copy(update={"colour": (200, 0, 200)})})
    shapes = shapes_of("....... .mmmmm. .mmmmm. .mD.... .mm.... .......", m=hut)
    picture, walls = painted(shapes, 32, cutaway=True), shapes.buildings[0].walls
    assert {wall.opening for wall in walls} == {"none", "window", "door"}
    for wall in walls:
        x, y = (np.array(wall.tile) + 0.5 + np.array(wall.outward) * 0.375) * 32
        _, green, blue = picture[int(y), int(x)]
        assert (blue > green + 50) == (wall.opening == "none"), wall


def test_a_roof_follows_an_l_shaped_footprint():
    hut = BASE["hut"].model_copy(update={"look": BASE["hut"].look.model_copy(update={"accent": (200, 0, 200)})})
    shapes = shapes_of("....... .mmmmm. .mmmmm. .mm.... .mm.... .......", m=hut)
    middles = painted(shapes, 16)[8::16, 8::16]
    assert ((middles[..., 2] > middles[..., 1] + 50) == (shapes.kinds == len(BASE))).all()


def test_a_solid_block_of_trench_or_track_is_even():
    for symbol in "_-":
        block = "............ " * 2 + f"..{symbol * 8}.. " * 8 + "............ " * 2
        assert painted(shapes_of(block), 16)[64:128, 64:128, 0].std() < 12


def test_contours_are_clear_on_level_ground_and_drawn_on_a_hill():
    def alpha(hill):
        return pygame.surfarray.array_alpha(contours(shapes_of(EVERYTHING, hill=hill), pygame.Rect(0, 0, 320, 192), 16))

    assert not alpha(False).any()
    assert 0.02 < (alpha(True) > 150).mean() < 0.3


def test_a_hill_is_bright_towards_the_sun_and_dark_behind():
    picture = painted(shapes_of(("." * 21 + " ") * 21, hill=True), 8)
    assert picture[48:64, 48:64].mean() > 1.5 * picture[104:120, 104:120].mean()


def test_painting_needs_no_display_and_prints_nothing():
    script = (
        "from defilade.paint.picture import whole_map\n"
        "import numpy, pygame\n"
        "from defilade.terrain.kinds import Terrain\n"
        "from defilade.terrain.shapes import read_shapes\n"
        "flat = numpy.zeros((4, 4), 'uint8')\n"
        "picture = whole_map(read_shapes([Terrain(name='Scrub', height=1, density=1)], flat, flat, 0), 8)\n"
        "print(picture.size, pygame.display.get_init())\n"
    )
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert run.stdout == "(32, 32) False\n"
