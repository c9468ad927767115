"""A man's life before the war gives him skills, and ground on which he is at home."""

from defilade.content.catalogue import Content
from defilade.sim.hooks import Hooks, Module
from defilade.sim.man import Talent
from defilade.sim.views import Profile


def _derive(stats: Talent, profile: Profile, content: Content) -> None:
    if background := content.backgrounds.get(profile.background):
        stats.skills.append(background.skills)
        stats.home = background.home


MODULE = Module(switches=("backgrounds",), hooks=Hooks(stats=[_derive]))
