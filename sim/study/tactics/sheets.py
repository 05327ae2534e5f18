"""A Burn Up character's figures as plain numbers, from the same rules that the engines run."""
from typing import Any, List, NamedTuple

from sim.core.dice import flat
from sim.core.value import as_value
from sim.rules.burn_up import attack
from sim.rules.burn_up.schema import Character, Rules
from sim.rules.burn_up.scores import attack_score, effective_hp, scores_of


class Fighter(NamedTuple):
    sheet: Character
    rules: Rules
    hp: int  # effective
    energy: int
    skill: int
    avoid: int
    damage: int

    def deals(self, target: "Fighter", lead: int = 0) -> int:
        """The damage of an attack whose boost is `lead` more than the dodge."""
        if self.sheet.weapon is None:
            return 0
        figures = (self.skill - target.avoid + lead, self.damage, target.sheet.armor.threshold)
        margin, damage, threshold = map(as_value, figures)
        return attack.damage_dealt(margin, damage, threshold, self.rules).low

    def price(self, earlier_actions: int) -> int:
        return attack.action_price(earlier_actions, as_value(self.sheet.armor.restriction), self.rules).low


def fighter(sheet: Character, rules: Rules) -> Fighter:
    """Whatever is rolled stands at its mean."""
    sheet = sheet.copy(
        update={key: _at_mean(getattr(sheet, key)) for key in ("abilities", "scores", "bonus")}
    )
    scores = scores_of(sheet, rules)
    skill, damage = (
        (attack_score(scores, sheet).low, round(sheet.weapon.damage.mean)) if sheet.weapon else (0, 0)
    )
    hp = effective_hp(scores["hp"], sheet, rules).low
    return Fighter(sheet, rules, hp, scores["energy"].low, skill, scores["avoid"].low, max(damage, 0))


def rolled_keys(sheet: Character) -> List[str]:
    tables = [
        (f"{table}.{key}", dice)
        for table in ("abilities", "scores", "bonus")
        for key, dice in getattr(sheet, table)
    ]
    amounts = [*tables, ("weapon.damage", sheet.weapon and sheet.weapon.damage)]
    return [key for key, dice in amounts if dice and not dice.fixed]


def _at_mean(table: Any) -> Any:
    return table.copy(update={key: flat(round(dice.mean)) for key, dice in table if dice})
