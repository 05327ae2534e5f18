"""Any input gives a value or the product's own error, never another exception."""
import copy
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim.scenario.conditions import read_condition
from tests.generated import generate

ADVENTURE = sim.load("adventure")
WORDS = (
    "characters pip kids scenes hiding events bite rules cap attack wounds sweep goals linked dead wins"
    ' rounds @ . " 3 10% <= = ± , .. : & { } [ ] d6 none'.split()
)
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8).flatmap(
    lambda words: st.sampled_from(["".join(words), ".".join(words)])
)
scalars = st.booleans() | st.integers(-3, 25) | st.integers() | st.floats() | st.dates() | texts
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def places(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, (dict, list)):
            yield from places(value)


@settings(max_examples=400)
@given(st.integers(0, 20), st.lists(st.tuples(st.integers(0, 999), anything), min_size=1, max_size=3))
def test_the_loader(seed, changes):
    table = {**copy.deepcopy(generate(seed)), "goals": {"g": "c0.dead<=1"}, "sweep": {"scenes.1.rounds": [1]}}
    for number, value in changes:
        holder, key = list(places(table))[number % len(list(places(table)))]
        holder[key] = value
    with suppress(sim.InputError):
        assert sim.load(table).game().rounds >= 1


@settings(max_examples=200)
@given(st.integers(0, 1500), st.integers(0, 30), st.binary(max_size=4) | texts.map(str.encode))
def test_a_damaged_file(start, length, patch):
    content = sim.shipped()["adventure"].read_bytes()
    Path("damaged.toml").write_bytes(content[:start] + patch + content[start + length :])
    with suppress(sim.InputError):
        assert sim.load("damaged.toml").spec.characters


@settings(max_examples=300)
@given(texts, texts)
def test_paths_and_values(path, value):
    with suppress(sim.InputError):
        assert sim.load(ADVENTURE, [f"{path}={value}"]).overrides
    with suppress(sim.InputError):
        assert all(axis.values for axis in ADVENTURE.axes(f"rules.cap={value}"))


@settings(max_examples=300)
@given(texts, st.sampled_from(["", "<=", "="]), texts)
def test_targets(measure, sign, goal):
    for text in (f"{measure}{sign}{goal}", f"pip.dead{sign}{goal}", f"pip.{measure}<=1"):
        with suppress(sim.InputError):
            assert read_condition(text, ADVENTURE.spec).goal >= 0
