"""Tours for tests: battles are made up, so that a whole tour takes a moment."""

from functools import cache
from random import Random

from brawl import write_brawl
from defilade.campaign import squads, stages
from defilade.campaign.starting import new_tour
from defilade.campaign.tour import Outcome, Part
from defilade.rules.definition import enemy_of
from field import content

LINKED = """
[campaigns.brawls]
name = "Brawls"
stages = [{ scenario = "brawl" }, { scenario = "brawl" }, { scenario = "brawl" }]
"""


def write_linked_mod(folder):
    """A campaign of three real battles, of half a minute each."""
    folder.mkdir()
    write_brawl(folder)
    (folder / "mod.toml").write_text('name = "brawls"\nversion = "1"\nformat = 1\n')
    (folder / "campaign.toml").write_text(LINKED)
    return folder


@cache
def _maps():
    return new_tour(content(preset="full"), "province", "blue", 0).maps


def begin(side="blue", seed=0, **settings):
    """`settings` are keys of the standard rules, with `__` for a dot."""
    keys = {f"campaign_rules.standard.{key.replace('__', '.')}": value for key, value in settings.items()}
    return stages.begin(content(keys, preset="full"), _maps(), "province", side, seed)


def part(man, job=None, fate="unhurt", counts=None, **keys):
    hit = fate != "unhurt"
    usual = {"battles": 1, "minutes": 5, "rounds": 20, "wounds" if hit else "unhurt": 1}
    plain = {"causes": {}, "minutes": {}, "weapon": "m16", "harm": 0.5 * hit}
    return Part(man=man.id, job=job or man.job, fate=fate, counts=usual | (counts or {}), **plain | keys)


def play_stage(tour, won=True, parts=None, **keys):
    """Each battle goes alike. `parts` takes a man, and gives the keys of his part."""
    stages.set_out(tour)
    for offer in stages.pending(tour):
        posted = [it for squad in tour.offers[offer].squads for it in squads.line_up(tour, squad)]
        winner = tour.side if (won() if callable(won) else won) else enemy_of(tour.side)
        plain = {"grade": "clear", "reason": "", "minutes": 5, "goals": 1, "orderly": False}
        tour.offers[offer].outcome = Outcome(
            winner=winner, parts=[part(man, place.job, **(parts(man) if parts else {})) for place, man in posted],
            **plain | {"enemy_men": 10, "enemy_casualties": 3} | keys,
        )  # fmt: skip
    stages.close(tour)
    return tour


def play_any_stage(tour, dice: Random):
    def parts(_):
        fate = dice.choice(("unhurt",) * 5 + ("hurt", "down", "down", "taken", "dead"))
        counts = {counter: dice.randrange(4) for counter in ("saved", "carried", "pinned", "found", "downed", "throws")}
        return {"fate": fate, "counts": counts, "waited": dice.random() * 8, "minutes": {"jungle": 5}}

    return play_stage(tour, lambda: dice.random() < 0.5, parts)


def only(chosen, **keys):
    """For `parts`: these keys for one man."""
    return lambda man: keys if man is chosen else {}
