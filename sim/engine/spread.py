"""Do tasks here until the time that they take shows that workers would repay starting them."""
import time
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from typing import Any, Callable, Generator, Iterable, Iterator, Optional, Tuple

from sim.core import limits

Task = Tuple[Any, ...]
Progress = Callable[[int, int], object]  # told how many are done, and of how many

ALL_CORES = -1
SECONDS_WORTH_WORKERS = 1.5


def silent(done: int, of: int) -> None:
    """The progress of one who does not want to know."""


def cores_for(jobs: Optional[int]) -> int:
    from joblib import cpu_count  # slow to import

    return jobs if jobs and jobs != ALL_CORES else cpu_count()


class _Crew:
    """The workers, once they are started, and the seconds spent without them."""

    def __init__(self, dismissal: ExitStack):
        self.dismissal, self.spent = dismissal, 0.0
        self.workers: Any = None

    def start(self, jobs: Optional[int], most: int) -> Any:
        from sim.engine.workers import Workers  # joblib is slow to import

        self.workers = self.workers or self.dismissal.enter_context(
            closing(Workers(min(cores_for(jobs), most)))
        )
        return self.workers


_kept: ContextVar[Optional[_Crew]] = ContextVar("kept", default=None)


@contextmanager
def keeping_workers() -> Iterator[None]:
    """For a search, whose batches are many and short: they share one set of workers."""
    with ExitStack() as dismissal:
        dismissal.callback(_kept.reset, _kept.set(_kept.get() or _Crew(dismissal)))
        yield


def attempt(
    function: Callable[..., Any],
    tasks: Iterable[Task],
    count: int,
    jobs: Optional[int],
) -> Generator[Tuple[Task, Any], None, None]:
    """Each task with its result or its exception, in any order. `jobs=None` leaves the choice open."""
    waiting, spent, kept = iter(tasks), 0.0, _kept.get()
    with ExitStack() as dismissal:
        crew = kept or _Crew(dismissal)
        for done in range(count):
            left = count - done
            foreseen = spent / max(done, 1) * left + (crew.spent if kept else 0)
            worth_it = jobs or crew.workers or foreseen > SECONDS_WORTH_WORKERS
            if jobs != 1 and left > 1 and worth_it:
                yield from crew.start(jobs, limits.JOBS if kept else left).each(function, waiting)
                return
            task, started = next(waiting), time.perf_counter()
            try:
                outcome = function(*task)
            except Exception as error:
                outcome = error
            spent += time.perf_counter() - started
            crew.spent += 0 if jobs == 1 else time.perf_counter() - started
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
