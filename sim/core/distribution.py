"""The chances of each total of some dice."""
import math
from functools import lru_cache
from typing import Dict, NamedTuple, Tuple

import numpy as np

EXPLOSION_CUT = 1e-12


class Term(NamedTuple):
    """Dice of one size, some of them kept, added to a total or taken from it."""

    sign: int
    rolled: int
    faces: int
    explodes: bool
    kept: int
    highest: bool

    @property
    def top(self) -> int:
        """Of one die. An explosion stops once less than the cut remains."""
        rolls = math.floor(math.log(EXPLOSION_CUT) / math.log(1 / self.faces)) + 1 if self.explodes else 1
        return self.faces * rolls


@lru_cache(maxsize=256)
def chances_of(terms: Tuple[Term, ...]) -> np.ndarray:
    """From the lowest total to the highest."""
    chances = np.ones(1)
    for term in terms:
        chances = np.convolve(chances, _term(term)[:: term.sign])
    return chances


def _term(term: Term) -> np.ndarray:
    one = np.repeat((1 / term.faces) ** np.arange(1, term.top // term.faces + 1), term.faces)
    one[term.faces - 1 : -1 : term.faces] = 0  # an exploding top face rolls again, except at the cut
    if term.kept < term.rolled:
        way = 1 if term.highest else -1
        return _keep_highest(one[::way], term.rolled, term.kept)[::way]
    chances = one
    for _ in range(term.rolled - 1):
        chances = np.convolve(chances, one)
    return chances


def _keep_highest(one: np.ndarray, count: int, kept: int) -> np.ndarray:
    """Deal the faces out from the top: `ways[n]` holds the kept totals once n dice have a face."""
    totals = kept * (len(one) - 1) + 1
    ways: Dict[int, np.ndarray] = {0: np.eye(1, totals)[0]}
    for face in np.flatnonzero(one)[::-1]:
        after = {dealt: np.zeros(totals) for dealt in range(count + 1)}
        for dealt, chances in ways.items():
            for more in range(count - dealt + 1):
                shift = face * max(0, min(more, kept - dealt))
                weight = math.comb(count - dealt, more) * one[face] ** more
                after[dealt + more][shift:] += weight * chances[: totals - shift]
        ways = after
    return ways[count]
