"""Conditions on measures, such as `kid.dead@3 <= 10%`: a file's goals and the tuner's targets."""
import re
from contextlib import suppress
from typing import Any, Dict, List, Mapping, NamedTuple, Optional

from sim.core.errors import InputError, quoted
from sim.rules.fields import as_share
from sim.rules.schema import Spec
from sim.scenario.measures import Measure, PastTheEnd, read_measure

_CONDITION = re.compile(
    r"(?P<measure>.*[^<>=])(?P<sign><=|>=|==|=|<|>)(?P<goal>[^<>=±]+?)(?:(?:±|\+/?-)(?P<tolerance>[^<>=±]+))?"
)
SHARE_TOLERANCE = 0.01
MEAN_TOLERANCE = 0.05  # of the goal


class Condition(NamedTuple):
    text: str
    measure: Measure
    sign: str
    goal: float
    tolerance: Optional[float]  # as given, for "="

    @property
    def is_limit(self) -> bool:
        """A bare "=" only asks the tuner for the closest."""
        return self.sign != "=" or self.tolerance is not None

    @property
    def leeway(self) -> float:
        if self.tolerance is not None:
            return self.tolerance
        return SHARE_TOLERANCE if self.measure.is_share else abs(self.goal) * MEAN_TOLERANCE


def measures_of(goals: Mapping[str, List[Condition]]) -> List[Measure]:
    return [condition.measure for conditions in goals.values() for condition in conditions]


def read_goals(stated: Mapping[str, Any], spec: Spec) -> Dict[str, List[Condition]]:
    """Without those that look past the last round, as they may once an override has shortened a scenario."""
    goals = {}
    for name, given in stated.items():
        with suppress(PastTheEnd):
            goals[name] = read_conditions(given, spec)
    return goals


def read_conditions(given: Any, spec: Spec) -> List[Condition]:
    texts = given if isinstance(given, (list, tuple)) and given else [given]
    return [read_condition(text, spec) for text in texts]


def read_condition(text: Any, spec: Spec) -> Condition:
    usable = isinstance(text, str) and len(text) < 1000
    parts = _CONDITION.fullmatch(text.replace("≤", "<=").replace("≥", ">=").strip()) if usable else None
    if parts is None:
        raise InputError(
            f'{quoted(text)} is not a condition. Write it like "kid.dead@3 <= 10%", with <=, >= or =.'
        )
    measure, sign = read_measure(parts["measure"], spec), parts["sign"].replace("==", "=")
    if parts["tolerance"] and sign != "=":
        raise InputError(f"{text}: only = takes a ±. Remove it.")
    if parts["tolerance"] and ("%" in parts["tolerance"]) != ("%" in parts["goal"]):
        raise InputError(f"{text}: give the figure and its ± alike, such as 50% ± 1%.")
    tolerance = _figure(text, parts["tolerance"], measure) if parts["tolerance"] else None
    return Condition(text.strip(), measure, sign, _figure(text, parts["goal"], measure), tolerance)


def _figure(condition: str, text: str, measure: Measure) -> float:
    number = as_share(text)
    if number is None or number < 0:
        raise InputError(
            f"{condition}: {quoted(text.strip())} is not a figure. Write it like 10%, 0.1 or 12."
        )
    if measure.is_share and number > 1:
        raise InputError(f"{condition}: {measure.name} is a share. Give 0 to 1, or 0% to 100%.")
    if not measure.is_share and "%" in text:
        raise InputError(f"{condition}: {measure.name} is in {measure.unit.value}. Remove the %.")
    return float(number)
