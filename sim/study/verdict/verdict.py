"""The whole verdict."""
from dataclasses import dataclass, field
from typing import Any, Dict, Optional

from sim.engine.spread import keeping_workers
from sim.scenario.load import Overrides, Scenario
from sim.study.effort import USUAL_RUNS, Effort, read_effort
from sim.study.verdict.bar import BarFigures, bar_figures
from sim.study.verdict.burn_up import BurnUpFigures, burn_up_figures
from sim.study.verdict.exhibits import BURN_UP_NAMES, Exhibits
from sim.study.verdict.faults import faults_in
from sim.study.verdict.playtest import Option

VERDICT_RUNS = 200_000  # most of it is exact


@dataclass(frozen=True)
class Verdict:
    bar: BarFigures = field(repr=False)
    burn_up: Optional[BurnUpFigures] = field(repr=False)
    scenarios: Dict[str, Scenario] = field(repr=False)
    effort: Effort = field(repr=False)

    def to_json(self) -> Dict[str, Any]:
        def described(option: Option) -> Dict[str, Any]:
            figures = {name: estimate.to_json() for name, estimate in option.figures.items()}
            goals = {finding.condition.text: finding.status for finding in option.findings}
            return {**option.numbers._asdict(), "goals": goals, **figures}

        tables = {
            name: part.records() for name, part in self.bar._asdict().items() if hasattr(part, "records")
        }
        return {
            "now": described(self.bar.now),
            "playtest": [described(option) for option in self.bar.options],
            "tables": tables,
            "burn_up": self.burn_up and self.burn_up.to_json(),
            "faults": {name: f._asdict() for name, f in faults_in(self.burn_up).items()}
            if self.burn_up
            else None,
            "seed": self.effort.seed,
            "scenarios": {name: scenario.assumptions() for name, scenario in self.scenarios.items()},
        }


@keeping_workers()
def verdict(overrides: Overrides = None, burn_up: bool = True, **effort: Any) -> Verdict:
    """Each override goes to every one of the verdict's scenarios that has its path."""
    # However few the runs, what the conclusion rests on is quickly solved.
    exhibits = Exhibits(
        overrides, read_effort(usual_runs=VERDICT_RUNS, **effort)._replace(rival_runs=USUAL_RUNS)
    )
    used = {name: s for name, s in exhibits.scenarios.items() if burn_up or name not in BURN_UP_NAMES}
    return Verdict(
        bar_figures(exhibits), burn_up_figures(exhibits) if burn_up else None, used, exhibits.effort
    )
