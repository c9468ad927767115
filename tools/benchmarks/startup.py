"""Times the game's start in a real window at 1920×1080, from the launch of its process.

The first start has no kernels and no painted ground; the warm ones that follow have what it left. In each, a player
who never hesitates clicks through to the first scenario and gives an order. In one more he stops to read the
briefing. It needs a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`, and an idle machine.

With `--against` and a checkout of release 1, it instead times the first start of `sim` in both, turn about.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

TITLE, BATTLE = 2.0, 3.0  # seconds
FIRST_TITLE = 5.0  # seconds
SHARE = 0.6  # of the time that release 1 takes over its first `sim`
STALL = 0.5  # seconds without a frame, past which a window seems to have stopped
CLICKS = {"Title": "Scenarios", "Scenarios": "hamlet", "Briefing": "Start"}
PLAYED = 12  # ticks
READING = 8  # seconds


class Frame(NamedTuple):
    seconds: float  # since the launch
    scene: str
    progress: float | None  # of the bar, while it tells of compiling


def play(launched: float, reading: float) -> None:
    """In the game's process, by way of its real command."""
    from defilade import cli

    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    def open_display() -> None:
        pygame.display.init = opening
        click_through(launched, reading)  # only now, so that the game imports its modules in its own way
        opening()

    opening, pygame.display.init = pygame.display.init, open_display
    del sys.argv[1:]
    cli.main()


def click_through(launched: float, reading: float) -> None:
    import pygame

    from defilade.ui.app.window import Window

    frames: list[Frame] = []
    draw = Window.frame

    def frame(window: Window, seconds: float) -> None:
        draw(window, seconds)
        if not window.scenes:
            return
        scene: Any = window.scenes[-1]
        name = type(scene).__name__
        compiling = name == "Loading" and scene.stage.startswith("Compiling")
        frames.append(Frame(time.time() - launched, name, scene.progress if compiling else None))
        if name == "Briefing" and frames[-1].seconds - reached(frames, name) < reading:
            return
        if spot := next((spot for spot in window.pen.hotspots if spot.name == CLICKS.get(name)), None):
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=spot.area.center, button=1))
        elif name == "Battle" and scene.playback.paused:
            for key in (pygame.K_1, pygame.K_SPACE):
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                pygame.event.post(pygame.Event(kind, pos=scene.camera.area.center, button=3))
        elif name == "Battle" and scene.playback.view.tick >= PLAYED:
            print(json.dumps(frames))
            window.quit()

    Window.frame = frame  # type: ignore[method-assign, assignment]


def launch(home: Path, reading: float = 0) -> list[Frame]:
    environment = os.environ | {"DEFILADE_HOME": str(home), "NUMBA_CACHE_DIR": str(home / "kernels")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
    command = [sys.executable, __file__, "--reading", str(reading), "--launched", str(time.time())]
    game = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
    if game.returncode:
        sys.exit(game.returncode)
    return [Frame(*frame) for frame in json.loads(game.stdout)]


def unpaint(home: Path) -> Path:
    for painted in (home / "cache").rglob("*.zst"):
        painted.unlink()
    return home


def reached(frames: list[Frame], scene: str) -> float:
    return next(frame.seconds for frame in frames if frame.scene == scene)


def stall(frames: list[Frame]) -> tuple[float, str]:
    return max((after.seconds - before.seconds, after.scene) for before, after in pairwise(frames))


def first_sim(checkout: Path) -> float:
    with tempfile.TemporaryDirectory(prefix="defilade-startup-") as home:
        environment = os.environ | {
            "DEFILADE_HOME": home,
            "NUMBA_CACHE_DIR": str(Path(home, "kernels")),
            "PYTHONPATH": str(checkout.resolve() / "game"),
        }
        command, began = [sys.executable, "-m", "defilade", "sim", "hamlet", "--until-tick", "400"], time.monotonic()
        subprocess.run(command, env=environment, cwd=home, stdout=subprocess.DEVNULL, check=True)
        return time.monotonic() - began


def compare(other: Path, runs: int) -> bool:
    from tools.benchmarks.bench import ROOT, table

    pairs = [(first_sim(ROOT), first_sim(other)) for _ in range(runs)]
    share = statistics.median(ours / theirs for ours, theirs in pairs)
    times = ", ".join(f"{ours:.1f} s against {theirs:.1f} s" for ours, theirs in pairs)
    return table([("First `sim`, as a share of release 1's", f"{SHARE:g}", f"{share:.2f} ({times})", share <= SHARE)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="warm starts or pairs, of which the median is taken")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="of release 1, to compare with")
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--reading", type=float, default=0, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.launched:
        play(options.launched, options.reading)
        return
    if options.against:
        sys.exit(not compare(options.against, options.runs))
    from tools.benchmarks.bench import table

    with tempfile.TemporaryDirectory(prefix="defilade-startup-") as folder:
        home = Path(folder)
        (home / "settings.json").write_text('{"window": [1920, 1080]}')
        cold, warm = launch(home), [launch(home) for _ in range(options.runs)]
        unpainted, read = launch(unpaint(home)), launch(unpaint(home), READING)

    def to_battle(frames: list[Frame]) -> float:
        return reached(frames, "Battle") - reached(frames, "Title")

    title, battle = statistics.median(reached(run, "Title") for run in warm), statistics.median(map(to_battle, warm))
    steps, fresh = len({frame.progress for frame in cold} - {None}), to_battle(unpainted)
    waited, first = to_battle(read) - READING, reached(cold, "Title")
    rows = [
        ("Warm start to the title", f"{TITLE:g} s", f"{title:.2f} s", title <= TITLE),
        ("On to a battle", f"{BATTLE:g} s", f"{battle:.2f} s", battle <= BATTLE),
        ("The same, on a map never painted", f"{BATTLE:g} s", f"{fresh:.2f} s", fresh <= BATTLE),
        (f"The same, less {READING} s of reading the briefing", f"{BATTLE:g} s", f"{waited:.2f} s", waited <= BATTLE),
        ("First start to the title", f"{FIRST_TITLE:g} s", f"{first:.2f} s", first <= FIRST_TITLE),
        ("First start: steps of the bar while it compiles", "5 or more", str(steps), steps >= 5),
    ]
    for name, runs in (("First start", [cold]), ("Warm starts", [*warm, unpainted, read])):
        gap, scene = max(map(stall, runs))
        rows.append((f"{name}: longest gap between frames", f"{STALL:g} s", f"{gap:.2f} s ({scene})", gap <= STALL))
    holds = table(rows)
    print(f"\nThe first start takes {to_battle(cold):.0f} s from the title to a battle.")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
