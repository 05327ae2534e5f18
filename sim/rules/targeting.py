"""Picking one member out of those who are eligible: a target, or an event's one victim."""
from functools import reduce
from typing import Dict

from sim.core.step import Step
from sim.core.value import ALWAYS, NEVER, Value, maximum, roll_below, total, within
from sim.rules.cast import Cast, Member
from sim.rules.schema import Targeting
from sim.rules.who import Who, just
from sim.rules.wounds import Wounds


def pick(eligible: Dict[Member, Value], when: Value, evenly: Value = ALWAYS, most: int = 0) -> Who:
    """One of the eligible, if there is any: by an even roll, or else the first listed."""
    if len(eligible) == 1:
        ((member, mask),) = eligible.items()
        return just(member, when & mask)
    most = most or len(eligible)
    before, count = {}, NEVER
    for member, mask in eligible.items():
        before[member], count = count, within(count + mask, 0, most)
    when = when & (count > 0)
    chosen = roll_below(count, when & evenly) * evenly
    return Who({member: mask & (before[member] == chosen) for member, mask in eligible.items()}, when)


def choose_target(step: Step, actor: Who, cast: Cast, wounds: Wounds) -> Who:
    sides = actor.split(lambda member: member.side)
    hostile = {side: ~mask for side, mask in sides.items()}
    enemies = {
        member: wounds.standing(step, member) & hostile.get(member.side, ALWAYS)
        for member in cast
        if not hostile.get(member.side, ALWAYS).always(0)
    }
    styles = actor.split(lambda member: member.sheet.target)
    if len(enemies) > 1 and (Targeting.WEAKEST in styles or Targeting.STRONGEST in styles):
        enemies = _most_appealing(step, enemies, styles, wounds)
    most = max(sum(member.side != side for member in cast) for side in sides)
    return pick(enemies, actor.when, styles.get(Targeting.RANDOM, NEVER), most)


def _most_appealing(
    step: Step, enemies: Dict[Member, Value], styles: Dict[Targeting, Value], wounds: Wounds
) -> Dict[Member, Value]:
    """To an actor who goes by neither weakness nor strength, all are alike."""
    left = {member: wounds.points_left(step, member) for member in enemies}
    full = max(points.high for points in left.values())
    weakest, strongest = styles.get(Targeting.WEAKEST, NEVER), styles.get(Targeting.STRONGEST, NEVER)
    appeal = {
        member: within(
            mask * total([weakest * (full - left[member]), strongest * left[member]]), 0, max(full, 0)
        )
        for member, mask in enemies.items()
    }
    best = reduce(maximum, appeal.values())
    return {member: mask & (appeal[member] == best) for member, mask in enemies.items()}
