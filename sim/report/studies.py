"""Any study as a document, as charts, as files, or in a notebook."""
import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Dict, List, Optional, Union

from sim.core.errors import InputError, quoted, suggest
from sim.report.document import Code, Document, Heading, on_the_page
from sim.report.terminal import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each study's class, and the function in sim.report.documents that words it. Each is imported when needed.
DOCUMENTS = {
    "sim.core.dice.Dice": "reference.dice_document",
    "sim.study.compare.Comparison": "compare.compare_document",
    "sim.study.goals.Check": "check.check_document",
    "sim.study.result.Result": "run.run_document",
    "sim.study.sensitivity.Sensitivity": "sensitivity.sensitivity_document",
    "sim.study.story.Trace": "story.trace_document",
    "sim.study.sweep.table.Sweep": "sweep.sweep_document",
    "sim.study.tactics.perfect.PerfectPlay": "perfect.perfect_document",
    "sim.study.tactics.tournament.Tournament": "tactics.tactics_document",
    "sim.study.tune.Tuning": "tune.tune_document",
    "sim.study.verdict.verdict.Verdict": "verdict.verdict_document",
}


def document_of(study: Any, command: Optional[str] = None) -> Document:
    place = DOCUMENTS.get(f"{type(study).__module__}.{type(study).__name__}")
    if place is None:
        raise InputError(
            f"a {type(study).__name__} has no report. Give what sim.run, sim.compare or the like returned."
        )
    module, function = place.split(".")
    document = getattr(import_module(f"sim.report.documents.{module}"), function)(study)
    if command:
        document.blocks += on_the_page(Heading("To make this again"), Code([command]))
    return document


def text(study: Any) -> str:
    """What the command prints."""
    return as_text(document_of(study))


def charts(study: Any) -> Dict[str, "Figure"]:
    """Every chart of a study, by name."""
    return {block.name: block.draw() for block in document_of(study).charts}


def chart(study: Any, name: Optional[str] = None) -> "Figure":
    """One chart; by default the main one."""
    known = {block.name: block for block in document_of(study).charts}
    wanted = name or [*known, ""][0]
    if wanted not in known:
        raise InputError(f"there is no chart {quoted(wanted)}. {suggest(wanted, known)}")
    return known[wanted].draw()


def save(study: Any, out: Union[str, "os.PathLike[str]"]) -> List[Path]:
    """Write the page, the Markdown, the charts and the CSV files, as the command does."""
    from sim.report.files import write_document

    return write_document(document_of(study), Path(out).expanduser())


def show_in(shell: Any) -> None:
    """Make studies show themselves in this IPython shell. They cannot import their reports to do it."""
    for place in DOCUMENTS:
        shell.display_formatter.formatters["text/html"].for_type(place, notebook_html)


def notebook_html(study: Any) -> str:
    from sim.report.charts.canvas import rendered
    from sim.report.page import as_page

    document = document_of(study)
    document.blocks = [
        block for block in document.blocks if block.in_terminal or block in document.charts[:1]
    ]
    return as_page(
        document, {block.name: rendered(block.draw(), "svg") for block in document.charts}, whole=False
    )
