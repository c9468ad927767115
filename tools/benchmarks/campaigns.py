"""Measures whole tours: python -m tools.benchmarks.campaigns [SIDE...] [--tours 30]

`regular` makes the choices and leads both sides. Afterwards each squad, with its wounded mended, meets the same men as
they were on their first day, on one generated map from each end. Tune on seeds below 1000, and report on the default
ones. An interrupted run resumes.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from statistics import mean
from typing import Any

from defilade.battle import Match
from defilade.campaign import fighting, honours, province, squads
from defilade.campaign.forces import Muster
from defilade.campaign.recruits import recruit
from defilade.campaign.starting import new_tour
from defilade.campaign.tour import Tour
from defilade.content.forces import Person
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.skirmish import Site, Skirmish
from defilade.rules.definition import SIDES, Side, enemy_of
from tools.benchmarks import bench

_LEARNT = ("attributes", "skills", "stamina", "squares", "level", "title", "deed", "fears", "home_terrain")
Row = tuple[str, str, str, bool]
content = cache(load_content)


def play(case: bench.Case) -> dict[str, Any]:
    tour = new_tour(content(), None, case[0], int(case[1]))
    while not tour.finished:
        fighting.fight_stage(tour)
    first, fought = [man for man in tour.men if not man.joined], [man for man in tour.men if man.counts]
    return {
        "battles": [(it.stage, tour.has_won(it), it.operation or it.scenario) for it in tour.battles],
        "first": Counter(man.status for man in first),
        "fought": len(fought),
        "marks": Counter(mark for man in fought for mark in marks_of(tour, man)),
        "ending": province.ending(tour).name,
        "enemy": tour.enemy_level,
        "duels": [duel(tour, squad, side) for squad in range(len(tour.squads)) for side in SIDES],
    }


def marks_of(tour: Tour, man: Any) -> list[str]:
    skilled = any(it.news == "skill" and "home" not in it.text for it in man.diary)
    others = {"stain": man.counts.get("stains"), "commission": man.commissions, "home terrain": man.home_terrain}
    others |= {"skill": skilled} | {
        news: any(it.news == news for it in man.diary) for news in ("promoted", "freed", "died")
    }
    return [
        *(f"deed {man.deed}",) * bool(man.deed), *(f"title {man.title}",) * bool(man.title),
        *(f"scar {fear}" for fear in man.fears), *(f"medal {medal}" for medal in man.medals),
        *(f"other {name}" for name, has in others.items() if has),
    ]  # fmt: skip


def duel(tour: Tour, squad: int, side: Side) -> bool | None:
    """Whether the veterans win from that side. Neither has any supplies."""
    veterans = tour.model_copy(update={"men": [man.model_copy() for man in tour.men]})
    veterans.squads = [it.model_copy(update={"supplies": []}) for it in tour.squads]
    for man in squads.members(veterans, squad):
        man.status = "ready"
    if not (posted := squads.line_up(veterans, squad)):
        return None
    recruits = veterans.model_copy(update={"men": list(veterans.men)})
    for _, man in posted:
        new = recruit(tour, man.id, *man.enlisted_as, Person())
        recruits.men[man.id] = man.model_copy(update={field: getattr(new, field) for field in _LEARNT})
    seed, preset = tour.seed * len(tour.squads) + squad, tour.content.rules.preset
    skirmish = Skirmish(Site("Duel", "", ""), dict.fromkeys(SIDES, tour.faction), preset, mission="meeting")
    setup = skirmish.setup(tour.content, generate(*tour.rules.map, seed, tour.content))
    muster, forces = Muster(setup.content), {}
    for each, men in ((side, veterans), (enemy_of(side), recruits)):
        units = tuple(muster.as_squads(men, muster.teams(men, squad)))
        forces[each] = setup.scenario.force(each).model_copy(update={"units": units})
    setup = replace(setup, content=muster.content(), scenario=setup.scenario.model_copy(update=forces))
    fighting.fight(match := Match.start(setup, seed, dict.fromkeys(SIDES, "regular")))
    return match.result.winner == side


def share(flags: list[bool]) -> float:
    return sum(flags) / max(1, len(flags))


def rows_of(side: Side, tours: list[dict[str, Any]]) -> list[Row]:
    battles = [won for tour in tours for _, won, _ in tour["battles"]]
    first = total(tours, "first")
    alive, missing = 1 - first["dead"] / first.total(), first["missing"] / first.total()
    after: dict[bool, list[bool]] = {True: [], False: []}
    for tour in tours:
        for stage, success, _ in tour["battles"]:
            if before := [won for at, won, _ in tour["battles"] if at == stage - 1]:
                after[share(before) > 0.5].append(success)
    duels = [won for tour in tours for won in tour["duels"] if won is not None]
    won, beaten, lost_then, won_then = map(share, (battles, duels, after[False], after[True]))
    survival = f"{alive:.1%}, or {alive - missing:.1%} without the missing"
    streaks = f"{lost_then:.1%} and {won_then:.1%}"
    rows = [
        ("battles won", "35 to 65%", f"{won:.1%} of {len(battles)}", 0.35 <= won <= 0.65),
        ("first men alive", "55 to 85%", survival, 0.55 <= alive - missing <= alive <= 0.85),
        ("wins after a lost stage and a won one", "within 20 points", streaks, abs(lost_then - won_then) <= 0.2),
        ("veterans beat recruits", "60 to 85%", f"{beaten:.1%} of {len(duels)}", 0.6 <= beaten <= 0.85),
        *mark_rows(side, tours),
    ]
    return [(f"{side}: {what}", *rest) for what, *rest in rows]


def total(tours: list[dict[str, Any]], key: str) -> Counter[str]:
    return sum((Counter(tour[key]) for tour in tours), Counter())


def mark_rows(side: Side, tours: list[dict[str, Any]]) -> Iterator[Row]:
    tour, men, counts = new_tour(content(), None, side, 0), sum(it["fought"] for it in tours), total(tours, "marks")
    rules, medals = tour.rules, honours.medals_of(tour)
    kinds = {"deed": rules.deeds, "title": rules.grid.titles, "scar": rules.strain.fears, "medal": medals}
    for kind, table in kinds.items():
        found = {it.name: counts[f"{kind} {id_}"] for id_, it in table.items()}
        shares = ", ".join(f"{name} {count / men:.1%}" for name, count in found.items())
        yield f"{kind}s, of {men} men", "none never or always", shares, all(0 < it < men for it in found.values())
    others = {mark.removeprefix("other "): count for mark, count in counts.items() if mark.startswith("other")}
    yield "other marks", "", ", ".join(f"{mark} {count / men:.1%}" for mark, count in sorted(others.items())), True
    wins = defaultdict(list)
    for _, won, kind in (battle for it in tours for battle in it["battles"]):
        wins[kind].append(won)
    yield "wins", "", ", ".join(f"{kind} {share(it):.0%} of {len(it)}" for kind, it in sorted(wins.items())), True
    endings = ", ".join(f"{name} {count}" for name, count in Counter(it["ending"] for it in tours).most_common())
    yield "endings", "", f"{endings}; the enemy's level {mean(it['enemy'] for it in tours):.2f}", True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", help="blue, red")
    parser.add_argument("--tours", type=int, default=30)
    parser.add_argument("--first", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    sides, seeds = options.sides or SIDES, range(options.first, options.first + options.tours)
    results = bench.run("campaigns", play, [(side, seed) for seed in seeds for side in sides], options.jobs)
    sys.exit(not bench.table([row for side in sides for row in rows_of(side, [results[side, seed] for seed in seeds])]))


if __name__ == "__main__":
    main()
