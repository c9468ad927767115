"""docs/rules.md is made from the data."""

import re
import runpy
from pathlib import Path
from typing import get_args

from defilade.rules.ruleset import Module
from field import base, content

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "generators" / "make_rules_page.py"))


def test_the_rules_page_is_current():
    assert TOOL["PAGE"].read_text(encoding="utf-8") == TOOL["page"](base()), (
        "Run: python -m tools.generators.make_rules_page"
    )


def test_it_has_a_section_for_each_module():
    assert re.findall("^### (.*)", TOOL["page"](base()), re.MULTILINE) == list(get_args(Module))


def test_its_prose_follows_the_data_and_holds_no_figure_of_its_own():
    assert "4321" in TOOL["page"](content({"rules.winning.hold": 4321}))
    assert not re.findall(r"\d+", re.sub("«.*?»|`.*?`", "", TOOL["TEMPLATE"].read_text(encoding="utf-8")))
