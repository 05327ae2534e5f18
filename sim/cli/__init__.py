"""The command line. Nothing else prints or exits."""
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
    # Nothing here gains from BLAS threads, and they are slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    try:
        # Not sim.main(), which refuses to start in an ASCII locale.
        with sim.make_context("sim", sys.argv[1:]) as context:
            sim.invoke(context)
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (InputError, MemoryError) as error:
        from sim.report.document import visible

        message = (
            str(error)
            if isinstance(error, InputError)
            else "Out of memory. Try a smaller scenario, or --jobs 1."
        )
        click.echo("\n".join(map(visible, message.split("\n"))), err=True)
        sys.exit(2)
    except BrokenPipeError:
        os._exit(141)  # as after SIGPIPE, and without a last flush that would fail again
    except Stopped as stop:
        resumes = " Finished cells are kept: the same command resumes." if "sweep" in sys.argv[1:2] else ""
        click.echo(f"\nStopped.{resumes}", err=True)
        sys.exit(128 + stop.args[0])


def _stop(number: int, frame: Any) -> None:
    signal.signal(number, signal.SIG_DFL)  # a second one ends it at once
    raise Stopped(number)
