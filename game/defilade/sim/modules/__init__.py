"""The optional rules, one to a file, in the order that their entries run."""

from defilade.sim.modules import (
    adrenaline,
    aircraft,
    armour,
    backgrounds,
    casualty_care,
    clips,
    command,
    conditions,
    fatigue,
    first_aid,
    grenades,
    guard,
    house_rules,
    indirect_fire,
    luck,
    melee,
    mortars,
    mounts,
    overheating,
    pellets,
    penetration,
    personality,
    pushing,
    rifle_launchers,
    service,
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
        mounts,  # first, since later rules ask whether a shot is braced
        aircraft, conditions, backgrounds, traits,
        command, suppression, adrenaline, fatigue, tracks, subduing, will, teamwork,
        wounds, wound_tables, first_aid, casualty_care,
        armour, guard, luck, strength, personality, penetration, melee, grenades, mortars,
        traps, pushing, house_rules,
        overheating, pellets, clips, indirect_fire, rifle_launchers, service,
    )
)  # fmt: skip
