"""The verdict's figures on Burn Up: each suspected fault, and what each house rule does to it."""
from typing import Any, Dict, NamedTuple, Optional

from sim.core.errors import InputError
from sim.scenario.load import Scenario
from sim.study.compare import Comparison
from sim.study.estimate import Difference
from sim.study.records import spelled_out
from sim.study.tactics.arena import Arena, Setting
from sim.study.tactics.breakpoints import Breakpoints, ability_worth, breakpoints
from sim.study.tactics.matrix import Matrix, play_matrices
from sim.study.tactics.perfect import PerfectPlay, perfect_play
from sim.study.tactics.tournament import PAIRING_RUNS, entries_for
from sim.study.verdict.exhibits import Changes, Exhibits

IN_FORCE = "the rules in force"
NO_REST, SITS, NAP = "no rest", "a sit before each", "one nap"
SIDES = ("red", "blue")


def _both(key: str, value: Any) -> Dict[str, Any]:
    return {f"characters.{name}.{key}": value for name in SIDES}


# Each is named as it is typed.
FIGHT_CHANGES: Changes = {
    IN_FORCE: {},
    "bid_limit = 10": {"rules.bid_limit": 10},
    "bid_limit = 5": {"rules.bid_limit": 5},
    'weapon damage = "d20"': _both("weapon.damage", "d20"),
    'bid_limit = 10 and weapon damage = "d20"': {"rules.bid_limit": 10, **_both("weapon.damage", "d20")},
}
ARMOR_CHANGES: Changes = {
    IN_FORCE: {},
    'threshold = "subtracts" and least_damage = 3': {"rules.threshold": "subtracts", "rules.least_damage": 3},
}
LUCK_CHANGES: Changes = {IN_FORCE: {}, "energy_per_luck = 2": {"rules.energy_per_luck": 2}}


class BurnUpFigures(NamedTuple):
    perfect: Optional[PerfectPlay]  # None if overrides have put the duel beyond it
    red_first: Dict[str, Matrix]  # by house rule
    bids: Dict[str, Matrix]  # open and blind, with red first
    armor: Dict[str, Breakpoints]
    standoff: Comparison  # two hoarders, each in armor that just stops the other's weapon
    abilities: Dict[str, Dict[str, Difference]]
    day: Comparison

    def to_json(self) -> Dict[str, Any]:
        return {
            "winner_when_first": self.perfect and self.perfect.winner_when_first,
            "first_mover": {name: m.value.to_json() for name, m in {**self.red_first, **self.bids}.items()},
            "hits_by_threshold": {name: found.hits["threshold"].hits for name, found in self.armor.items()},
            "standoff": self.standoff.records(),
            "abilities": {name: spelled_out(worth) for name, worth in self.abilities.items()},
            "day": self.day.records(),
        }


def burn_up_figures(exhibits: Exhibits) -> BurnUpFigures:
    duel, effort = exhibits["burn-up-duel"], exhibits.effort
    light = effort._replace(runs=min(effort.runs, PAIRING_RUNS), precision=None).keen_on_exact()
    entries = [entries_for(duel, side, {}) for side in duel.spec.sides]
    arenas = {name: Arena(duel.variant(change), light) for name, change in FIGHT_CHANGES.items()}
    first = duel.spec.sides[0]
    bids = ("open", "blind")
    armor = {name: breakpoints(duel.variant(change)) for name, change in ARMOR_CHANGES.items()}
    wall = armor[IN_FORCE].hits["threshold"].wall or 0
    plated = {**_both("tactic", "hoard"), **_both("armor.threshold", wall)}
    return BurnUpFigures(
        perfect=_perfect(duel),
        red_first={
            name: play_matrices(arena, [Setting(None, first)], entries)[0] for name, arena in arenas.items()
        },
        bids=dict(zip(bids, play_matrices(arenas[IN_FORCE], [Setting(way, first) for way in bids], entries))),
        armor=armor,
        standoff=exhibits.compare(
            "burn-up-duel", {n: {**plated, **c} for n, c in ARMOR_CHANGES.items()}, ["undecided"]
        ),
        abilities={
            name: ability_worth(duel.variant(change), effort) for name, change in LUCK_CHANGES.items()
        },
        day=_day(exhibits),
    )


def _perfect(duel: Scenario) -> Optional[PerfectPlay]:
    try:
        return perfect_play(duel)
    except InputError:
        return None


def _day(exhibits: Exhibits) -> Comparison:
    first, *later = [scene.name for scene in exhibits["burn-up-day"].spec.scenes]
    none: Dict[str, Any] = {f"scenes.{name}.rest": None for name in later}
    sits: Dict[str, Any] = dict.fromkeys(none, "sit")
    rests: Changes = {
        NO_REST: none,
        SITS: sits,
        NAP: {**none, f"scenes.{later[1]}.rest": "nap"},
        f"{SITS}, sit_restores = 30": {**sits, "rules.sit_restores": 30},
    }
    return exhibits.compare("burn-up-day", rests, [f"hero.standing@{name}" for name in (first, *later)])
