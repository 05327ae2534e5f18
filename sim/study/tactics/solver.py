"""A one-on-one duel with open bids, solved over every boost, dodge and extra action.

Winning only gets easier with more hit points, so each position holds one number, the *need*: the
fewest hit points with which the hero can force a knock-out. Positions are (energy of both together,
energy of the one who is defending, the foe's hit points), and are solved from low energy to high.

A dodge of d against a boost of b leaves the same margin as d - 1 against b - 1, so the best dodge
comes from the layer below in one step, and no loop runs over bids.
"""
from collections import deque
from typing import Any, Deque, List, Tuple

import numpy as np

from sim.study.tactics.sheets import Fighter

NEVER = 16_000  # a need that no hit points meet; twice this still fits int16


def prices_of(attacker: Fighter, energy: int) -> List[int]:
    """Of each action that one turn could hold."""
    prices = [0]
    while attacker.sheet.weapon and sum(prices) + attacker.price(len(prices)) <= energy:
        prices.append(attacker.price(len(prices)))
    return prices


class Turn:
    """One fighter's turn. `needs[k]` is the need when they are to act, having taken k actions."""

    def __init__(
        self, attacker: Fighter, defender: Fighter, energies: Tuple[int, int], foe_hp: int, is_hero: bool
    ):
        self.energy, self.their_energy = energies
        self.is_hero, self.limit = is_hero, attacker.rules.bid_limit
        self.prices = prices_of(attacker, self.energy)
        # The dodge that it takes, beyond the boost.
        self.slack = min(max(attacker.skill - defender.avoid + 1, 0), self.their_energy)
        leads = range(-self.slack, self.energy + 1)
        self.dealt = np.array([min(attacker.deals(defender, lead), NEVER) for lead in leads], np.int16)
        self.hp_after = np.maximum(np.arange(foe_hp + 1) - self.dealt[:, None], 0)
        self.for_attacker: Any = np.minimum if is_hero else np.maximum
        self.for_defender: Any = np.maximum if is_hero else np.minimum
        shape = (len(self.prices) + 1, sum(energies) + 1, self.their_energy + 1, foe_hp + 1)
        self.needs = np.full(shape, NEVER if is_hero else 1, np.int16)
        self.needs[..., 0] = 1
        depth = 1 if self.limit is None else self.limit
        self.below: List[Deque[Tuple[int, np.ndarray]]] = [deque(maxlen=depth) for _ in self.prices]

    def span(self, layer: int, action: int = 0) -> slice:
        """The defender's energies in this layer, after an action that the attacker could have afforded."""
        return slice(
            max(0, layer - self.energy + sum(self.prices[: action + 1])), min(layer, self.their_energy) + 1
        )

    def undodged(self, after: np.ndarray, leads: slice) -> np.ndarray:
        """Needs by [boost, defender's energy, foe's hit points], from the needs once the blow has landed."""
        if self.is_hero:
            return after[:, self.hp_after[leads]].transpose(1, 0, 2)
        return after + self.dealt[leads, None, None]

    def dodged(self, outcomes: np.ndarray, action: int, first_energy: int, first_lead: int = 0) -> np.ndarray:
        """The same, where the defender takes their best dodge."""
        best = outcomes.copy()
        for dodge, (their_first, earlier) in enumerate(self.below[action], 1):
            skip_leads, skip_energies = max(dodge - first_lead, 0), max(dodge - first_energy, 0)
            able = best[skip_leads:, skip_energies:]
            lead, energy = first_lead + skip_leads - dodge, first_energy + skip_energies - dodge - their_first
            self.for_defender(
                able, earlier[lead : lead + able.shape[0], energy : energy + able.shape[1]], out=able
            )
        return best

    def at_start(self, layer: int, next_turn: np.ndarray) -> np.ndarray:
        """The need as the turn opens, counting the free unboosted attack, which stays in this layer."""
        span, unboosted = self.span(layer), slice(self.slack, self.slack + 1)
        after = self.for_attacker(self.needs[1, layer, span], next_turn[::-1])
        attacked = self.dodged(self.undodged(after, unboosted), 0, span.start, self.slack)[0]
        need = np.minimum(self.for_attacker(self.needs[0, layer, span], attacked), NEVER)
        need[:, 0] = 1
        return need

    def settle(self, layer: int, start: np.ndarray, next_turn: np.ndarray) -> None:
        """Fix this layer, and offer each attack that ends in it to the positions that can pay for it."""
        span = self.span(layer)
        self.needs[0, layer, span] = start
        self.needs[1:, layer, span] = np.minimum(
            self.for_attacker(self.needs[1:, layer, span], next_turn[::-1]), NEVER
        )
        for action, price in enumerate(self.prices):
            span = self.span(layer, action)
            most = self.energy - sum(self.prices[: action + 1]) - (layer - span.stop + 1)
            if most < 0:
                break
            most = most if self.limit is None else min(most, self.limit)
            outcomes = self.undodged(self.needs[action + 1, layer, span], slice(self.slack + most + 1))
            best = self.dodged(outcomes, action, span.start)
            self.below[action].appendleft((span.start, best if self.limit is None else outcomes))
            above = self.needs[action, layer + price : layer + price + most + 1, span]
            self.for_attacker(above, best[self.slack :], out=above)

    def need(self, action: int, energy: Any, their_energy: Any, foe_hp: Any) -> np.ndarray:
        return np.minimum(self.needs[action, energy + their_energy, their_energy, foe_hp], NEVER)


