"""Writes a small save and replay of today's format into tests/records/fixtures, with what they should show.

Run it once for each new format. The files of a released format are never written again: they stand for players' own.
The battle is that of the tests' stored mod, which has tile art of its own and gives every kind of order.
"""

import json
from dataclasses import replace
from pathlib import Path

from defilade.battle import Match
from defilade.content.catalogue import Setup
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.records.archive import FORMAT
from defilade.sim.interface.edits import ChangeRules, Place, Shift

TESTS = Path(__file__).resolve().parents[2] / "tests"
AFOOT = {"smoke", "flare", "mortars", "trap"}  # the save is made when it has all of these to hold, and a casualty


def keepsake() -> Setup:
    """Without the path that its map has on this machine."""
    setup = load_setup("keepsake", load_content([TESTS / "content" / "fixtures" / "mod-1"]))
    scenario = setup.scenario.model_copy(update={"map": "keepsake.tmx"})
    content = setup.content.model_copy(update={"scenarios": setup.content.scenarios | {"keepsake": scenario}})
    return replace(setup, content=content, scenario=scenario)


def facts(match: Match) -> dict[str, object]:
    men = [[man.profile.name, man.status, man.x, man.y] for man in match.view(None).soldiers]
    return {"tick": match.tick, "men": men}


def is_eventful(match: Match) -> bool:
    view = match.view(None)
    return {thing.kind for thing in view.things} >= AFOOT and any(man.status != "fit" for man in view.soldiers)


def main() -> None:
    stem = TESTS / "records" / "fixtures" / f"format-{FORMAT}"
    match = Match.start(keepsake(), 1, record=True)
    match.step()
    match.edit(ChangeRules(settings={"weapons.m16.magazine": 35}))
    match.edit(Place(side="blue", role="us-medic", at=(12, 12)))
    match.edit(Shift(man=1, to=(18, 16)))
    while not is_eventful(match):
        if match.result:
            raise SystemExit(f"The battle never had a casualty and all of {AFOOT} at once. Try another seed.")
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
