"""The shipped scenarios that the verdict reads, with the user's overrides wherever they fit."""
from dataclasses import replace
from typing import Any, Dict, List, Mapping, Sequence

from sim.core.errors import InputError
from sim.scenario.files import shipped
from sim.scenario.load import Overrides, Scenario, load
from sim.study.compare import Comparison, side_by_side
from sim.study.effort import Effort
from sim.study.run import texts

YARDSTICK = "sanity"  # another game's numbers, which no override may touch
NAMES = ("knife", "wear", "rule-of-thumb", "ages", "vest", "worn-down", "adventure")
BURN_UP_NAMES = ("burn-up-on-the-bar", "burn-up-duel", "burn-up-day")
GRACE_KEYS = ("age", "build", "grace")

Changes = Mapping[str, Dict[str, Any]]  # overrides, by the name of the variant that they make


class Shelf:
    def __init__(self, overrides: Overrides, effort: Effort):
        self.effort = effort
        self.scenarios = {
            name: replace(load(shipped()[name]), origin=name) for name in (*NAMES, *BURN_UP_NAMES)
        }
        if isinstance(overrides, Mapping):
            for path, value in overrides.items():
                self._apply({path: value})
        else:
            for text in texts(overrides or ()):
                self._apply([text])
        self.scenarios[YARDSTICK] = load(shipped()[YARDSTICK])

    def _apply(self, override: Overrides) -> None:
        complaints: List[InputError] = []
        for name, scenario in self.scenarios.items():
            try:
                self.scenarios[name] = load(scenario, override)
            except InputError as error:
                complaints.append(error)
        if len(complaints) == len(self.scenarios):
            # The scenario that knows the path has the most to say about the value.
            raise min(complaints, key=lambda error: ("unknown" in str(error) or "is a key of" in str(error)))

    def __getitem__(self, name: str) -> Scenario:
        return self.scenarios[name]

    def compare(self, name: str, variants: Changes, measures: Sequence[str]) -> Comparison:
        scenarios = {label: self[name].variant(overrides) for label, overrides in variants.items()}
        return side_by_side(self[name].title, scenarios, measures, self.effort)


def with_grace(**given: Any) -> Dict[str, Any]:
    """The kid's grace from this key alone."""
    return {f"characters.kid.{key}": given.get(key) for key in GRACE_KEYS}
