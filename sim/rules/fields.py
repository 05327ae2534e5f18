"""The kinds of value that a scenario holds, each read as designers type it and never by guesswork."""
import math
import numbers
import re
import unicodedata
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Callable, Dict, Iterator, Optional, Tuple

import numpy as np
from pydantic import BaseModel, DictError, Extra, validator
from pydantic.fields import ModelField

from sim.core import limits
from sim.core.dice import Dice, flat, parse_dice
from sim.core.errors import InputError, quoted, suggest

_NUMBER = re.compile(r"[+-]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[+-]?\d\d?)?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.000")  # one, or in much of the world a thousand


class Table(BaseModel):
    class Config:
        extra = Extra.forbid
        allow_mutation = False

    @classmethod
    def validate(cls, value: Any) -> Any:
        """pydantic would make a table of any list of pairs, such as ["d4", "d6"]."""
        if not isinstance(value, (dict, cls)):
            raise DictError()
        return super().validate(value)

    @validator("*", pre=True)
    def _keep_lists_from_becoming_tables(cls, value: Any, field: ModelField) -> Any:
        if field.key_field and not isinstance(value, dict):
            raise DictError()
        return value

    def gives(self, key: str) -> bool:
        return key in self.__fields_set__


class Kind:
    """A kind of value for pydantic: `read` checks one, and `_schema` describes it to editors."""

    _schema: Dict[str, Any] = {}

    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[..., Any]]:
        yield cls.read

    @classmethod
    def __modify_schema__(cls, schema: Dict[str, Any]) -> None:
        schema.update(cls._schema)

    @classmethod
    def read(cls, value: Any, field: ModelField) -> Any:
        raise NotImplementedError


def as_number(value: Any) -> Optional[Fraction]:
    """Any finite number, or text that is one. `true` is not a number."""
    if isinstance(value, str):
        plain = _NUMBER.fullmatch(value.strip()) and not _THOUSANDS.fullmatch(value.strip())
        return Fraction(value.strip()) if plain else None
    if isinstance(value, (bool, np.bool_)) or not isinstance(value, numbers.Real):
        return None
    if isinstance(value, numbers.Integral):
        return Fraction(int(value))
    return Fraction(repr(float(value))) if math.isfinite(value) else None


def as_share(value: Any) -> Optional[Fraction]:
    """A number, "50%" or "1/6"."""
    if isinstance(value, str) and value.strip().endswith("%"):
        percent = as_number(value.strip()[:-1])
        return None if percent is None else percent / 100
    if isinstance(value, str) and value.count("/") == 1:
        above, below = map(as_number, value.split("/"))
        return above / below if above is not None and below else None
    return as_number(value)


def whole(value: Any, least: int, most: int) -> int:
    number = as_number(value)
    if number is None or number.denominator != 1:
        raise InputError(f"{quoted(value)} is not a whole number. Give one from {least:,} to {most:,}.")
    if not least <= number <= most:
        raise InputError(f"{quoted(value)} is out of range. Give a whole number from {least:,} to {most:,}.")
    return int(number)


def range_of(field: ModelField) -> Tuple[int, int]:
    """Fields state their range in JSON Schema's words, so that editors check it too."""
    stated = field.field_info.extra
    return stated.get("minimum", -limits.AMOUNT), stated.get("maximum", limits.AMOUNT)


class Whole(Kind, int):
    _schema = {"type": ["integer", "string"]}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> int:
        return whole(value, *range_of(field))


class Percent(Whole):
    @classmethod
    def read(cls, value: Any, field: ModelField) -> int:
        if isinstance(value, str) and value.strip().endswith("%"):
            return whole(value.strip()[:-1], *range_of(field))
        number = as_number(value)
        if number is not None and 0 < number < 1:
            meant = f"{float(number * 100):g}"
            raise InputError(
                f"{quoted(value)} could mean {meant}% or {float(number):g}%. "
                f'Give a whole percentage, such as {meant} or "{meant}%".'
            )
        return whole(value, *range_of(field))


class Amount(Kind, Dice):
    _schema = {"type": ["integer", "string"]}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> Dice:
        least, most = range_of(field)
        if not isinstance(value, str) or as_number(value) is not None:
            if as_number(value) is None:
                raise InputError(f'{quoted(value)} is not a whole number or dice. Write it like 3 or "d6".')
            return flat(whole(value, least, most))
        dice = parse_dice(value)
        if dice.low < least:
            raise InputError(f"{quoted(value)} can roll {dice.low}. The least allowed is {least}.")
        return dice


class Chance(Kind, float):
    _schema = {"type": ["number", "string"], "minimum": 0, "maximum": 1}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> float:
        share = as_share(value)
        if share is None or not 0 <= share <= 1:
            raise InputError(f'{quoted(value)} is not a chance. Give 0 to 1, such as 0.5, "50%" or "1/2".')
        return float(share)


class Weight(Kind, float):
    _schema = {"type": ["number", "string"], "minimum": 0}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> float:
        weight = as_number(value)
        if weight is None or not 0 <= weight <= limits.AMOUNT:
            raise InputError(f"{quoted(value)} is not a weight. Give a number from 0 to {limits.AMOUNT:,}.")
        return float(weight)


class Flag(Kind, int):
    _schema = {"type": ["boolean", "string"]}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> bool:
        word = str(value).strip().lower() if isinstance(value, (str, bool, np.bool_)) else ""
        if word not in ("true", "false", "yes", "no"):
            raise InputError(f"{quoted(value)} is not true or false. Give one of those.")
        return word in ("true", "yes")


def tidy_name(text: str) -> str:
    """Accents compare equal however an editor stored them."""
    return unicodedata.normalize("NFC", text).strip()


class Name(Kind, str):
    _schema = {"type": "string", "minLength": 1, "maxLength": limits.TEXT_LENGTH}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> str:
        if isinstance(value, numbers.Integral) and not isinstance(value, bool):
            value = quoted(int(value))
        if not isinstance(value, str) or not value.strip():
            raise InputError(f'{quoted(value)} is not a name. Give some text in quotes, such as "kid".')
        if len(value) > limits.TEXT_LENGTH:
            raise InputError(f"{quoted(value)} is longer than {limits.TEXT_LENGTH} characters. Shorten it.")
        return tidy_name(value)


if TYPE_CHECKING:
    EntryName = str
else:
    EntryName = Name  # as the key of a table, where any str may look one up


class Names(Kind, Tuple[str, ...]):
    _schema = {"type": ["array", "string"], "items": {"type": "string"}}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> Tuple[str, ...]:
        return tuple(Name.read(one, field) for one in (value if isinstance(value, list) else [value]))


def letters_of(word: str) -> str:
    """ "Burn Up", "burn_up" and "burn-up" are one keyword."""
    return re.sub(r"[\s_-]", "", word).lower()


class Keyword(str, Enum):
    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[..., Any]]:
        yield cls.read

    @classmethod
    def read(cls, value: Any) -> Any:
        for keyword in cls:
            if isinstance(value, str) and letters_of(value) == letters_of(keyword.value):
                return keyword
        raise InputError(
            f"{quoted(value)} is not a choice here. {suggest(str(value), [k.value for k in cls])}"
        )

    def __str__(self) -> str:
        return self.value
