"""Writes a small save and replay of today's format into tests/records/fixtures, with what they should show.

Run it once for each new format. The files of a released format are never written again: they stand for players' own.
"""

import json
from pathlib import Path

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.records.archive import FORMAT
from defilade.sim.edits import ChangeRules, Place

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "records" / "fixtures"


def facts(match: Match) -> dict[str, object]:
    men = [[man.profile.name, man.status, man.x, man.y] for man in match.view(None).soldiers]
    return {"tick": match.tick, "men": men}


def main() -> None:
    stem = FOLDER / f"format-{FORMAT}"
    match = Match.start(load_setup("hamlet", load_content()), 1, {"blue": "rush"}, soldiers=12, record=True)
    match.step()
    match.edit(ChangeRules(settings={"weapons.m16.magazine": 25}))
    match.edit(Place(side="blue", role="us-medic", at=match.setup.map.layout.zones[0].centre))
    while not match.result and not match.tally("blue").casualties:
        match.step()
    match.save(stem.with_suffix(".save"))
    saved = facts(match)
    while not match.result:
        match.step()
    match.save_replay(stem.with_suffix(".replay"))
    stem.with_suffix(".json").write_text(json.dumps({"save": saved, "end": facts(match)}) + "\n")
    print(f"Wrote {stem}.save, .replay and .json")


if __name__ == "__main__":
    main()
