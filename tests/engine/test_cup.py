import numpy as np
import pytest
from scipy.stats import chisquare

import sim
from sim.core.dice import weighted
from sim.engine.cup import Cup

SIZE = 400_000
UNLIKELY = 1e-4


def fits(indexes, chances):
    seen = np.bincount(indexes, minlength=len(chances))
    assert len(seen) == len(chances) and not seen[chances == 0].any()
    common = chances * len(indexes) >= 10
    observed, expected = seen[common], chances[common] * len(indexes)
    if chances[~common].sum() * len(indexes) > 1:
        observed, expected = np.append(observed, seen[~common].sum()), np.append(
            expected, len(indexes) - expected.sum()
        )
    return chisquare(observed, expected * observed.sum() / expected.sum()).pvalue > UNLIKELY


@pytest.mark.parametrize(
    "text",
    "d2 d3 d4 d6 d8 d10 d12 d20 d60 d100 d128 d129 d256 d9999 2d6+1 7-d6 d6+d8-3 4d6kh3 2d20kl1 d6! 10d10"
    " d100!".split(),
)
def test_every_kind_of_dice_fits_its_distribution(text):
    dice = sim.dice(text)
    assert fits(Cup(1, 0).roll(dice, SIZE, np.dtype("i4")) - dice.low, dice.chances)


@pytest.mark.parametrize("weights", [[2, 1], [0.123456789, 0.876543211], [1, 1, 1], [5e-5, 1], [3, 0.5, 7]])
def test_weighted_dice_fit(weights):
    dice = weighted(weights)
    assert fits(Cup(2, 0).roll(dice, SIZE, np.dtype("i1")) - 1, dice.chances)


@pytest.mark.parametrize("most", [2, 4, 6, 7, 40, 200])
def test_a_pick_is_even_whatever_each_row_has_to_pick_from(most):
    counts = np.resize(np.array([0, most - 1, most], np.int16), SIZE)
    picks = Cup(3, 0).below(counts, most, SIZE, np.dtype("i2"))
    assert not picks[counts == 0].any()
    for count in {most - 1, most} - {1}:
        assert fits(picks[counts == count], np.full(count, 1 / count))


@pytest.mark.parametrize("sides", [2, 6, 20])
def test_dice_cut_from_one_word_are_independent(sides):
    digits = Cup(4, 0)._make_even(sides, 6 * SIZE).astype(int)
    per_word = {2: 16, 6: 4, 20: 3}[sides]
    first, second, *_ = digits.reshape(per_word, -1)
    assert fits(first * sides + second, np.full(sides ** 2, sides ** -2.0))
