"""What sets one man apart: a scout, a medic, a stalker. Pace and spotting are modifiers."""

from defilade.content.catalogue import Content
from defilade.sim.interface.views import Profile
from defilade.sim.state.actors import DerivedStats
from defilade.sim.state.hooks import Hooks, Module


def _derive(stats: DerivedStats, profile: Profile, content: Content) -> None:
    for trait in map(content.traits.__getitem__, profile.traits):
        stats.lure *= trait.draws_fire
        stats.scavenging *= trait.scavenging
        stats.trapping += trait.trapping
        stats.presence += trait.leading
        stats.stalking |= trait.stalking
        stats.medic |= trait.medic
        stats.home += trait.home


MODULE = Module(switches=("traits",), hooks=Hooks(stats=[_derive]))
