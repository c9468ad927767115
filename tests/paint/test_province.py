import numpy as np
import pygame
import pytest

from defilade.paint.cartography.land import Land
from defilade.paint.cartography.sheet import ASPECT, sample
from defilade.paint.province import ProvinceMap

OWN, ENEMY, SIZE = (124, 208, 255), (255, 112, 72), (640, 480)
THREE = [((0.2, 0.3), "hills"), ((0.45, 0.7), "jungle"), ((0.75, 0.4), "delta")]
LAYOUTS = {
    "one": [((0.5, 0.5), "unheard of")],
    "edges": [
        ((0, 0), "river"),
        ((1, 0.5), "hills"),
        ((0.99, 0.99), "delta"),
        ((0.5, 0.5), "valley"),
        ((0.52, 0.5), ""),
    ],
    "sixteen": [((0.1 + n % 4 * 0.27, 0.1 + n // 4 * 0.26), "battlefield") for n in range(16)],
}


@pytest.fixture(scope="module")
def province():
    return ProvinceMap(1, THREE, SIZE)


def pixels(picture):
    return pygame.surfarray.array3d(picture).astype(int)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_centre_is_in_its_own_district(layout):
    province = ProvinceMap(2, LAYOUTS[layout], SIZE)
    for index, ((x, y), _) in enumerate(LAYOUTS[layout]):
        assert province.district_at((round(x * SIZE[0]), round(y * SIZE[1]))) == index


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_centre_is_on_dry_land_and_the_river_reaches_the_sea(layout):
    centres = np.array([complex(x * ASPECT, y) for (x, y), _ in LAYOUTS[layout]])
    land = Land(3, centres, [ground for _, ground in LAYOUTS[layout]])
    assert sample(land.shore, centres).min() > 0.02
    assert np.abs(land.river[:, None] - centres).min() > 0.012
    assert sample(land.shore, land.river)[-1] < 0 or land.river[-1].real > ASPECT


def test_control_changes_only_the_wash_of_its_own_district(province):
    held, lost = (pixels(province.picture([1, control, 0], OWN, ENEMY)) for control in (1, -1))
    changed = np.argwhere((held != lost).any(axis=2))
    assert {province.district_at(point) for point in changed[::23]} == {1}
    before, after = (picture[*changed.T] for picture in (held, lost))
    assert after[:, 0].mean() > before[:, 0].mean() + 10
    assert np.corrcoef(before[:, 1], after[:, 1])[0, 1] > 0.8  # the painting shows through


def test_an_outline_covers_its_district_and_no_other(province):
    outline = province.outline(2)
    assert outline.size == SIZE
    assert {province.district_at(point) for point in np.argwhere(pygame.surfarray.array_alpha(outline))[::23]} == {2}


def test_a_seed_is_one_province_at_any_size(province):
    def thumbnail(of):
        return pixels(pygame.transform.smoothscale(of.picture([1, 0, -1], OWN, ENEMY), (80, 60)))

    same, other = (
        np.abs(thumbnail(province) - thumbnail(ProvinceMap(seed, THREE, (800, 800)))).mean() for seed in (1, 2)
    )
    assert same < other / 3
