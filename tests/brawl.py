"""A short, violent battle that reaches most of the rules, and ways to look into its files."""

import json
import zipfile

import numpy as np
import zstandard

from defilade.content.battlemap import BattleMap, Layout, Objective, Placement, Zone
from defilade.content.tiled.writing import write_map

SCENARIO = """
[rules]
preset = "full"
winning = { hold = 600 }

[roles.pioneer]
extends = "us-sergeant"
radio = true
explosives = { frag = 2, smoke = 2, flare = 2, claymore = 1 }

[units.storm]
name = "Storm"
men = ["pioneer", "us-gunner", "us-grenadier", "us-medic", "us-rifleman", "us-rifleman"]

[scenarios.brawl]
name = "Brawl"
map = "brawl.tmx"
light = "dusk"
minutes = 0.5
losses = 1.0

[scenarios.brawl.blue]
faction = "us"
mortars = 1
units = [{ unit = "storm", name = "Storm" }, { unit = "us-rifle-team", name = "Wave" }]
script = [
    { order = { kind = "call-mortars", unit = "Storm", at = [70, 24] } },
    { order = { kind = "throw", unit = "Wave", explosive = "smoke", at = [30, 4] } },
    { order = { kind = "throw", unit = "Storm", explosive = "flare", at = [45, 24] }, when = "idle", wait = 4 },
    { order = { kind = "throw", unit = "Storm", explosive = "frag", at = [50, 20] }, when = "idle" },
    { order = { kind = "assault", unit = "Wave", to = [64, 24] }, wait = 3 },
]

[scenarios.brawl.red]
faction = "vc"
units = [{ unit = "vc-squad" }]
"""


def write_brawl(folder):
    legend = ("grass", "mud", "wall")
    kinds = np.zeros((24, 40), np.uint8)
    kinds[:, 14:22], kinds[6:12, 28] = 1, 2
    layout = Layout(
        zones=(Zone(side="blue", x=10, y=8, width=14, height=32), Zone(side="red", x=52, y=8, width=14, height=32)),
        objectives=(Objective(name="Middle", x=34, y=18, width=12, height=12),),
        traps=(Placement(side="red", id="tripwire", at=(34, 28)), Placement(side="blue", id="claymore", at=(46, 24))),
    )
    write_map(folder / "brawl.tmx", BattleMap(legend, "grass", kinds, np.zeros(kinds.shape, np.float32), layout))
    (folder / "brawl.toml").write_text(SCENARIO)
    return folder / "brawl.toml"


def fight(match, until=None):
    while not match.result and match.tick != until:
        match.step()
    return match


def alter(path, name, change):
    """Rewrite one member of a save or a replay. `change` edits its JSON in place, or returns new bytes."""
    with zipfile.ZipFile(path) as file:
        members = {entry: file.read(entry) for entry in file.namelist()}
    packed = name != "header.json"
    entry = name + ".zst" * packed
    data = zstandard.decompress(members[entry]) if packed else members[entry]
    if name.endswith(".json"):
        change(parsed := json.loads(data))
        data = json.dumps(parsed).encode()
    else:
        data = change(data)
    members[entry] = zstandard.compress(data) if packed else data
    with zipfile.ZipFile(path, "w") as file:
        for entry, data in members.items():
            file.writestr(entry, data)
