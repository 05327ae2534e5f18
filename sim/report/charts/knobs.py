"""Charts of a measure against the knobs that move it."""
import textwrap
from typing import Any, Dict, List, Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from sim.report.charts.canvas import (
    LETTER,
    WIDTH,
    canvas,
    label_axes,
    line_style,
    name_panel,
    plain,
    room_for,
    scale,
    tick_format,
    tick_room,
)
from sim.report.document import visible
from sim.report.palette import BLACK, BLUE, GREY, ORANGE, VERMILION
from sim.report.series import Grid, Response
from sim.report.words import measure_words
from sim.scenario.measures import Unit
from sim.study.estimate import Estimate, brief
from sim.study.sensitivity import Effect
from sim.study.variants import shown

RING: Dict[str, Any] = {"marker": "o", "ms": 11, "mfc": "none", "mec": BLACK, "mew": 1.3, "ls": ""}


def response_chart(
    title: str, note: str, knob: str, values: Sequence[Any], responses: Sequence[Response], ringed: str
) -> Figure:
    """A panel for each measure. `ringed` says what the marked points are."""
    names = [name for name in responses[0].lines if name]
    keys = (
        {ringed: Line2D([], [], **RING)} if any(any(m) for r in responses for m in r.marked.values()) else {}
    )
    if any(response.targets for response in responses):
        keys["target"] = Line2D([], [], color=GREY, ls="--")
    tops = [max((e.high for line in r.lines.values() for e in line if e), default=0) for r in responses]
    heights = [2.7 if len(responses) == 1 else 1.6] * len(responses)
    chart = canvas(title, note, heights, [*names, *keys], left=0.8 + tick_room(tops), gap=0.6)
    numeric = all(type(value) in (int, float) for value in values)
    places = np.array(values if numeric else range(len(values)), float)
    order = places.argsort(kind="stable")
    for axes, response in zip(chart.panels, responses):
        handles = []
        for number, (name, estimates) in enumerate(response.lines.items()):
            value, low, high = np.array(
                [estimate[:3] if estimate else [np.nan] * 3 for estimate in estimates], float
            ).T
            style = line_style(number)
            handles += axes.plot(
                places[order], value[order], marker="." if len(values) <= 60 else "", **style
            )
            axes.fill_between(places[order], low[order], high[order], color=style["color"], alpha=0.22, lw=0)
            marked = np.flatnonzero(response.marked.get(name, []))
            axes.plot(places[marked], value[marked], **{**RING, "ms": 11 if len(values) <= 30 else 5})
        for target in response.targets:
            axes.axhline(target, color=GREY, ls="--", lw=1.2)
        unit = next((e.unit for line in response.lines.values() for e in line if e), Unit.SHARE)
        scale(axes, unit)
        axes.margins(y=0.1)
        if numeric:
            axes.xaxis.set_major_locator(
                MaxNLocator(10, integer=all(type(v) is int for v in values), steps=[1, 2, 5, 10])
            )
        else:
            _name_ticks(axes.xaxis, values, WIDTH - 1)
        name_panel(axes, measure_words(response.measure))
        label_axes(
            axes,
            knob if axes is chart.panels[-1] else None,
            "Chance" if unit is Unit.SHARE else unit.value.capitalize(),
        )
    if names or keys:
        chart.legend([*handles[: len(names)], *keys.values()], [*names, *keys])
    return chart.figure


def heatmap(title: str, note: str, grid: Grid, colours: str = "cividis") -> Figure:
    estimates = [estimate for row in grid.estimates for estimate in row if estimate]
    unit, diverging = estimates[0].unit if estimates else Unit.SHARE, colours != "cividis"
    rows, columns = [shown(row) for row in grid.rows], [shown(column) for column in grid.columns]
    left, height = room_for(rows, 24) + 0.3, min(max(0.34 * len(rows), 1.4), 5.5)
    right = 0.95 + tick_room([max((estimate.value for estimate in estimates), default=0)])
    across = WIDTH - left - right
    slanted = len(columns) <= 24 and room_for(columns, 24) - 0.25 > across / len(columns)
    below = 0.55 + (0.7 * room_for(columns, 24) - 0.3) * slanted
    legend = ["meets the goals"] if np.any(grid.marked or False) else []
    chart = canvas(title, note, [height], legend, left, right, below)
    axes = chart.panels[0]
    values = np.array(
        [[estimate.value if estimate else np.nan for estimate in row] for row in grid.estimates]
    )
    limits = {"vmin": 0, "vmax": 1} if diverging else {}
    image = axes.imshow(
        values,
        cmap=colours,
        aspect="auto",
        interpolation="none",
        origin="upper" if diverging else "lower",
        **limits,
    )
    box = axes.get_position()
    chart.figure.colorbar(
        image, chart.figure.add_axes((box.x1 + 0.02, box.y0, 0.02, box.height)), format=tick_format(unit)
    )
    _name_ticks(axes.xaxis, columns, across, slanted)
    _name_ticks(axes.yaxis, rows, height)
    label_axes(axes, grid.across, grid.up)
    axes.xaxis.set_label_coords(0.5, -(below - 0.27) / height)
    if len(rows) <= 16 and len(columns) <= 12:
        for (row, column), value in np.ndenumerate(values):
            cell = grid.estimates[row][column]
            if cell:
                ink = "white" if np.dot(image.cmap(image.norm(value))[:3], (0.3, 0.6, 0.1)) < 0.5 else "black"
                axes.text(
                    column,
                    row,
                    brief(cell),
                    ha="center",
                    va="center",
                    size=min(9, 20 * across / len(columns)),
                    color=ink,
                )
    if legend:
        _outline(axes, np.array(grid.marked))
        chart.legend([Patch(fill=False, edgecolor=VERMILION, lw=2)], legend)
    return chart.figure


