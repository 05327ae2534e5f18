"""The exact engine: one row for each distinct state, with its probability. It takes every face."""
from collections import defaultdict
from functools import lru_cache
from typing import Dict, List, Optional, Sequence, Set, Tuple

import numpy as np

from sim.core.dice import Dice
from sim.core.game import Scene
from sim.engine.budget import Budget
from sim.engine.counts import Counts
from sim.engine.kernel import Bounds, Count, Frame, Kernel, Roll, Rows
from sim.engine.play import play
from sim.engine.program import Program

CHANCE = -1  # the column that holds each row's probability
# A hit or a miss, then a death or not, make three rows of one and none of them alike: no merge is due yet.
GROWTH_UNMERGED, FEW_ROWS = 3, 200_000
FEW_IDLE = 1000  # rows that are cheaper to carry along than to count apart

# For each new row: the old row that it comes from, its face, and the chance of that face.
Branches = Tuple[np.ndarray, np.ndarray, np.ndarray]


def solve(program: Program, rival_runs: Optional[int] = None) -> Counts:
    """Raises TooLarge past the budget, or once sampling `rival_runs` encounters would be quicker."""
    solver = Solver(program, Budget(rival_runs))
    play(program, solver, Rows(1, {CHANCE: np.ones(1)}))
    return Counts(program.keys, solver.totals, None, solver.fell_short)


class Solver:
    def __init__(self, program: Program, budget: Budget):
        self.program, self.budget = program, budget
        self.totals = np.zeros((program.rounds + 1, len(program.keys)))
        self.fell_short = np.zeros(self.totals.shape, bool)
        self.counted: Dict[int, float] = defaultdict(float)
        self.short: Set[int] = set()
        self.merged_size = 1

    def roll(self, frame: Frame, roll: Roll) -> np.ndarray:
        rows, slots = frame.rows, frame.slots
        chances = rows.columns.pop(CHANCE)
        if rows.size <= min(GROWTH_UNMERGED * self.merged_size, max(self.merged_size, FEW_ROWS)):
            distinct = np.arange(rows.size)
        else:
            held = [*self._state(rows), *((slots[slot], bounds) for slot, bounds in roll.live)]
            # The die's own inputs are part of the state, even if nothing reads them afterwards.
            inputs = {roll.when: (0, 1), roll.count: (0, 1 if roll.dice else roll.high + 1)}
            held += [(slots[slot], bounds) for slot, bounds in inputs.items() if slots[slot].ndim]
            distinct, chances = _merge(held, chances)
            self.merged_size = len(distinct)
        arrays = len(rows.columns) + len(roll.live)
        parents, faces, face_chances = self._branch(roll, slots, distinct, arrays)
        index = distinct[parents]
        for slot, _ in roll.live:
            slots[slot] = slots[slot][index]
        rows.size, rows.columns = len(index), rows.take(index).columns
        for column, slot in frame.kernel.reads:
            if column in rows.columns:
                slots[slot] = rows.columns[column]
        rows.columns[CHANCE] = chances[parents] * face_chances
        return faces.astype(roll.dtype)

    def _branch(self, roll: Roll, slots: List[np.ndarray], distinct: np.ndarray, arrays: int) -> Branches:
        def at(slot: int) -> np.ndarray:
            return slots[slot][distinct] if slots[slot].ndim else np.full(len(distinct), slots[slot])

        rolling = at(roll.when)
        if roll.dice is None:
            ways = np.maximum(at(roll.count).astype(np.intp) * rolling, 1)
            self.budget.spend(int(ways.sum()), arrays)
            parents = np.repeat(np.arange(len(ways)), ways)
            return parents, np.arange(len(parents)) - (np.cumsum(ways) - ways)[parents], 1 / ways[parents]
        rollers, others = rolling.nonzero()[0], (rolling == 0).nonzero()[0]
        if roll.against:
            self.budget.spend(len(others) + 2 * len(rollers), arrays)
            slot, shift = roll.against
            parents, faces, chances = _either_side(roll.dice, rollers, at(slot)[rollers].astype(int) + shift)
        else:
            faces, chances = _possible_faces(roll.dice)
            self.budget.spend(len(others) + len(faces) * len(rollers), arrays)
            parents = np.concatenate([rollers] * len(faces))
            faces, chances = faces.repeat(len(rollers)), chances.repeat(len(rollers))
        return (
            np.concatenate([parents, others]),
            np.concatenate([faces, np.full(len(others), roll.dice.low)]),
            np.concatenate([chances, np.ones(len(others))]),
        )

    def count(self, frame: Frame, count: Count) -> None:
        values = frame.slots[count.slot]
        amount = np.einsum("i,i", frame.rows.columns[CHANCE], values)  # not BLAS, which would start threads
        if not self.short.issuperset(count.keys) and (
            values.item(0) < count.high or values.min() < count.high
        ):
            self.short.update(count.keys)
        for key in count.keys:
            self.counted[key] += amount

    def credit(self, first: int, last: int) -> None:
        self.totals[first : last + 1, list(self.counted)] += list(self.counted.values())
        self.fell_short[first : last + 1, list(self.short)] = True
        self.counted.clear()
        self.short.clear()

    def sets_aside(self, idle: int, rows: Rows, scene: Scene[Kernel], rounds_left: int) -> bool:
        busy = np.einsum("i,i", rows.columns[CHANCE], rows.columns[self.program.busy])
        self.budget.begin_round(scene, rounds_left, float(busy))
        worth_it = idle > FEW_IDLE
        self.merged_size = rows.size - idle * worth_it
        return worth_it

    def tidy(self, rows: Rows) -> Rows:
        if rows.size == 1:
            return rows
        chances = rows.columns.pop(CHANCE)
        distinct, chances = _merge(self._state(rows), chances)
        rows, self.merged_size = rows.take(distinct), len(distinct)
        rows.columns[CHANCE] = chances
        return rows

    def _state(self, rows: Rows) -> List[Tuple[np.ndarray, Bounds]]:
        return [(array, self.program.bounds[column]) for column, array in rows.columns.items()]


