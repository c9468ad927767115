"""What sets the levels apart: what they think of, and how well. Their dice and their knowledge are the same."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Difficulty:
    beats: int  # between its turns
    sloppiness: float  # how far chance sways its choice of ground
    caution: float  # metres that it will go round to avoid one in the enemy's sight
    foresight: float  # seconds by which it means to be settled before the enemy comes; with none, it just attacks
    places_each_man: bool  # rather than a team at a time
    manoeuvres: bool  # it fixes with one team and flanks with another, and lets the fire work before it assaults
    uses_support: bool  # smoke, mortars, traps and flares
    patience: float  # seconds that it lets the fire work
    piecemeal: float  # seconds between sending one team in and the next
    displaces: bool  # it moves a team that has been found


REGULAR = Difficulty(
    beats=2, sloppiness=1, caution=3, foresight=11, places_each_man=True, manoeuvres=True, uses_support=True,
    patience=20, piecemeal=0, displaces=True,
)  # fmt: skip
DIFFICULTIES = {
    "green": Difficulty(
        beats=5, sloppiness=3, caution=0, foresight=0, places_each_man=False, manoeuvres=False,
        uses_support=False, patience=0, piecemeal=15, displaces=False,
    ),
    "regular": REGULAR,
    "veteran": replace(REGULAR, beats=1, sloppiness=0.4, caution=5, foresight=14, patience=30),
}  # fmt: skip
