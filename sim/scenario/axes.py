"""The axes of a sweep, a comparison or a search: paths, each with the values to try."""
import itertools
import math
from typing import Any, Dict, Iterator, List, Mapping, NamedTuple, Sequence, Tuple, Union

from sim.core import limits
from sim.core.errors import InputError, blaming, quoted
from sim.rules.schema import Spec
from sim.scenario.paths import is_table, resolve
from sim.scenario.tables import leaves, plain
from sim.scenario.typed import REMOVE, typed_values

LINKED = "linked"

Vary = Union[Mapping[str, Any], Sequence[str], str]


class Axis(NamedTuple):
    """Linked paths share an axis, and move together."""

    paths: Tuple[str, ...]
    values: List[Tuple[Any, ...]]


def read_axes(vary: Vary, table: Dict[str, Any], spec: Spec) -> List[Axis]:
    """From a table like [sweep], or from texts like "rules.cap=20,100 & rules.death_die=d20,d100"."""
    groups = _table_groups(plain(vary, ("sweep",))) if isinstance(vary, Mapping) else _text_groups(vary)
    axes, seen = [], set()
    for group in groups:
        columns = {}
        for path, values in group:
            with blaming(path):
                place = resolve(path, table, type(spec))
                columns[path] = _values(values, place.kind)
            if place.path in seen:
                raise InputError(f"{path}: is varied twice. Put all its values in one list.")
            seen.add(place.path)
        if len({len(values) for values in columns.values()}) > 1:
            raise InputError(f"{', '.join(columns)}: are linked, so each needs the same number of values.")
        distinct = {repr(values): values for values in zip(*columns.values())}
        axes.append(Axis(tuple(columns), list(distinct.values())))
        if cell_count(axes) > limits.CELLS:
            raise InputError(
                f"the axes make {cell_count(axes):,} cells or more. The most is {limits.CELLS:,}."
            )
    return axes


def cell_count(axes: Sequence[Axis]) -> int:
    return math.prod(len(axis.values) for axis in axes)


def grid(axes: Sequence[Axis]) -> Iterator[Dict[str, Any]]:
    """Every cell's overrides, with the last axis moving fastest."""
    paths = [path for axis in axes for path in axis.paths]
    for values in itertools.product(*(axis.values for axis in axes)):
        yield dict(zip(paths, itertools.chain(*values)))


def _values(given: Any, kind: Any) -> List[Any]:
    if isinstance(given, str):
        return typed_values(given, kind)
    if isinstance(given, dict) and not is_table(kind) or given == []:
        raise InputError("needs values. Write them like [20, 100] or 7..14.")
    return [None if value == REMOVE else value for value in (given if isinstance(given, list) else [given])]


def _text_groups(vary: Union[Sequence[str], str]) -> Iterator[List[Tuple[str, Any]]]:
    for text in map(str, [vary] if isinstance(vary, str) else vary):
        pieces = text.split("&") if all("=" in piece for piece in text.split("&")) else [text]
        yield [split_assignment(piece, "PATH=VALUES, such as characters.kid.age=7..14") for piece in pieces]


def split_assignment(text: str, form: str) -> Tuple[str, str]:
    """Split at the first equals sign outside quotes."""
    outside = (at for at, letter in enumerate(text) if letter == "=" and text.count('"', 0, at) % 2 == 0)
    at = next(outside, None)
    if at is None:
        raise InputError(f"{quoted(text)} has no equals sign. Write {form}.")
    return text[:at].strip(), text[at + 1 :].strip()


def _table_groups(table: Dict[str, Any]) -> Iterator[List[Tuple[str, Any]]]:
    for key, value in table.items():
        if key != LINKED:
            yield from ([entry] for entry in leaves(key, value))
            continue
        for group in value if isinstance(value, list) else [value]:
            if not isinstance(group, dict) or not group:
                raise InputError(
                    f"{LINKED}: must be a table of paths that move together, such as [sweep.linked]."
                )
            yield [entry for path, values in group.items() for entry in leaves(path, values)]
