"""Where a command's work goes: progress, the terminal, JSON and files."""
import json
import shlex
import shutil
from contextlib import closing
from pathlib import Path
from typing import Any, Callable, List, Optional, Sequence

import click

from sim.cli.progress import Meter
from sim.report.document import Document, visible
from sim.report.folder import check_folder
from sim.report.studies import document_of
from sim.report.terminal import as_text
from sim.scenario.files import results_folder
from sim.scenario.load import load

NOT_PART_OF_THE_RESULT = ("out", "jobs", "as_json", "scheduler")
SWEEP_FILES = ("sweep.csv", "*heatmap-?", "*lines", "*survival")
# What each command may write beside its report, so that a clash is found before the work and not after.
# A pattern without an extension is a chart.
FILES = {
    "run": (
        "survival",
        "stages",
        "points",
        "survival.csv",
        "stages.csv",
        "points.csv",
        "sources.csv",
        "summary.csv",
    ),
    "compare": ("survival", "compare.csv"),
    "sensitivity": ("tornado", "sensitivity.csv"),
    "check": ("goals.csv",),
    "tune": ("response*", "tune.csv"),
    "sweep": SWEEP_FILES,
    "report": SWEEP_FILES,
    "tactics": ("matrix*", "hits", "actions", "abilities", "tactics.csv", "winners", "best-play.csv"),
    "verdict": ("survival", "adventure", "tactics", "armor", "abilities"),
}


def on_scenario(
    study: Callable[..., Any],
    unit: str,
    scenario: str,
    overrides: Sequence[str],
    out: Optional[str],
    as_json: bool,
    **rest: Any,
) -> Any:
    """The way of every command that studies one scenario."""
    loaded, name = load(scenario, overrides), click.get_current_context().command.name or ""
    folder = folder_for(out, as_json, loaded.name, *[name] * (name != "run"))
    return deliver(lambda progress: study(loaded, progress=progress, **rest), folder, as_json, Meter(unit))


def check_for_command(folder: Path) -> None:
    names = FILES[click.get_current_context().command.name or ""]
    charts = [f"{name}.{kind}" for name in names if "." not in name for kind in ("png", "svg")]
    check_folder(folder, ["report.html", "report.md", *charts, *(name for name in names if "." in name)])


def deliver(
    work: Callable[[Meter], Any], folder: Optional[Path], as_json: bool, meter: Optional[Meter] = None
) -> Any:
    """Check the folder, do the work, then print and write. Returns the study."""
    if folder:
        check_for_command(folder)
    with closing(meter or Meter("scenarios")) as progress:
        study = work(progress)
    document = document_of(study, command_line()) if folder or not as_json else None
    if document and not as_json:
        show(document)
    if document and folder:
        from sim.report.files import write_document

        written = write_document(document, folder)
        if not as_json:
            click.echo(f"\nOpen {visible(folder / 'report.html')}\nBeside it: {_named(written)}")
    if as_json:
        show_json(study.to_json())
    return study


def folder_for(out: Optional[str], as_json: bool, *words: str) -> Optional[Path]:
    """With --json, files are written only if asked for."""
    return Path(out).expanduser() if out else None if as_json else results_folder(*words)


def show(document: Document) -> None:
    click.echo(as_text(document, min(shutil.get_terminal_size((110, 0)).columns, 120)))


def show_json(anything: Any) -> None:
    click.echo(json.dumps(anything))


def command_line() -> str:
    """The command being run, without what cannot change its result."""
    context = click.get_current_context()
    words = ["sim", context.command.name or ""]
    for parameter in context.command.params:
        given = context.params[parameter.name]
        if parameter.name not in NOT_PART_OF_THE_RESULT and given != parameter.default:
            flag = parameter.opts[:1] if isinstance(parameter, click.Option) else []
            for value in given if isinstance(given, tuple) else [given]:
                words += flag if isinstance(value, bool) else [*flag, value]
    return shlex.join(words)


def _named(paths: List[Path]) -> str:
    return ", ".join(path.name for path in paths if path.suffix in (".png", ".csv", ".md"))
