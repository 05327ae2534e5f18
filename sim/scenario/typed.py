"""Values as they are typed on a command line: no quotes needed for dice or words."""
import re
from fractions import Fraction
from typing import Any, List

import tomli

from sim.core import limits
from sim.core.errors import InputError, quoted
from sim.rules.fields import Name, Names, as_number

DIE_SIZES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
REMOVE = "none"


def typed_value(text: str, kind: Any) -> Any:
    """`kind` is what the key holds: a name stays text, and commas make a list only where one is allowed."""
    text = text.strip()
    if text.lower() == REMOVE:
        return None
    if len(split_list(text)) > 1 and isinstance(kind, type) and issubclass(kind, tuple):
        return [typed_value(item, Name) for item in split_list(text)]
    if text[:1] in ("[", "{", '"', "'"):
        try:
            return tomli.loads("value = " + text.replace("\n", " "))["value"]
        except (ValueError, RecursionError):
            if text[0] == "[" and text[-1] == "]" and "[" not in text[1:]:
                return [typed_value(item, Name) for item in split_list(text[1:-1])]
            if kind is not Name:
                raise InputError(
                    f"cannot read {quoted(text)}. Inside {{ }}, put words and dice in quotes."
                ) from None
    number = None if kind in (Name, Names) else as_number(text)
    if number is not None:
        return _plain_number(number)
    return {"true": True, "false": False}.get(text.lower(), text) if kind not in (Name, Names) else text


def typed_values(text: str, kind: Any) -> List[Any]:
    """`d4,d6,d8`, `7..14`, `0..50:5`, `10%..50%:10%`, `d4..d12`, or any mix of them."""
    text = text.strip()
    holds_lists = isinstance(kind, type) and issubclass(kind, tuple)
    items = split_list(text[1:-1] if text[:1] + text[-1:] == "[]" and not holds_lists else text)
    if not all(items):
        raise InputError(f"{quoted(text)} has an empty value. Write it like d4,d6,d8 or 7..14.")
    if kind is not Name and any(re.fullmatch(r"0\d\d", item) for item in items[1:]):
        raise InputError(f"{quoted(text)} could be one number or several. Write thousands without commas.")
    if re.fullmatch(r"d\d+-d\d+", text.lower()):
        raise InputError(
            f"{quoted(text)} could be a range or a subtraction. Write d4..d12, or put it in quotes."
        )
    if kind is not Name and re.fullmatch(r"\d+ *- *\d+", text):
        raise InputError(f"{quoted(text)} could be a range or a subtraction. Write a range like 7..14.")
    values: List[Any] = []
    for item in items:
        values += _range(item) if ".." in item and kind is not Name else [typed_value(item, kind)]
        if len(values) > limits.CELLS:
            raise InputError(f"has more than {limits.CELLS:,} values. Use fewer.")
    return values


def split_list(text: str) -> List[str]:
    """Split at the commas that are outside quotes and brackets."""
    items, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and depth == 0:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items]


def _range(text: str) -> List[Any]:
    dice = re.fullmatch(r"(\d{0,3})d(\d{1,9})\s*\.\.\s*\1d(\d{1,9})", text.lower(), re.ASCII)
    if dice and int(dice[2]) in DIE_SIZES and int(dice[3]) in DIE_SIZES and int(dice[2]) <= int(dice[3]):
        rolled = "" if dice[1] == "1" else dice[1]
        return [f"{rolled}d{size}" for size in DIE_SIZES if int(dice[2]) <= size <= int(dice[3])]
    ends, _, step_text = text.partition(":")
    first_text, _, last_text = ends.partition("..")
    percent = "%" in text
    if percent and any(
        "%" not in part and part.strip() not in ("", "0") for part in (first_text, last_text, step_text)
    ):
        raise InputError(f"{quoted(text)} mixes percentages with plain numbers. Write it like 10%..50%:10%.")
    first, last, step = (
        as_number(part.strip().rstrip("%")) for part in (first_text, last_text, step_text or "1")
    )
    if first is None or last is None or step is None or step <= 0 or "..." in text:
        raise InputError(f"{quoted(text)} is not a range. Write it like 7..14, 0..50:5 or d4..d12.")
    if not step_text and (first.denominator != 1 or last.denominator != 1):
        raise InputError(f"{quoted(text)} needs a step. Write it like 0.1..0.5:0.1.")
    count = abs(last - first) // step + 1
    if count > limits.CELLS:
        raise InputError(f"{quoted(text)} has more than {limits.CELLS:,} values. Use a larger step.")
    numbers = [_plain_number(first + (step if last >= first else -step) * n) for n in range(count)]
    return [f"{number}%" for number in numbers] if percent else numbers


def _plain_number(number: Fraction) -> Any:
    return int(number) if number.denominator == 1 else float(number)
