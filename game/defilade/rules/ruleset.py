"""The whole `[rules]` table, and which of its modules are switched on."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from defilade.rules.aircraft import AircraftRules
from defilade.rules.bodies import Bodies, BodyName, LuckRules
from defilade.rules.check import CheckRules
from defilade.rules.conditions import ConditionRules
from defilade.rules.damage import DamageRules, WoundRules
from defilade.rules.definition import Definition, every
from defilade.rules.endings import Mission, MissionRules, ResolveRules, WinningRules, WithdrawalRules
from defilade.rules.handling import HandlingRules, StrengthRules, TeamworkRules
from defilade.rules.initiative import InitiativeRules
from defilade.rules.melee import MeleeRules
from defilade.rules.nerve import AdrenalineRules, FatigueRules, PushingRules, SubduingRules, SuppressionRules, WillRules
from defilade.rules.ordnance import GrenadeRules, IndirectRules, MortarRules, TrapRules
from defilade.rules.shot import ShotRules
from defilade.rules.soldiers import (
    CommandRules,
    GuardRules,
    MovementRules,
    ReflexRules,
    SoldierRules,
    TeamRules,
    TimeRules,
)
from defilade.rules.spotting import SpottingRules, TrackRules

Preset = Literal["core", "standard", "full"]
Module = Literal[
    "suppression", "will", "fatigue", "wounds", "armour", "penetration", "personality", "strength", "teamwork",
    "grenades", "melee", "command", "conditions",
    "subduing", "adrenaline", "backgrounds", "traits", "tracks", "mortars", "luck", "pushing", "aircraft",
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
    pushing: bool
    aircraft: bool

    @classmethod
    def of(cls, preset: tuple[Module, ...], overrides: Mapping[Module, bool]) -> "Switches":
        chosen: dict[str, bool] = {**dict.fromkeys(preset, True), **overrides}  # type: ignore[dict-item]
        return cls(**{field.name: chosen.get(field.name, False) for field in fields(cls)})

    def all(self, modules: tuple[Module, ...]) -> bool:
        return all(getattr(self, module) for module in modules)


class Rules(Definition):
    """Every number that a battle runs on."""

    preset: Preset
    """Which modules are on."""
    presets: Annotated[dict[Preset, tuple[Module, ...]], every(*get_args(Preset))]
    """The modules of each preset."""
    modules: dict[Module, bool] = Field(default_factory=dict)
    """Switches that override the preset."""
    body: BodyName
    """What a hit does."""
    open_ground: str
    """The terrain of a tile that names none."""
    time: TimeRules
    soldiers: SoldierRules
    movement: MovementRules
    check: CheckRules
    initiative: InitiativeRules
    shot: ShotRules
    handling: HandlingRules
    damage: DamageRules
    bodies: Bodies
    spotting: SpottingRules
    reflexes: ReflexRules
    teams: TeamRules
    guard: GuardRules
    winning: WinningRules
    resolve: ResolveRules
    withdrawal: WithdrawalRules
    missions: Annotated[dict[Mission, MissionRules], every(*get_args(Mission))]
    """The kinds of quick battle."""
    suppression: SuppressionRules
    will: WillRules
    fatigue: FatigueRules
    wounds: WoundRules
    strength: StrengthRules
    teamwork: TeamworkRules
    grenades: GrenadeRules
    indirect: IndirectRules = IndirectRules()
    traps: TrapRules
    melee: MeleeRules
    command: CommandRules
    conditions: ConditionRules
    subduing: SubduingRules
    adrenaline: AdrenalineRules
    tracks: TrackRules
    mortars: MortarRules
    luck: LuckRules
    pushing: PushingRules
    aircraft: AircraftRules

    @cached_property
    def on(self) -> Switches:
        return Switches.of(self.presets[self.preset], self.modules)

    def ticks(self, seconds: float) -> int:
        return round(seconds / self.time.tick)
