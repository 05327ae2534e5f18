"""Scenes, events and targets, worked by hand."""
import pytest

import sim
from tests.helpers import burnout, curve, exact

FELL = {"exhaustion": 99}


def gang(target, **rules):
    characters = {"ogre": {"side": "ogres", "target": target, "attack": FELL}}
    characters.update({name: {"grace": grace} for name, grace in [("a", 4), ("b", 1), ("c", 1), ("d", 9)]})
    return burnout(characters, rounds=1, rules=rules)


@pytest.mark.parametrize(
    "target, felled",
    [("random", [0.25] * 4), ("first", [1, 0, 0, 0]), ("weakest", [0, 1, 0, 0]), ("strongest", [0, 0, 0, 1])],
)
def test_targets(target, felled):
    result = exact(gang(target))
    assert [result.measure(f"{name}.unconscious") for name in "abcd"] == pytest.approx(felled)


def test_the_fallen_are_not_attacked():
    assert curve(exact({**gang("random"), "rounds": 5}), "party") == [1, 0.75, 0.5, 0.25, 0, 0]


def test_three_sides_in_an_even_shuffle():
    result = exact(burnout({name: {"side": name, "attack": FELL} for name in "abc"}, rounds=1))
    assert [result.measure(f"{name}.wins") for name in "abc"] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    "event, each, anyone",
    [
        ({}, 1, 1),
        ({"victims": "one"}, 0.5, 0),
        ({"chance": 0.5}, 0.5, 0.25),
        ({"victims": "one", "chance": "10%"}, 0.05, 0),
    ],
)
def test_victims_and_chance(event, each, anyone):
    result = exact(burnout({"kid": {"count": 2}}, rounds=1, events={"rock": {**FELL, **event}}))
    assert (result.measure("kid.unconscious"), result.measure("party.wipe")) == pytest.approx((each, anyone))


def test_a_drawn_event_is_tried_again_after_the_listed_ones():
    scene = {"events": "slip", "draw": {"slip": 1, "calm": 3}}
    result = exact(burnout(events={"slip": {"exhaustion": 4}, "calm": {}}, scenes=[scene]))
    assert result.measure("kid.points_left") == pytest.approx(20 - 4 - 1)


def test_nothing_happens_once_a_fight_is_over_but_the_walk_home_is_played():
    characters = {"kid": {"attack": FELL}, "dog": {"side": "dogs"}}
    scenes = [{"rounds": 3, "events": "rain"}, {"rounds": 2, "events": "rain"}]
    result = exact(burnout(characters, events={"rain": {"exhaustion": 1}}, scenes=scenes))
    assert curve(result, "kid", "points_left") == [20, 19, 19, 19, 18, 17]
    assert result.measure("fight_rounds") == 1


def test_someone_who_was_never_in_the_cast_still_denies_the_win():
    characters = {"kid": {"attack": FELL}, "dog": {"side": "dogs"}, "pup": {"side": "dogs"}}
    result = exact(burnout(characters, scenes=[{"cast": ["kid", "dog"]}]))
    assert (result.measure("dog.unconscious"), result.measure("undecided")) == (1, 1)


def test_harmless_blows_run_to_the_last_round_and_are_named_a_stalemate():
    result = sim.run(
        burnout({name: {"side": name, "ac": 9, "attack": {"exhaustion": 0}} for name in "ab"}), runs=500
    )
    assert result.measure("everyone.standing") == result.measure("undecided") == 1
    assert "A stalemate" in sim.text(result)


def test_a_slow_fight_is_not_a_stalemate():
    assert not list(exact("duel", {"rounds": 2}).stalemates()) and not list(
        exact("duel", {"rounds": 300}).stalemates()
    )
