"""What a hit does to a man. `rules.body` picks one body; the simulation knows only the interface in `body`."""

from typing import Annotated, Literal

from pydantic import Field

from defilade.rules.bodies.body import Blow, Body, Impairment, Vitals
from defilade.rules.bodies.charts import PercentChart, WoundChart
from defilade.rules.bodies.pools import ConditionTrack, HitPoints, Regenerating, StaminaBody
from defilade.rules.bodies.saving_throws import DefencePool, InstantDeath
from defilade.rules.definition import Definition

__all__ = ["Blow", "Bodies", "Body", "BodyName", "Impairment", "LuckRules", "StaminaBody", "Vitals"]

BodyName = Literal[
    "stamina", "hit-points", "condition-track", "regenerating", "wound-chart", "percent-chart", "defence-pool",
    "instant-death",
]  # fmt: skip


class Bodies(Definition):
    """The numbers of each body."""

    stamina: StaminaBody
    hit_points: HitPoints
    condition_track: ConditionTrack
    regenerating: Regenerating
    wound_chart: WoundChart
    percent_chart: PercentChart
    defence_pool: DefencePool
    instant_death: InstantDeath

    def named(self, name: BodyName) -> Body:
        body: Body = getattr(self, name.replace("-", "_"))
        return body


class LuckRules(Definition):
    """A second chance (module `luck`, which no preset has)."""

    points: Annotated[int, Field(ge=0, le=100)]
    """Each man's points. One is spent to roll again a hit that would put him down."""
