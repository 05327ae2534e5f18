"""Variants of a scenario, and the short names that tell them apart."""
import os
from contextlib import contextmanager
from typing import Any, Dict, Iterator, List, Mapping, Sequence, Union

from sim.core.errors import InputError, quoted
from sim.scenario.load import Overrides, Scenario, Source, load
from sim.scenario.typed import REMOVE

Sources = Union[Source, Sequence[Source]]


def load_each(sources: Sources, overrides: Overrides = None) -> Dict[str, Scenario]:
    """By the shortest kind of name that tells them apart."""
    several = isinstance(sources, (list, tuple))
    scenarios = [load(source, overrides) for source in (sources if several else [sources])]  # type: ignore
    if not scenarios:
        raise InputError("no scenario was given. Name at least one.")
    for naming in (lambda s: s.name, lambda s: s.title, lambda s: os.path.splitext(s.origin)[0]):
        if len(set(map(naming, scenarios))) == len(scenarios):
            return {naming(scenario): scenario for scenario in scenarios}
    return {f"{scenario.name} {number}": scenario for number, scenario in enumerate(scenarios, 1)}


@contextmanager
def naming(overrides: Mapping[str, Any]) -> Iterator[None]:
    """A mistake found inside names the values that made it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{error}\n  (with {assignments(overrides)})") from None


def checked_variant(scenario: Scenario, overrides: Mapping[str, Any]) -> Scenario:
    with naming(overrides):
        return scenario.variant(overrides)


def shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return REMOVE if value is None else value if isinstance(value, str) else quoted(value)


def shown_together(values: Sequence[Any]) -> Any:
    """One step of an axis. A lone value stays as it is, so that a number can be plotted."""
    return values[0] if len(values) == 1 else " / ".join(map(shown, values))


def assignments(overrides: Mapping[str, Any]) -> str:
    return ", ".join(f"{path}={shown(value)}" for path, value in overrides.items())


def short_names(paths: Sequence[str]) -> Dict[str, str]:
    """The fewest last words of each path that no other shares: "cap", or "pip age" beside "ada age"."""
    words: List[List[str]] = [path.replace("_", " ").split(".") for path in paths]
    names = {}
    for path, own in zip(paths, words):
        length = next(
            n for n in range(1, len(own) + 2) if n > len(own) or sum(w[-n:] == own[-n:] for w in words) == 1
        )
        names[path] = " ".join(own[-length:])
    return names


def label(overrides: Mapping[str, Any]) -> str:
    names = short_names(list(overrides))
    return ", ".join(f"{names[path]} {shown(value)}" for path, value in overrides.items())
