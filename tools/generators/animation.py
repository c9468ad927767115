"""Makes docs/images/battle.webp: a few seconds of the running game, from the battle in filming.py."""

import argparse
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from tools.generators import filming

SIZE = (1600, 900)
RATE = 12  # frames a second
LENGTH = 32  # ticks
FADE = 4  # frames in which the end dissolves into the beginning
LARGEST = 3_000_000  # bytes


def liveliest(seed: int) -> tuple[float, filming.Moment]:
    """How lively the best stretch is, and its middle."""
    moments = list(filming.moments(seed))
    stretches = (moments[first : first + LENGTH] for first in range(len(moments) - LENGTH))
    return max((sum(moment.liveliness for moment in stretch), stretch[LENGTH // 2]) for stretch in stretches)


def record(middle: filming.Moment) -> list[Image.Image]:
    film = filming.Filming(middle, SIZE)
    first, step = middle.tick - LENGTH // 2, 1 / RATE / film.match.setup.content.rules.time.tick
    frames: list[Image.Image] = []
    while (frame := first + len(frames) * step) < first + LENGTH:
        film.play_to(frame)
        picture = film.photograph(frames=1 if frames else 8)
        frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(picture, "RGB")))
    film.close()
    return frames + [Image.blend(frames[-1], frames[0], share / (FADE + 1)) for share in range(1, FADE + 1)]


def save(frames: list[Image.Image], path: Path) -> None:
    """At the best quality that keeps the file small enough for a README."""
    for quality in (88, 80, 66, 50, 30):
        frames[0].save(
            path,
            save_all=True,
            append_images=frames[1:],
            duration=round(1000 / RATE),
            quality=quality,
            method=2,
            kmax=0,
        )
        if path.stat().st_size < LARGEST:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=filming.SEEDS)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "docs/images/battle.webp")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("DEFILADE_HOME", home)
        _, middle = max(map(liveliest, options.seeds))
        frames = record(middle)
    save(frames, options.output)
    print(f"{options.output}: seed {middle.seed}, round tick {middle.tick}, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
