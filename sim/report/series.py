"""What charts are given to draw, free of matplotlib so that a document is quick to make."""
from typing import Any, Dict, List, NamedTuple, Optional, Sequence, Tuple

import numpy as np

from sim.scenario.measures import Unit
from sim.study.estimate import Estimate
from sim.study.figures import Curve

Scenes = Sequence[Tuple[str, range]]


class Panel(NamedTuple):
    """Curves over the rounds."""

    name: str
    up: str  # the upright axis's label
    curves: Dict[str, Curve]
    unit: Unit = Unit.SHARE


class Response(NamedTuple):
    """A measure over the values of a knob."""

    measure: str
    lines: Dict[str, List[Optional[Estimate]]]
    marked: Dict[str, List[bool]] = {}
    targets: Sequence[float] = ()


class Grid(NamedTuple):
    """Figures over two knobs."""

    across: str
    columns: Sequence[Any]
    up: str
    rows: Sequence[Any]
    estimates: Sequence[Sequence[Optional[Estimate]]]
    marked: Optional[Sequence[Sequence[bool]]] = None


def last_round_of_note(series: Sequence[np.ndarray]) -> int:
    """After this, no curve moves by as much as a line's width."""
    moving = [np.flatnonzero(abs(line - line[-1]) > 0.002 * max(line.max(), 1)) for line in series]
    last = max((int(rounds[-1]) for rounds in moving if len(rounds)), default=max(map(len, series)))
    return min(last + 2 + last // 8, max(map(len, series)) - 1)
