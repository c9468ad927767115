import re

import pygame
import pytest

from defilade.sim.interface.orders import Ceasefire
from defilade.ui.input import keys
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.tutorial.lessons import LESSONS, TRENCH
from defilade.ui.tutorial.scene import Tutorial

TRENCH_LESSON = [lesson.title for lesson in LESSONS].index("Take the trench")


class Pupil:
    """Does what each lesson says, where the screen points."""

    def __init__(self, game):
        self.game = game
        game.router.tutorial()
        game.until(lambda: isinstance(game.scene, Tutorial), 5)
        self.scene = game.scene
        game.frame()

    def key(self, action, **how):
        self.game.key(keys.bindings()[action], **how)

    def release(self, action):
        self.game.send(pygame.KEYUP, key=pygame.key.key_code(keys.bindings()[action]), mod=0)

    def point(self):
        pixel = self.game.pixel(*self.scene.target.at)
        assert self.scene.camera.shows(pixel) and not self.game.window.pen.under(pixel), self.scene.lesson.title
        self.game.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0))
        return pixel

    def order(self, action):
        self.key(action)
        self.game.click(self.point())

    def wait(self, condition, most=90, each=lambda: None):
        """Up to `most` seconds of the battle."""
        for _ in range(most * 2):
            if condition():
                return
            each()
            self.game.frame(0.5)
            if self.game.scene is self.scene:
                self.scene.playback.call(lambda: None)  # a worker that keeps up
        pytest.fail(f"Stuck at: {self.scene.lesson.title}")

    def lesson(self, title, each=lambda: None):
        """Wait for this lesson to end."""
        assert self.scene.lesson.title == title
        self.wait(lambda: self.scene.lesson.title != title, each=each)

    def play(self):
        game, scene = self.game, self.scene
        self.key("pan-right", hold=True)
        self.lesson("Look around")
        self.release("pan-right")
        game.send(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0, precise_y=-1)
        self.lesson("Zoom")
        game.until(lambda: any(men for _, men in scene.frame.tags), 0)
        game.click(self.tag())
        self.lesson("Pick a team")
        (x, y), radius = scene.target
        game.click(game.pixel(x - radius, y + radius), drag_to=game.pixel(x + radius, y - radius))
        self.lesson("Select your men")
        game.click(self.point(), 3)
        self.lesson("Move")
        self.key("formation")
        self.key("formation")
        self.lesson("Formation")
        self.key("route")
        self.lesson("Route")
        self.key("pause")
        self.lesson("Start the clock")
        self.order("run")
        self.lesson("Run")
        game.send(pygame.MOUSEBUTTONDOWN, pos=self.point(), button=3)
        self.lesson("Preview the cover")
        game.send(pygame.MOUSEBUTTONUP, pos=self.point(), button=3)
        self.lesson("Take cover")
        self.key("view-from", hold=True)
        self.lesson("See what they see")
        self.release("view-from")
        self.order("watch")
        self.lesson("Spot the enemy")
        self.lesson("Read the odds", lambda: scene.target and self.point())
        self.wait(lambda: scene.target)
        game.click(self.point(), 3)
        self.lesson("Fire")
        self.key("pause")
        self.lesson("Pause to think")
        self.lesson("Contact", self.tag)
        self.key("team-1")
        self.order("suppress")
        self.key("pause")
        self.lesson("Suppress")
        self.key("team-2")
        self.order("smoke")
        self.lesson("Throw smoke")
        self.order("assault")
        self.lesson("Assault")
        self.key("team-1")
        self.key("halt")
        self.wait(lambda: scene.lesson.title != "Take the trench", 600, self.press_on)
        game.send(pygame.MOUSEMOTION, pos=(90, 20), rel=(0, 0))
        self.lesson("The will to go on")
        self.key("withdraw")
        game.press("Withdraw")
        self.wait(lambda: game.scene is not scene, 600)

    def tag(self):
        pixel = next((area.center for area, men in self.scene.frame.tags if men), (640, 400))
        self.game.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0))
        return pixel

    def press_on(self):
        """An assault that stalls is sent in again, with everybody."""
        view = self.scene.playback.view
        if view.to_visit and view.tick % 160 < 2:
            self.key("everyone")
            self.order("assault")


def test_doing_what_the_lessons_say_wins_the_battle_and_ends_in_the_debrief(game):
    pupil = Pupil(game)
    pupil.play()
    assert pupil.scene.skipped == []
    assert isinstance(game.scene, Debrief)
    assert game.scene.report.view.result.winner == "blue"


def test_no_lesson_passes_by_itself_and_each_can_be_skipped(game):
    pupil = Pupil(game)
    for lesson in LESSONS[:TRENCH_LESSON]:
        if lesson.title == "Pause to think":
            pupil.key("pause")
        for _ in range(6):
            game.frame(0.5)
        assert pupil.scene.lesson is lesson
        game.press("Skip")
    assert pupil.scene.lesson is LESSONS[TRENCH_LESSON]
    assert "Skip" not in [spot.name for spot in game.window.pen.hotspots]


def test_no_stray_order_ends_the_battle_or_drops_a_lesson(game):
    pupil = Pupil(game)
    scene = pupil.scene
    for number, lesson in enumerate(LESSONS[: TRENCH_LESSON - 1]):
        assert scene.lesson is lesson
        scene.selection.choose(man.id for man in game.view.soldiers)
        scene.camera.look(TRENCH.at)
        game.frame(0.01)
        for action in ("move", "run", "assault", "bound", "patrol", "fall-back"):
            pupil.key(action)
            game.click(game.pixel(*TRENCH.at))
            assert scene.order_input.outcome.refusals[0].reason.startswith("Not yet"), (lesson.title, action)
            scene.order_input.cancel()
        for action in ("withdraw", "ceasefire"):
            pupil.key(action)
            assert game.scene is scene and game.view.resolve.ceasefire is None
        assert not any(man.route for man in game.view.soldiers)
        assert not game.view.result and scene.number == number
        if skippable(game):
            game.press("Skip")
        game.until(lambda: scene.number > number)  # noqa: B023
        assert scene.number == number + 1


def skippable(game):
    return any(spot.name == "Skip" for spot in game.window.pen.hotspots)


def test_a_battle_that_ends_before_the_last_lesson_goes_back_to_the_lessons_start(game):
    pupil = Pupil(game)
    scene = pupil.scene
    pupil.key("pause")
    pupil.wait(lambda: game.view.tick > 8)
    scene.live.order("red", Ceasefire())
    scene.live.order("blue", Ceasefire())
    pupil.wait(lambda: scene.playback.paused)
    assert game.scene is scene and (scene.number, game.view.tick, game.view.result) == (0, 0, None)
    pupil.key("pause")
    pupil.wait(lambda: game.view.tick > 40)
    assert game.scene is scene and not game.view.result


def test_every_key_that_a_lesson_names_exists():
    named = {action for lesson in LESSONS for action in re.findall(r"\{(.+?)\}", lesson.rule + lesson.task)}
    assert "pause" in named and named <= keys.bindings().keys()
