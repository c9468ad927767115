"""Making a new man."""

from itertools import count
from typing import get_args

from defilade.campaign.tour import Entry, Man, Tour, pick
from defilade.content.campaign_rules import GRID, Job, Region
from defilade.content.forces import Attribute, Person
from defilade.content.outfit import roles_in
from defilade.content.scenario import Deployment
from defilade.rules import chance
from defilade.rules.dice import distribution


def enlist(tour: Tour, role: str, job: Job, squad: int, place: int | None, district: str | None = None) -> Man:
    """One from a `district` is at home there."""
    number, named = len(tour.men), _named(tour)
    man = recruit(tour, number, role, job, named[number] if number < len(named) else Person())
    man.squad, man.place, man.joined = squad, place, tour.stage + tour.under_way
    man.home = tour.campaign.districts[district].name if district else man.home
    came = f"Joined {tour.squads[squad].name}{f', from {man.home}' * bool(man.home)}."
    man.diary.append(Entry(stage=man.joined, news="joined", text=came))
    tour.men.append(man)
    return man


def first_force(tour: Tour) -> list[Deployment]:
    """The side's units in the campaign's first scenario, which are its men if its army names no squads."""
    id_ = next((stage.scenario for stage in tour.campaign.stages if stage.scenario), None)
    if id_ is None or tour.army.squads:
        return []
    force = tour.content.scenarios[id_].force(tour.side)
    placed = [Deployment(unit=it.id) for it in tour.maps[id_].layout.units if it.side == tour.side]
    return [it for it in (*force.units, *placed, *force.lifts) if not it.stranded]


def _named(tour: Tour) -> list[Person]:
    """The first men, as far as anything is written of them."""
    written: list[Person] = []
    for entry in first_force(tour):
        men = len(roles_in(tour.content, entry.unit))
        written += [*entry.men, *[Person()] * men][:men]
    return list(tour.army.men) or written


def recruit(tour: Tour, number: int, kind: str, job: Job, person: Person) -> Man:
    """The man of that number as he was on his first day, whenever that is."""
    content, army = tour.content, tour.army
    rules, role, faction = content.rules, content.roles[kind], content.factions[tour.faction]

    def roll(purpose: str) -> float:
        return chance.roll(tour.seed, 0, number, purpose)

    attributes = {
        name: min(18, max(3, distribution(role.attributes.get(name, rules.soldiers.attribute)).draw(roll(name))))
        for name in get_args(Attribute)
    } | person.attributes
    vitals = rules.bodies.stamina.fresh(attributes["endurance"], role.experience, (roll("body"), roll("stamina")))
    gifted = faction.traits and roll("gifted") < rules.soldiers.gifted
    forename = pick(army.forenames or ("",), roll("forename"))
    unused = person.name and all(man.name != person.name for man in tour.men[:number])
    name, family = (person.name,) * 2 if unused else _name(tour, number, forename, roll("name"))
    return Man(
        id=number, name=name, full_name=f"{forename} {family}".strip(), home=pick(army.homes or ("",), roll("home")),
        background=person.background or pick(faction.backgrounds or ("",), roll("background")),
        role=kind, job=job, enlisted_as=(kind, job), joined=0, squad=0, place=None, attributes=attributes,
        skills=dict(sorted((role.skills | person.skills).items())),
        gifts=person.traits if person.traits is not None else (pick(faction.traits, roll("gift")),) if gifted else (),
        hit_points=person.hit_points or int(vitals.full_hit_points), stamina=person.stamina or int(vitals.full_stamina),
        squares=[_centre_of(tour.rules.grid.regions[job])],
    )  # fmt: skip


def _name(tour: Tour, number: int, forename: str, roll: float) -> tuple[str, str]:
    """What he is called, which nobody else has been, and the name that it was made from."""
    taken = {man.name for man in tour.men[:number]} | {person.name for person in _named(tour)}
    names = list(dict.fromkeys(tour.content.factions[tour.faction].names + tour.army.names))
    if unused := [name for name in names if name not in taken]:
        return pick(unused, roll), pick(unused, roll)
    name = pick(names, roll)
    if forename and f"{forename[0]}. {name}" not in taken:
        return f"{forename[0]}. {name}", name
    return next(called for copy in count(2) if (called := f"{name} {copy}") not in taken), name


def _centre_of(region: Region) -> tuple[int, int]:
    row, column = divmod(get_args(Region).index(region), 2)
    return GRID // 2 - 1 + row, GRID // 2 - 1 + column
