import json
import runpy
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

ROOT = Path(__file__).parents[2]


def validator(name):
    schema = json.loads((ROOT / "docs" / "schemas" / f"{name}.json").read_text("utf-8"))
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.fixture(scope="module")
def content():
    return validator("content")


def test_the_reference_and_the_schemas_are_current():
    pages = runpy.run_path(str(ROOT / "tools" / "generators" / "make_reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert not stale, "Run python -m tools.generators.make_reference"


def test_every_bundled_file_fits_its_schema(content):
    manifest, files = validator("mod"), [*ROOT.glob("assets/**/*.toml"), *ROOT.glob("maps/*.toml")]
    assert len(files) > 10
    for file in files:
        (manifest if file.name == "mod.toml" else content).validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(
    ("toml", "fits"),
    [
        ("weapons.m16.magazine = 30", True),
        ("rules.shot.still = 2", True),
        ('weapons.fal.extends = "m14"', True),
        ('roles.us-gunner.sidearm = ""', True),
        ('scenarios.a.red.script = [{ order = { kind = "move", to = [1, 2] } }]', True),
        ("weapons.m16.magazin = 30", False),
        ("weapons.m16.magazine = 0", False),
        ("weapons.m16.colour = [1, 2, 300]", False),
        ("weapon.m16.magazine = 30", False),
        ("rules.modules.fatige = false", False),
        ('rules.extends = "core"', False),
        ('scenarios.a.red.script = [{ order = { kind = "move", at = [1, 2] } }]', False),
    ],
)
def test_the_schema_takes_a_patch_and_refuses_a_mistake(content, toml, fits):
    assert content.is_valid(tomllib.loads(toml)) == fits
