import os

import psutil

from sim.engine.spread import attempt, keeping_workers, spread


def workers_of_a_batch():
    return {pid for _, pid in spread(os.getpid, [()] * 8, 8, jobs=2)}


def test_a_search_keeps_its_workers_and_then_lets_them_go():
    with keeping_workers():
        seen = set().union(*(workers_of_a_batch() for _ in range(4)))
    assert len(seen) <= 2 and os.getpid() not in seen
    assert not any(map(psutil.pid_exists, seen))
    assert not workers_of_a_batch() & seen


def test_a_task_that_always_kills_its_worker_fails_alone():
    def work(number):
        return number if number != 3 else os._exit(1)

    outcomes = dict(attempt(work, [(number,) for number in range(8)], 8, jobs=2))
    assert isinstance(outcomes.pop((3,)), Exception)
    assert outcomes == {(number,): number for number in (0, 1, 2, 4, 5, 6, 7)}
