"""Wounds, strain, and the one clock that mends both."""

from defilade.campaign import grid, honours, words
from defilade.campaign.tour import Man, Part, Tour


def strain_limit(tour: Tour, man: Man) -> int:
    rules = tour.rules.strain
    return max(1, rules.limit + round(rules.mettle * grid.attributes_of(tour, man)["mettle"]))


def is_spent(tour: Tour, man: Man) -> bool:
    """One more battle without a rest will leave him with a fear."""
    return man.strain >= strain_limit(tour, man)


def bear_strain(tour: Tour, man: Man, part: Part) -> None:
    rules, pushed = tour.rules.strain, is_spent(tour, man)
    for cause, amount in part.causes.items():
        man.causes[cause] = man.causes.get(cause, 0) + amount
    man.strain += rules.battle + round(rules.minute * part.counts.get("minutes", 0))
    if pushed and (new := [cause for cause in rules.fears if cause not in man.fears]):
        worst = max(new, key=lambda cause: man.causes.get(cause, 0) / rules.fears[cause].full)
        man.fears.append(worst)
        man.strain = round(man.strain * rules.eased)
        tour.note(man, "fear", f"{rules.fears[worst].story} ({rules.fears[worst].name})")


def severity(tour: Tour, part: Part) -> float:
    rules = tour.rules.wounds
    return part.harm + rules.minute * min(part.waited, rules.longest) - rules.flown * part.flown


def tend(tour: Tour, man: Man, part: Part, where: str) -> None:
    """A man who was hit and got back. `where` is such as "at An Phu"."""
    rules, hurt = tour.rules.wounds, severity(tour, part)
    tenths, fate = max(0.0, hurt - rules.grave) * 10, tour.roll("wound", man.id)
    bearer = f"carried out by {honours.called(tour, tour.men[part.bearer])}" if part.bearer is not None else ""
    fetched = " and ".join(filter(None, (bearer, "flown out" * part.flown)))
    hit = f"Was {part.wound or 'hit'} {where}{f', and {fetched}' * bool(fetched)}"
    if fate < rules.dies * tenths:
        man.status = "dead"
        tour.note(man, "died", f"{hit}. He died in hospital.")
    elif fate < (rules.dies + rules.home) * tenths:
        man.status = "home"
        tour.note(man, "home", f"{hit}. His war is over, and he is going home.")
    else:
        man.out = max(sum([hurt >= step for step in rules.stages]), int(part.fate == "down"))
        man.status = "wounded" if man.out else "ready"
        text = f"{hit}. He is out for {words.counted(man.out, 'stage')}." if man.out else f"{hit}, but stays on duty."
        if fate < (rules.dies + rules.home + rules.weakened) * tenths:
            lost = min(man.stamina - 1, max(0, tour.throw(rules.stamina, "weakened", man.id)))
            man.stamina -= lost
            text += f" He has lost {lost} stamina for good." * bool(lost)
        tour.note(man, "wounded", text)


def recover(tour: Tour, man: Man) -> None:
    """A stage out of the field."""
    man.strain = max(0, man.strain - tour.rules.strain.rest)
    if man.status == "wounded":
        man.out -= 1
        if man.out <= 0:
            man.status = "ready"
            tour.note(man, "returned", "Came back from hospital.")
