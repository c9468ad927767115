"""Measures frame time while panning and zooming through a firefight with smoke, at 1920×1080.

Each battle runs in a fresh process, at 60 frames a second, with the AI on both sides, the sound mixed, a team selected
and the mouse on the field. A frame is timed by the clock, from when it was due until all its work is done, so it needs
an idle machine. "CPU" is the window's thread alone, and "sharp" is the share of the ground on screen that was painted
and lit between zooms. No ground has been painted before. Memory is the sum of the three processes' peaks. "Stolen" is
the share of a virtual machine's time that its host gave to others, in which no program could have drawn anything.
It draws into memory unless SDL_VIDEODRIVER names a real driver:

    SDL_VIDEODRIVER=x11 xvfb-run -s "-screen 0 1920x1080x24" python -m tools.benchmarks.frames
"""

import argparse
import contextlib
import math
import multiprocessing
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from defilade.battle import Match
from defilade.content.battlemap import Zone
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES, Point
from defilade.sim.interface.events import Fired
from defilade.sim.interface.orders import CallHelicopter, Throw
from defilade.terrain.ground import centre
from defilade.ui.app.window import Window
from defilade.ui.pacing.warming import warm
from defilade.ui.routing import SceneRouter
from tools.benchmarks.bench import table
from tools.benchmarks.played import Led, Played

SIZE = (1920, 1080)
ZOOMS = (1, 1, -1, -1, -1, -1, -1, 1, 1, 1)  # a step of the wheel each second and a half, from 16 pixels a tile
GAP = 90  # metres between the sides at the start
LATEST = 600  # ticks by which the firefight has to begin
FRAME = 1 / 60
SMOKE_EVERY = 40  # ticks
KEPT = 0.97  # of the speed asked for
MEMORY = 1500  # MB
AIR = {  # gunships that come at once, cannot be hurt, and stay
    "scenarios.hamlet.blue.helicopters": {"gun-run": 40},
    "rules.aircraft.delay": 0,
    "rules.aircraft.call": 1,
    "rules.aircraft.passes": 10,
    "aircraft.gunship.protection": 1000,
}


class Trial(NamedTuple):
    soldiers: int
    speed: float
    tiles: tuple[int, int]
    helicopters: int = 0


class Measured(NamedTuple):
    wall: list[float]  # seconds, for each frame
    cpu: list[float]
    speed: float
    smoky: float  # share of the frames with smoke on the field
    sharp: float
    megabytes: float
    stolen: float
    aloft: float  # helicopters, on average


TRIALS = {80: Trial(80, 4, (160, 120)), 1093: Trial(1093, 1, (320, 260))}


def firefight(trial: Trial, seed: int) -> tuple[Match, Point]:
    """A battle in which the firing has become general, and where blue's is thickest."""
    content = load_content(
        (), {"rules.winning.hold": 3600, "scenarios.hamlet.losses": 1, **(AIR if trial.helicopters else {})}
    )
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


def smoke(match: Match, near: Point) -> None:
    view = match.view("blue")
    men = [man for man in view.soldiers if man.status == "fit" and man.explosives.get("smoke") and man.fear != "pinned"]
    for man in sorted(men, key=lambda man: math.dist((man.x, man.y), near))[:3]:
        at = view.ground.clamp((man.x + man.facing[0] * 15, man.y + man.facing[1] * 15), 1)
        match.order("blue", Throw(men=(man.id,), explosive="smoke", at=at))


def call_gunships(match: Match, near: Point, count: int) -> None:
    """Until that many are in the air."""
    while True:
        view = match.view("blue")
        if sum(thing.kind == "helicopter" for thing in view.things) >= count:
            return
        radios = tuple(man.id for man in view.soldiers if man.status == "fit" and man.profile.radio)
        if match.result or not radios:
            raise RuntimeError("Nobody is left to call a helicopter. Try another seed.")
        match.order("blue", CallHelicopter(men=radios, mission="gun-run", at=near))
        for _ in range(6):
            match.step()


