"""One conformance test for every game: the engines run the same rules."""
import numpy as np
import pytest

import sim
from tests.generated import generate
from tests.helpers import exact, noise

RUNS = 20_000
STATES = ("standing", "unconscious", "dead")


@pytest.mark.parametrize("seed", range(120))
def test_the_sampler_agrees_with_the_exact_engine(seed):
    scenario = sim.load(generate(seed))
    truth, sampled = exact(scenario), sim.run(scenario, runs=RUNS, seed=seed)
    for name in scenario.spec.characters:
        assert sum(truth.curve(name, state).value for state in STATES) == pytest.approx(1, abs=1e-12)
        for state in STATES:
            for share, seen in zip(truth.curve(name, state).value, sampled.curve(name, state).value):
                assert abs(share - seen) <= noise(share, RUNS)
    endings = [*(f"{side}.wins" for side in scenario.spec.sides), "undecided", "all_down"]
    assert sum(map(truth.measure, endings)) == pytest.approx(1, abs=1e-12)
    for name, estimate in sampled.final_estimates().items():
        reach = 2.6 * max(estimate.high - estimate.value, estimate.value - estimate.low) + 1e-9
        assert "median" in name or abs(truth.measure(name) - estimate.value) <= reach, name


@pytest.mark.parametrize("seed", range(30))
def test_deaths_by_source_add_up_to_the_dead(seed):
    result = exact(generate(seed))
    for side in result.scenario.spec.sides:
        killed = sum(toll.killed.value for toll in result.tolls() if toll.side == side)
        assert killed == pytest.approx(result.measure(f"{side}.dead"), abs=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_a_trace_ends_in_a_way_that_can_happen(seed):
    truth, trace = exact(generate(seed)), sim.trace(generate(seed), seed=seed)
    last = {one.name: one.gauges for told in trace.rounds for one in told.likenesses}
    for name, gauges in last.items():
        state = "dead" if gauges["dead"] else "standing" if gauges["standing"] else "unconscious"
        assert truth.measure(f"{name}.{state}") > 0
    assert len(last) == len(truth.scenario.spec.characters) and "The end" in sim.text(trace)


def test_intervals_cover_the_truth_95_times_in_100():
    truth, measures = exact("knife"), ("kid.dead@3", "kid.rounds")
    results = [sim.run("knife", runs=300, seed=seed) for seed in range(200)]
    for measure in measures:
        estimates = [result.estimate(measure) for result in results]
        covered = np.mean([estimate.low <= truth.measure(measure) <= estimate.high for estimate in estimates])
        assert covered >= 0.95 - 3 * (0.95 * 0.05 / len(results)) ** 0.5
