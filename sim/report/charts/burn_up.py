"""Charts of Burn Up's breakpoints and of perfect play."""
from typing import Dict

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from sim.report.charts.canvas import canvas, label_axes, line_style, name_panel, scale
from sim.report.charts.knobs import RING
from sim.report.palette import BLACK, ORANGE, SKY
from sim.scenario.measures import Unit
from sim.study.tactics.breakpoints import Breakpoints, Steps
from sim.study.tactics.perfect import PerfectPlay

DRAW = "#e4e4e4"


def hits_chart(title: str, panels: Dict[str, Dict[str, Steps]]) -> Figure:
    """A panel for each knob, with a line for each set of rules."""
    names = list(next(iter(panels.values())))
    note = "Exact, for attacks that just land, with no other bids. In grey, no number of hits will do"
    note += f" under {names[0]}." if names[1:] else "."
    chart = canvas(title, note, [1.4 if len(panels) > 1 else 2.5] * len(panels), [*names, "now"], gap=0.75)
    for axes, (knob, lines) in zip(chart.panels, panels.items()):
        handles = []
        for number, steps in enumerate(lines.values()):
            hits = np.array([hits or np.nan for hits in steps.hits.values()])
            edges = np.append(list(steps.hits), max(steps.hits) + 1) - 0.5
            handles += axes.plot(edges.repeat(2)[1:-1], hits.repeat(2), **line_style(number))
            axes.plot([steps.now], [steps.hits[steps.now] or np.nan], **RING)
            axes.set_xlim(edges[0], edges[-1])
        walls = [value for value, hits in next(iter(lines.values())).hits.items() if hits is None]
        if walls:
            axes.axvspan(min(walls) - 0.5, max(walls) + 0.5, color=DRAW, zorder=0, lw=0)
        scale(axes, Unit.POINTS)
        axes.set_ylim(0, axes.get_ylim()[1] * 1.15)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(8 if axis is axes.xaxis else 4, integer=True))
        label_axes(axes, knob.capitalize() + " (%)" * (knob == "factor"), "Hits to drop")
    chart.legend([*handles, Line2D([], [], **RING)], [*names, "now"])
    return chart.figure


def actions_chart(title: str, found: Breakpoints) -> Figure:
    names = ["second action", "third action", "fourth action", "damage of one hit", "restriction now"]
    note = "Exact. A boost deals a point for a point, so an action pays while its price is under the damage."
    chart = canvas(title, note, [2.5], names)
    axes, prices = chart.panels[0], np.array(list(found.prices.values()))
    handles = [axes.plot(list(found.prices), prices[:, n], marker=".", **line_style(n))[0] for n in range(3)]
    handles += [
        axes.axhline(found.damage, color=BLACK),
        axes.axvline(found.restriction, color=BLACK, ls=":", lw=1),
    ]
    scale(axes, Unit.POINTS)
    axes.set_ylim(bottom=0)
    label_axes(axes, "Restriction", "Price in energy")
    chart.legend(handles, names)
    return chart.figure


def winners_chart(solved: PerfectPlay) -> Figure:
    first, second = solved.scenario.spec.sides
    names = [f"{first} can force a win", f"{second} can force a win", "neither can", "as written"]
    chart = canvas(
        "Who wins with perfect play", "Exact. Hit points are as written.", [2.6, 2.6], names, gap=0.85
    )
    for axes, opening in zip(chart.panels, solved.openings):
        colours = ListedColormap([DRAW, ORANGE, SKY])
        axes.imshow(
            opening.winners.T,
            cmap=colours,
            vmin=-1,
            vmax=1,
            origin="lower",
            aspect="auto",
            interpolation="none",
        )
        axes.plot(*(one.energy for one in solved.fighters), **RING)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(7, integer=True))
        name_panel(axes, f"{opening.first} goes first")
        label_axes(axes, f"Energy of {first}", f"Energy of {second}")
    chart.legend([*(Patch(color=colour) for colour in (ORANGE, SKY, DRAW)), Line2D([], [], **RING)], names)
    return chart.figure
