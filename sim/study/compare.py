"""Variants side by side, each with its difference from the first."""
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Dict, List, Mapping, Optional, Sequence

from sim.core.errors import InputError
from sim.scenario.axes import Vary, cell_count, grid
from sim.scenario.load import Scenario
from sim.scenario.measures import EVERYONE, measure_of, subjects
from sim.study.effort import Effort, Texts, read_effort, texts
from sim.study.estimate import Difference, Estimate, difference
from sim.study.records import Records, frame, spelled_out
from sim.study.result import Result
from sim.study.run import play_each
from sim.study.variants import Sources, checked_variant, label, load_each

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_VARIANTS = 24


@dataclass(frozen=True)
class Comparison:
    title: str
    results: Dict[str, Result]  # by the variant's name; the first is the baseline
    measures: List[str]
    subjects: List[str]  # whose survival curves all the variants have

    def estimates(self, measure: str) -> Dict[str, Estimate]:
        return {name: result.estimate(measure) for name, result in self.results.items()}

    def differences(self, measure: str) -> Dict[str, Difference]:
        (_, baseline), *others = self.estimates(measure).items()
        return {name: difference(estimate, baseline) for name, estimate in others}

    def records(self) -> Records:
        records: Records = []
        for measure in self.measures:
            gaps = self.differences(measure)
            for name, estimate in self.estimates(measure).items():
                record = {"variant": name, "measure": measure, "method": self.results[name].method}
                records.append({**record, **spelled_out({"value": estimate})})
                if name in gaps:
                    records[-1].update(
                        spelled_out({"difference": gaps[name]}), distinguishable=gaps[name].distinguishable
                    )
        return records

    def table(self) -> "DataFrame":
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        variants = {
            name: {"method": r.method, "runs": r.runs, "seed": r.seed, **r.scenario.assumptions()}
            for name, r in self.results.items()
        }
        return {"baseline": next(iter(variants)), "variants": variants, "figures": self.records()}


def compare(
    scenarios: Sources, vary: Optional[Vary] = None, measures: Texts = (), **effort: Any
) -> Comparison:
    """Several scenarios, or one under each of the values in `vary` (by default its [sweep]), or both."""
    files = load_each(scenarios)
    variants: Dict[str, Scenario] = {}
    for name, scenario in files.items():
        axes = scenario.axes(vary) if vary or len(files) == 1 else []
        if cell_count(axes) * len(files) > MOST_VARIANTS:
            raise InputError(
                f"{scenario.origin}: more than {MOST_VARIANTS} variants do not fit a chart. Use sim sweep."
            )
        for overrides in grid(axes):
            words = [name if len(files) > 1 else "", label(overrides)]
            variants[", ".join(filter(None, words))] = checked_variant(scenario, overrides)
    first = next(iter(files.values()))
    if len(variants) < 2:
        raise InputError(
            f"{first.origin}: there is nothing to compare. Add a file, or --vary rules.cap=20,100."
        )
    shared = [text for text in first.usual_measures if _all_have(variants, text)]
    title = first.title if len(files) == 1 else " against ".join(files)
    wanted = texts(measures) or shared or [f"{EVERYONE}.dead", f"{EVERYONE}.rounds"]
    return side_by_side(title, variants, wanted, read_effort(**effort))


def side_by_side(
    title: str, variants: Mapping[str, Scenario], measures: Sequence[str], effort: Effort
) -> Comparison:
    """All share a seed, so that a knob which cannot matter leaves the very same encounters."""
    scenarios = list(variants.values())
    names = [name for name in subjects(scenarios[0].spec, 4) if _all_have(variants, f"{name}.dead")] or [
        EVERYONE
    ]
    asked = [
        [
            *map(s.measure, measures),
            *(measure_of(s.spec, name, kind) for name in names for kind in ("standing", "dead")),
        ]
        for s in scenarios
    ]
    return Comparison(title, dict(zip(variants, play_each(scenarios, effort, asked))), list(measures), names)


def _all_have(variants: Mapping[str, Scenario], measure: str) -> bool:
    try:
        return all(scenario.measure(measure) for scenario in variants.values())
    except InputError:
        return False
