"""Comparisons, sensitivity, goals and traces."""
import pytest

import sim
from tests.helpers import burnout


@pytest.mark.parametrize("method, words", [("exact", "no difference"), ("sample", "not distinguishable")])
def test_a_knob_that_cannot_matter_shows_no_effect(method, words):
    scenario = sim.load("knife", {"rules.death_die": "d20"})
    comparison = sim.compare(
        scenario, {"rules.cap": [30, 31]}, ["kid.dead@5", "kid.rounds"], method=method, runs=20_000
    )
    assert [str(comparison.differences(m)["cap 31"]) for m in comparison.measures] == [words] * 2


def test_a_comparison_gives_each_difference():
    table = sim.compare("knife", "characters.kid.age=7,14", "kid.dead@3").table()
    assert table["variant"].tolist() == ["age 7", "age 14"]
    assert table["difference"][1] == pytest.approx(0.0278 - 0.3802, abs=1e-4)


def test_files_with_no_name_in_common_are_compared_as_wholes():
    comparison = sim.compare(["wear", "sanity"])
    assert comparison.differences("everyone.rounds")["sanity"].value == pytest.approx(20.91 - 6.19, abs=0.01)


def test_sensitivity_in_a_designers_units():
    study = sim.sensitivity(sim.load("knife", {"characters.kid.age": 7}), "kid.dead@3")
    turns = {
        (effect.knob.path, turn.value): turn.estimate.value
        for effect in study.effects
        for turn in effect.turns
    }
    assert (
        turns["characters.kid.age", 8] == pytest.approx(0.3063, abs=5e-5)
        and ("characters.kid.age", 6) not in turns
    )
    assert {
        ("events.stab.exhaustion", "d4"),
        ("events.stab.exhaustion", "d8"),
        ("rules.tie", "survives"),
    } <= set(turns)
    assert turns["rules.cap", 21] == pytest.approx(
        study.baseline.value
    ), "the death die must not follow the cap"
    assert [effect.size for effect in study.effects] == sorted(
        (effect.size for effect in study.effects), reverse=True
    )
    assert "The ruling to settle first is death roll" in sim.text(study)


@pytest.mark.parametrize(
    "condition, options, status",
    [
        ("kid.dead@2 <= 17.5%", {}, "met"),
        ("kid.dead@2 < 17.5%", {}, "missed"),
        ("kid.dead@2 = 0.18", {}, "met"),
        ("kid.dead@2 = 18% ± 0.1%", {}, "missed"),
        ("kid.dead@1 <= 0%", {}, "met"),
        ("kid.standing@12 <= 0%", {}, "missed"),
        ("kid.dead@2 <= 17.5%", {"method": "sample", "runs": 1000}, "too close to call"),
        (["kid.rounds >= 3", "kid.rounds <= 3.5"], {}, "missed"),
    ],
)
def test_goals(condition, options, status):
    assert sim.check(sim.load("knife", {"goals.mine": condition}), **options).statuses["mine"] == status


@pytest.mark.parametrize("name", ["knife", "adventure", "knight"])
def test_shipped_goals_are_met(name):
    assert set(sim.check(name, runs=50_000).statuses.values()) == {"met"}


def test_no_goal_no_judgement():
    with pytest.raises(sim.InputError, match="no goals"):
        sim.check("party")
    with pytest.raises(sim.InputError, match="only 1 rounds"):
        sim.check(sim.load("knife", {"rounds": 1}))


def test_a_measure_that_was_not_counted_is_not_reported_as_zero():
    with pytest.raises(sim.InputError, match="measures="):
        sim.run("knife", runs=10).measure("kid.ever_crawl")


def test_a_trace_can_be_followed_by_hand():
    events = {"fall": {"exhaustion": 6}, "cut": {"exhaustion": 3}, "mend": {"heals": "fall", "amount": 2}}
    lines = sim.text(sim.trace(burnout({"pip": {"age": 8}}, rounds=1, events=events))).splitlines()
    assert [" ".join(line.split()) for line in lines[5:10]] == [
        "Round 1",
        "pip marks 6 from fall: exhaustion 4.",
        "pip marks 3 from cut: exhaustion 7.",
        "mend heals 2 of pip's 6 points of fall: exhaustion 5.",
        "pip [ff|ffccc...............] exhaustion 5 of 20, f = fall 4, c = cut 3",
    ]


@pytest.mark.parametrize(
    "where, line",
    [
        ("pip dies", "pip's death roll"),
        ("monsters win", "a win for monsters"),
        ("ada.dead@3", "ada's death roll"),
    ],
)
def test_finding_an_encounter(where, line):
    told = sim.text(sim.trace("adventure", where))
    assert any(line in text and ("dies" in text or "win" in text) for text in told.splitlines())


def test_an_encounter_that_is_never_found():
    assert "0 of 5,000" in sim.text(sim.trace("wear", "kid dies", runs=5000))
