"""Charts over the rounds of an encounter."""
import math
from typing import Any, Dict, Sequence, Tuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sim.report.charts.canvas import (
    LETTER,
    WIDTH,
    Canvas,
    canvas,
    label_axes,
    line_style,
    name_panel,
    plain,
    scale,
    tick_room,
)
from sim.report.palette import GREY, STATE_COLOURS
from sim.report.series import Panel, Scenes, last_round_of_note
from sim.scenario.measures import Unit

SCENE_NAMES = 0.3  # inches above the first panel


def curves_chart(
    title: str, note: str, panels: Sequence[Panel], scenes: Scenes = (), same_span: bool = True
) -> Figure:
    """Stepped curves with their interval bands. A name keeps its style in every panel."""
    names = list(dict.fromkeys(name for panel in panels for name in panel.curves))
    heights = [2.7] if len(panels) == 1 else [1.85 if len(panels) == 2 else 1.4] * len(panels)
    left = 0.8 + tick_room(max(curve.high.max() for curve in panel.curves.values()) for panel in panels)
    chart = canvas(
        title, note, heights, names, left, gap=0.6 if same_span else 0.85, above=SCENE_NAMES * bool(scenes)
    )
    handles: Dict[str, Any] = {}
    for axes, panel in zip(chart.panels, panels):
        for name, curve in panel.curves.items():
            style = line_style(names.index(name))
            (handles[name],) = axes.plot(*_stepped(curve.value), drawstyle="steps-post", **style)
            if (curve.high > curve.low).any():
                rounds, low = _stepped(curve.low)
                axes.fill_between(
                    rounds, low, _stepped(curve.high)[1], step="post", color=style["color"], alpha=0.22, lw=0
                )
        scale(
            axes,
            panel.unit,
            whole=panel.unit is Unit.SHARE and max(c.high.max() for c in panel.curves.values()) > 0.5,
        )
        lowest = min(curve.low.min() for curve in panel.curves.values())
        if panel.unit is Unit.SHARE and lowest > 0.6:  # or the curves would huddle at the top
            floor = math.floor(lowest * 20 - 0.01) / 20
            axes.set_ylim(floor, 1 + 0.02 * (1 - floor))
        else:
            axes.set_ylim(bottom=-0.01 * axes.get_ylim()[1])
        series = [
            curve.value for other in (panels if same_span else [panel]) for curve in other.curves.values()
        ]
        _finish(chart, axes, panel.name, panel.up, series, scenes, alone=not same_span)
    chart.legend([handles[name] for name in names], names)
    return chart.figure


def stacked_chart(title: str, note: str, stacks: Dict[str, Dict[str, np.ndarray]], scenes: Scenes) -> Figure:
    """For each subject, the share in each state."""
    states = list(next(iter(stacks.values())))
    chart = canvas(
        title,
        note,
        [2.7 if len(stacks) == 1 else 1.35] * len(stacks),
        states,
        gap=0.6,
        above=SCENE_NAMES * bool(scenes),
    )
    series = [shares for stack in stacks.values() for shares in stack.values()]
    for axes, (name, stack) in zip(chart.panels, stacks.items()):
        rounds, layers = _stepped(series[0])[0], [_stepped(shares)[1] for shares in stack.values()]
        handles = axes.stackplot(
            rounds, layers, step="post", colors=[STATE_COLOURS[state] for state in states], lw=0
        )
        scale(axes, Unit.SHARE, whole=True)
        _finish(chart, axes, name, "Share", series, scenes)
    chart.legend(handles, states)
    return chart.figure


def _stepped(values: np.ndarray) -> Tuple[np.ndarray, np.ndarray]:
    """The last round gets a tread as well, or its value would not show."""
    return np.arange(len(values) + 1), np.append(values, values[-1])


def _finish(
    chart: Canvas,
    axes: Axes,
    name: str,
    up: str,
    series: Sequence[np.ndarray],
    scenes: Scenes,
    alone: bool = False,
) -> None:
    """A panel that is `alone` has its own span of rounds, and so its own label for them."""
    every = max(map(len, series)) - 1
    last = every if scenes else last_round_of_note(series)
    axes.set_xlim(0, last + 0.98)
    axes.xaxis.set_major_locator(MaxNLocator(12 if last < 13 else 8, integer=True, steps=[1, 2, 5, 10]))
    across = "After round" + (f" (nothing visible changes from {last} to {every})" if last < every else "")
    label_axes(axes, across if alone or axes is chart.panels[-1] else None, up)
    name_panel(axes, name, SCENE_NAMES if scenes and axes is chart.panels[0] else 0)
    if scenes:
        starts = [rounds[0] for _, rounds in scenes]
        axes.vlines(starts, 0, 1, transform=axes.get_xaxis_transform(), color=GREY, lw=0.8, ls=":")
    if scenes and axes is chart.panels[0]:
        _name_scenes(axes, scenes, last)


def _name_scenes(axes: Axes, scenes: Scenes, last: int) -> None:
    """On two lines in turn if they are crowded, each cut to the room before the next on its line."""
    starts = [rounds[0] for _, rounds in scenes] + [last + 1] * 2
    letters_per_round = (WIDTH - 1) / (last + 1) / (0.85 * LETTER)
    crowded = any(len(name) + 1 > letters_per_round * len(rounds) for name, rounds in scenes)
    for number, (name, _) in enumerate(scenes):
        room = int((starts[number + 1 + crowded] - starts[number]) * letters_per_round)
        if room >= min(len(name), 3):
            place = {
                "xy": (starts[number], 1),
                "xycoords": axes.get_xaxis_transform(),
                "textcoords": "offset points",
            }
            axes.annotate(
                plain(name, room),
                xytext=(0, 4 + 10 * (crowded and number % 2)),
                size=8.5,
                color="#444444",
                **place,
            )
