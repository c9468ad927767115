"""The numbers of working a weapon."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.definition import Amount, Count, Definition, Modifier, Share, Ticks, every
from defilade.rules.gear import Mode


class Cadence(Definition):
    """One way of working the trigger."""

    rounds: Ticks
    """Rounds for each pull."""
    pause: Ticks
    """Ticks before the next pull."""
    within: Amount
    """Metres within which a rifleman prefers it to a slower one. A machine gunner always fires bursts."""


class HandlingRules(Definition):
    """Cadence, stoppages and changing weapons."""

    cadence: Annotated[dict[Mode, Cadence], every(*get_args(Mode))]
    """By fire mode."""
    draw: Ticks
    """Ticks to change between his weapon and his sidearm."""
    scavenge: Ticks
    """Ticks to take a fallen man's weapon or rounds."""
    clear_jam: Ticks
    """Ticks to clear a jam (module `personality`)."""
    bolt: Count
    """Ticks to cycle a bolt (module `personality`)."""
    pump: Count
    """Ticks to cycle a pump (module `personality`)."""
    double_action: Modifier
    """Added to a double action's first shot (module `personality`)."""


class StrengthRules(Definition):
    """The right strength for a weapon (module `strength`)."""

    leeway: Count
    """Points that he may be short with no harm."""
    weak: Amount
    """Taken off the shot for each point more that he is short."""
    recoil: Amount
    """Share added to recoil for each such point."""
    small: Amount
    """A weapon of this many kilograms or less is small."""
    excess: Count
    """Points above the right strength from which a small weapon suffers."""
    heavy_handed: Modifier
    """Added to the shot then."""


class TeamworkRules(Definition):
    """Two men on one task (module `teamwork`)."""

    reach: Amount
    """Metres within which a man helps."""
    time: Share
    """Multiplies the time to load a crewed weapon, clear its jam, bandage, or work on a trap."""
    check: Modifier
    """Added to the check to bandage or to work on a trap."""
    skill: Modifier
    """Added besides for each level that the best helper has in that check's skill, above unskilled."""
    spotter: Modifier
    """Added to a shot through a scope."""
    together: Modifier
    """Added to a shot at a man whom two more of his team have in their sights."""
    file: Annotated[float, Field(gt=0, le=3)]
    """Multiplies the pace of a team in file, where one man breaks the trail for all."""
    rally: Modifier
    """Added to a leader's presence for rallying a man who has run to the team's rally point."""
