"""The Burnout Bar, worked by hand."""
import numpy as np
import pytest

import sim
from sim.rules.burnout.bar import fails_to_roll_over
from sim.rules.burnout.schema import Tie
from tests.helpers import burnout, curve, exact


def hit_by(event, kid=None, rounds=1, **rules):
    return exact(burnout({"kid": kid or {}}, events={"harm": event}, rounds=rounds, rules=rules))


def at(exhaustion):
    return {"wounds": {"old": exhaustion}}


@pytest.mark.parametrize(
    "tie, exhaustion, fatal",
    [(Tie.DIES, -4, []), (Tie.DIES, 0, []), (Tie.DIES, 3, [1, 2, 3]), (Tie.SURVIVES, 3, [1, 2])],
)
def test_which_faces_kill(tie, exhaustion, fatal):
    faces = np.arange(1, 21)
    assert faces[fails_to_roll_over(exhaustion, faces, tie)].tolist() == fatal


def test_a_flat_five():
    result = hit_by({"exhaustion": 5, "lethal": True}, rounds=4)
    assert curve(result, "kid") == [1, 1, 3 / 4, 3 / 8, 0]
    assert result.measure("kid.unconscious") == pytest.approx(3 / 32)
    assert result.measure("kid.rounds") == pytest.approx(1 + 1 + 3 / 4 + 3 / 8)
    assert result.measure("kid.median_rounds") == 3


def test_a_d20_fills_the_bar_in_the_published_number_of_rolls():
    assert exact("rule-of-thumb").measure("kid.rounds") == pytest.approx(2.5270, abs=5e-5)


@pytest.mark.parametrize(
    "cap, die, harmless, lethal, dead",
    [
        (20, "d20", 6.19, 3.76, 0.9816),
        (100, "d20", 29.05, 3.78, 1),
        (20, "d100", 6.19, 5.47, 0.4329),
        (100, "d100", 29.05, 7.46, 1),
    ],
)
def test_the_cap_and_the_death_die_are_separate_knobs(cap, die, harmless, lethal, dead):
    rules = {"rules.cap": cap, "rules.death_die": die}
    assert exact("wear", rules).measure("kid.rounds") == pytest.approx(harmless, abs=0.005)
    assert exact("knife", rules).measure("kid.rounds") == pytest.approx(lethal, abs=0.005)
    assert exact("knife", rules).measure("kid.dead") == pytest.approx(dead, abs=5e-5)


@pytest.mark.parametrize(
    "overrides, dead",
    [
        ({"characters.kid.age": 7}, 0.3802),
        ({"characters.kid.age": 14}, 0.0278),
        ({}, 0.4565),
        ({"rules.death_roll": "after"}, 0.7250),
    ],
)
def test_dead_after_three_stabs(overrides, dead):
    assert exact("knife", overrides).measure("kid.dead@3") == pytest.approx(dead, abs=5e-5)


def test_sanity_50():
    assert exact("sanity").measure("investigator.rounds") == pytest.approx(20.91, abs=0.005)


@pytest.mark.parametrize(
    "kid, grace",
    [
        ({}, 0),
        ({"age": 7}, 1),
        ({"age": 14}, 8),
        ({"build": "normal"}, 4),
        ({"build": "strong"}, 8),
        ({"grace": -3}, -3),
    ],
)
def test_grace(kid, grace):
    assert hit_by({"exhaustion": 1}, kid, rounds=40).measure("kid.rounds") == 20 + grace


@pytest.mark.parametrize("exhaustion, dead", [(0, "0%"), (99, "99.00%")])
def test_a_percentile_death_die(exhaustion, dead):
    assert str(hit_by({"lethal": True}, at(exhaustion), cap=100, death_die="d%").estimate("kid.dead")) == dead


def test_a_low_roll_never_heals():
    result = hit_by({"exhaustion": "d4-2"}, at(19))
    assert result.measure("kid.standing") == 0.5 and result.measure("kid.points_left") == 0.5


