from dataclasses import replace
from pathlib import Path
from typing import get_args

import pygame
import pytest

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.sim.interface import orders
from defilade.ui.draw.theme import FOE
from defilade.ui.input import keys
from defilade.ui.input.commands import COMMANDS, PAGES
from defilade.ui.scenes.battle import Battle

CONTACT = 24  # ticks, by which the sentry is spotted


@pytest.fixture
def sent(monkeypatch):
    """The orders that the player gives."""
    sent, give = [], Match.order

    def spy(match, side, order):
        sent.append(order)
        return give(match, side, order)

    monkeypatch.setattr(Match, "order", spy)
    return sent


def test_every_kind_of_order_has_a_button_that_gives_it(game, sent):
    missions = dict.fromkeys(("lift-out", "dust-off", "resupply", "gun-run"), 1)
    air = {"scenarios.range.blue.helicopters": missions, "scenarios.range.blue.lifts": [{"unit": "patrol"}]}
    game.fight(air, ticks=CONTACT)
    game.key("1")
    friend, foe = game.view.soldiers[4], game.view.contacts[0]
    body = game.view.soldiers[5]._replace(status="dead")
    for page, commands in PAGES.items():
        for command in (command for command in commands if command.id != "deploy"):
            game.press(f"page {page}")
            game.press(command.id)
            if command.id == "withdraw":
                game.press("Withdraw")  # it asks first
            if command.needs == "body":  # nobody dies on the range, so show the window one
                game.scene.playback.view = replace(game.view, soldiers=(*game.view.soldiers[:5], body))
                game.frame()
            marks = {"place": [(30, 10)], "enemy": [(foe.x, foe.y)], "friend": [(friend.x, friend.y)]}
            marks |= {"body": [(body.x, body.y)], "friend and place": [(friend.x, friend.y), (30, 10)]}
            for place in marks.get(command.needs, ()):
                game.click(game.pixel(*place))
    assert {type(order) for order in sent} == set(get_args(orders.Order)) - {orders.Deploy}  # it has its own test
    assert {order.pace for order in sent if order.kind == "move"} == {"walk", "run", "crawl", "sneak"}
    assert {order.explosive for order in sent if order.kind == "throw"} == {"smoke", "frag", "flare"}
    assert {order.men for order in sent} == {(0, 1, 2), ()}


def test_every_key_is_bound_once_and_is_in_the_manual():
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / f"{page}.md").read_text("utf-8") for page in ("playing", "playtesting", "modding"))
    assert len(set(keys.BINDINGS.values())) == len(keys.BINDINGS)
    assert set(COMMANDS) <= set(keys.BINDINGS)
    unlisted = [action for action in keys.BINDINGS if f"`{keys.label(action)}`" not in manual]
    assert set(unlisted) <= {"next-page", *(f"team-{number}" for number in range(2, 9))}


def test_men_can_be_deployed_until_the_first_tick(game, sent):
    game.fight()
    place = next(zone for zone in game.view.setup.map.layout.zones if zone.side == "blue").centre
    game.scene.camera.look(place)
    game.key("2")
    game.key("ctrl+p")
    game.click(game.pixel(*place))
    assert [order.to for order in sent if order.kind == "deploy"] == [pytest.approx(place)]
    game.key(".")
    game.until(lambda: game.view.tick)
    game.key("ctrl+p")
    assert game.scene.order_input.outcome.summary(game.view) == "Deploy · The battle has begun"


def test_a_drag_sets_the_facing_and_shift_queues_the_next_leg(game):
    game.fight(ticks=1)
    game.key("2")
    game.click(game.pixel(14, 8), 3, drag_to=game.pixel(14, 2))
    game.key("left shift", hold=True)
    game.click(game.pixel(30, 8), 3)
    man = game.view.soldiers[3]
    assert man.order.to == pytest.approx((14, 8))
    assert man.order.facing == pytest.approx((14, 2))
    assert [order.to for order in man.later] == [pytest.approx((30, 8))]


def test_an_order_held_for_a_go_code_starts_on_its_key(game):
    game.fight()
    game.key("2")
    game.key("shift+f2")
    game.click(game.pixel(14, 8), 3)
    game.key("f1")
    assert game.view.soldiers[3].order is None
    game.key("f2")
    assert game.view.soldiers[3].order.kind == "move"


def test_a_refused_order_turns_red_and_gives_the_reason(game):
    game.fight()
    game.key("1")
    game.key("ctrl+d")
    game.click(game.pixel(30, 10))
    button = next(spot.area for spot in game.window.pen.hotspots if spot.name == "disarm")
    assert game.window.pen.screen.get_at((button.right - 4, button.top + 4))[:3] == FOE
    assert game.scene.feed.lines[-1][1] == "Disarm · No trap has been found there"


def test_an_order_whose_module_is_off_cannot_be_armed(game, sent):
    game.fight({"rules.modules.grenades": False})
    game.key("1")
    game.key("x")
    game.click(game.pixel(30, 10))
    assert sent == []
    assert "'grenades' is off" in game.scene.order_input.outcome.summary(game.view)


def test_pressing_a_key_again_picks_another_kind_of_trap(game, sent):
    game.fight()
    game.key("1")
    for presses in (1, 2):
        for _ in range(presses):
            game.key("ctrl+t")
        game.click(game.pixel(20, 10))
    assert {order.explosive for order in sent} == {"claymore", "stakes"}


def test_a_double_click_selects_the_team_and_tab_moves_on(game):
    game.fight()
    man = game.view.soldiers[4]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        game.send(kind, pos=game.pixel(man.x, man.y), button=1)
    assert game.scene.selection.ids == (3, 4, 5)
    game.key("shift+tab")
    assert game.scene.selection.ids == (2,)


def test_friends_are_whichever_side_the_player_leads(game):
    game.fight(side="red", ticks=CONTACT)
    men = game.scene.frame.men
    assert [id_ for id_, man in men.items() if man.friend] == [6]
    assert len(men) > 1


def test_a_spectator_sees_both_sides_and_commands_neither(game):
    match = game.fight(side=None)
    game.key("space")
    before = game.scene.playback.call(match.hash)
    game.key("1")
    game.key("h")
    game.click(game.pixel(14, 8), 3)
    assert len(game.scene.frame.men) == 7
    assert game.scene.playback.call(match.hash) == before


@pytest.mark.parametrize("name", ["hamlet", "ridge"])  # their zones lie at the left and at the foot of the map
def test_the_deployment_panel_hides_none_of_his_men(game, name):
    game.window.show(Battle(game.router, Match.start(load_setup(name, load_content()), 1, {"blue": None}, record=True)))
    game.frame()
    panel = next(spot.area for spot in game.window.pen.hotspots if spot.name == "deployment")
    assert panel.collidelist(game.scene.frame.footprints) < 0