def _outline(axes: Any, marked: np.ndarray) -> None:
    padded = np.pad(marked, 1)
    rows, columns = np.nonzero(padded[1:] != padded[:-1])
    axes.hlines(rows - 0.5, columns - 1.5, columns - 0.5, color=VERMILION, lw=2.5, clip_on=False)
    rows, columns = np.nonzero(padded[:, 1:] != padded[:, :-1])
    axes.vlines(columns - 0.5, rows - 1.5, rows - 0.5, color=VERMILION, lw=2.5, clip_on=False)


def _name_ticks(axis: Axis, values: Sequence[Any], inches: float, slanted: bool = False) -> None:
    labels = [shown(value) for value in values]
    each = 0.19 if slanted or axis.axis_name == "y" else room_for(labels, 14) - 0.2
    every = max(1, int(np.ceil(each * len(labels) / inches)))
    most = 24 if slanted or axis.axis_name == "y" else max(14, int(inches / len(labels) / LETTER))
    axis.set_ticks(range(0, len(labels), every))
    axis.set_ticklabels(
        [_in_two_lines(label, most) for label in labels[::every]],
        **({"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}),
    )


def _in_two_lines(label: str, most: int) -> str:
    return "\n".join(
        plain(line, most) for line in textwrap.wrap(visible(label), most, max_lines=2, placeholder="…")
    )


def tornado_chart(
    title: str, note: str, measure: str, baseline: Estimate, effects: Sequence[Effect], names: List[str]
) -> Figure:
    kinds = {"a knob, one notch": BLUE, "a ruling, flipped": ORANGE}
    chart = canvas(title, note, [max(0.3 * len(effects), 1)], list(kinds), left=room_for(names, 34))
    axes = chart.panels[0]
    for row, (knob, turns) in enumerate(effects):
        moving = [turn for turn in turns if turn.change.distinguishable]
        for sign in (-1, 1):
            alike = [turn for turn in moving if turn.change.value * sign > 0]
            for place, turn in enumerate(alike):
                thickness = 0.7 / len(alike)
                middle, (value, low, high) = row - 0.35 + thickness * (place + 0.5), turn.estimate[:3]
                axes.barh(
                    middle,
                    value - baseline.value,
                    thickness,
                    baseline.value,
                    color=ORANGE if knob.ruling else BLUE,
                )
                axes.plot([low, high], [middle, middle], color=BLACK, lw=1)
                _beside(axes, shown(turn.value), high if sign > 0 else low, middle, sign)
        if not moving:
            _beside(axes, str(turns[0].change), baseline.value, row, 1)
    axes.axvline(baseline.value, color=BLACK, lw=1)
    axes.use_sticky_edges = False
    axes.margins(x=0.22)
    axes.set_yticks(range(len(effects)))
    axes.set_yticklabels([plain(name, 34) for name in names], size=9)
    axes.set_ylim(len(effects) - 0.4, -0.6)
    lowest, highest = axes.get_xlim()
    ticks = MaxNLocator(5).tick_values(lowest, highest)
    axes.set_xticks(
        [
            t
            for t in ticks
            if max(lowest, 0) <= t <= (min(highest, 1) if baseline.unit is Unit.SHARE else highest)
        ]
    )
    axes.xaxis.set_major_formatter(tick_format(baseline.unit))
    axes.grid(axis="x", color="#e4e4e4")
    label_axes(axes, measure, None)
    chart.legend([Patch(color=colour) for colour in kinds.values()], list(kinds))
    return chart.figure


def _beside(axes: Any, text: str, across: float, up: float, sign: int) -> None:
    align = "left" if sign > 0 else "right"
    axes.annotate(
        plain(text, 20),
        (across, up),
        (4 * sign, 0),
        textcoords="offset points",
        ha=align,
        va="center",
        size=8,
        color="#333333",
    )


def bar_chart(
    title: str, note: str, across: str, names: Sequence[str], bars: Sequence[Sequence[float]]
) -> Figure:
    """Each bar is a value, then its interval."""
    chart = canvas(title, note, [0.32 * len(names)], left=room_for(names, 30))
    axes, (value, low, high) = chart.panels[0], np.array(bars).T
    axes.barh(range(len(names)), value, 0.65, color=BLUE)
    axes.hlines(range(len(names)), low, high, color=BLACK, lw=1.2)
    _name_ticks(axes.yaxis, names, 100)
    axes.invert_yaxis()
    axes.grid(axis="x", color="#e4e4e4")
    label_axes(axes, across, None)
    return chart.figure
