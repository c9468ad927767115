"""A trap drawn as an area."""

import pytest

from content.samples import layer, saved, thing, tmx
from defilade import folders
from defilade.content.checking import check
from defilade.content.setups import load_setup

SQUARE = 'x="80" y="80" width="320" height="160"'  # 40 by 20 m, from 10, 10


def drawn(folder, place=SQUARE, shape="", **properties):
    tileset = f'<tileset firstgid="1" source="{(folders.assets() / "base" / "terrain.tsx").as_posix()}"/>'
    field = thing("trap", place, shape, side="red", trap="tripwire", **properties)
    return saved(folder, tmx(layer([[1] * 64] * 64) + field, 64, 64, tileset))


@pytest.mark.parametrize(
    ("place", "shape", "count", "holds"),
    [
        (SQUARE, "", 200, lambda x, y: 10 <= x <= 50 and 10 <= y <= 30),
        (SQUARE, "<ellipse/>", 157, lambda x, y: ((x - 30) / 20) ** 2 + ((y - 20) / 10) ** 2 <= 1.001),
        ('x="80" y="80"', '<polygon points="0,0 320,0 0,320"/>', 200, lambda x, y: min(x, y) >= 10 and x + y <= 60.01),
        ('x="400" y="80" width="320" height="160" rotation="90"', "", 200, lambda x, y: 30 <= x <= 50 and y <= 50),
    ],
)
def test_it_is_filled_to_its_density_and_hidden_from_the_enemy(tmp_path, base, place, shape, count, holds):
    path = drawn(tmp_path, place, shape, density=25)
    setup = load_setup(path, base)
    mines = setup.map.layout.traps
    assert len({mine.at for mine in mines}) == count
    assert all(holds(*mine.at) for mine in mines)
    assert load_setup(path, base).map.layout.traps == setup.known_to("red").map.layout.traps == mines
    assert not setup.known_to("blue").map.layout.traps


def test_with_no_density_it_is_one_trap_and_check_says_so(tmp_path, base):
    path = drawn(tmp_path)
    assert [trap.at for trap in load_setup(path, base).map.layout.traps] == [(30, 20)]
    assert any("give it a `density`" in warning.message for warning in check(path).warnings)


@pytest.mark.parametrize(
    ("place", "density", "words"),
    [
        (SQUARE, "thick", "expected mines to 100 m²"),
        (SQUARE, -1, "over 0"),
        (SQUARE, 26, "limit of 25"),
        ('x="80" y="80"', 2, "only an area"),
        ('x="0" y="0" width="1000" height="1000"', 25, "3,906 traps, past the limit of 1,000"),
    ],
)
def test_a_wrong_density_is_refused(tmp_path, place, density, words):
    (error,) = check(drawn(tmp_path, place, density=density)).errors
    assert words in error.message
