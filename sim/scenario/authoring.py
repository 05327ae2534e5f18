"""Help with writing a scenario: a file to start from, and a schema for editors."""
import os
from pathlib import Path
from typing import Any, Dict, Optional

from pydantic.json import ENCODERS_BY_TYPE
from pydantic.schema import schema as describe_models

from sim.core.dice import Dice
from sim.core.errors import InputError, quoted
from sim.rules.systems import SYSTEMS
from sim.scenario.files import find
from sim.scenario.validate import system_of


def new(path: Any, system: str = "burnout", like: Optional[str] = None) -> Path:
    """Write a commented starter file, or a copy of the scenario `like`. It never replaces a file."""
    chosen = system_of({"system": system})
    name = next(name for name, known in SYSTEMS.items() if known is chosen)
    model = find(like) if like else Path(__file__).parent / "starters" / f"{name}.toml"
    if not Path(path).name or os.path.isdir(path):
        raise InputError(f"{quoted(str(path))} is not a file's name. Give one, such as mine.toml.")
    target = Path(path if Path(path).suffix else f"{path}.toml")
    try:
        content = model.read_bytes()
        with open(target, "xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{target}: is already there. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {error.strerror}.") from None
    return target


def json_schema() -> Dict[str, Any]:
    """From the models that check a file. It knows keys and types; `load` knows the rest."""
    specs = {name: system.spec for name, system in SYSTEMS.items()}
    ENCODERS_BY_TYPE[Dice] = str  # pydantic 1.8 has no other way to write a default
    described = describe_models(list(specs.values()), title="burnout-sim scenario")
    games = [
        {
            "if": {"properties": {"system": {"const": name}}},
            "then": {"$ref": f"#/definitions/{spec.__module__}.{spec.__name__}".replace(".", "__")},
        }
        for name, spec in specs.items()
    ]
    for definition in described["definitions"].values():
        for key in definition.get("properties", {}).values():
            key.pop("title", None)
            if not isinstance(key.get("default"), (str, int, float)):
                key.pop("default", None)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "required": ["system"],
        "properties": {"system": {"enum": list(specs)}},
        "allOf": games,
        **described,
    }
