"""Where a command's work goes: progress, the terminal, JSON and files."""
import json
import math
import shlex
import shutil
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any, Callable, List, Optional

import click

from sim.report.document import Document, visible
from sim.report.documents.common import counted
from sim.report.folder import check_folder
from sim.report.studies import document_of
from sim.report.terminal import as_text
from sim.scenario.files import results_folder

SECONDS_BEFORE_A_BAR = 0.7
SECONDS_BETWEEN_LOG_LINES = 60
NOT_PART_OF_THE_RESULT = ("out", "jobs", "as_json", "scheduler")


class Meter:
    """A bar on a terminal, once the work has proved long. Elsewhere, if `logs`, a line now and then."""

    def __init__(self, unit: str, logs: bool = False):
        self.unit, self.logs, self.since = unit, logs, time.monotonic()
        self.bar: Any = None

    def __call__(self, done: int, of: int) -> None:
        waited = time.monotonic() - self.since
        if not sys.stderr.isatty():
            if self.logs and waited > SECONDS_BETWEEN_LOG_LINES:
                click.echo(f"{time.strftime('%H:%M')} {done:,} of {of:,} {self.unit} done", err=True)
                self.since = time.monotonic()
        elif self.bar is not None and self.bar.total == of and done >= self.bar.n:
            self.bar.update(done - self.bar.n)
        elif waited > SECONDS_BEFORE_A_BAR:
            from tqdm import tqdm

            self.close()
            self.bar = tqdm(total=of, initial=done, unit=f" {self.unit}", unit_scale=of > 9999, leave=False)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def deliver(
    work: Callable[[Meter], Any],
    folder: Optional[Path],
    as_json: bool,
    meter: Optional[Meter] = None,
    *files: str,
) -> Any:
    """Check the folder, do the work, then write and print. Returns the study."""
    if folder:
        check_folder(folder, ["report.html", "report.md", *files])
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
    return Path(out) if out else None if as_json else results_folder(*words)


def show(document: Document) -> None:
    click.echo(as_text(document, min(shutil.get_terminal_size((110, 0)).columns, 120)))


def show_json(anything: Any) -> None:
    click.echo(json.dumps(anything))


def forecast_line(expected: Any) -> str:
    stored = f", {expected.stored:,} of them stored already" if expected.stored else ""
    if expected.stored == expected.cells:
        return f"{expected.cells:,} cells{stored}."
    seconds = expected.seconds / expected.cores
    unit, size = next(
        (u, s) for u, s in (("hours", 3600), ("minutes", 60), ("seconds", 1)) if seconds >= 3 * s or s == 1
    )
    least, most = int(0.6 * seconds / size), math.ceil(1.5 * seconds / size) + (size == 1)
    return (
        f"{expected.cells:,} cells{stored}. Expect {least} to {most} {unit} on"
        f" {counted(expected.cores, 'core')}."
    )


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
