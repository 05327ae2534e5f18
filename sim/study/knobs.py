"""Every number that a designer might turn, one notch each way, and every ruling's other readings."""
import re
from typing import Any, Dict, Iterator, List, NamedTuple, Optional

from pydantic import BaseModel

from sim.core.dice import Dice
from sim.rules.burnout.schema import Build
from sim.rules.schema import Path
from sim.scenario.load import Scenario
from sim.scenario.tables import dotted
from sim.scenario.typed import DIE_SIZES

NOTCHES = {"chance": 0.1, "factor": 5, "sit_restores": 5}  # any other number moves by 1
NOT_KNOBS = ("goals", "sweep", "title", "system", "weight", "name")


class Knob(NamedTuple):
    place: Path
    path: str  # the same, as typed
    now: Any
    others: List[Any]
    ruling: bool = False
    holding: Dict[str, Any] = {}  # what must be pinned, so that only this knob turns


def knobs_of(scenario: Scenario) -> List[Knob]:
    spec: Any = scenario.spec
    knobs = list(_in_table(spec, (), scenario))
    if spec.on_the_bar:
        die = spec.rules.die
        knobs = [knob for knob in knobs if knob.path not in ("rules.cap", "rules.death_die")]
        knobs.append(
            Knob(
                ("rules", "cap"),
                "rules.cap",
                spec.rules.cap,
                _around("cap", spec.rules.cap),
                holding={"rules.death_die": die.text},
            )
        )
        knobs.append(Knob(("rules", "death_die"), "rules.death_die", die.text, _around("death_die", die)))
    for ruling in scenario.rulings:
        if ruling.key:
            knobs.append(
                Knob(
                    ("rules", ruling.key),
                    f"rules.{ruling.key}",
                    getattr(spec.rules, ruling.key).value,
                    list(ruling.others),
                    True,
                )
            )
    return knobs


def _in_table(table: Any, path: Path, scenario: Scenario) -> Iterator[Knob]:
    if isinstance(table, BaseModel):
        # What the file leaves out is no knob, except abilities: they are all 20 until someone tries another.
        keys = [
            key for key in table.__fields__ if key in table.__fields_set__ or "abilities" in (key, *path[2:3])
        ]
        entries = [
            (key, getattr(table, key)) for key in keys if key not in NOT_KNOBS and (path or key != "rounds")
        ]
    else:
        entries = list(table.items() if isinstance(table, dict) else enumerate(table))
    for key, value in entries:
        if isinstance(value, (BaseModel, dict, list)):
            yield from _in_table(value, (*path, key), scenario)
        elif _around(key, value):
            now = (
                value.low
                if isinstance(value, Dice) and value.fixed
                else value
                if isinstance(value, (int, float))
                else str(value)
            )
            yield Knob((*path, key), dotted((*path, key), scenario.table), now, _around(key, value))


def _around(key: Any, value: Any) -> List[Any]:
    if isinstance(value, Build):
        builds = [build.value for build in Build]
        return [build for place, build in enumerate(builds) if abs(place - builds.index(value)) == 1]
    if isinstance(value, Dice) and not value.fixed:
        return [text for text in (_resized(value.text, -1), _resized(value.text, 1)) if text]
    number = value.low if isinstance(value, Dice) else value
    if isinstance(number, bool) or not isinstance(number, (int, float)):
        return []
    notch = NOTCHES.get(key, 1)
    return [round(number - notch, 9), round(number + notch, 9)]


def _resized(text: str, way: int) -> Optional[str]:
    """The same dice, with the first die one size smaller or larger."""
    die = re.search(r"d(\d+)", text)
    assert die
    sizes = [size for size in DIE_SIZES[::way] if (size - int(die[1])) * way > 0]
    return f"{text[:die.start(1)]}{sizes[0]}{text[die.end(1):]}" if sizes else None
