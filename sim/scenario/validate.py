"""Check a raw table against its game, and find all its mistakes in one go."""
import difflib
from itertools import chain
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

from pydantic import ValidationError

from sim.core.errors import InputError, quoted, suggest
from sim.rules.fields import letters_of
from sim.rules.problems import Problem, shared_problems
from sim.rules.schema import Path, Spec
from sim.rules.systems import SYSTEMS, System
from sim.scenario.paths import put, table_at, unknown_key
from sim.scenario.tables import MOST_ENTRIES, plain

MOST_PROBLEMS = 50
# Without one of these keys, the names that it gave would look misspelt in those that use them.
USED_BY = {
    **dict.fromkeys(("side", "characters"), ("side", "who", "cast")),
    **dict.fromkeys(("source", "type", "wounds", "attack", "weapon"), ("heals", "stops")),
    **dict.fromkeys(("tags", "when"), ("tags", "when")),
    "events": ("events", "draw", "heals"),
    "name": (),
}
WRONG_SHAPE = {
    "type_error.dict": "must be a table of keys. Write it like { key = value }, or under its own [heading].",
    "type_error.list": "must be a list. Start each scene with [[scenes]], in double brackets.",
}

Checks = Callable[[Spec], Iterator[Problem]]


class Fault(NamedTuple):
    problem: Problem
    culprit: Path  # what to take out of the table to be rid of it


def system_of(table: Dict[str, Any]) -> System:
    if "system" not in table:
        strays = difflib.get_close_matches("system", table, n=1)
        found = f" There is a key {quoted(strays[0])}." if strays else ""
        raise InputError(f'system: is missing.{found} Start the file with system = "burnout" or "burn-up".')
    given = table["system"] if isinstance(table["system"], str) else quoted(table["system"])
    for name, system in SYSTEMS.items():
        if letters_of(given).removeprefix("the") in (
            letters_of(name),
            letters_of(system.title).removeprefix("the"),
        ):
            return system
    raise InputError(f"system: unknown game {quoted(given)}. {suggest(given, SYSTEMS)}")


def validate(
    table: Dict[str, Any], system: System, more_checks: Checks
) -> Tuple[Optional[Spec], List[Problem]]:
    """A table with mistakes is checked again without them, so that they hide no others."""
    spec, faults = _parse(table, system)
    problems = [fault.problem for fault in faults]
    removed: List[Path] = []
    rest = plain(table) if faults else table
    while faults and len(removed) < MOST_PROBLEMS:
        for _, culprit in faults:
            removed.append(culprit)
            put(rest, culprit, {} if len(culprit) == 2 and culprit[0] in MOST_ENTRIES else None)
        spec, faults = _parse(rest, system)
    if spec is not None:
        across = chain(shared_problems(spec), system.problems(spec), more_checks(spec))
        for problem in across:
            if not any(_follows(problem, path) for path in removed):
                problems.append(problem)
            if problem.fatal and len(problems) >= MOST_PROBLEMS:
                break
    return spec, problems


def _follows(problem: Problem, removed: Path) -> bool:
    """Whether this may be only the echo of a key that was taken out."""
    key, path = str(removed[-1]), problem.path
    if removed == ("rules", "wounds") or removed[:1] == path:
        return True
    if removed[:2] == path[:2] and (len(removed) <= 2 or key in problem.message):
        return True
    if key in ("rounds", "scenes") and path[0] == "goals":
        return True
    about_names = key in USED_BY and ("unknown" in problem.message or "nearly" in problem.message)
    return about_names and (path[0] in ("goals", "sweep") or path[-1] in USED_BY[key])


def _parse(table: Dict[str, Any], system: System) -> Tuple[Optional[Spec], List[Fault]]:
    try:
        return system.spec.parse_obj(table), []
    except ValidationError as error:
        return None, [_fault(one, system) for one in error.errors()[:MOST_PROBLEMS]]


def _fault(error: Dict[str, Any], system: System) -> Fault:
    path, kind = tuple(error["loc"]), error["type"]
    if kind == "value_error.extra":
        return Fault(Problem(path[:-1], unknown_key(path, system.spec)), path)
    if kind == "value_error.missing" or path[-1] == "__key__":
        message = error["msg"] if path[-1] == "__key__" else _missing(path, system)
        return Fault(Problem(path[:-1], message), path[:-1])
    return Fault(Problem(path, WRONG_SHAPE.get(kind, error["msg"])), path)


def _missing(path: Path, system: System) -> str:
    table: Any = table_at(path[:-1], system.spec)
    return f"needs {path[-1]}. Add it. {table.__fields__[path[-1]].field_info.description}"
