"""Do tasks here until the time that they take shows that workers would repay starting them."""
import time
from contextlib import closing
from typing import Any, Callable, Generator, Iterable, Iterator, Optional, Tuple

Task = Tuple[Any, ...]
Progress = Callable[[int, int], object]  # told how many are done, and of how many

ALL_CORES = -1
SECONDS_WORTH_WORKERS = 1.5


def silent(done: int, of: int) -> None:
    """The progress of one who does not want to know."""


def attempt(
    function: Callable[..., Any],
    tasks: Iterable[Task],
    count: int,
    jobs: Optional[int],
    scheduler: Optional[str] = None,
) -> Generator[Tuple[Task, Any], None, None]:
    """Each task with its result or its exception, in any order. `jobs=None` leaves the choice open."""
    waiting, spent = iter(tasks), 0.0
    for done in range(count):
        left = count - done
        worth_it = jobs or (done and spent / done * left > SECONDS_WORTH_WORKERS)
        if scheduler or (jobs != 1 and left > 1 and worth_it):
            from sim.engine.workers import Workers  # joblib is slow to import

            with Workers(jobs, left, scheduler) as workers:
                yield from workers.each(function, waiting)
            return
        task, started = next(waiting), time.perf_counter()
        try:
            outcome = function(*task)
        except Exception as error:
            outcome = error
        spent += time.perf_counter() - started
        yield task, outcome


def spread(
    function: Callable[..., Any], tasks: Iterable[Task], count: int, jobs: Optional[int]
) -> Iterator[Tuple[Task, Any]]:
    """The same, where one failure is the end of it."""
    with closing(attempt(function, tasks, count, jobs)) as outcomes:
        for task, outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            yield task, outcome
