"""Which rules are switched on."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Literal

Preset = Literal["core", "standard", "full"]
Module = Literal[
    "suppression", "will", "fatigue", "wounds", "armour", "penetration", "personality", "strength", "teamwork",
    "grenades", "melee", "command", "conditions",
    "subduing", "adrenaline", "backgrounds", "traits", "tracks", "mortars", "luck",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Switches:
    """One flag a module."""

    suppression: bool
    will: bool
    fatigue: bool
    wounds: bool
    armour: bool
    penetration: bool
    personality: bool
    strength: bool
    teamwork: bool
    grenades: bool
    melee: bool
    command: bool
    conditions: bool
    subduing: bool
    adrenaline: bool
    backgrounds: bool
    traits: bool
    tracks: bool
    mortars: bool
    luck: bool

    @classmethod
    def of(cls, preset: tuple[Module, ...], overrides: Mapping[Module, bool]) -> "Switches":
        chosen: dict[str, bool] = {**dict.fromkeys(preset, True), **overrides}  # type: ignore[dict-item]
        return cls(**{field.name: chosen.get(field.name, False) for field in fields(cls)})
