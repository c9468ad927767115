"""The one check: margin = skill dice + modifiers − difficulty dice."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, get_args

from defilade.rules.definition import Definition, Modifier, every
from defilade.rules.dice import Dice, Distribution, distribution

Level = Literal["unskilled", "skilled", "professional", "expert", "master", "legendary"]
Difficulty = Literal["trivial", "easy", "challenging", "hard", "formidable", "epic"]
LEVELS: tuple[Level, ...] = get_args(Level)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
EPIC = len(DIFFICULTIES) - 1
ExtraDice = tuple[tuple[str, str], ...]  # dice that a rule adds to a man's skill, each after its name


class CheckRules(Definition):
    """The dice behind shooting, spotting, first aid, throwing and disarming."""

    skill: Annotated[dict[Level, Dice], every(*LEVELS)]
    """Dice for each skill level."""
    difficulty: Annotated[dict[Difficulty, Dice], every(*DIFFICULTIES)]
    """Dice for each difficulty."""
    success: Modifier
    """The least margin that succeeds."""
    outstanding: Modifier
    """The least margin that is outstanding: for a shot, a critical."""

    @cached_property
    def margins(self) -> tuple[tuple[Distribution, ...], ...]:
        """[level][difficulty]. Odds are looked up in, and rolls drawn from, this one table."""
        return tuple(
            tuple(distribution(self.skill[level], self.difficulty[step]) for step in DIFFICULTIES) for level in LEVELS
        )

    def table(self, level: int, difficulty: int, extra: ExtraDice = ()) -> Distribution:
        if not extra:
            return self.margins[level][difficulty]
        added = tuple(dice for _, dice in extra)
        return distribution(self.skill[LEVELS[level]], self.difficulty[DIFFICULTIES[difficulty]], added)

    def chance(self, level: int, difficulty: int, modifier: int, extra: ExtraDice = ()) -> float:
        return self.table(level, difficulty, extra).at_least(self.success - modifier)

    def margin(self, level: int, difficulty: int, modifier: int, roll: float, extra: ExtraDice = ()) -> int:
        return self.table(level, difficulty, extra).draw(roll) + modifier


def skill_level(skills: Mapping[str, Level], skill: str) -> int:
    """The index into LEVELS of the most exact word that he has: `a.b.c`, then `a.b`, then `a`, then unskilled."""
    while skill:
        if skill in skills:
            return LEVELS.index(skills[skill])
        skill = skill.rpartition(".")[0]
    return 0
