"""What a soldier carries and wears, as a mod defines it."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from defilade.rules.definition import Amount, Colour, Count, Definition, Modifier, Positive, Share, Ticks
from defilade.rules.dice import Dice
from defilade.rules.modifiers import Carrier
from defilade.rules.sound import Report

Part = Literal[
    "head", "neck", "chest", "abdomen",
    "left-upper-arm", "right-upper-arm", "left-lower-arm", "right-lower-arm",
    "left-thigh", "right-thigh", "left-lower-leg", "right-lower-leg",
]  # fmt: skip
Harm = Literal["bullet", "fragment", "piercing", "cutting", "crushing"]
Mode = Literal["single", "double", "burst", "sustained"]
Family = Literal["rifle", "machine-gun", "submachine-gun", "pistol", "shotgun", "launcher", "rocket", "mortar"]


class Ammunition(Definition):
    """A cartridge or a launched round."""

    name: str
    """Shown to the player."""
    damage: Dice = "0"
    """Damage before the part that it hits is counted."""
    fear: Amount = 1
    """Multiplies the suppression of a near miss."""
    weight: Amount = 0
    """Kilograms a round."""
    explosive: str | None = None
    """The explosive that goes off where it lands."""


class Weapon(Carrier):
    """A firearm or a launcher."""

    name: str
    """Shown to the player."""
    family: Family = "rifle"
    """How it looks and sounds, and how the AI uses it."""
    skill: str = "firearms.rifle"
    """The skill that fires it. The weapon's id is added as the last word."""
    ammunition: str
    """What it fires."""
    magazine: Annotated[int, Field(ge=1, le=10_000)]
    """Rounds in it when full."""
    spare: Count
    """Full magazines that its bearer carries besides."""
    reload: Ticks
    """Ticks to reload."""
    bands: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=6)]
    """Metres at which each difficulty ends, from trivial up. There is no aimed shot past the last."""
    modes: Annotated[tuple[Mode, ...], Field(min_length=1)] = ("single",)
    """Its cadences."""
    rate: Annotated[float, Field(ge=1, le=20)] = 1
    """Rounds a tick within a burst."""
    recoil: Amount = 1
    """Taken off each further round of a burst."""
    bipod: bool = False
    """It is braced when fired prone or over cover, which cancels recoil."""
    tripod: bool = False
    """It fires only when set up, and is then braced and steadier."""
    setup: Count | None = None
    """Ticks to set it up before it can fire. It has to be packed before he moves. Unless given, a `tripod` takes
    `rules.handling.setup`, and any other weapon no time."""
    indirect: bool = False
    """It lobs its round over everything, and needs no line of sight. Its ammunition needs an `explosive`
    (module `grenades`)."""
    flight: Ticks = 48
    """Ticks that an `indirect` round is in the air."""
    min_range: Amount = 0
    """Metres within which it cannot be fired."""
    barrel_change: Count = 0
    """Rounds of rapid fire after which its barrel is too hot, and has to be changed. At 0 it never overheats."""
    pellets: Annotated[int, Field(ge=1, le=50)] = 1
    """Pellets that share the damage of one round. Past its first band they hit more easily, and fewer strike."""
    clip: Literal["en-bloc", "stripper", "loose"] | None = None
    """How a fixed magazine is filled: `en-bloc` only when it is empty, `stripper` a clip at a time, `loose` a round at
    a time. Each takes its share of `reload`."""
    launcher: str | None = None
    """A second weapon that is fixed to this one, and whose ammunition has an `explosive` (module `grenades`)."""
    crew: bool = False
    """A loader beside the gunner speeds it up."""
    scope: Annotated[float, Field(ge=1, le=50)] = 1
    """Magnification. It divides the apparent range."""
    weight: Amount = 3
    """Kilograms, empty."""
    noise: Amount = 600
    """Metres at which it is heard."""
    flash: Share = 1
    """How much of the usual flash and smoke gives the firer away."""
    handling: Modifier = 0
    """Ticks added to the first shot at a new target (module `personality`)."""
    sights: Modifier = 0
    """Added to every shot (module `personality`)."""
    jam: Share = 0
    """Chance that a round jams it (module `personality`)."""
    action: Literal["self-loading", "double-action", "bolt", "pump"] = "self-loading"
    """A double action's first shot is worse; a bolt or a pump takes time to cycle (module `personality`)."""
    cycle: Count | None = None
    """Ticks to work its action after each pull, in place of the time for its `action` (module `personality`)."""
    strength: Annotated[int, Field(ge=3, le=18)] = 10
    """The strength that suits it (module `strength`)."""
    length: Annotated[float, Field(ge=0.1, le=2)] = 0.95
    """Metres, as drawn."""
    colour: Colour = (34, 35, 38)
    """Its stock and grips."""
    sound: Report = Report()
    """How it sounds."""

    @field_validator("bands")
    @classmethod
    def _rising(cls, bands: tuple[float, ...]) -> tuple[float, ...]:
        if any(near >= far for near, far in pairwise(bands)):
            raise ValueError("expected each range in metres to be longer than the one before")
        return bands

    @field_validator("min_range")
    @classmethod
    def _within_reach(cls, metres: float, info: ValidationInfo) -> float:
        if "bands" in info.data and metres >= info.data["bands"][-1]:
            raise ValueError(f"expected less than the {info.data['bands'][-1]:g} metres of the last of its `bands`")
        return metres

    @property
    def mounted(self) -> bool:
        """It has to be set up."""
        return self.tripod or bool(self.setup)


