"""A step records what a piece of a round does: what it changes, counts and tells."""
from typing import Dict, List, NamedTuple, Sequence, Tuple, Union

from sim.core.value import Operand, Value, as_value, column, within

Key = Tuple[str, ...]  # what is counted, then of whom: ("dead", "kid"), ("killed", "kids", "knife")
Wording = Sequence[Tuple[Value, str]]  # the text whose mask holds
Field = Union[Value, str, Wording]


class Note(NamedTuple):
    """A line of narration. Users' text goes in the fields, never in the template."""

    when: Value
    template: str
    fields: Dict[str, Field]


class Portrait(NamedTuple):
    """How one character stands, for the trace to draw."""

    name: str
    gauges: Dict[str, Value]


class Mark(NamedTuple):
    """Points marked under a source, or healed from it if negative, for the trace to keep account of."""

    name: Wording
    source: Wording
    points: Value


class Step:
    def __init__(self) -> None:
        self.writes: Dict[Value, Value] = {}
        self.counts: List[Tuple[Key, Value]] = []
        self.notes: List[Note] = []
        self.marks: List[Mark] = []
        self.portraits: List[Portrait] = []

    def __getitem__(self, remembered: Value) -> Value:
        return self.writes.get(remembered, remembered)

    def __setitem__(self, remembered: Value, value: Operand) -> None:
        if not remembered.fixed:
            self.writes[remembered] = within(as_value(value), remembered.low, remembered.high)

    def new_column(self, start: Operand, low: int, high: int) -> Value:
        remembered = column(low, high)
        self[remembered] = start
        return remembered

    def keep(self, value: Value) -> Value:
        """Remember a value for later steps. One that the scenario fixes needs no column."""
        return self.new_column(value, value.low, value.high)

    def count(self, key: Key, value: Value) -> None:
        if not value.always(0):
            self.counts.append((key, value))

    def tell(self, when: Value, template: str, **fields: Field) -> None:
        if not when.always(0):
            self.notes.append(Note(when, template, fields))
