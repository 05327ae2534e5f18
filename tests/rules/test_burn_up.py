"""Burn Up, worked by hand."""
import numpy as np
import pytest

import sim
from sim.rules.burn_up.scores import scores_of
from tests.helpers import burn_up, curve, exact


def scores(sheet, **rules):
    spec = sim.load(burn_up({"a": sheet}, rules=rules)).spec
    return {name: value.low for name, value in scores_of(spec.characters["a"], spec.rules).items()}


def fight(red=None, blue=None, rules=None, **tables):
    """Red is armed and goes first. Skill and Avoid are both 30."""
    armed = {"side": "red", "weapon": {"damage": 10}, "tactic": "hoard", "bonus": {"sequence": 1}}
    characters = {"red": {**armed, **(red or {})}, "blue": {"side": "blue", **(blue or {})}}
    return exact(
        burn_up(characters, rules=rules or {}, **({"rounds": 1} if "scenes" not in tables else {}), **tables)
    )


def after(result):
    """Blue's damage taken, red's energy spent, blue's energy spent."""
    return tuple(
        -np.diff(result.curve(*of).value[[0, -1]])[0]
        for of in (("blue", "hp"), ("red", "energy"), ("blue", "energy"))
    )


def test_every_score():
    abilities = dict(strength=11, agility=13, toughness=15, wit=17, awareness=19, charm=21, luck=23)
    assert scores({"abilities": abilities}) == dict(
        abilities,
        hp=45,
        energy=115,
        avoid=23,
        fortitude=21,
        will=28,
        sequence=32,
        speed=2,
        melee=18,
        shooting=23,
        throwing=19,
        unarmed=21,
        mounted=28,
        healing=4,
        carrying=55,
    )
    assert scores({"abilities": abilities}, halves="down")["unarmed"] == 18


def test_a_score_is_replaced_and_then_added_to():
    assert (
        scores({"scores": {"hp": 50}, "bonus": {"hp": 5, "melee": -2}}).items()
        >= {"hp": 55, "melee": 28}.items()
    )


@pytest.mark.parametrize(
    "hp, factor, effective", [(100, 15, 115), (50, 10, 55), (33, 10, 36), (40_000, 15, 46_000)]
)
def test_effective_hit_points(hp, factor, effective):
    result = fight(blue={"scores": {"hp": hp}, "armor": {"factor": factor}})
    assert curve(result, "blue", "hp") == [effective, effective - 10]


@pytest.mark.parametrize(
    "boost, blue, rules, expected",
    [
        (0, {}, {}, (10, 0, 0)),
        (7, {}, {}, (17, 7, 0)),
        (0, {"bonus": {"avoid": 1}}, {}, (0, 0, 0)),
        (0, {"armor": {"threshold": 10}}, {}, (0, 0, 0)),
        (1, {"armor": {"threshold": 10}}, {}, (11, 1, 0)),
        (7, {"tactic": {"dodge": 3}}, {}, (14, 7, 3)),
        (7, {"tactic": {"dodge": "all"}}, {}, (0, 7, 8)),
        (7, {"tactic": {"dodge": "all"}, "armor": {"threshold": 15}}, {}, (0, 7, 2)),
        (0, {"tactic": {"dodge": 9}, "armor": {"threshold": 15}}, {}, (0, 0, 0)),
        (0, {"tactic": {"dodge": 9}, "armor": {"threshold": 15}}, {"bids": "blind"}, (0, 0, 9)),
        (7, {"tactic": {"dodge": 9, "reserve": 99}, "scores": {"energy": 4}}, {}, (13, 7, 4)),
        ("finish", {}, {}, (60, 50, 0)),
        ("finish", {"scores": {"hp": 5}, "armor": {"threshold": 20}}, {}, (5, 11, 0)),
        ("finish", {"scores": {"hp": 111}}, {}, (10, 0, 0)),
        ("all", {"tactic": {"dodge": "all"}}, {"bid_limit": 5}, (10, 5, 5)),
        (0, {"armor": {"threshold": 4}}, {"threshold": "subtracts"}, (6, 0, 0)),
        ("finish", {"armor": {"threshold": 4}}, {"threshold": "subtracts"}, (60, 54, 0)),
        (0, {"armor": {"threshold": 50}}, {"least_damage": 2}, (2, 0, 0)),
        (3, {"armor": {"threshold": 50}, "tactic": "turtle"}, {"least_damage": 2}, (0, 3, 4)),
    ],
)
def test_one_attack(boost, blue, rules, expected):
    assert after(fight({"tactic": {"boost": boost}}, blue, rules)) == expected


@pytest.mark.parametrize(
    "damage, state", [(59, "standing"), (60, "unconscious"), (79, "unconscious"), (80, "dead")]
)
def test_down_at_zero_and_dead_at_minus_toughness(damage, state):
    assert fight({"weapon": {"damage": damage}}).measure(f"blue.{state}") == 1


