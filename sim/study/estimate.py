"""A figure that is exact or carries its interval, and how one is written."""
import math
from typing import Any, Dict, NamedTuple, Optional, Tuple

import numpy as np

from sim.scenario.measures import Unit

Z95 = 1.959963984540054
ROUNDING_NOISE = 1e-11  # exact figures are sums of floats


def wilson(share: Any, runs: int) -> Tuple[Any, Any]:
    """The 95% interval, for numbers or arrays (Wilson, 1927).

    It also serves for the mean of anything between 0 and 1, such as the share of four copies who died:
    no such variable varies more than a coin with the same mean, so there it errs on the wide side.
    """
    pull = Z95 ** 2 / runs
    centre = (share + pull / 2) / (1 + pull)
    half = np.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull)
    return np.where(share <= 0, 0.0, centre - half), np.where(share >= 1, 1.0, centre + half)


def method_name(exact: bool) -> str:
    return "exact" if exact else "sample"


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    runs: Optional[int]  # None if exact
    unit: Unit = Unit.SHARE

    @property
    def exact(self) -> bool:
        return self.runs is None

    def to_json(self) -> Dict[str, Any]:
        return {"value": self.value, "low": self.low, "high": self.high, "exact": self.exact}

    @property
    def tally(self) -> str:
        """In place of a sampled share of 0% or 100%, which would read as a certainty. Otherwise empty."""
        if self.exact or self.unit is not Unit.SHARE or self.value not in (0, 1):
            return ""
        return f"{'all' if self.value else '0 of'} {self.runs:,}"

    def __str__(self) -> str:
        if self.exact:
            return figure(self.value, self.unit)
        if self.tally:
            bound = f"over {percent(self.low)}" if self.value else f"under {percent(self.high)}"
            return f"{self.tally} ({bound})"
        value, low, high = (figure(number, self.unit, self.high - self.low) for number in self[:3])
        return f"{value} ({low.rstrip('%')} to {high.rstrip('%')})"


def share_estimate(share: float, runs: Optional[int]) -> Estimate:
    low, high = map(float, wilson(share, runs)) if runs else (share, share)
    return Estimate(share, low, high, runs)


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    exact: bool
    unit: Unit

    @property
    def distinguishable(self) -> bool:
        return self.low > ROUNDING_NOISE or self.high < -ROUNDING_NOISE

    @property
    def size(self) -> float:
        """For ranking: what cannot be told from noise counts as 0."""
        return abs(self.value) * self.distinguishable

    def __str__(self) -> str:
        if not self.distinguishable:
            return "no difference" if self.exact else "not distinguishable"
        scale, name = (100, " points") if self.unit is Unit.SHARE else (1, "")
        value, low, high = (_signed(number * scale) for number in self[:3])
        return f"{value}{name}" if self.exact else f"{value}{name} ({low} to {high})"


def difference(after: Estimate, before: Estimate) -> Difference:
    """Newcombe's interval (1998), built from each figure's own. A shared seed only makes it safer."""
    value = after.value - before.value
    value = 0.0 if abs(value) < ROUNDING_NOISE else value
    below = math.hypot(after.value - after.low, before.high - before.value)
    above = math.hypot(after.high - after.value, before.value - before.low)
    return Difference(value, value - below, value + above, after.exact and before.exact, after.unit)


def figure(number: float, unit: Unit, width: float = 0) -> str:
    """With just enough decimals to show an interval of this width."""
    width *= 100 if unit is Unit.SHARE else 1
    decimals = 1 if width > 1 else 2 if width > 0.02 or not width else 3
    if unit is Unit.SHARE:
        return percent(number, decimals)
    return f"{number:,.{0 if unit is Unit.MEDIAN_ROUNDS else decimals}f}"


def brief(estimate: Estimate) -> str:
    """For a cell in a grid, whose caption gives the margin. A sample can never show a certainty."""
    value = estimate.value
    if estimate.unit is not Unit.SHARE:
        return figure(value, estimate.unit, width=2)
    if 0.01 <= value <= 0.99 or (estimate.exact and value in (0, 1)):
        return f"{value:.0%}"
    return ">99%" if value > 0.5 else "<1%"


def percent(share: float, decimals: int = 2) -> str:
    """Only certainty is 100%, and only impossibility is 0%."""
    if share in (0, 1):
        return f"{share:.0%}"
    gap = min(share, 1 - share) * 100
    if gap < 1e-5:
        return "under 0.00001%" if share < 0.5 else "over 99.99999%"
    return f"{share * 100:.{max(decimals, 1 - math.floor(math.log10(gap)))}f}%"


def _signed(number: float) -> str:
    return f"{number:+,.2f}" if abs(number) >= 0.01 else f"{number:+.1g}"
