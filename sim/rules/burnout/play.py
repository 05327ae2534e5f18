"""The Burnout Bar as a whole game: the bar, with attacks that land on a d20 over AC."""
from typing import Dict

from sim.core.step import Portrait, Step
from sim.core.value import ALWAYS, NEVER, Value, roll
from sim.rules.burnout.bar import Bar
from sim.rules.burnout.checks import D20, exhaust, hardest_event, passes_check
from sim.rules.burnout.schema import EFFORT, Event, Initiative, Spec
from sim.rules.cast import Cast, Member
from sim.rules.order import Order
from sim.rules.ruleset import Turns
from sim.rules.schema import Cause, Scene
from sim.rules.targeting import choose_target
from sim.rules.who import Who
from sim.rules.wounds import attack_causes


class Burnout:
    def __init__(self, spec: Spec, members: Cast, setup: Step):
        actors = tuple(member for member in members if member.sheet.attack)
        attacks = [member.sheet.attack for member in actors]
        hardest = max([hardest_event(spec), *(max(a.exhaustion.high, a.effort.high) for a in attacks)])
        self.wounds = Bar(spec, members, setup, hardest, lambda member: member.sheet.grace_points)
        self.bonus = {member: setup.keep(roll(member.sheet.attack.bonus, ALWAYS)) for member in actors}
        self.order = Order(setup, actors, shuffled=spec.rules.initiative is Initiative.ROLLED)
        self.made: Dict[Cast, Turns] = {}

    def open_scene(self, step: Step, scene: Scene, cast: Cast) -> None:
        """Nothing carries a cost or a rest into a scene here."""

    def tick(self, step: Step, scene: Scene, cast: Cast, busy: Value) -> None:
        self.wounds.tick(step, scene.tags, cast, busy)

    def strike(self, step: Step, name: str, event: Event, victim: Who) -> None:
        if event.heals:
            self.wounds.heal(step, name, event, victim)
        else:
            exhaust(
                step, self.wounds, name, event, victim, passes_check(step, self.wounds, name, event, victim)
            )

    def turns(self, scene: Scene, cast: Cast) -> Turns:
        if cast not in self.made:
            ranking, speeds = Step(), {member: NEVER for member in cast if member.sheet.attack}
            steps = self.order.turns(ranking, speeds, lambda step, actor: self._attack(step, actor, cast))
            self.made[cast] = Turns(ranking, steps)
        return self.made[cast]

    def _attack(self, step: Step, actor: Who, cast: Cast) -> None:
        actor = actor.only(actor.read(lambda member: self.wounds.can_attack(step, member)))
        target = choose_target(step, actor, cast, self.wounds)
        actor = actor._replace(when=target.when)
        hit = target.only(_lands(step, actor, target, actor.read(self.bonus.__getitem__)))
        points = actor._replace(when=hit.when).roll_amount(lambda member: member.sheet.attack.exhaustion)
        self.wounds.suffer(step, hit, points, attack_causes(actor, lambda member: member.sheet.attack))
        tiring = actor.only(actor.read(lambda member: member.sheet.attack.effort.high > 0))
        if not tiring.when.always(0):
            effort = tiring.roll_amount(lambda member: member.sheet.attack.effort)
            self.wounds.suffer(step, tiring, effort, [(ALWAYS, Cause(EFFORT))])

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        return self.wounds.census(step, member)

    def portrait(self, step: Step, member: Member) -> Portrait:
        return self.wounds.portrait(step, member)


def _lands(step: Step, actor: Who, target: Who, bonus: Value) -> Value:
    guarded = target.read(lambda member: member.sheet.ac is not None)
    ac = target.read(lambda member: member.sheet.ac or 0)
    rolled = roll(D20, target.when & guarded)
    lands = (rolled > ac - bonus) | ~guarded
    step.tell(target.when & ~guarded, "{actor} hits {target}.", actor=actor.name, target=target.name)
    step.tell(
        target.when & guarded,
        "{actor} attacks {target}: {rolled}{bonus:+} against AC {ac}: {result}.",
        actor=actor.name,
        target=target.name,
        rolled=rolled,
        bonus=bonus,
        ac=ac,
        result=[(lands, "a hit"), (ALWAYS, "a miss")],
    )
    return lands
