"""Compares every copy of a fact with a fresh value. conftest.py does so after every tick of every test."""

from defilade.sim.modules.rifle_launchers import RifleLauncher
from defilade.sim.state.soldier_table import COPIED

_DERIVED = ("weapon", "launches", "marksmanship", "weapon_columns", "impairment", "gauges", "ailing")


def stale(world):
    """What is out of date, as (actor, fact). Afterwards nothing is."""
    table, found = world.table, []
    table.refresh()
    rows = table.rows.copy()
    for actor in world.actors:
        kept = [getattr(actor, name, None) for name in _DERIVED]
        actor.set_vitals(actor.health.vitals)
        table.mark_dirty(actor)
        if actor.id in world.men:
            actor.set_guns(actor.kit.gun, actor.kit.other)
            found += [] if _load_is_true(world, actor) else [(actor.id, "load")]
        if kept != [getattr(actor, name, None) for name in _DERIVED]:
            found.append((actor.id, "derived"))
        if table.place_of(actor) != (*actor.at, world.ground.footing(*actor.at)):
            found.append((actor.id, "place"))
    table.refresh()
    if rows.tobytes() != table.rows.tobytes():
        found += [(int(row), name) for name in COPIED for row in (rows[name] != table.rows[name]).nonzero()[0]]
    return found


def _load_is_true(world, man):
    content, kit, load = world.content, man.kit, 0.0
    for gun in filter(None, (kit.gun, kit.other)):
        weapon = content.weapons[gun.weapon]
        load += weapon.weight + (gun.rounds + gun.spare) * content.ammunition[weapon.ammunition].weight
    load += sum(count * content.explosives[name].weight for name, count in kit.explosives.items())
    load += sum(content.armour[name].weight for name in man.profile.armour) * world.on.armour
    if launcher := content.weapons.get(content.weapons[content.roles[man.profile.role].weapon].launcher):
        rounds = max(0, launcher.magazine * (1 + launcher.spare) - man.part(RifleLauncher).fired)
        load += launcher.weight + rounds * content.ammunition[launcher.ammunition].weight
    return abs(kit.load - load) < 1e-6
