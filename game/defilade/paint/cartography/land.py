"""The lie of a province: its coast, hills, waters, roads and villages. None of it depends on the picture's size."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from defilade.jit import Floats
from defilade.paint.cartography import courses
from defilade.paint.cartography.sheet import ASPECT, Sheet, links, sample
from defilade.paint.grids import soften
from defilade.paint.pixels import Points, ease
from defilade.rules.stream import Stream


class Ground(NamedTuple):
    """Each is from 0 to 1."""

    hills: float
    jungle: float
    paddy: float
    wet: float = 0  # how it draws the river
    shelled: float = 0


GROUNDS = {
    "delta": Ground(0, 0.12, 1, wet=0.8),
    "river": Ground(0.12, 0.32, 0.72, wet=1),
    "valley": Ground(0.55, 0.48, 0.62, wet=0.5),
    "hills": Ground(1, 0.46, 0.05),
    "jungle": Ground(0.66, 1, 0),
    "battlefield": Ground(0.36, 0.2, 0.2, shelled=1),
}
MIXED = Ground(0.3, 0.42, 0.5)


class Land:
    def __init__(self, seed: int, centres: Points, grounds: Sequence[str]) -> None:
        self.centres, self.sheet = centres, Sheet(416, 320, seed)
        self._coarse, self._dice = Sheet(130, 100, seed), Stream(seed % 2**63)
        self._kinds = [GROUNDS.get(ground.lower(), MIXED) for ground in grounds]
        self._gaps = np.array([self._coarse.away(centre) for centre in centres.tolist()])
        self._hills, self.jungle, self.paddy, self._wet, self.shelled = self._blend()
        self.shore = self._shore()  # the distance inland
        self._inland = self._coarse.field(self.shore)
        self._hills *= ease(self._inland, -0.03, 0.14)
        self.river = self._river()
        self.mouths = self._mouths()
        self._to_river = self.sheet.distance(links(np.append(self.river[::6], self.river[-1])), 0.3)
        self._drains, self._flow = self._drainage()
        self.height = self._height()  # about 1 on the peaks
        self.highway, self.tracks = self._roads()
        self.hamlets = self._hamlets()

    def streams(self, least: float, most: float = np.inf) -> Points:
        """The links that drain so many cells."""
        return self._drains[(self._flow >= least) & (self._flow < most)]

    def _blend(self) -> Floats:
        sheet = self._coarse
        wander = np.array([sheet.noise(0.09, 40 + n) for n in range(len(self._kinds))])
        gaps = self._gaps * (1 + 0.22 * wander)
        weights = np.exp((gaps.min(axis=0) - gaps).clip(-1) * 20)
        return np.asarray(np.tensordot(np.array(self._kinds).T, weights / weights.sum(axis=0), 1), np.float32)

    def _shore(self) -> Floats:
        sheet = self.sheet
        coast = ASPECT * 0.88 + 0.16 * (sheet.y - 0.5) * self._dice.share() + 0.07 * sheet.rough(0.13, 1, 2)[:, :1]
        coast = np.minimum(coast, ASPECT * 0.95)
        for centre in self.centres.tolist():  # a headland for any district that would be at sea
            coast = np.logaddexp(coast * 50, (centre.real + 0.075 - 7 * (sheet.y - centre.imag) ** 2) * 50) / 50
        rocky = 0.02 + 0.022 * sheet.field(self._hills)
        shore = (coast - sheet.x) / np.hypot(1, np.gradient(coast, axis=0) * 200) + rocky * sheet.rough(0.05, 2, 4)
        for centre in self.centres.tolist():
            shore = np.where((gap := sheet.away(centre)) < 0.1, np.maximum(shore, 0.03 - gap), shore)
        return np.asarray(shore, np.float32)

    def _coast_at(self, y: float) -> float:
        row = self.shore[min(int(y * len(self.shore)), len(self.shore) - 1)]
        return float(self.sheet.x[0, np.argmax(row < 0) if row.min() < 0 else -1])

    def _river(self) -> Points:
        pull = np.array([kind.wet + 0.01 for kind in self._kinds]) * (self.centres.real + 0.05) ** 3
        level = np.clip(self.centres.imag[pull.argmax()] + 0.14 * self._dice.share() - 0.07, 0.15, 0.85)
        source, mouth = complex(0.07, 0.25 + 0.5 * self._dice.share()), complex(self._coast_at(level) + 0.05, level)
        cost = 2 * self._hills + 3 * (1 - self._wet) + 4 * ease(self._coarse.noise(0.05, 3), -0.7, 0.7)
        cost += 9 * ease(self._gaps.min(axis=0), 0.07, 0.03) + 6 * ease(self._inland, 0.08, 0)
        return courses.meandering(courses.easiest(cost, source, mouth, 0.36), self.centres, 6 * self._dice.share())

    def _mouths(self) -> list[Points]:
        """The arms into which the river splits on level ground."""
        fork = complex(self.river[int(len(self.river) * 0.8)])
        cost = 1 + 9 * ease(self._gaps.min(axis=0), 0.06, 0.03) + 0.6 * self._coarse.noise(0.04, 4).clip(-1, 1)
        levels = [
            float(np.clip(self.river[-1].imag + side * (0.08 + 0.06 * self._dice.share()), 0.04, 0.96))
            for side in (-1, 1)
        ]
        arms = [courses.easiest(cost, fork, complex(self._coast_at(y) + 0.04, y), 0.06) for y in levels]
        return [courses.meandering(arm, self.centres, 0) for arm in arms if sample(self._hills, arm).max() < 0.25]

    def _drainage(self) -> tuple[Points, Floats]:
        sheet, river = self._coarse, self._coarse.field(self._to_river)
        rise = 0.8 * np.minimum(river, self._inland * 2) + 0.25 * self._inland + 0.1 * self._hills
        rise += 0.035 * sheet.rough(0.045, 5, 2) + 0.035 * self._dice.shares(*sheet.shape)
        jitter = (self._dice.shares(*sheet.shape) + 1j * self._dice.shares(*sheet.shape) - 0.5 - 0.5j) * 0.009
        pairs, flow = courses.drainage(rise, (self._inland < -0.008) | (river < 0.008), jitter)
        joining = sample(river, pairs[:, 1]) < 0.008
        pairs[joining, 1] = self.river[np.abs(pairs[joining, 1:] - self.river).argmin(axis=1)]
        return pairs, flow

    def _height(self) -> Floats:
        """Ground rises away from every stream, so valleys branch as they do and ridges lie between them."""
        sheet = self.sheet
        great = soften(np.minimum(sheet.distance(self.streams(170), 0.085), self._to_river), 2)
        small = np.minimum(sheet.distance(self.streams(28), 0.04), self._to_river)
        gullies = np.minimum(sheet.distance(self.streams(4), 0.018), self._to_river)
        bulk = sheet.field(self._hills) ** 1.1 * ease(self._to_river, 0, 0.07) * ease(self.shore, 0, 0.04)
        floor = 0.03 * sheet.field(self.paddy)
        rise = 5.5 * (great - floor).clip(0) + (11 * small + 9 * gullies) * ease(great - floor, -0.01, 0.035)
        return np.asarray(
            bulk * rise * (1 + 0.35 * sheet.noise(0.09, 6))
            + 0.1 * self.shore
            + 0.22 * bulk * ease(self._to_river, 0, 0.3)
        )

    def _roads(self) -> tuple[Points, list[Points]]:
        cost = 1 + 7 * self._coarse.field(self.height).clip(0) + 0.8 * self._coarse.noise(0.03, 7).clip(-1, 1)
        cost += 40 * ease(self._inland, 0.03, 0) + 5 * ease(self._coarse.field(self._to_river), 0.025, 0.005)
        centres: list[complex] = self.centres.tolist()
        stops: list[complex] = []
        for centre in sorted(centres, key=lambda place: -place.real):  # the highway follows the coast
            if self._coast_at(centre.imag) - centre.real < 0.36 and all(
                abs(centre.imag - stop.imag) > 0.6 * abs(centre - stop) for stop in stops
            ):
                stops.append(centre)
        stops = sorted(stops or [max(centres, key=lambda place: place.real)], key=lambda place: place.imag)
        north, south = (
            complex(min(self._coast_at(y) - 0.1, stop.real), y * 1.04 - 0.02)
            for y, stop in ((0, stops[0]), (1, stops[-1]))
        )
        legs = list(pairwise([north, *stops, south]))
        highway = np.concatenate([courses.easiest(np.sqrt(cost), a, b, 0.16) for a, b in legs])
        pairs = [(centres[a], centres[b]) for a, b in courses.neighbours(self.centres)]
        return highway, [
            courses.easiest(cost, a, b, 0.1) for a, b in pairs if (a, b) not in legs and (b, a) not in legs
        ]

    def _hamlets(self) -> Points:
        """Each district's seat, and then places on low ground by a road or a stream."""
        ways = np.concatenate([self.highway, *self.tracks, self.river[::2], self.streams(170)[:, 0]])
        picks, across, down, luck = self._dice.shares(4, 260)
        places = ways[(picks * len(ways)).astype(int)] + 0.035 * (across + 1j * down - 0.5 - 0.5j)
        fit = (
            (sample(self.shore, places) > 0.018)
            & (sample(self.height, places) < 0.3)
            & (luck < sample(self.paddy, places) + 0.08)
        )
        fit &= np.abs(places[:, None] - np.concatenate([self.river, *self.mouths])).min(axis=1) > 0.015
        kept: list[complex] = self.centres.tolist()
        for place in places[fit].tolist():
            if min(abs(place - other) for other in kept) > 0.06:
                kept.append(place)
        return np.array(kept)
