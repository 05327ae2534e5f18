"""Goals: the intended feel, stated as conditions, and whether a result has it."""
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Dict, Iterable, List, NamedTuple, Tuple

from sim.core.errors import InputError
from sim.scenario.conditions import Condition, measures_of
from sim.scenario.load import Source, load
from sim.study.effort import read_effort
from sim.study.estimate import ROUNDING_NOISE, Estimate
from sim.study.figures import Figures
from sim.study.records import Records, frame, spelled_out
from sim.study.result import Result
from sim.study.run import play
from sim.study.wanted import only

if TYPE_CHECKING:
    from pandas import DataFrame

MET, TOO_CLOSE, MISSED = "met", "too close to call", "missed"
NOT_REACHED = "not reached"  # in a sweep: the cell ends before the round that the goal is about


def allowed(condition: Condition) -> Tuple[float, float]:
    """The least and the most that meet it."""
    # Rounding noise is forgiven, except that a goal of never or always means just that.
    goal, infinity = condition.goal, float("inf")
    noise = 0 if goal in (0, 1) and condition.measure.is_share else ROUNDING_NOISE
    return {
        "<=": (-infinity, goal + noise),
        "<": (-infinity, math.nextafter(goal - noise, -infinity)),
        ">=": (goal - noise, infinity),
        ">": (math.nextafter(goal + noise, infinity), infinity),
        "=": (goal - condition.leeway - noise, goal + condition.leeway + noise),
    }[condition.sign]


def judge(condition: Condition, estimate: Estimate) -> str:
    """Met or missed only if the whole interval is."""
    least, most = allowed(condition)
    if least <= estimate.low and estimate.high <= most:
        return MET
    return MISSED if estimate.high < least or estimate.low > most else TOO_CLOSE


def worst(statuses: Iterable[str]) -> str:
    return max(statuses, key=[MET, TOO_CLOSE, NOT_REACHED, MISSED].index, default=MET)


class Finding(NamedTuple):
    goal: str
    condition: Condition
    estimate: Estimate
    status: str


def findings(goals: Dict[str, List[Condition]], figures: Figures) -> List[Finding]:
    stated = [(name, condition) for name, conditions in goals.items() for condition in conditions]
    estimates = [figures.estimate(condition.measure) for _, condition in stated]
    return [Finding(name, c, estimate, judge(c, estimate)) for (name, c), estimate in zip(stated, estimates)]


def statuses(found: List[Finding]) -> Dict[str, str]:
    """A goal stands as the worst of its conditions does."""
    return {goal: worst(f.status for f in found if f.goal == goal) for goal, *_ in found}


@dataclass(frozen=True)
class Check:
    result: Result
    findings: List[Finding]

    @property
    def statuses(self) -> Dict[str, str]:
        """For each goal: "met", "missed" or "too close to call"."""
        return statuses(self.findings)

    @property
    def missed(self) -> bool:
        return MISSED in self.statuses.values()

    def records(self) -> Records:
        return [
            {
                "goal": goal,
                "condition": c.text,
                "status": status,
                "method": self.result.method,
                **spelled_out({"value": e}),
            }
            for goal, c, e, status in self.findings
        ]

    def table(self) -> "DataFrame":
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        result = self.result
        return {
            "met": worst(self.statuses.values()) == MET,
            "goals": self.statuses,
            "conditions": self.records(),
            "method": result.method,
            "runs": result.runs,
            "seed": result.seed,
            **result.scenario.assumptions(),
        }


def check(scenario: Source, **effort: Any) -> Check:
    """Hold a scenario to its [goals]."""
    scenario = load(scenario)
    goals = scenario.every_goal()
    if not goals:
        example = f'"rarely fatal" = "{next(iter(scenario.spec.characters))}.dead <= 10%"'
        raise InputError(
            f"{scenario.origin}: has no goals to check. Add a [goals] table, with a line like {example}."
        )
    measures = measures_of(goals)
    result = play(scenario, read_effort(**effort), measures, only(measures))
    return Check(result, findings(goals, result.figures))
