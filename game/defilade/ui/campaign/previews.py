"""The real ground of each mission, made in the background one at a time."""

from concurrent.futures import Future
from functools import partial

from defilade.campaign.setups import map_of
from defilade.campaign.tour import Mission, Tour
from defilade.errors import DefiladeError
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import CARD
from defilade.ui.field.chart import TINTS, Chart
from defilade.ui.pacing import jobs
from defilade.ui.pacing.image_cache import ImageCache


class Previews:
    def __init__(self, image_cache: ImageCache, tour: Tour) -> None:
        self._image_cache, self._tour = image_cache, tour
        self._charts: dict[str | int, Future[Chart | None]] = {}  # by scenario, or by the map's seed

    @property
    def ready(self) -> bool:
        return all(chart.done() for chart in self._charts.values())

    def draw(self, pen: Pen, box: Box, mission: Mission, ground: int, *, crop: bool = True) -> Chart | None:
        """Returns it, once there is one."""
        key = mission.scenario or mission.grounds[ground].seed
        if key not in self._charts and self.ready:
            self._charts[key] = jobs.start("ground", partial(self._make, mission.model_copy(update={"chosen": ground})))
        chart = self._charts[key].result() if key in self._charts and self._charts[key].done() else None
        if chart:
            scenario = self._tour.content.scenarios.get(mission.scenario or "")
            chart.draw(pen, box, TINTS[scenario.light if scenario else mission.grounds[ground].light], crop=crop)
        else:
            pen.fill(box, CARD)
        return chart

    def _make(self, mission: Mission) -> Chart | None:
        try:
            return Chart(self._image_cache, map_of(self._tour, mission), self._tour.content)
        except DefiladeError:  # setting out will say what is wrong
            return None
