"""The Scenario, and the one way to make one."""
import os
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Dict, Iterator, List, Mapping, Optional, Sequence, Tuple, Union

from sim.core.errors import InputError, blaming, quoted
from sim.core.game import Game
from sim.rules.encounter import build_game
from sim.rules.problems import Problem
from sim.rules.rulings import Ruling, shared_rulings
from sim.rules.schema import Path, Spec
from sim.rules.systems import System
from sim.scenario.axes import Axis, Vary, read_axes, split_assignment
from sim.scenario.conditions import Condition, measures_of, read_conditions, read_goals
from sim.scenario.files import find, read_table
from sim.scenario.measures import Measure, PastTheEnd, read_measure, usual_measures
from sim.scenario.paths import Place, is_table, put, resolve
from sim.scenario.tables import check_sizes, dotted, leaves, plain
from sim.scenario.typed import typed_value
from sim.scenario.validate import MOST_PROBLEMS, system_of, validate

MERGED = ("rules", "characters", "events", "goals")

Overrides = Union[Mapping[Any, Any], Sequence[str], None]  # values by path, or texts like "rules.cap=100"


@dataclass(frozen=True)
class Scenario:
    origin: str  # the path or name as given
    name: str
    overrides: Dict[str, Any]
    table: Dict[str, Any] = field(repr=False)  # with the overrides in it
    system: System = field(repr=False)
    spec: Spec = field(repr=False)
    notes: List[str] = field(repr=False)  # on what is legal but can have no effect

    @property
    def title(self) -> str:
        return self.spec.title or self.name

    @property
    def rulings(self) -> List[Ruling]:
        return [*shared_rulings(self.spec), *self.system.rulings(self.spec)]

    @property
    def goals(self) -> Dict[str, List[Condition]]:
        return read_goals(self.spec.goals, self.spec)

    def every_goal(self) -> Dict[str, List[Condition]]:
        """For a study of the goals themselves, which must not pass over any."""
        with blaming(f"{self.origin}: goals"):
            return {name: read_conditions(given, self.spec) for name, given in self.spec.goals.items()}

    @property
    def usual_measures(self) -> List[str]:
        """Those of the goals come first."""
        wanted = [measure.name for measure in measures_of(self.goals)]
        return list(dict.fromkeys(wanted + usual_measures(self.spec)))

    def assumptions(self) -> Dict[str, Any]:
        """For JSON: what every figure from this scenario rests on."""
        rulings = [{"mark": mark, "text": text, "key": key} for mark, text, key, _ in self.rulings]
        return {"overrides": self.overrides, "rulings": rulings, "notes": self.notes}

    def game(self, narrated: bool = False) -> Game:
        return build_game(self.spec, self.system.ruleset, narrated)

    def measure(self, text: str) -> Measure:
        with blaming(self.origin):
            return read_measure(text, self.spec)

    def axes(self, vary: Optional[Vary] = None) -> List[Axis]:
        """By default the file's [sweep], less any axis that an override has pinned."""

        def place(path: str) -> Optional[Path]:
            with suppress(InputError):
                return resolve(path, self.table, type(self.spec)).path
            return None

        pinned = set(map(place, self.overrides))
        with blaming(self.origin):
            axes = read_axes(vary or self.spec.sweep, self.table, self.spec)
            clashes = [path for axis in axes for path in axis.paths if place(path) in pinned]
            if vary and clashes:
                raise InputError(f"{clashes[0]}: is both set and varied. Keep one.")
        return [axis for axis in axes if not set(axis.paths) & set(clashes)]

    def variant(self, overrides: Overrides) -> "Scenario":
        """The same with overrides, but without [sweep] and [goals], which a variant need not fit."""
        table = {key: value for key, value in self.table.items() if key not in ("sweep", "goals")}
        return _checked(self.origin, self.name, table, self.overrides, overrides)


Source = Union[Scenario, Mapping[str, Any], str, "os.PathLike[str]"]


def load(source: Source, overrides: Overrides = None) -> Scenario:
    """Read a path, a shipped scenario's name or a dict; apply overrides; check it all."""
    if isinstance(source, Scenario):
        return (
            _checked(source.origin, source.name, source.table, source.overrides, overrides)
            if overrides
            else source
        )
    if isinstance(source, Mapping):
        return _checked("scenario", "scenario", source, {}, overrides)
    if not isinstance(source, (str, os.PathLike)):
        raise InputError(f"{quoted(source)} is not a scenario. Give a path, a shipped name or a dict.")
    origin = os.fspath(source)
    path = find(origin)
    return _checked(origin, path.stem, read_table(path, origin), {}, overrides)


def _checked(
    origin: str, name: str, given: Mapping[str, Any], earlier: Dict[str, Any], overrides: Overrides
) -> Scenario:
    with blaming(origin):
        table = plain(given)
        applied, mistakes = dict(earlier), []
        for path, value, typed in _each_override(overrides):
            try:
                text = path if isinstance(path, str) else dotted(path, table)
                with blaming(text):
                    applied[text] = _override(table, path, value, typed)
            except InputError as error:
                mistakes.append(str(error))
        check_sizes(table)
        system = system_of(table)
        shortened = any(path.endswith("rounds") or path.startswith("scenes") for path in applied)
        spec, problems = validate(table, system, lambda spec: _study_problems(spec, table, shortened))
        lines = {
            ": ".join(filter(None, [dotted(problem.path, table), problem.message])): problem.fatal
            for problem in problems
        }
        mistakes += [line for line, fatal in lines.items() if fatal]
        if mistakes or spec is None:
            raise InputError("\n".join(mistakes[:MOST_PROBLEMS]))
    return Scenario(origin, name, applied, table, system, spec, list(lines))


def _each_override(overrides: Overrides) -> List[Tuple[Union[str, Path], Any, bool]]:
    if hasattr(overrides, "items"):
        # {"rules": {"cap": 100}} changes the cap, and leaves the other rules be.
        pairs = [
            pair
            for path, value in overrides.items()  # type: ignore
            for pair in (leaves(path, value) if path in MERGED else [(path, value)])
        ]
        return [(path if isinstance(path, tuple) else str(path), value, False) for path, value in pairs]
    texts = [overrides] if isinstance(overrides, str) else overrides or []
    return [(*split_assignment(str(text), "PATH=VALUE, such as rules.cap=100"), True) for text in texts]


def _override(table: Dict[str, Any], path: Union[str, Path], value: Any, typed: bool) -> Any:
    place = resolve(path, table, system_of(table).spec) if isinstance(path, str) else Place(path, None)
    value = plain(typed_value(value, place.kind) if typed else value, place.path)
    if isinstance(value, dict) and is_table(place.kind) and len(place.path) <= 2:
        for inner, leaf in leaves(str(path), value) if value else ():
            _override(table, inner, leaf, typed=False)
        return value
    put(table, place.path, plain(value, place.path))  # a copy, which later overrides may change
    return value


def _study_problems(spec: Spec, table: Dict[str, Any], shortened: bool) -> Iterator[Problem]:
    if not spec.characters:
        return
    for name, given in spec.goals.items():
        try:
            read_conditions(given, spec)
        except InputError as error:
            yield Problem(
                ("goals", name), str(error), fatal=not (shortened and isinstance(error, PastTheEnd))
            )
    try:
        read_axes(spec.sweep, table, spec)
    except InputError as error:
        yield Problem(("sweep",), str(error))
