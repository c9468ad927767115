"""Where a noisy figure crosses a target, given only that it moves one way."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from defilade.lab.statistics import Z

SURE = Z * Z  # the misfit past which a place is ruled out at 95%
_REACH = 0.8  # of the interval's width: how far from its middle a value still counts much for the line
Floats = NDArray[np.float64]


class Crossing:
    """An isotonic regression, which unlike a logistic curve also fits a figure that jumps or levels off.

    The interval holds each gap between tried values that a likelihood-ratio test cannot rule out as the crossing.
    """

    def __init__(self, figures: Mapping[float, Sequence[float]], target: float, shares: bool) -> None:
        """`figures` has those of each value's battles, for two values or more."""
        self.values = sorted(figures)
        self._target, self._shares = target, shares
        self._means = np.array([fmean(figures[value]) for value in self.values])
        self._counts = np.array([len(figures[value]) for value in self.values], float)
        squares = sum(float(np.var(figures[value])) * len(figures[value]) for value in self.values)
        self._variance = max(squares / max(1.0, float((self._counts - 1).sum())), 1e-9)
        self.rising = self._misfit(self._fit(slice(None), True)) <= self._misfit(self._fit(slice(None), False))
        self.fitted = self._fit(slice(None), self.rising)
        # Gap 0 is before the first value, and the last is after the last.
        self._gaps = [self._misfit_at(gap) - self._misfit(self.fitted) for gap in range(len(self.values) + 1)]

    @property
    def value(self) -> float | None:
        """None if the fit stays on one side of the target.

        The fit's steps are noisy, so this is from a straight line through the values in and near the interval.
        """
        if not self.fitted.min() <= self._target <= self.fitted.max():
            return None
        (low, high), values = self.between(), np.array(self.values, float)
        middle = (low + high) / 2
        weights = self._counts * np.exp(-(((values - middle) / (high - low) / _REACH) ** 2))
        centre, level = np.average(values, weights=weights), np.average(self._means, weights=weights)
        slope = weights @ ((values - centre) * (self._means - level)) / (weights @ (values - centre) ** 2)
        if abs(slope) * (high - low) < 1e-9 or (slope > 0) != self.rising:
            return middle
        return float(np.clip(centre + (self._target - level) / slope, low, high))

    @property
    def doubt(self) -> float:
        """The least misfit of any crossing inside the range."""
        return min(self._gaps[1:-1])

    @property
    def may_be_outside(self) -> bool:
        return min(self._gaps[0], self._gaps[-1]) <= SURE

    def between(self, misfit: float = SURE) -> tuple[float, float]:
        """Two tried values. If the whole range is ruled out, those around its least unlikely gap."""
        gaps = [gap for gap in range(1, len(self.values)) if self._gaps[gap] <= max(misfit, self.doubt)]
        return self.values[gaps[0] - 1], self.values[gaps[-1]]

    def _fit(self, part: slice, rising: bool) -> Floats:
        from scipy.optimize import isotonic_regression

        means = self._means[part]
        return isotonic_regression(means, weights=self._counts[part], increasing=rising).x if len(means) else means

    def _misfit_at(self, gap: int) -> float:
        before, after = (np.minimum, np.maximum) if self.rising else (np.maximum, np.minimum)
        left, right = self._fit(slice(gap), self.rising), self._fit(slice(gap, None), self.rising)
        return self._misfit(np.concatenate([before(left, self._target), after(right, self._target)]))

    def _misfit(self, fitted: Floats) -> float:
        """The deviance."""
        from scipy.special import rel_entr

        if self._shares:
            fitted = fitted.clip(1e-12, 1 - 1e-12)
            return float(2 * self._counts @ (rel_entr(self._means, fitted) + rel_entr(1 - self._means, 1 - fitted)))
        return float(self._counts @ (self._means - fitted) ** 2 / self._variance)
