"""One cell of a sweep: what names it, and the work on it."""
import hashlib
import json
from contextlib import suppress
from typing import Any, Dict, List, NamedTuple, Optional, Tuple

from sim.core.errors import InputError, blaming
from sim.rules.systems import RULES_VERSION
from sim.scenario.conditions import Condition, measures_of, read_goals
from sim.scenario.load import Scenario
from sim.scenario.measures import Measure, PastTheEnd, every_share, measure_of
from sim.study.effort import Effort, Method
from sim.study.figures import Figures
from sim.study.goals import NOT_REACHED, findings, statuses
from sim.study.run import count
from sim.study.variants import checked_variant, naming
from sim.study.wanted import Wanted, everything_and

EXACT = "exact"  # in place of a seed, on which an exact result does not depend
CURVES = ("standing", "dead")


class Request(NamedTuple):
    """What is asked of every cell of one scenario file."""

    name: str
    scenario: Scenario
    measures: List[str]
    subjects: List[str]
    insists: bool  # the user named the measures, so one that a cell is too short for is a mistake


class Cell(NamedTuple):
    position: int
    request: Request
    overrides: Dict[str, Any]
    content: str


class Questions(NamedTuple):
    variant: Scenario
    measures: List[Measure]
    goals: Dict[str, List[Condition]]
    curves: Dict[str, List[Measure]]

    @property
    def wanted(self) -> Wanted:
        """All the usual counts are stored, so that other measures can be asked for later at no cost."""
        return everything_and([*self.measures, *measures_of(self.goals)])


def questions_for(request: Request, overrides: Dict[str, Any]) -> Questions:
    variant = checked_variant(request.scenario, overrides)
    with naming(overrides):
        measures = []
        for text in request.measures:
            with suppress(*(() if request.insists else [PastTheEnd])):
                measures.append(variant.measure(text))
        with blaming(f"{variant.origin}: goals"):
            goals = read_goals(request.scenario.spec.goals, variant.spec)
    curves = {name: [measure_of(variant.spec, name, kind) for kind in CURVES] for name in request.subjects}
    return Questions(variant, measures, goals, curves)


def digest(*things: Any) -> str:
    """Order is kept, as it is part of a scenario's meaning."""
    return hashlib.sha256(json.dumps([RULES_VERSION, *things], default=_as_text).encode()).hexdigest()[:32]


def _as_text(thing: Any) -> str:
    if callable(thing):
        raise InputError("a sweep cannot store a tactic written in Python. Use sim.compare or sim.tactics.")
    return str(thing)


def content_of(questions: Questions) -> str:
    """The same however the scenario was spelled or titled, and wherever the cell is in its grid."""
    spec = questions.variant.spec
    meaning = spec.dict(exclude={"title", "system", "goals", "sweep"})
    return digest(questions.variant.system.title, meaning, sorted(questions.wanted.keys))


def shelves(effort: Effort) -> List[str]:
    """Where stored counts that could serve this effort would be, the best first."""
    return {Method.SAMPLE: [str(effort.seed)], Method.EXACT: [EXACT]}.get(
        effort.method, [EXACT, str(effort.seed)]
    )


def suffices(figures: Figures, questions: Questions, effort: Effort) -> bool:
    if effort.precision is not None and figures.counts.runs:
        return figures.widest_interval(every_share(questions.variant.spec)) <= effort.precision
    return figures.counts.runs is None or figures.counts.runs >= effort.runs


def work_on(cell: Cell, effort: Effort, stored: Optional[Figures]) -> Tuple[str, Figures, Dict[str, Any]]:
    """The shelf for its counts, the counts, and its row."""
    questions = questions_for(cell.request, cell.overrides)
    own = effort._replace(seed=int(digest(cell.content, effort.seed), 16))
    figures, _ = count(questions.variant, own, questions.wanted, stored.counts if stored else None)
    shelf = shelves(effort)[0 if figures.counts.runs is None else -1]
    return shelf, figures, row_of(cell, questions, figures)


def row_of(cell: Cell, questions: Questions, figures: Figures) -> Dict[str, Any]:
    judged = statuses(findings(questions.goals, figures))
    usual = cell.request.scenario.rulings
    return {
        "runs": figures.counts.runs,
        "measures": {m.name: [*figures.estimate(m)[:3], m.unit.value] for m in questions.measures},
        "goals": {name: judged.get(name, NOT_REACHED) for name in cell.request.scenario.spec.goals},
        "curves": {
            name: [figures.curve(measure).value.round(4).tolist() for measure in measures]
            for name, measures in questions.curves.items()
        },
        "rulings": [
            f"{ruling.mark}: {ruling.text}" for ruling in questions.variant.rulings if ruling not in usual
        ],
    }
