"""Compares every copy of a fact with a fresh value. conftest.py does so after every tick of every test."""

from defilade.sim.crowd import COPIED

_DERIVED = ("weapon", "launches", "marksmanship", "weapon_columns", "impairment", "gauges", "ailing")


def stale(world):
    """What is out of date, as (man, fact). Afterwards nothing is."""
    table, found = world.crowd, []
    table.refresh()
    rows = table.table.copy()
    for man in world.men:
        kept = [getattr(man, name) for name in _DERIVED]
        man.set_vitals(man.health.vitals)
        man.set_guns(man.kit.gun, man.kit.other)
        table.touch(man)
        if kept != [getattr(man, name) for name in _DERIVED]:
            found.append((man.id, "derived"))
        if table.place_of(man) != (*man.at, world.ground.footing(*man.at)):
            found.append((man.id, "place"))
        if not _load_is_true(world, man):
            found.append((man.id, "load"))
    table.refresh()
    if rows.tobytes() != table.table.tobytes():
        found += [(int(row), name) for name in COPIED for row in (rows[name] != table.table[name]).nonzero()[0]]
    return found


def _load_is_true(world, man):
    """It may still count the rounds that he has fired since he last reloaded, and nothing else."""
    content, kit, least, fired = world.content, man.kit, 0.0, 0.0
    for gun in filter(None, (kit.gun, kit.other)):
        weapon = content.weapons[gun.weapon]
        each = content.ammunition[weapon.ammunition].weight
        least += weapon.weight + (gun.rounds + gun.spare) * each
        fired += max(0, weapon.magazine - gun.rounds) * each
    least += sum(count * content.explosives[name].weight for name, count in kit.explosives.items())
    least += sum(content.armour[name].weight for name in man.profile.armour) * world.on.armour
    return least - 1e-6 <= kit.load <= least + fired + 1e-6
