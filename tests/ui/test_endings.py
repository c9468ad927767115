import json
import re
from dataclasses import replace
from typing import get_args

import pytest

from defilade.battle import Match
from defilade.content import menu
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.content.skirmish import Country, Skirmish, map_of
from defilade.rules.definition import SIDES, enemy_of
from defilade.rules.endings import Mission
from defilade.sim.interface.events import Reported
from defilade.sim.interface.orders import Ceasefire, Withdraw
from defilade.sim.interface.views import Resolve, Result
from defilade.ui.app import best_results
from defilade.ui.app.source import Source
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.field import goals
from defilade.ui.hud.feed import Feed
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.briefing import Briefing
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.scenes.victory_terms import ways_to_win
from field import base


@pytest.fixture
def written(monkeypatch):
    """All that has been put on screen."""
    text, seen = Pen.text, []
    monkeypatch.setattr(Pen, "text", lambda pen, it, *rest, **more: seen.append(it) or text(pen, it, *rest, **more))
    return seen


@pytest.fixture(scope="module")
def missions():
    ground, content = Country("Small", 3), base()
    plan, battle_map = Skirmish(ground, {"blue": "us", "red": "vc"}, content.rules.preset), map_of(ground, content)
    return {mission: replace(plan, mission=mission).setup(content, battle_map) for mission in get_args(Mission)}


def go(game, *buttons):
    for button in buttons:
        game.until(lambda: any(spot.name == button and spot.action for spot in game.window.pen.hotspots))  # noqa: B023
        game.press(button)


def to_debrief(game):
    game.scene.playback.paused, game.scene.playback.speed = False, 8
    game.until(lambda: isinstance(game.scene, Debrief), 0.5)
    game.frame()


@pytest.mark.parametrize("way", ["key", "button", "menu"])
def test_withdrawing_needs_nobody_selected_and_asks_first(game, written, way):
    game.fight(ticks=1)
    for answer, spirit in (("Cancel", "steady"), ("Withdraw", "withdrawing")):
        if way == "key":
            game.key("ctrl+x")
        else:
            go(game, *(("page Side", "withdraw") if way == "button" else ("Menu", "Withdraw")))
        game.press(answer)
        assert game.view.resolve.spirit == spirit
    assert "YOUR MEN ARE PULLING OUT" in written
    game.key(".")
    game.until(lambda: game.view.tick > 1)
    assert [line.text for line in game.scene.feed.lines].count("We are pulling out") == 1
    assert not any(goal.pressing for goal in goals.goals(game.view, "blue"))


def test_a_withdrawal_ends_in_a_graded_defeat_with_its_sum_and_is_kept_for_the_card(game, written):
    game.fight(ticks=1)
    game.key("ctrl+x")
    game.press("Withdraw")
    to_debrief(game)
    result = game.scene.report.view.result
    verdict = f"{result.grade.title()} defeat"
    assert result.scores and {verdict.upper(), *(line.name for line in result.scores)} <= set(written)
    game.router.scenarios()
    game.frame()
    game.press("page down")  # a mod's scenario comes after the game's own
    game.until(lambda: f"Best as US: {verdict}" in written)


@pytest.mark.parametrize(
    ("order", "label", "reason"), [(Ceasefire(), "Accept", "ceasefire"), (Withdraw(), "Let them go", "withdrawn")]
)
def test_the_banner_answers_an_enemy_who_has_had_enough(game, written, order, label, reason):
    game.fight({"rules.withdrawal.noticed": 0}, ticks=1)
    game.scene.live.order("red", order)
    while label not in written:
        tick = game.view.tick
        assert tick < 40
        game.key(".")
        game.until(lambda: game.view.tick > tick)  # noqa: B023
    game.press("answer")
    to_debrief(game)
    assert reason in game.scene.report.view.result.reason and game.scene.report.view.tick < tick + 10


def test_the_meter_names_its_terms_under_the_mouse(game, written):
    game.fight(ticks=1)
    game.show(resolve=Resolve(0.3, "wavering", (("Leaders lost", -70),), "wavering"))
    game.until(lambda: "The enemy is wavering" in written)
    assert "Leaders lost" not in written
    game.press("will")
    assert {"30", "Leaders lost", "−70"} <= set(written)


def test_restart_begins_the_same_battle_again(game):
    game.fight(side="red", ticks=8)
    first = game.scene
    go(game, "Menu", "Restart", "Restart")
    game.until(lambda: isinstance(game.scene, Battle) and game.scene is not first)
    assert (game.view.tick, game.view.side, game.view.setup.scenario.name) == (0, "red", "The range")


def test_the_roll_tells_the_evacuated_from_those_left_behind(game, written):
    game.fight({"scenarios.range.minutes": 0.2}, ticks=60)
    to_debrief(game)
    report = game.scene.report
    fates = (
        {"status": "left", "evacuated": True},
        {"status": "surrendered", "left_behind": True},
        {"status": "surrendered"},
        {"status": "left"},
    )
    men = [man._replace(**fate) for man, fate in zip(report.view.soldiers, fates, strict=False)]
    view = replace(report.view, soldiers=(*men, *report.view.soldiers[4:]))
    game.router.debrief(replace(report, view=view, replay=None))
    go(game, "The men")
    assert {"Evacuated", "Left behind", "Captured", "Got out"} <= set(written)


