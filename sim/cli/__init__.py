"""Arguments in, text out: the only place that prints or exits."""
import os
import signal
import sys
from typing import Any

import click

from sim.cli.commands import sim
from sim.core.errors import InputError


class Stopped(BaseException):
    """A signal to stop. Unwinding lets workers and stores close in good order."""


def main() -> None:
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # nothing here gains from them, and they are slow to start
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    try:
        sim.main(prog_name="sim")
    except InputError as error:
        from sim.report.document import visible

        click.echo("\n".join(map(visible, str(error).split("\n"))), err=True)
        sys.exit(2)
    except Stopped as stop:
        resumes = " Finished cells are kept: the same command resumes." if "sweep" in sys.argv[1:2] else ""
        click.echo(f"\nStopped.{resumes}", err=True)
        sys.exit(128 + stop.args[0])


def _stop(number: int, frame: Any) -> None:
    signal.signal(number, signal.SIG_DFL)  # a second one ends it at once
    raise Stopped(number)
