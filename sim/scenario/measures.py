"""The names of measures, such as `kid.dead@3`, and the counts that each is made from."""
import re
from enum import Enum
from typing import List, NamedTuple, Optional, Tuple

from sim.core.errors import InputError, blaming, quoted, suggest
from sim.core.step import Key
from sim.rules.burnout.schema import STAGES
from sim.rules.fields import tidy_name
from sim.rules.schema import Spec

STATES = ("standing", "unconscious", "dead")
BAR_STATES = ("fresh", *STAGES)
EVER = tuple(f"ever_{stage}" for stage in STAGES)
SIDE_OUTCOMES = ("wins", "wipe", "any_dead")
OUTCOMES = ("undecided", "all_down")
EVERYONE = "everyone"


class PastTheEnd(InputError):
    """A measure names a round after the last."""


class Unit(Enum):
    SHARE = "share"
    POINTS = "points"
    MEAN_ROUNDS = "rounds"
    MEDIAN_ROUNDS = "median rounds"


class Measure(NamedTuple):
    name: str
    unit: Unit
    keys: List[Key]
    heads: int  # the characters that it is averaged over
    rounds: range  # the rounds that it reads; a share or points read just one

    @property
    def is_share(self) -> bool:
        return self.unit is Unit.SHARE


def scene_spans(spec: Spec) -> List[Tuple[str, range]]:
    spans, first = [], 1
    for number, scene in enumerate(spec.story, 1):
        spans.append((scene.name or f"scene {number}", range(first, first + scene.rounds)))
        first += scene.rounds
    return spans


def kinds_of(spec: Spec) -> List[str]:
    kinds = [*STATES, "down", "rounds", "median_rounds", *SIDE_OUTCOMES, "points_left"]
    return kinds + [
        *(BAR_STATES + EVER if spec.on_the_bar else ["hp"]),
        *(["energy"] if spec.has_energy else []),
    ]


def read_measure(text: str, spec: Spec) -> Measure:
    if not isinstance(text, str):
        raise InputError(f'{quoted(text)} is not a measure. Write it like "kid.dead@3".')
    text, last = tidy_name(text), spec.last_round
    if text in OUTCOMES:
        return Measure(text, Unit.SHARE, [(text,)], 1, range(last, last + 1))
    if text == "fight_rounds":
        return Measure(text, Unit.MEAN_ROUNDS, [("fighting",)], 1, range(1, last + 1))
    names = sorted([*spec.characters, *spec.sides, EVERYONE], key=len, reverse=True)
    for name in names:
        for spelling in (name, f'"{name}"'):
            if text.startswith(f"{spelling}."):
                kind, at, when = text[len(spelling) + 1 :].partition("@")
                with blaming(text):
                    after = _round(when, spec) if at else None
                    return measure_of(spec, name, kind.strip().lower(), after)._replace(name=text)
    if "." in text:
        name = text.partition("@")[0].rpartition(".")[0]
        raise InputError(
            f"{text}: unknown character or side {quoted(name)}. {suggest(name, dict.fromkeys(names))}"
        )
    examples = [f"{next(iter(spec.characters))}.{kind}" for kind in kinds_of(spec)] + [
        *OUTCOMES,
        "fight_rounds",
    ]
    raise InputError(f"unknown measure {quoted(text)}. {suggest(text, examples)}")


def measure_of(spec: Spec, name: str, kind: str, after: Optional[int] = None) -> Measure:
    """A name that is both a character's and a side's means the character, except for a side's outcomes."""
    if kind not in kinds_of(spec):
        raise InputError(f"unknown measure {quoted(kind)}. {suggest(kind, kinds_of(spec))}")
    text, last = f"{name}.{kind}" + ("" if after is None else f"@{after}"), spec.last_round
    if kind in SIDE_OUTCOMES:
        if name not in spec.sides:
            side = spec.characters[name].side if name in spec.characters else spec.sides[0]
            raise InputError(f"{kind} is a side's measure. Write {side}.{kind}.")
        if after not in (None, last):
            raise InputError(
                f"{kind} is known only after the last round. Remove the @, or shorten the scenario."
            )
        return Measure(text, Unit.SHARE, [(kind, name)], 1, range(last, last + 1))
    group = characters_in(spec, name)
    heads, after = sum(spec.characters[member].count for member in group), last if after is None else after
    if kind in ("rounds", "median_rounds"):
        unit = Unit.MEAN_ROUNDS if kind == "rounds" else Unit.MEDIAN_ROUNDS
        return Measure(text, unit, [("never_down", member) for member in group], heads, range(after))
    counts = {"down": ["unconscious", "dead"], "hp": ["points_left"]}.get(kind, [kind])
    unit = Unit.POINTS if counts[0] in ("points_left", "energy") else Unit.SHARE
    return Measure(
        text, unit, [(count, member) for count in counts for member in group], heads, range(after, after + 1)
    )


def characters_in(spec: Spec, name: str) -> List[str]:
    if name in spec.characters:
        return [name]
    return [
        member for member, sheet in spec.characters.items() if sheet.side == name or name not in spec.sides
    ]


def subjects(spec: Spec, most: int) -> List[str]:
    """Whom to report on: each character if they are few, else each side, else everyone."""
    apart = [side for side in spec.sides if side not in spec.characters] == spec.sides
    return next(
        list(n) for n in (spec.characters, spec.sides if apart else (), [EVERYONE]) if 0 < len(n) <= most
    )


def usual_measures(spec: Spec) -> List[str]:
    """What a study shows if it is not told, the most telling first."""
    wins = [f"{side}.wins" for side in spec.sides[:4] if len(spec.sides) > 1]
    can_die = not spec.on_the_bar or any(cause.lethal for _, cause in spec.causes())
    kinds = ("dead" if can_die else "unconscious", "rounds")
    return wins + [f"{name}.{kind}" for name in subjects(spec, 2) for kind in kinds]


def every_share(spec: Spec) -> List[Measure]:
    """The shares that a run reports, for judging its precision."""
    kinds = [kind for kind in (*STATES, "down", *BAR_STATES) if kind in kinds_of(spec)]
    shares = [measure_of(spec, name, kind) for name in {*spec.characters, *spec.sides} for kind in kinds]
    outcomes = [measure_of(spec, side, kind) for side in spec.sides for kind in SIDE_OUTCOMES]
    return [*shares, *outcomes, *(read_measure(kind, spec) for kind in OUTCOMES)]


def _round(text: str, spec: Spec) -> int:
    """A round's number, or a scene's name for its last round."""
    text, last = text.strip(), spec.last_round
    if re.fullmatch(r"\d{1,9}", text, re.ASCII):
        if int(text) > last:
            raise PastTheEnd(f"the scenario has only {last} rounds. Give a round from 0 to {last}.")
        return int(text)
    ends = [span[-1] for name, span in scene_spans(spec) if name == text]
    if len(ends) != 1:
        scenes = suggest(text, [name for name, _ in scene_spans(spec)]) if spec.scenes and not ends else ""
        raise InputError(f"{quoted(text)} is not a round, nor the name of just one scene. {scenes}".strip())
    return ends[0]
