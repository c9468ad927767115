import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.samples import saved, tmx, write_mod
from defilade import folders
from defilade.content.checking import check
from defilade.sim.interface.orders import order_from
from defilade.sim.scripts import KINDS, script_mistakes

SCENARIO = """
[scenarios.raid]
name = "Raid"
map = "map.tmx"
red = {{ faction = "vc", units = [{{ unit = "vc-rifleman", name = "Enemy" }}] }}
[scenarios.raid.blue]
faction = "us"
units = [{{ unit = "us-squad" }}, {{ unit = "us-sniper", name = "Eyes" }}]
script = [
    {{ order = {{ kind = "halt", unit = "Squad" }} }},
    {{ order = {{ {} }} }},
]
"""


def errors(tmp_path, order, more=""):
    mod = write_mod(tmp_path / "a", SCENARIO.format(order) + more)
    saved(mod, tmx(width=32, height=32))
    return check(mod, lints=[script_mistakes]).errors


@pytest.mark.parametrize(
    "order",
    [
        'kind = "move", unit = "bravo", to = [10, 10], via = [[5, 5]], facing = [-99, 0]',
        'KIND = "Move", unit = "Eyes", to = ["10", 10.0], pace = "RUN"',
        'kind = "hide", unit = "Eyes", go_code = "A"',
        'kind = "go", code = "b"',
        'kind = "throw", men = [0, 1], explosive = "Smoke", at = [9, 9]',
    ],
)
def test_a_sound_order_passes(tmp_path, order):
    assert errors(tmp_path, order) == ()


@pytest.mark.parametrize(
    ("order", "lesson"),
    [
        ('unit = "Eyes"', 'expected the key "kind"'),
        ('kind = "fallback", unit = "Eyes"', 'Did you mean "fall-back"?'),
        ('kind = [1], unit = "Eyes"', "expected a kind of order"),
        ('kind = "move", unit = "Eyes"', 'expected the key "to"'),
        ('kind = "move", to = [1, 1]', "found no `unit`"),
        ('kind = "watch", unit = "Eyes", towards = [1, 1]', 'Did you mean "toward"?'),
        ('kind = "move", unit = "Eyes", at = [1, 1]', '"to"'),
        ('kind = "move", unit = "Eyes", to = [1]', "expected a place, [x, y]"),
        ('kind = "move", unit = "Eyes", to = [1, 1], via = [2, 2]', "expected a list of places"),
        ('kind = "move", unit = "Eyes", to = [1, 1], pace = "rnu"', 'Did you mean "run"?'),
        ('kind = "move", unit = "Eyes", to = [640, 320]', "64 by 64 m"),
        ('kind = "hide", unit = "Alhpa"', 'Did you mean "Alpha"?'),
        ('kind = "hide", unit = "Enemy"', "Choose from Squad, Alpha, Bravo, Eyes."),
        ('kind = "hide", men = [11]', "0 to 10"),
        ('kind = "throw", unit = "Eyes", explosive = "claymore", at = [1, 1]', '`use` is "thrown"'),
    ],
)
def test_a_wrong_order_gets_one_message_on_its_line(tmp_path, order, lesson):
    (error,) = errors(tmp_path, order)
    assert (error.line, lesson in error.message) == (10, True), error


def test_a_wrong_order_is_reported_in_the_same_run_as_other_mistakes(tmp_path):
    found = errors(tmp_path, 'kind = "mvoe", unit = "Eyes"', '[weapons.m16]\nmagazine = "many"')
    assert [error.line for error in found] == [10, 13]


def test_the_bundled_scripts_are_sound():
    for mod in (folders.base_mod(), "modern"):
        assert check(mod, lints=[script_mistakes]).errors == ()


KEYS = st.sampled_from(["unit", "men", "to", "at", "via", "toward", "pace", "target", "code", "explosive", "x"])
VALUES = st.recursive(
    st.sampled_from(["", "Alpha", "run", "A", 0, -1, 2.5, float("nan"), True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=1),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(list(KINDS)), st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_order_is_either_faulted_or_one_that_a_battle_takes(kind, keys):
    order = {"kind": kind, "unit": "Alpha"} | keys
    if not list(script_mistakes({"blue": {"script": [{"order": order}]}}, None)):
        assert order_from(order).kind == kind
