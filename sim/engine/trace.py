"""The trace: find one encounter among sampled ones, and watch it as it is played again."""
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

import numpy as np

from sim.core.game import Game, Scene
from sim.core.step import Field, Key, Step
from sim.core.value import Value
from sim.engine.cup import Cup
from sim.engine.kernel import Count, Frame, Kernel, Rows
from sim.engine.play import play
from sim.engine.program import Program, compile_game
from sim.engine.sample import Sampler, chunk_size

SEEN = "seen"  # the kind of count through which narration reads a value


class Likeness(NamedTuple):
    name: str
    gauges: Dict[str, int]
    sources: Dict[str, int]


@dataclass
class Round:
    """Round 0 is what comes before the first."""

    lines: List[str] = field(default_factory=list)
    likenesses: List[Likeness] = field(default_factory=list)


class Wish(NamedTuple):
    """Any of these counts is above zero after this round."""

    keys: List[Key]
    round: int


class Story(NamedTuple):
    rounds: List[Round]
    outcome: List[Key]  # empty if the telling was cut short


def trace(
    game: Game, seed: int, wish: Optional[Wish], most_runs: int, most_lines: float
) -> Tuple[Optional[Story], Optional[int]]:
    """The first encounter that grants the wish, and how many were tried (None if there is only one).

    The game must have a single part.
    """
    steps = game.all_steps()
    for number, step in enumerate(steps):
        step.counts += [((SEEN, str(number), str(value.serial)), value) for value in _narrated(step)]
    wished = {*(wish.keys if wish else ()), *(key for key, _ in game.outcome.counts)}
    program = compile_game(game, lambda key: key[0] == SEEN or key in wished)
    passed = 0
    for batch, size in enumerate(_batch_sizes(program, most_runs if program.has_dice else 1)):
        row = _search(program, Cup(seed, batch), size, wish) if wish else 0
        if row is not None:
            narrator = _Narrator(program, Cup(seed, batch), steps, row, most_lines)
            with suppress(_Enough):
                play(program, narrator, Rows(size, {}))
            return Story(narrator.rounds, narrator.outcome), passed + row + 1
        passed += size
    return None, passed if program.has_dice else None


def _batch_sizes(program: Program, runs: int) -> Iterator[int]:
    size = 1
    while runs > 0:
        yield min(size, runs)
        runs -= size
        size = min(size * 64, chunk_size(program) // 4)


def _narrated(step: Step) -> List[Value]:
    values: List[Value] = []
    for note in step.notes:
        values.append(note.when)
        for told in note.fields.values():
            if not isinstance(told, str):
                values += [told] if isinstance(told, Value) else [mask for mask, _ in told]
    for portrait in step.portraits:
        values += portrait.gauges.values()
    for name, source, points in step.marks:
        values += [points, *(mask for mask, _ in (*name, *source))]
    # Each step that has something to tell counts at least once, even if all that it tells is fixed.
    return list(dict.fromkeys([value for value in values if not value.fixed] + values[:1]))


class _Watcher(Sampler):
    """Rows keep their places, so that a row found in one pass is the same encounter in the next."""

    def __init__(self, program: Program, cup: Cup):
        super().__init__(program, cup)
        self.keys = program.keys

    def sets_aside(self, idle: int, rows: Rows, scene: Scene[Kernel], rounds_left: int) -> bool:
        return False


class _Searcher(_Watcher):
    def __init__(self, program: Program, cup: Cup, size: int, wish: Wish):
        super().__init__(program, cup)
        self.wish, self.granted = wish, np.zeros(size, bool)
        self.wished = {number for number, key in enumerate(program.keys) if key in wish.keys}
        self.pending: List[np.ndarray] = []

    def count(self, frame: Frame, count: Count) -> None:
        if not self.wished.isdisjoint(count.keys):
            self.pending.append(frame.slots[count.slot] > 0)

    def credit(self, first: int, last: int) -> None:
        if first <= self.wish.round <= last:
            for granted in self.pending:
                self.granted |= granted
        self.pending = []


def _search(program: Program, cup: Cup, size: int, wish: Wish) -> Optional[int]:
    searcher = _Searcher(program, cup, size, wish)
    play(program, searcher, Rows(size, {}))
    return int(searcher.granted.argmax()) if searcher.granted.any() else None


class _Narrator(_Watcher):
    def __init__(self, program: Program, cup: Cup, steps: List[Step], row: int, most_lines: float):
        super().__init__(program, cup)
        self.steps, self.row, self.lines_left = steps, row, most_lines
        self.marked: Dict[str, Counter] = defaultdict(Counter)
        self.rounds = [Round() for _ in range(program.rounds + 1)]
        self.outcome: List[Key] = []
        self.frame: Optional[Frame] = None
        self.seen: List[Tuple[Step, Dict[int, int]]] = []

    def count(self, frame: Frame, count: Count) -> None:
        number = int(frame.slots[count.slot][self.row])
        for key in (self.keys[index] for index in count.keys):
            if key[0] == SEEN:
                if frame is not self.frame:
                    self.frame = frame
                    self.seen.append((self.steps[int(key[1])], {}))
                self.seen[-1][1][int(key[2])] = number
            elif number:
                self.outcome.append(key)

    def credit(self, first: int, last: int) -> None:
        for step, numbers in self.seen:
            self._write_down(step, lambda value: numbers.get(value.serial, value.low), self.rounds[first])
        self.seen = []
        if self.lines_left < 0:
            raise _Enough

    def _write_down(self, step: Step, read: Callable[[Value], int], told: Round) -> None:
        def word(field: Field) -> Any:
            if isinstance(field, (str, Value)):
                return field if isinstance(field, str) else read(field)
            return next((text for mask, text in field if read(mask)), "")

        for note in step.notes:
            if read(note.when):
                told.lines.append(note.template.format(**{name: word(f) for name, f in note.fields.items()}))
                self.lines_left -= 1
        for name, source, points in step.marks:
            if read(points):
                self.marked[word(name)][word(source)] += read(points)
        for label, gauges in step.portraits:
            numbers = {gauge: read(value) for gauge, value in gauges.items()}
            told.likenesses.append(Likeness(label, numbers, dict(+self.marked[label])))


class _Enough(Exception):
    """As many lines have been told as were wanted."""
