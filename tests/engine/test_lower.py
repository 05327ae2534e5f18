"""Compiled arithmetic against Python's own integers, around the edges where narrow ones would wrap."""
import operator
import random

import numpy as np
import pytest

from sim.core import value
from sim.engine.kernel import Rows
from sim.engine.lower import DTYPES, lower, width

EDGES = [-40_000, -32_768, -129, -128, -3, 0, 1, 5, 100, 127, 128, 32_767, 32_768]
OPERATIONS = [
    (operator.add, operator.add),
    (operator.sub, operator.sub),
    (value.minimum, min),
    (value.maximum, max),
    (operator.lt, operator.lt),
    (operator.le, operator.le),
    (operator.eq, operator.eq),
    (lambda a, b: a * (b > 2), lambda a, b: a * (b > 2)),
    (lambda a, b: a * 3 // 7 + b // 2, lambda a, b: a * 3 // 7 + b // 2),
    (lambda a, b: value.where(~(a > 0) | (b < 9), a, b), lambda a, b: a if a <= 0 or b < 9 else b),
]


@pytest.mark.parametrize("seed", range(150))
def test_nothing_wraps(seed):
    rng = random.Random(seed)
    known, rows, numbers = [], Rows(40, {}), {}
    for number in range(3):
        low, high = sorted(rng.sample(EDGES, 2))
        truth = [rng.choice([low, high, rng.randint(low, high)]) for _ in range(rows.size)]
        known.append((value.column(low, high), truth))
        numbers[known[-1][0]], rows.columns[number] = number, np.array(truth, DTYPES[width(low, high)])
    constant = rng.choice(EDGES)
    known.append((value.as_value(constant), [constant] * rows.size))
    for _ in range(12):
        (recorded, plain), (a, xs), (b, ys) = rng.choice(OPERATIONS), rng.choice(known), rng.choice(known)
        known.append((recorded(a, b), [int(plain(x, y)) for x, y in zip(xs, ys)]))
    writes = {}
    for result, truth in known[-3:]:
        assert result.low <= min(truth) and max(truth) <= result.high
        target = value.column(min(truth), max(truth) + 1)
        numbers[target], writes[target] = len(numbers), value.within(result, target.low, target.high)
    lower(writes, [], numbers).run(None, rows)
    assert [rows.columns[number].tolist() for number in range(6)] == [
        truth for _, truth in known[:3] + known[-3:]
    ]


def test_a_value_refuses_to_be_an_if():
    with pytest.raises(TypeError, match="row to row"):
        bool(value.column(0, 1))
