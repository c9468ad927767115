"""The platoon's men and supplies, as the units of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from defilade.campaign import grid, honours, squads
from defilade.campaign.squads import Posted
from defilade.campaign.tour import Tour
from defilade.content.campaigns import Supply
from defilade.content.catalogue import Content
from defilade.content.forces import Person, Role, Unit
from defilade.content.scenario import Deployment, Force
from defilade.rules.check import LEVELS, skill_level


@dataclass(frozen=True, eq=False)
class Team:
    squad: int
    unit: str  # of its establishment
    roles: tuple[str, ...]
    men: tuple[Person, ...]


class Muster:
    """Adds to a battle's content the roles, units and traits that these men need, and no others."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._roles, self._units, self._traits = dict(content.roles), dict(content.units), dict(content.traits)
        self._names: set[str] = set()

    def content(self) -> Content:
        """No stranger has the name of one of them."""
        factions = {
            id_: it.model_copy(update={"names": tuple(n for n in it.names if n not in self._names) or ("Soldier",)})
            for id_, it in self._content.factions.items()
        }
        tables = {"roles": self._roles, "units": self._units, "traits": self._traits, "factions": factions}
        return self._content.model_copy(update=tables | {"campaigns": {}, "campaign_rules": {}})

    def teams(self, tour: Tour, squad: int) -> list[Team]:
        supplies, teams = [tour.army.supplies[id_] for id_ in tour.squads[squad].supplies], []
        for _, group in groupby(squads.line_up(tour, squad), lambda posted: posted.place.team):
            men = list(group)
            roles = tuple(self._role(posted, supplies) for posted in men)
            teams.append(Team(squad, men[0].place.unit, roles, tuple(self._person(tour, posted) for posted in men)))
        return teams

    def as_squads(self, tour: Tour, teams: Sequence[Team]) -> list[Deployment]:
        deployments = []
        for squad, group in groupby(teams, lambda team: team.squad):
            own = list(group)
            units = tuple(self._unit(self._name_of(team.unit), team.roles) for team in own)
            unit, men = self._unit("Squad", (), units), tuple(man for team in own for man in team.men)
            deployments.append(
                Deployment(
                    unit=unit if units[1:] else units[0], name=tour.squads[squad].name * bool(units[1:]), men=men
                )
            )
        return deployments

    def in_place_of(self, tour: Tour, force: Force, teams: Sequence[Team]) -> Force:
        """Each team takes the place of the scenario's that is most like it, so that its names and events still hold.

        The scenario's other teams stay, as strangers. Teams for which it has no place come besides.
        """
        entries = [*force.units, *force.lifts]
        places = {
            (entry, nth): team
            for entry, it in enumerate(entries)
            if not it.stranded
            for nth, team in enumerate(squads.teams_in(self._content, it.unit))
        }
        pairs = sorted(
            (team.unit != unit, abs(len(roles) - len(team.roles)), number, place)
            for number, team in enumerate(teams)
            for place, (unit, roles) in places.items()
            if place[0] < len(force.units) or len(team.roles) <= len(roles)  # a lift has only so many seats
        )
        seated: dict[tuple[int, int], Team] = {}
        for _, _, number, place in pairs:
            if place not in seated and teams[number] not in seated.values():
                seated[place] = teams[number]
        known = {man.name for man in tour.men}  # one who is dead or away cannot be here as a stranger
        for entry, it in enumerate(entries):
            men, written = list[Person](), iter([Person() if man.name in known else man for man in it.men])
            unit = self._with(it.unit, (seated.get((entry, nth)) for nth in count()), written, men)
            changed = any(place[0] == entry for place in seated)
            entries[entry] = it.model_copy(update={"unit": unit if changed else it.unit, "men": tuple(men)})
        besides = self.as_squads(tour, [team for team in teams if team not in seated.values()])
        units, lifts = entries[: len(force.units)], entries[len(force.units) :]
        return force.model_copy(update={"units": (*units, *besides), "lifts": tuple(lifts)})

    def _with(self, id_: str, teams: Iterator[Team | None], written: Iterator[Person], men: list[Person]) -> str:
        """A copy of a unit with these teams in it. `men` gets a person for each of its men."""
        unit = self._content.units.get(id_) or Unit(name=self._name_of(id_), men=(id_,))
        team = next(teams) if unit.men else None
        strangers = [next(written, Person()) for _ in unit.men]
        men += team.men if team else strangers
        under = tuple(self._with(other, teams, written, men) for other in unit.units)
        return self._unit(self._name_of(team.unit) if team else unit.name, team.roles if team else unit.men, under)

    def _name_of(self, unit: str) -> str:
        return (self._content.units.get(unit) or self._content.roles[unit]).name

    def _unit(self, name: str, men: tuple[str, ...], units: tuple[str, ...] = ()) -> str:
        self._units[id_ := self._unused("unit")] = Unit(name=name, men=men, units=units)
        return id_

    def _unused(self, stem: str) -> str:
        return next(id_ for n in count(1) if (id_ := f"{stem}-tour-{n}") not in self._roles and id_ not in self._units)

    def _role(self, posted: Posted, supplies: list[Supply]) -> str:
        issued = role = self._content.roles[posted.place.role]
        for supply in supplies:
            role = _supplied(role, supply, posted.place.job in ("rifleman", "scout"))
        if role == issued:
            return posted.place.role
        self._roles[id_ := self._unused(posted.place.role)] = role
        return id_

    def _person(self, tour: Tour, posted: Posted) -> Person:
        """He has the kit of his place, and only the skills that he has learnt."""
        man, earned = posted.man, honours.earned_traits(tour, posted.man)
        self._traits |= {f"tour-{id_}": trait for id_, trait in earned.items()}
        self._names.add(man.name)
        role = self._content.roles[posted.place.role]
        return Person(
            name=man.name, title=honours.title_before(tour, man), background=man.background or None,
            traits=(*man.gifts, *(f"tour-{id_}" for id_ in earned)), attributes=grid.attributes_of(tour, man),
            skills={skill: LEVELS[skill_level(man.skills, skill)] for skill in role.skills} | man.skills,
            hit_points=man.hit_points, stamina=man.stamina,
        )  # fmt: skip


def _supplied(role: Role, supply: Supply, has_room: bool) -> Role:
    more = {name: role.explosives.get(name, 0) + number for name, number in supply.explosives.items() if has_room}
    return role.model_copy(
        update={
            "weapon": supply.weapons.get(role.weapon, role.weapon),
            "armour": tuple(dict.fromkeys(role.armour + supply.armour)),
            "explosives": role.explosives | more,
        }
    )
