"""A game: the ordered steps that a rule set makes of a scenario, and that an engine runs."""
from dataclasses import dataclass
from typing import Callable, Dict, Generic, List, Tuple, TypeVar

from sim.core.step import Key, Step
from sim.core.value import Value

S = TypeVar("S")  # a step, as recorded or as compiled
T = TypeVar("T")


Absences = List[Tuple[S, int]]  # the census of some who are off stage, and the last round that it holds for


@dataclass(frozen=True)
class Scene(Generic[S]):
    rounds: range
    opening: List[S]
    check: S  # opens each round, and says whether a row is still busy
    steps: List[S]
    census: S  # counts how the cast stands after a round; running it twice changes nothing
    exits: Absences[S]

    def all_steps(self) -> List[S]:
        return [*self.opening, self.check, *self.steps, self.census, *(step for step, _ in self.exits)]


@dataclass(frozen=True)
class Part(Generic[S]):
    """Characters whom no other part affects. Parts are played one after another."""

    setup: S
    waiting: Absences[S]  # everyone, from round 0 until their first scene
    scenes: List[Scene[S]]
    closing: S  # leaves what the outcome needs to know of this part

    def all_steps(self) -> List[S]:
        of_scenes = [step for scene in self.scenes for step in scene.all_steps()]
        return [self.setup, *(step for step, _ in self.waiting), *of_scenes, self.closing]

    def convert(self, new: Callable[[S], T]) -> "Part[T]":
        def absences(given: Absences[S]) -> Absences[T]:
            return [(new(step), last) for step, last in given]

        scenes = [
            Scene(
                s.rounds,
                [*map(new, s.opening)],
                new(s.check),
                [*map(new, s.steps)],
                new(s.census),
                absences(s.exits),
            )
            for s in self.scenes
        ]
        return Part(new(self.setup), absences(self.waiting), scenes, new(self.closing))


@dataclass(frozen=True)
class Game:
    parts: List[Part[Step]]
    outcome: Step
    busy: Value  # a column: where it is 0, nothing more can happen in this scene
    rounds: int
    ceilings: Dict[Key, int]  # the most that one encounter can add to each count of points

    def all_steps(self) -> List[Step]:
        steps = [self.outcome, *(step for part in self.parts for step in part.all_steps())]
        return list(dict.fromkeys(steps))
