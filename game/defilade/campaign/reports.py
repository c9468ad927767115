"""How a tour stands, for the window and the command line."""

from typing import get_args

from defilade.campaign import honours, province, squads
from defilade.campaign.tour import Entry, Man, News, Tour


def status_of(tour: Tour, man: Man) -> str:
    """A fit man is `resting` if the plan that stands leaves him behind."""
    if man.status != "ready" or tour.finished:
        return man.status
    going = tour.squads[man.squad].mission is not None and any(it.man is man for it in squads.line_up(tour, man.squad))
    return "ready" if going else "resting"


def news_of(tour: Tour, stage: int) -> list[tuple[Man, Entry]]:
    """What happened to whom, the gravest first. `stage` counts from 1."""
    news = [(man, it) for man in tour.men for it in man.diary if it.stage == stage and it.news != "battle"]
    return sorted(news, key=lambda it: get_args(News).index(it[1].news))


def summary(tour: Tour) -> dict[str, object]:
    """The JSON of `defilade campaign`. Its keys are public."""
    return {
        "campaign": tour.id,
        "side": tour.side,
        "seed": tour.seed,
        "stage": tour.stage,
        "stages": len(tour.campaign.stages),
        "finished": tour.finished,
        "ending": province.ending(tour).name if tour.finished else None,
        "prestige": tour.prestige,
        "hash": tour.hash(),
        "men": [
            {
                "id": man.id, "name": man.full_name, "rank": honours.rank_of(tour, man).name,
                "status": status_of(tour, man), "joined": man.joined, "battles": man.counts.get("battles", 0),
                "level": man.level, "hit_points": man.hit_points, "stamina": man.stamina,
            }
            for man in tour.men
        ],
        "battles": [{"stage": it.stage, "won": tour.has_won(it), "name": it.name} for it in tour.battles],
    }  # fmt: skip
