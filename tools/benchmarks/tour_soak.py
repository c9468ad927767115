"""Play tours by random choices and random orders: python -m tools.benchmarks.tour_soak [--tours 20] [--first 0]

Each follows from its number alone. Battles are cut short by a withdrawal, and the tour goes through its file after each
plan and in the middle of each battle. A run that is stopped resumes.
"""

import argparse
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, get_args

from defilade.campaign import fighting, grid, planning, reports, stages
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile
from defilade.campaign.tour import Tour
from defilade.content.loading import load_content
from defilade.errors import DefiladeError
from defilade.rules.bodies import BodyName
from defilade.rules.definition import SIDES
from defilade.rules.ruleset import Preset
from defilade.sim.interface.orders import Withdraw
from tools.benchmarks.invariants import Invariants
from tools.benchmarks.soak import Broken, command, watched

_BRIEF = {"campaign_rules.standard.map": [64, 64], "rules.withdrawal.longest": 20, "rules.aircraft.delay": 5}


def any_choice(tour: Tour, dice: Random) -> None:
    squad, offer, man = dice.randrange(len(tour.squads)), dice.randrange(len(tour.offers)), dice.choice(tour.men)
    choices = [
        (planning.send, squad, dice.choice((None, offer, offer))), (planning.lead, offer),
        (planning.choose_ground, offer, dice.randrange(9)), (planning.order_replacements, squad, dice.randrange(4)),
        (planning.order_commission, squad, dice.random() < 0.7), (planning.transfer, man, squad),
        *((planning.order_supply, squad, it, dice.random() < 0.7) for it in planning.supplies_on_offer(tour)),
    ]  # fmt: skip
    choice, *arguments = dice.choice(choices)
    choice(tour, *arguments)


def reopened(file: CampaignFile) -> CampaignFile:
    file.write()
    if (again := CampaignFile.open(file.path)).tour.hash() != file.tour.hash():
        raise Broken("writing and reading changes the tour")
    return again


def fight(file: CampaignFile, offer: int, seconds: int, dice: Random) -> CampaignFile:
    level = dice.choice((None, "regular"))
    if not (match := fighting.resume(file.tour, offer, level, None)):
        raise Broken(file.tour.offers[offer].called_off)
    invariants, side, last = Invariants(match.view(None)), file.tour.side, dice.randint(2, 4 * seconds)
    while not match.result:
        if match.tick and dice.random() < 0.1:
            command(match, side, len(match.view(None).soldiers), dice)
        if match.tick == last:
            file.battles[offer], hashed = match.saved(), match.hash()
            file = reopened(file)
            if (match := fighting.resume(file.tour, offer, level, file.battles[offer])).hash() != hashed:
                raise Broken("the battle differs after the file is opened again")
            match.order(dice.choice(SIDES), Withdraw())
        deployed = () if match.tick else tuple(match.bots)
        match.step()
        for fault in invariants.faults(match.view(None), deployed):
            raise Broken(f"tick {match.tick}: {fault}")
    file.tour.offers[offer].outcome = fighting.outcome_of(file.tour, offer, match)
    return file


def soak(number: int, seconds: int) -> dict[str, Any]:
    dice = Random(number)
    rules = {"rules.preset": dice.choice(("full", *get_args(Preset))), "rules.body": dice.choice(get_args(BodyName))}
    content = load_content(["winter"] * (number % 4 == 3), _BRIEF | rules)
    with tempfile.TemporaryDirectory() as folder:
        file = CampaignFile.create(Path(folder, "soak"), new_tour(content, None, dice.choice(SIDES), number))
        while not file.tour.finished:
            for _ in range(12):
                with suppress(DefiladeError):
                    any_choice(file.tour, dice)
                planning.steer(dice.choice(file.tour.men), dice.choice(grid.CELLS))
            stages.set_out(file.tour)
            file = reopened(file)
            for offer in stages.pending(file.tour):
                file = fight(file, offer, seconds, dice)
            stages.close(file.tour)
            reports.summary(file.tour)
    return {"battles": len(file.tour.battles), "hit": sum(man.counts.get("wounds", 0) for man in file.tour.men)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=20)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seconds", type=int, default=90, help="the most that a battle lasts before a side withdraws")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    cases = [(number, options.seconds) for number in range(options.first, options.first + options.tours)]
    outcomes = watched("tour-soak", soak, cases, options.jobs)
    faults = [f"Tour {case[0]}, {it['fault']}: {it['why']}" for case, it in outcomes.items() if "fault" in it]
    battles, hit = (sum(it.get(key, 0) for it in outcomes.values()) for key in ("battles", "hit"))
    print(*faults, f"{len(faults)} faults in {len(outcomes)} tours, of {battles} battles and {hit} wounds.", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
