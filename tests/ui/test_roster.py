from dataclasses import replace

import pygame
import pytest

from defilade.battle import Match
from defilade.content.setups import load_setup
from defilade.ui.draw import emblems
from defilade.ui.draw.pen import Pen
from defilade.ui.hud.layout import BOTTOM, MINIMAP, ORDERS
from defilade.ui.scenes.battle import Battle
from field import base


@pytest.mark.parametrize(
    ("key", "button", "state", "kind"),
    [
        ("i", 1, {"status": "down", "bleeding": True}, "aid"),
        ("", 3, {"status": "down", "bleeding": True}, "aid"),
        ("", 3, {"status": "dead"}, "scavenge"),
        ("ctrl+s", 1, {"status": "dead"}, "scavenge"),
        ("o", 1, {}, "follow"),
        ("ctrl+b", 1, {}, "guard"),
    ],
)
def test_a_mans_card_is_as_good_a_target_as_the_man(game, monkeypatch, key, button, state, kind):
    def targets():
        card = next(spot for spot in game.window.pen.hotspots if spot.name == "man 4")
        return card.area.center, game.pixel(man.x, man.y)

    def record(match, side, order):
        sent.append(order)
        return ()

    sent = []
    game.fight(ticks=1)
    monkeypatch.setattr(Match, "order", record)
    game.key("1")
    man = game.view.soldiers[4]._replace(**state)
    for place in range(2):
        game.show(soldiers=(*game.view.soldiers[:4], man, game.view.soldiers[5]))
        if key:
            game.key(key)
        game.click(targets()[place], button)
    by_card, on_field = sent
    assert by_card == on_field
    assert (by_card.kind, by_card.men, list(game.scene.selection.ids)) == (kind, (0, 1, 2), [0, 1, 2])


def test_the_cards_show_who_has_the_kit_that_a_team_depends_on(game, monkeypatch):
    shown, draw = set(), emblems.emblem
    monkeypatch.setattr(emblems, "emblem", lambda name, radius: shown.add(name) or draw(name, radius))
    game.fight(ticks=1)
    game.until(lambda: shown)
    assert shown == {"radio"}
    first, second, third, *others = game.view.soldiers
    medic = third._replace(profile=replace(third.profile, traits=("medic",)))
    game.show(soldiers=(first._replace(weapon="m60"), second._replace(weapon="m79"), medic, *others))
    game.key("1")
    assert shown == {"radio", "machine gun", "launcher", "aid bag"}


@pytest.mark.parametrize("size", [(1280, 720), (1600, 900)])
@pytest.mark.parametrize("scenario", ["hamlet", "ridge", "firebase"])
def test_no_name_or_state_is_cut_short(game, monkeypatch, scenario, size):
    written, write = [], Pen.text

    def spy(pen, words, x, y, size=13, colour=(0, 0, 0), bold=False, align="left", width=None):
        if y > pen.height - BOTTOM and MINIMAP <= x < pen.width - ORDERS:
            written.append((words, width is None or pen.measure(words, size, bold) <= width + 0.5))
        return write(pen, words, x, y, size, colour, bold, align, width)

    game.window.show(Battle(game.router, Match.start(load_setup(scenario, base()), 1, {"blue": None})))
    doing = "Crawling to a firing position: a friend is in his line of fire"
    game.show(soldiers=tuple(man._replace(doing=doing) for man in game.view.soldiers))
    monkeypatch.setattr(Pen, "text", spy)
    for team in "123":
        game.scene.press(f"team-{team}")
        game.scene.draw(Pen(pygame.Surface(size)))
    assert len(written) > len(game.view.soldiers)
    assert [words for words, whole in written if not whole] == []


def test_a_mortarman_has_an_emblem_on_his_card(game, monkeypatch):
    shown, draw = set(), emblems.emblem
    monkeypatch.setattr(emblems, "emblem", lambda name, radius: shown.add(name) or draw(name, radius))
    game.fight({"scenarios.range.blue.units": [{"unit": "us-mortar-team"}]})
    game.until(lambda: shown)
    assert "mortar" in shown
