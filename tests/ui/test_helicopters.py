"""Calling helicopters, firing at them, and what the window shows of them."""

import pygame
import pytest

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.records.replay import Replay
from defilade.sim.interface.events import Exploded
from defilade.sim.interface.orders import CallHelicopter, Fire
from defilade.sim.interface.views import Thing
from defilade.ui.debrief.chronicle import Chronicle
from defilade.ui.draw.pen import Pen
from defilade.ui.field.flights import flights
from defilade.ui.scenes.battle import Battle

AIR = {
    "scenarios.range.blue.helicopters": {"gun-run": 2, "dust-off": 1, "resupply": 1, "lift-out": 1},
    "scenarios.range.blue.lifts": [{"unit": "patrol"}],
    "rules.aircraft.delay": 2,
    "rules.aircraft.call": 1,
}
ZONE = (36, 30)


@pytest.fixture
def sent(monkeypatch):
    sent = []
    monkeypatch.setattr(Battle, "sent", lambda _, order, refusals: sent.append((order, refusals)))
    return sent


@pytest.fixture
def written(monkeypatch):
    """The words of the panels."""
    written, write = set(), Pen.text

    def spy(pen, words, *more, **named):
        written.add(words)
        return write(pen, words, *more, **named)

    monkeypatch.setattr(Pen, "text", spy)
    return written


def machine(side="blue", state="flying", height=20.0):
    return Thing(77, "helicopter", side, *ZONE, 7.3, 1, (1, 0), aircraft="huey", state=state, height=height, actor=40)


def picture(game):
    game.until(lambda: game.scene.field.terrain.readiness == 1 and not game.window.image_cache.urgent, 0)
    game.frame()
    return game.window.pen.screen.copy()


@pytest.mark.parametrize("mission", ["lift-in", "lift-out", "dust-off", "resupply"])
def test_a_button_and_a_click_call_a_helicopter(game, sent, mission):
    game.fight(AIR, ticks=1)
    game.scene.camera.look(ZONE)
    game.key("1")
    game.press("page Air")
    game.press(mission)
    game.click(game.pixel(*ZONE))
    ((order, refusals),) = sent
    assert (order.mission, order.at, order.toward, refusals) == (mission, pytest.approx(ZONE), None, ())


def test_a_gun_run_is_dragged_and_counted(game, sent, written):
    game.fight(AIR, ticks=1)
    game.scene.camera.look(ZONE)
    game.key("1")
    game.key("ctrl+5")
    game.until(lambda: "2 left" in written)
    game.click(game.pixel(*ZONE), drag_to=game.pixel(60, 30))
    assert sent[0][0].toward == pytest.approx((60, 30))
    game.key("space")
    game.until(lambda: dict(game.view.helicopters)["gun-run"] == 1)
    assert [thing.mission for thing in game.view.things if thing.kind == "landing-zone"] == ["gun-run"]


def test_a_side_with_no_helicopters_is_told_so(game, sent):
    game.fight(ticks=1)
    game.key("1")
    game.key("ctrl+3")
    assert game.scene.order_input.outcome.summary(game.view) == "Dust-off · Your side has no helicopter for that"
    assert not sent


def test_the_preview_grades_the_zone_and_itemises_the_checks(game, written):
    game.fight(AIR | {"scenarios.range.light": "night"}, ticks=1)
    game.scene.camera.look(ZONE)
    game.key("1")
    game.key("ctrl+3")
    game.send(pygame.MOUSEMOTION, pos=game.pixel(*ZONE), rel=(0, 0))
    game.until(lambda: any(words.endswith(" ZONE") for words in written))
    assert {"Approach", "Touchdown", "Lift-off", "Light"} <= written


def test_an_enemy_helicopter_has_an_odds_card_and_a_right_click_fires_at_it(game, sent, written):
    game.fight(ticks=1)
    game.scene.camera.look(ZONE)
    game.key("1")
    game.show(things=(machine("red"),))
    pixel = flights(game.scene.frame)[0].pixel
    game.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0))
    game.until(lambda: "UH-1 Huey" in written)
    game.click(pixel, 3)
    assert (type(sent[0][0]), sent[0][0].target) == (Fire, 40)


def test_a_seen_machine_is_drawn_above_its_place_and_a_heard_one_is_not(game):
    game.fight(ticks=1)
    game.scene.camera.look(ZONE)
    empty = picture(game)
    game.show(things=(machine(),))
    x, y = map(round, flights(game.scene.frame)[0].pixel)
    assert y < game.pixel(*ZONE)[1]
    assert picture(game).get_at((x, y)) != empty.get_at((x, y))
    game.show(things=(machine(state="heard"),))
    assert not flights(game.scene.frame)


def test_a_mortar_bomb_digs_a_crater_and_shakes_the_field_unless_that_is_off(game):
    game.fight(ticks=1)
    game.scene.camera.look(ZONE)
    game.show(events=(Exploded(1, "60mm", ZONE), Exploded(1, "frag", (70, 40))))
    assert [dug for *_, dug in game.scene.field.terrain.scorches] == [True, False]
    game.scene.playback.now = game.view.tick - 0.99
    shaken, corner = picture(game), pygame.Rect(900, 400, 60, 60)
    game.window.change(shake=False)
    assert pygame.image.tobytes(picture(game).subsurface(corner), "RGB") != pygame.image.tobytes(
        shaken.subsurface(corner), "RGB"
    )


def test_smoke_that_runs_out_between_two_ticks_is_not_drawn(game, monkeypatch):
    game.fight(ticks=1)
    game.scene.camera.look(ZONE)
    game.show(events=(Exploded(1, "frag", ZONE),))
    game.scene.playback.now = game.view.tick - 0.5
    monkeypatch.setattr("defilade.ui.field.blasts.PALL", 0.01)
    picture(game)


def test_the_debrief_and_the_timeline_know_of_a_landing(range_mod, tmp_path):
    match = Match.start(load_setup("range", load_content([range_mod], AIR)), 1, {"blue": None}, record=True)
    match.order("blue", CallHelicopter(men=(0,), mission="resupply", at=ZONE))
    while not any(thing.state == "ground" for thing in match.view(None).things):
        assert match.tick < 400
        match.step()
    path = tmp_path / "landing.replay"
    match.save_replay(path)
    chronicle = Chronicle.read(path, match.view(None))
    ((side, places, stops),) = chronicle.flights.values()
    assert (side, stops["ground"][1], places[-1][1]) == ("blue", ZONE, ZONE)
    assert "A UH-1 Huey lands" in [mark.text for mark in Replay.open(path).marks]


def test_a_quick_battle_buys_missions_and_its_briefing_lists_them(game, written):
    game.router.quick_battle()
    game.frame()
    game.press("blue: helicopters")
    game.press("dust-off: more")
    game.press("Cancel")
    game.press("blue: helicopters")
    game.press("gun-run: more")
    game.press("Done")
    game.until(lambda: game.scene.setup)
    assert game.scene.setup.scenario.blue.helicopters == {"gun-run": 1}
    game.frame()
    game.press("Briefing")
    assert "Helicopters: gun run ×1" in [block.words for block in game.scene.orders]