class Solution:
    def __init__(self, hero: Fighter, foe: Fighter, hero_energy: int, foe_energy: int):
        self.hero_turn = Turn(hero, foe, (hero_energy, foe_energy), foe.hp, is_hero=True)
        self.foe_turn = Turn(foe, hero, (foe_energy, hero_energy), foe.hp, is_hero=False)
        for layer in range(hero_energy + foe_energy + 1):
            self._solve_layer(layer)

    def _solve_layer(self, layer: int) -> None:
        """Free attacks can go round in a circle. Starting from "never", only what can be forced is found."""
        ours = self.hero_turn.needs[0, layer, self.hero_turn.span(layer)].copy()
        while True:
            theirs = self.foe_turn.at_start(layer, ours)
            ours, before = self.hero_turn.at_start(layer, theirs), ours
            if np.array_equal(ours, before):
                break
        self.hero_turn.settle(layer, ours, theirs)
        self.foe_turn.settle(layer, theirs, ours)

    def need(self, hero_first: bool, hero_energy: Any, foe_energy: Any, foe_hp: Any) -> np.ndarray:
        if hero_first:
            return self.hero_turn.need(0, hero_energy, foe_energy, foe_hp)
        return self.foe_turn.need(0, foe_energy, hero_energy, foe_hp)


def cost_of(hero: Fighter, foe: Fighter, hero_energy: int, foe_energy: int) -> Tuple[float, float]:
    """Roughly the array entries that a solution works through, and the bytes that it holds."""
    work = memory = 0.0
    limit, layers = hero.rules.bid_limit, hero_energy + foe_energy + 1
    for attacker, energy, theirs in ((hero, hero_energy, foe_energy), (foe, foe_energy, hero_energy)):
        prices, plane = prices_of(attacker, energy), (theirs + 1) * (foe.hp + 1)
        for action in range(len(prices)):
            left = energy - sum(prices[: action + 1]) + 1
            boosts = left if limit is None else min(left, limit + 1) * (limit + 1) / 2
            work += left * boosts * plane
            memory += 2 * plane * (layers + 2 * boosts)
        memory += 2 * plane * layers
    rounds_of_free_attacks = foe.hp / max(hero.deals(foe), 1) if hero.deals(foe) else 1
    return work + 8 * rounds_of_free_attacks * (hero_energy + 1) * (foe_energy + 1) * foe.hp, memory
