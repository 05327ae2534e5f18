"""Turn a step's recorded arithmetic into a kernel: each value once, in the narrowest integers.

Masks are int8, not bool, and minima are arithmetic: numpy 1.21 runs those about ten times faster.
"""
import operator
from typing import Any, Callable, Dict, Iterable, List, Optional, Sequence, Tuple

import numpy as np

from sim.core.value import Value
from sim.engine.kernel import FRAME, Bounds, Count, Kernel, Roll, do_call, do_count, do_fill, do_roll

DTYPES = {size: np.dtype(f"i{size}") for size in (1, 2, 4, 8)}
COMPARISONS = ("less", "less_equal", "equal")
ROLLS = ("roll", "roll_below")
# The low bytes of these results depend only on the low bytes of their inputs. So if a result fits a
# narrow integer, it is right even when the values on the way to it wrapped.
MODULAR = ("add", "subtract", "multiply", "within")
# Writing over an array that is no longer needed keeps the work in the cache.
IN_PLACE = {
    np.add: operator.iadd,
    np.subtract: operator.isub,
    np.multiply: operator.imul,
    np.bitwise_or: operator.ior,
}


def width(low: int, high: int) -> int:
    """Bytes in the narrowest integer that holds the bounds."""
    bits = max(high, ~low, 0).bit_length() + 1
    return 1 if bits <= 8 else 2 if bits <= 16 else 4 if bits <= 32 else 8


def lower(
    writes: Dict[Value, Value], counts: Sequence[Tuple[int, Value]], columns: Dict[Value, int]
) -> Kernel:
    values, same = _distinct_values([*writes.values(), *(value for _, value in counts)])
    keys: Dict[Value, List[int]] = {}
    for key, value in counts:
        keys.setdefault(same[value], []).append(key)
    written = {
        columns[target]: (same[value], width(target.low, target.high)) for target, value in writes.items()
    }
    whole = [*keys, *(value for value, _ in written.values())]
    code = _Code(values, same, whole)
    for value in values:
        if value.op == "column":
            code.read(value, columns[value])
        elif value.op not in ROLLS and not value.fixed:  # a roll waits until it is needed
            code.compute(value)
        if value in keys:
            code.count(value, keys[value])
    return code.finish({column: code.array(value, size) for column, (value, size) in written.items()})


def _distinct_values(outputs: Iterable[Value]) -> Tuple[List[Value], Dict[Value, Value]]:
    """All that the outputs need, in the rules' order, and each value's first twin."""
    needed = set(outputs)
    waiting = list(needed)
    while waiting:
        for arg in waiting.pop().args:
            if arg not in needed:
                needed.add(arg)
                waiting.append(arg)
    first: Dict[Any, Value] = {}
    same: Dict[Value, Value] = {}
    for value in sorted(needed, key=lambda value: value.serial):
        unique = value.op == "column" or value.op == "call" or value.op in ROLLS
        identity = (
            value.serial
            if unique
            else (value.op, value.low, value.high, *[same[a].serial for a in value.args])
        )
        same[value] = first.setdefault(identity, value)
    return list(first.values()), same


