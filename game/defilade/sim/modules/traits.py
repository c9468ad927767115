"""What sets one man apart: a scout, a medic, a stalker."""

from defilade.content.catalogue import Content
from defilade.sim.interface.views import Profile
from defilade.sim.state.actors import Actor, DerivedStats
from defilade.sim.state.hooks import Hooks, Module
from defilade.sim.state.world import World


def _derive(stats: DerivedStats, profile: Profile, content: Content) -> None:
    for trait in map(content.traits.__getitem__, profile.traits):
        stats.pace *= trait.pace
        stats.lure *= trait.draws_fire
        stats.scavenging *= trait.scavenging
        stats.trapping += trait.trapping
        stats.presence += trait.leading
        stats.stalking |= trait.stalking
        stats.medic |= trait.medic


def _sharpen_eyes(world: World, man: Actor) -> tuple[str, int]:
    return "Traits", sum([world.content.traits[name].spotting for name in man.profile.traits])


MODULE = Module(switches=("traits",), hooks=Hooks(stats=[_derive], spotting_terms=[_sharpen_eyes]))
