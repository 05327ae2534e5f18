"""The search for numbers that give slow exhaustion and quick death, and what those numbers cost."""
from typing import Any, Dict, List, NamedTuple, Sequence

from sim.study.estimate import Estimate
from sim.study.goals import MET, Finding, findings
from sim.study.run import play_each
from sim.study.verdict.shelf import Shelf

CAPS = range(20, 121, 5)
DEATH_DICE = ("d20", "d12", "d30", "d100")
SMALLER_WEAR = ("d4", "d3")


class Numbers(NamedTuple):
    cap: int
    death_die: str
    wear_die: str

    @property
    def rules(self) -> Dict[str, Any]:
        return {"rules.cap": self.cap, "rules.death_die": self.death_die}

    @property
    def with_wear(self) -> Dict[str, Any]:
        return {**self.rules, "events.strain.exhaustion": self.wear_die}


class Option(NamedTuple):
    numbers: Numbers
    findings: List[Finding]
    wear_rounds: Estimate
    knife_rounds: Estimate
    stabbed_when_worn: Estimate  # the chance of dying of one stab after five tiring rounds
    adventure_death: Estimate


def numbers_in_force(shelf: Shelf) -> Numbers:
    rules: Any = shelf["knife"].spec
    return Numbers(rules.rules.cap, rules.rules.die.text, shelf["wear"].spec.events["strain"].exhaustion.text)


def search(shelf: Shelf) -> List[Numbers]:
    """For each wear die, the smallest cap that meets every goal, with the death die unchanged if it can be."""
    now = numbers_in_force(shelf)
    caps, dice = sorted({*CAPS, now.cap}), list(dict.fromkeys([now.death_die, *DEATH_DICE]))
    found = []
    for wear_die in dict.fromkeys([now.wear_die, *SMALLER_WEAR]):
        slow = _meeting_goals(shelf, "wear", [Numbers(cap, now.death_die, wear_die) for cap in caps])
        candidates = [numbers._replace(death_die=die) for die in dice for numbers in slow]
        found += _meeting_goals(shelf, "knife", candidates)[:1]
    return found


def _meeting_goals(shelf: Shelf, name: str, candidates: Sequence[Numbers]) -> List[Numbers]:
    judged = zip(candidates, _findings(shelf, name, candidates))
    return [numbers for numbers, found in judged if all(finding.status == MET for finding in found)]


def _findings(shelf: Shelf, name: str, candidates: Sequence[Numbers]) -> List[List[Finding]]:
    goals = shelf[name].goals
    variants = [
        shelf[name].variant(numbers.with_wear if name == "wear" else numbers.rules) for numbers in candidates
    ]
    measures = [condition.measure for conditions in goals.values() for condition in conditions]
    return [
        findings(goals, result) for result in play_each(variants, shelf.effort, [measures] * len(variants))
    ]


def weigh(shelf: Shelf, candidates: Sequence[Numbers]) -> List[Option]:
    def figures(name: str, measure: str) -> List[Estimate]:
        wears = "strain" in shelf[name].spec.events
        variants = {
            str(n): numbers.with_wear if wears else numbers.rules for n, numbers in enumerate(candidates)
        }
        return list(shelf.compare(name, variants, [measure]).estimates(measure).values())

    found = [
        slow + quick
        for slow, quick in zip(*(_findings(shelf, name, candidates) for name in ("wear", "knife")))
    ]
    costs = [figures("worn-down", "kid.dead"), figures("adventure", "kids.any_dead")]
    return list(
        map(Option, candidates, found, figures("wear", "kid.rounds"), figures("knife", "kid.rounds"), *costs)
    )
