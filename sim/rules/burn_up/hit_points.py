"""Burn Up's own wounds: hit points."""
from typing import Dict

from sim.core.step import Portrait, Step
from sim.core.value import ALWAYS, Value, minimum
from sim.rules.burn_up.schema import Rules
from sim.rules.burn_up.scores import effective_hp
from sim.rules.cast import Member
from sim.rules.who import Who
from sim.rules.wounds import Causes, count_by_source


class HitPoints:
    def __init__(self, rules: Rules, setup: Step, scores: Dict[Member, Dict[str, Value]], hardest_blow: int):
        self.hp: Dict[Member, Value] = {}
        self.full: Dict[Member, Value] = {}
        self.dead_at: Dict[Member, Value] = {}
        for member, score in scores.items():
            full = effective_hp(score["hp"], member.sheet, rules)
            self.hp[member] = setup.new_column(full, min(full.low, 1 - hardest_blow), full.high)
            self.full[member] = setup.keep(full)
            self.dead_at[member] = setup.keep(0 - score["toughness"])

    def standing(self, step: Step, member: Member) -> Value:
        return step[self.hp[member]] > 0

    can_attack = standing

    def dead(self, step: Step, member: Member) -> Value:
        return step[self.hp[member]] <= self.dead_at[member]

    def points_left(self, step: Step, member: Member) -> Value:
        return step[self.hp[member]]

    def most_suffered(self, member: Member) -> int:
        return self.hp[member].high - self.hp[member].low

    def suffer(self, step: Step, victim: Who, points: Value, causes: Causes) -> None:
        """The points must be 0 outside `victim.when`."""
        victim.add(step, self.hp.get, 0 - points)
        dies = victim.when & victim.read(lambda member: self.dead(step, member))
        left = victim.read(lambda member: step[self.hp[member]])
        step.tell(
            victim.when,
            "{victim} takes {points}: {left} hit points{falls}.",
            victim=victim.name,
            points=points,
            left=left,
            falls=[(dies, ", dead"), (left <= 0, ", unconscious"), (ALWAYS, "")],
        )
        count_by_source(step, victim, causes, points, dies)

    def recover(self, step: Step, member: Member, points: Value) -> None:
        hp = self.hp[member]
        step[hp] = minimum(step[hp] + points, self.full[member])

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        return {}

    def portrait(self, step: Step, member: Member) -> Portrait:
        gauges = {
            "hp": step[self.hp[member]],
            "full": self.full[member],
            "standing": self.standing(step, member),
            "dead": self.dead(step, member),
        }
        return Portrait(member.label, gauges)
