"""Dusk, night, rain and fog. Without this, every battle is fought on a clear day."""

from defilade.content.catalogue import Setup
from defilade.rules.conditions import Light, Weather
from defilade.sim.state.hooks import Hooks, Module


def _as_written(setup: Setup) -> tuple[Light, Weather]:
    return setup.scenario.light, setup.scenario.weather


MODULE = Module(switches=("conditions",), hooks=Hooks(conditions=[_as_written]))
