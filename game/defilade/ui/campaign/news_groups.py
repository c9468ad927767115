"""A stage's news of the men, grouped so that thirty of them fit on a page."""

from typing import NamedTuple

from defilade.campaign import honours, reports, words
from defilade.campaign.tour import Man, News, Tour
from defilade.content.campaign_rules import Medal

DEAD: tuple[News, ...] = ("killed", "died")
TOLD: dict[str, tuple[News, ...]] = {  # each man on a card of his own, under the first heading that fits him
    "The dead": DEAD,
    "Missing": ("missing",),
    "Going home": ("home",),
    "Freed": ("freed",),
    "A stain": ("stain",),
    "Wounded": ("wounded",),
    "Pushed too far": ("fear",),
    "Promoted": ("promoted",),
}
FOLDED: dict[News, str] = {  # a row of faces for each
    "title": "Earned a title", "deed": "Shaped by a first battle", "skill": "More skilled", "talent": "Showed a talent",
    "returned": "Back from hospital", "level": "Gained a level", "joined": "New men",
}  # fmt: skip


class Group(NamedTuple):
    heading: str
    men: list[tuple[Man, str]]  # each with what there is to say of him
    medal: Medal | None = None


def told(tour: Tour, stage: int) -> list[Group]:
    news, groups, seen = reports.news_of(tour, stage), [], set[int]()
    grave = [kind for kinds in TOLD.values() for kind in kinds]
    for heading, kinds in TOLD.items():
        men = {man.id: man for man, entry in news if entry.news in kinds and man.id not in seen}
        seen |= men.keys()
        said = [(man, " ".join(it.text for who, it in news if who is man and it.news in grave)) for man in men.values()]
        groups += [Group(heading, said)] * bool(said)
    return groups


def folded(tour: Tour, stage: int) -> list[Group]:
    """The medals, and then the routine news, which leaves out those who were lost."""
    news, groups = reports.news_of(tour, stage), []
    for medal in reversed(honours.medals_of(tour).values()):
        men = [(man, it.text) for man, it in news if it.news == "medal" and f" {medal.name}, {medal.story}" in it.text]
        groups.append(Group(medal.name, men, medal))
    lost = {man.id for man, entry in news if entry.news in (*DEAD, "missing", "home")}
    for kind, heading in FOLDED.items():
        found = {man.id: man for man, entry in news if entry.news == kind and man.id not in lost}
        men = [(man, " ".join(it.text for who, it in news if who is man and it.news == kind)) for man in found.values()]
        groups.append(Group(heading, men))
    return [group for group in groups if group.men]


def gist(tour: Tour, man: Man, stage: int) -> list[str]:
    """Of a wound, a fear or a promotion, in a few words and then in fewer."""
    news = {entry.news: entry.text for entry in man.diary if entry.stage == stage}
    if "wounded" in news:
        parts = (part for it in tour.battles if it.stage == stage and it.outcome for part in it.outcome.parts)
        where = next(part.wound for part in parts if part.man == man.id).partition(" in the ")[2].capitalize()
        if stage < tour.stage or tour.finished:  # how long he was out is no longer on his record
            return [where or "Hit"]
        out = f"out {words.counted(man.out, 'stage')}" if man.out else "on duty"
        return [f"{where or 'Hit'}; {out}", out.capitalize()]
    fears = [fear.name for fear in tour.rules.strain.fears.values() if fear.story in news.get("fear", "")]
    return fears or [news.get("promoted", ""), tour.content.roles[man.role].name]
