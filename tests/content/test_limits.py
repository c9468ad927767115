"""Input past a limit, and mods that reach outside themselves."""

import base64
import json
import stat
import struct
import tracemalloc
import zipfile
import zlib

import pytest
import zstandard

from content.samples import layer, message, problems, saved, thing, tmx, write_mod, zipped
from defilade.content.checking import check
from defilade.content.loading import load_content
from defilade.content.setups import load_setup

MB = 2**20
RAID = '[scenarios.raid]\nextends = "hamlet"\nmap = "{}"'


def chain(length):
    return "".join(f'[weapons.w{n}]\nextends = "{f"w{n - 1}" if n else "m16"}"\n' for n in range(length))


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return f'<layer name="a"><data encoding="base64" compression="{compression}">{text}</data></layer>'


def png_header(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def sheet(source, size=16):
    return f'<tileset firstgid="1" name="a" tilewidth="{size}" tileheight="{size}"><image source="{source}"/></tileset>'


def chunks(*places):
    listed = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in places)
    return f'<layer name="a"><data encoding="csv">{listed}</data></layer>'


def cheaply(action, *arguments):
    """The one refusal, which must come before much memory is spent."""
    tracemalloc.start()
    try:
        refusal = message(action, *arguments)
        assert tracemalloc.get_traced_memory()[1] < 20 * MB
    finally:
        tracemalloc.stop()
    return refusal


MODS = {
    "extends": (chain(65), "limit of 64 levels"),
    "arrays": ("a = " + "[" * 50_000, "limit of 64 levels"),
    "tables": ("a = " + "{a = " * 50_000, "limit of 64 levels"),
    "dots": ("a." * 50_000 + "a = 1", "limit of 64 levels"),
    "dice": ('[ammunition.556]\ndamage = "101d6"', "at most 100 dice"),
    "sides": ('[ammunition.556]\ndamage = "1d1001"', "1,000 sides"),
    "unit": ('[units.army]\nname = "Army"\nunits = [' + '"us-regiment",' * 9 + "]", "limit of 4,000 soldiers"),
    "sides together": ("[scenarios.hamlet.red]\nunits = [" + '{unit = "vc-regiment"},' * 9 + "]", "4,000 soldiers"),
    "nested units": (
        "".join(f'[units.u{n}]\nname = "U"\nunits = ["{f"u{n - 1}" if n else "us-squad"}"]\n' for n in range(80)),
        "limit of 64 levels",
    ),
    "text": ("#" * 5 * MB, "limit of 4 MB"),
}
MAPS = {
    "wide": (lambda: tmx(width=1025), "limit of 1,024 tiles a side"),
    "json": (lambda: json.dumps({"width": 9, "height": 10**6, "tilewidth": 8, "tileheight": 8, "layers": []}), "1,024"),
    "layer": (lambda: tmx('<layer width="99999" height="99999"><data encoding="csv">1</data></layer>'), "1,024"),
    "far chunks": (lambda: tmx(chunks(-(10**6), 10**6), more='infinite="1"'), "1,024"),
    "layers": (lambda: tmx(packed(zlib.compress(bytes(4 * MB)), "zlib") * 129, 1024, 1024), "limit of 512 MB"),
    "zlib": (lambda: tmx(packed(zlib.compress(bytes(40 * MB)), "zlib")), "unpacks to more"),
    "zstd": (lambda: tmx(packed(zstandard.compress(bytes(40 * MB)), "zstd")), "unpacks to more"),
    "listed": (lambda: tmx("<layer><data>" + "<tile/>" * 10**5 + "</data></layer>"), "more tiles than its size"),
    "groups": (lambda: tmx("<group>" * 65 + "</group>" * 65), "limit of 64 levels"),
    "elements": (lambda: tmx("<group>" * 50_000), "limit of 64 levels"),
    "brackets": (lambda: '{"layers":' + "[" * 50_000, "limit of 64 levels"),
    "entities": (lambda: '<!DOCTYPE map [<!ENTITY a "aaaa">]>' + tmx("&a;"), "XML entities"),
    "image": (lambda: tmx(layer([[1]]), tileset=sheet("huge.png")), "limit of 512 MB"),
    "slices": (lambda: tmx(layer([[1]]), tileset=sheet("big.png", 1)), "limit of 300,000 tiles"),
    "men": (lambda: tmx(thing("unit", 'x="9" y="9"', side="red", unit="vc-regiment") * 9), "4,000 soldiers"),
}


@pytest.mark.parametrize("name", MODS)
def test_a_mod_past_a_limit_is_refused(tmp_path, name):
    toml, refusal = MODS[name]
    assert refusal in cheaply(load_content, [write_mod(tmp_path / "a", toml)])


