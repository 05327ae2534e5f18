"""The report on a sweep, whole or partial."""
from typing import List, Optional

from sim.report.document import Block, Document, Explorer, Heading, Lead, Points, Table, on_the_page
from sim.report.documents.common import HOW_TO_READ, MARKS, counted, rulings_in_force
from sim.report.documents.sweep_charts import sweep_charts
from sim.report.documents.sweep_grid import (
    Layout,
    explorer_data,
    grid_note,
    layouts,
    measures_in,
    telling_measures,
)
from sim.report.words import measure_words
from sim.study.estimate import figure
from sim.study.goals import worst
from sim.study.sweep.table import Row, Sweep
from sim.study.variants import assignments, label, shown

MOST_ROWS, MOST_COLUMNS, MOST_FILES = 24, 10, 6


def sweep_document(sweep: Sweep) -> Document:
    files, done = layouts(sweep), [row for row in sweep.rows if not row.error]
    described = sweep.description["files"]
    blocks: List[Block] = [Lead(_lead(sweep, done)), Points(_extremes(sweep, done))]
    if sweep.failures:
        failed = [f"{_name(sweep, row)}: {row.error}" for row in sweep.failures[:MOST_ROWS]]
        blocks += [Heading("Failed, and tried again by the same command"), Points(failed)]
    blocks += [Explorer(lambda: explorer_data(files))]
    for number, layout in enumerate(files[:MOST_FILES]):
        if any(not row.error for row in layout.rows.values()):
            blocks += on_the_page(Heading(f"Charts: {layout.name}" if files[1:] else "Charts"))
            blocks += sweep_charts(
                layout,
                f"{number + 1}-" if files[1:] else "",
                layout.name if files[1:] else sweep.description["title"],
            )
    blocks += (_grid_tables(files) or [_table(sweep, done)]) if done else []
    rulings = [ruling for file in described.values() for ruling in file["rulings"]]
    lines = [f"{mark}: {ruling['text']}" for mark in MARKS for ruling in rulings if ruling["mark"] == mark]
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
        return f"{lead} Every goal is met by {len(meeting):,}; the first is {_name(sweep, meeting[0])}."
    return f"{lead} None meets every goal." if any(row.goals for row in done) else lead


def _extremes(sweep: Sweep, done: List[Row]) -> List[str]:
    sentences = []
    for name in measures_in(done):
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
    rows, measures = (meeting or done)[:MOST_ROWS], measures_in(done)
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


def _grid_tables(files: List[Layout]) -> List[Block]:
    """Two axes of one file make a table for each measure, as a rule book would print it."""
    layout, dials = files[0], files[0].dials
    if files[1:] or len(dials) != 2:
        return []
    down, across = layout.by_length
    if len(dials[down].values) > MOST_ROWS or len(dials[across].values) > MOST_COLUMNS:
        return []
    grid = layout.grid(down, across)
    tables: List[Block] = []
    for name in telling_measures(list(layout.rows.values())):
        figures = [row.estimates[name] for row in layout.rows.values() if name in row.estimates]
        starred = " A * meets every goal." if any(row.meets_goals for row in layout.rows.values()) else ""
        tables.append(
            Table(
                [dials[down].short, *map(shown, dials[across].values)],
                [
                    [shown(value), *(_cell(row, name) for row in line)]
                    for value, line in zip(dials[down].values, grid)
                ],
                f"{measure_words(name)}, by {dials[down].words} and {dials[across].words}."
                f" {grid_note(figures)}{starred}",
            )
        )
    return tables


def _cell(row: Optional[Row], measure: str) -> str:
    if row is None or measure not in row.estimates:
        return "failed" if row and row.error else ""
    estimate = row.estimates[measure]
    return (estimate.tally or figure(estimate.value, estimate.unit)) + "*" * row.meets_goals
