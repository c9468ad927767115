"""The odds of one shot, term by term."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NamedTuple, get_args

from defilade.rules.check import DIFFICULTIES, EPIC, LEVELS, ExtraDice
from defilade.rules.definition import Amount, Definition, Modifier, Pace, Steps, every, step
from defilade.rules.dice import distribution
from defilade.rules.gear import Weapon

if TYPE_CHECKING:
    from defilade.rules.ruleset import Rules


class ShotRules(Definition):
    """The modifiers of a shot, and where a miss goes."""

    apparent: Steps
    """[metres, modifier] by the range as it looks. The last row holds beyond."""
    point_blank: Steps
    """[metres, modifier] by the real range. The last row holds beyond."""
    still: Modifier
    """The target is not moving."""
    target: Annotated[dict[Pace, Modifier], every(*get_args(Pace))]
    """By the target's pace."""
    exposure: Steps
    """[share, modifier] by the share of a standing man that shows."""
    moving: Modifier
    """The shooter has only just stopped."""
    screening: Amount
    """Taken off for each unit of density between them."""
    scatter: Amount
    """Metres that a miss goes wide, for each 100 m and each point that it missed by."""
    area: Amount
    """Metres that area fire goes wide, for each 100 m."""
    stray: Amount
    """A stray bullet hits a man if it passes within this many metres of his middle."""


class Term(NamedTuple):
    """One named part of a check. Dice count as their average, so the terms add up to the average margin."""

    name: str
    value: float


@dataclass(slots=True)
class Shot:
    """All that bears on one round. The defaults are a steady man of the right strength and a walking target."""

    weapon: Weapon
    level: int
    metres: float
    pace: Pace | None = "walk"  # the target's; None is still
    exposed: float = 1.0  # share of a standing man
    cover: str = ""  # what hides the rest of him
    machine: bool = False  # the target has no pace to name
    hurry: int = 0  # −1 is the extra beat of aim
    scope: float | None = None  # in place of the weapon's own
    moving: bool = False
    wounds: int = 0
    light: int = 0
    density: float = 0.0
    round: int = 0  # its place in the burst
    braced: bool = False
    first: bool = False  # the first shot at this target
    defence: int = 0  # from the target's body
    target: int = -1  # his number, in a battle
    dice: ExtraDice = ()
    recoil: float = 1.0  # multiplies the weapon's
    terms: list[tuple[str, int]] = field(default_factory=list)  # those that optional rules have added

    def add(self, reason: str, value: int) -> None:
        if value:
            self.terms.append((reason, value))


@dataclass(frozen=True, slots=True)
class Odds:
    """`hit` and `critical` are both shares of all shots."""

    hit: float
    critical: float
    terms: tuple[Term, ...]


def band(weapon: Weapon, metres: float) -> int | None:
    """The difficulty of that range, or None past the weapon's reach."""
    for difficulty, limit in enumerate(weapon.bands):
        if metres <= limit:
            return difficulty
    return None


def hurried(difficulty: int, hurry: int) -> int:
    return max(0, min(EPIC, difficulty + hurry))


def modifiers(rules: "Rules", shot: Shot) -> list[tuple[str, int]]:
    """Every modifier by name. Some come to nothing."""
    numbers, weapon = rules.shot, shot.weapon
    return [
        ("Apparent range", step(numbers.apparent, shot.metres / (shot.scope or weapon.scope))),
        ("Point-blank", step(numbers.point_blank, shot.metres)),
        ("Target's pace", numbers.still if shot.pace is None else numbers.target[shot.pace]),
        ("Exposure", step(numbers.exposure, shot.exposed)),
        ("Just stopped", numbers.moving if shot.moving else 0),
        ("Wounds", shot.wounds),
        ("Poor light", shot.light),
        ("Screened", -round(numbers.screening * shot.density)),
        ("Hard to hit", shot.defence),
        *shot.terms,
        ("Recoil", -round(shot.round * weapon.recoil * shot.recoil) if shot.round and not shot.braced else 0),
    ]


def modifier(rules: "Rules", shot: Shot) -> int:
    return sum([value for _, value in modifiers(rules, shot)])


def odds(rules: "Rules", shot: Shot) -> Odds | None:
    """None when there is no aimed shot: out of range, or nothing showing."""
    unhurried = band(shot.weapon, shot.metres)
    if unhurried is None or shot.exposed <= 0:
        return None
    check, difficulty = rules.check, hurried(unhurried, shot.hurry)
    margins = check.margins[shot.level]
    skill = check.skill[LEVELS[shot.level]]
    scope = shot.scope or shot.weapon.scope
    always = {
        "Apparent range": f"Looks like {shot.metres / scope:.0f} m" + (f" through {scope:g}×" if scope > 1 else ""),
        "Target's pace": f"Target {_MOVING[shot.pace]}",
        "Exposure": f"{min(shot.exposed, 1):.0%} exposed" + (f": {shot.cover.lower()}" if shot.cover else ""),
    }
    if shot.machine:
        del always["Target's pace"]
    terms = [
        Term(f"Skill: {LEVELS[shot.level]}, {skill}", distribution(skill).mean),
        Term(
            f"Range {shot.metres:.0f} m: {DIFFICULTIES[unhurried]}, {check.difficulty[DIFFICULTIES[unhurried]]}",
            margins[unhurried].mean - distribution(skill).mean,
        ),
    ]
    if difficulty != unhurried:
        name = "Careful aim" if shot.hurry < 0 else "Hurried"
        terms.append(Term(f"{name}: {DIFFICULTIES[difficulty]}", margins[difficulty].mean - margins[unhurried].mean))
    terms += [Term(f"{name}: {dice}", distribution(dice).mean) for name, dice in shot.dice]
    terms += [Term(always.get(name, name), value) for name, value in modifiers(rules, shot) if value or name in always]
    total = modifier(rules, shot)
    critical = check.table(shot.level, difficulty, shot.dice).at_least(max(check.outstanding, check.success) - total)
    return Odds(check.chance(shot.level, difficulty, total, shot.dice), critical, tuple(terms))


_MOVING = {None: "still", "crawl": "crawling", "sneak": "sneaking", "walk": "walking", "run": "running"}
