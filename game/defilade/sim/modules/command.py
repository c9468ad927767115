"""Orders take time to reach a man, and a fallen leader takes time to replace."""

from defilade.sim.state.actors import Man, apart
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _order_delay(world: World, man: Man, ticks: int) -> int:
    """From his side's commander, by voice, by radio or by runner."""
    rules = world.rules.command
    leaders = (world.men[unit.leader] for unit in world.seniors[man.side] if unit.leader is not None)
    commander, leader = next((man for man in leaders if not man.duty.lost), None), world.units[man.member.unit].leader
    if commander is None or leader is None:
        return ticks + rules.runner
    relayed = apart(man, world.men[leader]) <= rules.voice and apart(world.men[leader], commander) <= rules.voice
    if relayed or apart(man, commander) <= rules.voice:
        return ticks
    return ticks + (rules.radio if man.duty.netted and commander.duty.netted else rules.runner)


def _succession_delay(world: World) -> int:
    return world.rules.command.succession


MODULE = Module(switches=("command",), hooks=Hooks(order_delay=[_order_delay], succession_delay=[_succession_delay]))
