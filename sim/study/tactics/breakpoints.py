"""Where one point changes everything: hits to drop a target, extra actions, and the worth of each ability."""
import math
from typing import Any, Dict, List, NamedTuple, Optional

from sim.rules.burn_up.schema import ABILITIES
from sim.scenario.load import Scenario
from sim.study.effort import Effort
from sim.study.estimate import Difference, difference
from sim.study.tactics.arena import scores_of
from sim.study.tactics.sheets import Fighter, fighter

ABILITY_POINTS = 2  # halves are rounded, so a single point counts twice or not at all


class Steps(NamedTuple):
    now: int
    hits: Dict[int, Optional[int]]  # None if it is never dropped

    @property
    def wall(self) -> Optional[int]:
        """The first value at which no number of hits will do."""
        return next((value for value, hits in self.hits.items() if hits is None), None)


class Breakpoints(NamedTuple):
    attacker: str
    target: str
    hits: Dict[str, Steps]  # over threshold, factor and weapon damage
    damage: int  # of one attack that just lands, with no more bids
    restriction: int
    prices: Dict[int, List[int]]  # for each restriction: of the second, third and fourth action


def breakpoints(scenario: Scenario) -> Breakpoints:
    """The first armed character against the first of the other side."""
    spec: Any = scenario.spec
    name, sheet = next((name, sheet) for name, sheet in spec.characters.items() if sheet.weapon)
    target_name, target_sheet = next(
        (n, other) for n, other in spec.characters.items() if other.side != sheet.side
    )
    attacker, armor = fighter(sheet, spec.rules), target_sheet.armor

    def blow(attacker: Fighter, target: Fighter) -> int:
        return attacker.deals(target, max(target.avoid - attacker.skill, 0))

    def hits(damage: int = attacker.damage, **changes: int) -> Optional[int]:
        target = fighter(target_sheet.copy(update={"armor": armor.copy(update=changes)}), spec.rules)
        points = spec.rules.cap + spec.rules.grace_of(target.sheet) if spec.on_the_bar else target.hp
        dealt = blow(attacker._replace(damage=damage), target)
        return math.ceil(points / dealt) if dealt else None

    def up_to(most: int, now: int) -> List[int]:
        return sorted({*range(0, most + 1, max(1, most // 100)), now})

    reach = max(
        attacker.damage + max(attacker.skill - fighter(target_sheet, spec.rules).avoid, 0), armor.threshold
    )
    steps = {
        "threshold": Steps(
            armor.threshold, {n: hits(threshold=n) for n in up_to(reach + 3, armor.threshold)}
        ),
        "factor": Steps(
            armor.factor, {n: hits(factor=n) for n in up_to(max(100, armor.factor), armor.factor)}
        ),
        "weapon damage": Steps(attacker.damage, {n: hits(n) for n in up_to(2 * reach + 4, attacker.damage)}),
    }
    prices = {}
    for restriction in up_to(max(10, sheet.armor.restriction), sheet.armor.restriction):
        laden = attacker._replace(
            sheet=sheet.copy(update={"armor": sheet.armor.copy(update={"restriction": restriction})})
        )
        prices[restriction] = [laden.price(earlier) for earlier in (1, 2, 3)]
    damage = blow(attacker, fighter(target_sheet, spec.rules))
    return Breakpoints(name, target_name, steps, damage, sheet.armor.restriction, prices)


def ability_worth(scenario: Scenario, effort: Effort) -> Dict[str, Difference]:
    """The first side's gain in score from two more points of each ability, with the file's tactics."""
    spec = scenario.spec
    ours = {name: sheet for name, sheet in spec.characters.items() if sheet.side == spec.sides[0]}

    def raised(ability: str) -> Scenario:
        overrides: Dict[Any, str] = {}
        for name, sheet in ours.items():
            overrides[
                "characters", name, "abilities", ability
            ] = f"{getattr(sheet.abilities, ability)}+{ABILITY_POINTS}"
        return scenario.variant(overrides)

    base, *scores = scores_of([scenario, *map(raised, ABILITIES)], effort)
    worth = {ability: difference(score, base) for ability, score in zip(ABILITIES, scores)}
    return dict(sorted(worth.items(), key=lambda item: -item[1].value * item[1].distinguishable))
