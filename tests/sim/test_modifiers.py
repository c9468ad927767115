"""A mod's modifiers, in small battles and in whole ones."""

from functools import cache
from typing import get_args

import pytest

from defilade import odds
from defilade.battle import Match
from defilade.content.checking import check
from defilade.content.loading import load_content, with_settings
from defilade.content.problems import ContentError
from defilade.content.tunables import tunables_of
from defilade.rules.modifiers import Affects
from defilade.sim.interface import orders as o
from defilade.sim.interface.edits import ChangeRules
from defilade.sim.interface.events import Fired, Wounded
from field import PLAIN_SIGHT, SURE_SHOT, TOUGH, base, dummy, field, man, of

SEEN = PLAIN_SIGHT | TOUGH


def rule(affects="shot", name="House rule", **keys):
    return {"name": name, "affects": affects, **({"value": -2} if "factor" not in keys else {}), **keys}


def duel(settings, blue=None, red=None, **keys):
    blue, red = blue or dummy(10, 20), red or dummy(50, 20)
    battle = field(
        blue=[blue], red=[red], settings=SEEN | settings, **{"on": ["conditions", "traits", "armour"]} | keys
    )
    battle.run(2)
    return battle


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"light": "night", "rise": {"least": 2}}, True),
        ({"light": ["day", "dusk"]}, False),
        ({"rise": {"most": 2}}, False),
        ({"range": {"least": 39, "most": 41}, "weather": "clear"}, True),
        ({"weapon": "M16", "family": "rifle", "stance": "standing", "pace": "still", "terrain": "earth"}, True),
        ({"faction": "us", "side": "blue", "fear": "steady", "morale": "firm", "wounded": False, "cover": False}, True),
        ({"trait": "scout"}, False),
        ({"wounded": True}, False),
        ({"target": {"faction": "vc", "stance": "kneeling", "trait": ["medic", "scout"]}}, True),
        ({"target": {"faction": "us"}}, False),
    ],
)
def test_it_is_a_named_term_when_its_facts_hold_and_unless_is_the_reverse(when, holds):
    for key, expected in (("when", holds), ("unless", not holds)):
        land = {"scenario": {"light": "night"}, "height": lambda x, y: x / 10}
        battle = duel(
            {"modifiers.it": rule(**{key: when})}, red=dummy(50, 20, stance="kneeling", traits=["scout"]), **land
        )
        assert battle.terms(0, 1).get("House rule") == (-2 if expected else None)


@pytest.mark.parametrize("against", [False, True])
@pytest.mark.parametrize(
    ("carrier", "has"),
    [
        ("traits.scout", {"traits": ["scout"]}),
        ("weapons.m14", {"weapon": "m14"}),
        ("armour.helmet", {"armour": ["helmet"]}),
        ("terrain.mud", {}),
    ],
)
def test_one_that_is_carried_acts_for_its_carrier_or_against_him(carrier, has, against):
    settings = {f"{carrier}.modifiers.it": rule(against=against)}
    battle = duel(settings, dummy(10, 20, **has), patches=[("mud", 0, 0, 20, 40)])
    assert ["House rule" in battle.terms(*pair) for pair in ((0, 1), (1, 0))] == [not against, against]


def test_a_background_and_a_scenario_carry_them_too():
    battle = duel({"backgrounds.hunter.modifiers.it": rule()}, background="hunter", on=["backgrounds"])
    scenario = {"modifiers": with_settings(base(), {"modifiers.it": rule()}).modifiers}
    assert battle.terms(0, 1)["House rule"] == duel({}, scenario=scenario).terms(0, 1)["House rule"] == -2


@pytest.mark.parametrize("order", [1, -1])
def test_sums_come_before_factors_whatever_their_order(order):
    rules = [("a", rule("damage", factor=2)), ("b", rule("damage", value=3))][::order]
    settings = SEEN | SURE_SHOT | {"ammunition.556.damage": "10"} | {f"modifiers.{key}": it for key, it in rules}
    battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=settings)
    hit = battle.first(Wounded)
    assert hit.damage - battle.rules.damage.parts[hit.part].damage == 26


@cache
def outcome(brawl, seed, close, affects=None, light="day", **keys):
    """All that happens in a whole battle."""
    settings = {"modifiers.it": rule(affects, when={"light": light}, **keys)} if affects else {}
    settings |= {"rules.melee.reach": 40 if close else 2, "rules.wounds.bandage": 2, "rules.wounds.urgent": 1e5}
    setup = type(brawl)(
        with_settings(brawl.content, settings), brawl.scenario.model_copy(update={"light": "day"}), brawl.map
    )
    match, story = Match.start(setup, seed, {"blue": "rush", "red": "regular"}), []
    while not match.result and match.tick < 1200:
        story += match.step()
    return story


@pytest.mark.parametrize("affects", get_args(Affects))
def test_each_changes_a_whole_battle_when_it_holds_and_nothing_when_it_cannot(brawl, affects):
    close, keys = affects == "melee", {"factor": 0.3}
    seed = next(it for it in range(8) if outcome(brawl, it, close, affects, **keys) != outcome(brawl, it, close))
    assert outcome(brawl, seed, close) == outcome(brawl, seed, close, affects, "night", **keys)


