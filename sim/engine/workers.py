"""Worker processes, here through joblib or on a Dask cluster, that never outlive their parent."""
import itertools
import os
import signal
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Tuple

from joblib import cpu_count
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from sim.core.errors import InputError
from sim.engine.spread import ALL_CORES, Task


class Workers:
    """joblib's `Parallel` returns nothing until all is done, so this drives its executor directly."""

    def __init__(self, jobs: Optional[int], tasks: float, scheduler: Optional[str]):
        self.client = _dask_client(scheduler) if scheduler else None
        self.count = int(min(jobs if jobs and jobs != ALL_CORES else cpu_count(), tasks))
        self.executor = self.client.get_executor(pure=False) if self.client else self._local()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: Any) -> None:
        if self.client:
            self.client.close()
        else:
            self.executor.shutdown(kill_workers=True)

    def each(self, function: Callable[..., Any], tasks: Iterable[Task]) -> Iterator[Tuple[Task, Any]]:
        """Each task with its result or its exception, as it finishes. Only a few are in flight."""
        waiting = iter(tasks)
        flying: Dict[Future, Task] = {}
        while True:
            for task in itertools.islice(waiting, max(0, 2 * self._capacity() - len(flying))):
                flying[self._submit(function, task)] = task
            if not flying:
                return
            done = wait(flying, return_when=FIRST_COMPLETED).done
            if any(isinstance(future.exception(), BrokenProcessPool) for future in done):
                done = wait(flying).done
            lost: List[Task] = []
            for future in done:
                task = flying.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    lost.append(task)
                else:
                    yield task, future.exception() or future.result()
            yield from self._retry(function, lost)

    def _retry(self, function: Callable[..., Any], lost: List[Task]) -> Iterator[Tuple[Task, Any]]:
        """A killed worker takes every task in flight with it. Run alone, only a guilty one fails again."""
        broken = bool(lost)
        for task in [*lost, None]:
            if broken:
                self.executor.shutdown(kill_workers=True)
                self.executor = self._local()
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

    def _capacity(self) -> int:
        return max(1, sum(self.client.nthreads().values())) if self.client else self.count

    def _local(self) -> Any:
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


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In the project folder, run: pip install ".[cluster]"'
        ) from None
    try:
        return Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"--scheduler: cannot reach {address}: {error}. Is dask-scheduler running?"
        ) from None
