"""Scenarios with values from a separate implementation of the rules."""
import json
from pathlib import Path

import pytest

import sim
from tests.helpers import noise

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))
RUNS = 50_000


def shares(result):
    yield from result["wins"].items()
    for name, states in result["characters"].items():
        for state, values in states.items():
            yield from ((f"{name}.{state}@{number}", share) for number, share in enumerate(values))


@pytest.mark.parametrize("method", ["sample", "auto"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case, method):
    reference = json.loads(case.with_suffix(".json").read_text())
    result = sim.run(
        case, runs=RUNS, method="exact" if method == "auto" and not reference["runs"] else method
    )
    found = dict(shares(result.to_json()))
    for measure, share in shares(reference):
        allowed = 1e-9 + sum(noise(share, runs) for runs in (reference["runs"], result.runs) if runs)
        assert abs(found[measure] - share) <= allowed, measure
