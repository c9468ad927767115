"""Writes a campaign of today's format into tests/campaign/fixtures, with what it should show.

Run it once for each new format. The file of a released format is never written again: it stands for players' own.
"""

import json
from pathlib import Path

from defilade.campaign import fighting, reports, stages
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile, backup_of
from defilade.content.loading import load_content
from defilade.records.archive import FORMAT

PATH = Path(__file__).resolve().parents[2] / "tests" / "campaign" / "fixtures" / f"format-{FORMAT}.campaign"
STAGES = 4  # are done, and the next has one battle in progress and the others fought


def main() -> None:
    tour = new_tour(load_content(), "province", "red", 1)
    named = {id_: it.model_copy(update={"map": Path(it.map).name}) for id_, it in tour.content.scenarios.items()}
    tour.content = tour.content.model_copy(update={"scenarios": named})  # without the paths of this machine
    while tour.stage < STAGES:
        fighting.fight_stage(tour)
    stages.set_out(tour)
    *others, last = stages.pending(tour)
    for offer in others:
        fighting.fight(match := fighting.start(tour, offer, fighting.DEPUTY))
        tour.offers[offer].outcome = fighting.outcome_of(tour, offer, match)
    match = fighting.start(tour, last, fighting.DEPUTY)
    fighting.fight(match, lambda: match.tick == 200)
    file = CampaignFile.create(PATH, tour)
    file.battles[last] = match.saved()
    file.write()
    backup_of(PATH).unlink()
    shown = {key: value for key, value in reports.summary(tour).items() if key != "hash"}
    PATH.with_suffix(".json").write_text(json.dumps(shown) + "\n")
    print(f"Wrote {PATH}")


if __name__ == "__main__":
    main()
