"""The rules panel's button that fights the present moment with and without the changes."""

from defilade.battle import Match
from defilade.sim.interface.edits import ChangeRules


def opened(game, seeds, monkeypatch):
    monkeypatch.setattr("defilade.ui.playtest.comparison.SEEDS", seeds)
    game.fight({"scenarios.range.minutes": 0.2}, ticks=4)
    game.scene.playback.paused = True
    game.key("f8")
    game.press("Compare")
    return game.scene.dock.open.comparison


def change(game):
    game.scene.live.edit(ChangeRules(settings={"weapons.m16.sights": 20}))
    game.frame()


def test_the_moment_is_fought_both_ways_and_the_battle_is_left_alone(game, monkeypatch):
    page = opened(game, 2, monkeypatch)
    assert not any(spot.name == "trial" and spot.action for spot in game.window.pen.hotspots)
    change(game)
    before = game.scene.live.call(Match.hash)
    game.press("trial")
    game.until(lambda: not page.running, 0)
    game.frame()
    without, changed = page.asked.results
    assert without.runs == changed.runs == page.asked.comparisons[0].pairs == 2
    assert without.battles[0].hash != changed.battles[0].hash
    assert game.scene.live.call(Match.hash) == before


def test_it_can_be_stopped_and_ends_with_the_battles_screen(game, monkeypatch):
    page = opened(game, 10_000, monkeypatch)
    change(game)
    game.press("trial")
    first = page.asked.trial
    game.press("trial")
    assert first.stopped and not page.running
    game.press("trial")
    assert page.running and page.asked.trial.seeds.start == first.seeds.stop
    game.fight()
    assert not page.running