class _Code:
    """Instructions on registers that are each set once; `finish` packs them into reusable slots."""

    def __init__(self, values: List[Value], same: Dict[Value, Value], whole: List[Value]):
        self.args = {value: [same[arg] for arg in value.args] for value in values}
        self.users: Dict[Value, List[Optional[Value]]] = {value: [] for value in values}
        self.widths = {value: 0 for value in values}
        for value in whole:
            self.widths[value] = 8
            self.users[value].append(None)
        for value in reversed(values):
            own = width(value.low, value.high)
            modular = value.op in MODULAR
            self.widths[value] = min(own, self.widths[value]) if modular else own
            for arg in self.args[value]:
                self.widths[arg] = max(self.widths[arg], self.widths[value] if modular else 8)
                self.users[arg].append(value)
        self.constants: List[Any] = [None]  # by register; FRAME comes first
        self.bounds: Dict[int, Bounds] = {}  # of the registers that hold arrays
        self.held: Dict[Tuple[Value, int], int] = {}
        self.reads: Dict[int, int] = {}
        self.lines: List[Tuple[Callable[[Any, Any], Any], int, int, int, Sequence[int]]] = []

    def constant(self, anything: Any) -> int:
        self.constants.append(anything)
        return len(self.constants) - 1

    def emit(self, function: Any, first: int, second: int, bounds: Bounds, also: Sequence[int] = ()) -> int:
        output = self.constant(None)
        self.bounds[output] = bounds
        self.lines.append((function, first, second, output, also))
        return output

    def stored_bounds(self, value: Value, size: int) -> Bounds:
        if width(value.low, value.high) <= size:
            return value.low, value.high
        return -(1 << 8 * size - 1), (1 << 8 * size - 1) - 1

    def get(self, value: Value, size: int = 0) -> int:
        """The register that holds a value at this width, or by default at its own."""
        own = self.widths[value]
        size = size or own
        if (value, size) not in self.held:
            if value.fixed:
                register = self.constant(np.array(value.low).astype(DTYPES[size]))
            elif size == own:
                register = self.roll(value)
            else:
                dtype = self.constant(DTYPES[size])
                register = self.emit(
                    np.ndarray.astype, self.get(value), dtype, self.stored_bounds(value, size)
                )
            self.held[value, size] = register
        return self.held[value, size]

    def array(self, value: Value, size: int = 0) -> int:
        register = self.get(value, size)
        return self.emit(do_fill, FRAME, register, (value.low, value.high)) if value.fixed else register

    def read(self, value: Value, column: int) -> None:
        register = self.held[value, self.widths[value]] = self.reads[column] = self.constant(None)
        self.bounds[register] = (value.low, value.high)

    def compute(self, value: Value) -> None:
        args, size = self.args[value], self.widths[value]
        bounds = self.stored_bounds(value, size)
        if value.op == "within":
            register = self.get(args[0], size)
            self.bounds[register] = bounds
        elif value.op == "call":
            inputs = [self.get(arg) for arg in args]
            request = self.constant((value.detail, inputs, value.high, DTYPES[size]))
            register = self.emit(do_call, FRAME, request, bounds, inputs)
        else:
            working = size if value.op in MODULAR else max(self.widths[arg] for arg in args)
            first, second = (self.get(arg, working) for arg in args)
            register = self.emit(getattr(np, value.op), first, second, bounds)
            if value.op in COMPARISONS:
                register = self.emit(np.ndarray.view, register, self.constant(DTYPES[1]), bounds)
            elif working != size:
                register = self.emit(np.ndarray.astype, register, self.constant(DTYPES[size]), bounds)
        self.held[value, size] = register

    def roll(self, value: Value) -> int:
        inputs = [self.get(arg) for arg in self.args[value]]
        against = self.only_compared_with(value)
        request = Roll(
            value.detail, value.high, DTYPES[self.widths[value]], inputs[0], inputs[-1], against, []
        )
        also = [*inputs, against[0]] if against else inputs
        return self.emit(do_roll, FRAME, self.constant(request), (value.low, value.high), also)

    def only_compared_with(self, roll: Value) -> Optional[Tuple[int, int]]:
        user, *others = self.users[roll]
        if others or user is None or roll.op != "roll" or user.op not in ("less", "less_equal"):
            return None
        left, right = self.args[user]
        other = right if left is roll else left
        if other.op in ROLLS:
            return None
        return self.get(other), -1 if (left is roll) == (user.op == "less") else 0

    def count(self, value: Value, keys: List[int]) -> None:
        register = self.array(value)
        request = self.constant(Count(register, keys, value.low, value.high))
        self.emit(do_count, FRAME, request, (0, 0), [register])

    def finish(self, writes: Dict[int, int]) -> Kernel:
        last_use = {r: n for n, (_, a, b, _, also) in enumerate(self.lines) for r in (a, b, *also)}
        last_use.update({register: len(self.lines) for register in writes.values()})
        slots: List[Any] = [None]
        slot_of = {FRAME: FRAME}
        for register, constant in enumerate(self.constants):
            if constant is not None or register in self.reads.values():
                slot_of[register] = len(slots)
                slots.append(constant)
        first_reusable = len(slots)
        live = {register for column, register in self.reads.items() if column in writes}
        free: List[int] = []
        instructions = []
        for number, (function, first, second, output, also) in enumerate(self.lines):
            ending = [r for r in dict.fromkeys((first, second, *also)) if last_use[r] == number and r in live]
            live.difference_update(ending)
            spent = [r for r in ending if slot_of[r] >= first_reusable]
            free += [slot_of[r] for r in spent]
            if function in IN_PLACE and spent and (spent[-1] == first or function is not np.subtract):
                function, first, second = (
                    IN_PLACE[function],
                    spent[-1],
                    first if spent[-1] == second else second,
                )
            if also:
                kept = [(slot_of[r], self.bounds[r]) for r in sorted(live)] if function is do_roll else []
                slots[slot_of[second]] = _in_slots(self.constants[second], slot_of, kept)
            if not free:
                free.append(len(slots))
                slots.append(None)
            # The slot freed last is used first: its memory is the likeliest to be in the cache.
            slot_of[output] = free.pop() if output in last_use else free[-1]
            if output in last_use:
                live.add(output)
            instructions.append((function, slot_of[first], slot_of[second], slot_of[output]))
        return Kernel(
            slots,
            reads=[(column, slot_of[register]) for column, register in self.reads.items()],
            writes=[(column, slot_of[register]) for column, register in writes.items()],
            instructions=instructions,
            working_bytes=(len(slots) - first_reusable) * max(self.widths.values(), default=1),
            rolls=sum(line[0] is do_roll for line in self.lines),
        )


def _in_slots(request: Any, slot_of: Dict[int, int], live: List[Tuple[int, Bounds]]) -> Any:
    """The same request to the engine, naming slots in place of registers."""
    if isinstance(request, Count):
        return request._replace(slot=slot_of[request.slot])
    if isinstance(request, Roll):
        against = request.against and (slot_of[request.against[0]], request.against[1])
        when, count = slot_of[request.when], slot_of[request.count]
        return Roll(request.dice, request.high, request.dtype, when, count, against, live)
    function, registers, *rest = request
    return (function, [slot_of[register] for register in registers], *rest)
