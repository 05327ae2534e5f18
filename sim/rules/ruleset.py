"""What a game gives to the scenes and rounds that all games share."""
from typing import Any, Dict, List, NamedTuple, Protocol

from sim.core.step import Portrait, Step
from sim.core.value import Value
from sim.rules.cast import Cast, Member
from sim.rules.who import Who
from sim.rules.wounds import Wounds


class Turns(NamedTuple):
    opening: Step  # once, as the scene opens
    each_round: List[Step]


class Ruleset(Protocol):
    """One is made for each part of a scenario."""

    @property
    def wounds(self) -> Wounds:
        ...

    def open_scene(self, step: Step, scene: Any, cast: Cast) -> None:
        ...

    def tick(self, step: Step, scene: Any, cast: Cast, busy: Value) -> None:
        """Ongoing wounds."""

    def strike(self, step: Step, name: str, event: Any, victim: Who) -> None:
        """An event's check, then its harm or healing."""

    def turns(self, scene: Any, cast: Cast) -> Turns:
        ...

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        ...

    def portrait(self, step: Step, member: Member) -> Portrait:
        ...
