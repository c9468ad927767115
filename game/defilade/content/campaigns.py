"""A campaign, as a mod defines it: its stages, its province and its two armies."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from defilade.content.campaign_rules import (
    Career,
    Commissions,
    Deed,
    Experience,
    Grid,
    Job,
    Medal,
    Rank,
    Skills,
    Strain,
    Wounds,
)
from defilade.content.forces import Person
from defilade.rules.aircraft import AirMission
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Amount, Colour, Count, Definition, Modifier, Positive, Share, Side, every
from defilade.rules.endings import Mission

Country = Literal["valley", "delta", "hills", "river", "jungle", "battlefield"]
HELD = 2  # control runs from the negative of this, the enemy's firmly, to this
Control = Annotated[int, Field(ge=-HELD, le=HELD)]
Tiles = Annotated[int, Field(ge=64, le=384)]
Few = Annotated[int, Field(ge=0, le=20)]


class Effect(Definition):
    """What comes of winning, losing or ignoring a mission."""

    control: Modifier = 0
    """Steps by which its district comes over to the player."""
    prestige: Modifier = 0
    """Besides that for its objectives."""
    enemy: Annotated[float, Field(ge=-1, le=1)] = 0
    """Added to the strength of the enemy's formation, as a share of its full strength."""
    recruits: Few = 0
    """Men who join for nothing."""
    frees: bool = False
    """The missing come back. Such a mission is offered when there are any, and only then."""


class Operation(Definition):
    """A kind of generated mission."""

    name: str
    """Shown to the player. `{district}` stands for the district's name."""
    description: str
    """The situation, in a sentence or two."""
    mission: Mission
    """How it is fought, as in a quick battle."""
    sides: tuple[Side, ...] = SIDES
    """Who is offered it."""
    control: tuple[Control, Control] = (-HELD, HELD)
    """The least and the most of the player's control at which a district offers it."""
    enemy: Positive = 1
    """Multiplies the enemy that its `mission` usually meets."""
    won: Effect = Effect(control=1)
    """If it is won."""
    lost: Effect = Effect()
    """If it is lost."""
    ignored: Effect = Effect()
    """If nobody is sent."""


class Prestige(Definition):
    """What the platoon's name is worth. It never falls below 0."""

    objective: Count
    """For each objective of a battle that is won."""
    defeat: Count
    """Lost for a defeat."""
    withdrawal: Count
    """Lost instead, if the side withdrew in good order and left nobody behind."""
    stain: Count
    """Lost for each man who fired on a prisoner."""
    district: Count
    """For each district held at the end of a stage."""
    replacement: Count
    """The cost of one man."""


class Enemy(Definition):
    """How many of the enemy a generated mission meets."""

    won: Amount
    """His level, which starts at 1 and multiplies his numbers, rises by this for each battle that the player wins."""
    lost: Amount
    """It falls by this for each that the player loses."""
    level: tuple[Positive, Positive]
    """Its lowest and its highest."""
    casualty: Share
    """The share of its strength that a named formation loses with each man."""
    recovery: Share
    """The share that it regains in a stage."""
    weakest: Share
    """The least that it is ever left with."""
    spread: Share
    """One mission's enemy is larger or smaller than another's by up to this share."""
    guess: Share
    """The player is told their number to within this share."""
    stain: Amount
    """Will that each of his men gains for each stain, which makes them slower to break and to give up."""


class Ending(Definition):
    """How a tour is graded. It gets the last whose `score` it reaches."""

    name: str
    """Shown to the player."""
    text: str
    """A sentence or two."""
    score: Count = 0
    """Out of 100."""


class Advice(Definition):
    """The plan that is proposed to the player, which is also the AI's."""

    fewest: Share
    """A squad with less than this share of its men is rested."""
    strained: Share
    """So is one in which this share are at the limit of their strain."""
    reserve: Count
    """Prestige that is kept back for replacements."""


class CampaignRules(Definition):
    """The rules that campaigns are played by."""

    experience: Experience
    """What a battle earns a man."""
    skills: Skills
    """How his skills rise."""
    grid: Grid
    """What his levels give him."""
    deeds: Annotated[dict[str, Deed], Field(min_length=1)]
    """Traits for how he behaved in his first battle, in the order that they are tried."""
    strain: Strain
    """What time in the field does to him."""
    wounds: Wounds
    """What becomes of the wounded."""
    careers: Annotated[dict[Job, Career], every(*get_args(Job))]
    """Who is promoted into each job."""
    ranks: Annotated[tuple[Rank, ...], Field(min_length=1)]
    """For an army that has none of its own."""
    commissions: Commissions
    """What a commission costs and gives."""
    medals: dict[str, Medal]
    """For an army that has none of its own."""
    prestige: Prestige
    """How prestige is won and lost."""
    support: Count
    """Supplies for one battle that a squad can have at once."""
    offers: tuple[Annotated[int, Field(ge=1, le=8)], Annotated[int, Field(ge=1, le=8)]]
    """The fewest and the most missions that a province offers in a stage."""
    operations: dict[str, Operation]
    """The kinds of generated mission."""
    map: tuple[Tiles, Tiles]
    """The size of their maps, in tiles."""
    light: Annotated[tuple[Light, ...], Field(min_length=1)]
    """Their light is drawn from this list."""
    weather: Annotated[tuple[Weather, ...], Field(min_length=1)]
    """So is their weather."""
    losses: Share
    """The share of its men at which a side must break off from one."""
    enemy: Enemy
    """How many of the enemy they meet."""
    ground: Share
    """The share of a tour's score that is for the province held, or without one for the battles won. The rest is for
    the men who are neither dead nor missing."""
    endings: Annotated[tuple[Ending, ...], Field(min_length=1)]
    """The grades of a tour, from the worst."""
    advice: Advice
    """The plan that is proposed."""


