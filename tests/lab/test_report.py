import html
import re
import shlex
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest

from defilade import odds
from defilade.battle import Match
from defilade.lab.stories import witness

NASTY = '<script>alert("$x^$")</script> {{ 7 * 7 }} [bold]\'s'


def words_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_report_stands_alone_keeps_text_as_text_and_its_commands_give_its_battles(command, brawl_file):
    settings = ("--set", f"weapons.m16.name={NASTY}", "--set", "rules.modules={ will = false }", "--ai", "red=rush")
    varied = ("--vary", f"weapons.m60.name=10,{NASTY}".replace("10", '"10"'), "--jobs", 1)
    done = command("lab", brawl_file, "--runs", 2, "--seed", -1, *settings, *varied, "--report", "a.html")
    page = Path("a.html").read_text("utf-8")
    assert done.code == 0 and NASTY in done.out and NASTY in html.unescape(page) and "<script" not in page
    assert "this change did nothing" in done.out and "this change did nothing" in page
    assert set(re.findall(r'(?:src="|href="|url\()(\w+)', page)) == {"data"}
    plots = [words_in(b64decode(data)) for data in re.findall(r'svg\+xml;base64,([^"]+)', page)]
    assert len(plots) == 6 and all('<script>alert("$x^$"' in plot for plot in plots)
    assert page.count("image/png") == 6 and page.count("image/jpeg") == 1
    commands = re.findall(r'data-hash="(\w+)">([^<]+)', page)
    assert len(commands) == 4
    for expected, line in commands[1:3]:  # the first variant's extreme battle, and the second's typical one
        assert command(*shlex.split(html.unescape(line))[1:], "--json").json["hash"] == expected
    assert sorted(path.name for path in Path().glob("*.replay")) == ["extreme-a.replay", "typical-b.replay"]


def test_a_story_adds_up_to_the_battles_tallies(brawl):
    story = witness(match := Match.start(brawl, 1))
    blue, red = match.tally("blue"), match.tally("red")
    assert story.out[-1][1:] == (blue.casualties, red.casualties)
    assert story.rounds.total() == story.fired.total() == blue.rounds_fired + red.rounds_fired
    fallen = sum(man.status in ("down", "dead") for man in match.view(None).soldiers)
    assert 0 < fallen == story.felled.total() == story.fell.total() <= story.wounds.total() == story.parts.total()
    assert story.hits.total() < story.shots.total() <= story.rounds.total()


def test_the_odds_plot_has_a_true_curve_for_each_weapon_and_skill(command):
    asked = ("--weapon", "m16,M60", "--skill", "skilled", "--skill", "expert", "--still", "--range", 200)
    found = command("odds", *asked, "--set", "weapons.m60.name=_$x^$", "--plot", "a.svg", "--json").json
    assert len(found["curves"]) == 4 and found["ranges"][-1] == 200
    for curve in found["curves"]:
        assert curve["hit"][80] == pytest.approx(odds(curve["weapon"], curve["skill"], 40, still=True).hit)
    assert "_$x^$, expert" in words_in(Path("a.svg").read_bytes())
