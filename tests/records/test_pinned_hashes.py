"""Whole battles end on the hashes written down for them, so no battle changes by accident."""

import importlib
import json
from pathlib import Path

import pytest

PINS = json.loads(Path(__file__).with_name("pinned_hashes.json").read_text())


@pytest.fixture
def tool():
    return importlib.import_module("tools.generators.pin_hashes")


def test_every_scenario_is_pinned(tool):
    assert list(PINS) == tool.names()


@pytest.mark.parametrize("name", PINS)
def test_a_battle_ends_on_its_pinned_hash(tool, name):
    assert tool.final_hash(name) == PINS[name], (
        "If battles are meant to change, run python -m tools.generators.pin_hashes."
    )