class Supply(Definition):
    """Something that prestige buys for one squad."""

    name: str
    """Shown to the player."""
    description: str = ""
    """What it does, in a line."""
    cost: Count
    """Prestige."""
    lasting: bool = False
    """The squad keeps it for the tour, and not for its next battle alone."""
    mortars: Few = 0
    """Mortar missions."""
    helicopters: dict[AirMission, Few] = Field(default_factory=dict)
    """Helicopter missions, by kind."""
    armour: tuple[str, ...] = ()
    """Worn by every man."""
    explosives: dict[str, Few] = Field(default_factory=dict)
    """More for each rifleman and scout."""
    weapons: dict[str, str] = Field(default_factory=dict)
    """For each weapon named, the one that takes its place."""
    traps: dict[str, Few] = Field(default_factory=dict)
    """Laid before the battle, on the enemy's way."""
    allies: str | None = None
    """A unit that fights beside the squad."""
    tunnels: bool = False
    """Those who are left lying on a lost field are got away, and are not missing."""


class Formation(Definition):
    """A named unit, which the other side's player meets again and again."""

    name: str
    """Shown to the player."""
    faction: str | None = None
    """In place of its army's."""
    supplies: tuple[str, ...] = ()
    """Those of its army's that it brings to a generated mission. Their mortars, helicopters, traps and allies count."""
    strength: Positive = 1
    """Multiplies its numbers."""


class Army(Definition):
    """One side of a campaign. Whatever it leaves out comes from the first stage's scenario."""

    name: str = "The platoon"
    """What the player commands."""
    description: str = ""
    """How this side plays, in a sentence or two."""
    faction: str | None = None
    """Its army."""
    squads: Annotated[tuple[str, ...], Field(max_length=6)] = ()
    """A unit for each squad. Without any, the first scenario's men are one squad."""
    men: tuple[Person, ...] = ()
    """The first of its men, in their order."""
    names: tuple[str, ...] = ()
    """Besides those of its faction."""
    forenames: tuple[str, ...] = ()
    """What goes before a man's name when it is written in full."""
    homes: tuple[str, ...] = ()
    """Where its men come from."""
    complexions: tuple[Colour, ...] = ()
    """Of their faces. Without any, that of their uniform."""
    ranks: tuple[Rank, ...] = ()
    """In place of those of the rules."""
    medals: dict[str, Medal] = Field(default_factory=dict)
    """In place of those of the rules."""
    prestige: Count = 60
    """At the start."""
    replacements: Few = 2
    """Men who come for nothing after each stage, if there is room. Enough for one whole squad always come."""
    local: Amount = 0
    """More such men for each district that it holds. They are from that district."""
    grounds: Annotated[int, Field(ge=1, le=6)] = 1
    """Places and hours that it can choose between, for each generated mission."""
    supplies: dict[str, Supply] = Field(default_factory=dict)
    """What its prestige can buy, in the order that the AI wants them."""
    formations: tuple[Formation, ...] = ()
    """Its named units, when it is the enemy."""


class District(Definition):
    """A part of the province."""

    name: str
    """Shown to the player."""
    at: tuple[Share, Share]
    """Its centre, as shares of the map's width and height."""
    ground: Annotated[tuple[Country, ...], Field(min_length=1)] = ("valley",)
    """The kinds of country that its missions are fought in. It is painted as the first."""
    control: Control = 0
    """At the start: 2 is firmly blue's, and −2 firmly red's."""


class Stage(Definition):
    """One round of missions."""

    name: str = ""
    """Shown to the player, such as a date."""
    text: str = ""
    """The situation, in a sentence or two."""
    scenario: str | None = None
    """A written scenario that is offered, with the player's teams in place of its own."""
    district: str | None = None
    """Where in the province that is."""
    won: Effect = Effect(control=2)
    """If that is won."""
    lost: Effect = Effect(control=-1)
    """If it is lost."""
    ignored: Effect = Effect(control=-1)
    """If nobody is sent."""


class Campaign(Definition):
    """Battles that are fought by the same men."""

    name: str
    """Shown to the player."""
    description: str = ""
    """The situation, in a few sentences."""
    hidden: bool = False
    """Menus leave it out. It still plays by its id. `extends` does not pass it on."""
    rules: str = "standard"
    """An id from `[campaign_rules]`."""
    sides: Annotated[tuple[Side, ...], Field(min_length=1)] = SIDES
    """Those that can be played. The first is the default."""
    stages: Annotated[tuple[Stage, ...], Field(min_length=1, max_length=50)]
    """In their order."""
    districts: Annotated[dict[str, District], Field(max_length=16)] = Field(default_factory=dict)
    """The province. With one, each stage offers generated missions too."""
    blue: Army = Army()
    """The blue side."""
    red: Army = Army()
    """The red side."""

    def army(self, side: Side) -> Army:
        return self.blue if side == "blue" else self.red
