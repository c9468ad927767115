"""The numbers of working a weapon."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.definition import Amount, Count, Definition, Modifier, Positive, Share, Ticks, every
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
    setup: Ticks = 32
    """Ticks to set up a tripod, unless the weapon has a `setup` of its own."""
    pack: Share = 0.5
    """Share of the time to set a weapon up that it takes to pack it."""
    tripod: Modifier = 2
    """Added to a shot from a tripod."""
    barrel: Ticks = 32
    """Ticks to change a barrel."""
    cooling: Positive = 600
    """Seconds in which the hottest barrel goes cold."""
    hot: Share = 0.7
    """Share of its `barrel_change` from which a barrel is hot."""
    hot_shot: Modifier = -2
    """Added to a shot through a hot barrel."""
    pellets: Modifier = 2
    """Added to a shot with pellets, past the weapon's first band."""
    stripper: Annotated[int, Field(ge=1, le=100)] = 5
    """Rounds in a stripper clip."""
    launcher_aim: Ticks = 8
    """Ticks to aim the launcher on a rifle."""
    launcher_rest: Amount = 15
    """Seconds for which he then keeps to the rifle."""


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
