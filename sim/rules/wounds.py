"""What a wound does is one half of a game: the bar, or hit points. This is what both offer."""
from typing import Any, Callable, Dict, List, Protocol, Tuple

from sim.core.step import Portrait, Step
from sim.core.value import Value, any_of, total
from sim.rules.cast import Cast, Member, by_side
from sim.rules.schema import Cause
from sim.rules.who import Who

Causes = List[Tuple[Value, Cause]]  # each with the rows in which it is the cause


class Wounds(Protocol):
    def standing(self, step: Step, member: Member) -> Value:
        ...

    def dead(self, step: Step, member: Member) -> Value:
        ...

    def can_attack(self, step: Step, member: Member) -> Value:
        ...

    def points_left(self, step: Step, member: Member) -> Value:
        """Before unconsciousness: at least 1 while standing."""

    def most_suffered(self, member: Member) -> int:
        """A bound on the points that they can take without healing."""

    def suffer(self, step: Step, victim: Who, points: Value, causes: Causes) -> None:
        """The victim must be standing."""

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        """Counts of their own, beyond standing, unconscious and dead."""

    def portrait(self, step: Step, member: Member) -> Portrait:
        ...


def count_by_source(step: Step, victim: Who, causes: Causes, points: Value, died: Value) -> None:
    sides = victim.split(lambda member: member.side)
    for mask, cause in causes:
        reached = [side for side in sides if side != cause.side]
        for side in reached:
            share = mask & sides[side] if len(reached) > 1 else mask
            step.count(("tired", side, cause.source), points * share)
            step.count(("killed", side, cause.source), died & share)


def sides_standing(step: Step, cast: Cast, wounds: Wounds) -> Value:
    return total(any_of(wounds.standing(step, member) for member in side) for side in by_side(cast).values())


def attack_causes(actor: Who, harm_of: Callable[[Member], Any]) -> Causes:
    """A cause for each character that the actor may be."""
    causes = {member.name: harm_of(member).cause_by(member.name, member.side) for member in actor.masks}
    return [(mask, causes[name]) for name, mask in actor.split(lambda member: member.name).items()]
