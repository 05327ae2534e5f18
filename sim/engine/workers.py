"""Worker processes on this machine, through joblib, that never outlive their parent."""
import itertools
import os
import signal
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import Any, Callable, Dict, Iterable, Iterator, List, Tuple

from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from sim.engine.spread import Task


def as_finished(
    submit: Callable[[Task], Future], tasks: Iterable[Task], cores: Callable[[], int]
) -> Iterator[Tuple[Task, Any]]:
    """Each task with its result or its exception. Only two for each core are in flight."""
    waiting = iter(tasks)
    flying: Dict[Future, Task] = {}
    while True:
        for task in itertools.islice(waiting, max(0, 2 * cores() - len(flying))):
            flying[submit(task)] = task
        if not flying:
            return
        for future in wait(flying, return_when=FIRST_COMPLETED).done:
            yield flying.pop(future), future.exception() or future.result()


class Workers:
    """joblib's `Parallel` returns nothing until all is done, so this drives its executor directly."""

    def __init__(self, count: int):
        self.count = count
        self.executor = self._executor()

    def close(self) -> None:
        self.executor.shutdown(kill_workers=True)

    def each(self, function: Callable[..., Any], tasks: Iterable[Task]) -> Iterator[Tuple[Task, Any]]:
        waiting = iter(tasks)
        while True:
            lost: List[Task] = []
            for task, outcome in as_finished(
                partial(self._submit, function), waiting, lambda: 0 if lost else self.count
            ):
                if isinstance(outcome, BrokenProcessPool):
                    lost.append(task)
                else:
                    yield task, outcome
            if not lost:
                return
            yield from self._retry(function, lost)

    def _retry(self, function: Callable[..., Any], lost: List[Task]) -> Iterator[Tuple[Task, Any]]:
        """A killed worker takes every task in flight with it. Run alone, only a guilty one fails again."""
        broken = True
        for task in [*lost, None]:
            if broken:
                self.close()
                self.executor = self._executor()
            if task is not None:
                future = self._submit(function, task)
                broken = isinstance(future.exception(), BrokenProcessPool)
                yield task, future.exception() or future.result()

    def _submit(self, function: Callable[..., Any], task: Task) -> Future:
        try:
            return self.executor.submit(function, *task)
        except BrokenProcessPool as error:
            failed: Future = Future()
            failed.set_exception(error)
            return failed

    def _executor(self) -> Any:
        single_threaded = {"OPENBLAS_NUM_THREADS": "1"}
        return ProcessPoolExecutor(
            self.count, initializer=_follow, initargs=(os.getpid(),), env=single_threaded
        )


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit when it is gone, however it went."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
