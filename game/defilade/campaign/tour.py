"""The whole state of a campaign that is being played. It is stored as it stands, so a new field needs a default."""

import hashlib
from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, InstanceOf

from defilade.content.battlemap import BattleMap
from defilade.content.campaign_rules import Cause, Counter, Job, Region
from defilade.content.campaigns import HELD, Army, Campaign, CampaignRules, Effect, Stage
from defilade.content.catalogue import Content
from defilade.content.forces import Attribute
from defilade.rules import chance
from defilade.rules.check import Level
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Side, enemy_of
from defilade.rules.dice import distribution
from defilade.rules.endings import Grade

T = TypeVar("T")
Status = Literal["ready", "wounded", "missing", "home", "dead"]
News = Literal[  # in the order that a stage's page tells them
    "killed", "died", "missing", "home", "freed", "stain", "wounded", "fear", "medal", "promoted", "title", "deed",
    "skill", "talent", "returned", "level", "joined", "battle",
]  # fmt: skip
Fate = Literal["unhurt", "hurt", "down", "taken", "dead"]
Counts = dict[Counter, int]
Cell = tuple[int, int]  # row and column of the grid


class Entry(BaseModel):
    """A line of a man's diary. Its text does not name him."""

    stage: int  # from 1; 0 is before the first
    news: News
    text: str


class Man(BaseModel):
    id: int
    name: str  # unique in the tour. It is how a battle knows him
    full_name: str
    home: str
    background: str
    role: str
    job: Job
    enlisted_as: tuple[str, Job]
    joined: int  # the stage in or after which he came; 0 for the first men
    squad: int
    place: int | None  # in his squad's establishment; None for a man over its strength
    attributes: dict[Attribute, int]  # without what the grid adds
    skills: dict[str, Level]
    gifts: tuple[str, ...]  # ids of traits that he came with
    hit_points: int
    stamina: int
    status: Status = "ready"
    out: int = 0  # stages until he is back from hospital
    experience: int = 0
    level: int = 1
    squares: list[Cell] = Field(default_factory=list)
    steer: Cell | None = None  # the square that the player has told him to make for
    title: Region | None = None
    deed: str | None = None
    fears: list[Cause] = Field(default_factory=list)
    medals: list[str] = Field(default_factory=list)
    commissions: int = 0
    strain: int = 0
    causes: dict[Cause, float] = Field(default_factory=dict)  # what he has met of each
    practice: dict[str, float] = Field(default_factory=dict)  # full battles of it, by skill, towards its next level
    practised: dict[str, float] = Field(default_factory=dict)  # in all, by kind of learning
    minutes: dict[str, float] = Field(default_factory=dict)  # by terrain
    home_terrain: str | None = None
    counts: Counts = Field(default_factory=dict)
    diary: list[Entry] = Field(default_factory=list)

    @property
    def serving(self) -> bool:
        """He is with the platoon, or will be back."""
        return self.status in ("ready", "wounded")


class Squad(BaseModel):
    name: str
    units: tuple[str, ...]  # its establishment
    supplies: list[str] = Field(default_factory=list)  # that it has
    # The plan. Nothing is paid for until the squads set out.
    mission: int | None = None  # an index into the offers; None rests it
    ordered: list[str] = Field(default_factory=list)  # supplies
    replacements: int = 0
    commission: bool = False  # for its leader


class Ground(BaseModel):
    country: str
    seed: int  # of its map
    light: Light
    weather: Weather


class Part(BaseModel):
    """All that passes from a battle about one man."""

    man: int
    job: Job  # that he did
    fate: Fate
    counts: Counts
    causes: dict[Cause, float]
    minutes: dict[str, float]  # by terrain
    weapon: str  # that he fired most
    harm: float = 0.0  # the share of his health that he lost
    waited: float = 0.0  # minutes that he lay
    flown: bool = False
    bearer: int | None = None
    wound: str = ""  # in words


class Outcome(BaseModel):
    """All that passes from a battle."""

    winner: Side | None
    grade: Grade
    reason: str
    minutes: float
    goals: int  # objectives met
    orderly: bool  # it withdrew, and left nobody
    enemy_men: int
    enemy_casualties: int
    parts: list[Part]


