"""Where a hit lands, and how hard."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.check import Difficulty
from defilade.rules.definition import Amount, Count, Definition, Modifier, Positive, Share, Stance, Ticks, every
from defilade.rules.gear import Armour, Harm, Part

PARTS: tuple[Part, ...] = get_args(Part)


class BodyPart(Definition):
    """One place that can be hit."""

    area: Positive
    """Its share of the target, against the other parts."""
    damage: Modifier
    """Added to damage."""
    vital: bool
    """A critical here reaches something vital, and good shots are drawn to it."""
    band: Annotated[dict[Stance, tuple[Share, Share]], every(*get_args(Stance))]
    """Its bottom and top, as shares of his height in each stance."""


class DamageRules(Definition):
    """Hit locations."""

    parts: Annotated[dict[Part, BodyPart], every(*PARTS)]
    """By part."""
    centring: Amount
    """Share added to the area of vital parts for each point of margin."""
    least: Count
    """The least damage that a hit does, before armour."""
    crushing: Share
    """What flexible armour is worth against crushing (module `armour`)."""

    def showing(self, stance: Stance, low: float, high: float) -> dict[Part, float]:
        """The share of each part that lies between two shares of his height."""
        shares: dict[Part, float] = {}
        for name in PARTS:
            bottom, top = self.parts[name].band[stance]
            if (overlap := min(top, high) - max(bottom, low)) > 0:
                shares[name] = overlap / (top - bottom)
        return shares

    def locate(self, showing: dict[Part, float], margin: int, roll: float) -> Part | None:
        """Only a part that shows can be hit. Among those, area and the margin choose."""
        total, limits = 0.0, []
        for name, share in showing.items():
            part = self.parts[name]
            total += part.area * share * (1 + self.centring * max(0, margin) * part.vital)
            limits.append((total, name))
        return next((name for limit, name in limits if roll * total < limit), None)

    def protection(self, worn: list[Armour], part: Part, harm: Harm) -> int:
        return sum(
            int(armour.protection * (self.crushing if armour.flexible and harm == "crushing" else 1))
            for armour in worn
            if part in armour.covers
        )


class WoundRules(Definition):
    """Wounds by place, bleeding and first aid (module `wounds`)."""

    arm_shot: Modifier
    """Added to his shots for each wounded arm."""
    arm_reload: Amount
    """Multiplies his time to reload with a wounded arm."""
    leg_pace: Share
    """Multiplies his pace for each wounded leg."""
    crippling: Count
    """Damage to a leg that leaves him only able to crawl."""
    stun: Count
    """Ticks that a head wound stuns him."""
    bleeding: Amount
    """Points lost a second for each point of damage, until he is bandaged."""
    blood: Positive
    """Points that he can bleed before he dies. The body `stamina` takes them off his hit points instead."""
    collapse: Share
    """The share of `blood` whose loss puts him down."""
    bandage: Ticks
    """Ticks to bandage."""
    difficulty: Difficulty
    """Of the `medicine` check to bandage."""
    slowed: Share
    """The share of his bleeding that is left after a bandage that fails."""
    revive: Difficulty
    """Of a medic's check to bring a downed man back to his feet. He gets one try for each man."""
    medic: Share
    """Multiplies a medic's time to bandage."""
    weak_shot: Modifier
    """Added to the shots of a man who was brought back."""
    weak_pace: Share
    """Multiplies his pace."""
    drag: Annotated[float, Field(gt=0, le=20)]
    """Metres a second, dragging a man under fire."""
    carry: Annotated[float, Field(gt=0, le=20)]
    """Metres a second, carrying him when it is quiet."""
    urgent: Amount
    """Seconds left to live, below which a casualty is helped even under fire and by a man who has a target."""
    shelter: Annotated[float, Field(ge=0, le=20)]
    """Metres that a friend drags a casualty out of the fire."""
