"""A line of best play, read out of a solved duel: the winner presses, and the loser holds out."""
from typing import Iterator, List, NamedTuple, Tuple

import numpy as np

from sim.study.tactics.solver import Solution, Turn


class Blow(NamedTuple):
    attacker: str
    defender: str
    price: int
    boost: int
    dodge: int
    damage: int
    hp_left: int  # the defender's
    energies: Tuple[int, int]  # the attacker's and the defender's, afterwards


def best_play(
    solution: Solution, names: List[str], hp: List[int], energy: List[int], hero_first: bool
) -> Iterator[Blow]:
    """Each list has the hero, who must be able to force the win, and then the foe."""
    mover, action = 0 if hero_first else 1, 0
    while hp[1] > 0:
        other, turn = 1 - mover, solution.foe_turn if mover else solution.hero_turn
        if action == len(turn.prices) or turn.prices[action] > energy[mover]:
            mover, action = other, 0
            continue
        price = turn.prices[action]
        boost, dodge, damage, need = _best_attack(turn, action, energy[mover] - price, energy[other], hp[1])
        if action:
            on_stopping = int(solution.need(other == 0, energy[0], energy[1], hp[1]))
            if need > on_stopping if turn.is_hero else need <= on_stopping:
                mover, action = other, 0
                continue
        energy[mover] -= price + boost
        energy[other] -= dodge
        hp[other] -= damage
        yield Blow(
            names[mover], names[other], price, boost, dodge, damage, hp[other], (energy[mover], energy[other])
        )
        action += 1


def _best_attack(
    turn: Turn, action: int, energy: int, their_energy: int, foe_hp: int
) -> Tuple[int, int, int, int]:
    most = max(energy, their_energy) if turn.limit is None else turn.limit
    boost, dodge = np.meshgrid(
        np.arange(min(energy, most) + 1), np.arange(min(their_energy, most) + 1), indexing="ij"
    )
    damage = turn.dealt[np.maximum(boost - dodge + turn.slack, 0)].astype(int)
    left = np.maximum(foe_hp - damage, 0) if turn.is_hero else foe_hp
    need = turn.need(action + 1, energy - boost, their_energy - dodge, left) + (0 if turn.is_hero else damage)
    sign = 1 if turn.is_hero else -1
    # Among equals, a defender takes the least damage for the least energy, and an attacker the reverse.
    answers = [np.lexsort((dodge[b], damage[b], -sign * need[b]))[0] for b in range(len(boost))]
    chosen = np.arange(len(boost)), answers
    idle = (boost + damage + dodge)[chosen] == 0  # a hero who only ever waited would never win
    best = np.lexsort(
        (
            boost[chosen],
            -np.minimum(damage[chosen], foe_hp) * turn.is_hero,
            idle * turn.is_hero,
            sign * need[chosen],
        )
    )[0]
    return int(best), int(answers[best]), int(damage[chosen][best]), int(need[chosen][best])
