import itertools
import json
import random
from pathlib import Path

import pytest

import sim
from tests.helpers import burn_up

DUELS = sorted((Path(__file__).parent / "duels").glob("*.toml"))
NAMES = ("red", "blue")


@pytest.mark.parametrize("path", DUELS, ids=lambda path: path.stem)
def test_reference_duels(path):
    assert (
        sim.perfect_play(path).winner_when_first
        == json.loads(path.with_suffix(".json").read_text())["winner_when_first"]
    )


def small_duel(seed):
    rng = random.Random(seed)
    characters = {
        name: {
            "side": name,
            "scores": {"hp": rng.randint(2, 6), "energy": rng.randint(0, 5)},
            "weapon": {"damage": rng.randint(0, 3), "accuracy": rng.randint(-1, 2)},
            "armor": {"threshold": rng.choice([0, 0, 2, 3]), "restriction": rng.randint(0, 1)},
            "tactic": "hoard",
        }
        for name in NAMES
    }
    return burn_up(
        characters,
        rules={"action_cost": rng.choice([1, 2, 5]), "bid_limit": rng.choice([0, 1, 2, None, None, None])},
    )


def brute_force(duel):
    """Every position, every boost and every dodge, with no use of the product's rules or of monotonicity."""
    sheets, rules = [duel["characters"][name] for name in NAMES], duel["rules"]
    limit = 99 if rules["bid_limit"] is None else rules["bid_limit"]

    def choices(mover, actions, hp, energy):
        """For each of the mover's choices, the positions that the defender can choose among."""
        ours, theirs, other = sheets[mover], sheets[1 - mover], 1 - mover
        price = actions and rules["action_cost"] * actions + ours["armor"]["restriction"]
        options = [[(other, 0, hp, energy)]] if actions else []
        for boost in range(min(energy[mover] - price, limit) + 1):
            options.append([])
            for dodge in range(min(energy[other], limit) + 1):
                margin = ours["weapon"]["accuracy"] + boost - dodge
                damage = ours["weapon"]["damage"] + margin
                left, spent = list(hp), list(energy)
                left[other] -= damage if margin >= 0 and damage > theirs["armor"]["threshold"] else 0
                spent[mover], spent[other] = energy[mover] - price - boost, energy[other] - dodge
                options[-1].append((mover, actions + 1, tuple(left), tuple(spent)))
        return options

    starts = [
        (first, 0, *(tuple(sheet["scores"][key] for sheet in sheets) for key in ("hp", "energy")))
        for first in (0, 1)
    ]
    graph, winner, waiting = {}, {}, list(starts)
    while waiting:
        position = waiting.pop()
        if min(position[2]) <= 0:
            winner[position] = position[0]
        elif position not in graph:
            graph[position] = choices(*position)
            waiting += itertools.chain(*graph[position])
    for known in iter(lambda: len(winner), None):
        for position, options in graph.items():
            mover = position[0]
            if any(all(winner.get(after) == mover for after in option) for option in options):
                winner[position] = mover
            elif all(any(winner.get(after) == 1 - mover for after in option) for option in options):
                winner[position] = 1 - mover
        if len(winner) == known:
            return {
                name: NAMES[winner[start]] if start in winner else None for name, start in zip(NAMES, starts)
            }


@pytest.mark.parametrize("seed", range(120))
def test_against_brute_force(seed):
    solved = sim.perfect_play(small_duel(seed))
    assert solved.winner_when_first == brute_force(small_duel(seed))
    for opening in (opening for opening in solved.openings if opening.winner):
        assert opening.line[0].attacker == opening.first
        assert (opening.line[-1].attacker, opening.line[-1].hp_left <= 0) == (opening.winner, True)
        assert (
            all(blow.hp_left > 0 for blow in opening.line[:-1])
            and min(min(b.energies) for b in opening.line) >= 0
        )


@pytest.mark.parametrize("seed", range(12))
def test_a_handicap_is_just_enough(seed):
    opening = sim.perfect_play(small_duel(seed)).openings[0]
    for handicap in opening.handicaps:
        for key in ("hp", "energy"):
            more = getattr(handicap, key)
            for given, wins in [(more, True), (more - 1, False)] if more else [(3, False)]:
                duel = small_duel(seed)
                duel["characters"][handicap.side]["scores"][key] += given
                assert (brute_force(duel)["red"] == handicap.side) == wins


@pytest.mark.parametrize(
    "override, key",
    [
        ("rules.bids=blind", "rules.bids"),
        ("characters.red.count=2", "characters"),
        ("characters.red.abilities.luck=d6", "abilities.luck"),
        ("rules.wounds=burnout", "rules.wounds"),
    ],
)
def test_what_cannot_be_solved_is_refused(override, key):
    with pytest.raises(sim.InputError, match=f"{key}: perfect play needs"):
        sim.perfect_play(sim.load("burn-up-duel", [override]))
