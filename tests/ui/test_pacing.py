import sys
import threading
from functools import partial

import pygame

from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.paint import figures
from defilade.paint.disk_cache import DiskCache
from defilade.paint.grading import GRADES
from defilade.ui.pacing import priority
from defilade.ui.pacing.idle_tasks import FULL, GRACE, HOPELESS, SPARE, IdleTasks
from defilade.ui.pacing.paint_process import PaintProcess
from defilade.ui.pacing.playback import RESERVE


class Frames:
    """Tasks of 2 ms each, on a clock of the test's own."""

    def __init__(self):
        self.now, self.tasks = 0.0, IdleTasks(lambda: self.now)
        self.run(0, first=0)  # so that it knows how long they take

    def run(self, taken, parts=1, **patiences):
        done, self.now = [], taken

        def job(name):
            done.append(name)
            self.now += 0.002
            return done.count(name) < parts

        for name, patience in patiences.items():
            self.tasks.add(name, partial(job, name), patience)
        self.tasks.do(0)
        return done


def test_a_frame_does_the_most_pressing_tasks_that_it_has_time_for():
    assert Frames().run(SPARE - 0.005, idle=30, soon=2, later=9) == ["soon", "later"]


def test_full_frames_put_a_task_off_only_until_it_is_due():
    frames = Frames()
    assert [frames.run(SPARE, light=2, smoke=2) for _ in range(4)] == [[], [], ["light"], ["smoke"]]


def test_a_long_task_stops_between_its_parts_when_the_time_is_up():
    assert Frames().run(SPARE - 0.007, parts=10, cards=5) == ["cards"] * 3


def test_frames_with_no_time_at_all_do_not_put_a_task_off_for_ever():
    frames = Frames()
    done = [frames.run(FULL + 0.001, light=1) for _ in range(2 * GRACE)]
    assert done == [[]] * (2 * GRACE - 1) + [["light"]]


def test_a_task_that_is_no_longer_wanted_is_not_done():
    frames = Frames()
    frames.run(SPARE, light=1)
    assert frames.run(0) == []


def test_the_workers_get_their_turns_back_after_a_frame_that_fails():
    intervals = []
    try:
        with priority.claimed():
            intervals += [priority.aside(sys.getswitchinterval), sys.getswitchinterval()]
            raise KeyError
    except KeyError:
        intervals.append(sys.getswitchinterval())
    priority.share_evenly()
    assert intervals[0] == intervals[2] < intervals[1]


def test_a_battle_that_keeps_the_screen_waiting_is_run_further_ahead(game):
    match = game.fight()
    playback = game.scene.playback
    playback.paused = False
    game.frame(0.01)
    playback.call(lambda: None)
    busy = threading.Event()
    playback.submit(busy.wait)
    for _ in range(20):
        playback.update(0.1)
    busy.set()
    for _ in range(2):
        playback.call(lambda: None)
        playback.update(0.01)
    assert RESERVE <= playback.call(lambda: match.tick) - playback.now < RESERVE + 2


def test_the_paint_process_paints_what_the_caller_would_and_can_be_done_without(headless, range_mod):
    content = load_content([range_mod])
    battle_map, paint_process = load_setup("range", content).map, PaintProcess()
    disk_cache = DiskCache(battle_map.shapes(content.terrain), battle_map.art)
    man = next(iter(content.uniforms.values())), content.weapons["m16"], "kneeling", 0, 3, 30

    def pictures():
        ground = paint_process.make(
            disk_cache.name, disk_cache.picture, "ground", pygame.Rect(0, 0, 96, 64), 32, GRADES["dusk"]
        )
        return pygame.image.tobytes(ground, "RGB"), pygame.image.tobytes(
            paint_process.make(0, figures.sunlit, *man), "RGBA"
        )

    paint_process.start()
    try:
        theirs = pictures()
        assert "_painters" not in vars(disk_cache)  # so it was not painted here
    finally:
        paint_process.stop()
    assert pictures() == theirs


def test_a_machine_too_slow_for_the_frames_still_gets_through_the_tasks():
    frames = Frames()
    done = [len(frames.run(0.04, **dict.fromkeys("abcdefghij", 30))) for _ in range(HOPELESS + 2)]
    assert done[0] == 0 and done[-1] > 5


def test_a_backlog_of_patient_tasks_does_not_hold_up_an_impatient_one():
    frames, backlog = Frames(), {f"chunk {index}": 12 for index in range(24)}
    done = [name for _ in range(60) for name in frames.run(SPARE, cards=2, **backlog)]
    assert done.count("cards") > 10
