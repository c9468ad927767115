"""Seeded property tests: whatever a file holds, the answer is content or a message."""

import json
import os
import re
from contextlib import suppress

import numpy as np
import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from content.samples import facts, layer, saved, thing, tmx, write_mod, zipped
from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Content
from defilade.content.checking import check
from defilade.content.loading import load_content, parse_setting, with_settings
from defilade.content.problems import ContentError
from defilade.content.setups import load_setup
from defilade.content.tiled.writing import write_map
from defilade.paint.foreign import ForeignArt
from defilade.rules.dice import distribution, parse

seeded = settings(
    max_examples=int(os.environ.get("DEFILADE_EXAMPLES", "40")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
ODD = ["", "0", "-1", "1e999", "nan", "1e-320", "0.5", "4294967295", "999999999", "9" * 5000, "x", "..", "\0", "true"]
MARKS = [*"[]{}\"'=,.<>/\\#&\n", '"""', "[[", "null", "[]", "{}", "[[1]]", '"\\ud800"', "1979-05-27", "é"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | st.sampled_from([*ODD, "m16", "us-squad"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["unit", "name", "x"]), inner),
    max_leaves=5,
)
TOML = """[weapons.fal]
extends = "m14"
bands = [10, 20.5]
[units.pair]
name = '''Pair'''
men = ["us-medic"]
units = ["us-squad"]
[roles.us-medic]
skills.firearms = "expert" # a comment
attributes = { strength = "3d6" }
[scenarios.raid]
extends = "hamlet"
map = "map.tmx"
[[scenarios.raid.blue.units]]
unit = "pair"
at = [3, 4]
"""
XML = tmx(
    '<group offsetx="1" opacity="0.5" tintcolor="#ff8000">' + layer([[1, 2], [2147483649, 0]]) + "</group>"
    '<layer name="elevation"><data encoding="base64" compression="zlib">'
    '<chunk x="0" y="0" width="2" height="2">eJxjZGBgYAJiZiBmAWIAAGAACw==</chunk></data></layer>'
    '<imagelayer repeatx="1" offsety="2"><image source="a.png" trans="000000"/></imagelayer>'
    + thing("deploy", 'x="1" y="2" rotation="5"', '<polygon points="0,0 4,4 0,9"/>', side="red")
    + thing("objective", 'gid="2" x="3" y="20" width="5" height="6" rotation="9"'),
    2,
    2,
    '<tileset firstgid="1" tilewidth="16" tileheight="16" margin="0" spacing="0" tilerendersize="grid">'
    '<tileoffset x="1" y="1"/><image source="a.png"/><tile id="0"><properties><property name="terrain" value="mud"/>'
    '<property name="height" type="float" value="2"/></properties></tile></tileset>',
    'infinite="0"',
)
JSON = """{"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": true, "type": "map",
"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileoffset": {"x": 1, "y": 1}, "tiles": [
  {"id": 0, "image": "a.png", "x": 1, "width": 9, "properties": [{"name": "terrain", "value": "mud"}]}]}],
"layers": [{"type": "group", "layers": [{"type": "tilelayer", "name": "a", "chunks": [
  {"x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 0, 1, 1]}]}]},
  {"type": "objectgroup", "objects": [{"gid": 1, "x": -9, "y": 20, "width": 4, "height": 4},
  {"type": "unit", "x": -9, "y": 2, "polygon": [{"x": 0, "y": 1}], "properties": [{"name": "side", "value": "red"},
  {"name": "unit", "value": "vc-squad"}, {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}]}]}]}]}
"""


@st.composite
def damaged(draw, text):
    """The text with a few of its words, numbers or marks changed."""
    tokens = re.findall(r"[\w.#-]+|\W", text)
    numbers = [index for index, token in enumerate(tokens) if re.fullmatch(r"-?[\d.]+", token)]
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 3)):
        index = random.choice(numbers) if random.random() < 0.5 else random.randrange(len(tokens))
        tokens[index] = random.choice(random.choice([ODD, ODD, MARKS, tokens]))
    return "".join(tokens)


def keys(table, above=""):
    for name, value in table.items():
        yield above + name
        if isinstance(value, dict):
            yield from keys(value, f"{above}{name}.")


@pytest.fixture(scope="module")
def all_keys(base):
    tables = base.model_dump()
    firsts = {kind: table if kind == "rules" else dict([*table.items()][:1]) for kind, table in tables.items()}
    return [*keys(firsts), "weapons.m16.extends", "units.new.extends", "rules.extends"]


def assert_placed(problems, text):
    for problem in problems:
        assert problem.line is None or 1 <= problem.line <= text.count("\n") + 1
        assert str(problem).isprintable()


