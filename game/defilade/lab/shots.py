"""The odds of one shot, with no battle."""

import math

from defilade.arguments import real
from defilade.content.catalogue import Content
from defilade.content.house_rules import modifiers_of
from defilade.content.loading import checked_content
from defilade.content.mods.tidying import word
from defilade.content.problems import shown, suggestion
from defilade.errors import DefiladeError
from defilade.rules import modifiers, shot
from defilade.rules.check import EPIC, LEVELS
from defilade.rules.dice import distribution
from defilade.rules.shot import Odds, Shot, Term


def odds(
    weapon: str, skill: str, metres: float, *, still: bool = False, hurry: int = 0, scope: float | None = None,
    content: Content | None = None,
) -> Odds:  # fmt: skip
    """At a standing, walking man in daylight, by a shooter of the right strength. Past the weapon's reach it is 0."""
    content, metres = checked_content(content), real("metres", metres)
    scope = None if scope is None else real("scope", scope)
    if word(weapon) not in content.weapons:
        raise DefiladeError(f"There is no weapon called {shown(weapon)}. {suggestion(weapon, content.weapons)}")
    levels: tuple[str, ...] = LEVELS
    if word(skill) not in levels:
        raise DefiladeError(f"There is no skill level called {shown(skill)}. Choose from {', '.join(levels)}.")
    if not 0 <= metres < math.inf:
        raise DefiladeError(f"The range cannot be {metres:g}. Give it in metres, 0 or more.")
    if hurry not in range(-1, EPIC + 1):
        raise DefiladeError(f"A shot cannot be hurried by {hurry}. Use 1 to {EPIC} steps, or -1 for careful aim.")
    if scope is not None and not 1 <= scope < math.inf:
        raise DefiladeError(f"A scope cannot magnify by {scope:g}. Use 1 (the naked eye) or more.")
    gun = content.weapons[word(weapon)]
    aimed = Shot(gun, levels.index(word(skill)), metres, None if still else "walk", hurry=int(hurry), scope=scope)
    aimed.add("Sights", gun.sights * content.rules.on.personality)
    known = {
        "weapon": word(weapon),
        "family": gun.family,
        "light": "day",
        "weather": "clear",
        "range": metres,
        "rise": 0,
    }
    known |= {"pace": "still", "fear": "steady", "morale": "firm", "wounded": False}
    target = {"stance": "standing", "pace": "still" if still else "walk", "cover": False, "wounded": False}
    rules = [it.rule for it in modifiers_of(content) if (it.kind, it.carrier) in (("", ""), ("weapons", word(weapon)))]
    base = distribution(content.rules.check.skill[LEVELS[aimed.level]]).mean
    aimed.terms += modifiers.rounded(modifiers.terms(modifiers.holding(rules, "shot", known, target), base))
    return shot.odds(content.rules, aimed) or Odds(0, 0, (Term(f"Out of range: it reaches {gun.bands[-1]:g} m", 0),))
