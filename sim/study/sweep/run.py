"""Running a sweep: reuse what is stored, spread the rest over workers, and keep each cell as it comes."""
import os
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, Callable, ContextManager, Dict, Iterator, List, Optional, Tuple, Union

from sim.core.errors import InputError
from sim.engine.cluster import Cluster
from sim.engine.spread import ALL_CORES, SECONDS_WORTH_WORKERS, attempt
from sim.scenario.axes import Vary
from sim.scenario.files import results_folder
from sim.study.effort import Effort, Texts, read_effort, texts
from sim.study.figures import Figures
from sim.study.sweep.cell import Cell, questions_for, row_of, shelves, suffices, work_on
from sim.study.sweep.plan import Forecast, Plan
from sim.study.sweep.store import FILE_NAME, Store, packed, reading, writing
from sim.study.sweep.table import Sweep, read_sweep
from sim.study.variants import Sources, load_each

Folder = Union[str, "os.PathLike[str]", None]


def sweep_folder(scenarios: Sources, out: Folder) -> Path:
    return Path(out).expanduser() if out else results_folder(*load_each(scenarios), "sweep")


def forecast(
    scenarios: Sources,
    vary: Optional[Vary] = None,
    measures: Texts = (),
    out: Folder = None,
    scheduler: Optional[str] = None,
    **effort: Any,
) -> Forecast:
    """Check every cell, and say how many there are and how long they should take. Nothing is written."""
    plan = Plan(scenarios, vary, texts(measures), read_effort(**effort))
    with _cluster_at(scheduler) as cluster, reading(sweep_folder(scenarios, out)) as store:
        cells = plan.cells(store.finished(plan.description) if store else ())
        return plan.forecast(
            [cell for cell in cells if not (store and _reusable_row(store, cell, plan.effort))],
            cluster and cluster.cores(),
        )


def sweep(
    scenarios: Sources,
    vary: Optional[Vary] = None,
    measures: Texts = (),
    out: Folder = None,
    scheduler: Optional[str] = None,
    announce: Callable[[Forecast], object] = lambda forecast: None,
    **effort: Any,
) -> Sweep:
    """Run every cell of `vary` (by default the [sweep]) that the store in `out` does not hold yet."""
    plan = Plan(scenarios, vary, texts(measures), read_effort(**effort))
    folder = sweep_folder(scenarios, out)
    # A new folder is made only once every cell has passed; in an old one, finished cells need no check.
    checked = None if os.path.exists(folder / FILE_NAME) else list(plan.cells())
    with _cluster_at(scheduler) as cluster, writing(folder) as store:
        cells = checked or list(plan.cells(store.finished(plan.description)))
        store.begin(plan.description)
        waiting = []
        for cell in cells:
            row = _reusable_row(store, cell, plan.effort)
            if row:
                store.keep(cell, row)
            else:
                waiting.append(cell)
        expected = plan.forecast(waiting, cluster and cluster.cores())
        announce(expected)
        for done, _ in enumerate(_work(store, waiting, plan.effort, expected, cluster), expected.stored + 1):
            plan.effort.progress(done, plan.size)
        return read_sweep(folder, store)


def _cluster_at(scheduler: Optional[str]) -> ContextManager[Any]:
    return closing(Cluster(scheduler)) if scheduler else nullcontext()


def _reusable_row(store: Store, cell: Cell, effort: Effort) -> Optional[Dict[str, Any]]:
    figures = store.figures(cell.content, shelves(effort))
    if figures is None:
        return None
    questions = questions_for(cell.request, cell.overrides)
    return row_of(cell, questions, figures) if suffices(figures, questions, effort) else None


def _work(
    store: Store, cells: List[Cell], effort: Effort, expected: Forecast, cluster: Optional[Cluster]
) -> Iterator[Cell]:
    jobs = effort.jobs or (ALL_CORES if expected.seconds > SECONDS_WORTH_WORKERS else None)
    own = effort.among_many(on_all_cores=not (cells[1:] or cluster))
    tasks = ((cell, own, store.figures(cell.content, shelves(effort))) for cell in cells)
    outcomes = (
        cluster.each(_packed_work, tasks) if cluster else attempt(_packed_work, tasks, len(cells), jobs)
    )
    with closing(outcomes):
        for (cell, *_), outcome in outcomes:
            if isinstance(outcome, BaseException):
                kind = "" if isinstance(outcome, InputError) else f"{type(outcome).__name__}: "
                store.keep(cell, None, error=f"{kind}{outcome}")
            else:
                store.keep(cell, *outcome)
            yield cell


def _packed_work(
    cell: Cell, effort: Effort, stored: Optional[Figures]
) -> Tuple[Dict[str, Any], Tuple[str, bytes]]:
    shelf, figures, row = work_on(cell, effort, stored)
    return row, (shelf, packed(figures))
