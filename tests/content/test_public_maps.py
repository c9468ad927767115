"""Maps that other people made, and one small file for each awkward form."""

import json

import numpy as np
import pygame
import pytest

from content.samples import message, needs_tiled, run_tiled
from defilade.battle import Match
from defilade.content.files import File
from defilade.content.setups import load_setup
from defilade.content.tiled.reading import read_tiled
from defilade.paint.foreign import ForeignArt

REFUSED = {
    "isometric": '"isometric"',
    "staggered": '"staggered"',
    "hexagonal": '"hexagonal"',
    "hexbit": '"hexagonal"',
    "missing_tsx": 'no file "no.tsx"',
}
# Tiled 1.8 is no judge of these: it cannot follow backslashes or cut sub-rectangles, and it darkens a sheer tint.
NO_ORACLE = {"backslash", "backslash_tsx", "missing_img", "subrect", "parallax"}


@pytest.fixture
def case(public):
    return lambda name: read_tiled(File.at(public / "tiled-cases" / f"{name}.tmx"))


def expected(public):
    maps = json.loads((public / "tiled-maps" / "expected.json").read_text())["maps"]
    return {public / "tiled-maps" / figures["path"]: figures for figures in maps}


def picture(path, content):
    tiled = read_tiled(File.at(path))
    view = pygame.Rect(0, 0, tiled.width * tiled.tile_size[0], tiled.height * tiled.tile_size[1])
    return ForeignArt(load_setup(path, content).map.art).paint_stretched(view, tiled.tile_size)


def pixels(surface):
    """Colour means nothing where it is transparent."""
    values = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), "<u4").reshape(surface.height, surface.width)
    return np.where(values >> 24, values, 0)


def test_public_maps_match_their_figures_and_paint_or_are_refused_by_name(public, base):
    for path, figures in expected(public).items():
        if figures["orientation"] != "orthogonal":
            assert figures["orientation"] in message(load_setup, path, base)
            continue
        tiled = read_tiled(File.at(path))
        layers = [
            {"name": each.name, "groups": list(each.groups), "non_empty": np.count_nonzero(each.gids)}
            for each in tiled.layers
            if each.gids is not None
        ]
        found = {"width": tiled.width, "height": tiled.height, "origin": list(tiled.origin), "tile_layers": layers}
        assert figures | found | {"objects": len(tiled.objects)} == figures
        art = ForeignArt(load_setup(path, base).map.art)
        painted = art.paint(pygame.Rect(0, 0, 4 * tiled.width, 4 * tiled.height), 4)
        assert pixels(painted).any() or not any(tile.image for tile in tiled.palette.values()), path


def test_public_maps_of_16_tiles_a_side_start_as_battles(public, base):
    for path, figures in expected(public).items():
        if figures["orientation"] == "orthogonal" and min(figures["width"], figures["height"]) >= 16:
            match = Match.start(load_setup(path, base), 1, {"blue": "rush", "red": "rush"})
            match.step()
            assert (match.tick, match.result) == (1, None), path


@needs_tiled
def test_plain_tile_layers_match_the_editor_pixel_for_pixel(public, base, tmp_path):
    paths = [path for path, figures in expected(public).items() if figures["orientation"] == "orthogonal"]
    paths += [path for path in (public / "tiled-cases").glob("*.tm?") if path.stem not in {*REFUSED, *NO_ORACLE}]
    seen = {b""}
    for path in paths:
        tiled, art = read_tiled(File.at(path)), load_setup(path, base).map.art
        moved = tiled.node.flag("infinite", False) or any(each.offset != (0, 0) for each in tiled.layers)
        if art in seen or moved or any(each.tile for each in tiled.objects):
            continue
        seen.add(art)
        hidden = [word for each in tiled.layers if each.objects for word in ("--hide-layer", each.name)]
        run_tiled("tmxrasterizer", "--no-smoothing", *hidden, path, tmp_path / "out.png")
        assert np.array_equal(pixels(picture(path, base)), pixels(pygame.image.load(tmp_path / "out.png"))), path
    assert len(seen) > 30


