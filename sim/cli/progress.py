"""Telling the user how long it will take, and how far it has got."""
import math
import sys
import time
from typing import Any

import click

from sim.report.documents.common import counted

SECONDS_BEFORE_A_BAR = 0.7
SECONDS_BETWEEN_LOG_LINES = 60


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
