"""A man's life before the war gives him skills, and ground on which he is at home."""

from defilade.content.catalogue import Content
from defilade.sim.interface.views import Profile
from defilade.sim.state.actors import DerivedStats
from defilade.sim.state.hooks import Hooks, Module


def _derive(stats: DerivedStats, profile: Profile, content: Content) -> None:
    if background := content.backgrounds.get(profile.background):
        stats.skills.append(background.skills)
        stats.home = background.home


MODULE = Module(switches=("backgrounds",), hooks=Hooks(stats=[_derive]))
