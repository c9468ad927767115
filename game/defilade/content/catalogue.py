"""Everything that the mods define, resolved."""

from dataclasses import dataclass, replace

from pydantic import Field

from defilade.content.battlemap import BattleMap
from defilade.content.campaigns import Campaign, CampaignRules
from defilade.content.forces import Background, Doctrine, Faction, Role, Trait, Unit
from defilade.content.scenario import Deployment, Scenario
from defilade.rules.aircraft import Aircraft
from defilade.rules.definition import Definition, Side, enemy_of
from defilade.rules.gear import Ammunition, Armour, Blade, Explosive, Uniform, Weapon
from defilade.rules.injuries import Injury, WoundTable
from defilade.rules.modifiers import HouseRule
from defilade.rules.ruleset import Rules
from defilade.terrain.kinds import Terrain


class Content(Definition):
    """Each field is a top-level table of a mod's TOML."""

    rules: Rules
    terrain: dict[str, Terrain]
    ammunition: dict[str, Ammunition]
    weapons: dict[str, Weapon]
    explosives: dict[str, Explosive]
    blades: dict[str, Blade]
    armour: dict[str, Armour]
    uniforms: dict[str, Uniform]
    backgrounds: dict[str, Background]
    traits: dict[str, Trait]
    roles: dict[str, Role]
    units: dict[str, Unit]
    injuries: dict[str, Injury] = Field(default_factory=dict)
    wound_tables: dict[str, WoundTable] = Field(default_factory=dict)
    doctrines: dict[str, Doctrine]
    factions: dict[str, Faction]
    scenarios: dict[str, Scenario]
    aircraft: dict[str, Aircraft] = Field(default_factory=dict)
    modifiers: dict[str, HouseRule] = Field(default_factory=dict)
    campaigns: dict[str, Campaign] = Field(default_factory=dict)
    campaign_rules: dict[str, CampaignRules] = Field(default_factory=dict)


NOT_RULES = frozenset({"scenarios", "campaigns", "campaign_rules"})  # tables that no battle's rules read


@dataclass(frozen=True, eq=False)
class Setup:
    """All that a battle is made from. Nothing in it needs a file any more."""

    content: Content
    scenario: Scenario
    map: BattleMap
    warnings: tuple[str, ...] = ()

    def losses(self, side: Side) -> float:
        """The share of its men at which a side must break off."""
        given = (self.scenario.force(side).losses, self.scenario.losses, self.content.rules.winning.losses)
        return next(share for share in given if share is not None)

    @property
    def minutes(self) -> float:
        return self.scenario.minutes or self.content.rules.winning.minutes

    def known_to(self, side: Side) -> "Setup":
        """Without where the enemy's men and traps start, his script, or the events. What he brings is known."""
        enemy = enemy_of(side)
        force, layout = self.scenario.force(enemy), self.map.layout
        units = [Deployment(unit=unit.unit, stranded=unit.stranded) for unit in force.units]
        units += [Deployment(unit=unit.id) for unit in layout.units if unit.side == enemy]
        force = force.model_copy(
            update={"units": tuple(units), "script": (), "lifts": tuple(Deployment(unit=it.unit) for it in force.lifts)}
        )
        ours = {
            key: tuple(placed for placed in getattr(layout, key) if placed.side == side) for key in ("units", "traps")
        }
        return Setup(
            self.content.model_copy(update={"scenarios": {}, "campaigns": {}}),
            self.scenario.model_copy(update={enemy: force, "events": ()}),
            replace(self.map, layout=layout.model_copy(update=ours)),
            self.warnings,
        )
