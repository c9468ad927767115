import pygame
import pytest

from defilade import folders
from defilade.paint.disk_cache import DiskCache
from defilade.paint.grading import GRADES


@pytest.fixture
def ground(brawl, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")

    def paint():
        cache = DiskCache(brawl.map.shapes(brawl.content.terrain), brawl.map.art)
        return pygame.image.tobytes(cache.picture("ground", pygame.Rect(0, 0, 64, 64), 8, GRADES["dusk"]), "RGB")

    return paint


@pytest.mark.parametrize(
    "damage", [lambda it: b"", lambda it: it[:-100], lambda it: it[:-200] + bytes(100) + it[-100:]]
)
def test_damaged_ground_is_painted_and_stored_again(ground, tmp_path, damage):
    painted = ground()
    [path] = tmp_path.rglob("*.zst")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (ground(), path.read_bytes()) == (painted, whole)


def test_ground_is_painted_though_it_cannot_be_stored(ground, tmp_path):
    (tmp_path / "cache").touch()
    unstored = ground()
    (tmp_path / "cache").unlink()
    assert unstored == ground()
