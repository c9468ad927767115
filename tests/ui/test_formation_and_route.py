import pygame
import pytest

from defilade.ui.draw.theme import FOE
from defilade.ui.field.labels import PLACE


def orders_of_first_team(game):
    game.key(".")
    game.until(lambda: game.scene.playback.settled and all(man.order for man in game.view.soldiers[:3]))
    return {(man.order.formation, man.order.route) for man in game.view.soldiers[:3]}


def test_untouched_they_leave_the_formation_to_the_team_and_go_the_fast_way(game):
    game.fight(ticks=1)
    game.key("1")
    game.click(game.pixel(30, 45), 3)
    assert orders_of_first_team(game) == {(None, "fast")}


@pytest.mark.parametrize(("presses", "formation"), [(1, "wedge"), (2, "file"), (3, "line"), (4, None)])
def test_the_buttons_step_through_the_choices(game, presses, formation):
    game.fight(ticks=1)
    game.key("1")
    for _ in range(presses):
        game.press("formation")
    game.press("route")
    game.click(game.pixel(30, 45), 3)
    assert orders_of_first_team(game) == {(formation, "covered")}


def test_the_keys_change_men_who_are_on_their_way_and_nobody_else(game):
    game.fight(ticks=1)
    game.key("ctrl+a")
    game.click(game.pixel(60, 50), 3)
    orders_of_first_team(game)
    game.key("1")
    game.key("ctrl+j")
    game.key("ctrl+o")
    assert orders_of_first_team(game) == {("wedge", "covered")}
    assert {(man.order.formation, man.order.route) for man in game.view.soldiers[3:]} == {(None, "fast")}


def test_the_preview_is_red_where_the_enemy_would_see_them(game):
    def red():
        corner, size = game.pixel(28, 26), game.scene.camera.ppm
        between = game.window.pen.screen.subsurface(corner, (30 * size, 8 * size))
        return pygame.mask.from_threshold(between, FOE, (2, 2, 2)).count()

    game.fight(ticks=24)
    game.key("1")
    assert not red()
    game.send(pygame.MOUSEMOTION, pos=game.pixel(60, 45), rel=(0, 0))
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel(60, 45), button=3)
    game.until(lambda: red() > 50)


def test_a_selected_teams_rally_point_has_a_flag(game):
    def flags():
        labels = [it.label for it in game.scene.field.tags.placed]
        return [(label.at.real, label.at.imag) for label in labels if label.rank == PLACE and label.key]

    game.fight(ticks=1)
    game.show(units=tuple(unit._replace(rally=(50, 40 + 9 * n)) for n, unit in enumerate(game.view.units)))
    assert not flags()
    game.key("1")
    assert flags() == [(50, 40)]
