"""What all charts share. Margins are worked out here: matplotlib's own layout would draw everything twice."""
import io
import textwrap
import warnings
from copy import deepcopy
from typing import Any, Dict, Iterable, List, NamedTuple, Optional, Sequence, Tuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from sim.report.document import visible
from sim.report.palette import COLOURS
from sim.scenario.measures import Unit

WIDTH = 6.8  # inches: the text width of a rule book
LETTER = 0.078  # inches, on average, at 10 points
LINES = ("-", (0, (5, 1.5)), (0, (1, 1)), (0, (5, 1.5, 1, 1.5)))
SAVING: Dict[str, Dict[str, Any]] = {
    "svg": {"metadata": {"Date": None, "Creator": None}},
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},
}


class Picture(Figure):
    """A Figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> Tuple[bytes, dict]:
        return rendered(self, "png"), {"width": 680}

    def _repr_html_(self) -> None:
        return None


class Canvas(NamedTuple):
    figure: Figure
    panels: List[Axes]
    legend_place: Tuple[float, float]
    legend_columns: int

    def legend(self, handles: Sequence[Any], labels: Sequence[str]) -> None:
        self.figure.legend(
            handles,
            [f" {plain(label, 60)}" for label in labels],  # matplotlib drops a label that starts with _
            loc="upper left",
            bbox_to_anchor=self.legend_place,
            ncol=self.legend_columns,
            frameon=False,
            borderaxespad=0,
            borderpad=0,
            handletextpad=0.3,
            columnspacing=1.2,
        )


def plain(text: Any, most: int = 200) -> str:
    """Users' text, cut to fit, and never read as maths."""
    shown = visible(text)
    return (shown if len(shown) <= most else shown[: most - 1] + "…").replace("$", r"\$")


def room_for(labels: Sequence[Any], most: int) -> float:
    return 0.3 + LETTER * min(max(len(str(label)) for label in labels), most)


def tick_room(highest: Iterable[float]) -> float:
    """Inches more for the long tick labels of a scale that is tiny or huge."""
    return 0.3 * any(0 < top < 0.01 or top >= 10_000 for top in highest)


def canvas(
    title: str,
    note: str,
    heights: Sequence[float],
    legend: Sequence[str] = (),
    left: float = 0.8,
    right: float = 0.2,
    below: float = 0.55,
    gap: float = 0.5,
    above: float = 0,
) -> Canvas:
    """Panels one above another, so that a chart stays readable on a phone."""
    titles = textwrap.wrap(visible(title), 62, max_lines=3)
    notes = textwrap.wrap(visible(note), 108, max_lines=4)
    columns = max(1, int((WIDTH - 0.3) // (0.3 + room_for(legend or [""], 60))))
    legend_top = 0.16 + 0.23 * len(titles)
    top = legend_top + 0.215 * -(-len(legend) // columns) + 0.32 + above
    height = top + sum(heights) + gap * (len(heights) - 1) + below + 0.16 * len(notes) + 0.08
    figure = Picture(figsize=(WIDTH, height), facecolor="white")
    figure.text(0.02, 1 - 0.1 / height, "\n".join(map(plain, titles)), va="top", size=12, weight="bold")
    figure.text(0.02, 0.06 / height, "\n".join(map(plain, notes)), va="bottom", size=8.5, color="#555555")
    panels = []
    for panel_height in heights:
        place = (
            left / WIDTH,
            1 - (top + panel_height) / height,
            1 - (left + right) / WIDTH,
            panel_height / height,
        )
        panels.append(_styled(figure.add_axes(place)))
        top += panel_height + gap
    return Canvas(figure, panels, (0.02, 1 - legend_top / height), columns)


def _styled(panel: Axes) -> Axes:
    for side in ("top", "right"):
        panel.spines[side].set_visible(False)
    panel.tick_params(length=0, pad=5)
    panel.set_axisbelow(True)
    return panel


def name_panel(panel: Axes, text: str, raised: float = 0) -> None:
    place = {
        "xy": (0, 1),
        "xycoords": "axes fraction",
        "xytext": (0, 6 + 72 * raised),
        "textcoords": "offset points",
    }
    panel.annotate(plain(text, 70), size=10, weight="bold", **place)


def label_axes(panel: Axes, across: Optional[str], up: Optional[str]) -> None:
    """At fixed places, which spares matplotlib from measuring every tick label."""
    box, (width, height) = panel.get_position(), panel.figure.get_size_inches()
    panel.set_xlabel(plain(across or "", 80))
    panel.set_ylabel(plain(up or "", int(box.height * height / LETTER) + 4))
    panel.xaxis.set_label_coords(0.5, -0.28 / (box.height * height))
    panel.yaxis.set_label_coords((0.26 / width - box.x0) / box.width, 0.5)
    panel.set_title("", y=1)


def scale(panel: Axes, unit: Unit, whole: bool = False) -> None:
    """The upright axis. A `whole` one runs from 0% to 100%."""
    panel.grid(axis="y", color="#e4e4e4")
    panel.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    panel.yaxis.set_major_formatter(tick_format(unit))
    if whole:
        panel.set_ylim(-0.01, 1.02)


def tick_format(unit: Unit) -> FuncFormatter:
    return FuncFormatter(
        lambda value, _: f"{round(value * 100, 8):g}%" if unit is Unit.SHARE else f"{round(value, 8):,g}"
    )


def line_style(number: int) -> dict:
    """Lines differ in dashes as well as colour, for grey print and for curves that lie on each other."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "linestyle": LINES[number % len(LINES)],
        "linewidth": 1.9,
    }


def rendered(figure: Figure, kind: str) -> bytes:
    """The same figure always gives the same bytes."""
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sim"}), warnings.catch_warnings():
        # The SVG leaves such letters to the reader's fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(buffer, format=kind, dpi=200, **deepcopy(SAVING[kind]))  # it writes into them
    if kind == "png":
        return buffer.getvalue()
    # Readers who lack matplotlib's font should get another like it, not a serif.
    return buffer.getvalue().replace(
        b"font-family:DejaVu Sans", b"font-family:DejaVu Sans,Verdana,sans-serif"
    )
