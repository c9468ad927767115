"""The hamlet, saved in each of Tiled's forms, is the same map."""

import base64
import gzip
import json
import shutil
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import pytest
import zstandard

from content.samples import facts, needs_tiled, run_tiled
from defilade import folders
from defilade.battle import Match
from defilade.content.loading import with_settings
from defilade.content.setups import load_setup

RUSH = {"blue": "rush", "red": "rush"}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.fixture(scope="module")
def hamlet(base):
    return facts(load_setup("hamlet", base).map)


def opened():
    """The map, and each layer's emptied data element with its tiles."""
    root = ElementTree.parse(folders.maps() / "hamlet.tmx").getroot()
    root.find("tileset").set("source", "terrain.tsx")
    layers = []
    for data in root.iter("data"):
        layers.append((data, np.array(data.text.split(","), "<u4").reshape(int(root.get("height")), -1)))
        data.clear()
    return root, layers


def fill(data, node, gids, form):
    if form == "xml":
        node.extend(Element("tile", {"gid": str(gid)} if gid else {}) for gid in gids.flat)
    elif form == "csv":
        data.set("encoding", "csv")
        node.text = ",".join(map(str, gids.flat))
    else:
        data.attrib |= {"encoding": "base64"} | ({"compression": form} if form else {})
        node.text = base64.b64encode(PACKERS[form](gids.tobytes())).decode()


def finite(form):
    root, layers = opened()
    for data, gids in layers:
        fill(data, data, gids, form)
    return root


def move_objects(root, across, down):
    for node in root.iter("object"):
        node.attrib |= {"x": str(float(node.get("x")) + across), "y": str(float(node.get("y")) + down)}


def infinite(form):
    """Its corner is at tile -21, -3, so that chunks are negative and partly empty."""
    root, layers = opened()
    root.attrib |= {"infinite": "1", "width": "30", "height": "20"}
    move_objects(root, -21 * 32, -3 * 32)
    for data, gids in layers:
        padded = np.pad(gids, ((13, -(gids.shape[0] + 13) % 16), (11, -(gids.shape[1] + 11) % 16)))
        for y in range(0, padded.shape[0], 16):
            for x in range(0, padded.shape[1], 16):
                chunk = SubElement(data, "chunk", x=str(x - 32), y=str(y - 16), width="16", height="16")
                fill(data, chunk, padded[y : y + 16, x : x + 16], form)
    return root


def grouped(form):
    root = finite(form)
    outer = SubElement(root, "group", name="all", offsetx="10.1", offsety="0")
    inner = SubElement(outer, "group", name="ground", offsetx="-10.1", offsety="0", visible="0")
    for node in [*root.findall("layer"), *root.findall("objectgroup")]:
        root.remove(node)
        (inner if node.tag == "layer" else outer).append(node)
    move_objects(root, -10.1, 0)
    return root


def write(folder, root, encoding="utf-8"):
    for name in ("terrain.tsx", "terrain.png"):
        shutil.copy(folders.base_mod() / name, folder)
    ElementTree.ElementTree(root).write(folder / "again.tmx", encoding, xml_declaration=True)
    return folder / "again.tmx"


@pytest.mark.parametrize("shape", [finite, infinite, grouped])
@pytest.mark.parametrize("form", ["csv", "xml", *PACKERS])
def test_each_encoding_gives_the_same_map(tmp_path, base, hamlet, shape, form):
    assert facts(load_setup(write(tmp_path, shape(form)), base).map) == hamlet


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_each_text_encoding_gives_the_same_map(tmp_path, base, hamlet, encoding):
    root = finite("zlib")
    root.find("objectgroup").set("name", "Général")
    assert facts(load_setup(write(tmp_path, root, encoding), base).map) == hamlet


def test_the_form_and_the_path_of_a_map_leave_the_battles_hash_alone(tmp_path, base):
    def fought(path):
        match = Match.start(load_setup("hamlet", with_settings(base, {"scenarios.hamlet.map": path})), 3, RUSH)
        for _ in range(20):
            match.step()
        return match.hash()

    first = fought(folders.maps() / "hamlet.tmx")
    assert fought(write(tmp_path, infinite("zstd"))) == fought(write(tmp_path, grouped("gzip"))) == first
    moved = finite("csv")
    move_objects(moved, 32, 0)
    assert fought(write(tmp_path, moved)) != first


def test_json_gives_the_same_map(tmp_path, base, hamlet):
    root, grids = opened()
    layers = [
        {"type": "tilelayer", "name": node.get("name"), "data": gids.ravel().tolist()}
        for node, (_, gids) in zip(root.iter("layer"), grids, strict=True)
    ]
    objects = [
        {"name": node.get("name"), "class": node.get("type"), "ellipse": node.find("ellipse") is not None}
        | {name: float(node.get(name)) for name in ("x", "y", "width", "height")}
        | {"properties": [each.attrib for each in node.iter("property")]}
        for node in root.iter("object")
    ]
    table = {name: int(root.get(name)) for name in ("width", "height", "tilewidth", "tileheight")}
    table["layers"] = [*layers, {"type": "objectgroup", "objects": objects}]
    table["tilesets"] = [{"firstgid": 1, "source": "terrain.tsx"}]
    (tmp_path / "again.tmj").write_text(json.dumps(table))
    assert facts(load_setup(tmp_path / "again.tmj", base).map) == hamlet


@needs_tiled
@pytest.mark.parametrize(
    ("shape", "form", "options", "kind"),
    [
        (finite, "csv", [], "json"),
        (finite, "csv", ["--embed-tilesets"], "tmx"),
        (infinite, "zlib", ["--embed-tilesets"], "json"),
        (grouped, "gzip", [], "json"),
    ],
)
def test_the_editors_own_exports_give_the_same_map(tmp_path, base, hamlet, shape, form, options, kind):
    run_tiled("tiled", *options, "--export-map", kind, write(tmp_path, shape(form)), tmp_path / f"out.{kind}")
    assert facts(load_setup(tmp_path / f"out.{kind}", base).map) == hamlet
