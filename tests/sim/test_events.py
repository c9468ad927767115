"""A scenario's events, in `hamlet` as a mod would change it."""

import re
from pathlib import Path

import pytest

from defilade.battle import Match
from defilade.content import limits
from defilade.content.checking import check
from defilade.content.loading import load_content
from defilade.content.problems import ContentError
from defilade.content.setups import load_setup
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.edits import Shift
from defilade.sim.interface.events import Reported
from defilade.sim.scripts import trial_start
from field import base, of

HEAD = """[scenarios.it]
extends = "hamlet"
blue.units = [{ unit = "us-squad", men = [{ name = "Hale", attributes = { mettle = 18 }, stamina = 40 }] }]
"""
IDLE = {"blue": None, "red": None}
EVERYTHING = """
events = [
{ when = { seconds = { least = 2 } }, do = [
    { kind = "arrive", side = "blue", unit = "us-squad", name = "Relief", at = [10, 60], men = [{ name = "Ruiz" }] },
    { kind = "say", side = "blue", text = "Second squad is here." },
    { kind = "flag", name = "Up" },
] },
{ when = { flag = "up", seconds = { least = 3 } }, do = [
    { kind = "order", side = "blue", order = { kind = "move", unit = "Alpha", to = [20, 200] } },
    { kind = "conditions", light = "night", weather = "rain" },
    { kind = "support", side = "red", mortars = 2 },
] },
{ when = { light = "night", man = "ruiz", status = "fit" }, do = [
    { kind = "objective", name = "An Phu", at = [100, 90], text = "The bridge" },
    { kind = "goal", side = "red", goal = "survive", text = "Hang on" },
] },
]
"""


def setup_of(tmp_path, text):
    (tmp_path / "it.toml").write_text(HEAD + text)
    return load_setup(tmp_path / "it.toml", base())


def run(match, ticks):
    return [event for _ in range(ticks) for event in match.step()]


def says(when, more=""):
    return f'[[scenarios.it.events]]\nwhen = {when}\n{more}\ndo = [{{ kind = "say", side = "red", text = "Now" }}]\n'


def test_every_action_takes_effect_and_the_ai_takes_arrivals_into_its_plan(tmp_path):
    match = Match.start(setup_of(tmp_path, EVERYTHING), 1)
    assert match.view("blue").setup.scenario.events == ()
    assert [it.tick for it in of(Reported, run(match, 60), text="Second squad is here.", side="blue")] == [8]
    view, names = match.view("blue"), [unit.name for unit in match.view("blue").units]
    assert names[3:] == ["Relief", "Charlie", "Delta"] and view.soldiers[10].profile.name == "Sgt Ruiz"
    assert set(match.bots["blue"].plan.tasks) == {"Bravo", "Charlie", "Delta"} and view.units[1].detached
    assert view.soldiers[0].order.to == (20, 200) and all(man.route or man.later for man in view.soldiers[10:])
    scenario, (held,) = view.setup.scenario, view.objectives
    assert (scenario.light, scenario.weather, scenario.red.goal, match.view("red").mortars) == (
        "night",
        "rain",
        "survive",
        2,
    )
    assert (held.objective.name, held.objective.centre, held.side) == ("The bridge", (100, 90), None)
    assert match.setup.scenario.light == "day"


def test_a_scenario_names_its_men_and_fixes_their_attributes(tmp_path):
    match = Match.start(setup_of(tmp_path, ""), 1)
    hale = match.view("blue").soldiers[0]
    assert (hale.profile.name, hale.profile.mettle, hale.will) == ("Sgt Hale", 18, 1)
    assert match._simulation._world.men[0].health.vitals.full_stamina == 40


def test_it_gives_one_hash_through_a_save_on_every_tick_a_rewind_and_a_replay(tmp_path):
    setup = setup_of(tmp_path, EVERYTHING)
    straight, saved = Match.start(setup, 2, record=True), Match.start(setup, 2)
    for _ in range(32):
        straight.step(), saved.step()
        saved.save(tmp_path / "a.save")
        saved = Match.load(tmp_path / "a.save")
    rewound = straight.rewound(10)
    run(rewound, 22)
    assert straight.hash() == saved.hash() == rewound.hash()
    straight.save_replay(tmp_path / "a.replay")
    replay = Replay.open(tmp_path / "a.replay")
    assert first_difference(replay) is None
    assert [replay.view(tick, "red").setup.scenario.light for tick in (4, 30)] == ["day", "night"]


@pytest.mark.parametrize(
    "when",
    [
        '{ blue = { area = "An Phu" } }',
        '{ blue = { area = "start line", men = { most = 9 } } }',
        "{ contact = true }",
        "{ red = { contact = true } }",
        '{ man = "Hale", status = ["down", "dead"] }',
        "{ blue = { casualties = { least = 1 }, losses = { least = 0.1 } } }",
    ],
)
def test_it_waits_for_its_facts_and_fires_once(tmp_path, when):
    match = Match.start(setup_of(tmp_path, says(when)), 1, IDLE)
    assert not of(Reported, run(match, 12), what="says")
    match.edit(Shift(man=0, to=(195, 105)))
    assert len(of(Reported, run(match, 300), what="says", side="red")) == 1


