"""Dice strings, read into their full distribution."""
import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Dict, List, Sequence, Tuple

import numpy as np

from sim.core import limits
from sim.core.errors import InputError, quoted

EXPLOSION_CUT = 1e-12

_TERM = re.compile(
    r"""\s* (?P<sign>\+\s*-|[+-]|) \s*
    (?: (?P<count>\d{0,9}) \s* d (?P<faces>\d{1,9}|%) (?P<explodes>!?)
        (?: \s* (?P<keep>kh|kl|dh|dl) (?P<how_many>\d{0,9}) )?
      | (?P<number>\d{1,9}) ) \s*""",
    re.VERBOSE | re.ASCII,
)
_TYPESET = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{NO-BREAK SPACE}", "-- ")


@dataclass(frozen=True)
class Dice:
    """`chances[i]` is the chance of `low + i`. Two dice are equal if they are written alike."""

    text: str
    low: int = field(compare=False)
    chances: np.ndarray = field(compare=False, repr=False)
    # The sizes of the even dice that it sums, or () if it is anything else: these are quick to draw.
    plain: Tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def high(self) -> int:
        return self.low + len(self.chances) - 1

    @property
    def fixed(self) -> bool:
        return self.low == self.high

    @property
    def faces(self) -> np.ndarray:
        return np.arange(self.low, self.high + 1)

    def to_json(self) -> Dict[str, Any]:
        chances = {int(face): float(chance) for face, chance in zip(self.faces, self.chances) if chance}
        return {"dice": self.text, "method": "exact", "mean": self.mean, "chances": chances}

    @property
    def mean(self) -> float:
        return float(self.faces @ self.chances)


def flat(number: int) -> Dice:
    return Dice(str(number), number, np.ones(1))


def weighted(weights: Sequence[float]) -> Dice:
    """Faces 0, 1, 2... with chances in proportion to the weights."""
    chances = np.array(weights, float) / sum(weights)
    even = len(set(weights)) == 1
    return Dice(":".join(map(repr, weights)), 0, chances, (len(weights),) if even else ())


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read `2d6+1`, `d%`, `4d6kh3`, `d6!` and the like. All of the text must make sense."""
    try:
        return _sum_terms(_split_terms(text))
    except InputError as error:
        raise InputError(f"{quoted(text)} {error}") from None


def _split_terms(text: str) -> List[re.Match]:
    if len(text) > limits.TEXT_LENGTH:
        raise InputError(f"is longer than {limits.TEXT_LENGTH} characters. Shorten it.")
    text = text.lower().translate(_TYPESET)
    terms: List[re.Match] = []
    position = 0
    while position < len(text) or not terms:
        term = _TERM.match(text, position)
        if term is None or (terms and not term["sign"]):
            raise InputError('is not a whole number or dice. Write it like 3, "d6", "2d6+1" or "4d6kh3".')
        terms.append(term)
        position = term.end()
    return terms


def _sum_terms(terms: List[re.Match]) -> Dice:
    if sum(int(term["count"] or 1) for term in terms if term["faces"]) > limits.DICE:
        raise InputError(f"rolls more than {limits.DICE} dice. Use fewer.")
    total, text, sizes, all_plain = flat(0), "", [], True
    for term in terms:
        rolled = flat(int(term["number"])) if term["number"] else _dice_term(term)
        minus = "-" in term["sign"]
        _check_span(len(total.chances) + len(rolled.chances))
        chances = np.convolve(total.chances, rolled.chances[::-1] if minus else rolled.chances)
        total = Dice("", total.low + (-rolled.high if minus else rolled.low), chances)
        text += ("-" if minus else "+") + rolled.text
        sizes += list(rolled.plain)
        all_plain &= rolled.fixed or bool(rolled.plain)
    if max(-total.low, total.high) > limits.AMOUNT:
        raise InputError(f"can go past {limits.AMOUNT:,}. Use smaller numbers.")
    return Dice(text.lstrip("+"), total.low, total.chances, tuple(sizes) if all_plain else ())


def _dice_term(term: re.Match) -> Dice:
    count, faces = int(term["count"] or 1), 100 if term["faces"] == "%" else int(term["faces"])
    if not 1 <= faces <= limits.FACES:
        raise InputError(f"has a die of {faces:,} faces. Use 1 to {limits.FACES:,}.")
    if count == 0:
        raise InputError("rolls no dice. Write 0 for nothing, or roll at least one.")
    one = _exploding(faces) if term["explodes"] else np.full(faces, 1 / faces)
    _check_span(count * len(one))
    text = f"{count if count > 1 else ''}d{faces}{term['explodes']}"
    if not term["keep"]:
        return Dice(text, count, _repeated(one, count), () if term["explodes"] else (faces,) * count)
    how_many = int(term["how_many"] or 1)
    kept = how_many if term["keep"][0] == "k" else count - how_many
    if not 1 <= kept <= count:
        raise InputError(f"keeps {kept} of {count} dice. Keep 1 to {count}.")
    if count > limits.KEEP_DICE or len(one) > limits.KEEP_FACES:
        raise InputError(
            f"keeps from too many: the most is {limits.KEEP_DICE} dice of {limits.KEEP_FACES} faces."
        )
    highest = term["keep"] in ("kh", "dl")
    chances = _keep_highest(one, count, kept) if highest else _keep_highest(one[::-1], count, kept)[::-1]
    return Dice(f"{text}{term['keep']}{how_many}", kept, chances)


def _check_span(totals: int) -> None:
    if totals > limits.DICE_TOTALS:
        raise InputError(f"has more than {limits.DICE_TOTALS:,} possible totals. Use fewer or smaller dice.")


def _exploding(faces: int) -> np.ndarray:
    if faces == 1:
        raise InputError("would explode for ever. Only a die of two or more faces can explode.")
    depth = math.floor(math.log(EXPLOSION_CUT) / math.log(1 / faces)) + 1
    chances = np.repeat((1 / faces) ** np.arange(1, depth + 1), faces)
    chances[faces - 1 : -1 : faces] = 0  # the top face rolls again, except at the cut
    return chances


def _repeated(one: np.ndarray, count: int) -> np.ndarray:
    chances = one
    for _ in range(count - 1):
        chances = np.convolve(chances, one)
    return chances


def _keep_highest(one: np.ndarray, count: int, kept: int) -> np.ndarray:
    """Deal the faces out from the top: `ways[n]` holds the kept totals once n dice have a face."""
    totals = kept * (len(one) - 1) + 1
    ways: Dict[int, np.ndarray] = {0: np.eye(1, totals)[0]}
    for face in np.flatnonzero(one)[::-1]:
        after = {dealt: np.zeros(totals) for dealt in range(count + 1)}
        for dealt, chances in ways.items():
            for more in range(count - dealt + 1):
                shift = face * max(0, min(more, kept - dealt))
                weight = math.comb(count - dealt, more) * one[face] ** more
                after[dealt + more][shift:] += weight * chances[: totals - shift]
        ways = after
    return ways[count]
