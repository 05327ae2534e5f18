"""From the seven abilities to every score."""
from typing import Dict

from sim.core.value import ALWAYS, Value, maximum, roll
from sim.rules.burn_up.schema import ABILITIES, Character, Rounding, Rules

NEVER_NEGATIVE = ("energy", "speed", "healing")


def scores_of(sheet: Character, rules: Rules) -> Dict[str, Value]:
    """Abilities and scores by name, rolled where the sheet has dice."""
    full = {name: roll(getattr(sheet.abilities, name), ALWAYS) for name in ABILITIES}
    half = {name: (value + (rules.halves is Rounding.UP)) // 2 for name, value in full.items()}
    derived = {
        "hp": rules.hp_per_toughness * full["toughness"],
        "energy": rules.energy_per_luck * full["luck"],
        "avoid": full["agility"] + half["awareness"],
        "fortitude": full["toughness"] + half["strength"],
        "will": full["wit"] + half["charm"],
        "sequence": full["agility"] + full["awareness"],
        "speed": full["agility"] // 5,
        "melee": full["strength"] + half["agility"],
        "shooting": full["agility"] + half["awareness"],
        "throwing": full["agility"] + half["strength"],
        "unarmed": half["strength"] + half["agility"] + half["toughness"],
        "mounted": full["awareness"] + half["wit"],
        "healing": half["toughness"] // 2,
        "carrying": 5 * full["strength"],
    }
    for name, score in derived.items():
        replacement, bonus = getattr(sheet.scores, name), getattr(sheet.bonus, name)
        score = roll(replacement, ALWAYS) if replacement else score
        score = score + roll(bonus, ALWAYS) if bonus else score
        full[name] = maximum(score, 0) if name in NEVER_NEGATIVE else score
    return full


def effective_hp(hp: Value, sheet: Character, rules: Rules) -> Value:
    return hp + rules.factor_points(hp, sheet.armor.factor)


def attack_score(scores: Dict[str, Value], sheet: Character) -> Value:
    assert sheet.weapon
    return scores[sheet.weapon.skill.value] + sheet.weapon.accuracy