def test_a_verdict_is_from_the_readers_side_and_needs_no_grade():
    assert [words.verdict(Result("red", "", 0, "clear"), side) for side in SIDES] == ["Clear defeat", "Clear victory"]
    assert [words.verdict(Result(winner, "", 0), "red") for winner in ("red", None)] == ["Victory", "Draw"]


def test_only_a_better_result_replaces_the_best(headless):
    hamlet = base().scenarios["hamlet"]
    for side, verdict in (("blue", "Draw"), ("red", "Clear defeat"), ("blue", "Clear victory"), ("blue", "Draw")):
        best_results.record(hamlet, side, verdict)
    assert best_results.BestResults().of(hamlet) == {"blue": "Clear victory", "red": "Clear defeat"}
    assert best_results.BestResults().of(base().scenarios["ridge"]) == {}


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"format": 1, "best": 3}', b'{"format": 2, "best": {}}'])
def test_a_damaged_record_is_set_aside_and_never_fatal(headless, damage):
    hamlet = base().scenarios["hamlet"]
    best_results.path().write_bytes(damage)
    assert best_results.BestResults().of(hamlet) == {}
    best_results.record(hamlet, "red", "Draw")
    assert best_results.BestResults().of(hamlet) == {"red": "Draw"}
    assert best_results.path().with_name("results.old-1.json").read_bytes() == damage


def test_one_bad_entry_costs_only_itself(headless):
    hamlet = base().scenarios["hamlet"]
    entry = {"blue": ["won"], "red": "Draw"}
    best_results.path().write_text(json.dumps({"format": 1, "best": {f"{hamlet.name}, {hamlet.place}": entry}}))
    assert best_results.BestResults().of(hamlet) == {"red": "Draw"}


def test_the_briefing_gives_the_time_limit_to_the_side_that_wins_by_it(missions):
    content = load_content()
    setups = [load_setup(id_, content) for id_ in menu.in_order(content) if not menu.is_drill(id_)]
    for setup in (*setups, *missions.values()):
        brief = replace(setup, scenario=setup.scenario.model_copy(update={"minutes": 0.02}))
        match = Match.start(brief, 1, dict.fromkeys(SIDES))
        while not match.result:
            match.step()
        for side in SIDES:
            if match.result.scores[0]._asdict()[side]:
                assert any("minutes run out" in way for way in ways_to_win(setup, side, side))
                assert not any(way.endswith("minutes run out.") for way in ways_to_win(setup, enemy_of(side), side))


def test_the_briefing_has_the_ways_to_win_and_to_lose_from_the_data(game, missions):
    setup = missions["raid"]
    for side, verb in (("blue", "You keep"), ("red", "They keep")):
        text = " ".join(block.words for block in Briefing(game.router, setup, Source(), side=side).orders)
        wins, _, losses = text.partition("You lose if")
        raid = f"{verb} .* clear for {setup.content.rules.winning.raid:g} s"
        assert re.search(raid, wins if side == "blue" else losses)
        assert "too few men left" in (losses if side == "blue" else wins)
        assert f"{setup.losses(side):.0%} of your men" in losses


@pytest.mark.parametrize(
    ("mission", "task", "done"), [("patrol", "visit it", "visited"), ("raid", "raid it", "raided")]
)
def test_the_field_points_at_the_places_left_and_then_at_the_way_home(missions, mission, task, done):
    view = Match.start(missions[mission]).view("blue")
    for shown, state, pressing in ((view, task, task), (replace(view, to_visit=()), done, "our way out")):
        found = [(goal.label.split(" · ")[1], goal.pressing) for goal in goals.goals(shown, "blue")]
        assert {label for label, _ in found} == {state, "our way out"}
        assert {label for label, due in found if due} == {pressing}


def test_the_countdown_promises_no_end_while_the_enemy_is_still_coming(missions):
    view = Match.start(missions["meeting"]).view("blue")
    assert goals.countdown(replace(view, countdown=("blue", 120))) == "They concede in 0:30"
    assert "still coming" in goals.countdown(replace(view, countdown=("blue", 0)))
    assert "Counter-attack" in goals.countdown(replace(view, countdown=("red", 120)))


def test_men_who_get_away_share_one_line_of_the_feed(missions):
    feed, view = Feed(), Match.start(missions["meeting"]).view("blue")
    feed.notice(replace(view, events=(Reported(0, "blue", "resolve", "We are pulling out", (0, 0), None),)), "blue")
    men = list(view.soldiers)
    for index, man in enumerate(view.soldiers):
        men[index] = man._replace(status="left", evacuated=not index)
        away = Reported(0, "blue", "objective", f"{man.profile.name} is safely away", (0, 0), man.id)
        feed.notice(replace(view, soldiers=tuple(men), events=(away,)), "blue")
    assert [line.text for line in feed.lines] == [
        "We are pulling out",
        f"{len(men)} men are safely away, 1 of them carried",
    ]


def test_a_quick_battles_mission_sets_the_points_and_the_side_that_is_briefed(game):
    game.router.quick_battle()
    go(game, "Size: Small", "Mission")
    assert "As drawn" not in [spot.name for spot in game.window.pen.hotspots]
    go(game, "Raid", "For: Red")
    assert game.scene.plan.points == {"red": 140, "blue": round(140 * base().rules.missions["raid"].enemy)}
    go(game, "Briefing")
    assert (game.scene.side, game.scene.known.scenario.red.goal) == ("red", "raid")
    go(game, "Back", "Map", base().scenarios["hamlet"].name, "Mission", "As drawn", "Briefing")
    assert game.scene.known.map.layout.zones == load_setup("hamlet", base()).map.layout.zones
