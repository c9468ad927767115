"""What a map of ten times the area costs to load: from its Tiled file to a battle that has fought its first tick.

    python -m tools.benchmarks.loading

The first tick counts, since the AI reads the ground in it. Each figure is the mean over a generated map of each kind of
country. Time is the least processor time of three loads, and memory the peak of what is allocated, arrays included.
"""

import argparse
import gc
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from defilade import Battle, load_content
from defilade.content.catalogue import Content
from defilade.content.generator import generate
from defilade.content.generator.countries import COUNTRIES
from defilade.content.limits import MB
from defilade.content.tiled.writing import write_map
from tools.benchmarks import bench

PAIRS = (((100, 64), (320, 200)), ((320, 320), (1024, 1000)))  # tiles; the last is all but the largest allowed
MOST = 12


def load(path: Path, content: Content) -> float:
    gc.collect()
    started = time.process_time()
    Battle.start(path, content).step()
    return time.process_time() - started


def measure(size: tuple[int, int], seed: int, content: Content) -> tuple[float, float]:
    """Seconds and MB."""
    with tempfile.TemporaryDirectory() as folder:
        write_map(path := Path(folder) / "map.tmx", generate(*size, seed, content))
        seconds = min(load(path, content) for _ in range(3))
        tracemalloc.start()
        load(path, content)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return seconds, peak / MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--maps", type=int, default=len(COUNTRIES), help="of each size")
    seeds, content, rows = range(parser.parse_args().maps), load_content(), []
    for pair in PAIRS:
        small, large = ([measure(size, seed, content) for seed in seeds] for size in pair)
        sizes = " to ".join(f"{width}×{height}" for width, height in pair)
        for index, (what, unit) in enumerate((("Time", "s"), ("Memory", "MB"))):
            less, more = (sum(figures[index] for figures in maps) / len(seeds) for maps in (small, large))
            worst = max(big[index] / little[index] for little, big in zip(small, large, strict=True))
            measured = f"{more / less:.1f}× ({less:.3g} to {more:.3g} {unit}; the worst map {worst:.1f}×)"
            rows.append((f"{what}, {sizes}", f"at most {MOST}×", measured, more <= MOST * less))
    return 0 if bench.table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
