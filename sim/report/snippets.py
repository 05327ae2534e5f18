"""TOML for a designer to paste."""
import json
import re
from typing import Any, Dict, List

from sim.scenario.load import Scenario
from sim.scenario.paths import resolve
from sim.scenario.tables import dotted


def toml_lines(scenario: Scenario, overrides: Dict[str, Any]) -> List[str]:
    """Whole tables, so that pasting one over its old self loses no key."""
    table = scenario.variant(overrides).table
    paths = [resolve(text, scenario.table, type(scenario.spec)).path for text in overrides]
    places = dict.fromkeys(path[:1] if path[0] == "rules" else path[:2] for path in paths)
    lone, tables = [], []  # a lone key must come before the first heading
    for place in places:
        found: Any = table
        for key in place:
            entries: Any = dict(enumerate(found)) if isinstance(found, list) else found or {}
            found = entries.get(key)
        if isinstance(found, dict):
            heading = "[[scenes]]" if place[0] == "scenes" else f"[{'.'.join(map(_key, place))}]"
            tables += [heading, *(f"{_key(key)} = {toml_value(value)}" for key, value in found.items()), ""]
        else:
            name = dotted(place, scenario.table)
            lone += [
                f"# remove {name}"
                if found is None
                else f"{name} = {toml_value(found)}  # at the top of the file"
            ]
    return lone + tables[:-1]


def _key(key: Any) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", str(key)) else toml_value(key)


def toml_value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {toml_value(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False, default=str)
