"""The arithmetic of one attack. The perfect-play solver and the breakpoints use it too."""
from sim.core.value import Operand, Value, maximum, within
from sim.rules.burn_up.schema import Rules, Threshold


def action_price(earlier_actions: int, restriction: Value, rules: Rules) -> Value:
    """The first action of a turn is free."""
    return (rules.action_cost * earlier_actions + restriction) * (earlier_actions > 0)


def through_armor(damage: Value, threshold: Value, rules: Rules) -> Value:
    if rules.threshold is Threshold.SUBTRACTS:
        return maximum(damage - threshold, 0)
    return within(damage * (damage > threshold), 0, max(damage.high, 0))


def damage_dealt(margin: Value, weapon_damage: Value, threshold: Value, rules: Rules) -> Value:
    dealt = through_armor(weapon_damage + margin, threshold, rules)
    return maximum(dealt, rules.least_damage) * (margin >= 0)


def least_harmful_margin(weapon_damage: Value, threshold: Value, rules: Rules) -> Operand:
    """Below this an attack is harmless: a miss, or at or under the threshold."""
    return 0 if rules.least_damage else maximum(threshold + 1 - weapon_damage, 0)


def dropping_margin(points_left: Value, weapon_damage: Value, threshold: Value, rules: Rules) -> Value:
    """The least margin that hits, passes the threshold and drops the target."""
    if rules.threshold is Threshold.SUBTRACTS:
        damage = points_left + threshold
    else:
        damage = maximum(points_left, threshold + 1)
    return maximum(damage - weapon_damage, 0) * (points_left > rules.least_damage)
