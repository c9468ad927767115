"""Everything that the mods define, resolved."""

from dataclasses import dataclass

from defilade.content.battlemap import BattleMap
from defilade.content.forces import Background, Doctrine, Faction, Role, Trait, Unit
from defilade.content.scenario import Scenario
from defilade.rules.book import Rules
from defilade.rules.definition import Definition
from defilade.rules.gear import Ammunition, Armour, Blade, Explosive, Uniform, Weapon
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
    doctrines: dict[str, Doctrine]
    factions: dict[str, Faction]
    scenarios: dict[str, Scenario]


@dataclass(frozen=True, eq=False)
class Setup:
    """All that a battle is made from. Nothing in it needs a file any more."""

    content: Content
    scenario: Scenario
    map: BattleMap
    warnings: tuple[str, ...] = ()
