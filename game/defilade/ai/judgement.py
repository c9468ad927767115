"""What sets the levels apart: what they think of, and how well. Their dice and their knowledge are the same."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Judgement:
    beats: int  # between its turns
    sloppiness: float  # how far chance sways its choice of ground
    caution: float  # metres that it will go round to avoid one in the enemy's sight
    foresight: bool  # it works out where the enemy will come, and when
    places_each_man: bool  # rather than a team at a time
    manoeuvres: bool  # it fixes with one team and flanks with another, and lets the fire work before it assaults
    uses_support: bool  # smoke, mortars, traps and flares
    patience: float  # seconds that it lets the fire work
    displaces: bool  # it moves a team that has been found


REGULAR = Judgement(
    beats=2, sloppiness=1, caution=3, foresight=True, places_each_man=True, manoeuvres=True, uses_support=True,
    patience=20, displaces=True,
)  # fmt: skip
JUDGEMENTS = {
    "green": Judgement(
        beats=5, sloppiness=3, caution=0, foresight=False, places_each_man=False, manoeuvres=False,
        uses_support=False, patience=0, displaces=False,
    ),
    "regular": REGULAR,
    "veteran": replace(REGULAR, beats=1, sloppiness=0.4, caution=5, patience=30),
}  # fmt: skip
