"""The numbers of grenades, smoke, traps and mortars."""

from typing import Annotated

from pydantic import Field

from defilade.rules.check import Difficulty
from defilade.rules.definition import Amount, Count, Definition, Modifier, Positive, Share, Ticks


class GrenadeRules(Definition):
    """Everything that is thrown, launched or set (module `grenades`)."""

    throw: Ticks
    """Ticks to throw."""
    strength: Share
    """Share added to his reach for each point of strength above average."""
    easy: Positive
    """Metres of throw for each step of difficulty."""
    speed: Positive
    """Metres a second that a thrown grenade covers."""
    launched: Positive
    """Metres a second that a launched round covers."""
    scatter: Share
    """Share of the distance that it lands wide at a margin of 0. It is dead on at an outstanding margin."""
    launched_scatter: Share
    """The same, for a launched round."""
    burst: Amount
    """Metres above the ground that fragments start from."""
    fragments: Amount
    """Fragments that strike a standing man at the lethal radius. They thin with the square of the distance."""
    most: Annotated[int, Field(ge=1, le=50)]
    """The most that strike one man."""
    fear: Positive
    """Multiplies the wounding radius to give the radius of fear."""
    safe: Amount
    """A man holds his grenade or round if a friend is within this many lethal radii of the mark."""
    roof: Amount
    """A building of this resistance keeps out what falls on it."""
    smoke_density: Amount
    """How much a metre of fresh smoke hides."""
    smoke_growth: Ticks
    """Ticks in which a cloud reaches its full size."""


class IndirectRules(Definition):
    """Weapons on the map that need no line of sight (module `grenades`)."""

    lay: Ticks = 20
    """Ticks to lay it on a new mark."""
    same: Amount = 20
    """Metres within which a mark is not new."""
    scatter: Share = 0.06
    """Share of the distance that a round lands wide at a margin of 0. It is dead on at an outstanding margin."""
    unobserved: Modifier = -5
    """Added when nobody of its side can see the mark."""
    correction: Modifier = 2
    """Added for each round that has been seen to land at this mark."""
    corrections: Count = 3
    """The most rounds that count so."""


class TrapRules(Definition):
    """Traps (module `grenades`)."""

    set: Ticks
    """Ticks to set or disarm one."""
    notice: Amount
    """Metres within which a man who is not running may notice one."""
    find: Difficulty
    """Of the `fieldcraft.spotting` check to notice it."""
    difficulty: Difficulty
    """Of the `traps` check to set or disarm it. A failed try is made again."""
    fumble: Count
    """Missing the check to disarm it by this much sets it off."""


class MortarRules(Definition):
    """Fire called by radio (module `mortars`)."""

    call: Ticks
    """Ticks on the radio."""
    delay: Ticks
    """Ticks until the ranging round lands."""
    adjust: Ticks
    """Ticks from it to the barrage."""
    rounds: Annotated[int, Field(ge=1, le=200)]
    """Rounds in the barrage."""
    interval: Ticks
    """Ticks between them."""
    difficulty: Difficulty
    """Of the caller's `signals` check."""
    error: Amount
    """Metres that the barrage is out at a margin of 0. The ranging round is out by twice as much."""
    spread: Amount
    """Metres that its rounds scatter."""
