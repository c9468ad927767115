"""Makes docs/images/battle.webp: a few seconds of the running game, in the scene of staging.py."""

import argparse
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from tools.generators import staging

SIZE = (1280, 720)
RATE = 12  # frames a second
FIRST, LAST = staging.CROSS - 2, staging.CROSS + 30  # ticks
FADE = 4  # frames in which the end dissolves into the beginning
LARGEST = 3_000_000  # bytes


def film(seed: int) -> list[Image.Image]:
    setup = staging.load()
    stage, step = staging.Stage(setup, seed, SIZE), 1 / RATE / setup.content.rules.time.tick
    frames: list[Image.Image] = []
    while (frame := FIRST + len(frames) * step) < LAST:
        stage.play_to(frame)
        picture = stage.photograph(frames=1 if frames else 8)
        frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(picture, "RGB")))
    stage.close()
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
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "docs/images/battle.webp")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("DEFILADE_HOME", home)
        frames = film(options.seed)
    save(frames, options.output)
    print(f"{options.output}: {len(frames)} frames, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
