"""Which counts to keep. Leaving one out saves the columns and the arithmetic behind it."""
from typing import FrozenSet, Iterable, NamedTuple

from sim.core.step import Key
from sim.scenario.measures import EVER, Measure


class Wanted(NamedTuple):
    keys: FrozenSet[Key]
    usual: bool  # all that a report on one run shows

    def includes(self, key: Key) -> bool:
        return key in self.keys or (self.usual and key[0] not in EVER)


def everything_and(measures: Iterable[Measure]) -> Wanted:
    return Wanted(frozenset(key for measure in measures for key in measure.keys if key[0] in EVER), True)


def only(measures: Iterable[Measure]) -> Wanted:
    keys = {key for measure in measures for key in measure.keys}
    # That someone is certainly down is read from nobody standing.
    return Wanted(frozenset(keys | {("standing", key[1]) for key in keys if key[0] == "unconscious"}), False)
