"""What is counted after each round, and after the last."""
from typing import Dict, Iterator, Tuple

from sim.core.step import Key, Step
from sim.core.value import NEVER, Value, any_of, column, maximum, total
from sim.rules.cast import Cast, Member, by_side
from sim.rules.ruleset import Ruleset
from sim.rules.schema import Spec
from sim.rules.wounds import Wounds

POINTS = ("points_left", "energy", "moved")  # the counts that are not of characters


class Census:
    def __init__(self, setup: Step, members: Cast, rules: Ruleset, narrated: bool):
        self.setup, self.members, self.rules, self.wounds = setup, members, rules, rules.wounds
        self.narrated = narrated
        self.made: Dict[Cast, Step] = {}
        self.fell: Dict[Member, Value] = {}  # was down before; only kept for those who can be woken

    def before_waking(self, step: Step, members: Cast) -> None:
        for member in members:
            if member not in self.fell:
                self.fell[member] = self.setup.new_column(0, 0, 1)
            step[self.fell[member]] = step[self.fell[member]] | ~self.wounds.standing(step, member)

    def of(self, members: Cast) -> Step:
        """Only once every step that can wake someone has been made."""
        if members in self.made:
            return self.made[members]
        step = self.made[members] = Step()
        sums: Dict[Key, Value] = {}
        for member in members:
            for kind, value in self._counts(step, member).items():
                sums[kind, member.name] = sums.get((kind, member.name), NEVER) + value
            if self.narrated:
                step.portraits.append(self.rules.portrait(step, member))
        for key, value in sums.items():
            step.count(key, value)
        return step

    def _counts(self, step: Step, member: Member) -> Dict[str, Value]:
        standing, dead = self.wounds.standing(step, member), self.wounds.dead(step, member)
        return {
            "standing": standing,
            "unconscious": ~(standing | dead),
            "dead": dead,
            "never_down": standing & ~self.fell.get(member, NEVER),
            "points_left": maximum(self.wounds.points_left(step, member), 0),
            **self.rules.census(step, member),
        }

    def ceilings(self, spec: Spec) -> Iterator[Tuple[Key, int]]:
        """Intervals on mean points rest on these bounds."""
        recoveries = sum(
            scene.restful + scene.rounds * sum(bool(spec.events[name].heals) for name in scene.tried)
            for scene in spec.story
        )
        for member in self.members:
            yield ("tired", member.side), self.wounds.most_suffered(member) * (1 + recoveries)
            for kind, value in self._counts(Step(), member).items():
                if kind in POINTS:
                    yield (kind, member.name), value.high


class Outcome:
    """Who won. Each part adds what it knows of each side, and the rest of its state can then go."""

    def __init__(self) -> None:
        self.anyone_standing: Dict[str, Value] = {}
        self.anyone_dead: Dict[str, Value] = {}

    def closing(self, members: Cast, wounds: Wounds) -> Step:
        step = Step()
        for side, group in by_side(members).items():
            for known, holds in ((self.anyone_standing, wounds.standing), (self.anyone_dead, wounds.dead)):
                so_far = known.get(side, NEVER) | any_of(holds(step, member) for member in group)
                step[known.setdefault(side, column(0, 1))] = so_far
        return step

    def step(self) -> Step:
        step = Step()
        sides = total(self.anyone_standing.values())
        for side, standing in self.anyone_standing.items():
            step.count(("wins", side), standing & (sides == 1))
            step.count(("wipe", side), ~standing)
            step.count(("any_dead", side), self.anyone_dead[side])
        step.count(("undecided",), sides > 1)
        step.count(("all_down",), sides == 0)
        return step
