"""Makes docs/images/battle.png: a frame of the running game, at a lively moment of the battle in filming.py."""

import argparse
import os
import tempfile
from pathlib import Path

import numpy as np
import pygame

from defilade.battle import Match
from tools.generators import filming

SIZE = (1600, 900)
LARGEST = 1_500_000  # bytes


def best_shot(match: Match) -> tuple[float, int, int]:
    """The odds, the man and the target of the best rifle shot at a fighter in cover."""
    view, queries = match.view("blue"), match.queries("blue")
    prospects = {
        (own.id, foe.id): queries.odds(own.id, foe.id)
        for own in view.soldiers
        for foe in view.contacts
        if foe.status == "fit" and "medic" not in foe.role and own.weapon == "m16"
    }
    shots = [
        (prospect.odds.hit, *pair)
        for pair, prospect in prospects.items()
        if prospect.odds and not prospect.why and prospect.exposed < 0.9
    ]
    return max(shots, default=(0, -1, -1))


def photograph(moment: filming.Moment) -> pygame.Surface:
    """With the best shot's man selected, and the mouse on his target."""
    match = filming.start(moment.seed)
    while match.tick < moment.tick:
        match.step()
    odds, own, foe = best_shot(match)
    film = filming.Filming(moment, SIZE)
    film.play_to(moment.tick - 0.1)
    picture = film.photograph()
    if odds:
        film.battle.selection.choose([own])
        picture = film.photograph(film.battle.frame.men[foe].pixel)
    film.close()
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
    parser.add_argument("--seeds", type=int, nargs="+", default=filming.SEEDS)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "docs/images/battle.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("DEFILADE_HOME", home)
        best = max(moment for seed in options.seeds for moment in filming.moments(seed))
        save(photograph(best), options.output)
    print(f"{options.output}: seed {best.seed}, tick {best.tick}, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
