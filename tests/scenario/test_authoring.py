import json
from pathlib import Path

import jsonschema
import pytest
import tomli

import sim
from tests.helpers import ROOT


@pytest.mark.parametrize("system", ["burnout", "Burn Up"])
def test_a_starter_meets_its_own_goals_and_is_never_replaced(system):
    path = sim.new("mine", system)
    assert set(sim.check(path, runs=20_000).statuses.values()) == {"met"} and not sim.load(path).notes
    path.write_text("my work")
    with pytest.raises(sim.InputError, match="already there"):
        sim.new("mine.toml")
    assert Path("mine.toml").read_text() == "my work"


def test_the_shipped_schema_is_fresh():
    """If not: sim schema > scenarios/schema.json"""
    assert json.loads((ROOT / "scenarios/schema.json").read_text()) == json.loads(
        json.dumps(sim.json_schema())
    )


def test_the_schema_passes_good_files_and_catches_bad_keys():
    validator = jsonschema.Draft7Validator(sim.json_schema())
    for path in [*sim.shipped().values(), *(ROOT / "tests/rules/cases").glob("*.toml")]:
        validator.validate(tomli.loads(path.read_text(encoding="utf-8")))
    for name in ("misspelt-key", "other-games-key", "age-out-of-range", "chance-over-one"):
        assert not validator.is_valid(
            tomli.loads((ROOT / f"tests/scenario/bad-input/{name}.toml").read_text())
        )