def test_every_case_loads_or_is_refused_by_name(public, base):
    for path in (public / "tiled-cases").glob("*.tm?"):
        if path.stem in REFUSED:
            assert REFUSED[path.stem] in message(load_setup, path, base)
        else:
            setup = load_setup(path, base)
            assert setup.map.size == (4, 4), path
            assert any("no.png" in warning for warning in setup.warnings) == (path.stem == "missing_img")


@pytest.mark.parametrize(
    "name",
    "b64.tmx b64gzip.tmx b64zlib.tmx b64zstd.tmx xml.tmx json.tmj tsj.tmx bom_crlf.tmx infinite.tmx nosize.tmx "  # noqa: SIM905
    "automap_qrc.tmx dup_names.tmx tileprop_source.tmx tileprop_width.tmx tileprop_frames.tmx".split(),
)
def test_each_form_draws_the_same_as_csv(public, base, name):
    cases = public / "tiled-cases"
    assert np.array_equal(pixels(picture(cases / name, base)), pixels(picture(cases / "csv.tmx", base)))


def test_backslashes_offsets_and_sub_rectangles_are_drawn(public, base):
    def drawn(name):
        return pixels(picture(public / "tiled-cases" / f"{name}.tmx", base))

    assert np.array_equal(drawn("backslash"), drawn("external"))
    assert np.array_equal(drawn("backslash_tsx"), drawn("external"))
    assert np.array_equal(drawn("intoffset")[:, 3:], drawn("csv")[:, :-3])
    assert np.array_equal(drawn("floatoffset")[:, 2:], drawn("csv")[:, :-2])
    assert np.array_equal(drawn("subrect"), np.tile(drawn("csv")[:16, 16:], (2, 2)))
    assert np.array_equal(drawn("template")[:16, :16], drawn("csv")[:16, 16:])
    assert np.array_equal(drawn("tileobj_flip")[16:, :16], drawn("csv")[15::-1, :16])
    assert not drawn("group").any()


def test_layers_keep_their_order_and_inherit_from_groups(case):
    assert [each.name for each in case("order").layers] == ["A", "O", "I", "B"]
    (inner,) = case("group").layers
    assert (inner.groups, inner.offset, inner.visible, inner.opacity) == (("g", "h"), (12, 0), False, 0.5)
    assert case("infinite").origin == (-2, -2)
    assert case("intoffset").objects[0].at == (6, 1)


def test_objects_keep_their_class_shape_and_place(case):
    kinds = [case(name).objects[0].kind for name in ("class19", "type110", "template", "tiletype_inherit")]
    assert kinds == ["enemy", "enemy", "enemy", "chest"]
    orc = case("template").objects[0]
    assert (orc.name, orc.properties, orc.bounds()) == ("orc", {"hp": 3}, (0, 0, 16, 16))
    shapes = [each.shape for name in ("shapes", "capsule112") for each in case(name).objects]
    assert shapes == ["point", "ellipse", "text", "polygon", "polyline", "capsule"]
    places = [case(name).objects[0].bounds() for name in ("tileobj", "tileobj_align", "tileobj_rot", "rect_rot")]
    assert places == [(0, 16, 16, 16), (0, 0, 16, 16), (16, 16, 16, 16), (8, 16, 8, 16)]
    assert [each.name for each in case("collider_leak").objects] == ["real"]


def test_properties_of_any_type_and_name_are_read(case):
    plain = {"b": False, "c": (255, 0, 0, 128), "e": "", "f": 1.5, "fi": "a.png", "i": 3, "ml": "a\nb", "o": 1}
    assert case("props").objects[0].properties == plain
    assert case("bom_crlf").objects[0].properties == {"ml": "a\nb"}
    assert case("class_obj").objects[0].properties == case("class_map_types").properties == {"c": {"hp": 3}}
    assert case("list112").objects[0].properties == {"l": [1]}
    assert case("enum").objects[0].properties == {"e": "A", "k": 2}
    for name in ("closed", "id", "image", "name", "parent", "type", "visible", "width"):
        (each,) = case(f"prop_{name}").objects
        assert (each.properties, each.name, each.kind, each.visible) == ({name: "v"}, "n", "", True)
    assert case("tileprop_source").palette[1].properties == {"source": "v"}
