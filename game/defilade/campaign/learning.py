"""Experience, levels, skills and talents."""

from defilade.campaign import grid, words
from defilade.campaign.tour import Man, Part, Tour, pick
from defilade.content.campaign_rules import Aptitude
from defilade.rules import chance
from defilade.rules.check import LEVELS, skill_level


def gain_experience(tour: Tour, man: Man, part: Part, won: bool) -> None:
    rules = tour.rules.experience
    by_job = sum([points * part.counts.get(counter, 0) for counter, points in rules.jobs[part.job].items()])
    man.experience += round(rules.battle * (1 if won else rules.defeat)) + min(rules.cap, max(0, by_job))
    while (needed := next_level_at(tour, man)) is not None and man.experience >= needed:
        cell, stamina = grid.step(tour, man), max(0, tour.throw(rules.stamina, "stamina", man.id, man.level))
        man.level, man.stamina = man.level + 1, man.stamina + stamina
        gained = f" and {grid.square_at(tour, cell).name}" if cell else ""
        tour.note(man, "level", f"Reached level {man.level}, with {stamina} more stamina{gained}.")
    if (title := grid.title_of(tour, man)) and title != man.title:
        man.title = title
        tour.note(man, "title", f"Is now known as {words.indefinite(tour.rules.grid.titles[title].name)}.")


def next_level_at(tour: Tour, man: Man) -> int | None:
    levels = tour.rules.experience.levels
    return levels[man.level - 1] if man.level <= len(levels) else None


def aptitude(tour: Tour, man: Man, learning: str) -> Aptitude:
    return pick(tour.rules.skills.aptitudes, chance.roll(tour.seed, 0, man.id, f"aptitude {learning}"))


def talents(tour: Tour, man: Man) -> dict[str, str]:
    """The word for each aptitude that battle has shown, by the name of its kind of learning."""
    rules = tour.rules.skills
    shown = [kind for kind, battles in man.practised.items() if battles >= rules.shown]
    return {rules.learning[kind].name: aptitude(tour, man, kind).name for kind in shown}


def level_in(tour: Tour, man: Man, skill: str) -> int:
    """An index into LEVELS. His background's counts if it is better, as in a battle."""
    background = tour.content.backgrounds.get(man.background)
    return max(skill_level(man.skills, skill), skill_level(background.skills, skill) if background else 0)


def practise(tour: Tour, man: Man, part: Part) -> None:
    rules, known = tour.rules.skills, talents(tour, man)
    for kind, learning in rules.learning.items():
        if not (battles := min(1.0, max(0, part.counts.get(learning.counter, 0)) / learning.full)):
            continue
        man.practised[kind] = man.practised.get(kind, 0) + battles
        skill = learning.skill or f"{tour.content.weapons[part.weapon].skill}.{part.weapon}"
        narrowest_first = [skill] if learning.skill else [skill.rsplit(".", n)[0] for n in range(skill.count(".") + 1)]
        needed = 1.0
        for each in narrowest_first:
            _train(tour, man, each, battles * aptitude(tour, man, kind).factor / needed)
            needed *= rules.broader
    factors, newly_shown = [it.factor for it in rules.aptitudes], talents(tour, man).keys() - known
    for kind, learning in rules.learning.items():  # an ordinary one is on his page, but is not news
        found = aptitude(tour, man, kind)
        if learning.name in newly_shown and found.factor == max(factors) > min(factors):
            tour.note(man, "talent", f"Has turned out to be {found.name} at {learning.name.lower()}.")
    _settle(tour, man, part)


def _train(tour: Tour, man: Man, skill: str, battles: float) -> None:
    rules, background = tour.rules.skills, tour.content.backgrounds.get(man.background)
    level = level_in(tour, man, skill) + 1
    if level >= len(LEVELS) or LEVELS[level] not in rules.practice:
        return
    raised_to_it = background is not None and skill_level(background.skills, skill) > 0
    man.practice[skill] = man.practice.get(skill, 0) + battles
    if man.practice[skill] >= rules.practice[LEVELS[level]] * (rules.background if raised_to_it else 1):
        man.practice[skill], man.skills[skill] = 0, LEVELS[level]
        tour.note(man, "skill", f"Is now {LEVELS[level]} {words.with_skill(tour.content, skill)}.")


def _settle(tour: Tour, man: Man, part: Part) -> None:
    """Long service makes one terrain his own. Bare ground hides nobody, so it does not count."""
    content, background = tour.content, tour.content.backgrounds.get(man.background)
    for terrain, minutes in part.minutes.items():
        if terrain != content.rules.open_ground and terrain not in (background.home if background else ()):
            man.minutes[terrain] = man.minutes.get(terrain, 0) + minutes
    longest = max(man.minutes, key=man.minutes.__getitem__, default=None)
    if longest and not man.home_terrain and man.minutes[longest] >= tour.rules.skills.home:
        man.home_terrain = longest
        tour.note(man, "skill", f"Has come to be at home in {content.terrain[longest].name.lower()}.")
