"""The dice cup: unbiased faces, cut from raw random bits a whole array at a time."""
import math
from functools import lru_cache
from typing import Dict, Tuple

import numpy as np

from sim.core.dice import Dice

WORD = 1 << 16
BULK = 1 << 17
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
            fresh = self._make_even(sides, min(max(size, BULK), 16 * size + 256))
            spare = fresh if spare is None else np.concatenate([spare, fresh])
        self.spare[sides] = spare[size:]
        return spare[:size]

    def _make_even(self, sides: int, size: int) -> np.ndarray:
        """Each word is made even over sides ** n, and read as n digits."""
        if sides == 1:
            return np.zeros(size, np.int8)
        per_word = _digits_per_word(sides)
        rest = self._even_words(sides ** per_word, -(-size // per_word))
        if per_word == 1:
            return rest.astype(np.int8 if sides <= 128 else np.int16)
        digits = np.empty((per_word, len(rest)), np.uint8)
        low_byte = rest.astype(np.uint8)
        for left in range(per_word, 1, -1):
            rest = low_byte if sides ** left <= 256 else rest  # bytes divide twice as fast
            rest = rest // np.array(sides, rest.dtype)
            higher = rest.astype(np.uint8, copy=False)
            np.subtract(low_byte, higher * np.array(sides, np.uint8), out=digits[left - 1])
            low_byte = higher
        digits[0] = low_byte
        return digits.view(np.int8).ravel()

    def _even_words(self, sides: int, size: int) -> np.ndarray:
        share = WORD // sides
        last_fair = np.array(share * sides - 1, np.uint16)
        words = self._words(size)
        unfair = (words > last_fair).nonzero()[0]
        while len(unfair):
            fresh = self._words(2 * len(unfair) + 8)
            fresh = fresh[fresh <= last_fair][: len(unfair)]
            words[unfair[: len(fresh)]] = fresh
            unfair = unfair[len(fresh) :]
        return words // np.array(share, np.uint16)

    def _words(self, size: int) -> np.ndarray:
        return self.bits.random_raw((size + 3) // 4).view(np.uint16)[:size]

    def _look_up(self, dice: Dice, size: int, dtype: np.dtype) -> np.ndarray:
        """Invert the distribution with 16 bits, and draw 53 more where those straddle two faces."""
        table, edges = _inverse(dice)
        words = self._words(size)
        index = table[words.astype(np.intp)]
        unsettled = np.flatnonzero(index < 0)
        if len(unsettled):
            finer = words[unsettled] + np.random.Generator(self.bits).random(len(unsettled))
            index[unsettled] = edges.searchsorted(finer, "right")
        return index.astype(dtype, copy=False) + np.array(dice.low, dtype)


@lru_cache(maxsize=None)
def _digits_per_word(sides: int) -> int:
    """As many as leave under 3% of words to be drawn again."""
    fitting = [n for n in range(2, 17) if sides <= 128 and WORD % sides ** n < 0.03 * WORD]
    return max(fitting, default=1)


@lru_cache(maxsize=256)
def _inverse(dice: Dice) -> Tuple[np.ndarray, np.ndarray]:
    edges = np.cumsum(dice.chances)[:-1] * WORD
    words = np.arange(WORD)
    first, last = edges.searchsorted(words, "right"), edges.searchsorted(words + 1, "left")
    return np.where(first == last, first, -1).astype(np.int8 if len(edges) < 128 else np.int32), edges
