"""Burn Up as a whole game: its fights, checks and rests, over hit points or over the bar."""
from typing import Dict, Tuple, Union

from sim.core.dice import Dice
from sim.core.step import Portrait, Step
from sim.core.value import ALWAYS, NEVER, Value, maximum, minimum, roll
from sim.rules.burn_up.attack import through_armor
from sim.rules.burn_up.fight import Fight, Scores
from sim.rules.burn_up.hit_points import HitPoints
from sim.rules.burn_up.schema import ABILITIES, SCORES, Event, Rest, Scene, Spec
from sim.rules.burn_up.scores import attack_score, scores_of
from sim.rules.burn_up.tactics import choose_bid
from sim.rules.burnout.bar import Bar
from sim.rules.burnout.checks import exhaust, hardest_event, passes_check, verdict
from sim.rules.cast import Cast, Member
from sim.rules.ruleset import Turns
from sim.rules.who import Who, amount


class BurnUp:
    def __init__(self, spec: Spec, members: Cast, setup: Step):
        rules = self.rules = spec.rules
        rolled = {member: scores_of(member.sheet, rules) for member in members}
        for member, scores in rolled.items():
            scores["attack"] = attack_score(scores, member.sheet) if member.sheet.weapon else NEVER
        hardest = _hardest_blow(spec, rolled)
        self.wounds: Union[Bar, HitPoints] = (
            Bar(spec, members, setup, hardest, lambda member: rules.grace_of(member.sheet))
            if spec.on_the_bar
            else HitPoints(rules, setup, rolled, hardest)
        )
        self.scores = {m: {name: setup.keep(score) for name, score in rolled[m].items()} for m in members}
        furthest = max(scene.distance for scene in spec.story)
        self.fight = Fight(rules, setup, self.scores, self.wounds, furthest)
        self.made: Dict[Tuple[Cast, int], Turns] = {}

    def open_scene(self, step: Step, scene: Scene, cast: Cast) -> None:
        for member in cast:
            step[self.fight.moved[member]] = 0
            if scene.rest:
                self._rest(step, scene.rest, member)

    def _rest(self, step: Step, rest: Rest, member: Member) -> None:
        full, rate = self.scores[member]["energy"], self.scores[member]["healing"]
        energy, healing = {
            Rest.SIT: (full * self.rules.sit_restores // 100, NEVER),
            Rest.NAP: (full // 2, rate // 2),
            Rest.SLEEP: (full, rate),
        }[rest]
        alive, pool = ~self.wounds.dead(step, member), self.fight.energy[member]
        step[pool] = minimum(step[pool] + energy * alive, full)
        step.tell(
            alive, "{who} rests ({rest}): energy {now}.", who=member.label, rest=rest.value, now=step[pool]
        )
        if isinstance(self.wounds, HitPoints):
            self.wounds.recover(step, member, healing * alive)

    def tick(self, step: Step, scene: Scene, cast: Cast, busy: Value) -> None:
        if isinstance(self.wounds, Bar):
            self.wounds.tick(step, scene.tags, cast, busy)

    def strike(self, step: Step, name: str, event: Event, victim: Who) -> None:
        bar = self.wounds if isinstance(self.wounds, Bar) else None
        if bar and event.heals:
            return bar.heal(step, name, event, victim)
        if event.check in (*SCORES, *ABILITIES):
            passes = self._resists(step, name, event, victim)
        else:
            passes = passes_check(step, bar, name, event, victim) if bar else NEVER
        if event.damage:
            self._damage(step, name, event, victim.only(~passes))
        if bar:
            exhaust(step, bar, name, event, victim, passes)

    def _resists(self, step: Step, name: str, event: Event, victim: Who) -> Value:
        assert event.check and event.difficulty
        check = event.check.value
        score = victim.read(lambda member: self.scores[member][check])
        difficulty = roll(event.difficulty, victim.when)
        needed = maximum(difficulty + 1 - score, 0)
        energy = self.fight.energy_of(step, victim)
        known = {"energy": energy, "points_left": self.fight.points_left(step, victim), "enough": needed}
        passes = needed <= choose_bid(
            victim.only(needed > 0), "resist", self.fight.limited(energy), lambda: known
        )
        paid = needed * (passes & victim.when)
        victim.add(step, self.fight.energy.get, 0 - paid)
        step.tell(
            victim.when,
            "{event}: {victim}'s {check} {score} + {paid} energy against {difficulty}: {verdict}.",
            event=name,
            victim=victim.name,
            check=check,
            score=score,
            paid=paid,
            difficulty=difficulty,
            verdict=verdict(passes),
        )
        return passes

    def _damage(self, step: Step, name: str, event: Event, victim: Who) -> None:
        assert event.damage
        rolled = amount(event.damage, victim.when)
        threshold = victim.read(lambda member: member.sheet.armor.threshold)
        damage = through_armor(rolled, threshold, self.rules) * victim.when
        step.tell(
            victim.when,
            "{event} deals {rolled} against {victim}'s threshold of {threshold}.",
            event=name,
            rolled=rolled,
            victim=victim.name,
            threshold=threshold,
        )
        self.wounds.suffer(step, victim._replace(when=damage > 0), damage, [(ALWAYS, event.cause(name))])

    def turns(self, scene: Scene, cast: Cast) -> Turns:
        if (cast, scene.distance) not in self.made:
            self.made[cast, scene.distance] = self.fight.turns(cast, scene.distance)
        return self.made[cast, scene.distance]

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        own = {"energy": step[self.fight.energy[member]], "moved": step[self.fight.moved[member]]}
        return {**self.wounds.census(step, member), **own}

    def portrait(self, step: Step, member: Member) -> Portrait:
        portrait = self.wounds.portrait(step, member)
        return portrait._replace(gauges={**portrait.gauges, "energy": step[self.fight.energy[member]]})


def _hardest_blow(spec: Spec, scores: Scores) -> int:
    """A bound on one harm, from which the wound columns take their width."""
    easiest = min(score["avoid"].low for score in scores.values())
    blows = [
        hardest_event(spec),
        spec.rules.least_damage,
        *(event.damage.high for event in spec.events.values() if event.damage),
    ]
    for member, score in scores.items():
        if member.sheet.weapon:
            bid, energy = member.sheet.tactic.boost, score["energy"].high
            boost = min(max(bid.high, 0), energy) if isinstance(bid, Dice) else energy
            blows.append(max(member.sheet.weapon.damage.high, 0) + score["attack"].high + boost - easiest)
    return max(blows)
