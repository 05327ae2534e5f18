"""A kernel: one step as a flat list of numpy calls on numbered slots, and the loop that runs it."""
from dataclasses import dataclass
from typing import Any, Callable, Dict, List, NamedTuple, Optional, Protocol, Sequence, Tuple

import numpy as np

from sim.core.dice import Dice

Bounds = Tuple[int, int]
Instruction = Tuple[Callable[[Any, Any], Any], int, int, int]  # function, two input slots, output slot
FRAME = 0  # the slot that holds the running frame


@dataclass
class Rows:
    """Encounters, or distinct states, as one array for each column."""

    size: int
    columns: Dict[int, np.ndarray]

    def take(self, index: np.ndarray) -> "Rows":
        # Indexing is three times quicker than ndarray.take in numpy 1.21.
        return Rows(len(index), {key: array[index] for key, array in self.columns.items()})


def joined(pieces: Sequence[Rows]) -> Rows:
    if len(pieces) == 1:
        return pieces[0]
    columns = {key: np.concatenate([rows.columns[key] for rows in pieces]) for key in pieces[0].columns}
    return Rows(sum(rows.size for rows in pieces), columns)


@dataclass
class Roll:
    """A die to resolve. With no `dice`, it is an even pick below the number in slot `count`."""

    dice: Optional[Dice]
    high: int
    dtype: np.dtype
    when: int
    count: int
    # Set if the roll is only ever compared: (slot, shift), and all that matters is roll <= slot + shift.
    against: Optional[Tuple[int, int]]
    live: List[Tuple[int, Bounds]]  # the slots that later instructions read


class Count(NamedTuple):
    slot: int
    keys: List[int]
    low: int
    high: int


class Engine(Protocol):
    def roll(self, frame: "Frame", roll: Roll) -> np.ndarray:
        """One face for each row. The engine may change the frame's rows first."""

    def count(self, frame: "Frame", count: Count) -> None:
        """Add up a slot over the rows."""


class Frame(NamedTuple):
    engine: Engine
    kernel: "Kernel"
    rows: Rows
    slots: List[Any]


@dataclass
class Kernel:
    slots: List[Any]  # constants, and None where an array will go
    reads: List[Tuple[int, int]]  # column, slot
    writes: List[Tuple[int, int]]
    instructions: List[Instruction]
    rolls: int
    working_bytes: int  # for each row

    def run(self, engine: Engine, rows: Rows) -> None:
        slots = self.slots.copy()
        slots[FRAME] = Frame(engine, self, rows, slots)
        for column, slot in self.reads:
            slots[slot] = rows.columns[column]
        for column, _ in self.writes:
            rows.columns.pop(column, None)  # so that an old value cannot keep equal rows apart
        for function, first, second, output in self.instructions:
            slots[output] = function(slots[first], slots[second])
        for column, slot in self.writes:
            rows.columns[column] = slots[slot]
        slots.clear()  # the frame holds the list that holds it


def do_roll(frame: Frame, roll: Roll) -> np.ndarray:
    return frame.engine.roll(frame, roll)


def do_count(frame: Frame, count: Count) -> None:
    frame.engine.count(frame, count)


def do_fill(frame: Frame, constant: np.ndarray) -> np.ndarray:
    return np.full(frame.rows.size, constant, constant.dtype)


def do_call(frame: Frame, request: Tuple[Callable[..., Any], List[int], int, np.dtype]) -> np.ndarray:
    function, slots, high, dtype = request
    shape = (frame.rows.size,)
    answer = function(*(np.broadcast_to(frame.slots[slot], shape).astype(np.int64) for slot in slots))
    return np.broadcast_to(np.clip(answer, 0, high), shape).astype(dtype)
