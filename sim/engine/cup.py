"""The dice cup: unbiased faces, cut from raw random bits a whole array at a time."""
import math
from functools import lru_cache
from typing import Dict, Tuple

import numpy as np

from sim.core.dice import Dice

WORD = 1 << 16
MOST_DICE_SUMMED = 6  # beyond this, one look-up is quicker than one draw for each die
MOST_SHARING_A_DIE = 6  # 1 to 6 all divide 60, so one d60 picks evenly among any of them


class Cup:
    def __init__(self, seed: int, chunk: int):
        self.bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(chunk,)))
        self.spare: Dict[int, np.ndarray] = {}

    def roll(self, dice: Dice, size: int, dtype: np.dtype) -> np.ndarray:
        if not 0 < len(dice.plain) <= MOST_DICE_SUMMED:
            return self._look_up(dice, size, dtype)
        faces = np.array(dice.low, dtype)
        for sides in dice.plain:
            faces = faces + self.even(sides, size).astype(dtype, copy=False)
        return faces

    def below(self, counts: np.ndarray, most: int, size: int, dtype: np.dtype) -> np.ndarray:
        """For each row, evenly from 0 to its count - 1."""
        if counts.ndim == 0:
            return self.even(most, size).astype(dtype, copy=False)
        if most <= MOST_SHARING_A_DIE:
            sides = math.lcm(*range(1, most + 1))
            wide = np.uint8 if sides * most < 256 else np.uint16
            scaled = self.even(sides, size).astype(wide) * counts.astype(wide)
            return (scaled // np.array(sides, wide)).astype(dtype)
        # Lemire's method: the high half of word x count, redrawn where the low half shows a bias.
        scaled = self._words(size).astype(np.uint32) * counts.astype(np.uint32)
        picks = (scaled >> np.array(16, np.uint32)).astype(dtype)
        suspect = np.flatnonzero(scaled.astype(np.uint16) < most)
        biased = suspect[scaled[suspect] % WORD < WORD % np.maximum(counts[suspect].astype(int), 1)]
        if len(biased):
            picks[biased] = self.below(counts[biased], most, len(biased), dtype)
        return picks

    def even(self, sides: int, size: int) -> np.ndarray:
        """Evenly from 0 to sides - 1. Made in bulk, so that few rows do not mean many small draws."""
        spare = self.spare.get(sides)
        if spare is None or len(spare) < size:
            fresh = self._make_even(sides, max(size, 8192))
            spare = fresh if spare is None or len(spare) < size // 8 else np.concatenate([spare, fresh])
        self.spare[sides] = spare[size:]
        return spare[:size]

    def _make_even(self, sides: int, size: int) -> np.ndarray:
        """Each word is made even over sides ** n, and read as n digits."""
        per_word = 1
        while sides > 1 and sides ** (per_word + 1) < 256:
            per_word += 1
        length = -(-size // per_word)
        packed = self._even_words(sides ** per_word, length)
        if per_word == 1:
            return packed.astype(np.int8 if sides <= 128 else np.int16)
        rest, base = packed.astype(np.uint8), np.array(sides, np.uint8)
        digits = np.empty((per_word, length), np.uint8)
        for digit in digits[1:]:
            higher = rest // base
            np.subtract(rest, higher * base, out=digit)
            rest = higher
        digits[0] = rest
        return digits.view(np.int8).ravel()

    def _even_words(self, sides: int, size: int) -> np.ndarray:
        if sides == 1:
            return np.zeros(size, np.uint16)
        share = WORD // sides
        last_fair = np.array(share * sides - 1, np.uint16)
        words = self._words(size)
        unfair = np.flatnonzero(words > last_fair)
        while len(unfair):
            words[unfair] = self._words(len(unfair))
            unfair = unfair[words[unfair] > last_fair]
        return words // np.array(share, np.uint16)

    def _words(self, size: int) -> np.ndarray:
        return self.bits.random_raw((size + 3) // 4).view(np.uint16)[:size]

    def _look_up(self, dice: Dice, size: int, dtype: np.dtype) -> np.ndarray:
        """Invert the distribution with 16 bits, and draw 53 more where those straddle two faces."""
        table, edges = _inverse(dice)
        words = self._words(size)
        index = table.take(words, mode="wrap")
        unsettled = np.flatnonzero(index < 0)
        if len(unsettled):
            finer = words[unsettled] + np.random.Generator(self.bits).random(len(unsettled))
            index[unsettled] = edges.searchsorted(finer, "right")
        return index.astype(dtype, copy=False) + np.array(dice.low, dtype)


@lru_cache(maxsize=256)
def _inverse(dice: Dice) -> Tuple[np.ndarray, np.ndarray]:
    edges = np.cumsum(dice.chances)[:-1] * WORD
    words = np.arange(WORD)
    first, last = edges.searchsorted(words, "right"), edges.searchsorted(words + 1, "left")
    return np.where(first == last, first, -1).astype(np.int8 if len(edges) < 128 else np.int32), edges
