"""A program: a game compiled for the counts that someone wants, with all else left out."""
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Callable, Dict, FrozenSet, Iterable, Iterator, List, Set

from sim.core.game import Game, Part
from sim.core.step import Key, Step
from sim.core.value import Value
from sim.engine.kernel import Bounds, Kernel
from sim.engine.lower import lower, width


@dataclass(frozen=True)
class Program:
    parts: List[Part[Kernel]]
    outcome: Kernel
    keys: List[Key]
    bounds: List[Bounds]  # by column
    busy: int
    rounds: int
    # For each part: the columns still needed once each scene has opened, then those that outlive it.
    needed: List[List[FrozenSet[int]]]

    def kernels(self) -> Iterator[Kernel]:
        yield self.outcome
        for part in self.parts:
            yield from part.all_steps()

    @cached_property
    def bytes_per_row(self) -> int:
        """Roughly: the state twice over, as when rows are gathered, and the busiest step's working arrays."""
        held = [[column for column, _ in part.setup.writes] for part in self.parts]
        state = max(sum(width(*self.bounds[column]) for column in columns) for columns in held)
        return 32 + 2 * state + max(kernel.working_bytes for kernel in self.kernels())

    @property
    def has_dice(self) -> bool:
        return any(kernel.rolls for kernel in self.kernels())


def compile_game(game: Game, wanted: Callable[[Key], bool]) -> Program:
    steps = game.all_steps()
    counts = {step: [(key, value) for key, value in step.counts if wanted(key)] for step in steps}
    keys = {key: None for step in steps for key, _ in counts[step]}
    numbers = {key: number for number, key in enumerate(keys)}
    counted = [value for step in steps for _, value in counts[step]]
    columns = {column: number for number, column in enumerate(_columns_behind([game.busy, *counted], steps))}

    @lru_cache(maxsize=None)
    def kernel(step: Step) -> Kernel:
        writes = {column: value for column, value in step.writes.items() if column in columns}
        return lower(writes, [(numbers[key], value) for key, value in counts[step]], columns)

    parts = [part.convert(kernel) for part in game.parts]
    lasting = frozenset(column for part in parts for column, _ in part.closing.writes)
    return Program(
        parts=parts,
        outcome=kernel(game.outcome),
        keys=list(keys),
        bounds=[(column.low, column.high) for column in columns],
        busy=columns[game.busy],
        rounds=game.rounds,
        needed=[_needed_by_scene(part, lasting) for part in parts],
    )


def _columns_behind(outputs: List[Value], steps: List[Step]) -> List[Value]:
    """The columns that can affect the outputs, through any chain of steps."""
    written: Dict[Value, List[Value]] = {}
    for step in steps:
        for column, value in step.writes.items():
            written.setdefault(column, []).append(value)
    seen: Set[Value] = set()
    waiting = list(outputs)
    while waiting:
        value = waiting.pop()
        if value not in seen:
            seen.add(value)
            waiting += written[value] if value.op == "column" else value.args
    return sorted((value for value in seen if value.op == "column"), key=lambda value: value.serial)


def _touched(kernels: Iterable[Kernel]) -> FrozenSet[int]:
    distinct = {id(kernel): kernel for kernel in kernels}.values()
    return frozenset(column for kernel in distinct for column, _ in (*kernel.reads, *kernel.writes))


def _needed_by_scene(part: Part[Kernel], lasting: FrozenSet[int]) -> List[FrozenSet[int]]:
    needed = [lasting]
    later = lasting | _touched([part.closing])
    for scene in reversed(part.scenes):
        later |= _touched(scene.all_steps()[len(scene.opening) :])
        needed.append(later)
        later |= _touched(scene.opening)
    return needed[::-1]
