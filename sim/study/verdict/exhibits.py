"""The shipped scenarios that the verdict reads, with the user's overrides wherever they fit."""
from dataclasses import replace
from typing import Any, Dict, List, Mapping, Sequence

from sim.core.errors import InputError, quoted, suggest
from sim.rules.burnout.schema import GRACE_KEYS
from sim.scenario.files import shipped
from sim.scenario.load import Overrides, Scenario, load
from sim.study.compare import Comparison, side_by_side
from sim.study.effort import Effort, texts

YARDSTICK = "sanity"  # another game's numbers, which no override may touch
NAMES = ("knife", "wear", "rule-of-thumb", "ages", "vest", "worn-down", "adventure", "burn-up-on-the-bar")
BURN_UP_NAMES = ("burn-up-duel", "burn-up-day")  # for that chapter alone
JUDGED = ("wear", "knife")  # their goals state the feel that is wanted

Changes = Mapping[str, Dict[str, Any]]  # overrides, by the name of the variant that they make


class Exhibits:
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
        red, blue = (sheet.dict(exclude={"side"}) for sheet in self["burn-up-duel"].spec.characters.values())
        if red != blue:
            raise InputError(
                "burn-up-duel: the verdict's duel is between equals. Set the same for characters.red and"
                " characters.blue, or use sim tactics."
            )
        self.scenarios[YARDSTICK] = load(shipped()[YARDSTICK])

    def _apply(self, override: Overrides) -> None:
        complaints: List[InputError] = []
        for name, scenario in self.scenarios.items():
            try:
                changed = load(scenario, override)
            except InputError as error:
                complaints.append(error)
                continue
            added = [goal for goal in changed.spec.goals if goal not in scenario.spec.goals]
            if added:
                goals = [goal for judged in JUDGED for goal in self[judged].spec.goals]
                complaints.append(
                    InputError(f"goals: unknown goal {quoted(added[0])}. {suggest(added[0], goals)}")
                )
            elif _outline(changed) != _outline(scenario):
                raise InputError(
                    f"{name}: {[*changed.overrides][-1]}: changes what this scenario is about. The verdict"
                    f" takes changes to numbers, dice and rulings. For others, use sim run {name}."
                )
            else:
                self.scenarios[name] = changed
        if len(complaints) == len(self.scenarios):
            # The scenario that knows the path has the most to say about the value.
            raise min(complaints, key=lambda error: ("unknown" in str(error) or "is a key of" in str(error)))

    def __getitem__(self, name: str) -> Scenario:
        return self.scenarios[name]

    def compare(self, name: str, variants: Changes, measures: Sequence[str], title: str = "") -> Comparison:
        scenarios = {label: self[name].variant(overrides) for label, overrides in variants.items()}
        return side_by_side(title or self[name].title, scenarios, measures, self.effort)


def _outline(scenario: Scenario) -> Any:
    """What the verdict's sentences take for granted."""
    spec = scenario.spec
    return (
        [(name, sheet.side, sheet.armor.stops) for name, sheet in spec.characters.items()],
        [(scene.name, scene.rounds, scene.cast, scene.tried) for scene in spec.story],
        [(path, cause.lethal, cause.type, cause.who) for path, cause in spec.causes()],
        list(spec.goals),
    )


def with_grace(name: str, **given: Any) -> Dict[str, Any]:
    """A character's grace from this key alone."""
    return {f"characters.{name}.{key}": given.get(key) for key in GRACE_KEYS}