@pytest.mark.parametrize(("metres", "faction", "spotted"), [(40, "vc", False), (80, "vc", True), (40, "us", True)])
def test_one_of_spotting_goes_by_the_pair_and_is_named_in_the_inspector(metres, faction, spotted):
    hidden = rule("spotting", value=-200, when={"range": {"most": 60}, "target": {"faction": faction}})
    keen = rule("spotting", "Keen", value=1, unless={"range": {"most": 10}})
    battle = field(
        blue=[dummy(10, 20)], red=[dummy(10 + metres, 20)], settings=SEEN | {"modifiers.a": hidden, "modifiers.b": keen}
    )
    journal = battle.sim.keep_journal()
    battle.run(3)
    looks = [entry for entry in journal.of(0) if entry.man == 0]
    assert battle.spotted(1) == spotted
    assert all(dict(entry.terms)["Keen"] == 1 for entry in looks) and bool(looks) == spotted


def test_shots_fired_match_the_odds_shown():
    settings = SEEN | {"modifiers.it": rule(value=-6, when={"stance": "standing"}), "weapons.m16.spare": 999}
    battle = field(blue=[man(10, 20, stance="standing")], red=[dummy(90, 20)], settings=settings)
    shots = of(Fired, battle.run(1500))
    assert battle.terms(0, 1)["House rule"] == -6 and len(shots) > 400
    assert sum(shot.hit for shot in shots) / len(shots) == pytest.approx(
        sum(shot.chance for shot in shots) / len(shots), abs=0.05
    )


def test_one_that_is_added_in_mid_battle_shows_on_his_card_and_is_kept_in_a_save(brawl, tmp_path):
    match = Match.start(brawl, 1)
    match.edit(
        ChangeRules(
            settings={
                "modifiers.mud": rule("pace", "Boots", factor=0.5),
                "modifiers.b": rule("spotting", when={"pace": "still"}),
            }
        )
    )
    for _ in range(13):
        match.step()
    assert ("Boots", "× 0.5 to his metres a second") in [badge[1:3] for badge in match.view("blue").soldiers[0].badges]
    match.save(tmp_path / "a.save")
    loaded = Match.load(tmp_path / "a.save")
    for _ in range(20):
        match.step(), loaded.step()
    assert match.hash() == loaded.hash()


def test_the_odds_command_and_the_rules_panel_know_of_it():
    content = with_settings(base(), {"modifiers.it": rule(when={"range": {"least": 50}, "family": "rifle"})})
    assert [("House rule", -2) in odds("m16", "skilled", metres, content=content).terms for metres in (40, 60)] == [
        False,
        True,
    ]
    assert {it.title for it in tunables_of(content) if it.key.startswith("modifiers.it")} == {
        "House rule: −2 to his roll to hit, when family is rifle and range is 50 or more."
    }


def test_a_man_holds_a_shot_that_it_makes_hopeless():
    battle = duel({"modifiers.it": rule(value=-90)}).do(o.StandingOrders(men=(0,), fire="free"))
    assert not battle.first(Fired, 10)


def written(tmp_path, text):
    (tmp_path / "mod.toml").write_text('name = "rules"\nversion = "1"\nformat = 1\n')
    (tmp_path / "a.toml").write_text(f'[modifiers.it]\nname = "It"\nvalue = 1\n{text}\n')
    return tmp_path


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('affects = "shot"\nwhen = { ligth = "night" }', 'Did you mean "light"?'),
        ('affects = "shot"\nwhen = { light = "nite" }', "night"),
        ('affects = "shot"\nwhen = { weapon = "m17" }', "an id from [weapons]"),
        ('affects = "shot"\nwhen = { target = { family = "rifel" } }', 'Did you mean "rifle"?'),
        ('affects = "shot"\nwhen = { range = {} }', "least"),
        ('affects = "shot"\nagainst = true', "nothing carries"),
        ('affects = "pace"\nwhen = { range = { most = 9 } }', "concerns one man"),
    ],
)
def test_a_fact_or_word_that_does_not_exist_is_an_error_on_its_line(tmp_path, text, words):
    with pytest.raises(ContentError) as refused:
        load_content([written(tmp_path, text)])
    (problem,) = refused.value.problems
    assert words in problem.message and problem.line in (1, 5)


@pytest.mark.parametrize(
    "text",
    [
        "when = { range = { least = 9, most = 2 } }",
        'when = { light = "night" }\nunless = { light = ["night", "dusk"] }',
        'when = { weapon = "m16", family = "pistol" }',
        "when = { light = [] }",
    ],
)
def test_a_condition_that_can_never_hold_is_named(tmp_path, text):
    (warning,) = check(written(tmp_path, f'affects = "shot"\n{text}')).warnings
    assert "never" in warning.message and warning.line >= 5


@pytest.mark.parametrize(("count", "affects"), [(1001, "shot"), (61, "spotting")])
def test_too_many_are_refused(count, affects):
    with pytest.raises(ContentError, match=f"limit of {count - 1:,}"):
        with_settings(base(), {"modifiers": {f"m{n}": rule(affects) for n in range(count)}})
