"""What sets the levels apart: what they think of, and how well. Their dice and their knowledge are the same.

The weights are in `levels.toml`. `tools/benchmarks/tuning.py` measures what each is worth, by self-play.
"""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any


@dataclass(frozen=True, slots=True)
class Difficulty:
    beats: int  # between its turns

    # Choosing ground.
    sloppiness: float  # how far chance sways its choice
    caution: float  # metres that it will go round to avoid one in the enemy's sight
    foresight: float  # seconds by which it means to be settled before the enemy comes; with none, it just attacks
    cover: float  # the worth of cover at a post, beside its field of fire
    concealment: float  # and of growth
    standoff: float  # metres from an objective's edge at which it likes to lie in wait
    expects: bool  # it keeps out of sight of the way that the enemy will come, before it has seen him
    places_each_man: bool  # rather than a team at a time
    tries: int  # posts that it tries out against the true lines of fire before it picks one
    trust: float  # the weight of that trial, beside the survey
    good_range: float  # metres past which a line of fire is worth less and less
    shelter: float  # the worth of cover in it
    wariness: float  # how much it shuns a place where its men have just fallen

    # Attacking.
    manoeuvres: bool  # it fixes with one team and flanks with another, and lets the fire work before it assaults
    waits: float  # seconds that it lies in wait for the enemy to come to it
    patience: float  # seconds that it lets the fire work
    fire_range: float  # metres at which it likes its base of fire
    piecemeal: float  # seconds between sending one team in and the next
    bounds_from: float  # metres beyond which it goes in by bounds, and not at a run
    foothold: float  # seconds with no enemy in sight after which it sends two men to lie low on an open objective

    # Defending.
    displaces: bool  # it moves a team that has been found
    shifts: float  # seconds without a target, while others fight, before a team moves to find one

    # Fire.
    ambush: float  # metres to which it lets an enemy come who has not seen it; with none, it fires at once
    volley: (
        float  # the share of its men with a good shot at which it springs an ambush; with none, it leaves it to them
    )
    blind_fire: float  # metres out to which it fires at where an enemy was seen
    concentrates: bool  # it turns a team's fire on one man
    aims: bool  # it calls for aimed shots when there is time
    pushes: float  # metres within which men with will to spare push
    spare_will: float  # that they keep above being shaken
    uses_support: bool  # smoke, grenades, mortars, traps and flares


def _read() -> dict[str, Difficulty]:
    """Each level has the weights of the one before it, but for those that it gives."""
    levels, weights = {}, dict[str, Any]()
    for name, own in tomllib.loads(files("defilade.ai").joinpath("levels.toml").read_text("utf-8")).items():
        weights |= own
        levels[name] = Difficulty(**weights)
    return levels


DIFFICULTIES = _read()
