"""A win matrix, its equilibrium, and the tactics that nobody should use."""
from dataclasses import dataclass
from functools import cached_property
from typing import Dict, List, Sequence

import numpy as np

from sim.study.estimate import Estimate, difference
from sim.study.tactics.arena import Arena, Entry, Setting
from sim.study.tactics.equilibrium import Equilibrium, equilibrium


@dataclass(frozen=True)
class Matrix:
    """Rows are the first side's tactics, and scores are the first side's."""

    setting: Setting
    entries: Sequence[List[Entry]]  # for each side
    scores: List[List[Estimate]]

    def part(self, name: str = "value") -> np.ndarray:
        return np.array([[getattr(score, name) for score in row] for row in self.scores])

    @cached_property
    def solution(self) -> Equilibrium:
        """Among equally good mixes, one without dominated tactics: leaving those out keeps the value."""
        rows, columns = (self.viable(side) for side in (0, 1))
        found = equilibrium(self.part()[np.ix_(rows, columns)])
        mixes = [np.zeros(len(entries)) for entries in self.entries]
        mixes[0][rows], mixes[1][columns] = found.row_mix, found.column_mix
        return Equilibrium(mixes[0], mixes[1], found.value)

    def viable(self, side: int) -> List[int]:
        beaten, every = self.dominated(side), list(range(len(self.entries[side])))
        return [number for number in every if self.entries[side][number].name not in beaten] or every

    @property
    def runs(self) -> int:
        return max(score.runs or 0 for row in self.scores for score in row)

    @cached_property
    def value(self) -> Estimate:
        """The value only rises with each score, so the scores' bounds bound it."""
        value = self.solution.value
        low, high = (equilibrium(self.part(bound)).value if self.runs else value for bound in ("low", "high"))
        return Estimate(value, min(low, value), max(high, value), self.runs if high > low else None)

    def mix(self, side: int) -> Dict[Entry, float]:
        weights = self.solution.column_mix if side else self.solution.row_mix
        return {entry: float(weight) for entry, weight in zip(self.entries[side], weights) if weight}

    def of_note(self, side: int) -> List[int]:
        """The tactics given, and those replies that are in the mix or that dominate one given."""
        entries, beaten = self.entries[side], self.dominated(side)
        named = {e.name for e in self.mix(side)} | {beaten.get(e.name) for e in entries if not e.found}
        return [number for number, entry in enumerate(entries) if not entry.found or entry.name in named]

    def dominated(self, side: int) -> Dict[str, str]:
        """Each tactic that another beats somewhere and trails nowhere, with that other."""
        lines = [list(column) for column in zip(*self.scores)] if side else self.scores
        sign, found = -1 if side else 1, {}
        best_first = sorted(range(len(lines)), key=lambda n: -sign * sum(score.value for score in lines[n]))
        for entry, line in zip(self.entries[side], lines):
            for rival in best_first:
                gaps = [
                    sign * gap.value for gap in map(difference, lines[rival], line) if gap.distinguishable
                ]
                if gaps and min(gaps) > 0:
                    found[entry.name] = self.entries[side][rival].name
                    break
        return found


def play_matrices(arena: Arena, settings: Sequence[Setting], entries: Sequence[List[Entry]]) -> List[Matrix]:
    ours, theirs = entries
    scores = iter(arena.scores([(setting, a, b) for setting in settings for a in ours for b in theirs]))
    return [
        Matrix(s, [list(ours), list(theirs)], [[next(scores) for _ in theirs] for _ in ours])
        for s in settings
    ]
