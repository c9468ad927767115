"""What reaches the window, at any size, density and kind of surface."""

import pygame
import pytest

from defilade.paint import draw_list
from defilade.ui.app.screen import Screen
from defilade.ui.scenes.replay import ReplayScene

UNDRAWN = (255, 0, 255)


class RetinaFrame:
    """A window as macOS gives it: two pixels a point, with alpha."""

    size = (1280, 720)

    def __init__(self):
        self.surface = pygame.Surface((2560, 1440), pygame.SRCALPHA)

    def get_surface(self):
        return self.surface

    def flip(self):
        pass


def undrawn(game):
    game.frame()
    game.window.pen.screen.fill(UNDRAWN)
    game.frame()
    return pygame.mask.from_threshold(game.window.pen.screen, UNDRAWN, (1, 1, 1)).get_bounding_rects()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1707, 1067), (2560, 1440)])
def test_every_pixel_of_a_battle_and_a_replay_is_drawn_in_every_frame(game, size, tmp_path):
    game.window.resize(size)
    match = game.fight(ticks=2)
    match.save_replay(tmp_path / "a.replay")
    for replay in (False, True):
        if replay:
            game.router.watch(tmp_path / "a.replay")
            game.until(lambda: isinstance(game.scene, ReplayScene))
        for scale in (0.8, 1, 1.1):
            game.window.change(ui_scale=scale)
            for _ in ("closed", "open"):
                assert undrawn(game) == []
                game.key("f7")
    assert game.window.pen.screen.size == size


def test_a_dense_screen_is_drawn_at_its_own_resolution_and_clicked_in_points(game):
    game.window._screen = Screen(RetinaFrame())
    game.fight()
    pen = game.window.pen
    assert (pen.screen.size, pen.width, pen.height) == ((2560, 1440), 1280, 720)
    x, y = next(spot for spot in pen.hotspots if spot.name == "team 2").area.center
    game.click((x // 2, y // 2))
    assert list(game.scene.selection.ids) == [3, 4, 5]


def test_a_window_with_alpha_gets_the_frame_without_the_field_being_copied_out_and_back(game, monkeypatch):
    game.window._screen = Screen(frame := RetinaFrame())
    copied, copy = [], draw_list._opaque_copy
    monkeypatch.setattr(draw_list, "_opaque_copy", lambda surface: copied.append(surface.size) or copy(surface))
    game.fight()
    assert frame.surface.size not in copied
    assert pygame.image.tobytes(frame.surface, "RGB") == pygame.image.tobytes(game.window.pen.screen, "RGB")
    assert pygame.surfarray.array_alpha(frame.surface).min() == 255
