"""Dice, and the strings that they are written as."""
import re
from functools import cached_property, lru_cache
from typing import Any, Dict, List, Sequence, Tuple

import numpy as np

from sim.core import limits
from sim.core.distribution import Term, chances_of
from sim.core.errors import InputError, quoted

_TERM = re.compile(
    r"""\s* (?P<sign>\+\s*-|[+-]|) \s*
    (?: (?P<count>\d{0,9}) \s* d (?P<faces>\d{1,9}|%) (?P<explodes>!?)
        (?: \s* (?P<keep>kh|kl|dh|dl) (?P<how_many>\d{0,9}) )?
      | (?P<number>\d{1,9}) ) \s*""",
    re.VERBOSE | re.ASCII,
)
_TYPESET = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{NO-BREAK SPACE}", "-- ")


class Dice:
    """Two dice are equal if they are written alike. Their chances are worked out only when asked for."""

    def __init__(
        self, text: str, low: int, high: int, terms: Tuple[Term, ...] = (), weights: Sequence[float] = ()
    ):
        self.text, self.low, self.high, self.terms, self.weights = text, low, high, terms, weights

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text

    def __deepcopy__(self, memo: Any) -> "Dice":
        return self

    @property
    def chances(self) -> np.ndarray:
        """Entry i is the chance of `low + i`."""
        return np.array(self.weights) / sum(self.weights) if self.weights else chances_of(self.terms)

    @cached_property
    def plain(self) -> List[int]:
        """The sizes of the even dice that it sums, which are quick to draw; none if it is anything else."""
        if any(term.explodes or term.kept < term.rolled for term in self.terms):
            return []
        return [term.faces for term in self.terms for _ in range(term.rolled)]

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
    return Dice(str(number), number, number)


def weighted(weights: Sequence[float]) -> Dice:
    """Faces 1, 2, 3... with chances in proportion to the weights."""
    if len(set(weights)) == 1:
        return parse_dice(f"d{len(weights)}")
    return Dice(":".join(map(repr, weights)), 1, len(weights), weights=weights)


def parse_dice(text: Any) -> Dice:
    """Read `2d6+1`, `d%`, `4d6kh3`, `d6!` and the like. All of the text must make sense."""
    try:
        return _parse(str(text))
    except InputError as error:
        raise InputError(f"{quoted(text)} {error}") from None


@lru_cache(maxsize=1024)
def _parse(text: str) -> Dice:
    low = high = 0
    terms, written = [], ""
    for found in _split_terms(text):
        sign = -1 if "-" in found["sign"] else 1
        if found["number"]:
            ends, spelling = [int(found["number"])], str(int(found["number"]))
        else:
            term, spelling = _term(found, sign)
            terms.append(term)
            ends = [term.kept, term.kept * term.top]
        low, high = low + min(sign * end for end in ends), high + max(sign * end for end in ends)
        written += ("-" if sign < 0 else "+") + spelling
    if not terms and re.fullmatch(r"\+\d+-\d+", written):
        raise InputError(
            'could be a range or a subtraction. Write dice, such as "d6"; or values to try, such as 1..6.'
        )
    if sum(term.rolled for term in terms) > limits.DICE:
        raise InputError(f"rolls more than {limits.DICE} dice. Use fewer.")
    if high - low >= limits.DICE_TOTALS:
        raise InputError(f"has more than {limits.DICE_TOTALS:,} possible totals. Use fewer or smaller dice.")
    if max(-low, high) > limits.AMOUNT:
        raise InputError(f"can go past {limits.AMOUNT:,}. Use smaller numbers.")
    return Dice(written.lstrip("+"), low, high, tuple(terms))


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


def _term(found: re.Match, sign: int) -> Tuple[Term, str]:
    """With its one spelling."""
    rolled, faces = int(found["count"] or 1), 100 if found["faces"] == "%" else int(found["faces"])
    keep, how_many = found["keep"] or "", int(found["how_many"] or 1)
    kept = rolled if not keep else how_many if keep[0] == "k" else rolled - how_many
    if not 1 <= faces <= limits.FACES:
        raise InputError(f"has a die of {faces:,} faces. Use 1 to {limits.FACES:,}.")
    if found["explodes"] and faces == 1:
        raise InputError("would explode for ever. Only a die of two or more faces can explode.")
    if rolled == 0:
        raise InputError("rolls no dice. Write 0 for nothing, or roll at least one.")
    if not 1 <= kept <= rolled:
        raise InputError(f"keeps {kept} of {rolled} dice. Keep 1 to {rolled}.")
    term = Term(sign, rolled, faces, bool(found["explodes"]), kept, keep in ("kh", "dl"))
    if keep and (rolled > limits.KEEP_DICE or term.top > limits.KEEP_FACES):
        raise InputError(
            f"keeps from too many: the most is {limits.KEEP_DICE} dice of {limits.KEEP_FACES} faces."
        )
    return (
        term,
        f"{rolled if rolled > 1 else ''}d{faces}{found['explodes']}{f'{keep}{how_many}' if keep else ''}",
    )
