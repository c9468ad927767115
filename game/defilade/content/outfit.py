"""A side's men and what they carry, changed within its points, and made into a setup that a save can embed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from defilade.content.catalogue import Content, Setup
from defilade.content.forces import Role, Unit
from defilade.errors import DefiladeError
from defilade.rules.definition import Side

GRENADE = 1  # points for each one more than his role is issued, and back for each one fewer
MOST_OF_A_KIND = 6


@dataclass(frozen=True)
class Kit:
    role: str
    weapon: str
    explosives: frozenset[tuple[str, int]]

    @classmethod
    def issued(cls, content: Content, role: str) -> "Kit":
        explosives = frozenset(item for item in content.roles[role].explosives.items() if item[1])
        return cls(role, content.roles[role].weapon, explosives)

    def carried(self, explosive: str) -> int:
        return dict(self.explosives).get(explosive, 0)

    def carrying(self, explosive: str, number: int) -> "Kit":
        counts = dict(self.explosives) | {explosive: number}
        return replace(self, explosives=frozenset(item for item in counts.items() if item[1]))


@dataclass(eq=False)
class Team:
    id: str  # of a unit, or of the role of a man alone
    name: str
    men: list[Kit]
    under: list["Team"] = field(default_factory=list)

    def walk(self) -> Iterator["Team"]:
        yield self
        for team in self.under:
            yield from team.walk()


def roles_in(content: Content, unit: str) -> list[str]:
    """One for each man of a unit, or of a role."""
    if unit not in content.units:
        return [unit]
    own = content.units[unit]
    return [*own.men, *(role for under in own.units for role in roles_in(content, under))]


def points_of(content: Content, unit: str) -> int:
    return sum(content.roles[role].cost for role in roles_in(content, unit))


def units_of(setup: Setup, side: Side) -> list[str]:
    """Those of the scenario, then those that the map places."""
    placed = (unit.id for unit in setup.map.layout.units if unit.side == side)
    return [*(entry.unit for entry in setup.scenario.force(side).units), *placed]


class Outfit:
    def __init__(self, setup: Setup, side: Side, points: int = 0) -> None:
        """It may spend `points`, or what the force costs as issued if that is more."""
        self._setup, self._side, self._content = setup, side, setup.content
        force = setup.scenario.force(side)
        self._stranded = {index for index, entry in enumerate(force.units) if entry.stranded}
        self._forces: list[Team] = []
        self.reset()
        self.roles = self._kindred_roles()
        cheapest_first = sorted((self._content.roles[role] for role in self.roles), key=lambda role: role.cost)
        self.weapons: dict[str, int] = {}  # each with the cost of the cheapest role that is issued it
        for role in cheapest_first:
            self.weapons.setdefault(role.weapon, role.cost)
        issued = (name for role in cheapest_first for name, number in role.explosives.items() if number)
        self.explosives = list(dict.fromkeys(issued))
        self.points = max(points, self.spent)

    @property
    def teams(self) -> list[Team]:
        """Those with men of their own. A man who is waiting for rescue has what he has."""
        at_hand = (force for index, force in enumerate(self._forces) if index not in self._stranded)
        return [team for force in at_hand for team in force.walk() if team.men]

    @property
    def spent(self) -> int:
        return sum(self.cost(kit) for team in self.teams for kit in team.men)

    @property
    def changed(self) -> bool:
        return any(map(self._differs, self._forces))

    def reset(self) -> None:
        self._forces = [self._team(unit) for unit in units_of(self._setup, self._side)]

    def cost(self, kit: Kit) -> int:
        """A dearer weapon than his own adds the difference. A cheaper one saves nothing: his training is the same."""
        role = self._content.roles[kit.role]
        dearer = max(0, self.weapons[kit.weapon] - self.weapons[role.weapon])
        extra = sum(number for _, number in kit.explosives) - sum(role.explosives.values())
        return max(role.cost // 2, role.cost + dearer + GRENADE * extra)

    def change(self, team: Team, index: int, kit: Kit) -> None:
        """It may go over the points for a while, so that the player can spend first and save afterwards."""
        team.men[index] = kit

    def setup(self) -> Setup:
        if (over := self.spent - self.points) > 0:
            raise DefiladeError(f"The force is {over} over its {self.points} points. Take a cheaper role or less kit.")
        if not self.changed:
            return self._setup
        setup, side = self._setup, self._side
        roles, units = dict(self._content.roles), dict(self._content.units)
        ids = iter([self._define(force, roles, units) for force in self._forces])
        force, layout = setup.scenario.force(side), setup.map.layout
        listed = tuple(entry.model_copy(update={"unit": next(ids)}) for entry in force.units)
        placed = tuple(
            unit.model_copy(update={"id": next(ids)}) if unit.side == side else unit for unit in layout.units
        )
        return replace(
            setup,
            content=self._content.model_copy(update={"roles": roles, "units": units}),
            scenario=setup.scenario.model_copy(update={side: force.model_copy(update={"units": listed})}),
            map=replace(setup.map, layout=layout.model_copy(update={"units": placed})),
        )

    def _team(self, id_: str) -> Team:
        content = self._content
        if unit := content.units.get(id_):
            men = [Kit.issued(content, role) for role in unit.men]
            return Team(id_, unit.name, men, [self._team(under) for under in unit.units])
        return Team(id_, content.roles[id_].name, [Kit.issued(content, id_)])

    def _differs(self, team: Team) -> bool:
        return team.men != self._team(team.id).men or any(map(self._differs, team.under))

    def _kindred_roles(self) -> list[str]:
        """A role names no faction, so these are the force's own, its faction's, and all that serve beside those."""
        content = self._content
        faction = content.factions[self._setup.scenario.force(self._side).faction]
        roles = {kit.role for team in self.teams for kit in team.men} | set(roles_in(content, faction.squad))
        units = [set(roles_in(content, unit)) for unit in content.units]
        while joining := {role for unit in units if unit & roles for role in unit} - roles:
            roles |= joining
        return [role for role in content.roles if role in roles]

    def _define(self, team: Team, roles: dict[str, Role], units: dict[str, Unit]) -> str:
        """Adds what a team needs to the tables, and returns its id there."""

        def unused(stem: str) -> str:
            return next(id_ for n in count(1) if (id_ := f"{stem}-outfit-{n}") not in roles and id_ not in units)

        def role_for(kit: Kit) -> str:
            if kit == Kit.issued(self._content, kit.role):
                return kit.role
            changes = {"weapon": kit.weapon, "explosives": dict(sorted(kit.explosives)), "cost": self.cost(kit)}
            roles[id_ := unused(kit.role)] = roles[kit.role].model_copy(update=changes)
            return id_

        if not self._differs(team):
            return team.id
        men = tuple(map(role_for, team.men))
        if team.id not in units:
            return men[0]
        under = tuple(self._define(other, roles, units) for other in team.under)
        units[id_ := unused(team.id)] = Unit(name=team.name, men=men, units=under)
        return id_
