"""Small mods and maps, written to disk."""

import os
import shutil
import subprocess
import textwrap
import zipfile

import numpy as np
import pytest

from defilade.content.battlemap import BattleMap, Layout
from defilade.content.problems import ContentError

LETTERS = {".": "grass", "#": "wall", "R": "rock", "~": "river", "T": "jungle", "H": "hut"}
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="the Tiled editor is not installed")


def write_mod(folder, toml="", manifest="", files=None):
    """`toml` becomes data.toml, whose line 1 is the first that is not blank."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mod.toml").write_text(f'name = "{folder.name}"\nversion = "1.0"\nformat = 1\n{manifest}')
    (folder / "data.toml").write_text(textwrap.dedent(toml).lstrip("\n"), "utf-8")
    for name, data in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(folder, prefix="", extra=None):
    path = folder.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, prefix + file.relative_to(folder).as_posix())
        for name, data in (extra or {}).items():
            archive.writestr(name, data)
    return path


def problems(action, *arguments, **keywords):
    with pytest.raises(ContentError) as caught:
        action(*arguments, **keywords)
    return caught.value.problems


def message(action, *arguments, **keywords):
    """Of the one mistake that there must be."""
    (problem,) = problems(action, *arguments, **keywords)
    return problem.message


def drawn_map(rows, **layout):
    names = [[LETTERS[letter] for letter in row] for row in rows]
    legend = tuple(sorted({"grass", *(name for row in names for name in row)}))
    kinds = np.array([[legend.index(name) for name in row] for row in names], np.uint8)
    return BattleMap(legend, "grass", kinds, np.zeros(kinds.shape, np.float32), Layout(**layout))


def tmx(body="", width=16, height=16, tileset='<tileset firstgid="1" source="terrain.tsx"/>', more=""):
    """With tiles of 16 pixels, so that 8 pixels are a metre. `body` starts on line 3."""
    return (
        f'<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16" {more}>\n'
        f"{tileset}\n{body}\n</map>"
    )


def layer(gids, name="ground", more=""):
    cells = ",".join(str(gid) for row in gids for gid in row)
    size = f'width="{len(gids[0])}" height="{len(gids)}"'
    return f'<layer name="{name}" {size} {more}><data encoding="csv">{cells}</data></layer>'


def thing(kind, place, shape="", **properties):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    return f'<objectgroup><object type="{kind}" {place}><properties>{listed}</properties>{shape}</object></objectgroup>'


def saved(folder, text, name="map.tmx"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def facts(battle_map):
    """Equal for equal maps."""
    grids = [(grid.dtype, grid.shape, grid.tobytes()) for grid in (battle_map.kinds, battle_map.elevation)]
    return battle_map.legend, battle_map.open_ground, grids, battle_map.layout, battle_map.art


def run_tiled(*command):
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, capture_output=True, check=True)