class Explosive(Definition):
    """Anything that goes off: a grenade, a shell, a flare or a trap."""

    name: str
    """Shown to the player."""
    use: Literal["thrown", "trap", "shell"]
    """A man throws it or sets it; a shell comes from a launcher or a mortar."""
    fuze: Count = 0
    """Ticks from landing to going off."""
    reach: Amount = 30
    """Metres that a man of strength 10 can send it, standing."""
    damage: Dice = "0"
    """Damage of one fragment."""
    lethal: Amount = 0
    """Metres within which a standing man is struck by several fragments."""
    wounding: Amount = 0
    """Metres beyond which nobody is struck."""
    arc: Annotated[float, Field(ge=-1, le=1)] = -1
    """Cosine of half the arc that its fragments fly in: −1 is all round."""
    fear: Amount = 0
    """Suppression at its centre."""
    smoke: Annotated[float, Field(ge=0, le=50)] = 0
    """Radius of its cloud at full size, in metres."""
    light: Amount = 0
    """Radius that it lights, in metres."""
    lasts: Count = 0
    """Ticks that its smoke or light lasts."""
    trigger: Amount = 0
    """A trap goes off when an enemy comes this close, in metres."""
    stakes: bool = False
    """A trap that silently wounds the leg of the man who steps on it."""
    noise: Amount = 0
    """Metres at which it is heard."""
    weight: Amount = 0
    """Kilograms."""


class Blade(Definition):
    """A hand-to-hand weapon."""

    name: str
    """Shown to the player."""
    die: Annotated[int, Field(ge=1, le=1000)]
    """Sides of its damage die."""
    harm: Literal["piercing", "cutting", "crushing"]
    """How it wounds."""
    swung: bool = False
    """Strength counts double."""
    ticks: Ticks = 4
    """Ticks a blow."""


class Armour(Carrier):
    """Worn protection."""

    name: str
    """Shown to the player."""
    protection: Count
    """Taken off damage: light 2, medium 4, heavy 6."""
    covers: tuple[Part, ...]
    """The parts that it protects."""
    flexible: bool = False
    """It counts half against crushing."""
    weight: Amount = 0
    """Kilograms."""


class Uniform(Definition):
    """Clothing: how well it hides, and how it is drawn."""

    name: str
    """Shown to the player."""
    camouflage: dict[str, Modifier] = Field(default_factory=dict)
    """How much it hides against each terrain `backdrop`."""
    hat: Literal["helmet", "conical", "pith", "boonie", "none"] = "helmet"
    """The shape of its headgear."""
    shirt: Colour = (128, 146, 88)
    """As drawn."""
    trousers: Colour = (108, 126, 80)
    """As drawn."""
    headgear: Colour = (186, 200, 126)
    """As drawn."""
    pack: Colour = (150, 126, 78)
    """As drawn."""
    skin: Colour = (232, 180, 136)
    """As drawn."""
