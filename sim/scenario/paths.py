"""Paths such as `characters.kid.age`: where they lead, and putting a value there."""
import re
from typing import Any, Dict, List, NamedTuple, Optional, Tuple, Type

from pydantic import BaseModel
from pydantic.fields import SHAPE_LIST, SHAPE_SINGLETON, ModelField

from sim.core import limits
from sim.core.errors import InputError, quoted, suggest
from sim.rules.fields import tidy_name
from sim.rules.schema import Path
from sim.rules.systems import SYSTEMS
from sim.scenario.tables import SPELLINGS, scene_name

_WORD = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)')\s*(?:\.|\Z)|([^.]*)(?:\.|\Z)""")
OPEN_TABLES = ("wounds", "draw", "goals", "sweep")  # an override may add an entry to these


class Place(NamedTuple):
    path: Path
    kind: Any  # the type of the value there


def is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def resolve(text: str, table: Dict[str, Any], model: Type[BaseModel]) -> Place:
    """Names are matched against those in the table, so one with a dot in it needs no quotes."""
    if not text.strip() or text.strip().endswith(".") or len(text) > 5 * limits.TEXT_LENGTH:
        raise InputError("is not a path. Write it like rules.cap or characters.kid.age.")
    words = ["".join(groups) for groups in _WORD.findall(text)[:-1]]
    path: Path = ()
    kind: Any = model
    here: Any = table
    while words:
        if not is_table(kind):
            raise InputError(
                f"{path[-1]} is a single value, with no {quoted(words[0])} inside it. End the path there."
            )
        word = words.pop(0).strip()
        field = kind.__fields__.get(SPELLINGS.get(word, word))
        if field is None:
            holders = [key for key in ("characters", "events") if not path and word in _names_in(table, key)]
            if holders:
                raise InputError(f"a path starts with its table. Did you mean {holders[0]}.{text.strip()}?")
            raise InputError(unknown_key((*path, word), model))
        path, kind = (*path, field.name), field.type_
        here = here.get(field.name) if isinstance(here, dict) else None
        if field.shape != SHAPE_SINGLETON:
            if not words:
                return Place(path, dict)
            entry, words = _entry(field, here, words)
            path, here = (*path, entry), None if field.name in OPEN_TABLES else here[entry]
    return Place(path, kind)


def _names_in(table: Dict[str, Any], key: str) -> List[str]:
    return list(table[key]) if isinstance(table.get(key), dict) else []


def _entry(field: ModelField, entries: Any, words: List[str]) -> Tuple[Any, List[str]]:
    if field.name in OPEN_TABLES:
        return tidy_name(".".join(words)), []
    keys: List[Tuple[str, Any]] = []
    if field.shape == SHAPE_LIST and isinstance(entries, list):
        keys = [(scene_name(scene, position), position) for position, scene in enumerate(entries)]
    elif field.shape != SHAPE_LIST and isinstance(entries, dict):
        keys = [(name, name) for name in entries]
    for length in range(len(words), 0, -1):
        wanted = tidy_name(".".join(words[:length]))
        found = [key for name, key in keys if name == wanted]
        if found[1:]:
            raise InputError(f"{len(found)} scenes are named {quoted(wanted)}. Give each its own name.")
        if found:
            return found[0], words[length:]
    raise InputError(f"unknown {field.name[:-1]} {quoted(words[0])}. {suggest(words[0], dict(keys))}")


def table_at(path: Path, model: Any) -> Optional[Type[BaseModel]]:
    """The model that checks the table at this path, if the game has one there."""
    keys = iter(path)
    for key in keys:
        field = model.__fields__.get(key)
        if field is None or not is_table(field.type_):
            return None
        if field.shape != SHAPE_SINGLETON:
            next(keys, None)
        model = field.type_
    return model


def unknown_key(path: Path, model: Type[BaseModel]) -> str:
    key, here = str(path[-1]), table_at(path[:-1], model)
    for name, system in SYSTEMS.items():
        there = table_at(path[:-1], system.spec)
        if there and key in there.__fields__:
            return f"{quoted(key)} is a key of {system.title}. Remove it, or set system = {quoted(name)}."
    assert here
    for field in here.__fields__.values():
        if is_table(field.type_) and key in field.type_.__fields__ and field.shape == SHAPE_SINGLETON:
            return f"unknown key {quoted(key)}. Did you mean {field.name}.{key}?"
    if path[:-1] and key in model.__fields__:
        return f"unknown key {quoted(key)}. For the whole scenario's, move it above the file's first [table]."
    advice = suggest(key, here.__fields__)
    dotted_name = len(path) == 3 and path[0] != "scenes" and not advice.startswith("Did")
    return f"unknown key {quoted(key)}. {advice}" + " A name with a dot in it needs quotes." * dotted_name


def put(table: Dict[str, Any], path: Path, value: Any) -> None:
    """None removes the key."""
    here: Any = table
    for key in path[:-1]:
        inner = here[key] if isinstance(key, int) else here.get(key)
        if key == "tactic" and isinstance(inner, str):
            inner = {"preset": inner}
        if inner is None and value is None:
            return
        if not isinstance(inner, (dict, list) if key == "scenes" else dict):
            inner = {}
        here[key] = inner
        here = inner
    if value is not None:
        here[path[-1]] = value
    elif isinstance(here, list) or path[-1] in here:
        del here[path[-1]]
