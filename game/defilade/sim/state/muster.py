"""A scenario's forces, made into men and put on the map."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import get_args

from defilade.content.catalogue import Content, Setup
from defilade.content.forces import Attribute, Person
from defilade.content.limits import MOST_SOLDIERS
from defilade.content.scenario import Deployment
from defilade.errors import DefiladeError
from defilade.rules import chance
from defilade.rules.definition import SIDES, Point, Side, enemy_of
from defilade.rules.dice import distribution
from defilade.sim.interface.views import Profile
from defilade.sim.state import components as parts
from defilade.sim.state.deployment import Group, deploy, zone_of
from defilade.sim.state.entities import Entities
from defilade.sim.state.persons import personalised
from defilade.terrain.ground import Ground, heading

_TEAMS = "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike Oscar Papa Romeo Sierra Tango"


def muster(setup: Setup, ground: Ground, seed: int, soldiers: int | None = None) -> tuple[Entities, parts.BattleState]:
    """`soldiers` sets the total of both sides, by repeating or cutting short their forces in proportion."""
    content, layout, entities = setup.content, setup.map.layout, Entities()
    holders = [objective.side for objective in layout.objectives]
    mortars = {side: setup.scenario.force(side).mortars for side in SIDES}
    state = parts.BattleState(seed, mortars, holders, {side: list(holders) for side in SIDES})
    forces = {
        side: [
            *setup.scenario.force(side).units,
            *(Deployment(unit=unit.id, name=unit.name, at=unit.at) for unit in layout.units if unit.side == side),
        ]
        for side in SIDES
    }
    sizes = _sizes(content, forces, soldiers)
    groups: list[Group] = []
    taken: list[Point] = []
    number = 0
    for side in SIDES:
        first, first_man = len(groups), number
        for deployment in cycle(forces[side]):
            if sizes[side] <= 0:
                break
            sizes[side] -= _enlist(content, side, deployment, deployment.unit, None, sizes[side], groups)
        _name(groups[first:])
        _strand(setup, ground, seed, groups[first:])
        deploy(setup, ground, seed, side, groups[first:], taken)
        persons: Iterator[Person] = iter(())
        for group in groups[first:]:
            if group.unit.parent is None:
                persons = iter(group.deployment.men if soldiers is None else ())
            for role, place in zip(group.roles, group.places, strict=True):
                nth, stranded = number - first_man, group.deployment.stranded
                made = soldier(setup, seed, number, nth, group.unit, role, place, group.facing, stranded)
                entities.add(*personalised(made, next(persons, None), content, seed))
                group.unit.men.append(number)
                number += 1
    for group in reversed(groups):  # a unit with no men of its own is led by the leader of the first under it
        unit = group.unit
        under = [other.unit for other in groups[unit.id :] if other.unit.parent == unit.id]
        unit.leader = unit.men[0] if unit.men else under[0].leader
        unit.rank = max((other.rank + 1 for other in under), default=0)
        entities.add(unit)
    for trap in layout.traps:
        way = heading(trap.at, zone_of(setup, enemy_of(trap.side)).centre)
        entities.add(parts.Trap(state.new_id(trap.side), trap.side, None, trap.id, ground.clamp(trap.at), way))
    return entities, state


def _strength(content: Content, unit: str) -> int:
    if unit not in content.units:
        return 1
    return len(content.units[unit].men) + sum(_strength(content, under) for under in content.units[unit].units)


def _sizes(content: Content, forces: dict[Side, list[Deployment]], soldiers: int | None) -> dict[Side, int]:
    blue, red = (sum(_strength(content, deployment.unit) for deployment in forces[side]) for side in SIDES)
    if not blue or not red:
        raise DefiladeError(f"The {'red' if blue else 'blue'} side has no men. Give it `units` in the scenario.")
    total = blue + red if soldiers is None else soldiers
    if not 2 <= total <= MOST_SOLDIERS:
        raise DefiladeError(f"A battle takes 2 to {MOST_SOLDIERS:,} soldiers, not {total:,}.")
    blue = min(total - 1, max(1, round(total * blue / (blue + red))))
    return {"blue": blue, "red": total - blue}


def _enlist(
    content: Content, side: Side, deployment: Deployment, kind: str, parent: int | None, room: int, groups: list[Group]
) -> int:
    """Add a unit and those under it, as far as there is room. Returns how many men that was."""
    if room <= 0 or not _strength(content, kind):
        return 0
    unit = content.units.get(kind)
    title = unit.name if unit else content.roles[kind].name
    formation = parts.UnitState(
        len(groups), deployment.name if parent is None else "", side, title, 0, parent, [], None
    )
    groups.append(Group(formation, list(unit.men if unit else [kind])[:room], deployment))
    count = len(groups[-1].roles)
    for under in unit.units if unit else ():
        count += _enlist(content, side, deployment, under, formation.id, room - count, groups)
    return count


def organise(content: Content, side: Side, deployment: Deployment, units: list[parts.UnitState]) -> list[Group]:
    """The units of one that joins a battle which has these already. They have no men or places yet."""
    groups = [Group(unit, [], deployment) for unit in units]
    _enlist(content, side, deployment, deployment.unit, None, MOST_SOLDIERS, groups)
    _name(groups[len(units) :], [unit.name for unit in units if unit.side == side])
    return groups[len(units) :]


def _name(groups: list[Group], taken: Sequence[str] = ()) -> None:
    parents, used = {group.unit.parent for group in groups}, {name.lower() for name in taken}
    teams = cycle([name for name in _TEAMS.split() if name.lower() not in used] or _TEAMS.split())
    for unit in sorted((group.unit for group in groups), key=lambda unit: not unit.name):
        stem = unit.name or (unit.kind if unit.id in parents else next(teams))
        unit.name, copy = stem, 1
        while unit.name.lower() in used:
            copy += 1
            unit.name = f"{stem} {copy}"
        used.add(unit.name.lower())


def _strand(setup: Setup, ground: Ground, seed: int, groups: list[Group]) -> None:
    """Somewhere in the first objective, by the seed, so that both sides have to search."""
    if not any(group.deployment.stranded for group in groups):
        return
    area = setup.map.layout.objectives[0]
    tries = [chance.disc(*(chance.roll(seed, 0, 0, "stranded", axis, nth) for axis in (0, 1))) for nth in range(6)]
    places = [
        ground.clamp((area.centre[0] + x * area.width * 0.45, area.centre[1] + y * area.height * 0.45))
        for x, y in tries
    ]
    at = max(places, key=lambda place: ground.terrain(*place).density)
    for group in groups:
        if group.deployment.stranded and group.deployment.at is None:
            group.deployment = group.deployment.model_copy(update={"at": at})


def soldier(
    setup: Setup,
    seed: int,
    number: int,
    nth: int,
    unit: parts.UnitState,
    kind: str,
    at: Point,
    facing: Point,
    stranded: bool = False,
) -> tuple[object, ...]:
    """The components of the `nth` man of a side."""
    content, side = setup.content, unit.side
    rules, role, faction = content.rules, content.roles[kind], content.factions[setup.scenario.force(side).faction]

    def roll(purpose: str) -> float:
        return chance.roll(seed, 0, number, purpose)

    def pick(choices: tuple[str, ...], purpose: str) -> tuple[str, ...]:
        return (choices[int(roll(purpose) * len(choices))],) if choices else ()

    def gun(name: str) -> parts.Gun:
        weapon = content.weapons[name]
        return parts.Gun(name, weapon.magazine, weapon.magazine * weapon.spare)

    attributes = {
        name: min(18, max(3, distribution(role.attributes.get(name, rules.soldiers.attribute)).draw(roll(name))))
        for name in get_args(Attribute)
    }
    names = faction.names
    name = names[(int(chance.roll(seed, 0, side == "red", "names") * len(names)) + nth) % len(names)]
    gift = pick(faction.traits, "trait") if roll("gifted") < rules.soldiers.gifted else ()
    profile = Profile(
        name=f"{role.title} {name}".strip() + (f" {nth // len(names) + 1}" if nth >= len(names) else ""),
        role=kind, uniform=role.uniform, background="".join(pick(faction.backgrounds, "background")),
        traits=tuple(dict.fromkeys(role.traits + gift)), skills=dict(sorted(role.skills.items())), radio=role.radio,
        binoculars=role.binoculars, blade=role.blade, armour=role.armour, person="", **attributes,
    )  # fmt: skip
    vitals = rules.bodies.named(rules.body).fresh(profile.endurance, role.experience, (roll("body"), roll("stamina")))
    explosives = {name: count for name, count in sorted(role.explosives.items()) if count}
    return (
        parts.Member(number, side, unit.id, profile, stranded),
        parts.Pose(*at, *heading(at, facing), "kneeling", rules.soldiers.height["kneeling"]),
        parts.Health(vitals),
        parts.Kit(gun(role.weapon), gun(role.sidearm) if role.sidearm else None, explosives),
        parts.Nerve(rules.will.rested(profile.mettle)),
        parts.Duty(facing, stranded),
        parts.Activity(),
        parts.Aim(),
        parts.Sighting(),
    )
