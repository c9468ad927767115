"""A small, harmless battle on open ground, so that these tests hold however the rules and the AI are tuned."""

import pytest

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="48" height="32" tilewidth="32" tileheight="32">
 <layer id="1" name="terrain" width="48" height="32"><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="fight">
  <object id="1" name="Flag" type="objective" x="256" y="640" width="256" height="256"/>
 </objectgroup>
</map>
"""
SCENARIO = """
[rules]
modules = { suppression = false, command = false, melee = false, subduing = false, fatigue = false }
check = { outstanding = 1000 }
bodies = { stamina = { extra = "1000" } }
winning = { hold = 2 }
will = { base = 100, loss = 0, wound = 0 }
wounds = { crippling = 1000 }

[roles.sentry]
extends = "vc-rifleman"
skills = { fieldcraft = "unskilled" }

[roles.pioneer]
extends = "us-corporal"
radio = true
explosives = { frag = 2, smoke = 2, flare = 2, claymore = 1, stakes = 1 }

[units.patrol]
name = "Patrol"
men = ["pioneer", "us-rifleman", "us-rifleman"]

[scenarios.range]
name = "The range"
map = "range.tmx"
defender = "red"

[scenarios.range.blue]
faction = "us"
mission = "Take the flag"
mortars = 1
units = [{ unit = "patrol", at = [24, 20], facing = [44, 20] }, { unit = "patrol", at = [10, 24], facing = [44, 20] }]

[scenarios.range.red]
faction = "vc"
units = [{ unit = "sentry", name = "Sentry", at = [42, 20], facing = [24, 20] }]
script = [
    { order = { kind = "standing", unit = "Sentry", fire = "hold" } },
    { order = { kind = "halt", unit = "Sentry" } },
    { order = { kind = "stance", unit = "Sentry", stance = "standing" } },
]
"""


@pytest.fixture(scope="session")
def range_mod(tmp_path_factory):
    folder = tmp_path_factory.mktemp("range")
    (folder / "mod.toml").write_text('name = "Range"\nversion = "1"\nformat = 1\n')
    (folder / "range.toml").write_text(SCENARIO)
    (folder / "range.tmx").write_text(MAP.format(cells=",".join("0" * (48 * 32))))
    return folder
