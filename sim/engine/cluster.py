"""Workers on a Dask cluster."""
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Callable, Generator, Iterable, Tuple

from sim.core.errors import InputError
from sim.engine.spread import Task

PATIENCE = 5  # seconds, for the scheduler to answer and for a first worker to join it


class Cluster:
    def __init__(self, address: str):
        try:
            from distributed import Client, TimeoutError
            from distributed.comm import get_address_host_port
        except ImportError:
            raise InputError(
                "--scheduler needs Dask. In the project folder, run: pip install -c constraints.txt -e"
                ' ".[cluster]"'
            ) from None
        self.address = address
        try:
            # A Client that fails on a bad address cannot clean up after itself.
            get_address_host_port(address)
            self.client = Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler: cannot reach {address}: {error}. Is dask-scheduler running?"
            ) from None
        with suppress(TimeoutError):
            self.client.wait_for_workers(1, timeout=PATIENCE)
        if not self.cores():
            self.close()
            raise InputError(f"--scheduler: {address} has no workers. Start one: dask-worker {address}")

    def close(self) -> None:
        self.client.close()

    def cores(self) -> int:
        return sum(self.client.nthreads().values())

    def each(
        self, function: Callable[..., Any], tasks: Iterable[Task]
    ) -> Generator[Tuple[Task, Any], None, None]:
        """Dask itself runs again what a lost worker was doing."""
        from sim.engine.workers import as_finished  # joblib is slow to import

        executor = self.client.get_executor(pure=False)
        try:
            yield from as_finished(
                lambda task: executor.submit(function, *task), tasks, lambda: max(self.cores(), 1)
            )
        except (CancelledError, OSError):
            raise InputError(
                f"--scheduler: lost {self.address}. Finished cells are kept: start it again, and the same"
                " command resumes."
            ) from None
