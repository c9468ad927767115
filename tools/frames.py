"""Measures frame time while panning and zooming through a firefight with smoke, at 1920×1080.

Each battle runs in a process of its own, at 60 frames a second, with the AI on both sides. "Frame" is the time by the
clock that a frame takes, waits for the workers included, so it needs an idle machine. "CPU" is the window's thread
alone. It draws into memory unless SDL_VIDEODRIVER names a real driver.
"""

import argparse
import math
import multiprocessing
import os
import resource
import tempfile
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame
from staging import Led, Played

from defilade.battle import Match, warm_up
from defilade.content.battlemap import Zone
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES, Point
from defilade.sim.events import Fired
from defilade.sim.orders import Throw
from defilade.sim.views import View
from defilade.terrain.ground import centre
from defilade.ui.flow import Flow
from defilade.ui.window import Window

SIZE = (1920, 1080)
ZOOMS = (1, 1, -1, -1, -1, -1, -1, 1, 1, 1)  # a step of the wheel each second and a half, from 16 pixels a tile
GAP = 90  # metres between the sides at the start
LATEST = 600  # ticks by which the firefight has to begin


class Trial(NamedTuple):
    soldiers: int
    speed: float
    tiles: tuple[int, int]


TRIALS = {80: Trial(80, 4, (160, 120)), 1093: Trial(1093, 1, (320, 260))}


def firefight(trial: Trial, seed: int) -> tuple[Match, Point]:
    """A battle in which the firing has become general, and where blue's is thickest."""
    content = load_content((), {"rules.winning.hold": 3600, "rules.winning.losses": 1})
    ground = generate(*trial.tiles, seed, content)
    (width, height), deep = ground.size, 20 + trial.soldiers / 25
    zones = tuple(  # two lines face each other across the middle, so that everybody is soon in the fight
        Zone(side=side, x=x, y=height * 0.15, width=deep, height=height * 0.7)
        for side, x in zip(SIDES, (width / 2 - GAP / 2 - deep, width / 2 + GAP / 2), strict=True)
    )
    ground = replace(ground, layout=ground.layout.model_copy(update={"zones": zones}))
    setup = replace(load_setup("hamlet", content), map=ground)
    match = Led.start(setup, seed, soldiers=trial.soldiers, record=True)
    firers: dict[int, Point] = {}
    while len(firers) < trial.soldiers / 12:
        if match.result or match.tick > LATEST:
            raise RuntimeError(f"No firefight began with seed {seed}. Try another.")
        shots = (event for event in match.step() if isinstance(event, Fired) and event.side == "blue")
        firers.update({shot.shooter: shot.start for shot in shots if shot.shooter is not None})
    middle = centre(list(firers.values()))
    return match, min(firers.values(), key=lambda place: math.dist(place, middle))


def smoke(match: Match, view: View, near: Point) -> None:
    men = [man for man in view.soldiers if man.status == "fit" and man.explosives.get("smoke") and man.fear != "pinned"]
    for man in sorted(men, key=lambda man: math.dist((man.x, man.y), near))[:3]:
        at = view.ground.clamp((man.x + man.facing[0] * 15, man.y + man.facing[1] * 15), 1)
        match.order("blue", Throw(men=(man.id,), explosive="smoke", at=at))


def measure(trial: Trial, seed: int, seconds: float, lockstep: bool) -> str:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEFILADE_HOME"] = home
        return _measure(trial, seed, seconds, lockstep)


def _measure(trial: Trial, seed: int, seconds: float, lockstep: bool) -> str:
    warm_up()
    match, middle = firefight(trial, seed)
    smoke(match, match.view("blue"), middle)
    for _ in range(24):
        match.step()
    window = Window(SIZE)
    battle = Played(Flow(window), match)
    window.push(battle)
    battle.camera.look(middle, 16)
    clock, playback = pygame.Clock(), battle.playback
    patience = time.monotonic() + 20  # as the loading screen has
    while (battle.field.terrain.readiness < 1 or window.studio.urgent) and time.monotonic() < patience:
        window.frame(clock.tick(20) / 1000)
    playback.speed, playback.paused, first = trial.speed, False, playback.now
    wall, cpu, clouds, now, turns = [], [], 0, 0.0, 0
    while now < seconds and not playback.view.result:
        step = 1 / 60 if lockstep else min(clock.tick(60) / 1000, 0.25)
        now += step
        if now > turns * 1.5:
            battle.camera.zoom(ZOOMS[turns % len(ZOOMS)])
            turns += 1
        battle.camera.look((middle[0] + 45 * math.sin(now * 0.9), middle[1] + 30 * math.sin(now * 0.7)))
        began = time.perf_counter(), time.thread_time()
        window.frame(step)
        wall.append(time.perf_counter() - began[0])
        cpu.append(time.thread_time() - began[1])
        if lockstep:
            playback.call(lambda: None)
        clouds = max(clouds, sum(thing.kind == "smoke" for thing in playback.view.things))
    kept = (playback.now - first) * match.setup.content.rules.time.tick / now
    window.close()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    times = " | ".join(f"{ms:.1f}" for each in (wall, cpu) for ms in np.percentile(each, (50, 99)) * 1000)
    return (
        f"| {trial.soldiers:,} | {kept:.1f}× of {trial.speed:g}× | {len(wall):,} | {clouds} | {times} | {memory:,.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soldiers", type=int, nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--lockstep", action="store_true",
        help="count each frame as 1/60 s and wait for the battle between frames: for CPU time on a busy machine",
    )  # fmt: skip
    options = parser.parse_args()
    print("| Men | Speed kept | Frames | Clouds | Frame, median ms | 99th | CPU, median ms | 99th | Peak MB |")
    print("|---" * 9 + "|")
    for soldiers in options.soldiers:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(measure, (TRIALS[soldiers], options.seed, options.seconds, options.lockstep)), flush=True)


if __name__ == "__main__":
    main()
