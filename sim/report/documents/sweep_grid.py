"""A sweep's rows laid out on its axes, for charts and for the page's controls."""
import re
from typing import Any, Dict, List, NamedTuple, Optional, Tuple

import numpy as np

from sim.report.documents.common import margin_note
from sim.report.palette import COLOURS
from sim.report.series import last_round_of_note
from sim.report.words import path_words
from sim.scenario.axes import Axis
from sim.scenario.measures import Unit
from sim.study.estimate import ROUNDING_NOISE, Estimate, figure
from sim.study.sweep.table import Row, Sweep
from sim.study.variants import short_names, shown, shown_together

MOST_MEASURES = 3
MOST_NUMBERS = 1_500_000  # in a page's curves; past it they skip rounds, so that the page stays quick


class Dial(NamedTuple):
    name: str
    words: str
    short: str
    values: List[Any]

    @property
    def ordered(self) -> bool:
        return all(type(v) in (int, float) or re.fullmatch(r"d\d+|[\d.]+%", str(v)) for v in self.values)


class Layout(NamedTuple):
    name: str
    dials: List[Dial]
    rows: Dict[Tuple[int, ...], Row]  # by each dial's position

    @property
    def by_length(self) -> List[int]:
        """The dials, the longest first."""
        return sorted(range(len(self.dials)), key=lambda dial: -len(self.dials[dial].values))

    def grid(self, down: int, across: int) -> List[List[Optional[Row]]]:
        """With `down` at -1 there is a single line."""
        lines = len(self.dials[down].values) if down >= 0 else 1
        return [
            [self.at({across: x, down: y}) for x in range(len(self.dials[across].values))]
            for y in range(lines)
        ]

    def at(self, positions: Dict[int, int]) -> Optional[Row]:
        """The dials that are not named stand at their first value."""
        return self.rows.get(tuple(positions.get(dial, 0) for dial in range(len(self.dials))))


def layouts(sweep: Sweep) -> List[Layout]:
    return [
        _layout(name, axes, [row for row in sweep.rows if row.scenario == name])
        for name, axes in sweep.axes.items()
    ]


def _layout(name: str, axes: List[Axis], rows: List[Row]) -> Layout:
    short = short_names([path for axis in axes for path in axis.paths])
    dials = [
        Dial(
            " / ".join(axis.paths),
            " / ".join(map(path_words, axis.paths)),
            " / ".join(short[path] for path in axis.paths),
            [shown_together(values) for values in axis.values],
        )
        for axis in axes
    ]
    places = [{repr(list(values)): place for place, values in enumerate(axis.values)} for axis in axes]

    def position(row: Row) -> Tuple[int, ...]:
        return tuple(
            known[repr([row.overrides[path] for path in axis.paths])] for axis, known in zip(axes, places)
        )

    return Layout(name, dials, {position(row): row for row in rows})


def measures_in(rows: List[Row]) -> List[str]:
    return list({name: None for row in rows for name in row.estimates})


def telling_measures(rows: List[Row]) -> List[str]:
    """The first few that the axes move by more than noise, if any."""

    def moves(name: str) -> bool:
        estimates = [row.estimates[name] for row in rows if name in row.estimates]
        return max(e.low for e in estimates) > min(e.high for e in estimates) + ROUNDING_NOISE

    return ([*filter(moves, measures_in(rows))] or measures_in(rows))[:MOST_MEASURES]


def grid_note(estimates: List[Estimate]) -> str:
    if not estimates or estimates[0].unit is Unit.SHARE or all(estimate.exact for estimate in estimates):
        return margin_note(estimate.runs for estimate in estimates)
    return (
        "Figures are within"
        f" ±{figure(max(e.high - e.low for e in estimates) / 2 + 0.005, Unit.POINTS)} (95%)."
    )


def explorer_data(files: List[Layout]) -> Dict[str, Any]:
    return {"colours": COLOURS, "files": [_file_data(layout, MOST_NUMBERS // len(files)) for layout in files]}


def _file_data(layout: Layout, most_numbers: int) -> Dict[str, Any]:
    curves = [lines for row in layout.rows.values() for lines in row.curves.values()]
    longest = max((lines.shape[1] for lines in curves), default=2)
    padded = [
        np.pad(lines, ((0, 0), (0, longest - lines.shape[1])), "edge") if lines.shape[1] < longest else lines
        for lines in curves
    ]
    lines = np.concatenate(padded or [np.zeros((1, 2))])
    last = last_round_of_note([abs(lines - lines[:, -1:]).max(axis=0)])
    stride = 1 + len(lines) * last // most_numbers
    return {
        "name": layout.name,
        "axes": [
            {"name": d.name, "values": list(map(shown, d.values)), "slides": d.ordered} for d in layout.dials
        ],
        "subjects": next((list(row.curves) for row in layout.rows.values() if row.curves), []),
        "last": last,
        "stride": stride,
        "cells": {
            ",".join(map(str, position)): {
                "curves": [lines[:, : last + 1 : stride].tolist() for lines in row.curves.values()],
                "lines": _lines(row),
            }
            for position, row in layout.rows.items()
        },
    }


def _lines(row: Row) -> List[str]:
    if row.error:
        return [f"This cell failed: {row.error}"]
    figures = [f"{name}: {estimate}" for name, estimate in row.estimates.items()]
    return [
        *figures,
        *(f"{goal}: {status}" for goal, status in row.goals.items()),
        margin_note([row.runs]),
        *row.rulings,
    ]