@pytest.mark.parametrize(
    "red, expected",
    [
        ({"tactic": {"actions": 3}}, (30, 15, 0)),
        ({"tactic": {"actions": 3}, "armor": {"restriction": 2}}, (30, 19, 0)),
        ({"tactic": {"actions": 9, "reserve": 86}}, (20, 5, 0)),
        ({"tactic": {"actions": 9, "boost": "all", "reserve": 90}}, (20, 10, 0)),
        ({"tactic": {"actions": 9}, "weapon": {"damage": 30}}, (60, 5, 0)),
    ],
)
def test_extra_actions(red, expected):
    assert after(fight(red)) == expected


@pytest.mark.parametrize(
    "hurry, rules, red_wins",
    [(0, {}, 1), (1, {}, 0.5), (1, {"ties": "listed"}, 1), (2, {}, 0), ("d2", {}, 0.25)],
)
def test_sequence_and_hurry(hurry, rules, red_wins):
    deadly = {"weapon": {"damage": 60}}
    assert fight(deadly, {**deadly, "tactic": {"hurry": hurry}}, rules).measure("red.wins") == red_wins


def test_hurry_is_paid_only_while_two_sides_stand():
    result = fight({"weapon": {"damage": 30}, "tactic": {"hurry": 3}}, scenes=[{"rounds": 5}])
    assert curve(result, "red", "energy") == [100, 97, 94, 94, 94, 94]


@pytest.mark.parametrize(
    "weapon, blue, hits",
    [
        ({}, {}, [0, 0, 0, 1]),
        ({"range": 3}, {}, [0, 0, 1, 2]),
        ({"skill": "shooting"}, {}, [1, 2, 3, 4]),
        ({}, {"weapon": {"damage": 0}, "tactic": "hoard"}, [0, 0, 1, 2]),
    ],
)
def test_ten_lurks_at_four_a_move(weapon, blue, hits):
    result = fight({"weapon": {"damage": 10, **weapon}}, blue, scenes=[{"rounds": 4, "distance": 10}])
    assert curve(result, "blue", "hp") == [60, *(60 - 10 * n for n in hits)]


@pytest.mark.parametrize(
    "difficulty, resist, expected",
    [
        (29, 0, (0, 0, 0)),
        (30, 0, (12, 0, 0)),
        (34, 5, (0, 0, 5)),
        (35, 5, (12, 0, 0)),
        (35, "all", (0, 0, 6)),
    ],
)
def test_a_check_pays_the_least_that_passes_or_nothing(difficulty, resist, expected):
    poison = {"who": "blue", "check": "fortitude", "difficulty": difficulty, "damage": 12}
    assert (
        after(fight({"weapon": None}, {"tactic": {"resist": resist}}, events={"poison": poison})) == expected
    )


@pytest.mark.parametrize("rest, energy, hp", [("sit", 10, 0), ("nap", 50, 2), ("sleep", 100, 5)])
def test_rest_restores_and_wakes(rest, energy, hp):
    scenes = [{}, {"rest": rest, "cast": "blue"}]
    result = fight({"weapon": {"damage": 60}, "tactic": "all-in"}, {"tactic": "turtle"}, scenes=scenes)
    assert (result.measure("blue.energy"), result.measure("blue.hp"), result.measure("red.energy")) == (
        energy,
        hp,
        0,
    )


def test_rest_stops_at_full():
    result = fight(
        {"weapon": {"damage": 1}, "tactic": {"boost": 1}},
        scenes=[{}, {"rest": "sleep", "cast": "blue"}, {"rest": "sit", "cast": "red"}],
    )
    assert after(result) == (0, 0, 0)


def test_on_the_bar_damage_is_the_exhaustion_of_a_lethal_harm():
    result = fight(
        {"tactic": {"boost": 2}}, {"wounds": {"old": 7}, "armor": {"factor": 10}}, {"wounds": "burnout"}
    )
    assert result.measure("blue.dead") == pytest.approx(5 / 20)
    assert result.measure("blue.points_left") == pytest.approx(15 / 20 * (20 - 5 - 12))


def test_on_the_bar_a_blow_under_the_threshold_calls_for_no_death_roll():
    assert (
        fight(blue={"wounds": {"old": 19}, "armor": {"threshold": 10}}, rules={"wounds": "burnout"}).measure(
            "blue.standing"
        )
        == 1
    )


def test_a_fight_with_no_chance_in_it_is_played_once():
    result = sim.run(
        sim.load(
            "burn-up-duel",
            {
                "characters.red.tactic": "all-in",
                "characters.blue.tactic": "hoard",
                "characters.red.bonus.sequence": 1,
            },
        )
    )
    assert (result.method, result.runs, result.measure("blue.dead@1")) == ("exact", None, 1)
    assert "played once" in result.why


def test_a_dodge_of_one_beats_a_hoarder_every_time():
    result = exact("burn-up-duel", {"characters.red.tactic": {"dodge": 1}, "characters.blue.tactic": "hoard"})
    assert result.measure("red.wins") == 1


def test_a_bid_written_in_python():
    def half_of_enough(situation):
        return np.where(situation.enemy_points_left > 40, situation.enough // 2, 10 ** 6)

    result = fight({"tactic": {"boost": half_of_enough}}, scenes=[{"rounds": 2}])
    assert curve(result, "red", "energy") == [100, 75, 0] and curve(result, "blue", "hp") == [60, 25, 0]
