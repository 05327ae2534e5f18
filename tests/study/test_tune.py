import pytest
import tomli

import sim
from sim.report.snippets import toml_lines

GRACE = "characters.kid.grace=0..20"


def test_the_first_value_that_meets_the_target_and_its_neighbours():
    tuning = sim.tune("knife", GRACE, "kid.dead@3<=10%")
    assert (tuning.met, tuning.best) == (True, {"characters.kid.grace": 6})
    assert "grace 6 gives 7.78%" in sim.text(tuning) and "grace 5 misses at 12.03%" in sim.text(tuning)


@pytest.mark.parametrize(
    "vary, targets, met, best",
    [
        ("characters.kid.grace=20..0", "kid.dead@3<=10%", True, [20]),
        (GRACE, "kid.dead@3=10%", True, [5]),
        (GRACE, "kid.dead@3=90%", False, [0]),
        (GRACE, "kid.dead@3=10%±1%", False, [5]),
        ("characters.kid.grace=0..3", "kid.dead@3<=10%", False, [3]),
        (
            "events.stab.exhaustion=1,d12,30,d6",
            "kid.dead<=5%",
            True,
            [30],
        ),  # dying is not monotone in the harm
    ],
)
def test_searches(vary, targets, met, best):
    tuning = sim.tune("knife", vary, targets)
    assert (tuning.met, list(tuning.best.values())) == (met, best)
    assert ("No value tried meets" in sim.text(tuning)) != met


def test_several_knobs_and_targets_give_the_first_row_of_the_full_grid_that_meets_them():
    vary = ["events.stab.exhaustion=d12,d8,d6", GRACE]
    grid = sim.sweep("knife", vary, ["kid.dead@3", "kid.rounds"], out="out", jobs=1).table()
    first = grid[(grid["kid.dead@3"] <= 0.2) & (grid["kid.rounds"] >= 6.2)].iloc[0]
    tuning = sim.tune("knife", vary, ["kid.dead@3<=20%", "kid.rounds>=6.2"])
    assert tuning.best == first[:2].to_dict() and first.name > 0


def test_the_files_goals_are_the_default_target():
    assert sim.tune("wear", "rules.cap=20..100:5").best == {"rules.cap": 70}


def test_sampling_goes_to_the_doubtful_and_the_winner_is_confirmed_afresh():
    tuning = sim.tune("knife", GRACE, "kid.dead@3<=10%", method="sample", runs=200_000)
    assert tuning.best == {"characters.kid.grace": 6} and tuning.runs_spent <= 21 * 200_000 / 5
    same_seed = sim.compare("knife", "characters.kid.grace=6,7", "kid.dead@3", method="sample", runs=200_000)
    (confirmed,) = tuning.winner.estimates
    assert confirmed.runs == 200_000 and confirmed != same_seed.estimates("kid.dead@3")["grace 6"]


def test_the_toml_to_paste_holds_whole_tables():
    scenario = sim.load("adventure")
    best = {"characters.miller.attack.bonus": 1, "scenes.way out.rounds": 9, "rules.cap": 30, "title": "Mill"}
    pasted, whole = tomli.loads("\n".join(toml_lines(scenario, best))), sim.load(scenario, best).table
    miller = {"miller": whole["characters"]["miller"]}
    assert pasted == {
        "title": "Mill",
        "rules": {"cap": 30},
        "characters": miller,
        "scenes": whole["scenes"][-1:],
    }


def test_the_closest_must_be_reachable_within_the_other_targets():
    assert not sim.tune("knife", GRACE, ["kid.dead@3=40%", "kid.rounds>=5.5"]).met


@pytest.mark.parametrize("goal, met", [("kid.dead@3=25%", False), ("kid.dead@3=45%", True)])
def test_tune_and_check_agree_on_a_goal(goal, met):
    scenario = sim.load(sim.load("knife", {"goals": None}), {"goals.feel": goal})
    tuning = sim.tune(scenario, "characters.kid.grace=0,10")
    assert tuning.met == met != sim.check(sim.load(scenario, tuning.best)).missed