def _merge(held: Sequence[Tuple[np.ndarray, Bounds]], chances: np.ndarray) -> Tuple[np.ndarray, np.ndarray]:
    """One row for each distinct state, and the state's whole chance."""
    key, span = np.zeros(len(chances), np.int64), 1
    offset = 0
    for array, (low, high) in {id(array): (array, bounds) for array, bounds in held}.values():
        if span * (high - low + 1) >= 1 << 62:
            key, span = _renumber(key)
            offset = 0
        key *= high - low + 1
        key += array
        span *= high - low + 1
        # The offset wraps as the key does.
        offset = (offset * (high - low + 1) + low + (1 << 63)) % (1 << 64) - (1 << 63)
    key -= offset
    if span > min(24 * len(key) + 4096, 1 << 23):
        key, span = _renumber(key)
    summed = np.bincount(key, chances, span)
    present = (summed > 0).nonzero()[0]
    example = np.empty(span, np.intp)
    example[key] = np.arange(len(key))
    return example[present], summed[present]


def _renumber(key: np.ndarray) -> Tuple[np.ndarray, int]:
    distinct, numbers = np.unique(key, return_inverse=True)
    return numbers, len(distinct)


def _either_side(dice: Dice, rollers: np.ndarray, limits: np.ndarray) -> Branches:
    """A roll that is only compared has two outcomes, for which its lowest and highest faces stand."""
    at_most, over = _tails(dice)
    index = limits - (dice.low - 1)
    chances = np.concatenate([at_most.take(index, mode="clip"), over.take(index, mode="clip")])
    possible = (chances > 0).nonzero()[0]
    faces = np.array([dice.low, dice.high]).repeat(len(rollers))
    return np.concatenate([rollers, rollers])[possible], faces[possible], chances[possible]


@lru_cache(maxsize=256)
def _tails(dice: Dice) -> Tuple[np.ndarray, np.ndarray]:
    """Each tail is summed from its own end, so that a tiny chance is not lost to rounding."""
    return np.append(0, np.cumsum(dice.chances)), np.append(np.cumsum(dice.chances[::-1])[::-1], 0)


@lru_cache(maxsize=256)
def _possible_faces(dice: Dice) -> Tuple[np.ndarray, np.ndarray]:
    return dice.faces[dice.chances > 0], dice.chances[dice.chances > 0]
