"""Who holds which place in a squad, who goes on its next mission, and how vacancies are filled."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from defilade.campaign import grid, honours, learning, words
from defilade.campaign.recruits import enlist
from defilade.campaign.tour import Man, Tour
from defilade.content.campaign_rules import Job
from defilade.content.catalogue import Content
from defilade.rules.check import LEVELS

JOBS: tuple[Job, ...] = get_args(Job)
_LIGHT = ("rifle", "submachine-gun", "shotgun", "pistol")  # families of weapon that do not make a man a gunner


class Place(NamedTuple):
    team: int
    unit: str  # the id of that team's unit
    role: str
    job: Job


class Posted(NamedTuple):
    """A man and the place that he fills in the next battle, which may be above his own."""

    place: Place
    man: Man


def establishment(tour: Tour, squad: int) -> list[Place]:
    teams = [team for unit in tour.squads[squad].units for team in teams_in(tour.content, unit)]
    return [
        Place(number, unit, role, "team-leader" if number else "squad-leader")
        if index == 0 and (len(roles) > 1 or not number)
        else Place(number, unit, role, _job_of(tour.content, role))
        for number, (unit, roles) in enumerate(teams)
        for index, role in enumerate(roles)
    ]


def teams_in(content: Content, unit: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each unit with men of its own, and their roles, in the order that they muster."""
    if unit not in content.units:
        yield unit, (unit,)
        return
    if content.units[unit].men:
        yield unit, content.units[unit].men
    for under in content.units[unit].units:
        yield from teams_in(content, under)


def members(tour: Tour, squad: int) -> list[Man]:
    """With its wounded. Those who hold places come first, in their order."""
    men = [man for man in tour.men if man.squad == squad and man.serving]
    return sorted(men, key=lambda man: (man.place is None, man.place or 0))


def ready(tour: Tour, squad: int) -> list[Man]:
    return [man for man in members(tour, squad) if man.status == "ready"]


def leader_of(tour: Tour, squad: int) -> Man | None:
    """The man who will lead it, if only until its own leader is back."""
    return next((man for place, man in line_up(tour, squad) if place.job == "squad-leader"), None)


def commissions_of(tour: Tour, squad: int) -> int:
    leader = leader_of(tour, squad)
    return leader.commissions if leader else 0


def strength(tour: Tour, squad: int) -> int:
    """The most men that it can take into battle."""
    return len(establishment(tour, squad)) + tour.rules.commissions.men * commissions_of(tour, squad)


def line_up(tour: Tour, squad: int) -> list[Posted]:
    """Team by team. Men act in the higher places that are empty, and any who are over its strength stay behind."""
    places, men = establishment(tour, squad), ready(tour, squad)
    seated = {man.place: man for man in men if man.place is not None}
    spare = [man for man in men if man.place is None]
    for index in _by_importance(places):
        job = places[index].job
        junior = [at for at in seated if JOBS.index(places[at].job) > JOBS.index(job)]
        below = [seated[at] for at in junior if places[at].job in tour.rules.careers[job].after]
        last_resort = [seated[at] for at in junior] if job == "squad-leader" else []
        if index not in seated and (willing := spare + below or last_resort):
            man = max(willing, key=lambda man: _fitness(tour, man, job))
            seated = {at: other for at, other in seated.items() if other is not man} | {index: man}
            spare = [other for other in spare if other is not man]
    posted = [Posted(places[index], seated[index]) for index in sorted(seated)]
    extra = tour.rules.commissions.men * (seated[0].commissions if 0 in seated else 0)
    plain, teams = _plain(places), {place.team: place.unit for place in places}
    for number, man in enumerate(sorted(spare, key=lambda man: man.strain)[:extra]):
        posted.append(Posted(plain._replace(team=(team := number % len(teams)), unit=teams[team]), man))
    return sorted(posted, key=lambda it: it.place.team)


def fill_vacancies(tour: Tour, squad: int) -> None:
    """From below, and for good. A wounded man's place is kept for him."""
    places = establishment(tour, squad)
    for index in _by_importance(places):
        place, men = places[index], members(tour, squad)
        if any(man.place == index for man in men):
            continue
        able = [
            man
            for man in men
            if man.status == "ready"
            and ((man.place is None and man.job == place.job) or _qualifies(tour, man, place.job))
        ]
        if able:
            _appoint(tour, max(able, key=lambda man: _fitness(tour, man, place.job)), index, place)


def reinforce(tour: Tour, squad: int, district: str | None = None) -> Man:
    """One replacement. He is trained for the highest place that nobody could be promoted to, if there is one."""
    places, held = establishment(tour, squad), {man.place for man in members(tour, squad)}
    index = next((index for index in _by_importance(places) if index not in held), None)
    place = _plain(places) if index is None else places[index]
    return enlist(tour, place.role, place.job, squad, index, district)


def shortfall(tour: Tour, squad: int) -> int:
    return max(0, strength(tour, squad) - len(ready(tour, squad)))


def _appoint(tour: Tour, man: Man, index: int, place: Place) -> None:
    rank, promoted = honours.rank_of(tour, man), man.job != place.job
    man.place, man.role, man.job = index, place.role, place.job
    if promoted:
        now, role = honours.rank_of(tour, man), tour.content.roles[place.role].name.lower()
        made = f", and was made {words.indefinite(now.name.lower())}" * (now != rank)
        tour.note(man, "promoted", f"Took over as {role}{made}.")


def _qualifies(tour: Tour, man: Man, job: Job) -> bool:
    career, attributes = tour.rules.careers[job], grid.attributes_of(tour, man)
    return (
        man.job in career.after
        and man.level >= career.level
        and all(attributes[name] >= least for name, least in career.attributes.items())
        and all(learning.level_in(tour, man, skill) >= LEVELS.index(least) for skill, least in career.skills.items())
    )


def _fitness(tour: Tour, man: Man, job: Job) -> tuple[int, bool, bool, int, int]:
    leading = job in ("squad-leader", "team-leader")
    senior = -JOBS.index(man.job) if leading else man.place is None
    return man.commissions * leading, man.job == job, _qualifies(tour, man, job), senior, man.experience


def _by_importance(places: list[Place]) -> list[int]:
    return sorted(range(len(places)), key=lambda index: JOBS.index(places[index].job))


def _plain(places: list[Place]) -> Place:
    """The place that needs least training."""
    return max(places, key=lambda place: JOBS.index(place.job))


def _job_of(content: Content, kind: str) -> Job:
    role = content.roles[kind]
    traits = [content.traits[name] for name in role.traits]
    if any(trait.medic for trait in traits):
        return "medic"
    if content.weapons[role.weapon].family not in _LIGHT:
        return "gunner"
    return "scout" if any(it.stalking or it.trapping or it.spotting or it.pace > 1 for it in traits) else "rifleman"
