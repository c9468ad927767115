"""What becomes of a campaign's men between its battles, as a mod defines it."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from defilade.content.forces import Attribute, Trait
from defilade.rules.check import Level
from defilade.rules.definition import Amount, Colour, Count, Definition, Modifier, Positive, Share, every
from defilade.rules.dice import Dice
from defilade.rules.facts import Span

Job = Literal["squad-leader", "team-leader", "gunner", "medic", "scout", "rifleman"]  # as vacancies are filled
Region = Literal["rifleman", "scout", "gunner", "leader"]  # of the grid: north-west, north-east, south-west, south-east
Counter = Literal[
    "battles", "victories", "minutes", "goals", "friends-back", "unhurt", "wounds", "rounds", "hits", "downed",
    "harm-balance", "pinned", "found", "throws", "traps", "saved", "carried", "rallied", "prisoners", "ran", "stains",
]  # fmt: skip
Cause = Literal["blasts", "bullets", "darkness", "deaths", "unseen"]
GRID = 6


class Experience(Definition):
    """What a battle earns a man."""

    battle: Count
    """For taking part."""
    defeat: Share
    """The share of that which he gets unless the battle is won."""
    jobs: Annotated[dict[Job, dict[Counter, Count]], every(*get_args(Job))]
    """By his job: points for each of these that he counted in the battle."""
    cap: Count
    """The most that his job earns him in one battle."""
    levels: Annotated[tuple[Count, ...], Field(max_length=GRID * GRID - 1)]
    """The experience at which he reaches level 2, 3 and so on."""
    stamina: Dice
    """Added to his stamina at each level."""


class Learning(Definition):
    """One kind of learning. Each man has a hidden aptitude for it."""

    name: str
    """Shown to the player."""
    skill: str = ""
    """The skill that it raises. Without one, it is that of the weapon that he fired most."""
    counter: Counter
    """What counts as practice."""
    full: Positive
    """So many are a full battle's practice. More teach nothing."""


class Aptitude(Definition):
    """How quickly a man learns. Each in the list is as likely as another."""

    name: str
    """The word that the player gets for it."""
    factor: Positive
    """Multiplies his practice."""


class Skills(Definition):
    """Skills rise by use."""

    learning: dict[str, Learning]
    """The kinds of learning."""
    aptitudes: Annotated[tuple[Aptitude, ...], Field(min_length=1)]
    """What a man's aptitude for each may be."""
    shown: Amount
    """Full battles of practice after which the player is told his aptitude."""
    practice: dict[Level, Positive]
    """Full battles of practice that take him to this level from the one below. A level left out is out of reach."""
    broader: Annotated[float, Field(ge=1, le=100)]
    """Multiplies that for each step from his own weapon to its family, and on to all firearms."""
    background: Share
    """Multiplies it for a skill that his background has."""
    home: Positive
    """Minutes of battle on one terrain after which he is at home in it, as if by his background."""


class Square(Trait):
    """A square of the grid. It is a trait, and may raise attributes too."""

    attributes: dict[Attribute, Modifier] = Field(default_factory=dict)
    """Added to his own."""


class Grid(Definition):
    """Each level is a step to a square beside any that he holds."""

    rows: Annotated[
        tuple[Annotated[tuple[str, ...], Field(min_length=GRID, max_length=GRID)], ...],
        Field(min_length=GRID, max_length=GRID),
    ]
    """Six rows of six ids from `squares`. The quarters are rifleman and scout above, and gunner and leader below."""
    squares: dict[str, Square]
    """What each gives. A modifier counts once, however many of its squares he holds."""
    titles: Annotated[dict[Region, Trait], every(*get_args(Region))]
    """For the region in which he holds most."""
    titled: Count
    """Squares that he must hold in that region to have its title."""
    regions: Annotated[dict[Job, Region], every(*get_args(Job))]
    """The region in whose centre square a man of each job starts."""
    loyalty: Share
    """Chance that a man who is not steered makes for the region of his job, and not for the one that he fancies."""


class Deed(Trait):
    """The trait that a man's first battle earns him. He gets the first whose `when` holds."""

    story: str
    """For his diary."""
    when: dict[Counter, Span] = Field(default_factory=dict)
    """What he counted in that battle. The last deed needs none, so that every man has one."""


class Fear(Trait):
    """A scar that strain leaves."""

    story: str
    """For his diary."""
    full: Positive
    """So much of its cause counts as much as any other fear's `full`: blasts near him, seconds pinned, battles in the
    dark, friends killed, or seconds under fire from men whom he cannot see."""


class Strain(Definition):
    """It builds with time in the field. A stage of rest or of lying wounded takes it off."""

    battle: Count
    """For each battle."""
    minute: Amount
    """For each minute of it."""
    rest: Count
    """Taken off by a stage out of the field."""
    limit: Count
    """With `mettle`, what he can bear. Sent out again with that much, he gains a fear."""
    mettle: Amount
    """Added to the limit for each point of his mettle."""
    eased: Share
    """The share of his strain that is left once it has become a fear."""
    fears: dict[Cause, Fear]
    """He gains the one whose cause he has met most, of those that he does not have."""


class Wounds(Definition):
    """A wound's severity is the share of his health that he lost, and more for lying uncollected."""

    minute: Amount
    """Severity for each minute between his fall and being carried or flown out, or the battle's end."""
    longest: Amount
    """The most minutes that count."""
    flown: Share
    """Severity taken off if he was flown out."""
    stages: tuple[Amount, ...]
    """He is out for one stage for each of these that the severity reaches."""
    grave: Amount
    """The severity from which the three chances below apply. Each is for each 0.1 of severity above it."""
    dies: Share
    """That he dies in hospital."""
    home: Share
    """That he is sent home."""
    weakened: Share
    """That he comes back with less stamina for good."""
    stamina: Dice
    """How much less."""


class Career(Definition):
    """Who can fill a vacancy in a job. With nobody qualified, a man acts in it until a replacement comes."""

    after: tuple[Job, ...] = ()
    """The jobs from which he can be promoted."""
    level: Count = 1
    """The level that he needs."""
    attributes: dict[Attribute, Count] = Field(default_factory=dict)
    """The least of each that he needs."""
    skills: dict[str, Level] = Field(default_factory=dict)
    """The same, for skills."""


class Rank(Definition):
    """A man holds the last rank in the list whose conditions he meets."""

    name: str
    """Shown to the player."""
    title: str = ""
    """Goes before his name."""
    level: Count = 1
    """The level that he needs."""
    job: Job | None = None
    """The job that he needs."""
    commissions: Count = 0
    """The commissions that he needs."""
    chevrons: Annotated[int, Field(ge=0, le=5)] = 0
    """As drawn."""


class Commissions(Definition):
    """Bought for a squad's leader. They are his, and are lost with him."""

    step: Count
    """Each costs twice the last, plus this."""
    most: Count
    """That one man can hold."""
    level: Count
    """The level that he needs."""
    men: Count
    """More men in his squad, for each."""
    support: Count
    """More supplies for one battle that his squad can have, for each."""


class Medal(Definition):
    """A threshold on what a man has counted over his whole tour."""

    name: str
    """Shown to the player."""
    story: str
    """What it is for."""
    when: Annotated[dict[Counter, Span], Field(min_length=1)]
    """All of these must hold."""
    ribbon: Annotated[tuple[Colour, ...], Field(min_length=1, max_length=8)] = ((150, 40, 40), (230, 220, 200))
    """Its stripes, from the edge to the centre."""
    shape: Literal["star", "heart", "cross", "disc"] = "disc"
    """As drawn."""
    metal: Colour = (176, 132, 70)
    """As drawn."""
