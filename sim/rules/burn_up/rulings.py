"""The rulings on Burn Up that a scenario brings into force, and the tactics that it assumes."""
from typing import Dict, Iterator, List

from sim.rules.burn_up.presets import PRESETS
from sim.rules.burn_up.schema import Rest, Rules, Spec, Tactic, preset_matching
from sim.rules.burnout.rulings import bar_rulings
from sim.rules.rulings import HOUSE_RULE, OURS, RULING, TACTIC, Ruling, flippable, has_fight

HOUSE_RULES = {
    "bid_limit": "No bid may be more than {}.",
    "action_cost": "The price of extra actions rises in steps of {}.",
    "threshold": "Armor {} its threshold from each hit.",
    "least_damage": "Every hit deals at least {}.",
    "hp_per_toughness": "Hit points are {} times Toughness.",
    "energy_per_luck": "Energy is {} times Luck.",
    "sit_restores": "Sitting restores {}% of full energy.",
}


def burn_up_rulings(spec: Spec) -> Iterator[Ruling]:
    rules, sheets = spec.rules, spec.characters.values()
    yield flippable(
        "halves", rules.halves, "Half an ability is rounded up.", "Half an ability is rounded down."
    )
    if has_fight(spec):
        yield from _fight_rulings(spec)
    if any(sheet.armor.factor for sheet in sheets):
        rounded = "An armor factor's extra points are rounded {}."
        yield flippable("factor_rounds", rules.factor_rounds, rounded.format("up"), rounded.format("down"))
    if any(scene.rest is Rest.SIT for scene in spec.scenes) and not rules.gives("sit_restores"):
        yield Ruling(RULING, "Sitting restores exactly a tenth of full energy, every time.")
    if any(sheet.weapon or sheet.gives("armor") for sheet in sheets):
        yield Ruling(OURS, "The sources give no equipment tables: weapons and armor are the scenario's own.")
    if spec.on_the_bar:
        yield Ruling(
            OURS, "On the bar, an armor factor adds that share of the cap as grace, and rest heals nothing."
        )
        yield from bar_rulings(spec)
    for key, text in HOUSE_RULES.items():
        if getattr(rules, key) != Rules.__fields__[key].default:
            yield Ruling(HOUSE_RULE, text.format(getattr(rules, key)))
    if any(sheet.weapon and not sheet.weapon.damage.fixed for sheet in sheets):
        yield Ruling(HOUSE_RULE, "Weapon damage is rolled, before the bids.")
    players: Dict[str, List[str]] = {}
    for name, sheet in spec.characters.items():
        if sheet.gives("tactic"):
            players.setdefault(describe(sheet.tactic), []).append(name)
    for tactic, names in players.items():
        yield Ruling(TACTIC, f"{', '.join(names)}: {tactic}")


def _fight_rulings(spec: Spec) -> Iterator[Ruling]:
    yield flippable(
        "bids",
        spec.rules.bids,
        "Bids are open: the defender knows the boost, and spends no more than makes the attack harmless.",
        "Bids are blind: the dodge is paid for each attack, needed or not.",
    )
    yield flippable(
        "ties",
        spec.rules.ties,
        "Ties in Sequence follow an even shuffle, once for each encounter.",
        "Ties in Sequence go in the file's order.",
    )
    if any(scene.distance for scene in spec.scenes):
        yield Ruling(OURS, "The gap between two enemies is the scene's distance less what each has moved.")


def describe(tactic: Tactic) -> str:
    name = preset_matching(tactic)
    if name:
        return f"{name}. {PRESETS[name].sentence}"
    keys = {key: getattr(tactic, key) for key in Tactic.__fields__ if key != "preset"}
    shown = [
        f"{key} {getattr(value, '__name__', value)}"
        for key, value in keys.items()
        if value != Tactic.__fields__[key].default
    ]
    return ", ".join(shown) + "."