@seeded
@given(st.text("0123456789dD+- −x", max_size=12) | st.text(max_size=8))
def test_any_text_is_dice_or_a_message(base, text):
    try:
        damage = with_settings(base, {"ammunition.556.damage": text}).ammunition["556"].damage
    except ContentError as error:
        assert "dice" in str(error)
    else:
        assert parse(damage) == parse(text)


@seeded
@given(
    st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(1, 4), st.integers(1, 20)), max_size=3), st.integers(0, 9)
)
def test_dice_have_the_range_and_mean_that_arithmetic_gives(terms, constant):
    table = distribution(str(constant) + "".join(f"{sign * count:+}d{sides}" for sign, count, sides in terms))
    ends = [sorted((sign * count, sign * count * sides)) for sign, count, sides in terms]
    lowest, highest = (constant + sum(end[which] for end in ends) for which in (0, 1))
    assert (table.draw(0), table.lowest + len(table.up_to) - 1, table.up_to[-1]) == (lowest, highest, 1)
    assert table.mean == (lowest + highest) / 2


@seeded
@given(st.data(), VALUES)
def test_any_value_at_any_key_is_plain_content_or_a_message(base, all_keys, data, value):
    key = data.draw(st.sampled_from(all_keys))
    try:
        content = with_settings(base, {key: value})
    except ContentError as error:
        assert all(problem.message.startswith(key.split(".")[0]) for problem in error.problems[:1])
    else:
        assert Content.model_validate(json.loads(content.model_dump_json())) == content


@seeded
@given(damaged("weapons.m16.bands=[1, 2.5]") | st.text(max_size=20))
def test_any_setting_is_content_or_a_message(base, text):
    try:
        assert isinstance(with_settings(base, dict([parse_setting(text)])), Content)
    except ContentError as error:
        assert_placed(error.problems, "")


@seeded
@given(damaged(TOML), damaged('name = "a"\nversion = "1.0"\nformat = 1\nrequires = ["base"]'), st.booleans())
def test_a_damaged_mod_gets_messages_with_real_lines(tmp_path, toml, manifest, both):
    files = {"data.toml": toml, "map.tmx": tmx()} | ({"mod.toml": manifest} if both else {})
    report = check(write_mod(tmp_path / "a", files=files))
    assert_placed(report.errors, toml + manifest * both)


@seeded
@given(st.randoms(use_true_random=True))
def test_a_damaged_zip_is_content_or_a_message(tmp_path, random):
    path = zipped(write_mod(tmp_path / "a", TOML, files={"map.tmx": tmx()}))
    data = bytearray(path.read_bytes())
    for _ in range(3):
        data[random.randrange(len(data))] = random.randrange(256)
    path.write_bytes(data)
    with suppress(ContentError):
        assert "m16" in load_content([path]).weapons


@pytest.mark.parametrize("sound", [XML, JSON], ids=["xml", "json"])
@settings(seeded, max_examples=3 * seeded.max_examples)
@given(data=st.data())
def test_a_damaged_map_is_painted_or_gets_a_message(tmp_path, base, sound, data):
    pygame.image.save(pygame.Surface((32, 32)), tmp_path / "a.png")
    assert load_setup(saved(tmp_path, sound), base).map.art
    text = data.draw(damaged(sound))
    try:
        found = load_setup(saved(tmp_path, text), base).map
    except ContentError as error:
        assert_placed(error.problems, text)
    else:
        assert found.kinds.max() < len(found.legend)
        assert ForeignArt(found.art).paint(pygame.Rect(0, 0, 20, 20), 10).size == (20, 20)


@seeded
@given(
    arrays(np.uint8, (3, 4), elements=st.integers(0, 1)),
    arrays(np.float32, (3, 4), elements=st.floats(-99, 99, width=32).map(lambda height: height + 0.0)),
    st.fixed_dictionaries(
        {"name": st.text(max_size=5), "round": st.booleans()}
        | {name: st.floats(0.01, 3) for name in ("x", "y", "width", "height")}
    ),
)
def test_a_written_map_reads_back_equal(tmp_path, base, kinds, elevation, area):
    kinds[0, 0] = 1
    area["name"] = "".join(letter for letter in area["name"] if letter.isprintable())
    layout = Layout(zones=[Zone(side=side, **area) for side in ("red", "blue")], objectives=[Objective(**area)])
    made = BattleMap(("grass", "hut"), "grass", kinds, elevation, layout)
    write_map(tmp_path / "map.tmx", made)
    assert facts(load_setup(tmp_path / "map.tmx", base).map) == facts(made)