class Mission(BaseModel):
    stage: int
    name: str
    description: str
    operation: str | None = None  # it is generated; or else it is
    scenario: str | None = None
    district: str | None = None
    grounds: list[Ground] = Field(default_factory=list)  # to choose between
    chosen: int = 0
    formation: int | None = None  # the enemy's
    points: int = 0  # that he is bought with
    reported: tuple[int, int] = (0, 0)  # his number, as far as it is known
    seed: int
    won: Effect
    lost: Effect
    ignored: Effect
    squads: list[int] = Field(default_factory=list)  # those that set out
    outcome: Outcome | None = None
    called_off: str = ""  # why it could not be fought
    prestige: list[tuple[str, int]] = Field(default_factory=list)  # what it came to, once its stage has closed


class Formation(BaseModel):
    name: str
    faction: str
    supplies: tuple[str, ...] = ()
    full: float = 1.0  # multiplies its numbers
    strength: float = 1.0  # the share of them that it has left
    casualties: int = 0


class Tour(BaseModel):
    content: Content = Field(exclude=True)
    maps: dict[str, InstanceOf[BattleMap]] = Field(exclude=True)  # of its scenarios
    id: str  # of its campaign
    side: Side
    seed: int
    faction: str
    opponent: str = "regular"  # the enemy's AI
    stage: int = 0  # how many are done
    under_way: bool = False  # the squads have set out, and the plan can no longer change
    prestige: int = 0
    enemy_level: float = 1.0
    men: list[Man] = Field(default_factory=list)  # everyone who ever served, by id
    squads: list[Squad] = Field(default_factory=list)
    control: dict[str, int] = Field(default_factory=dict)  # the player's, by district
    formations: list[Formation] = Field(default_factory=list)
    offers: list[Mission] = Field(default_factory=list)
    past: list[Mission] = Field(default_factory=list)  # of the stages that are done, fought or not
    reports: list[Entry] = Field(default_factory=list)  # news of the province
    # These change nothing that the rules do.
    led: int | None = None  # the offer that the player leads
    leads_all: bool = False
    unread: bool = False  # the last stage's page

    @property
    def campaign(self) -> Campaign:
        return self.content.campaigns[self.id]

    @property
    def rules(self) -> CampaignRules:
        return self.content.campaign_rules[self.campaign.rules]

    @property
    def army(self) -> Army:
        return self.campaign.army(self.side)

    @property
    def enemy(self) -> Army:
        return self.campaign.army(enemy_of(self.side))

    @property
    def finished(self) -> bool:
        return self.stage >= len(self.campaign.stages)

    @property
    def now(self) -> Stage:
        return self.campaign.stages[self.stage]

    @property
    def battles(self) -> list[Mission]:
        return [mission for mission in self.past if mission.outcome]

    @property
    def stains(self) -> int:
        return sum([man.counts.get("stains", 0) for man in self.men])

    def has_won(self, mission: Mission) -> bool:
        return mission.outcome is not None and mission.outcome.winner == self.side

    def control_after(self, district: str, effect: Effect) -> int:
        return max(-HELD, min(HELD, self.control.get(district, 0) + effect.control))

    def roll(self, purpose: str, who: int = 0, index: int = 0) -> float:
        """Afresh in each stage."""
        return chance.roll(self.seed, self.stage + 1, who, purpose, index)

    def throw(self, dice: str, purpose: str, who: int, index: int = 0) -> int:
        return distribution(dice).draw(self.roll(purpose, who, index))

    def note(self, man: Man, news: News, text: str) -> None:
        """For his diary, in the stage that is being played."""
        man.diary.append(Entry(stage=self.stage + 1, news=news, text=text))

    def hash(self) -> str:
        state = self.model_dump_json(exclude={"led", "leads_all", "unread"})
        return hashlib.sha256(state.encode()).hexdigest()[:32]


def pick(choices: Sequence[T], roll: float) -> T:
    return choices[int(roll * len(choices))]
