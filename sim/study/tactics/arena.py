"""Two sides, any pair of tactics: the score of the first side, with a draw as half a win."""
from typing import Any, Dict, List, NamedTuple, Optional, Sequence, Tuple

from sim.core.errors import InputError
from sim.scenario.load import Scenario
from sim.scenario.measures import measure_of
from sim.study.effort import Effort
from sim.study.estimate import Estimate, share_estimate
from sim.study.result import Result
from sim.study.run import play_each

FAR_AHEAD = 100_000  # Sequence that no hurrying can make up


class Entry(NamedTuple):
    name: str
    keys: Optional[Tuple[Tuple[str, Any], ...]]  # None leaves the file's own tactics
    found: bool = False  # by the search for best replies


class Setting(NamedTuple):
    """None leaves it as the file has it."""

    bids: Optional[str] = None
    first: Optional[str] = None


Bout = Tuple[Setting, Entry, Entry]


def two_sides(scenario: Scenario) -> Tuple[str, str]:
    spec: Any = scenario.spec
    if not spec.has_energy:
        raise InputError(
            f'{scenario.origin}: system: tactics are for Burn Up. Give a scenario with system = "burn-up".'
        )
    if len(spec.sides) != 2 or not any(sheet.weapon for sheet in spec.characters.values()):
        raise InputError(
            f"{scenario.origin}: characters: tactics need just two sides, and someone with a weapon."
        )
    return spec.sides[0], spec.sides[1]


def score_of(result: Result) -> Estimate:
    first, second = (result.of(side, "wins").value for side in result.scenario.spec.sides)
    return share_estimate(round((1 + first - second) / 2, 14), result.runs)


def scores_of(scenarios: Sequence[Scenario], effort: Effort) -> List[Estimate]:
    wins = [
        [measure_of(scenario.spec, side, "wins") for side in scenario.spec.sides] for scenario in scenarios
    ]
    return [score_of(result) for result in play_each(scenarios, effort, wins)]


class Arena:
    def __init__(self, scenario: Scenario, effort: Effort):
        self.scenario, self.effort, self.sides = scenario, effort, two_sides(scenario)
        self.known: Dict[Any, Estimate] = {}

    def scores(self, bouts: Sequence[Bout]) -> List[Estimate]:
        keys = [(setting, ours.keys, theirs.keys) for setting, ours, theirs in bouts]
        new = {key: bout for key, bout in zip(keys, bouts) if key not in self.known}
        self.known.update(zip(new, scores_of([self.staged(*bout) for bout in new.values()], self.effort)))
        return [self.known[key] for key in keys]

    def staged(self, setting: Setting, *entries: Entry) -> Scenario:
        overrides: Dict[Any, Any] = {"rules.bids": setting.bids} if setting.bids else {}
        for name, sheet in self.scenario.spec.characters.items():
            keys = entries[self.sides.index(sheet.side)].keys
            if keys is not None:
                overrides["characters", name, "tactic"] = dict(keys)
            if sheet.side == setting.first:
                ahead = f"{sheet.bonus.sequence or 0}+{FAR_AHEAD}"
                overrides["characters", name, "bonus", "sequence"] = ahead
        return self.scenario.variant(overrides)
