import csv
import math
import subprocess
import sys
import time
from pathlib import Path

import pytest

import sim

ROOT = Path(__file__).parents[1]
SIM = [sys.executable, "-m", "sim"]


def burnout(characters=None, **tables):
    return {"system": "burnout", "characters": characters or {"kid": {}}, **tables}


def burn_up(characters, **tables):
    return {"system": "burn-up", "characters": characters, **tables}


def exact(scenario, overrides=None, **options):
    return sim.run(sim.load(scenario, overrides), method="exact", **options)


def curve(result, name, kind="standing"):
    return pytest.approx(result.curve(name, kind).value.tolist(), abs=1e-12)


def noise(share, runs):
    """Five standard errors, with room for a handful of rare events."""
    return 5 * math.sqrt(max(share * (1 - share), 0) / runs) + 8 / runs


def refusal(source, overrides=None):
    with pytest.raises(sim.InputError) as caught:
        sim.load(source, overrides)
    return str(caught.value)


def command(*words, **options):
    return subprocess.run(
        [*SIM, *map(str, words)], capture_output=True, encoding="utf-8", timeout=300, **options
    )


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
