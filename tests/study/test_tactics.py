import numpy as np
import pytest

import sim
from sim.study.tactics.breakpoints import breakpoints
from sim.study.tactics.equilibrium import equilibrium

SMALL = {f"characters.{name}.scores": {"hp": 20, "energy": 24} for name in ("red", "blue")}


@pytest.mark.parametrize(
    "payoffs, rows, columns, value",
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3, [1 / 3] * 3, 0),  # rock, paper, scissors
        ([[1, -1], [-1, 1]], [0.5, 0.5], [0.5, 0.5], 0),  # matching pennies
        ([[-2, 3], [3, -4]], [7 / 12, 5 / 12], [7 / 12, 5 / 12], 1 / 12),  # odd or even
        ([[2, 2], [1, 3]], [1, 0], None, 2),  # the Bismarck Sea
        (
            [[4, 2, 1, 0], [1, 3, 0, -1], [-2, 2, 2, -2], [-1, 0, 3, 1], [0, 1, 2, 4]],
            [4 / 9, 0, 1 / 9, 0, 4 / 9],
            None,
            14 / 9,
        ),  # Blotto, 4 against 3
    ],
)
def test_textbook_games(payoffs, rows, columns, value):
    found = equilibrium(payoffs)
    assert found.value == pytest.approx(value) and found.row_mix == pytest.approx(rows)
    assert (payoffs @ found.column_mix).max() == pytest.approx(value)
    assert columns is None or found.column_mix == pytest.approx(columns)


def test_one_tactic_is_preferred_to_a_mix_that_does_no_better():
    found = equilibrium([[0.5, 1, 0], [0.5, 0, 1], [0.5, 0.5, 0.5]])
    assert (found.row_mix.tolist(), found.column_mix.tolist(), found.value) == ([0, 0, 1], [1, 0, 0], 0.5)


@pytest.fixture(scope="module")
def tournament():
    def miser(situation):
        return np.minimum(situation.enough, 1)

    return sim.tactics(
        sim.load("burn-up-duel", {**SMALL, "rounds": 12}), {"miser": {"dodge": miser}}, runs=2000, jobs=1
    )


def test_a_tournament_between_equals(tournament):
    table = tournament.table().set_index(["bids", "first", "red tactic", "blue tactic"])["score"]
    assert table["open", "red", "hoard", "hoard"] == 1 and table["open", "blue", "hoard", "hoard"] == 0
    assert table["open", "blue", "miser", "hoard"] == 1 and table["blind", "blue", "miser", "hoard"] == 0
    assert abs(tournament.final.value.value - 0.5) < 0.05
    assert "hoard" in tournament.final.dominated(0)
    assert not {entry.name for entry in tournament.final.mix(0)} & set(tournament.final.dominated(0))


def test_the_search_finds_a_reply_that_no_preset_has():
    """Only many actions with a boost of 1 get through: one blow is capped, and a plain one misses."""
    wall = {
        "rules.bid_limit": 1,
        "rounds": 2,
        "characters.blue.weapon": None,
        "characters.blue.scores": {"avoid": 31, "energy": 0, "hp": 50},
    }
    found = sim.tactics(sim.load("burn-up-duel", wall), runs=500, jobs=1)
    assert found.matrices[0].value.value == 0.5 and found.final.value.value == 1
    assert found.search.settled and not found.search.replies[0].gain.distinguishable


def test_breakpoints():
    found = breakpoints(sim.load("burn-up-duel"))
    hits = {knob: steps.hits for knob, steps in found.hits.items()}
    assert (hits["threshold"][9], hits["threshold"][10], hits["factor"][1], hits["factor"][2]) == (
        6,
        None,
        6,
        7,
    )
    assert (hits["weapon damage"][11], hits["weapon damage"][12], found.prices[3]) == (6, 5, [8, 13, 18])


def test_tactics_need_two_sides_of_burn_up():
    with pytest.raises(sim.InputError, match="for Burn Up"):
        sim.tactics("party")
