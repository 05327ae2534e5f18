"""From an engine's counts to the figures that measures name."""
import math
from dataclasses import dataclass
from typing import Dict, List, NamedTuple, Optional

import numpy as np

from sim.core.step import Key
from sim.engine.counts import Counts
from sim.scenario.measures import Measure, Unit
from sim.study.estimate import Z95, Estimate, wilson

ALMOST_ONE = np.nextafter(1.0, 0.0)


class Curve(NamedTuple):
    """An entry for each round, and entry 0 for before the first."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def at(self, number: int, runs: Optional[int], unit: Unit) -> Estimate:
        return Estimate(
            float(self.value[number]), float(self.low[number]), float(self.high[number]), runs, unit
        )


@dataclass(frozen=True)
class Figures:
    counts: Counts
    ceilings: Dict[Key, int]

    def curve(self, measure: Measure) -> Curve:
        """What the measure counts, round by round."""
        counts = self.counts
        totals = counts.totals[:, counts.columns(measure.keys)].sum(axis=1)
        if measure.unit is Unit.POINTS:
            return self._mean(totals, measure.heads, sum(self.ceilings.get(key, 0) for key in measure.keys))
        curve = self._mean(totals, measure.heads, measure.heads)
        if counts.fell_short is None:
            return curve
        share = np.where(self._certain(measure, curve.value), 1.0, np.minimum(curve.value, ALMOST_ONE))
        return Curve(share, share, share)

    def _certain(self, measure: Measure, share: np.ndarray) -> np.ndarray:
        assert self.counts.fell_short is not None
        if {key[0] for key in measure.keys} == {"unconscious", "dead"}:
            standing = self.counts.columns(list({("standing", key[1]) for key in measure.keys}))
            return ~self.counts.totals[:, standing].any(axis=1)
        return (share > 1 - 1e-9) & ~self.counts.fell_short[:, self.counts.columns(measure.keys)].any(axis=1)

    def _mean(self, totals: np.ndarray, heads: int, ceiling: int) -> Curve:
        runs = self.counts.runs
        value = totals / (heads * (runs or 1))
        if runs is None or ceiling == 0:
            return Curve(value, value, value)
        low, high = wilson(totals / (ceiling * runs), runs)
        return Curve(value, low * ceiling / heads, high * ceiling / heads)

    def estimate(self, measure: Measure) -> Estimate:
        curve, runs = self.curve(measure), self.counts.runs
        if measure.unit in (Unit.SHARE, Unit.POINTS):
            return curve.at(measure.rounds[0], runs, measure.unit)
        value, low, high = (shares[measure.rounds.start : measure.rounds.stop] for shares in curve)
        if measure.unit is Unit.MEDIAN_ROUNDS:
            middle, early, late = (float(np.sum(shares > 0.5 + 1e-12)) for shares in (value, low, high))
            return Estimate(middle, early, late, runs, measure.unit)
        return _mean_rounds(value, runs)

    def over_all_rounds(self, key: Key, heads: int, ceiling: int, unit: Unit) -> Estimate:
        """A count of things that happen, such as deaths by one source, for each of `heads` characters."""
        totals = self.counts.totals[:, self.counts.columns([key])].sum(keepdims=True).ravel()
        return self._mean(totals, heads, ceiling).at(0, self.counts.runs, unit)

    def widest_interval(self, measures: List[Measure]) -> float:
        """The furthest that any of their intervals reaches from its figure, in any round."""
        curves = [self.curve(measure) for measure in measures]
        return max(float(np.maximum(high - value, value - low).max()) for value, low, high in curves)


def _mean_rounds(lasting: np.ndarray, runs: Optional[int]) -> Estimate:
    """`lasting[r]` is the chance of lasting more than r rounds, which gives the mean and the variance."""
    mean = float(lasting.sum())
    if runs is None:
        return Estimate(mean, mean, mean, None, Unit.MEAN_ROUNDS)
    # Sorting changes nothing for one fight; over several it gives the largest variance that they could have.
    square = float(np.sort(lasting)[::-1] @ (2 * np.arange(len(lasting)) + 1))
    # The second term stands for outcomes too rare to have been seen, as in Wilson's interval.
    half = Z95 * math.sqrt(max(square - mean ** 2, 0) / runs) + Z95 ** 2 * len(lasting) / (2 * runs)
    return Estimate(mean, max(mean - half, 0), min(mean + half, len(lasting)), runs, Unit.MEAN_ROUNDS)
