import pygame
import pytest


@pytest.fixture
def camera(game):
    game.fight()
    game.scene.camera.look((48, 32), 48)
    game.send(pygame.MOUSEMOTION, pos=(700, 300), rel=(0, 0))
    game.frame()
    return game.scene.camera


def scroll(game, x, y):
    game.send(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y)
    game.frame(1 / 60)


def test_fine_scrolling_zooms_by_degrees_about_the_pointer_and_rests_on_the_next_stop(game, camera):
    place, zooms = camera.place((700, 300)), [camera.ppt]
    for _ in range(10):
        scroll(game, 0.01, 0.1)
        zooms.append(camera.ppt)
    assert zooms == sorted(set(zooms))
    assert zooms[-1] < 57
    game.until(lambda: not camera.zooming)
    assert camera.ppt == 64
    assert camera.place((700, 300)) == pytest.approx(place, abs=0.3)


def test_a_notch_of_a_wheel_is_one_stop(game, camera):
    scroll(game, 0, -1.0)
    assert camera.stop == 32


def test_scrolling_sideways_or_with_shift_pans(game, camera):
    x, y = camera.centre
    scroll(game, 0.5, 0.1)
    assert camera.centre[0] > x
    assert camera.centre[1] == y
    game.key("left shift", hold=True)
    scroll(game, 0, 0.5)
    assert camera.centre[1] < y
    assert camera.ppt == camera.stop == 48


def test_a_drag_with_alt_pans_and_neither_selects_nor_orders(game, camera):
    game.key("1")
    game.key("q")
    chosen, place = list(game.scene.selection.ids), camera.place((700, 300))
    game.key("left alt", hold=True)
    game.send(pygame.MOUSEBUTTONDOWN, pos=(700, 300), button=1)
    game.send(pygame.MOUSEMOTION, pos=(640, 340), rel=(-60, 40))
    game.send(pygame.MOUSEBUTTONUP, pos=(640, 340), button=1)
    game.send(pygame.MOUSEMOTION, pos=(600, 300), rel=(-40, -40))
    assert camera.place((640, 340)) == pytest.approx(place, abs=0.1)
    assert list(game.scene.selection.ids) == chosen != []
    assert game.scene.order_input.armed