def test_one_just_knocked_out_still_rolls_if_the_roll_comes_after():
    assert hit_by({"exhaustion": 10, "lethal": True}, cap=10, death_die="d20", death_roll="after").measure(
        "kid.dead"
    ) == pytest.approx(0.5)


@pytest.mark.parametrize("kind, dead, marked", [("bullet", 0, 3), ("knife", 0.5, 1.5)])
def test_armor_stops_the_death_roll_but_not_the_exhaustion(kind, dead, marked):
    result = hit_by({"exhaustion": 3, "lethal": True, "type": kind}, {**at(10), "armor": {"stops": "bullet"}})
    (toll,) = result.tolls()
    assert (toll.source, toll.killed.value, toll.points.value) == (
        "harm",
        pytest.approx(dead),
        pytest.approx(marked),
    )


@pytest.mark.parametrize(
    "rules, exhaustion, stage",
    [
        ({}, 10, "fresh"),
        ({}, 11, "stagger"),
        ({}, 14, "crawl"),
        ({}, 19, "drag"),
        ({"stage_begins": "above"}, 14, "stagger"),
        ({"cap": 30}, 16, "fresh"),
        ({"cap": 30}, 17, "stagger"),
        ({"stages": [1, 2, 3]}, 2, "crawl"),
    ],
)
def test_stages(rules, exhaustion, stage):
    assert hit_by({}, at(exhaustion), **rules).measure(f"kid.{stage}") == 1


def test_a_stage_that_was_leapt_was_never_lived():
    result = exact("wear", {"events.strain.exhaustion": 8}, measures=["kid.ever_crawl", "kid.ever_drag"])
    assert (result.measure("kid.ever_crawl"), result.measure("kid.ever_drag")) == (1, 0)


@pytest.mark.parametrize(
    "check, kid, passes",
    [
        ({"check": "exhaustion"}, at(5), 15 / 20),
        ({"check": "perception", "difficulty": 15}, {"age": 7}, 12 / 20),
        ({"check": "perception", "difficulty": 15}, {"age": 7, "age_modifier": 0}, 5 / 20),
        ({"check": "perception", "difficulty": 5}, {}, 15 / 20),
        ({"check": "run"}, at(10), 1),
        ({"check": "run"}, at(11), 0),
        ({"check": "walk"}, at(13), 1),
        ({"check": "crawl"}, at(17), 0),
    ],
)
def test_checks(check, kid, passes):
    assert hit_by({**check, "exhaustion": 99}, kid).measure("kid.standing") == pytest.approx(passes)


def test_passing_can_still_tire_but_never_kills():
    result = hit_by({"check": "run", "exhaustion": 9, "lethal": True, "exhaustion_if_passed": 2}, at(5))
    assert result.measure("kid.points_left") == 13


def bleeding(*scenes, amount=None, **rules):
    events = {
        "glass": {"exhaustion": 4, "source": "feet", "ongoing": {"exhaustion": 3, "when": "walking"}},
        "wrap": {"heals": "feet", "amount": amount},
    }
    return exact(burnout({"kid": at(1)}, events=events, scenes=list(scenes), rules=rules))


WALK = {"tags": "walking"}


def test_a_line_ticks_in_later_tagged_rounds_and_only_once_however_often_it_was_opened():
    result = bleeding({**WALK, "events": ["glass", "glass"]}, {}, {**WALK, "rounds": 2})
    assert curve(result, "kid", "points_left") == [19, 11, 11, 8, 5]


@pytest.mark.parametrize(
    "amount, rules, left",
    [
        (None, {}, [19, 19]),
        (1, {}, [16, 16]),
        (1, {"healing_closes": "when-healed"}, [16, 13]),
        (50, {}, [19, 19]),
    ],
)
def test_healing_takes_only_its_source_and_closes_the_line(amount, rules, left):
    result = bleeding({"events": "glass"}, {"events": "wrap"}, WALK, amount=amount, **rules)
    assert curve(result, "kid", "points_left") == [19, 15, *left]