def measure(trial: Trial, seed: int, seconds: float) -> Measured:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEFILADE_HOME"] = home
        warm()
        match, middle = firefight(trial, seed)
        call_gunships(match, middle, trial.helicopters)
        smoke(match, middle)
        for _ in range(24):
            match.step()
        with contextlib.closing(Window(SIZE)) as window:
            window.start_workers()
            battle = Played(SceneRouter(window), match)
            window.push(battle)
            battle.camera.look(middle, 16)
            patience = time.monotonic() + 20  # as the loading screen has
            while (battle.field.terrain.readiness < 1 or window.image_cache.urgent) and time.monotonic() < patience:
                window.frame(0.05)
                time.sleep(0.05)
            battle.press("team-1")
            window.input_state.mouse = SIZE[0] * 0.55, SIZE[1] * 0.4
            battle.playback.speed, battle.playback.paused = trial.speed, False
            return fly(battle, middle, seconds)


def fly(battle: Played, middle: Point, seconds: float) -> Measured:
    camera, playback, live = battle.camera, battle.playback, battle.live
    wall, cpu, smoky, sharp, aloft = [], [], [], [], []
    first, smoked, turns = playback.now, 0, 0
    before = stolen()
    start = last = due = time.perf_counter()
    while (now := due - start) < seconds and not playback.view.result:
        time.sleep(max(0, due - time.perf_counter()))
        if now > turns * 1.5:
            camera.zoom(ZOOMS[turns % len(ZOOMS)])
            turns += 1
        if playback.view.tick >= smoked + SMOKE_EVERY:
            smoked = playback.view.tick
            live.submit(partial(live.ask, partial(smoke, near=middle)))
        camera.look((middle[0] + 45 * math.sin(now * 0.9), middle[1] + 30 * math.sin(now * 0.7)))
        began = time.thread_time()
        battle.window.frame(min(due - last, 0.25))
        cpu.append(time.thread_time() - began)
        wall.append(time.perf_counter() - due)
        last, due = due, due + max(FRAME, wall[-1])
        smoky.append(any(thing.kind == "smoke" for thing in playback.view.things))
        aloft.append(sum(thing.height > 0 for thing in playback.view.things))
        sharp += [] if camera.zooming else [battle.field.terrain.sharpness]
    speed = (playback.now - first) * live.content.rules.time.tick / (last - start)
    megabytes = sum(map(peak, [os.getpid(), *(child.pid for child in multiprocessing.active_children())]))
    lost = (stolen() - before) / (last - start)
    return Measured(
        wall, cpu, speed, float(np.mean(smoky)), float(np.mean(sharp)), megabytes, lost, float(np.mean(aloft))
    )


def stolen() -> float:
    """Seconds so far, for each core, on Linux."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK") / os.cpu_count()


def peak(process: int) -> float:
    """Resident megabytes, on Linux."""
    return int(Path(f"/proc/{process}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def verdicts(trial: Trial, got: Measured) -> list[tuple[str, str, str, bool]]:
    name, slow = f"{trial.soldiers:,} men at {trial.speed:g}×", np.percentile(got.wall, 99)
    return [
        (f"{name}: 99th percentile of frames", "under 16.7 ms", f"{slow * 1000:.1f} ms", slow < FRAME),
        (f"{name}: speed kept", f"{trial.speed * KEPT:g}×", f"{got.speed:.2f}×", got.speed >= trial.speed * KEPT),
        (f"{name}: frames with smoke", "half", f"{got.smoky:.0%}", got.smoky >= 0.5),
        (f"{name}: peak memory", f"under {MEMORY:,} MB", f"{got.megabytes:,.0f} MB", got.megabytes < MEMORY),
    ]


def details(trial: Trial, got: Measured) -> str:
    median, cpu, slow = (np.percentile(*each) * 1000 for each in ((got.wall, 50), (got.cpu, 50), (got.cpu, 99)))
    return (
        f"{trial.soldiers:,} men: {len(got.wall):,} frames, {np.mean(np.less(got.wall, FRAME)):.1%} in time, median "
        f"{median:.1f} ms; CPU median {cpu:.1f} ms, 99th {slow:.1f} ms; {got.sharp:.0%} sharp; {got.stolen:.1%} stolen."
        + f" {got.aloft:.1f} helicopters in the air."
        * bool(trial.helicopters)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--soldiers", type=int, nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--helicopters", type=int, default=0, help="gunships that fly to and fro over the fight")
    options = parser.parse_args()
    results = {}
    for trial in (TRIALS[soldiers]._replace(helicopters=options.helicopters) for soldiers in options.soldiers):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            results[trial] = pool.submit(measure, trial, options.seed, options.seconds).result()
    holds = table([row for trial, got in results.items() for row in verdicts(trial, got)])
    print("", *(details(trial, got) for trial, got in results.items()), sep="\n")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
