import tracemalloc

import pytest

import sim
from tests.helpers import burnout, exact


def test_six_who_never_meet_are_solved_apart():
    ages = {f"kid{age}": {"age": age} for age in range(8, 14)}
    gauntlet = {"rules": {"cap": 100}, "rounds": 12, "events": {"stab": {"exhaustion": "d8", "lethal": True}}}
    party = exact(burnout(ages, **gauntlet))
    unharmed = 1
    for name, sheet in ages.items():
        alone = exact(burnout({name: sheet}, **gauntlet)).measure(f"{name}.dead")
        assert party.measure(f"{name}.dead") == pytest.approx(alone, abs=1e-12)
        unharmed *= 1 - alone
    assert 1 - party.measure("party.any_dead") == pytest.approx(unharmed, rel=1e-6)


def test_a_shared_draw_ties_fates_together():
    events = {"flood": {"exhaustion": 20}, "calm": {}}
    result = exact(burnout({"kid": {"count": 2}}, events=events, scenes=[{"draw": {"flood": 1, "calm": 1}}]))
    assert result.measure("party.wipe") == pytest.approx(0.5)


def test_too_large_is_refused_before_the_memory_is_taken():
    tracemalloc.start()
    with pytest.raises(sim.TooLarge, match="party: too large.*--method sample"):
        exact("party")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500e6


@pytest.mark.parametrize(
    "name, runs, method",
    [
        ("knife", 10 ** 6, "exact"),
        ("party", 1000, "sample"),
        ("duel", 100, "sample"),
        ("duel", 10 ** 7, "exact"),
    ],
)
def test_auto_takes_the_cheaper_and_says_so(name, runs, method):
    result = sim.run(name, method="auto", runs=runs)
    assert result.method == method and "quicker" in sim.text(result)


def test_certainty_is_told_from_a_chance_that_floats_round_to_one():
    certain = exact("knife", {"rules.cap": 100, "rules.death_die": "d20"})
    assert str(certain.estimate("kid.dead")) == "100%"
    assert str(certain.estimate("kid.dead@9")) == "99.9904%"
    nearly = exact("knife", {"rules.cap": 1000, "rules.death_die": "d100", "rounds": 80})
    assert nearly.measure("kid.standing") < 1e-20
    assert str(nearly.estimate("kid.dead")) == str(nearly.estimate("kid.down")) == "over 99.99999%"
