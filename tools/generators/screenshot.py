"""Makes docs/images/battle.png: a frame of the running game, at the liveliest moment of the scene in staging.py."""

import argparse
import math
import os
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.sim.interface.events import Fired
from tools.generators import staging

SIZE = (1600, 900)
TICKS = range(staging.CROSS + 10, staging.CROSS + 26)
LARGEST = 1_500_000  # bytes


def best_shot(match: Match) -> tuple[float, int, int]:
    """The odds, the man and the target of the best shot at somebody in cover."""
    view, queries = match.view("blue"), match.queries("blue")
    prospects = {
        (own.id, foe.id): queries.odds(own.id, foe.id)
        for own in view.soldiers
        for foe in view.contacts
        if foe.status == "fit"
    }
    shots = [
        (prospect.odds.hit, *pair)
        for pair, prospect in prospects.items()
        if prospect.odds and not prospect.why and prospect.exposed < 0.9
    ]
    return max(shots, default=(0, -1, -1))


def liveliest(setup: Setup, seed: int) -> tuple[float, int, int]:
    """How lively, the seed and the tick."""
    match, moments = staging.start(setup, seed), [(0.0, seed, TICKS[0])]
    while match.tick < TICKS[-1] and not match.result:
        match.step()
        if match.tick in TICKS:
            view = match.view("blue")
            shots = [event for event in view.events if isinstance(event, Fired) and event.shooter is not None]
            liveliness = (
                2 * min(3, sum(foe.state == "spotted" and foe.status == "fit" for foe in view.contacts))
                + sum(2 * min(2, len({s.shooter for s in shots if s.side == side})) for side in ("blue", "red"))
                + 0.3 * min(8, len(shots))
                + 2 * sum(man.status == "fit" for man in view.soldiers)
                + 2 * any(man.fear == "pinned" and man.status == "fit" for man in view.soldiers)
                + 6 * any(thing.kind == "smoke" for thing in view.things)
                - 2 * sum(math.dist((a.x, a.y), (b.x, b.y)) < 4.2 for a, b in combinations(view.soldiers, 2))
                + 20 * min(0.3, best_shot(match)[0])
            )
            moments.append((liveliness, seed, match.tick))
    return max(moments)


def photograph(setup: Setup, seed: int, tick: int) -> pygame.Surface:
    match = staging.start(setup, seed)
    while match.tick < tick:
        match.step()
    _, own, foe = best_shot(match)
    stage = staging.Stage(setup, seed, SIZE)
    stage.play_to(tick - 0.1)
    stage.battle.selection.choose([own])
    stage.photograph()
    picture = stage.photograph(stage.battle.frame.men[foe].pixel)
    stage.close()
    return picture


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
    parser.add_argument("--seeds", type=int, nargs="+", default=range(24))
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "docs/images/battle.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("DEFILADE_HOME", home)
        setup = staging.load()
        moments = sorted((liveliest(setup, seed) for seed in options.seeds), reverse=True)
        _, seed, tick = moments[0]
        save(photograph(setup, seed, tick), options.output)
    print("Seeds, the liveliest first:", *(each[1] for each in moments))
    print(f"{options.output}: seed {seed}, tick {tick}, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
