"""A Burn Up fight: hurrying, extra actions, moving and attacking."""
from typing import Callable, Dict

from sim.core.step import Step
from sim.core.value import ALWAYS, NEVER, Value, maximum, minimum, within
from sim.rules.burn_up import attack
from sim.rules.burn_up.schema import Bids, Rules, Ties
from sim.rules.burn_up.tactics import choose_bid
from sim.rules.cast import Cast, Member
from sim.rules.order import Order
from sim.rules.ruleset import Turns
from sim.rules.targeting import choose_target
from sim.rules.who import Who, just
from sim.rules.wounds import Wounds, attack_causes, sides_standing

Scores = Dict[Member, Dict[str, Value]]


class Fight:
    def __init__(self, rules: Rules, setup: Step, scores: Scores, wounds: Wounds, furthest: int):
        self.rules, self.scores, self.wounds = rules, scores, wounds
        self.energy = {
            m: setup.new_column(setup[s["energy"]], 0, s["energy"].high) for m, s in scores.items()
        }
        self.moved = {m: setup.new_column(0, 0, furthest if m.sheet.weapon else 0) for m in scores}
        actors = tuple(member for member in scores if member.sheet.weapon)
        self.order = Order(setup, actors, shuffled=rules.ties is Ties.SHUFFLED)

    def turns(self, cast: Cast, distance: int) -> Turns:
        ranking = Step()
        hurry = self._hurry(ranking, cast)
        speeds = {m: self.scores[m]["sequence"] + hurry[m] for m in cast if m.sheet.weapon}
        steps = self.order.turns(ranking, speeds, lambda step, actor: self._turn(step, actor, cast, distance))
        if all(bid.always(0) for bid in hurry.values()):
            return Turns(ranking, steps)
        return Turns(Step(), [ranking, *steps])

    def energy_of(self, step: Step, who: Who) -> Value:
        return who.read(lambda member: step[self.energy[member]])

    def points_left(self, step: Step, who: Who) -> Value:
        return who.read(lambda member: self.wounds.points_left(step, member))

    def limited(self, energy: Value) -> Value:
        return energy if self.rules.bid_limit is None else minimum(energy, self.rules.bid_limit)

    def _hurry(self, step: Step, cast: Cast) -> Dict[Member, Value]:
        contested = sides_standing(step, cast, self.wounds) > 1
        bids = {}
        for member in cast:
            who = just(member, contested & self.wounds.standing(step, member))
            energy = self.energy_of(step, who)
            available = self.limited(maximum(energy - member.sheet.tactic.reserve, 0))
            known = {"energy": energy, "points_left": self.points_left(step, who)}
            bids[member] = choose_bid(who, "hurry", available, lambda: known) * who.when
            who.add(step, self.energy.get, 0 - bids[member])
            step.tell(bids[member] > 0, "{who} hurries for {bid}.", who=who.name, bid=bids[member])
        return bids

    def _turn(self, step: Step, actor: Who, cast: Cast, distance: int) -> None:
        """Nobody else touches the actor's energy in their turn, so it is read once and written once."""
        actor = actor.only(actor.read(lambda member: self.wounds.can_attack(step, member)))
        energy = at_first = self.energy_of(step, actor)
        reserve = actor.read(lambda member: member.sheet.tactic.reserve)
        actions = actor.read(lambda member: member.sheet.tactic.actions)
        restriction = actor.read(lambda member: member.sheet.armor.restriction)
        for earlier in range(actions.high):
            price = attack.action_price(earlier, restriction, self.rules)
            actor = actor.only((actions > earlier) & (price <= maximum(energy - reserve, 0)))
            if actor.when.always(0):
                break
            target = choose_target(step, actor, cast, self.wounds)
            actor = actor._replace(when=target.when)
            energy = within(energy - price * actor.when, 0, energy.high)
            step.tell(
                actor.when & (price > 0), "{actor} pays {price} to act again.", actor=actor.name, price=price
            )
            attacks = ~self._moves(step, actor, target, distance)
            boost = self._attack(step, actor.only(attacks), target.only(attacks), energy, reserve)
            energy = within(energy - boost, 0, energy.high)
        actor.add(step, self.energy.get, energy - at_first)

    def _moves(self, step: Step, actor: Who, target: Who, distance: int) -> Value:
        reach = actor.read(lambda member: member.sheet.weapon.reach(distance))
        if reach.always(distance):
            return NEVER
        gap = (
            distance - actor.read(lambda m: step[self.moved[m]]) - target.read(lambda m: step[self.moved[m]])
        )
        moves = gap > reach
        lurks = minimum(actor.read(lambda member: self.scores[member]["speed"]), gap - reach) * (
            moves & actor.when
        )
        actor.add(step, self.moved.get, lurks)
        step.tell(
            moves & actor.when,
            "{actor} moves {lurks} toward {target}: the gap is {gap}.",
            actor=actor.name,
            target=target.name,
            lurks=lurks,
            gap=gap - lurks,
        )
        return moves

    def _attack(self, step: Step, actor: Who, target: Who, energy: Value, reserve: Value) -> Value:
        """Returns the boost, for the turn to take from the actor."""
        rules = self.rules
        skill = actor.read(lambda member: self.scores[member]["attack"])
        avoid = target.read(lambda member: self.scores[member]["avoid"])
        threshold = target.read(lambda member: member.sheet.armor.threshold)
        weapon = actor.roll_amount(lambda member: member.sheet.weapon.damage)
        their_energy = self.energy_of(step, target)

        def seen_by_actor() -> Dict[str, Value]:
            needed = attack.dropping_margin(self.points_left(step, target), weapon, threshold, rules)
            return self._situation(
                step, actor, target, energy, their_energy, maximum(needed - skill + avoid, 0)
            )

        boost = (
            choose_bid(actor, "boost", self.limited(maximum(energy - reserve, 0)), seen_by_actor) * actor.when
        )
        margin = skill - avoid + boost
        excess = maximum(margin + 1 - attack.least_harmful_margin(weapon, threshold, rules), 0)
        dodge = self._dodge(
            target,
            their_energy,
            excess,
            lambda known: self._situation(step, target, actor, their_energy, energy, known),
        )
        target.add(step, self.energy.get, 0 - dodge)
        margin -= dodge
        damage = attack.damage_dealt(margin, weapon, threshold, rules) * target.when
        step.tell(
            target.when,
            "{actor} attacks {target}: {skill} + boost {boost} against avoid {avoid} + dodge {dodge}: "
            "margin {margin}, weapon {weapon}: {result}.",
            actor=actor.name,
            target=target.name,
            skill=skill,
            boost=boost,
            avoid=avoid,
            dodge=dodge,
            margin=margin,
            weapon=weapon,
            result=[
                (margin < 0, "a miss"),
                (damage > 0, "a hit"),
                (ALWAYS, "a hit, but not over the threshold"),
            ],
        )
        causes = attack_causes(actor, lambda member: member.sheet.weapon)
        self.wounds.suffer(step, target._replace(when=damage > 0), damage, causes)
        return boost

    def _dodge(
        self, target: Who, energy: Value, excess: Value, situation: Callable[[Value], Dict[str, Value]]
    ) -> Value:
        """`excess` is the least that makes the attack harmless, which only an open bidder knows."""
        available = self.limited(energy)
        if self.rules.bids is Bids.BLIND:
            return choose_bid(target, "dodge", available, lambda: situation(NEVER)) * target.when
        bid = choose_bid(target.only(excess > 0), "dodge", available, lambda: situation(excess))
        return minimum(bid, excess) * target.when

    def _situation(
        self, step: Step, bidder: Who, enemy: Who, energy: Value, enemy_energy: Value, enough: Value
    ) -> Dict[str, Value]:
        return {
            "energy": energy,
            "points_left": self.points_left(step, bidder),
            "enough": enough,
            "enemy_energy": enemy_energy,
            "enemy_points_left": self.points_left(step, enemy),
        }
