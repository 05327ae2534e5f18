"""What a sweep will do: its cells, all checked, and how long they should take."""
import time
from contextlib import suppress
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Sequence

from sim.core import limits
from sim.core.errors import InputError, TooLarge
from sim.engine.exact import solve
from sim.engine.program import compile_game
from sim.engine.sample import chunk_size, sample
from sim.engine.spread import cores_for
from sim.scenario.axes import Vary, cell_count, grid
from sim.scenario.load import Scenario
from sim.scenario.measures import subjects
from sim.study.effort import USUAL_RUNS, Effort, Method
from sim.study.sweep.cell import Cell, Request, content_of, digest, questions_for
from sim.study.variants import Sources, load_each

PILOT_RUNS = (1000, 50_000)
PILOT_SECONDS = 0.25


class Forecast(NamedTuple):
    cells: int
    stored: int
    seconds: float  # for the rest, on one core
    cores: int


class Plan:
    def __init__(self, scenarios: Sources, vary: Optional[Vary], measures: List[str], effort: Effort):
        files = load_each(scenarios)
        self.effort = effort
        self.axes = {name: scenario.axes(vary) for name, scenario in files.items()}
        self.size = sum(map(cell_count, self.axes.values()))
        first = next(iter(files.values()))
        if len(files) == 1 and not any(self.axes.values()):
            raise InputError(
                f"{first.origin}: there is nothing to sweep. Add [sweep], or --vary rules.cap=20..100:10."
            )
        if self.size > limits.CELLS:
            raise InputError(f"the scenarios make {self.size:,} cells. The most is {limits.CELLS:,}.")
        self.requests = [
            Request(
                name,
                scenario,
                _that_fit(scenario, measures) if measures else scenario.usual_measures,
                subjects(scenario.spec, 4),
                insists=bool(measures),
            )
            for name, scenario in files.items()
        ]
        for text in set(measures).difference(*(request.measures for request in self.requests)):
            first.measure(text)  # it fits no file, and this says why
        for request in self.requests:  # a range that goes too far is found at once, not after all before it
            questions_for(
                request,
                {p: v for axis in self.axes[request.name] for p, v in zip(axis.paths, axis.values[-1])},
            )
        self.description = self._describe(first.title if len(files) == 1 else ", ".join(files))

    def _describe(self, title: str) -> Dict[str, Any]:
        """Equal descriptions mean the same table."""
        effort = self.effort
        files = {
            request.name: {
                "origin": request.scenario.origin,
                "axes": [
                    [list(axis.paths), [list(v) for v in axis.values]] for axis in self.axes[request.name]
                ],
                "measures": request.measures,
                "goals": {name: [c.text for c in goal] for name, goal in request.scenario.goals.items()},
                "content": digest(request.scenario.table),
                **request.scenario.assumptions(),
            }
            for request in self.requests
        }
        options = {
            "method": effort.method.value,
            "runs": effort.runs,
            "precision": effort.precision,
            "seed": effort.seed,
        }
        return {"title": title, "files": files, "signature": digest(files, options), **options}

    def cells(self, skip: Sequence[int] = ()) -> Iterator[Cell]:
        """Making a cell checks it."""
        places = (
            (request, overrides) for request in self.requests for overrides in grid(self.axes[request.name])
        )
        skipped = set(skip)
        for position, (request, overrides) in enumerate(places):
            if position not in skipped:
                yield Cell(position, request, overrides, content_of(questions_for(request, overrides)))

    def forecast(self, waiting: List[Cell], cluster_cores: Optional[int]) -> Forecast:
        times: List[float] = []
        started = time.perf_counter()
        for place in dict.fromkeys(
            int(share * (len(waiting) - 1)) for share in (0.5, 0.9, 0.1, 0.7, 0.3) if waiting
        ):
            if time.perf_counter() - started < PILOT_SECONDS:
                times.append(_pilot(waiting[place], self.effort))
        cores = max(1, min(cluster_cores or cores_for(self.effort.jobs), len(waiting)))
        return Forecast(
            self.size, self.size - len(waiting), sum(times) / max(len(times), 1) * len(waiting), cores
        )


def _that_fit(scenario: Scenario, measures: List[str]) -> List[str]:
    fitting = []
    for text in measures:
        with suppress(InputError):
            fitting.append(scenario.measure(text).name)
    return fitting


def _pilot(cell: Cell, effort: Effort) -> float:
    """Seconds for one cell: timed if it is quickly solved, else drawn out from two small samples."""
    started = time.perf_counter()
    questions = questions_for(cell.request, cell.overrides)
    program = compile_game(questions.variant.game(), questions.wanted.includes)
    if effort.method is not Method.SAMPLE or not program.has_dice:
        with suppress(TooLarge):
            solve(
                program, USUAL_RUNS * 5 if effort.method is Method.EXACT else min(effort.runs, USUAL_RUNS * 5)
            )
            return time.perf_counter() - started
    marks = [time.perf_counter()]
    few, more = (min(runs, chunk_size(program) // 4) for runs in PILOT_RUNS)
    for runs in (few, max(more, 2 * few)):
        sample(program, runs, effort.seed)
        marks.append(time.perf_counter())
    each = max(marks[2] - 2 * marks[1] + marks[0], 0) / (max(more, 2 * few) - few)
    return marks[1] - started + each * effort.runs
