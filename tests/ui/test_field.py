import numpy as np
import pygame
import pytest

from defilade.paint.draw_list import DrawList
from defilade.ui.field.atlas import CHUNK
from defilade.ui.field.camera import Camera
from defilade.ui.field.light import lighting
from defilade.ui.pacing.playback import SPEEDS


def draw(terrain, screen, camera):
    draw_list = DrawList(camera.area)
    draw_list.set_clip(camera.area)
    terrain.draw(draw_list, camera)
    draw_list.paint(screen)


def ground(game):
    """The terrain alone, once it is all painted and lit."""
    screen, terrain = pygame.Surface((1280, 720)), game.scene.field.terrain

    def drawn():
        draw(terrain, screen, game.scene.camera)
        game.window.image_cache.end_frame()
        return terrain.readiness == 1

    while not drawn():
        pygame.time.wait(5)
    return pygame.surfarray.array3d(screen).astype(float)


def test_the_place_under_the_mouse_stays_there_while_zooming():
    camera, mouse = Camera((2000, 2000)), (300, 200)
    before = camera.place(mouse)
    camera.zoom(3, mouse)
    while camera.zooming:
        camera.update(1 / 60)
    assert camera.ppt == 48
    assert camera.place(mouse) == pytest.approx(before, abs=0.15)


def test_zoomed_right_out_the_whole_map_is_on_screen():
    camera = Camera((700, 300))
    camera.zoom(-99, (0, 0))
    camera.update(1)
    assert camera.shows(camera.pixel(0, 0)) and camera.shows(camera.pixel(699.9, 299.9))


def test_the_fog_of_war_lies_where_it_should_and_has_no_seam_between_chunks(game):
    game.fight()
    camera, terrain = game.scene.camera, game.scene.field.terrain
    clear = ground(game)
    seen = np.ones((32, 48), np.float32)
    seam = CHUNK // camera.stop
    seen[:, seam:] = 0
    terrain.light = lighting(game.view, seen)
    x, y = map(round, camera.pixel(seam * 2, 20))
    shade = (ground(game)[x - 100 : x + 100, y : y + 50] / clear[x - 100 : x + 100, y : y + 50])[..., 1].mean(axis=1)
    assert shade[0] > 0.98 and shade[-1] < 0.75
    assert np.abs(np.diff(shade)).max() < 0.03
    assert shade[100] == pytest.approx((shade[0] + shade[-1]) / 2, abs=0.02)


@pytest.mark.parametrize(("conditions", "darkest"), [(True, range(60, 120)), (False, [255])])
def test_night_is_dark_only_while_its_module_is_on(game, conditions, darkest):
    game.fight({"scenarios.range.light": "night", "rules.modules.conditions": conditions})
    assert lighting(game.view, None).min() in darkest


@pytest.mark.parametrize(("speed", "frames"), [*((speed, 60) for speed in SPEEDS), (8.0, 10)])
def test_time_runs_at_the_chosen_speed_and_shows_every_tick_once(game, speed, frames):
    game.fight()
    playback, shown = game.scene.playback, []
    playback.speed, playback.paused = speed, False
    for _ in range(2 * frames):
        shown += [view.tick for view in playback.update(1 / frames)]
        playback.call(lambda: None)  # a worker that keeps up
    assert playback.now == pytest.approx(speed * (8 - 4 / frames))  # the first frame only asks
    assert shown == list(range(1, playback.view.tick + 1))


def test_a_man_is_drawn_between_his_two_last_places(game):
    game.fight(ticks=1)
    game.key("2")
    game.click(game.pixel(10, 4), 3)
    game.key("space")
    playback = game.scene.playback
    game.until(lambda: playback.view.soldiers[3].y < playback.before.soldiers[3].y and 0.2 < playback.blend < 0.8, 0.06)
    assert playback.view.soldiers[3].y < game.scene.frame.men[3].at[1] < playback.before.soldiers[3].y


@pytest.mark.parametrize("steps", [1, -1])
def test_in_a_zoom_the_last_ground_stands_in_where_it_belongs(game, steps):
    game.fight()
    camera, terrain, screen = game.scene.camera, game.scene.field.terrain, pygame.Surface((1280, 720))
    camera.look((48, 32), 32)
    terrain.scorches.append(((50.0, 30.0), 3.0, False))
    ground(game)
    camera.zoom(steps)
    camera.update(0.03)
    screen.fill((255, 0, 255))
    draw(terrain, screen, camera)
    pixels = pygame.surfarray.array3d(screen.subsurface(camera.area)).astype(int)
    assert camera.zooming and pixels[..., 1].min() > 0
    burnt = np.argwhere(pixels[..., 1] < 60).mean(axis=0) + camera.area.topleft
    assert burnt == pytest.approx(camera.pixel(50, 30), abs=8)
