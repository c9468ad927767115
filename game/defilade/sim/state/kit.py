"""Changes to what a man carries. Each weighs his load again."""

from defilade.sim.state.actors import Man
from defilade.sim.state.components import Gun
from defilade.sim.state.world import World


def rounds_left(gun: Gun | None) -> int:
    return gun.rounds + gun.spare if gun else 0


def main_gun(man: Man) -> Gun:
    return man.kit.other if man.kit.sidearm_drawn and man.kit.other else man.kit.gun


def set_main_gun(world: World, man: Man, gun: Gun) -> None:
    kit = man.kit
    man.set_guns(*((kit.gun, gun) if kit.sidearm_drawn and kit.other else (gun, kit.other)))
    weigh(world, man)


def fill_magazine(man: Man, most: int) -> int:
    """Returns the rounds that went in."""
    gun = man.kit.gun
    loaded = max(0, min(gun.spare, most, man.weapon.magazine - gun.rounds))
    gun.rounds, gun.spare = gun.rounds + loaded, gun.spare - loaded
    return loaded


def use_up(world: World, man: Man, explosive: str) -> bool:
    """Returns whether he had one."""
    if not man.kit.explosives.get(explosive):
        return False
    man.kit.explosives = {**man.kit.explosives, explosive: man.kit.explosives[explosive] - 1}  # views share the old one
    weigh(world, man)
    return True


def restock(world: World, man: Man) -> None:
    for gun in filter(None, (man.kit.gun, man.kit.other)):
        weapon = world.content.weapons[gun.weapon]
        gun.spare = max(gun.spare, weapon.magazine * weapon.spare)
    issued = world.content.roles[man.profile.role].explosives
    man.kit.explosives = man.kit.explosives | {
        name: count for name, count in issued.items() if count > man.kit.explosives.get(name, 0)
    }
    weigh(world, man)


def weigh(world: World, man: Man) -> None:
    content, kit, load = world.content, man.kit, 0.0
    for gun in (kit.gun, kit.other):
        if gun:
            weapon = content.weapons[gun.weapon]
            load += weapon.weight + (gun.rounds + gun.spare) * content.ammunition[weapon.ammunition].weight
    for name in sorted(kit.explosives):
        load += kit.explosives[name] * content.explosives[name].weight
    for adjust in world.hooks.load:
        load = adjust(world, man, load)
    kit.load = load
