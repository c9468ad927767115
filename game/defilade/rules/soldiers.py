"""The numbers of time, men and movement."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.definition import Amount, Count, Definition, Pace, Positive, Share, Stance, Ticks, every
from defilade.rules.dice import Dice


class TimeRules(Definition):
    """The clock."""

    tick: Annotated[float, Field(ge=0.05, le=1)]
    """Seconds a tick."""
    beat: Annotated[int, Field(ge=1, le=20)]
    """Ticks a beat."""


class SoldierRules(Definition):
    """What every man has in common."""

    attribute: Dice
    """Rolled for each attribute that his role does not give. The result is kept between 3 and 18."""
    average: Ticks
    """The attribute that neither helps nor hinders."""
    height: Annotated[dict[Stance, Positive], every(*get_args(Stance))]
    """Metres, by stance."""
    fallen: Positive
    """Metres, of a man who is down. He lies flatter than one who is firing."""
    eye: Annotated[float, Field(gt=0, le=0.4)]
    """Metres from the top of his head down to his eye and his sights: the least that he shows to fire."""
    spacing: Annotated[float, Field(ge=0, le=2)]
    """Metres that men keep between them."""
    agility: Share
    """Share by which each point of agility above average shortens an action."""
    gifted: Share
    """Chance that he has one of his faction's traits (module `traits`)."""


class MovementRules(Definition):
    """Getting about."""

    pace: Annotated[dict[Pace, Annotated[float, Field(gt=0, le=20)]], every(*get_args(Pace))]
    """Metres a second on level, open ground."""
    noise: Annotated[dict[Pace, Amount], every(*get_args(Pace))]
    """Metres at which each pace is heard."""
    slope: Amount
    """Climbing divides his pace by 1 + this × the gradient."""
    free_load: Amount
    """Kilograms that he carries for each point of strength without slowing."""
    overload: Share
    """Share of his pace lost for each kilogram more."""
    slowest: Annotated[float, Field(gt=0, le=1)]
    """Load, wounds and fatigue together never leave him less than this share of his pace."""
    creep: Annotated[float, Field(gt=0, le=20)]
    """Metres a second that he makes at the least, whatever the terrain."""
    stance: Ticks
    """Ticks to rise by one stance. Dropping takes one tick."""
    turn: Count
    """Ticks to turn right round."""


class ReflexRules(Definition):
    """What men do by themselves, on both sides."""

    cover: Annotated[float, Field(ge=0, le=20)]
    """Metres round his destination, or round himself when shot at, in which he looks for cover."""
    interval: Annotated[float, Field(ge=1, le=20)]
    """Metres that a team leaves between its men in the open."""
    danger: Amount
    """Seconds that he counts himself under fire after a near miss."""
    hopeless: Share
    """Left to himself he holds a shot with less chance than this."""
    thrifty: Share
    """On his last magazine, or with less chance than this, he fires at half the rate."""
    remembered: Amount
    """Seconds that he keeps firing at the place where his target went to ground."""
    assault: Amount
    """Metres within which an assaulting man stops to fire."""
    bound: Positive
    """Metres in one bound, at the most."""
    search: Amount
    """Metres that he goes to help a casualty or to find ammunition. A medic goes twice as far."""
    spread: Amount
    """Metres either side of the place that area fire sweeps."""
    arc: Annotated[float, Field(ge=-1, le=1)]
    """Cosine of half a watched arc."""


class CommandRules(Definition):
    """Orders and leaders. The delays belong to module `command`."""

    voice: Amount
    """Metres that a shout carries."""
    radio: Count
    """Ticks that an order or a contact takes by radio."""
    shout: Count
    """Ticks that a contact takes by voice."""
    runner: Count
    """Ticks that an order takes to a man out of reach of both."""
    succession: Count
    """Ticks before a fallen leader is replaced. Until then his men are out of reach."""


class GuardRules(Definition):
    """Staying beside another man."""

    reach: Annotated[float, Field(ge=1.5, le=10)]
    """Metres within which a guard keeps of his ward, and can take a hit for him."""
    chance: Share
    """That he takes it, unless he is pinned, busy, or on the far side from it."""


class TeamRules(Definition):
    """How a team moves and fights as a body. `reflexes.interval` is its interval in the open."""

    closed: Annotated[float, Field(ge=1, le=20)]
    """Metres between its men in thick growth, in darkness, through a gap, and on line at a halt."""
    apart: Annotated[float, Field(ge=0, le=10)]
    """Metres within which a man will not settle beside another, even for cover."""
    abreast: Annotated[int, Field(ge=1, le=100)]
    """Teams that go side by side to one place. More follow in further rows."""
    caution: Annotated[float, Field(ge=0, le=100)]
    """Metres that a covered route goes round to avoid one in the enemy's sight."""
    contact: Amount
    """Metres within which a new enemy stops a walking team, even if he has not fired."""
    quiet: Amount
    """Seconds without fire or a target after which it walks on."""
    patience: Amount
    """Seconds in contact after which it goes on by bounds, if the enemy is not close."""
    rush: Annotated[float, Field(ge=1, le=60)]
    """Seconds that one bound lasts, up to `reflexes.bound` metres."""
    shift: Annotated[float, Field(ge=0, le=30)]
    """Metres that a man goes to find a firing position, when he has been told to fire."""
    reserve: Count
    """Magazines that a man keeps back from fire at a place that he was not told to fire at."""
    rally: Amount
    """Metres back along its way that a team's leader sets its rally point."""
