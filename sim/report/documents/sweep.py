"""The report on a sweep, whole or partial."""
from typing import Dict, List, Optional

import numpy as np

from sim.report.charts.knobs import heatmap, response_chart
from sim.report.charts.rounds import curves_chart
from sim.report.document import Block, Document, Explorer, Heading, Lead, Points, Table, on_the_page
from sim.report.documents.common import HOW_TO_READ, chart, chart_note, counted, margin_note, rulings_in_force
from sim.report.documents.sweep_grid import Layout, explorer_data, layouts
from sim.report.series import Grid, Panel, Response
from sim.scenario.measures import Unit
from sim.study.estimate import Estimate, figure, wilson
from sim.study.figures import Curve
from sim.study.goals import worst
from sim.study.sweep.table import Row, Sweep
from sim.study.variants import assignments, label, shown

MOST_ROWS, MOST_LINES, MOST_MEASURES, MOST_FILES = 24, 8, 3, 6


def sweep_document(sweep: Sweep) -> Document:
    files, done = layouts(sweep), [row for row in sweep.rows if not row.error]
    described = sweep.description["files"]
    blocks: List[Block] = [Lead(_lead(sweep, done)), Points(_extremes(sweep, done))]
    if sweep.failures:
        failed = [f"{_name(sweep, row)}: {row.error}" for row in sweep.failures[:MOST_ROWS]]
        blocks += [Heading("Failed, and tried again by the same command"), Points(failed)]
    blocks += [*on_the_page(Heading("Try any cell")), Explorer(lambda: explorer_data(files))]
    for number, layout in enumerate(files[:MOST_FILES]):
        if any(not row.error for row in layout.rows.values()):
            blocks += on_the_page(Heading(f"Charts: {layout.name}" if files[1:] else "Charts"))
            blocks += _charts(
                layout,
                f"{number + 1}-" if files[1:] else "",
                layout.name if files[1:] else sweep.description["title"],
            )
    blocks += [_table(sweep, done)] if done else []
    lines = [
        f"{ruling['mark']}: {ruling['text']}" for file in described.values() for ruling in file["rulings"]
    ]
    if any(row.rulings for row in done):
        lines.append("The axes change some of these. On the page, each cell lists its own.")
    notes = [note for file in described.values() for note in file["notes"]]
    blocks += rulings_in_force(list(dict.fromkeys(lines)), notes)
    changed = assignments(next(iter(described.values()))["overrides"])
    method = (
        f"Seed {sweep.description['seed']}. {HOW_TO_READ}"
        if any(row.runs for row in done)
        else "Every figure is exact."
    )
    return Document(
        "sweep",
        sweep.description["title"],
        f"With {changed}. {method}" if changed else method,
        blocks,
        {"sweep": sweep.records},
    )


def _name(sweep: Sweep, row: Row) -> str:
    return ", ".join(
        filter(None, [row.scenario if len(sweep.description["files"]) > 1 else "", label(row.overrides)])
    )


def _lead(sweep: Sweep, done: List[Row]) -> str:
    lead = (
        f"All {counted(sweep.size, 'cell')} done."
        if len(done) == sweep.size
        else f"{len(done):,} of {sweep.size:,} cells done."
    )
    lead += f" {len(sweep.failures):,} failed." if sweep.failures else ""
    meeting = [row for row in done if row.meets_goals]
    if meeting:
        return f"{lead} Meeting every goal: {len(meeting):,}. The first is {_name(sweep, meeting[0])}."
    return f"{lead} None meets every goal." if any(row.goals for row in done) else lead


def _measures(rows: List[Row]) -> List[str]:
    return list({name: None for row in rows for name in row.estimates})


def _extremes(sweep: Sweep, done: List[Row]) -> List[str]:
    sentences = []
    for name in _measures(done):
        rows = [row for row in done if name in row.estimates]
        ends = [pick(rows, key=lambda row: row.estimates[name].value) for pick in (min, max)]
        low, high = (f"{row.estimates[name]} at {_name(sweep, row)}" for row in ends)
        sentences.append(
            f"{name} runs from {low} to {high}."
            if low != high
            else f"{name} is {ends[0].estimates[name]} in every cell."
        )
    return sentences


def _table(sweep: Sweep, done: List[Row]) -> Table:
    """Of a long table, the cells that meet the goals are the ones worth showing."""
    meeting = [row for row in done if row.meets_goals] if done[MOST_ROWS:] else []
    rows, measures = (meeting or done)[:MOST_ROWS], _measures(done)
    goals = ["goals"] if any(row.goals for row in rows) else []
    cells = [
        [
            _name(sweep, row),
            *(row.estimates.get(name, "") for name in measures),
            *(worst(row.goals.values()) if row.goals else "" for _ in goals),
        ]
        for row in rows
    ]
    which = "Cells that meet the goals" if meeting else "The first cells"
    caption = (
        f"{which}: {len(rows)} of {len(meeting or done):,}. sweep.csv has every cell"
        if done[MOST_ROWS:]
        else ""
    )
    return Table(["", *measures, *goals], cells, caption)


def _charts(layout: Layout, prefix: str, title: str) -> List[Block]:
    """The longest axis runs across, the next makes the lines or the heatmap's rows, and the rest are held."""
    rows = list(layout.rows.values())
    by_length = sorted(range(len(layout.dials)), key=lambda dial: -len(layout.dials[dial].values))
    measures, runs = _measures(rows)[:MOST_MEASURES], [row.runs for row in rows if not row.error]
    if not by_length:
        return _survival(prefix, title, "", {layout.name: rows[0]})
    first, second = by_length[0], (by_length[1:] or [-1])[0]
    across, up = layout.dials[first], layout.dials[second]
    lines = up.values if second >= 0 else [""]
    grid = [[layout.at({first: x, second: y}) for x in range(len(across.values))] for y in range(len(lines))]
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
        cells = Grid(across.name, across.values, up.short, up.values, estimates(name), marked)
        note = held(by_length[2:]) + _grid_note([e for line in cells.estimates for e in line if e])
        blocks.append(
            chart(
                f"{prefix}heatmap-{number}",
                f"{name} over both axes",
                heatmap,
                f"{title}: {name}",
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
                f"Each measure over {across.name}",
                response_chart,
                title,
                note,
                across.name,
                across.values,
                responses,
                "meets the goals",
            )
        )
    along = {f"{across.short} {shown(across.values[x])}": grid[0][x] for x in _spread(len(across.values))}
    return blocks + _survival(prefix, title, held(by_length[1:]), along)


def _grid_note(estimates: List[Estimate]) -> str:
    if not estimates or estimates[0].unit is Unit.SHARE or all(estimate.exact for estimate in estimates):
        return margin_note(estimate.runs for estimate in estimates)
    return (
        "Figures are within"
        f" ±{figure(max(e.high - e.low for e in estimates) / 2 + 0.005, Unit.POINTS)} (95%)."
    )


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
