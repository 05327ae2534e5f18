"""Whole-number values that stand for one number in every row, with known bounds.

Rules do plain arithmetic on values, and the arithmetic is recorded for an engine to run later.
The bounds settle at once whatever the scenario fixes, so an unused feature costs nothing, and
they choose each array's width, so nothing can wrap. A mask is a value that is 0 or 1.
"""
import itertools
from functools import reduce
from typing import Any, Callable, Iterable, Sequence, Tuple, Union

from sim.core.dice import Dice

_serials = itertools.count()

Operand = Union["Value", int]


class Value:
    __slots__ = ("op", "args", "low", "high", "detail", "serial")

    def __init__(self, op: str, args: Tuple["Value", ...], low: int, high: int, detail: Any = None):
        if low == high:
            op, args, detail = "constant", (), None
        self.op, self.args, self.low, self.high, self.detail = op, args, low, high, detail
        self.serial = next(_serials)  # engines compute values in the order that the rules did

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError("a value differs from row to row: use where(), & and | in place of if, and, or")

    @property
    def fixed(self) -> bool:
        return self.low == self.high

    def always(self, number: int) -> bool:
        return self.low == self.high == number

    def __add__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        if self.always(0) or other.always(0):
            return other if self.always(0) else self
        return Value("add", (self, other), self.low + other.low, self.high + other.high)

    def __sub__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        if other.always(0):
            return self
        if other is self:
            return NEVER
        return Value("subtract", (self, other), self.low - other.high, self.high - other.low)

    def __rsub__(self, operand: int) -> "Value":
        return as_value(operand) - self

    def __mul__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        if self.always(1) or other.always(1):
            return other if self.always(1) else self
        corners = (self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high)
        return Value("multiply", (self, other), min(corners), max(corners))

    def __floordiv__(self, divisor: int) -> "Value":
        if divisor == 1:
            return self
        return Value("floor_divide", (self, as_value(divisor)), self.low // divisor, self.high // divisor)

    def __lt__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        return Value("less", (self, other), int(self.high < other.low), int(self.low < other.high))

    def __le__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        return Value("less_equal", (self, other), int(self.high <= other.low), int(self.low <= other.high))

    def __gt__(self, operand: Operand) -> "Value":
        return as_value(operand) < self

    def __ge__(self, operand: Operand) -> "Value":
        return as_value(operand) <= self

    def __eq__(self, operand: Operand) -> "Value":  # type: ignore[override]
        other = as_value(operand)
        possible = self.low <= other.high and other.low <= self.high
        return Value("equal", (self, other), int(possible and self.fixed and other.fixed), int(possible))

    def __and__(self, operand: Operand) -> "Value":
        return self if operand is self else self * operand

    def __or__(self, operand: Operand) -> "Value":
        other = as_value(operand)
        if self.always(0) or other.always(0):
            return other if self.always(0) else self
        return Value("bitwise_or", (self, other), max(self.low, other.low), 1)

    def __invert__(self) -> "Value":
        return 1 - self

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__


def as_value(operand: Operand) -> Value:
    return operand if isinstance(operand, Value) else Value("constant", (), int(operand), int(operand))


NEVER, ALWAYS = as_value(0), as_value(1)


def column(low: int, high: int) -> Value:
    """A number that each row remembers from step to step."""
    return Value("column", (), low, high)


def roll(dice: Dice, when: Value) -> Value:
    """Name a die. Outside `when` the roll is some face of the die, and must not matter."""
    return as_value(dice.low) if when.always(0) else Value("roll", (when,), dice.low, dice.high, dice)


def roll_below(count: Value, when: Value) -> Value:
    """An even pick from 0 to count - 1, where the count may differ by row. None to pick gives 0."""
    return NEVER if when.always(0) else Value("roll_below", (when, count), 0, max(count.high - 1, 0))


def call(function: Callable[..., Any], args: Sequence[Value], high: int) -> Value:
    """Any numpy function of whole columns, its answer held between 0 and `high`."""
    return Value("call", tuple(args), 0, high, function)


def within(value: Value, low: int, high: int) -> Value:
    """Promise tighter bounds than arithmetic can see. They must hold in every row."""
    if low <= value.low and value.high <= high:
        return value
    return Value("within", (value,), max(low, value.low), min(high, value.high))


def where(mask: Value, then: Operand, otherwise: Operand) -> Value:
    then, otherwise = as_value(then), as_value(otherwise)
    if mask.fixed:
        return then if mask.low else otherwise
    blend = otherwise + (then - otherwise) * mask
    return within(blend, min(then.low, otherwise.low), max(then.high, otherwise.high))


def minimum(first: Operand, second: Operand) -> Value:
    a, b = as_value(first), as_value(second)
    return a if a.high <= b.low else within(where(a < b, a, b), min(a.low, b.low), min(a.high, b.high))


def maximum(first: Operand, second: Operand) -> Value:
    a, b = as_value(first), as_value(second)
    return a if a.low >= b.high else within(where(a > b, a, b), max(a.low, b.low), max(a.high, b.high))


def total(values: Iterable[Operand]) -> Value:
    return reduce(Value.__add__, values, NEVER)


def any_of(masks: Iterable[Operand]) -> Value:
    return reduce(Value.__or__, masks, NEVER)
