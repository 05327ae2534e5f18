"""The whole verdict."""
from dataclasses import dataclass, field
from typing import Any, Dict, Optional

from sim.engine.spread import keeping_workers
from sim.scenario.load import Overrides, Scenario
from sim.study.effort import Effort, read_effort
from sim.study.verdict.bar import BarFigures, bar_figures
from sim.study.verdict.burn_up import BurnUpFigures, burn_up_figures
from sim.study.verdict.playtest import Option
from sim.study.verdict.shelf import Shelf

USUAL_RUNS = 200_000  # most of it is exact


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
            "seed": self.effort.seed,
            "scenarios": {name: scenario.assumptions() for name, scenario in self.scenarios.items()},
        }


@keeping_workers()
def verdict(overrides: Overrides = None, burn_up: bool = True, **effort: Any) -> Verdict:
    """Each override goes to every one of the verdict's scenarios that has its path."""
    shelf = Shelf(overrides, read_effort(usual_runs=USUAL_RUNS, **effort).keen_on_exact())
    return Verdict(
        bar_figures(shelf), burn_up_figures(shelf) if burn_up else None, shelf.scenarios, shelf.effort
    )