def test_it_may_fire_again_and_unless_holds_it_back(tmp_path):
    text = says('{ red = { holds = "an phu" } }', "unless = { seconds = { most = 2 } }\ntimes = 3\nevery = 2")
    assert [it.tick for it in of(Reported, run(Match.start(setup_of(tmp_path, text), 1, IDLE), 60), what="says")] == [
        12,
        20,
        28,
    ]


def test_the_beat_is_judged_by_the_objectives_as_an_event_has_left_them(tmp_path):
    """Blue stands alone on the old place in the very beat in which the objective moves."""
    text = """red.units = [{ unit = "vc-rifleman", at = [300, 10] }]
events = [{ do = [{ kind = "objective", name = "An Phu", at = [20, 20] }] }]"""
    match = Match.start(setup_of(tmp_path, text), 1, IDLE)
    match.edit(Shift(man=0, to=match.view(None).objectives[0].objective.centre))
    run(match, 4)
    assert match.view(None).objectives[0].side is None


def test_it_ends_the_battle(tmp_path):
    match = Match.start(setup_of(tmp_path, 'events = [{ do = [{ kind = "end", side = "blue", text = "Enough" }] }]'), 1)
    run(match, 8)
    assert match.result[:3] == ("blue", "Enough", 4) and match.tally("blue").score > match.tally("red").score


@pytest.mark.parametrize(
    ("when", "action", "line", "words"),
    [
        ("{ second = { least = 1 } }", '"say", text = "Hi"', 5, 'Did you mean "seconds"?'),
        ('{ blue = { area = "An Phuu" } }', '"say", text = "Hi"', 5, 'Did you mean "an phu"?'),
        ('{ flag = "up" }', '"say", text = "Hi"', 5, "a flag that an event sets"),
        ('{ man = "Hael" }', '"say", text = "Hi"', 5, 'Did you mean "hale"?'),
        ("{}", '"arive"', 6, "arrive"),
        ("{}", '"arrive", side = "blue"', 6, "needs unit"),
        ("{}", '"say", text = "Hi", mortars = 2', 6, "no use for mortars"),
        ("{}", '"arrive", side = "blue", unit = "us-sqad"', 6, 'Did you mean "us-squad"?'),
        ("{}", '"arrive", side = "blue", unit = "us-squad", at = [900, 4]', 6, "off the map"),
        ("{}", '"order", side = "blue", order = { kind = "move", unit = "Alfa", to = [4, 4] }', 6, "alpha"),
        ("{}", '"order", side = "blue", order = { kind = "move", unit = "Alpha" }', 6, "Not a valid order"),
        ("{}", '"goal", side = "blue", goal = "exit"', 6, "no way out"),
        ("{}", '"objective", name = "Farm", side = "red"', 6, "an objective's name"),
    ],
)
def test_a_wrong_event_is_an_error_with_its_file_and_line_before_the_battle(tmp_path, when, action, line, words):
    with pytest.raises(ContentError) as refused:
        Match.start(setup_of(tmp_path, f"[[scenarios.it.events]]\nwhen = {when}\ndo = [{{ kind = {action} }}]"))
    (problem,) = refused.value.problems
    assert (problem.file.endswith("it.toml"), problem.line) == (True, line) and words in problem.message
    assert list(check(tmp_path / "it.toml", trial=trial_start).errors) == [problem]


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([{"do": [{"kind": "say", "text": "Hi"}]}] * 201, "200"),
        ([{"do": [{"kind": "say", "text": "Hi"}] * 51}], "50"),
        ([{"times": 300, "do": [{"kind": "arrive", "side": "red", "unit": "vc-squad"}]}], "2,000"),
    ],
)
def test_too_many_events_actions_or_arrivals_are_refused(events, words):
    with pytest.raises(ContentError, match=words):
        load_content(settings={"scenarios.hamlet.events": events})


def test_the_examples_of_the_manual_load_and_play(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    (tmp_path / "mod.toml").write_text('name = "manual"\nversion = "1"\nformat = 1\n')
    for number, block in enumerate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)):
        (tmp_path / f"{number}.toml").write_text(block)
    match = Match.start(load_setup("hamlet", load_content([tmp_path])), 1, IDLE)
    assert match.view("blue").soldiers[0].profile.traits[-1] == "marksman"
    assert of(Reported, run(match, 724), what="says") and match.tally("blue").soldiers == 20
    for name in ("MODIFIERS", "SPOTTING_MODIFIERS", "EVENTS", "ACTIONS", "ARRIVALS"):
        assert f"| {getattr(limits, f'MOST_{name}'):,} |" in page
