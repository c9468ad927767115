"""The optional rules, one to a file, in the order that their entries run."""

from defilade.sim.modules import (
    adrenaline,
    armour,
    backgrounds,
    casualty_care,
    command,
    conditions,
    fatigue,
    first_aid,
    grenades,
    guard,
    house_rules,
    luck,
    melee,
    mortars,
    penetration,
    personality,
    pushing,
    strength,
    subduing,
    suppression,
    teamwork,
    tracks,
    traits,
    traps,
    will,
    wound_tables,
    wounds,
)

MODULES = tuple(
    file.MODULE
    for file in (
        conditions, backgrounds, traits, command, suppression, adrenaline, fatigue, tracks, subduing, will, teamwork,
        wounds, wound_tables, first_aid, casualty_care,
        armour, guard, luck, strength, personality, penetration, melee, grenades, mortars,
        traps, pushing, house_rules,
    )
)  # fmt: skip
