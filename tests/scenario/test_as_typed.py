"""A file as people really save or type it gives the same result as a clean one."""
import os
import unicodedata
from pathlib import Path

import numpy as np
import pytest

import sim
from tests.helpers import burnout, command, exact

CLEAN = """system = "burn-up"
rounds = 4
[rules]
wounds = "burnout"
cap = 20
[characters.kid]
build = "strong"
armor = { factor = 50, stops = ["bullet"] }
[events.shot]
exhaustion = "d8"
lethal = true
type = "bullet"
chance = 0.5
[events.stab]
exhaustion = "d6"
lethal = true
[sweep]
"rules.cap" = [20, 30]
"""


def meaning(content, name="file.toml"):
    Path(name).write_bytes(content.encode())
    scenario = sim.load(name)
    return exact(scenario).to_json()["characters"], scenario.axes()


@pytest.mark.parametrize(
    "clean, typed",
    [
        ("system", "\ufeffsystem"),
        ("\n", "\r\n"),
        ('"d8"', '" 1D8 "'),
        ('"strong"', '"Strong"'),
        ('"burn-up"', '"Burn Up"'),
        ("armor", "armour"),
        ("0.5", '"50%"'),
        ("0.5", '"1/2"'),
        ("factor = 50", 'factor = "50 %"'),
        ("cap = 20", "cap = 20.0"),
        ("cap = 20", 'cap = "20"'),
        ('["bullet"]', '"bullet"'),
        ('"rules.cap"', "rules.cap"),
        ("[20, 30]", '"20..30:10"'),
        ("lethal = true", 'lethal = "Yes"'),
    ],
)
def test_the_same_as_a_clean_file(clean, typed):
    assert clean in CLEAN
    assert meaning(CLEAN.replace(clean, typed), "with spaces é.toml") == meaning(CLEAN)


def test_a_mixed_array():
    Path("mixed.toml").write_text(CLEAN + '"events.stab.exhaustion" = [4, "d6", "2d4"]')
    assert sim.load("mixed.toml").axes()[1].values == [(4,), ("d6",), ("2d4",)]


def test_numpy_numbers_from_python():
    scenario = sim.load(
        "knife",
        {
            "rules.cap": np.int8(100),
            "rules.stages": np.array([1, 2, 3]),
            "events.stab.chance": np.float32(0.1),
        },
    )
    assert (scenario.spec.rules.cap, scenario.spec.rules.stages, scenario.spec.events["stab"].chance) == (
        100,
        (1, 2, 3),
        0.1,
    )
    assert sim.run(scenario, runs=np.int64(10), seed=np.uint8(3), jobs=np.int32(1)).runs == 10
    assert sim.load("knife").axes({"rules.cap": np.arange(20, 22)})[0].values == [(20,), (21,)]


@pytest.mark.parametrize("name", ["old man", "Dr. Who", "Zoë", "小明", "a.age", "x@1", "a<=b", "7"])
def test_any_name_can_be_set_measured_and_targeted(name):
    decomposed = unicodedata.normalize("NFD", name)
    base = burnout({name: {}, "a": {}}, rounds=3, events={"stab": {"exhaustion": "d6", "lethal": True}})
    scenario = sim.load(base, [f'characters."{decomposed}".age=7'])
    assert sim.load(base, {f"characters.{name}.age": 7}).spec == scenario.spec
    assert exact(scenario).measure(f"{decomposed}.dead@3") == pytest.approx(0.3802, abs=5e-5)
    assert sim.check(sim.load(scenario, {"goals.g": f"{name}.dead <= 39%"})).statuses == {"g": "met"}


@pytest.mark.parametrize(
    "text, place, value",
    [
        ("rules.cap=100", ("rules", "cap"), 100),
        (" events.stab.exhaustion = d8 ", ("events", "stab", "exhaustion"), "d8"),
        ("events.stab.lethal=False", ("events", "stab", "lethal"), False),
        (
            "characters.cop.armour.stops=bullet, knife",
            ("characters", "cop", "armor", "stops"),
            ["bullet", "knife"],
        ),
        (
            "characters.cop.armor.stops=[bullet,knife]",
            ("characters", "cop", "armor", "stops"),
            ["bullet", "knife"],
        ),
        ("scenes.gunfire.rounds=5", ("scenes", 0, "rounds"), 5),
        ("title=007, again", ("title",), "007, again"),
        ("characters.cop.wounds.bad knee=d4", ("characters", "cop", "wounds", "bad knee"), "d4"),
        ('characters.cop.armor={stops="knife"}', ("characters", "cop", "armor"), {"stops": "knife"}),
        ("characters.cop.armor=none", ("characters", "cop"), {}),
    ],
)
def test_overrides_need_no_quotes(text, place, value):
    found = sim.load("vest", [text]).table
    for key in place:
        found = found[key]
    assert found == value


def test_a_table_of_overrides_leaves_the_other_keys_alone():
    spec = sim.load("party", {"rules": {"cap": 100}, "characters": {"kid": {"attack": {"bonus": 2}}}}).spec
    assert (spec.rules.cap, spec.rules.initiative, list(spec.characters)) == (100, "listed", ["kid", "ghoul"])
    assert spec.characters["kid"].attack.exhaustion == sim.dice("d6")


def test_one_key_of_a_preset_can_be_overridden():
    tactic = sim.load("burn-up-duel", ["characters.red.tactic.boost=3"]).spec.characters["red"].tactic
    assert (tactic.boost.text, tactic.dodge.text) == ("3", "d8")


@pytest.mark.parametrize(
    "text, values",
    [
        ("d4,D6, 3", ["d4", "D6", 3]),
        ("7..9", [7, 8, 9]),
        ("0..12:5", [0, 5, 10]),
        ("3..1", [3, 2, 1]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("10%..30%:10%", ["10%", "20%", "30%"]),
        ("d6..d12", ["d6", "d8", "d10", "d12"]),
        ("1,5..6,1", [1, 5, 6]),
    ],
)
def test_values_of_an_axis(text, values):
    (axis,) = sim.load("knife").axes(f"events.stab.exhaustion={text}")
    assert [value for value, in axis.values] == values


def test_linked_axes_in_text_and_in_a_table():
    knife = sim.load("knife")
    (axis,) = knife.axes("rules.cap=20,100 & rules.death_die=d20,d100")
    assert axis.values == [(20, "d20"), (100, "d100")]
    assert knife.axes({"linked": {"rules.cap": [20, 100], "rules": {"death_die": ["d20", "d100"]}}}) == [axis]


def test_any_locale():
    Path("zoe.toml").write_text(CLEAN.replace("characters.kid", 'characters."Zoë 小明"'), encoding="utf-8")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = command("run", "zoe.toml", "--runs", 100, env=ascii_only)
    assert done.returncode == 0, done.stderr
    assert "Zoë 小明" in Path("results/zoe/survival.csv").read_text(encoding="utf-8")
