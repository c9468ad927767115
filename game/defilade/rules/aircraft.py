"""Helicopters (module `aircraft`): the machines, and the numbers of flying them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from defilade.rules.check import Difficulty
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import Amount, Colour, Count, Definition, Modifier, Positive, Share, Steps, every
from defilade.rules.dice import Dice

AirMission = Literal["lift-in", "lift-out", "dust-off", "resupply", "gun-run"]
AirPart = Literal["hull", "passengers", "crew", "engine", "tail"]
Stage = Literal["approach", "touchdown", "lift-off"]


class Aircraft(Definition):
    """One kind of helicopter."""

    name: str
    """Shown to the player."""
    speed: Annotated[float, Field(ge=5, le=80)] = 32
    """Metres a second."""
    height: Annotated[float, Field(ge=5, le=100)] = 24
    """Metres above the ground at which it flies."""
    rotor: Annotated[float, Field(ge=2, le=20)] = 7.3
    """Metres from its mast to the tip of a blade. It needs that much clear ground all round."""
    length: Annotated[float, Field(ge=4, le=40)] = 12.7
    """Metres from nose to tail."""
    seats: Annotated[int, Field(ge=0, le=60)] = 0
    """For passengers, sitting or lying."""
    lift: Amount = 0
    """Kilograms of passengers that it can take."""
    crew: Annotated[int, Field(ge=1, le=6)] = 2
    """Its pilots. It comes down when all of them have been hit."""
    engine: Positive = 14
    """Damage that stops its engine. At half of that it makes for home."""
    tail: Positive = 12
    """The same, for its tail."""
    protection: Count = 10
    """Taken off the damage of each hit."""
    gun: str | None = None
    """The weapon in its doors or its nose."""
    guns: Annotated[int, Field(ge=1, le=8)] = 1
    """How many of those bear on one mark."""
    rocket: str | None = None
    """The explosive of its rockets."""
    rockets: Annotated[int, Field(ge=0, le=40)] = 0
    """That it fires in one pass."""
    cost: Count = 20
    """Points for one mission of it, in a quick battle."""
    colour: Colour = (84, 92, 58)
    """Of its paint."""


class AircraftRules(Definition):
    """Calling, landing and shooting at helicopters (module `aircraft`)."""

    call: Count
    """Ticks on the radio."""
    delay: Amount
    """Seconds from the call until it reaches the map."""
    heard: Amount
    """Seconds before that at which both sides hear it."""
    difficulty: Annotated[dict[Stage, Difficulty], every(*get_args(Stage))]
    """Of each of the pilot's three `piloting` checks."""
    room: Steps
    """[metres, modifier] by the clear ground beyond the tips of its blades. The last row holds beyond."""
    tallest: Amount
    """Metres of growth that it can land in."""
    slope: Steps
    """[gradient, modifier] by the slope of the zone."""
    light: Annotated[dict[Light, Modifier], every(*get_args(Light))]
    """By light. A flare over the zone makes it day."""
    weather: Annotated[dict[Weather, Modifier], every(*get_args(Weather))]
    """By weather."""
    load: Modifier
    """With all that it can lift aboard."""
    fire: Steps
    """[rounds, modifier] by the rounds lately fired at it. A heavy round counts for more."""
    damaged: Modifier
    """For each pilot who is hit, and for an engine or a tail that is half gone."""
    fumble: Count
    """A touchdown or a lift-off that fails by this much is a crash."""
    tries: Annotated[int, Field(ge=1, le=10)]
    """Approaches that he makes before he gives up."""
    ground: Amount
    """Seconds on the ground after a touchdown with no margin."""
    each_point: Amount
    """Seconds less for each point of margin, down to a third."""
    waits: Amount
    """Seconds more that it waits for men who are on their way to it."""
    gather: Amount
    """Metres from the zone within which men come to be lifted, or are brought."""
    body: Amount
    """Kilograms of a man without his kit."""
    size: Modifier
    """Added to a shot at it."""
    plain: Modifier
    """Added to a check to spot it."""
    moving: Amount
    """Taken off a shot at it, for each metre a second."""
    lure: Amount
    """How much more the enemy wants to shoot at it than at a man."""
    parts: Annotated[dict[AirPart, Amount], every(*get_args(AirPart))]
    """The share of hits that each takes. The hull does not matter."""
    blast: Amount
    """Multiplies the damage of fragments."""
    crash: Dice
    """Damage to each man aboard. It is halved if the pilot passes a check."""
    passes: Annotated[int, Field(ge=1, le=10)]
    """Of a gun run."""
    swath: Amount
    """Metres either side of its line within which it fires."""
    reach: Amount
    """Metres within which its crew sees and fires."""
    spotting: Share
    """Chance each beat that its crew sees a man in plain view who moves or fires."""
    spread: Amount
    """Metres round their mark that its rounds and rockets fall."""
    marked: Amount
    """Metres round friends who are by smoke within which it holds its fire."""
    wash: Amount
    """Metres a second at which it blows smoke away."""
