"""The sampler: one row for each encounter, played a chunk at a time."""
from typing import List, Optional, Tuple

import numpy as np

from sim.core.game import Scene
from sim.engine.budget import row_cost
from sim.engine.counts import Counts
from sim.engine.cup import Cup
from sim.engine.kernel import Count, Frame, Kernel, Roll, Rows
from sim.engine.play import play
from sim.engine.program import Program
from sim.engine.spread import Progress, silent, spread

GATHERING = 0.8  # for each row and column, in the unit of `row_cost`
CHUNK_BYTES = 64_000_000


class Sampler:
    def __init__(self, program: Program, cup: Cup):
        self.cup, self.wasted = cup, 0.0
        self.totals = np.zeros((program.rounds + 1, len(program.keys)), np.int64)
        self.counted: List[Tuple[int, int]] = []

    def roll(self, frame: Frame, roll: Roll) -> np.ndarray:
        if roll.dice is None:
            return self.cup.below(frame.slots[roll.count], roll.high + 1, frame.rows.size, roll.dtype)
        return self.cup.roll(roll.dice, frame.rows.size, roll.dtype)

    def count(self, frame: Frame, count: Count) -> None:
        values = frame.slots[count.slot]
        amount = np.count_nonzero(values) if count.low >= 0 and count.high == 1 else _sum(values)
        self.counted += [(key, amount) for key in count.keys]

    def credit(self, first: int, last: int) -> None:
        if self.counted:
            amounts = [0] * self.totals.shape[1]
            for key, amount in self.counted:
                amounts[key] += amount
            self.totals[first : last + 1] += amounts
            self.counted = []

    def sets_aside(self, idle: int, rows: Rows, scene: Scene[Kernel], rounds_left: int) -> bool:
        """Idle rows ride along until they have wasted what gathering the others would cost."""
        self.wasted += idle / rows.size
        gathering = GATHERING * (4 + len(rows.columns)) / (row_cost([*scene.steps, scene.census]) + 0.1)
        if idle < 512 or self.wasted < gathering or (rounds_left - 1) * idle / rows.size < gathering:
            return False
        self.wasted = 0
        return True

    def tidy(self, rows: Rows) -> Rows:
        return rows


def _sum(values: np.ndarray) -> int:
    """numpy sums in int64, a row at a time; narrow partial sums down columns are five times quicker."""
    if values.itemsize > 2 or len(values) < 8192:
        return int(values.sum())
    whole = len(values) // 32 * 32
    partial = np.add.reduce(values[:whole].reshape(32, -1), 0, np.int16 if values.itemsize == 1 else np.int32)
    return int(np.add.reduce(partial, 0, np.int64)) + sum(values[whole:].tolist())


def chunk_size(program: Program) -> int:
    """Large, since the few encounters that drag on cost the same calls whatever the chunk's size.

    It is part of what a seed means, so nothing about the machine may enter into it.
    """
    return 1 << min(19, (CHUNK_BYTES // program.bytes_per_row).bit_length() - 1)


def sample(
    program: Program,
    runs: int,
    seed: int,
    jobs: Optional[int] = 1,
    earlier: Optional[Counts] = None,
    progress: Progress = silent,
) -> Counts:
    """Play `runs` encounters. Given `earlier` counts from the same seed, play only the rest."""
    size = chunk_size(program)
    totals = np.zeros((program.rounds + 1, len(program.keys)), np.int64)
    first = 0
    if earlier and earlier.runs and earlier.runs >= size:
        first, left_over = divmod(earlier.runs, size)
        totals += earlier.totals
        if left_over:  # take back its short last chunk, to end with the counts of a fresh run
            totals -= play_chunk(program, seed, first, left_over)
    done, chunks = first * size, range(first, -(-runs // size))
    tasks = ((program, seed, chunk, min(size, runs - chunk * size)) for chunk in chunks)
    for task, more in spread(play_chunk, tasks, len(chunks), jobs):
        totals += more
        done += task[-1]
        progress(done, runs)
    return Counts(program.keys, totals, runs)


def play_chunk(program: Program, seed: int, chunk: int, rows: int) -> np.ndarray:
    """Each chunk is seeded by its number, so it does not matter who plays it."""
    # Freeing one large block makes glibc keep its heap, where it would hand pages back after each step.
    np.empty(30_000_000, np.int8)
    sampler = Sampler(program, Cup(seed, chunk))
    play(program, sampler, Rows(rows, {}))
    return sampler.totals
