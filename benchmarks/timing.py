"""Clocks. Each section yields a header and then rows."""
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator, List, Sequence, Tuple

CASES = Path(__file__).parents[1].resolve() / "tests/rules/cases"
SIM = str(Path(sys.executable).with_name("sim"))

Rows = Iterator[Sequence[str]]


def seconds(work: Callable[[], Any], repeats: int = 3) -> float:
    """The best of a few, since noise only ever adds time."""
    times: List[float] = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def process(*words: Any, repeats: int = 1) -> Tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    peaks = []

    def run() -> None:
        child = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert os.waitstatus_to_exitcode(status) in (0, 1), words
        peaks.append(usage.ru_maxrss / 1024)

    return seconds(run, repeats), max(peaks)


def output(*words: Any) -> List[str]:
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout.split()
