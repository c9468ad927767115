"""Men and the units that they make up, as a mod defines them."""

from typing import Annotated, Literal

from pydantic import Field

from defilade.rules.aircraft import AirMission
from defilade.rules.check import Level
from defilade.rules.definition import Amount, Count, Definition, Modifier, Share
from defilade.rules.dice import Dice
from defilade.rules.modifiers import Carrier

Attribute = Literal["strength", "agility", "endurance", "perception", "presence", "mettle"]


class Background(Carrier):
    """What a man did before the war (module `backgrounds`)."""

    name: str
    """Shown to the player."""
    skills: dict[str, Level] = Field(default_factory=dict)
    """Skills that he has at this level or better."""
    home: tuple[str, ...] = ()
    """Terrain where he hides, spots and tracks one level higher."""


class Trait(Carrier):
    """A gift (module `traits`)."""

    name: str
    """Shown to the player."""
    pace: Amount = 1
    """Multiplies his pace."""
    spotting: Modifier = 0
    """Added to his spotting checks."""
    stalking: bool = False
    """At a quarter of a run or less, he is as hard to see as if he were still."""
    medic: bool = False
    """He bandages faster, and can bring a downed man back to his feet."""
    trapping: Modifier = 0
    """Added to his checks to set, find and disarm traps."""
    leading: Modifier = 0
    """Added to his presence, wherever that counts."""
    draws_fire: Amount = 1
    """Multiplies how much the enemy wants to shoot at him."""
    scavenging: Amount = 1
    """Multiplies the time that he takes to search the fallen."""
    home: tuple[str, ...] = ()
    """Terrain where he hides, spots and tracks one level higher."""


class Role(Definition):
    """One kind of soldier."""

    name: str
    """Shown to the player."""
    title: str = ""
    """Goes before his name, such as `Sgt`."""
    weapon: str
    """His main weapon."""
    sidearm: str | None = None
    """Drawn when the main weapon is empty or of no use."""
    blade: str = "fists"
    """His hand-to-hand weapon."""
    explosives: dict[str, Count] = Field(default_factory=dict)
    """Grenades, flares and traps, with how many of each."""
    armour: tuple[str, ...] = ()
    """What he wears for protection."""
    uniform: str
    """What he wears."""
    radio: bool = False
    """He carries a radio for his team."""
    binoculars: Annotated[float, Field(ge=1, le=50)] = 1
    """Magnification of the binoculars that he carries; 1 is none."""
    attributes: dict[Attribute, Dice] = Field(default_factory=dict)
    """Dice or a number for an attribute, in place of `rules.soldiers.attribute`."""
    skills: dict[str, Level] = Field(default_factory=dict)
    """Levels by skill. `firearms` covers `firearms.rifle`, which covers `firearms.rifle.m16`."""
    traits: tuple[str, ...] = ()
    """Traits that he always has."""
    cost: Count = 10
    """Points that he costs in a quick battle, or when a force is outfitted."""
    experience: Count = 0
    """Added to his stamina."""


class Unit(Definition):
    """A team, a squad, a platoon or more."""

    name: str
    """Shown to the player."""
    men: tuple[str, ...] = ()
    """Its own men, by role. The first leads it."""
    units: tuple[str, ...] = ()
    """The units under it."""


class Doctrine(Definition):
    """How a faction's AI likes to fight."""

    name: str
    """Shown to the player."""
    aggression: Share = 0.5
    """How soon it closes, and how readily it counter-attacks."""
    ambush: Share = 0.5
    """How long it holds its fire."""
    tolerance: Share = 0.5
    """The share of its men that it will lose before it pulls out."""


class Faction(Definition):
    """An army."""

    name: str
    """Shown to the player."""
    adjective: str
    """Describes an enemy whose name is not known, as in `VC rifleman`."""
    doctrine: str
    """How its AI fights."""
    squad: str
    """The unit that it brings to a map with no scenario."""
    names: Annotated[tuple[str, ...], Field(min_length=1)]
    """Its men's names."""
    backgrounds: tuple[str, ...] = ()
    """Where its men come from."""
    traits: tuple[str, ...] = ()
    """Traits that its men may turn out to have."""
    aircraft: dict[AirMission, str] = Field(default_factory=dict)
    """The helicopter that flies each mission for it."""
    pilot: str | None = None
    """The role of its helicopters' pilots, whose `piloting` counts."""
    mortar: str | None = None
    """The explosive that its mortars fire."""
    hidden: bool = False
    """Quick battles and bare maps do not offer it. A scenario can still use it. `extends` does not pass it on."""


class Person(Definition):
    """One man whom a scenario knows. Whatever it leaves out is as for any other of his role."""

    name: str = ""
    """Without his title."""
    title: str | None = None
    """In place of his role's."""
    background: str | None = None
    """His life before the war."""
    traits: tuple[str, ...] | None = None
    """Besides those of his role, in place of any that he might get by chance."""
    attributes: dict[Attribute, Annotated[int, Field(ge=3, le=18)]] = Field(default_factory=dict)
    """Those that are fixed."""
    skills: dict[str, Level] = Field(default_factory=dict)
    """In place of his role's level of the same skill."""
    hit_points: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Under the default body."""
    stamina: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Under the default body."""
