"""Mistakes that only show when keys are read together, for the keys that both games share."""
import re
from functools import lru_cache
from typing import Iterable, Iterator, NamedTuple, Optional, Sequence, Set

from sim.core import limits
from sim.core.errors import quoted, suggest
from sim.rules.cast import by_side, members_of, named
from sim.rules.schema import Path, Spec

VOWELS = "aeiou"


class Problem(NamedTuple):
    path: Path
    message: str
    fatal: bool = True  # if not, it is legal but can have no effect


def no_effect(path: Path, message: str) -> Problem:
    return Problem(path, message, fatal=False)


def slip_for(word: str, others: Iterable[str]) -> Optional[str]:
    """Another word from which this differs by a slip: case, a letter lost or swapped, or a wrong vowel.

    Other changes do not count, so that "rats" and "bats", or "side1" and "side12", may meet.
    """
    for other in others:
        a, b = word.casefold(), other.casefold()
        numbered = re.search(r"[\s_-]([ivx]+|\w)$", a) and re.search(r"[\s_-]([ivx]+|\w)$", b)
        if other != word and (
            a == b or (abs(len(a) - len(b)) < 2 and not numbered and (a in _slips(b) or b in _slips(a)))
        ):
            return other
    return None


@lru_cache(maxsize=1024)
def _slips(text: str) -> Set[str]:
    slips = set()
    for at in range(1, len(text) if len(text) > 3 else 0):
        if text[at].isalpha():
            start, end = text[:at], text[at + 1 :]
            slips |= {start + end, start[:-1] + text[at] + start[-1] + end}
            slips |= {start + vowel + end for vowel in VOWELS if text[at] in VOWELS and len(text) > 5}
    return slips


def near_miss(path: Path, word: str, other: str) -> Problem:
    message = f"{quoted(word)} is nearly {quoted(other)}. Spell them alike, or make them plainly different."
    return Problem(path, message)


def shared_problems(spec: Spec) -> Iterator[Problem]:
    yield from _size_problems(spec)
    sides = spec.sides
    for number, side in enumerate(sides):
        other = slip_for(side, sides[:number])
        if other:
            first = next(name for name, sheet in spec.characters.items() if sheet.side == side)
            yield near_miss(("characters", first, "side"), side, other)
    for name, event in spec.events.items():
        yield from _name_problems(spec, ("events", name, "who"), event.who)
    for number, scene in enumerate(spec.scenes):
        yield from _name_problems(spec, ("scenes", number, "cast"), scene.cast)
        for key, names in (("events", scene.events), ("draw", scene.draw)):
            for name in names:
                if name not in spec.events:
                    message = f"unknown event {quoted(name)}. {suggest(name, spec.events)}"
                    yield Problem(("scenes", number, key), message)
        if scene.draw and not any(scene.draw.values()):
            yield Problem(("scenes", number, "draw"), "every weight is 0. Give at least one event a weight.")
    yield from _idle_parts(spec)


def _size_problems(spec: Spec) -> Iterator[Problem]:
    if not spec.characters:
        yield Problem(("characters",), "there are none. Add one, such as [characters.kid].")
    heads = sum(sheet.count for sheet in spec.characters.values())
    if heads > limits.CHARACTERS:
        yield Problem(("characters",), f"their count comes to {heads:,}. The most is {limits.CHARACTERS}.")
    if spec.scenes and spec.gives("rounds"):
        yield Problem(
            ("rounds",), "cannot stand beside [[scenes]]. Remove it, and give each scene its rounds."
        )
    rounds = spec.last_round
    if rounds > limits.ROUNDS:
        yield Problem(("scenes",), f"their rounds come to {rounds:,}. The most is {limits.ROUNDS:,}.")
    elif rounds * len(spec.characters) > limits.CURVE_POINTS:
        message = (
            f"characters times rounds come to {rounds * len(spec.characters):,}. The most is"
            f" {limits.CURVE_POINTS:,}"
        )
        yield Problem(
            ("characters",), f"{message}: shorten it, or give alike characters one name and a count."
        )
    elif heads <= limits.CHARACTERS and _pairings(spec) > limits.PAIRINGS:
        message = f"they bring {_pairings(spec):,} pairs of a character and an event or fighter together"
        yield Problem(
            ("scenes",), f"{message}. The most is {limits.PAIRINGS:,}: use fewer, or smaller casts."
        )


def _pairings(spec: Spec) -> int:
    """What compiling costs. Scenes that differ only in name and length are compiled once."""
    members = members_of(spec)
    casts = {(named(members, scene.cast), scene.tried, scene.tags) for scene in spec.story}
    fights = {cast for cast, *_ in casts if len(by_side(cast)) > 1}
    return sum(len(cast) * len(events) for cast, events, _ in casts) + sum(len(cast) ** 2 for cast in fights)


def _name_problems(spec: Spec, path: Path, names: Optional[Sequence[str]]) -> Iterator[Problem]:
    if names is None:
        return
    if not names:
        yield Problem(path, "is empty. Name someone, or leave the key out to mean everyone.")
    known = [*spec.characters, *spec.sides]
    for name in names:
        if name not in known:
            yield Problem(path, f"unknown character or side {quoted(name)}. {suggest(name, known)}")
        elif name in spec.characters:
            unnamed = [
                other for other, sheet in spec.characters.items() if sheet.side == name and other not in names
            ]
            if unnamed:
                yield Problem(
                    path,
                    f"{quoted(name)} is both a character and the side of {quoted(unnamed[0])}, "
                    "so it could mean either. Rename the side.",
                )


def _idle_parts(spec: Spec) -> Iterator[Problem]:
    def reached(names: Optional[Sequence[str]]) -> set:
        return {
            n for n, sheet in spec.characters.items() if names is None or n in names or sheet.side in names
        }

    casts = [(scene, reached(scene.cast)) for scene in spec.story]
    for name, event in spec.events.items():
        present = [cast for scene, cast in casts if name in scene.tried]
        if not present:
            yield no_effect(("events", name), "is in no scene. Add it to a scene's events or draw.")
        elif reached(event.who).isdisjoint(set().union(*present)):
            yield no_effect(("events", name, "who"), "names nobody in the cast of its scenes.")
    fights = [cast for _, cast in casts if len({spec.characters[name].side for name in cast}) > 1]
    fighters = {name for cast in fights for name in cast}
    for path, cause in spec.causes():
        if cause.side is not None and path[1] not in fighters:
            yield no_effect(path, "never meets an enemy. Put another side in a scene with them.")
