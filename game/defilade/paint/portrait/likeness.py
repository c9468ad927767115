"""What makes one man's face his own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from defilade.paint.pixels import Rgb
from defilade.rules.chance import roll

Choice = TypeVar("Choice")

DARK_HAIR = ((30, 27, 28), (36, 29, 27), (46, 35, 30))
FAIR_HAIR = (*DARK_HAIR[1:], (72, 50, 36), (92, 64, 42), (122, 90, 54), (152, 124, 84), (116, 68, 42))
DARK_EYES = ((58, 36, 24), (76, 48, 28), (44, 30, 24))
FAIR_EYES = (*DARK_EYES[:2], (86, 106, 120), (92, 96, 68), (104, 116, 120), (108, 82, 44))


@dataclass(frozen=True, slots=True)
class Dice:
    """Each trait is rolled by name, so that changing one, or his hat, leaves the rest as they were."""

    seed: int

    def between(self, trait: str, low: float, high: float) -> float:
        return low + (high - low) * roll(self.seed, 0, 0, trait)

    def chance(self, trait: str, share: float) -> bool:
        return self.between(trait, 0, 1) < share

    def pick(self, trait: str, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.between(trait, 0, len(choices)))]

    @property
    def grain(self) -> int:
        """A seed for noise."""
        return int(self.between("grain", 0, 60_000))


@dataclass(frozen=True, slots=True)
class Likeness:
    """The traits that more than one part of the picture needs."""

    dice: Dice
    skin: Rgb
    hair: Rgb
    iris: Rgb
    turn: float  # how far his features lie to the right of the middle of his head
    width: float  # half of it, at the cheekbones
    jaw: float  # likewise
    chin: float  # this and the next two are below his eyes
    nose: float
    mouth: float
    nostrils: float  # this and the next two are from the middle
    lips: float
    eyes: float
    lean: float  # 0 is a full young face, and 1 a spare and lined one
    moustached: bool
    wear: float


def likeness(seed: int, complexions: Sequence[Rgb], wear: float) -> Likeness:
    dice = Dice(seed)
    red, green, blue = dice.pick("skin", complexions)
    fair = red >= 215 and green - blue < 0.88 * (red - green)  # only pale, pinkish skin goes with light hair and eyes
    tan, width, chin = (
        dice.between("tan", 0.93, 1.02),
        dice.between("width", 0.585, 0.7),
        dice.between("chin", 0.94, 1.11),
    )
    tan *= 1 + max(0, 190 - red) / 420  # dark skin needs more light, against a dark ground
    sun = max(0, blue - 130) / 420  # nobody stays pale out here
    nose = chin * dice.between("nose", 0.36, 0.42)
    return Likeness(
        dice=dice,
        skin=(red * tan, green * tan * (1 - 0.5 * sun), blue * tan * (1 - sun)),
        hair=dice.pick("hair", FAIR_HAIR if fair else DARK_HAIR),
        iris=dice.pick("iris", FAIR_EYES if fair else DARK_EYES),
        turn=dice.pick("side", (-1, 1)) * dice.between("turn", 0.03, 0.15),
        width=width,
        jaw=width * dice.between("jaw", 0.7, 0.92),
        chin=chin,
        nose=nose,
        mouth=nose + (chin - nose) * dice.between("mouth", 0.3, 0.37),
        nostrils=dice.between("nostrils", 0.135, 0.2),
        lips=dice.between("lips", 0.195, 0.26),
        eyes=width * 0.25 + dice.between("eyes", 0.1, 0.135),
        lean=dice.between("lean", 0, 1),
        moustached=dice.chance("moustache", 0.2),
        wear=min(1.0, max(0.0, wear)),
    )
