"""A game: the ordered steps that a rule set makes of a scenario, and that an engine runs."""
from dataclasses import dataclass
from typing import Callable, Dict, Generic, Iterator, List, TypeVar

from sim.core.step import Key, Step
from sim.core.value import Value

S = TypeVar("S")  # a step, as recorded or as compiled
T = TypeVar("T")


@dataclass(frozen=True)
class Scene(Generic[S]):
    rounds: range
    opening: List[S]
    check: S  # opens each round, and says whether a row is still busy
    steps: List[S]


@dataclass(frozen=True)
class Part(Generic[S]):
    """Characters whom no other part affects. Parts are played one after another."""

    setup: S
    scenes: List[Scene[S]]
    census: S  # counts how everyone stands after a round; running it twice changes nothing
    closing: S  # leaves what the outcome needs to know of this part

    def all_steps(self) -> Iterator[S]:
        yield from (self.setup, self.census, self.closing)
        for scene in self.scenes:
            yield from (*scene.opening, scene.check, *scene.steps)

    def convert(self, new: Callable[[S], T]) -> "Part[T]":
        scenes = [
            Scene(scene.rounds, [*map(new, scene.opening)], new(scene.check), [*map(new, scene.steps)])
            for scene in self.scenes
        ]
        return Part(new(self.setup), scenes, new(self.census), new(self.closing))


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
