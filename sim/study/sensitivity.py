"""What moves a measure most: each knob a notch each way, beside each ruling flipped."""
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Dict, List, NamedTuple, Optional, Sequence

from sim.core.errors import InputError
from sim.scenario.load import Scenario, Source, load
from sim.study.effort import Effort, read_effort
from sim.study.estimate import Difference, Estimate, difference, method_name
from sim.study.knobs import Knob, knobs_of
from sim.study.records import Records, frame, spelled_out
from sim.study.result import Result
from sim.study.run import play_each

if TYPE_CHECKING:
    from pandas import DataFrame


class Turn(NamedTuple):
    value: Any
    estimate: Estimate
    change: Difference


class Effect(NamedTuple):
    knob: Knob
    turns: List[Turn]

    @property
    def size(self) -> float:
        return max(turn.change.size for turn in self.turns)

    @property
    def largest(self) -> Turn:
        return max(self.turns, key=lambda turn: abs(turn.change.value))


@dataclass(frozen=True)
class Sensitivity:
    result: Result  # of the scenario as it is
    measure: str
    effects: List[Effect]  # the largest first

    @property
    def baseline(self) -> Estimate:
        return self.result.estimate(self.measure)

    def records(self) -> Records:
        return [
            {
                "path": knob.path,
                "kind": "ruling" if knob.ruling else "knob",
                "from": knob.now,
                "to": value,
                "method": method_name(change.exact),
                **spelled_out({self.measure: estimate, "change": change}),
                "distinguishable": change.distinguishable,
            }
            for knob, turns in self.effects
            for value, estimate, change in turns
        ]

    def table(self) -> "DataFrame":
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        figures = {"measure": self.measure, "baseline": self.baseline.to_json(), "effects": self.records()}
        return {**figures, "seed": self.result.seed, **self.result.scenario.assumptions()}


def sensitivity(scenario: Source, measure: Optional[str] = None, **effort: Any) -> Sensitivity:
    """By default the measure is that of the first goal, or else the first side's wins or deaths."""
    scenario = load(scenario)
    return turn_each(
        scenario, measure or scenario.usual_measures[0], knobs_of(scenario), read_effort(**effort)
    )


def turn_each(scenario: Scenario, measure: str, knobs: Sequence[Knob], effort: Effort) -> Sensitivity:
    variants, asked, turned = [scenario], [[scenario.measure(measure)]], []
    for number, knob in enumerate(knobs):
        for value in knob.others:
            try:
                variant = scenario.variant({**knob.holding, knob.place: value})
                asked.append([variant.measure(measure)])
            except InputError:
                continue  # the knob is at the end of its range
            variants.append(variant)
            turned.append((number, value))
    base, *results = play_each(variants, effort, asked)
    turns: Dict[int, List[Turn]] = {}
    for (number, value), result in zip(turned, results):
        estimate = result.estimate(measure)
        turns.setdefault(number, []).append(
            Turn(value, estimate, difference(estimate, base.estimate(measure)))
        )
    effects = [Effect(knobs[number], made) for number, made in turns.items()]
    return Sensitivity(base, measure, sorted(effects, key=lambda effect: -effect.size))
