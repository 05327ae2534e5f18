"""Charts over the rounds of an encounter."""
from typing import Any, Dict, Sequence, Tuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sim.report.charts.canvas import LETTER, WIDTH, canvas, label_axes, line_style, name_panel, plain, scale
from sim.report.palette import GREY, STATE_COLOURS
from sim.report.series import Panel, Scenes, last_round_of_note
from sim.scenario.measures import Unit


def curves_chart(
    title: str, note: str, panels: Sequence[Panel], scenes: Scenes = (), same_span: bool = True
) -> Figure:
    """Stepped curves with their interval bands. A name keeps its style in every panel."""
    names = list(dict.fromkeys(name for panel in panels for name in panel.curves))
    heights = [2.7] if len(panels) == 1 else [1.85 if len(panels) == 2 else 1.4] * len(panels)
    chart = canvas(title, note, heights, names, gap=0.6 if same_span else 0.85)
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
        axes.set_ylim(bottom=-0.01 * axes.get_ylim()[1])
        series = [
            curve.value for other in (panels if same_span else [panel]) for curve in other.curves.values()
        ]
        _finish(axes, panel.name, panel.up, series, scenes, axes is chart.panels[-1] or not same_span)
    chart.legend([handles[name] for name in names], names)
    return chart.figure


def stacked_chart(title: str, note: str, stacks: Dict[str, Dict[str, np.ndarray]], scenes: Scenes) -> Figure:
    """For each subject, the share in each state."""
    states = list(next(iter(stacks.values())))
    chart = canvas(title, note, [2.7 if len(stacks) == 1 else 1.35] * len(stacks), states, gap=0.6)
    series = [shares for stack in stacks.values() for shares in stack.values()]
    for axes, (name, stack) in zip(chart.panels, stacks.items()):
        rounds, layers = _stepped(series[0])[0], [_stepped(shares)[1] for shares in stack.values()]
        handles = axes.stackplot(
            rounds, layers, step="post", colors=[STATE_COLOURS[state] for state in states], lw=0
        )
        scale(axes, Unit.SHARE, whole=True)
        _finish(axes, name, "Share", series, scenes, axes is chart.panels[-1])
    chart.legend(handles, states)
    return chart.figure


def _stepped(values: np.ndarray) -> Tuple[np.ndarray, np.ndarray]:
    """The last round gets a tread as well, or its value would not show."""
    return np.arange(len(values) + 1), np.append(values, values[-1])


def _finish(
    axes: Axes, name: str, up: str, series: Sequence[np.ndarray], scenes: Scenes, lowest: bool
) -> None:
    every = max(map(len, series)) - 1
    last = every if scenes else last_round_of_note(series)
    axes.set_xlim(0, last + 0.98)
    axes.xaxis.set_major_locator(MaxNLocator(12 if last < 13 else 8, integer=True, steps=[1, 2, 5, 10]))
    across = (
        "After round" if last == every else f"After round (nothing visible changes from {last} to {every})"
    )
    label_axes(axes, across if lowest else None, up)
    name_panel(axes, name)
    if scenes:
        axes.vlines(
            [rounds[0] for _, rounds in scenes],
            0,
            1,
            transform=axes.get_xaxis_transform(),
            color=GREY,
            lw=0.8,
            ls=":",
        )
    for scene, rounds in scenes if len(scenes) <= 25 else ():
        room = (WIDTH - 1) * len(rounds) / (last + 1) / (0.85 * LETTER)
        upright = len(scene) + 1 > room
        axes.annotate(
            plain(scene, 18 if upright else 60),
            (rounds[0], 0.5),
            xycoords=axes.get_xaxis_transform(),
            xytext=(3, 0),
            textcoords="offset points",
            size=8.5,
            va="center",
            rotation=90 * upright,
            color="#444444",
            bbox={"facecolor": "white", "alpha": 0.7, "lw": 0, "pad": 1},
        )
