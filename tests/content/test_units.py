"""Numbers with units."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from content.samples import message, write_mod
from defilade.content.catalogue import Content
from defilade.content.checking import check
from defilade.content.loading import load_content, parse_setting, with_settings
from defilade.content.tunables import value_at
from defilade.rules.describing import descriptions
from defilade.rules.units import UNITS


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("weapons.m16.reload=2.5 s", 10),
        ("weapons.m16.reload=2.4S", 10),
        ("weapons.m16.reload=7 ticks", 7),
        ("weapons.m16.handling=-0.5 s", -2),
        ("weapons.m16.rate=1,200 rpm", 5),
        ("weapons.m16.weight=9.5 lb", 4.309127515),
        ('weapons.m16.bands=["50 yd", "300 ft", 200, "1 km"]', (45.72, 91.44, 200, 1000)),
        ("explosives.smoke.lasts=2 min", 480),
        ("explosives.claymore.arc=120°", 0.5),
        ("rules.movement.pace.walk=3.6 km/h", 1),
        ("rules.winning.minutes=90 s", 1.5),
        ('rules.shot.apparent=[["100 ft", -1]]', ((30.48, -1),)),
        ("weapons.m16.name=40 mm", "40 mm"),
    ],
)
def test_a_setting_may_carry_a_unit(base, setting, value):
    key, written = parse_setting(setting)
    assert value_at(with_settings(base, {key: written}), key) == value


def test_seconds_become_ticks_of_the_length_that_holds_in_the_end(tmp_path):
    mod = write_mod(tmp_path / "mod", 'weapons.m14.reload = "2.5 s"')
    weapons = load_content([mod], {"rules.time.tick": "125 ms"}).weapons
    assert weapons["m14"].reload == weapons["m21"].reload == 20


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("weapons.m16.reload", 2.5, 'of ticks, found 2.5. A tick is 0.25 s. If you mean seconds, write "2.5 s".'),
        ("weapons.m16.reload", "0.1 s", 'found "0.1 s", which comes to 0. A tick is 0.25 s.'),
        ("weapons.m16.reload", "3 kg", 'expected a number of ticks, found "3 kg".'),
        ("weapons.m16.weight", "heavy", "kg, g, lb, oz or gr"),
        ("weapons.m16.length", 40, "expected at most 2 metres"),
        ("weapons.m16.rate", "15 rpm", "One round a tick is 240 rpm."),
        ("weapons.m16.min_range", 900, "less than the 550 metres"),
        ("explosives.claymore.arc", 60, 'write "60 deg"'),
        ("rules.shot.apparent", [[10, 0], [20, "2 m"]], "with no unit"),
    ],
)
def test_a_message_about_a_number_names_its_unit(base, key, value, words):
    assert words in message(with_settings, base, {key: value})


def models(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        for field in annotation.model_fields.values():
            yield from models(field.annotation)
    for inner in get_args(annotation):
        yield from models(inner)


def test_every_field_that_is_described_in_a_unit_has_it():
    fields, lacking = set(), set()
    for model in set(models(Content)):
        for key, words in descriptions(model).items():
            fields |= (names := {f"{owner.__name__}.{key}" for owner in model.__mro__})
            if re.match("Metres|Ticks|Seconds|Minutes|Kilograms", words) and not names & UNITS.keys():
                lacking.add(f"{model.__name__}.{key}")
    assert lacking == {"TimeRules.beat"}, "Add it to rules/units.py"
    assert UNITS.keys() <= fields


def test_the_examples_of_the_weapons_page_check_clean(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "weapons.md").read_text("utf-8")
    toml = "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    mod = write_mod(tmp_path / "mod", toml)
    assert not check(mod).errors
    assert tomllib.loads(toml)["weapons"].keys() <= load_content([mod]).weapons.keys()
