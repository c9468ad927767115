"""Deeds, medals and rank, and the traits that a man takes into battle."""

from collections.abc import Mapping

from defilade.campaign.tour import Counts, Man, Part, Tour
from defilade.content.campaign_rules import Counter, Medal, Rank
from defilade.content.forces import Trait
from defilade.rules.facts import Span


def earn_deed(tour: Tour, man: Man, part: Part) -> None:
    if man.deed is None:
        man.deed, deed = next(it for it in tour.rules.deeds.items() if _reached(it[1].when, part.counts))
        tour.note(man, "deed", f"{deed.story} ({deed.name})")


def medals_of(tour: Tour) -> dict[str, Medal]:
    return tour.army.medals or tour.rules.medals


def award_medals(tour: Tour, man: Man) -> None:
    """The dead get theirs too. A man with a stain gets no more."""
    for id_, medal in () if man.counts.get("stains") else medals_of(tour).items():
        if id_ not in man.medals and _reached(medal.when, man.counts):
            man.medals.append(id_)
            tour.note(man, "medal", f"Was awarded the {medal.name}, {medal.story}.")


def rank_of(tour: Tour, man: Man) -> Rank:
    ranks = tour.army.ranks or tour.rules.ranks
    held = [
        it for it in ranks if it.level <= man.level and it.job in (None, man.job) and it.commissions <= man.commissions
    ]
    return held[-1] if held else ranks[0]


def title_before(tour: Tour, man: Man) -> str:
    """A medic goes by the title of his role, such as Doc, and any other man by that of his rank."""
    return (man.job == "medic" and tour.content.roles[man.role].title) or rank_of(tour, man).title


def called(tour: Tour, man: Man) -> str:
    return f"{title_before(tour, man)} {man.name}".strip()


def earned_traits(tour: Tour, man: Man) -> dict[str, Trait]:
    """By an id that starts with where it came from: `title`, `deed`, `square`, `fear` or `home`."""
    rules, traits = tour.rules, dict[str, Trait]()
    if man.title:
        traits[f"title-{man.title}"] = rules.grid.titles[man.title]
    if man.deed:
        traits[f"deed-{man.deed}"] = rules.deeds[man.deed]
    for id_ in (rules.grid.rows[row][column] for row, column in man.squares):
        traits[f"square-{id_}"] = rules.grid.squares[id_]
    traits |= {f"fear-{cause}": rules.strain.fears[cause] for cause in man.fears}
    if home := man.home_terrain:
        traits[f"home-{home}"] = Trait(name=f"At home in {tour.content.terrain[home].name.lower()}", home=(home,))
    plain = {id_: Trait(**{key: getattr(it, key) for key in Trait.model_fields}) for id_, it in traits.items()}
    return {id_: trait for id_, trait in plain.items() if trait != Trait(name=trait.name)}


def _reached(when: Mapping[Counter, Span], counts: Counts) -> bool:
    return all(span.ends[0] <= counts.get(counter, 0) <= span.ends[1] for counter, span in when.items())
