"""Makes docs/images/battle.png: a frame of the running game, at the liveliest moment of a few battles of `hamlet`.

The AI leads both sides. The window shows blue's view, with a man selected and the mouse on a target of his.
"""

import argparse
import math
import os
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
import pygame

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.rules.definition import Point
from defilade.sim.events import Exploded, Fired
from defilade.sim.views import View
from defilade.ui.flow import Flow
from defilade.ui.pen import Pen
from defilade.ui.scenes.battle import Battle
from defilade.ui.window import Window

SIZE = (1600, 900)
ZOOM = 16  # pixels a tile
REACH = (88, 36)  # metres from the middle of the field to a little inside its edges, at that zoom
RUN_UP = 160  # ticks played in the window first, so that the feed is full and the dust is up
LATEST = 1600  # ticks
LARGEST = 1_500_000  # bytes


class Frame(NamedTuple):
    liveliness: float
    seed: int
    tick: int
    centre: Point


def start(setup: Setup, seed: int) -> Match:
    return Match.start(setup, seed, {"blue": "veteran", "red": "regular"})


def judge(view: View, seed: int) -> Frame:
    foes = [(foe.x, foe.y) for foe in view.contacts if foe.state == "spotted" and foe.status == "fit"]
    friends = [(man.x, man.y) for man in view.soldiers if man.status == "fit"]
    if not foes or not friends:
        return Frame(-math.inf, seed, view.tick, (0, 0))
    x, y = ((np.median(foes, axis=0) + np.median(friends, axis=0)) / 2).tolist()

    def count(places: list[Point], most: int) -> int:
        return min(most, sum(abs(px - x) < REACH[0] and abs(py - y) < REACH[1] for px, py in places))

    def apart(places: list[Point]) -> list[Point]:
        return [a for a in places if all(a is b or math.dist(a, b) > 3.5 for b in places)]

    shots = [event for event in view.events if isinstance(event, Fired) and event.shooter is not None]
    liveliness = (
        3 * count(apart(foes), 3)
        + count(apart(friends), 10)
        - max(60, min(math.dist(friend, foe) for friend in friends for foe in foes)) / 15
        - 0.7 * (len(friends) - len(apart(friends)))
        - 0.7 * sum(man.status != "fit" for man in view.soldiers)
        + sum(3 * count(list({shot.start for shot in shots if shot.side == side}), 2) for side in ("blue", "red"))
        + 5 * count([(t.x, t.y) for t in view.things if t.kind == "smoke" and t.share > 0.5 and t.radius > 6], 2)
        + 2 * count([event.at for event in view.events if isinstance(event, Exploded)], 1)
        + 2 * count([(man.x, man.y) for man in view.soldiers if man.fear == "pinned" and man.status == "fit"], 1)
    )
    return Frame(liveliness, seed, view.tick, (x, y))


def liveliest(setup: Setup, seed: int) -> Frame:
    match, frames = start(setup, seed), []
    while not match.result and match.tick < LATEST:
        frames.append(judge(match.view("blue"), seed))
        match.step()
    return max(frames)


def photograph(setup: Setup, frame: Frame) -> pygame.Surface:
    match = start(setup, frame.seed)
    while match.tick < frame.tick - RUN_UP:
        match.step()
    window, bot = Window(SIZE), match.bots["blue"]
    match.hand_over("blue", None)  # the window takes blue for the player's side...
    battle = Battle(Flow(window), match)
    match.hand_over("blue", bot)  # ...and the same commander goes on leading it
    window.push(battle)
    battle.playback.paused = False
    battle.camera.look(frame.centre, ZOOM)
    moment, tick = frame.tick - 0.1, setup.content.rules.time.tick
    while battle.playback.now < moment - 0.01:
        window.frame(min(1, moment - battle.playback.now) * tick)

    view, queries = battle.playback.view, match.queries("blue")
    men = {id_: man for id_, man in battle.moment.men.items() if battle.camera.shows(man.pixel, -40)}
    pairs = [(own.id, foe.id) for own in view.soldiers for foe in view.contacts if own.id in men and foe.id in men]
    prospects = battle.playback.call(lambda: {pair: queries.odds(*pair) for pair in pairs})
    shots = [
        (prospect.odds.hit, own, foe)
        for (own, foe), prospect in prospects.items()
        if prospect.odds and not prospect.why and men[foe].state.status == "fit" and prospect.exposed < 1
    ]
    mouse = (-1.0, -1.0)
    if shots:
        *_, own, foe = max(shots)
        battle.selection.choose([own])
        mouse = men[foe].pixel

    screen, calm = pygame.Surface(SIZE), 0
    while calm < 20:  # time stands still until all is painted, lit and answered
        battle.field.openings.update(battle.moment, 1, None)
        battle.draw(Pen(screen, mouse))
        window.studio.commission()
        calm = calm + 1 if battle.field.terrain.readiness == 1 and not window.studio.urgent else 0
        time.sleep(0.03)
    window.close()
    return screen


def save(picture: pygame.Surface, path: Path) -> None:
    """The finest steps of colour that keep the file small enough for a README."""
    pixels = pygame.surfarray.array3d(picture).astype(np.int16)
    path.parent.mkdir(parents=True, exist_ok=True)
    for step in range(1, 17):
        coarse = (pixels // step * step + step // 2).clip(0, 255).astype(np.uint8)
        pygame.image.save(pygame.surfarray.make_surface(coarse), path)
        if path.stat().st_size < LARGEST:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(40))
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[1] / "docs/images/battle.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEFILADE_HOME"] = home
        setup = load_setup("hamlet", load_content())
        frames = [liveliest(setup, seed) for seed in options.seeds]
        frame = max(frames)
        save(photograph(setup, frame), options.output)
    print("Seeds, the liveliest first:", *(each.seed for each in sorted(frames, reverse=True)))
    print(f"{options.output}: seed {frame.seed}, tick {frame.tick}, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
