"""How long the real command takes to refuse input past each limit, by the wall clock, in 2 GB of address space.

    python -m tools.benchmarks.refusals

Each time includes starting Python. The mods and maps are those of the tests. It needs a Unix, for the cap.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.benchmarks import bench

sys.path.append(str(bench.ROOT / "tests"))

from brawl import alter
from content.samples import saved, write_mod, zipped
from content.test_limits import MAPS, MB, MODS, png_header

MOST_SECONDS, MOST_BYTES = 2.0, 2 * 2**30
FIXTURES = bench.ROOT / "tests" / "records" / "fixtures"
Excess = tuple[str, list[object], str]  # what it is, the command's arguments, and words that the refusal must have


def mods(folder: Path) -> Iterator[Excess]:
    for name, (toml, words) in MODS.items():
        yield f"Mod: {name}", ["sim", "hamlet", "--mod", write_mod(folder / name, toml)], words
    with zipfile.ZipFile(packed := zipped(mod := write_mod(folder / "large")), "a") as archive:
        archive.writestr("noise.wav", b"x")
        archive.filelist[-1].file_size = 513 * MB
    with (mod / "noise.wav").open("wb") as sparse:
        sparse.truncate(513 * MB)
    yield "Mod: large zip", ["check", packed], "512 MB"
    yield "Mod: large folder", ["check", mod], "512 MB"


def maps(folder: Path) -> Iterator[Excess]:
    (folder / "huge.png").write_bytes(png_header(30_000, 30_000))
    (folder / "big.png").write_bytes(png_header(4000, 4000))
    for name, (text, words) in MAPS.items():
        yield f"Map: {name}", ["sim", saved(folder, text())], words


def records(folder: Path) -> Iterator[Excess]:
    for kind, command in (("save", ["sim"]), ("replay", ["replay", "--verify"])):
        for name, member, change, words in (
            ("men", "header.json", lambda header: header.update(soldiers=4001), "limit is 4,000"),
            ("wide", "map/map.json", lambda field: field.update(width=1025), "limit is 1,024"),
            ("large", "map/art", lambda _: bytes(513 * MB), "512 MB"),
        ):
            path = shutil.copyfile(FIXTURES / f"format-1.{kind}", folder / f"{name}.{kind}")
            alter(path, member, change)
            yield f"{kind.title()}: {name}", [*command, path], words


def options(folder: Path) -> Iterator[Excess]:
    yield "--soldiers", ["sim", "hamlet", "--soldiers", 4001], "4,000"
    yield "--size", ["new", "map", folder / "new.tmx", "--size", "1025x16"], "1,024"
    yield "--set", ["sim", "hamlet", "--set", "ammunition.556.damage=101d6"], "at most 100 dice"


def run(arguments: list[object], folder: Path) -> subprocess.CompletedProcess[str]:
    """With bytecode, as an installed game has."""
    env = os.environ | {"DEFILADE_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.run(
        [sys.executable, "-m", "defilade", *map(str, arguments)], capture_output=True, text=True, check=False, env=env,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES)),
    )  # fmt: skip


def refuse(arguments: list[object], words: str, folder: Path) -> tuple[str, bool]:
    started = time.perf_counter()
    done = run(arguments, folder)
    seconds, said = time.perf_counter() - started, done.stdout + done.stderr
    if done.returncode != 1 or words not in said or "Traceback" in said:
        return f"exit {done.returncode}: {said[-200:]!r}", False
    return f"{seconds:.2f} s", seconds <= MOST_SECONDS


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for sound in (["sim", "hamlet", "--until-tick", 0], ["check", "hamlet"]):  # these write the bytecode
            run(sound, folder).check_returncode()
        rows = [
            (what, f"refused in {MOST_SECONDS:g} s", *refuse(arguments, words, folder))
            for excesses in (mods, maps, records, options)
            for what, arguments, words in excesses(folder)
        ]
    return 0 if bench.table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
