"""Tactics choose bids. The rules apply them."""
from typing import Any, Callable, Dict, NamedTuple

import numpy as np

from sim.core.dice import Dice
from sim.core.value import NEVER, Value, call, minimum, total, within
from sim.rules.burn_up.schema import ALL, FINISH
from sim.rules.who import Who, amount


class Situation(NamedTuple):
    """What a bid written in Python is given: arrays with an entry for each encounter.

    `enough` is the bid that would just do the job: drop a target who does not dodge, make a known
    attack harmless, or pass a check. It is 0 for a blind dodge and for hurry, and so are the
    `enemy_` arrays for hurry and checks.
    """

    energy: np.ndarray
    points_left: np.ndarray
    enough: np.ndarray
    enemy_energy: np.ndarray
    enemy_points_left: np.ndarray


def choose_bid(bidder: Who, key: str, available: Value, situation: Callable[[], Dict[str, Value]]) -> Value:
    """The bid that the tactic's `key` asks for, at most `available`. Outside `when` it means nothing."""
    kinds = bidder.split(lambda member: getattr(member.sheet.tactic, key))
    bids = {mask: _asked(bid, bidder.when & mask, available, situation) for bid, mask in kinds.items()}
    asked = within(total(mask * bid for mask, bid in bids.items()), 0, max(bid.high for bid in bids.values()))
    return (
        minimum(asked, available) if any(isinstance(bid, Dice) and bid.high > 0 for bid in kinds) else asked
    )


def _asked(bid: Any, when: Value, available: Value, situation: Callable[[], Dict[str, Value]]) -> Value:
    if isinstance(bid, Dice):
        return amount(bid, when)
    if bid == ALL:
        return available
    known = situation()
    if bid == FINISH:
        return within(known["enough"] * (known["enough"] <= available), 0, available.high)
    inputs = [known.get(name, NEVER) for name in Situation._fields]
    return minimum(call(lambda *arrays: bid(Situation(*arrays)), inputs, available.high), available)
