"""Best replies: search the tactic keys against the equilibrium mix, add what beats it, and go round again."""
import itertools
from typing import Any, Dict, List, NamedTuple, Sequence, Tuple

import numpy as np

from sim.rules.burn_up.schema import Tactic
from sim.study.estimate import Difference, Estimate, difference
from sim.study.tactics.arena import Arena, Entry, Setting
from sim.study.tactics.matrix import Matrix, play_matrices

CHOICES: Dict[str, Sequence[Any]] = {
    "boost": (0, 1, 2, 3, 5, 8, 12, 20, 35, "d6", "d20", "finish", "all"),
    "dodge": (0, 1, 2, 4, 8, 15, "d8", "all"),
    "actions": (1, 2, 3, 5),
    "hurry": (0, 1, 3, 10),
    "reserve": (0, 10, 30),
    "resist": (0, 5, "all"),
}
MOST_PASSES = 30
WORTH_ADDING = 0.005


class Reply(NamedTuple):
    entry: Entry
    gain: Difference  # over the equilibrium, for the replying side, on a fresh seed


class Search(NamedTuple):
    matrix: Matrix  # with every reply that was added
    passes: int
    settled: bool  # no reply found improves on the mix
    replies: List[Reply]  # each side's best against the final mix


def search(arena: Arena, matrix: Matrix) -> Search:
    for passes in range(1, MOST_PASSES + 1):
        found = [_climb(arena, matrix, side) for side in (0, 1)]
        better = [
            [entry]
            if _improves(matrix, side, score) and all(entry.keys != e.keys for e in matrix.entries[side])
            else []
            for side, (entry, score) in enumerate(found)
        ]
        if not any(better) or passes == MOST_PASSES:
            break
        (matrix,) = play_matrices(arena, [Setting()], [old + new for old, new in zip(matrix.entries, better)])
    fresh = Arena(arena.scenario, arena.effort.fresh(4 * arena.effort.runs))
    replies = [Reply(entry, _gain(fresh, matrix, side, entry)) for side, (entry, _) in enumerate(found)]
    return Search(matrix, passes, not any(better), replies)


def _improves(matrix: Matrix, side: int, score: float) -> bool:
    value, low, high = matrix.value[:3]
    return score - (1 - value if side else value) > max(WORTH_ADDING, (high - low) / 2)


def _climb(arena: Arena, matrix: Matrix, side: int) -> Tuple[Entry, float]:
    """From the best tactic so far, change one key at a time for as long as that helps.

    A fight is often all or nothing, so where that finds nothing, boosts and actions move together.
    """
    has_checks = any(event.check for event in arena.scenario.spec.events.values())
    keys = [key for key in CHOICES if key != "resist" or has_checks]

    def best_of(entries: List[Entry]) -> Tuple[Entry, float]:
        scores = [score.value for score in _against_mix(arena, matrix, side, entries)]
        return entries[scores.index(max(scores))], max(scores)

    best, score = best_of([entry for entry in matrix.entries[side] if entry.keys is not None])
    for _ in range(3):
        neighbours = [_changed(best, key, value) for key in keys for value in CHOICES[key]]
        challenger, higher = best_of(neighbours) if score < 1 else (best, score)
        if higher <= score + WORTH_ADDING and score < 1 and not _improves(matrix, side, score):
            pairs = itertools.product(CHOICES["boost"][:8], CHOICES["actions"][1:])
            challenger, higher = best_of(
                [_changed(_changed(best, "boost", b), "actions", a) for b, a in pairs]
            )
        if higher <= score + WORTH_ADDING:
            break
        best, score = challenger, higher
    return best, score


def _changed(entry: Entry, key: str, value: Any) -> Entry:
    keys = {**dict(entry.keys or ()), key: value}
    kept = tuple(
        (k, keys[k]) for k in CHOICES if k in keys and str(keys[k]) != str(Tactic.__fields__[k].default)
    )
    return Entry(", ".join(f"{k} {getattr(v, '__name__', v)}" for k, v in kept) or "hoard", kept, found=True)


def _against_mix(arena: Arena, matrix: Matrix, side: int, entries: List[Entry]) -> List[Estimate]:
    """Each entry's score for its own side."""
    mix = matrix.mix(1 - side)
    bouts = [(Setting(), *((rival, entry) if side else (entry, rival))) for entry in entries for rival in mix]
    scores = iter(arena.scores(bouts))
    blended = [_blend([(weight, next(scores)) for weight in mix.values()]) for _ in entries]
    return [Estimate(1 - s.value, 1 - s.high, 1 - s.low, s.runs) for s in blended] if side else blended


def _blend(parts: List[Tuple[float, Estimate]]) -> Estimate:
    value, low, high = np.dot([weight for weight, _ in parts], [score[:3] for _, score in parts])
    return Estimate(float(value), float(low), float(high), max(score.runs or 0 for _, score in parts) or None)


def _gain(arena: Arena, matrix: Matrix, side: int, reply: Entry) -> Difference:
    mix = matrix.mix(side)
    replying, *usual = _against_mix(arena, matrix, side, [reply, *mix])
    return difference(replying, _blend(list(zip(mix.values(), usual))))
