"""Country made from a seed, laid out for a fair fight.

A seed gives the same map on every machine, so tiles are decided by + − × ÷ sqrt, stable sorts and uniform draws only.
"""

from defilade.content.battlemap import BattleMap
from defilade.content.catalogue import Content
from defilade.content.generator import farms, fight, growth, land, places, tracks, works
from defilade.content.generator.countries import COUNTRIES
from defilade.content.generator.sheet import Sheet
from defilade.content.generator.turning import Turn
from defilade.content.limits import MOST_TILES_A_SIDE, SMALLEST_BATTLE
from defilade.errors import DefiladeError
from defilade.rules.stream import Stream

__all__ = ["DEFAULT_SIZE", "generate"]

DEFAULT_SIZE = (160, 120)


def generate(width: int, height: int, seed: int, content: Content) -> BattleMap:
    """Sizes are in tiles. Seeds that follow one another give different kinds of country."""
    if min(width, height) < SMALLEST_BATTLE or max(width, height) > MOST_TILES_A_SIDE:
        raise DefiladeError(
            f"A map cannot be {width}x{height}. Make each side {SMALLEST_BATTLE} to {MOST_TILES_A_SIDE} tiles long."
        )
    rng = Stream([abs(seed), int(seed < 0)])
    turn = Turn.choose(width, height, rng)
    sheet = Sheet(*turn.size, COUNTRIES[seed % len(COUNTRIES)], rng, content)
    land.run_water(sheet)
    land.raise_hills(sheet)
    places.choose_sites(sheet)
    land.settle(sheet)
    tracks.lay_tracks(sheet)
    for site in sheet.sites:
        places.build(sheet, site)
    works.dig_old_lines(sheet)
    farms.lay_paddies(sheet)
    growth.plant(sheet)
    works.shell(sheet)
    return turn.finish(sheet, *fight.arrange(sheet))
