"""The product's own error, and the wording that its messages share."""
import difflib
import json
from contextlib import contextmanager
from typing import Any, Iterable, Iterator


class InputError(ValueError):
    """Something that the user can mend. Each line says where, what, and what to do."""


class TooLarge(InputError):
    """The scenario has too many states to be solved exactly."""


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Say where each of the errors raised inside was found."""
    try:
        yield
    except InputError as error:
        raise type(error)("\n".join(f"{where}: {line}" for line in str(error).split("\n"))) from None


def quoted(value: Any) -> str:
    """A user's value as it would be typed in TOML, short enough for one line."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError, RecursionError):
        text = f"this {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that names the nearest option, or lists them if none is near."""
    by_lower_case = {option.lower(): option for option in options}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1, cutoff=0.61)
    if nearest:
        return f"Did you mean {quoted(by_lower_case[nearest[0]])}?"
    if not by_lower_case:
        return "There are none to choose from."
    shown = [quoted(option) for option in by_lower_case.values()]
    return f"Choose from {', '.join(shown[:20])}{', ...' if shown[20:] else '.'}"
