import tracemalloc

import numpy as np
import pytest

import sim
from sim.engine.program import compile_game
from sim.engine.sample import chunk_size, sample


def program_of(name):
    return compile_game(sim.load(name).game(), lambda key: True)


@pytest.mark.parametrize("runs", [100_003, 1_200_007])
def test_one_seed_gives_the_same_counts_on_any_number_of_workers(runs):
    alone, shared = (sim.run("knife", runs=runs, jobs=jobs).figures.counts for jobs in (1, 3))
    assert np.array_equal(alone.totals, shared.totals)
    states = alone.columns([(state, "kid") for state in ("standing", "unconscious", "dead")])
    assert set(alone.totals[:, states].sum(axis=1)) == {runs}


def test_seeds_and_chunks_differ():
    program = program_of("knife")
    size = chunk_size(program)
    one = sample(program, size, 1).totals
    assert not np.array_equal(one, sample(program, size, 2).totals)
    assert not np.array_equal(2 * one, sample(program, 2 * size, 1).totals)


@pytest.mark.parametrize("chunks", [0.01, 1, 1.3])
def test_topping_up_ends_where_a_fresh_run_would(chunks):
    program = program_of("knife")
    runs, earlier = int(2.1 * chunk_size(program)), sample(program, int(chunks * chunk_size(program)), 5)
    assert np.array_equal(sample(program, runs, 5, earlier=earlier).totals, sample(program, runs, 5).totals)


def test_memory_stays_flat_as_runs_grow():
    def peak(runs):
        tracemalloc.start()
        sim.run("knife", runs=runs, jobs=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(8_000_000) < 1.2 * peak(1_000_000)


def test_precision_samples_just_long_enough():
    result = sim.run("party", precision="0.5%")
    widest = max(
        max(e.high - e.value, e.value - e.low) for n, e in result.final_estimates().items() if "wins" in n
    )
    assert 0.004 < widest <= 0.005
    rare = sim.load("ages", {"characters.kid.age": 14})
    assert sim.run(rare, precision=0.005).runs < result.runs


def test_progress_counts_up_to_the_runs():
    told = []
    sim.run("knife", runs=1_100_000, jobs=1, progress=lambda done, of: told.append((done, of)))
    assert len(told) > 1 and told == sorted(told) and told[-1] == (1_100_000, 1_100_000)
