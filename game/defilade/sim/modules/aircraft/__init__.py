"""Helicopters. Each is an actor that is spotted and shot at by the ordinary rules, and a `Sortie` that flies it."""

from defilade.sim.modules.aircraft import calling, damage, flying, piloting, showing
from defilade.sim.state.hooks import Hooks, Module

MODULE = Module(
    switches=("aircraft",),
    hooks=Hooks(
        each_beat=[calling.call_to_the_exit],
        keeps_at_exit=[calling.fetching],
        landings=[piloting.landing],
        view_fields=[showing.missions_left],
    ),
    always=Hooks(
        before_landing=[flying.fly],
        each_beat=[calling.count_the_awaited],
        shot_terms=[damage.aim_at],
        on_round=[damage.feel_the_fire],
        escapes=[damage.take_hit],
        things=[showing.things],
    ),
    orders=[calling.RULE],
    tasks=[calling.CALL],
)
