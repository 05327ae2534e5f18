import pytest

from sim.study.estimate import Estimate, brief, difference, percent, wilson


def share(hits, runs):
    return Estimate(hits / runs, *map(float, wilson(hits / runs, runs)), runs)


@pytest.mark.parametrize("hits, runs, interval", [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_wilson_against_published_figures(hits, runs, interval):
    assert share(hits, runs)[1:3] == pytest.approx(interval, abs=5e-5)


def test_a_difference_against_newcombes_example():
    assert difference(share(56, 70), share(48, 80))[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)
    assert str(difference(share(51, 100), share(49, 100))) == "not distinguishable"


@pytest.mark.parametrize(
    "value, text",
    [
        (0, "0%"),
        (1, "100%"),
        (0.4565, "45.65%"),
        (0.999904, "99.9904%"),
        (1 - 1e-12, "over 99.99999%"),
        (0.00003, "0.0030%"),
    ],
)
def test_only_certainty_is_100_percent(value, text):
    assert percent(value) == text


def test_what_a_sample_never_saw_or_always_saw():
    assert str(share(0, 20)) == "0 of 20 (under 16.11%)" and str(share(20, 20)) == "all 20 (over 83.89%)"
    assert str(share(999_999, 10 ** 6)).startswith("99.99990%")
    assert (brief(share(20, 20)), brief(Estimate(1, 1, 1, None))) == (">99%", "100%")
