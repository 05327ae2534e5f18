"""The raw table of a scenario: one spelling for each key, plain types, and sizes within the limits."""
from datetime import date, time
from decimal import Decimal
from fractions import Fraction
from typing import Any, Dict, Iterator, List, Mapping, Tuple

import numpy as np

from sim.core import limits
from sim.core.dice import Dice
from sim.core.errors import InputError, quoted
from sim.rules.fields import letters_of, tidy_name
from sim.rules.schema import Path

SPELLINGS = {"armour": "armor"}
MOST_ENTRIES = {"characters": limits.CHARACTERS, "events": limits.EVENTS, "scenes": limits.SCENES}


def plain(value: Any, path: Path = ()) -> Any:
    """A deep copy in dicts, lists and Python's own numbers."""
    if len(path) > limits.NESTING:
        raise InputError(f"{path[0]}: is nested more than {limits.NESTING} deep. Flatten it.")
    if isinstance(value, (np.floating, Decimal)):
        value = float(str(value))  # through text, so that float32(0.1) stays 0.1
    elif hasattr(value, "tolist"):  # from numpy or pandas
        value = value.tolist()
    elif isinstance(value, (Dice, Fraction, date, time)):
        value = str(value)
    if isinstance(value, range) and len(value[: limits.CELLS + 1]) > limits.CELLS:
        raise InputError(f"{dotted(path)}: has more than {limits.CELLS:,} values. Use fewer.")
    if isinstance(value, (list, tuple, range)):
        return [plain(item, (*path, number)) for number, item in enumerate(value)]
    if not isinstance(value, Mapping):
        return value
    table: Dict[str, Any] = {}
    for given, item in value.items():
        key = tidy_name(given) if isinstance(given, str) else quoted(given)
        key = SPELLINGS.get(key, key) if len(path) == 2 and path[0] == "characters" else key
        if key in table:
            raise InputError(f"{dotted((*path, key))}: is given twice, in two spellings. Keep one.")
        if item is not None:
            table[key] = plain(item, (*path, key))
    return table


def leaves(path: str, value: Any) -> Iterator[Tuple[str, Any]]:
    """Tables within tables, as TOML reads a dotted key, spelled out as paths."""
    if isinstance(value, Mapping) and value:
        for key, inner in value.items():
            yield from leaves(f"{path}.{key}", inner)
    else:
        yield path, value


def check_sizes(table: Dict[str, Any]) -> None:
    for key, most in MOST_ENTRIES.items():
        if isinstance(table.get(key), (dict, list)) and len(table[key]) > most:
            raise InputError(f"{key}: there are {len(table[key]):,}. The most is {most}.")


def scene_name(scene: Any, position: int) -> str:
    """A scene without a name goes by its number, from 1."""
    name = scene.get("name") if isinstance(scene, dict) else None
    return tidy_name(str(name)) if isinstance(name, (str, int)) else str(position + 1)


def dotted(path: Path, table: Any = None) -> str:
    """A path as a user would type it."""
    words: List[str] = []
    for key in path:
        if isinstance(key, int):
            scenes = table.get("scenes") if table and words == ["scenes"] else None
            key = (
                scene_name(scenes[key], key)
                if isinstance(scenes, list) and key < len(scenes)
                else str(key + 1)
            )
        words.append(f'"{key}"' if "." in key or not letters_of(key) else key)
    return ".".join(words)
