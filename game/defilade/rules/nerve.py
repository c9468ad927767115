"""The numbers of fear and tiredness. Suppression, will and fatigue all run from 0 to 100."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.definition import Amount, Count, Definition, Modifier, Pace, Positive, Share, Ticks, every
from defilade.rules.dice import Dice

FULL = 100.0


class SuppressionRules(Definition):
    """The quick fear of bullets (module `suppression`)."""

    radius: Annotated[float, Field(gt=0, le=50)]
    """Metres within which a bullet is a near miss."""
    near_miss: Amount
    """Added by a bullet that all but hits, and less by one further off."""
    wound: Amount
    """Added by being hit."""
    friend: Amount
    """Added by seeing a friend fall."""
    witness: Amount
    """Metres within which he sees it."""
    drain: Amount
    """Points that drain a second."""
    fade: Share
    """Share of what he has that drains a second, besides."""
    mettle: Share
    """Share added to the drain for each point of mettle above average."""
    cover: Amount
    """Multiplies the drain behind solid cover."""
    leader: Amount
    """Multiplies the drain with a steady leader near."""
    near: Amount
    """Metres within which a leader is near."""
    wary: Amount
    """From here he is wary."""
    pinned: Amount
    """From here he is pinned..."""
    freed: Amount
    """...until it falls to here."""
    shot: Modifier
    """Added to his shots at full suppression."""
    spotting: Modifier
    """Added to his spotting at full suppression."""
    seldom: Share
    """Chance each beat that a pinned man comes up to fire."""


class WillRules(Definition):
    """The slow pool beneath (module `will`)."""

    base: Amount
    """Will at the start, before mettle."""
    mettle: Amount
    """Added for each point of mettle."""
    shaken: Amount
    """Below this he is shaken: he will not assault."""
    broken: Amount
    """Below this he flees or freezes."""
    loss: Amount
    """Lost when a man of his team, or one near him, is put out of action."""
    leader_loss: Amount
    """Lost besides when that man is his leader."""
    wound: Amount
    """Lost when he is hit."""
    pinned: Amount
    """Lost each second that he is pinned."""
    isolated: Amount
    """Lost each second under fire with no friend near."""
    isolation: Amount
    """Metres within which a friend is near."""
    behind: Amount
    """Lost for each near miss from behind."""
    empty: Amount
    """Lost each second under fire with no ammunition."""
    recovery: Amount
    """Regained each quiet second, unless he is broken."""
    rally: Ticks
    """Ticks between a leader's tries to rally him, on a die at or under presence."""
    die: Ticks
    """Sides of that die."""
    rallied: Amount
    """His will when rallied."""
    brittle: Amount
    """Multiplies every later loss."""
    cornered: Amount
    """A broken man surrenders to an enemy whom he sees within this many metres."""
    flight: Positive
    """Metres that he runs before he looks back."""

    def rested(self, mettle: int) -> float:
        return min(FULL, self.base + self.mettle * mettle)


class SubduingRules(Definition):
    """Breaking a man face to face (module `subduing`)."""

    reach: Amount
    """Metres within which a steady enemy's presence tells, and a demand is heard."""
    presence: Amount
    """Will lost each second for each point of that enemy's presence, while the man himself is wary or worse."""
    demand: Amount
    """Will lost to a demand, for each point of presence, if the die is at or under it."""
    ticks: Ticks
    """Ticks that a demand takes."""
    restrain: Amount
    """At arm's length, a man with less will than this is taken prisoner instead of fought."""


class AdrenalineRules(Definition):
    """The rush of first contact (module `adrenaline`)."""

    seconds: Amount
    """How long it lasts."""
    quicker: Count
    """Ticks off his first shots."""
    pace: Annotated[float, Field(gt=0, le=3)]
    """Multiplies his pace."""
    shot: Modifier
    """Added to his shots."""
    numb: Amount
    """Multiplies his pain threshold. Wounds do not spoil his aim until it passes."""
    tired: Amount
    """Fatigue when it passes."""


class FatigueRules(Definition):
    """Getting winded (module `fatigue`)."""

    effort: Annotated[dict[Pace, Amount], every(*get_args(Pace))]
    """Added a second at each pace, for average endurance."""
    load: Amount
    """Share added to that for each kilogram that he carries."""
    rest: Amount
    """Drained a second at rest."""
    pace: Share
    """Share of his pace lost when spent."""
    shot: Modifier
    """Added to his shots when spent."""


class PushingRules(Definition):
    """Paying for one more die (module `pushing`)."""

    die: Dice
    """Added to his skill for aimed shots, throws, first aid, traps and calling mortars."""
    will: Amount
    """Will that each check or pull of the trigger costs. He spends it down to the point of breaking, and no further."""
    stamina: Positive
    """What it costs in stamina when he has no will to spend."""
