"""burnout-sim: a balance simulator for tabletop game designers. docs/api.md describes these names."""
from importlib import import_module
from typing import TYPE_CHECKING, Any, List

if TYPE_CHECKING:
    from sim.api import *  # noqa: F401, F403

__version__ = "0.1.0"

__all__ = [
    *("load", "shipped", "new", "json_schema", "dice", "Scenario", "InputError", "TooLarge"),
    *("run", "trace", "compare", "sensitivity", "check", "tune", "verdict", "Result", "Estimate"),
    *("sweep", "forecast", "open_sweep", "tactics", "perfect_play", "Situation"),
    *("text", "chart", "charts", "save"),
]


def __getattr__(name: str) -> Any:
    """Nothing is imported until it is needed, so that `sim --help` is quick."""
    if name in __all__:
        return getattr(import_module("sim.api"), name)
    raise AttributeError(f"module 'sim' has no attribute {name!r}")


def __dir__() -> List[str]:
    return sorted(__all__)