def test_all_lines_are_marked_even_if_the_first_knocks_out():
    events = {name: {"exhaustion": 1, "ongoing": {"exhaustion": 30, "when": "walking"}} for name in "ab"}
    scenes = [{"events": ["a", "b"]}, WALK, {"events": "mend"}]
    result = exact(burnout(events={**events, "mend": {"heals": "a"}}, scenes=scenes))
    assert curve(result, "kid") == [1, 1, 0, 0]


def test_healing_wakes_the_unconscious_but_not_the_dead():
    events = {"maul": {"exhaustion": 25, "lethal": True}, "mend": {"heals": "maul"}}
    result = exact(
        burnout({"kid": at(5)}, events=events, scenes=[{"events": "maul"}, {"events": "mend", "rounds": 2}])
    )
    assert curve(result, "kid") == [1, 0, 0.75, 0.75] and result.measure("kid.rounds") == 1


def duel(red, blue=None, rounds=1, **rules):
    sides = {"red": {"side": "red", **red}, "blue": {"side": "blue", **(blue or {})}}
    return exact(burnout(sides, rounds=rounds, rules=rules))


KNOCKOUT = {"attack": {"exhaustion": 20}}


@pytest.mark.parametrize(
    "ac, bonus, lands", [(None, 0, 1), (10, 0, 0.5), (10, 3, 0.65), (20, 0, 0), (0, 0, 1), (10, "d3", 0.6)]
)
def test_an_attack_lands_over_ac(ac, bonus, lands):
    assert duel({"attack": {"exhaustion": 20, "bonus": bonus}}, {"ac": ac}).measure(
        "red.wins"
    ) == pytest.approx(lands)


@pytest.mark.parametrize("initiative, wins", [("listed", 1), ("rolled", 0.5)])
def test_the_second_to_act_never_does(initiative, wins):
    result = duel(KNOCKOUT, KNOCKOUT, initiative=initiative)
    assert (result.measure("red.wins"), result.measure("all_down")) == (wins, 0)
    assert sum(" hits " in line for line in sim.trace(result.scenario).rounds[1].lines) == 1


def test_effort_is_marked_hit_or_miss_and_can_fell_the_victor():
    assert duel({"attack": {"effort": 2}}, {"ac": 20}, rounds=3).measure("red.points_left") == 14
    assert duel({"attack": {"exhaustion": 20, "effort": 20}}).measure("all_down") == 1


@pytest.mark.parametrize("stops, wins", [("unconscious", 1), ("drag", 1), ("crawl", 0)])
def test_when_fighting_stops(stops, wins):
    assert duel({**KNOCKOUT, **at(14)}, stops_fighting=stops).measure("red.wins") == wins


def test_large_numbers_do_not_wrap():
    scenario = burnout(
        {"kid": {"grace": 200}}, rules={"cap": 300}, rounds=9, events={"fall": {"exhaustion": 100}}
    )
    assert exact(scenario).measure("kid.rounds") == 5
    scenario["events"]["fall"].update(lethal=True)
    assert sim.run(scenario, runs=20_000).measure("kid.dead") == pytest.approx(1 - 2 / 3 * 1 / 3, abs=0.015)


BLEEDING = {
    "cut": {"exhaustion": 3, "ongoing": {"exhaustion": 2, "when": "walking"}},
    "nap": {"heals": "all"},
}


def test_all_heals_every_source():
    scenes = [{"events": "cut"}, {"events": "nap"}, {"rounds": 2, "tags": "walking"}]
    result = exact(burnout({"kid": {"wounds": {"old": 4}}}, events=BLEEDING, scenes=scenes))
    assert curve(result, "kid", "points_left") == [16, 13, 20, 20, 20]


def test_what_an_ongoing_wound_marks_is_told_apart():
    scenes = [{"events": "cut"}, {"rounds": 2, "tags": "walking"}]
    (row,) = exact(burnout(events=BLEEDING, scenes=scenes)).by_source()
    assert (row["points"], row["ongoing"]) == (7, 4)
