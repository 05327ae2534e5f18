"""What both engines return."""
from dataclasses import dataclass
from functools import cached_property
from typing import Dict, List, Optional

import numpy as np

from sim.core.step import Key


@dataclass(frozen=True)
class Counts:
    """`totals[round, key]`: sums over the sampled encounters, or exact expected values."""

    keys: List[Key]
    totals: np.ndarray
    runs: Optional[int]  # None if exact
    # Exact only: whether any state fell short of the most that it could add. Floats round
    # 1 - 1e-20 up to 1, and this tells such a chance from a certainty.
    fell_short: Optional[np.ndarray] = None

    @cached_property
    def _columns(self) -> Dict[Key, int]:
        return {key: number for number, key in enumerate(self.keys)}

    def columns(self, keys: List[Key]) -> List[int]:
        """A count that the scenario holds at zero has no column."""
        return [self._columns[key] for key in keys if key in self._columns]
