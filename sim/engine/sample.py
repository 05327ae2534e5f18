"""The sampler: one row for each encounter, played a chunk at a time."""
import time
from typing import Callable, Iterator, List, Optional, Tuple

import numpy as np

from sim.core.game import Scene
from sim.engine.counts import Counts
from sim.engine.cup import Cup
from sim.engine.kernel import Count, Frame, Kernel, Roll, Rows
from sim.engine.play import play
from sim.engine.program import Program

Progress = Callable[[int], object]  # told how many more are done

IDLE_SHARE = 0.3  # gathering rows costs as much as dozens of sums, so idle ones ride along for a while
SECONDS_WORTH_WORKERS = 1.5
SECONDS_PER_BATCH = 0.25


class Sampler:
    def __init__(self, program: Program, cup: Cup):
        self.cup = cup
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
        return rounds_left > 1 and idle > max(rows.size * IDLE_SHARE, 512)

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
    """Rows that keep a step's arrays in the cache. Part of what a seed means, so not read off the machine."""
    return 1 << (
        17
        if program.largest_part <= 2
        else 16
        if program.largest_part <= 8
        else 15
        if program.largest_part <= 24
        else 14
    )


def sample(
    program: Program,
    runs: int,
    seed: int,
    jobs: Optional[int] = 1,
    earlier: Optional[Counts] = None,
    progress: Progress = lambda done: None,
) -> Counts:
    """Play `runs` encounters. Given `earlier` counts from the same seed, play only the rest."""
    size = chunk_size(program)
    totals = np.zeros((program.rounds + 1, len(program.keys)), np.int64)
    first = 0
    if earlier is not None and earlier.runs is not None:
        first = earlier.runs // size
        totals += earlier.totals
        if earlier.runs % size:  # take back its short last chunk, to end with the counts of a fresh run
            totals -= play_chunks(program, earlier.runs, seed, range(first, first + 1))
    for chunks, more in _batches(program, runs, seed, range(first, -(-runs // size)), jobs):
        totals += more
        progress(min(chunks.stop * size, runs) - chunks.start * size)
    return Counts(program.keys, totals, runs)


def play_chunks(program: Program, runs: int, seed: int, chunks: range) -> np.ndarray:
    """Each chunk is seeded by its number, so it does not matter who plays it."""
    size = chunk_size(program)
    # Freeing one large block makes glibc keep its heap, where it would hand pages back after each step.
    np.empty(1 << 24, np.int8)
    sampler = Sampler(program, Cup(seed, 0))
    for chunk in chunks:
        sampler.cup = Cup(seed, chunk)
        play(program, sampler, Rows(min(size, runs - chunk * size), {}))
    return sampler.totals


def _batches(
    program: Program, runs: int, seed: int, chunks: range, jobs: Optional[int]
) -> Iterator[Tuple[range, np.ndarray]]:
    """Play here until the time taken shows that workers would repay starting them."""
    while chunks:
        started = time.perf_counter()
        yield chunks[:1], play_chunks(program, runs, seed, chunks[:1])
        chunks, seconds = chunks[1:], time.perf_counter() - started
        if chunks and jobs != 1 and (jobs or seconds * len(chunks) > SECONDS_WORTH_WORKERS):
            break
    else:
        return
    from sim.engine.workers import Workers

    with Workers(jobs) as workers:
        step = max(1, min(int(SECONDS_PER_BATCH / seconds), len(chunks) // workers.count))
        tasks = ((program, runs, seed, chunks[at : at + step]) for at in range(0, len(chunks), step))
        for task, outcome in workers.each(play_chunks, tasks):
            if isinstance(outcome, BaseException):
                raise outcome
            yield task[-1], outcome
