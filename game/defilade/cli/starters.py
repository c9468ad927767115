"""`new mod` and `new map`. Neither overwrites anything."""

import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from defilade import stopping
from defilade.cli.output import say
from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.catalogue import Content
from defilade.content.generator import generate
from defilade.content.limits import MOST_TILES_A_SIDE, SMALLEST_BATTLE
from defilade.content.loading import load_content
from defilade.content.mods.packages import BASE, FORMAT, MANIFEST
from defilade.content.tiled.writing import write_map
from defilade.drafts import all_or_none
from defilade.errors import DefiladeError
from defilade.lab.quoting import command_line
from defilade.records.writing import check_writable, write_file
from defilade.terrain.kinds import TILE

_WEAPONS = """\
# A new id adds a weapon. A known id, such as [weapons.m16], changes only the fields that you give.
# `defilade list weapons` shows the ids.

[weapons.fal]
extends = "m14"
name = "FN FAL"
magazine = 20
"""
_SCENARIO = """\
# Men to carry the new weapon, and a battle for them. Open {name}.tmx in Tiled to paint its map.

[roles.fal-rifleman]
extends = "us-rifleman"
weapon = "fal"

[units.fal-team]
name = "Rifle team"
men = ["us-corporal", "fal-rifleman", "fal-rifleman", "fal-rifleman"]

[scenarios.{name}]
name = "{title}"
map = "{name}.tmx"

[scenarios.{name}.blue]
faction = "us"
mission = "Take every objective"
units = [{{ unit = "fal-team" }}, {{ unit = "us-rifle-team" }}]

[scenarios.{name}.red]
faction = "vc"
mission = "Stop them"
units = [{{ unit = "vc-squad" }}]
"""


def new_mod(path: str) -> None:
    folder, content = Path(path), load_content()
    check_writable(folder / MANIFEST)
    try:
        taken = folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir())
    except OSError as error:
        raise DefiladeError(f"{path}: it cannot be used ({error.strerror}). Choose another place.") from None
    if taken:
        raise DefiladeError(f"{path}: this folder already holds files. Give a new or empty one.")
    name = "-".join(re.findall("[a-z0-9]+", folder.resolve().name.lower()))[:60] or "my-mod"
    if name == BASE or name in content.scenarios:
        name = f"my-{name}"
    battle_map = generate(96, 64, 1, content)
    files = {
        "weapons.toml": _WEAPONS,
        "scenario.toml": _SCENARIO.format(name=name, title=name.replace("-", " ").capitalize()),
        MANIFEST: f'name = "{name}"\nversion = "0.1"\nformat = {FORMAT}\n',
    }
    with stopping.deferred(), all_or_none(folder):
        write_map(folder / f"{name}.tmx", battle_map)
        for file, text in files.items():
            write_file(folder / file, text.encode())
    quoted = command_line([path])
    say(f"Made the mod {name}. Next:\n  defilade check {quoted}\n  defilade play {name} --mod {quoted}")


def new_map(path: str, size: str, seed: int | None, blank: bool, content: Content, mods: Sequence[str]) -> None:
    width, height = _read_size(size)
    if Path(path).suffix.lower() != ".tmx":
        raise DefiladeError(f"{path}: expected the name of a Tiled map. End it in .tmx.")
    if os.path.lexists(path):
        raise DefiladeError(f"{path}: there is already a file of that name. Choose another, or delete it.")
    check_writable(path)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    write_map(path, _blank(width, height, content) if blank else generate(width, height, seed, content))
    made = f"a blank {width}×{height} map" if blank else f"a {width}×{height} map from seed {seed}"
    words = [path, *(word for mod in mods for word in ("--mod", mod))]
    say(f"Made {made}. Open it in Tiled, or:\n  defilade play {command_line(words)}")


def _read_size(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,20})\s*[x×]\s*(\d{1,20})\s*", size.lower())
    if not found:
        raise DefiladeError(f"--size: expected WxH in tiles, such as 128x96, found {size!r}.")
    width, height = map(int, found.groups())
    if not SMALLEST_BATTLE <= min(width, height) <= max(width, height) <= MOST_TILES_A_SIDE:
        raise DefiladeError(f"--size: expected {SMALLEST_BATTLE} to {MOST_TILES_A_SIDE:,} tiles a side, found {size}.")
    return width, height


def _blank(columns: int, rows: int, content: Content) -> BattleMap:
    """With a zone at each end and an objective between them, for the modder to drag into place."""
    width, height, ground = columns * TILE, rows * TILE, content.rules.open_ground
    deep, across = min(columns // 5, 20) * TILE, min(columns // 4, rows // 4, 15) * TILE
    middle = Objective(
        name="Centre", x=(width - across) / 2, y=(height - across) / 2, width=across, height=across, round=True
    )
    zones = (
        Zone(side="blue", x=0, y=0, width=deep, height=height),
        Zone(side="red", x=width - deep, y=0, width=deep, height=height),
    )
    kinds, level = np.zeros((rows, columns), np.uint8), np.zeros((rows, columns), np.float32)
    return BattleMap((ground,), ground, kinds, level, Layout(zones=zones, objectives=(middle,)))
