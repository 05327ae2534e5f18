"""Clocks. Each section yields a header and then rows."""
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator, List, Sequence, Tuple

CASES = Path(__file__).parents[1].resolve() / "tests/rules/cases"
SIM = str(Path(sys.executable).with_name("sim"))

# A child's peak memory starts at its parent's, so commands are started from a small process.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
assert subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL) in (0, 1)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""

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
    tries = [output(sys.executable, "-c", LAUNCHER, *words) for _ in range(repeats)]
    return min(float(taken) for taken, _ in tries), max(float(peak) for _, peak in tries)


def output(*words: Any) -> List[str]:
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout.split()
