from typing import get_args

import numpy as np
import pygame
import pytest

from defilade.paint import effects, figures
from defilade.rules.gear import Family, Uniform, Weapon

UNIFORM = Uniform(name="Fatigues")
RIFLE = Weapon(name="Rifle", ammunition="ball", magazine=20, spare=5, reload=20, bands=(50,))


def drawn(sprite):
    return pygame.image.tobytes(sprite, "RGBA")


def covered(sprite):
    """Each pixel that shows, as x + yj from the sprite's centre."""
    xs, ys = np.nonzero(pygame.surfarray.array_alpha(sprite) > 60)
    return xs + 0.5 - sprite.width / 2 + 1j * (ys + 0.5 - sprite.height / 2)


@pytest.mark.parametrize("pose", figures.FRAMES)
def test_every_frame_of_a_pose_is_different(pose):
    frames = range(figures.FRAMES[pose])
    for weapon in (RIFLE, None):
        assert len({drawn(figures.soldier(UNIFORM, weapon, pose, frame, 3, 24)) for frame in frames}) == len(frames)


def test_weapons_and_hats_all_look_different():
    weapons = [RIFLE.model_copy(update={"family": family}) for family in get_args(Family)]
    weapons += [
        RIFLE.model_copy(update=change) for change in ({"scope": 3}, {"length": 1.2}, {"colour": (150, 86, 44)})
    ]
    hats = [Uniform(name="Other", hat=hat) for hat in ("conical", "pith", "boonie", "none")]
    outfits = [(UNIFORM, weapon) for weapon in weapons] + [(hat, RIFLE) for hat in hats]
    assert len({drawn(figures.soldier(*outfit, "standing", 0, 0, 24)) for outfit in outfits}) == len(outfits)


@pytest.mark.parametrize("family", get_args(Family))
@pytest.mark.parametrize("pose", ["standing", "kneeling", "prone"])
def test_the_muzzle_is_the_foremost_point_of_a_man_aiming_south(family, pose):
    weapon = RIFLE.model_copy(update={"family": family})
    points = covered(figures.soldier(UNIFORM, weapon, pose, 0, 8, 40)) / 40
    assert abs(points[points.imag == points.imag.max()].mean() - figures.muzzle(weapon, pose) * 1j) < 0.1


def test_a_lower_stance_is_longer_and_throws_a_shorter_shadow():
    stances = [(UNIFORM, RIFLE, pose, 0, 0, 12) for pose in ("standing", "kneeling", "prone")]
    trailing = [-covered(figures.soldier(*stance)).real.min() for stance in stances]
    thrown = [covered(figures.shadow(*stance)).imag.max() for stance in stances]
    assert np.diff(trailing).min() >= 3
    assert np.diff(thrown).max() <= -2


def test_effects_have_the_size_asked_for_and_no_square_edge():
    sprites = [effects.puff(1, (230, 230, 230), 50), effects.muzzle_flash(1, 5, 50), effects.scorch(1, 50)]
    for sprite in sprites + [effects.fireball(frame, 50) for frame in range(effects.FIREBALL_FRAMES)]:
        alpha = pygame.surfarray.array_alpha(sprite)
        assert sprite.size == (50, 50)
        assert alpha.max() > 40
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 12
    glow = effects.glow((255, 200, 100), 50)
    assert glow.get_at((0, 25))[:3] == (0, 0, 0)
    assert glow.get_at((25, 25)).r > 240
