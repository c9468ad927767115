"""Making a playtester's changes to a battle."""

from dataclasses import replace
from functools import partial

from defilade.content.catalogue import Content
from defilade.content.loading import with_settings
from defilade.errors import DefiladeError
from defilade.rules import chance
from defilade.rules.definition import SIDES
from defilade.sim import snapshots
from defilade.sim.interface.edits import ChangeRules, Edit, Place, Shift
from defilade.sim.state.components import Health, Member, SideState, UnitState
from defilade.sim.state.kit import weigh
from defilade.sim.state.world import World
from defilade.sim.systems import arrivals
from defilade.sim.systems.casualties import drop_orders
from defilade.sim.systems.posture import interrupt, settle
from defilade.terrain.ground import Ground


def apply(world: World, edit: Edit) -> World:
    """Returns the world to go on with. A refused edit raises DefiladeError and changes nothing."""
    if isinstance(edit, Shift):
        if edit.man not in world.men:
            raise DefiladeError(f"There is no man {edit.man}.")
        man, place = world.men[edit.man], arrivals.places_for(world, 1, edit.to, edit.man)[0]
        drop_orders(world, man)
        man.move_to(place)
        man.stir(world.tick, fresh_rolls=True)
        man.duty.facing = edit.facing or man.duty.facing
        if man.fit:
            settle(world, man)
            interrupt(world, man)
        return world
    if isinstance(edit, Place):
        _place(world, edit)
        return world
    changed = _change_rules(world, edit)
    changed.journal, changed.events = world.journal, world.events
    return changed


def _place(world: World, edit: Place) -> None:
    if edit.role not in world.content.roles:
        raise DefiladeError(f"There is no role called {edit.role!r}. `defilade list roles` shows them.")
    unit = next((it for it in world.units if it.side == edit.side and it.name.lower() == edit.unit.lower()), None)
    if edit.unit and unit is None:
        raise DefiladeError(f"The {edit.side} side has no unit called {edit.unit!r}.")
    arrivals.check_room(world, edit.count)
    places, number = arrivals.places_for(world, edit.count, edit.at), len(world.actors)
    if unit is None:
        unit = UnitState(
            len(world.units), f"Extra {number}", edit.side, world.content.roles[edit.role].name, 0, None, [], number
        )
        world.add_unit(unit)
    facing = edit.facing or next(zone.centre for zone in world.setup.map.layout.zones if zone.side != edit.side)
    if world.state.result:  # the fight goes on
        world.state.result, world.state.accomplished = None, None
        world.state.sides = {side: SideState() for side in SIDES}
        for each in world.units:
            each.way_out = None
    arrivals.join(world, unit, [edit.role] * edit.count, places, facing)


def _change_rules(world: World, edit: ChangeRules) -> World:
    content, before = with_settings(world.setup.content, edit.settings), world.setup.content
    if content.rules.time != before.rules.time:
        raise DefiladeError("The length of a tick or a beat cannot change during a battle. Start again with it.")
    setup, ground = replace(world.written, content=content), world.ground
    if any(content.terrain[name] != before.terrain[name] for name in setup.map.legend):
        ground = Ground(setup.map.shapes(content.terrain))
        if any(ground.pace(*man.at) <= 0 for man in world.actors):
            raise DefiladeError("That would leave a man inside impassable terrain. Start again with it.")
    refit = partial(_change_body, content, world.state.seed) if content.rules.body != before.rules.body else None
    changed = snapshots.restore(setup, ground, snapshots.take(world), refit)
    for man in changed.men.values():
        weigh(changed, man)
    return changed


def _change_body(content: Content, seed: int, parts: snapshots.Parts) -> None:
    body, member, health = content.rules.bodies.named(content.rules.body), parts[Member], parts[Health]
    first, second = (chance.roll(seed, 0, member.id, purpose) for purpose in ("body", "stamina"))
    vitals = body.fresh(member.profile.endurance, content.roles[member.profile.role].experience, (first, second))
    body.carry_over(vitals, health.vitals)
    # A man who is down with an empty pool would die of the first drop.
    parts[Health] = replace(health, vitals=vitals, bleeding=health.bleeding if vitals.hit_points else 0.0)
