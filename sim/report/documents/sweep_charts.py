"""The charts that a sweep's axes suggest."""
from typing import Dict, List, Optional

import numpy as np

from sim.report.charts.knobs import heatmap, response_chart
from sim.report.charts.rounds import curves_chart
from sim.report.document import Block
from sim.report.documents.common import chart, chart_note
from sim.report.documents.sweep_grid import Layout, grid_note, telling_measures
from sim.report.series import Grid, Panel, Response
from sim.report.words import measure_words
from sim.study.estimate import Estimate, wilson
from sim.study.figures import Curve
from sim.study.sweep.table import Row
from sim.study.variants import shown

MOST_LINES = 8


def sweep_charts(layout: Layout, prefix: str, title: str) -> List[Block]:
    """The longest axis runs across, the next makes the lines or the heatmap's rows, and the rest are held."""
    rows = list(layout.rows.values())
    by_length = layout.by_length
    measures, runs = telling_measures(rows), [row.runs for row in rows if not row.error]
    if not by_length:
        return _survival(prefix, title, "", {layout.name: rows[0]})
    first, second = by_length[0], (by_length[1:] or [-1])[0]
    across, up = layout.dials[first], layout.dials[second]
    lines = up.values if second >= 0 else [""]
    grid = layout.grid(second, first)
    marked = [[bool(row and row.meets_goals) for row in line] for line in grid]

    def held(dials: List[int]) -> str:
        values = ", ".join(
            f"{layout.dials[dial].short} {shown(layout.dials[dial].values[0])}" for dial in dials
        )
        return f"With {values}. " if values else ""

    def estimates(name: str) -> List[List[Optional[Estimate]]]:
        return [[row.estimates.get(name) if row else None for row in line] for line in grid]

    blocks: List[Block] = []
    for number, name in enumerate(measures if second >= 0 else [], 1):
        cells = Grid(across.words, across.values, up.words, up.values, estimates(name), marked)
        note = held(by_length[2:]) + grid_note([e for line in cells.estimates for e in line if e])
        blocks.append(
            chart(
                f"{prefix}heatmap-{number}",
                f"{name} over both axes",
                heatmap,
                f"{title}. {measure_words(name)}",
                note,
                cells,
            )
        )
    chosen = {f"{up.short} {shown(lines[y])}" if second >= 0 else "": y for y in _spread(len(lines))}
    responses = [
        Response(
            name,
            {n: estimates(name)[y] for n, y in chosen.items()},
            {n: marked[y] for n, y in chosen.items()},
        )
        for name in measures
    ]
    if responses:
        note = held(by_length[2:]) + chart_note(runs)
        blocks.append(
            chart(
                f"{prefix}lines",
                f"Each measure over {across.short}",
                response_chart,
                title,
                note,
                across.words,
                across.values,
                responses,
                "meets the goals",
            )
        )
    along = {f"{across.short} {shown(across.values[x])}": grid[0][x] for x in _spread(len(across.values))}
    return blocks + _survival(prefix, title, held(by_length[1:]), along)


def _spread(count: int) -> List[int]:
    return sorted(set(np.linspace(0, count - 1, min(count, MOST_LINES)).round().astype(int).tolist()))


def _survival(prefix: str, title: str, held: str, cells: Dict[str, Optional[Row]]) -> List[Block]:
    rows = {
        name + " (meets the goals)" * row.meets_goals: row
        for name, row in cells.items()
        if row and row.curves
    }

    def curve(row: Row, subject: str) -> Curve:
        share = row.curves[subject][0]
        return Curve(share, *(wilson(share, row.runs) if row.runs else (share, share)))

    subjects: List[str] = next((list(row.curves) for row in rows.values()), [])
    panels = [
        Panel(f"{subject}: still standing", "Share", {n: curve(row, subject) for n, row in rows.items()})
        for subject in subjects
    ]
    note = held + chart_note(row.runs for row in rows.values())
    return (
        [chart(f"{prefix}survival", "Survival curves", curves_chart, title, note, panels)] if panels else []
    )
