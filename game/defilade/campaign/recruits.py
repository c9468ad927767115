"""Making a new man."""

from itertools import count
from typing import get_args

from defilade.campaign.tour import Entry, Man, Tour, pick
from defilade.content.campaign_rules import GRID, Job, Region
from defilade.content.forces import Attribute, Person
from defilade.rules import chance
from defilade.rules.dice import distribution


def enlist(tour: Tour, role: str, job: Job, squad: int, place: int | None, district: str | None = None) -> Man:
    """One from a `district` is at home there."""
    number, named = len(tour.men), tour.army.men
    man = recruit(tour, number, role, job, named[number] if number < len(named) else Person())
    man.squad, man.place, man.joined = squad, place, tour.stage
    man.home = tour.campaign.districts[district].name if district else man.home
    came = f"Joined {tour.squads[squad].name}{f', from {man.home}' * bool(man.home)}."
    man.diary.append(Entry(stage=tour.stage + tour.under_way, news="joined", text=came))
    tour.men.append(man)
    return man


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
    name, family = (person.name,) * 2 if person.name else _name(tour, number, forename, roll("name"))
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
    taken = {man.name for man in tour.men[:number]} | {person.name for person in tour.army.men}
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