@pytest.mark.parametrize("name", MAPS)
def test_a_map_past_a_limit_is_refused(tmp_path, base, name):
    load_setup(saved(tmp_path, tmx()), base)  # imports are not the map's memory
    (tmp_path / "huge.png").write_bytes(png_header(30_000, 30_000))
    (tmp_path / "big.png").write_bytes(png_header(4000, 4000))
    text, refusal = MAPS[name]
    assert refusal in cheaply(load_setup, saved(tmp_path, text()), base)


def test_input_just_at_the_limits_loads(tmp_path, base):
    content = load_content([write_mod(tmp_path / "a", chain(64) + '[ammunition.556]\ndamage = "100d1000"')])
    assert content.weapons["w63"] == base.weapons["m16"]
    nested = "<group>" * 64 + layer([[10] * 1024]) + "</group>" * 64
    assert load_setup(saved(tmp_path, tmx(nested, 1024, 1)), base).map.legend == ("brush", "grass")


def test_a_mod_that_unpacks_past_the_limit_is_refused(tmp_path):
    mod = write_mod(tmp_path / "a")
    with zipfile.ZipFile(zipped(mod), "a") as archive:
        archive.writestr("noise.wav", b"x")
        archive.filelist[-1].file_size = 513 * MB
    assert "limit of 512 MB" in cheaply(load_content, [mod.with_suffix(".zip")])
    with (mod / "noise.wav").open("wb") as sparse:
        sparse.truncate(513 * MB)
    assert "limit of 512 MB" in cheaply(load_content, [mod])


def test_a_zip_that_understates_a_size_is_not_unpacked(tmp_path):
    path = zipped(write_mod(tmp_path / "a"))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("more.toml", b"#" * 40 * MB)
        archive.filelist[-1].file_size = 10
    assert "cannot be read" in cheaply(load_content, [path])


def test_a_flood_of_mistakes_is_cut_short(tmp_path):
    flood = "[weapons.m16]\n" + "".join(f"key{number} = 1\n" for number in range(5000))
    assert len(problems(load_content, [write_mod(tmp_path / "a", flood)])) == 201


@pytest.mark.parametrize("name", ["../out.toml", "/out.toml", "a\\..\\..\\out.toml", "C:/out.toml", "link"])
def test_a_zip_with_an_entry_outside_itself_is_refused(tmp_path, name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK if name == "link" else stat.S_IFREG) << 16
    assert "outside the mod" in message(load_content, [zipped(write_mod(tmp_path / "a"), extra={entry: ""})])


def play(mod):
    return load_setup("raid", load_content([mod]))


@pytest.mark.parametrize("form", ["zip", "installed"])
@pytest.mark.parametrize("way", ["../", "..\\", "sub/../../", "absolute"])
@pytest.mark.parametrize("what", ["map", "tileset", "image", "template"])
def test_only_a_loose_mod_may_name_a_file_outside_itself(tmp_path, home, form, way, what):
    def build(shelf):
        shelf.mkdir(parents=True)
        out = f"{shelf.as_posix()}/" if way == "absolute" else way
        saved(shelf, tmx(), "out.tmx")
        saved(shelf, '<tileset tilewidth="16" tileheight="16"/>', "out.tsx")
        saved(shelf, "<template><object/></template>", "out.tx")
        (shelf / "out.png").write_bytes(png_header(16, 16))
        maps = {
            "map": tmx(),
            "tileset": tmx(tileset=f'<tileset firstgid="1" source="{out}out.tsx"/>'),
            "image": tmx(tileset=sheet(f"{out}out.png")),
            "template": tmx(f'<objectgroup><object template="{out}out.tx"/></objectgroup>'),
        }
        named = f"{out}out.tmx".replace("\\", "\\\\") if what == "map" else "raid.tmx"
        return write_mod(shelf / "a", RAID.format(named), files={"raid.tmx": maps[what]})

    loose = build(tmp_path / "work")
    assert play(loose).map.size == (32, 32)
    assert "outside the mod" in message(play, zipped(loose) if form == "zip" else build(home / "mods").name)
    if form == "zip" and way == "../":
        assert any("packed or installed" in warning.message for warning in check(loose).warnings)


def test_an_installed_mod_cannot_follow_a_link_out(tmp_path, home):
    mod = write_mod(home / "mods" / "a")
    (mod / "more.toml").symlink_to(saved(tmp_path, "secret = 1", "out.toml"))
    assert message(load_content, ["a"]).startswith("this link leads outside the mod")


def test_a_packed_mod_may_use_the_base_tileset_wherever_its_author_kept_it(tmp_path):
    text = tmx(layer([[10] * 16] * 16), tileset='<tileset firstgid="1" source="../../game/assets/base/terrain.tsx"/>')
    mod = write_mod(tmp_path / "a", RAID.format("Maps/RAID.tmx"), files={"maps/raid.tmx": text})
    assert play(zipped(mod, "a/")).map.legend == ("brush", "grass")
