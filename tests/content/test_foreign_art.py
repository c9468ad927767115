import json
import shutil

import numpy as np
import pygame
import pytest

from content.samples import layer, saved, tmx
from defilade import folders
from defilade.content.files import File
from defilade.content.setups import load_setup
from defilade.content.tiled.images import image_size
from defilade.content.tiled.reading import read_tiled
from defilade.errors import DefiladeError
from defilade.paint.foreign import ForeignArt

SHEET = '<tileset firstgid="101" name="own" tilewidth="16" tileheight="16">{}<image source="ART/Own.png"/></tileset>'
BOTH = '<tileset firstgid="1" source="terrain.tsx"/>' + SHEET
ACROSS, DOWN, DIAGONAL = 2**31, 2**30, 2**29


@pytest.fixture
def noise(tmp_path):
    """Two tiles, as [x, y, colour]. The map names their file in the wrong letter case."""
    colours = np.random.default_rng(1).integers(0, 256, (32, 16, 3), np.uint8)
    (tmp_path / "art").mkdir()
    pygame.image.save(pygame.surfarray.make_surface(colours), tmp_path / "art" / "own.png")
    return colours


def art_of(folder, content, body, width, height=1, more=""):
    return load_setup(saved(folder, tmx(body, width, height, BOTH.format(more))), content).map.art


def test_tiles_are_flipped_and_need_no_file_afterwards(tmp_path, base, noise):
    art = art_of(tmp_path, base, layer([[102, 101 + ACROSS, 101 + DOWN, 101 + DIAGONAL]]), 4)
    shutil.rmtree(tmp_path / "art")
    first = noise[:16]
    wanted = np.concatenate([noise[16:], first[::-1], first[:, ::-1], first.transpose(1, 0, 2)])
    assert np.array_equal(pygame.surfarray.array3d(ForeignArt(art).paint(pygame.Rect(0, 0, 64, 16), 16)), wanted)


def test_the_painters_tiles_show_through_where_they_are_on_top(tmp_path, base, noise):
    art = art_of(tmp_path, base, layer([[101, 101, 1, 1]]) + layer([[0, 1, 101, 0]]), 4)
    picture = ForeignArt(art).paint(pygame.Rect(-8, 0, 48, 8), 8)
    assert pygame.surfarray.array_alpha(picture)[4::8, 4].tolist() == [0, 255, 0, 255, 0, 0]


def test_a_tileset_marked_painted_has_no_art(tmp_path, base, noise):
    marked = '<properties><property name="painted" type="bool" value="true"/></properties>'
    assert art_of(tmp_path, base, layer([[101]]), 1, more=marked) == b""
    assert not ForeignArt(b"").paint(pygame.Rect(0, 0, 8, 8), 8).get_bounding_rect()


def test_a_namesake_of_the_base_tileset_keeps_its_own_art(tmp_path, base):
    shutil.copy(folders.base_mod() / "terrain.png", tmp_path)
    own = '<tileset name="terrain" tilewidth="16" tileheight="16"><image source="terrain.png"/></tileset>'
    saved(tmp_path, own, "terrain.tsx")
    assert load_setup(saved(tmp_path, tmx(layer([[1]]), 1, 1)), base).map.art


@pytest.mark.parametrize("ppt", [5, 16, 37])
def test_areas_painted_apart_join_without_a_seam(tmp_path, base, noise, ppt):
    body = layer([[101, 102, 0], [0, 101, 102]], more='offsetx="2.5" opacity="0.7"')
    body += '<objectgroup><object gid="102" x="9" y="20" width="25" height="12" rotation="30"/></objectgroup>'
    art = ForeignArt(art_of(tmp_path, base, body, 3, 2, '<tileoffset x="-5" y="3"/>'))
    whole = art.paint(pygame.Rect(0, 0, 3 * ppt, 2 * ppt), ppt)
    for area in (pygame.Rect(ppt + 1, 3, ppt, ppt), pygame.Rect(2 * ppt, ppt, ppt, ppt)):
        part = art.paint(area, ppt)
        assert part.get_bounding_rect()
        assert pygame.image.tobytes(part, "RGBA") == pygame.image.tobytes(whole.subsurface(area), "RGBA")


def test_a_tile_stretched_past_what_can_be_drawn_is_left_out(tmp_path, base, noise):
    body = '<objectgroup><object gid="101" y="16" width="4" height="70000"/></objectgroup>'
    assert not ForeignArt(art_of(tmp_path, base, body, 1)).paint(pygame.Rect(0, 0, 16, 16), 16).get_bounding_rect()


def test_an_instance_wins_over_its_json_template(tmp_path, noise):
    properties = [{"name": "side", "value": "red"}, {"name": "kit", "type": "class", "value": {"rounds": 3}}]
    template = {"name": "Post", "type": "deploy", "width": 8, "height": 9, "ellipse": True, "properties": properties}
    saved(tmp_path / "art", json.dumps({"type": "template", "object": template}), "post.tj")
    own = '<properties><property name="side" value="blue"/></properties>'
    body = f'<objectgroup><object template="art/post.tj" x="1" y="2" width="20">{own}</object></objectgroup>'
    (found,) = read_tiled(File.at(saved(tmp_path, tmx(body)))).objects
    assert (found.name, found.kind, found.shape, found.bounds()) == ("Post", "deploy", "ellipse", (1, 2, 20, 9))
    assert found.properties == {"side": "blue", "kit": {"rounds": 3}}


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_an_image_is_measured_from_its_header(tmp_path, suffix):
    pygame.image.save(pygame.Surface((37, 21)), tmp_path / f"a.{suffix}")
    assert image_size((tmp_path / f"a.{suffix}").read_bytes()) == (37, 21)


def test_damaged_art_is_refused_in_words(tmp_path, base, noise):
    art = art_of(tmp_path, base, layer([[101]]), 1)
    for damaged in (art[:-9], art.replace(b'"sheet":0', b'"sheet":4'), art.replace(b'"size":[1,1]', b'"size":[2,1]')):
        with pytest.raises(DefiladeError, match="tile art is damaged"):
            ForeignArt(damaged)
