"""The search for numbers that give slow exhaustion and quick death, and what those numbers cost."""
from typing import Any, Callable, Dict, List, NamedTuple, Sequence

from sim.scenario.conditions import measures_of
from sim.study.estimate import Estimate
from sim.study.goals import MET, Finding, findings
from sim.study.result import Result
from sim.study.run import play_each
from sim.study.verdict.exhibits import JUDGED, Exhibits, with_grace

CAPS = range(20, 121, 5)
DEATH_DICE = ("d20", "d12", "d30", "d100")
DEATH, WINS = "kids.any_dead", "kids.wins"
SMALLER_WEAR = ("d4", "d3")


class Numbers(NamedTuple):
    cap: int
    death_die: str
    wear_die: str


class Option(NamedTuple):
    numbers: Numbers
    findings: List[Finding]
    wear: Result
    knife_rounds: Estimate
    staggering: Estimate  # the share who live to stagger under the knife
    stabbed_when_worn: Estimate  # the chance of dying of one stab after five tiring rounds
    adventure: Result
    rescaled: Result  # the adventure, with its monster as quick to fell as it is now

    @property
    def figures(self) -> Dict[str, Estimate]:
        return {
            "wear_rounds": self.wear.estimate("kid.rounds"),
            **{name: getattr(self, name) for name in ("knife_rounds", "staggering", "stabbed_when_worn")},
            "adventure_death": self.adventure.estimate(DEATH),
            "adventure_wins": self.adventure.estimate(WINS),
        }


def numbers_in_force(exhibits: Exhibits) -> Numbers:
    knife: Any = exhibits["knife"].spec
    return Numbers(
        knife.rules.cap, knife.rules.die.text, exhibits["wear"].spec.events["strain"].exhaustion.text
    )


def search(exhibits: Exhibits) -> List[Numbers]:
    """For each wear die, the smallest cap that meets every goal, keeping the death die if it can."""
    now = numbers_in_force(exhibits)
    caps, dice = sorted({*CAPS, now.cap}), list(dict.fromkeys([now.death_die, *DEATH_DICE]))
    found = []
    for wear_die in dict.fromkeys([now.wear_die, *SMALLER_WEAR]):
        slow = _meeting_goals(exhibits, "wear", [Numbers(cap, now.death_die, wear_die) for cap in caps])
        candidates = [numbers._replace(death_die=die) for die in dice for numbers in slow]
        found += _meeting_goals(exhibits, "knife", candidates)[:1]
    return found


def _meeting_goals(exhibits: Exhibits, name: str, candidates: Sequence[Numbers]) -> List[Numbers]:
    judged = zip(candidates, _findings(exhibits, name, candidates))
    return [numbers for numbers, found in judged if all(finding.status == MET for finding in found)]


def _findings(exhibits: Exhibits, name: str, candidates: Sequence[Numbers]) -> List[List[Finding]]:
    goals = exhibits[name].every_goal()
    variants = [exhibits[name].variant(_fitting(exhibits, name, numbers)) for numbers in candidates]
    measures = measures_of(goals)
    return [
        findings(goals, result.figures)
        for result in play_each(variants, exhibits.effort, [measures] * len(variants))
    ]


def weigh(exhibits: Exhibits, candidates: Sequence[Numbers]) -> List[Option]:
    """The first candidate is the numbers in force."""

    def played(
        name: str, *measures: str, more: Callable[[Numbers], dict] = lambda numbers: {}
    ) -> List[Result]:
        variants = {
            str(n): {**_fitting(exhibits, name, one), **more(one)} for n, one in enumerate(candidates)
        }
        return list(exhibits.compare(name, variants, measures).results.values())

    def weakened(numbers: Numbers) -> dict:
        grace = exhibits["adventure"].spec.characters["miller"].grace_points
        return with_grace("miller", grace=grace - (numbers.cap - candidates[0].cap))

    def figures(name: str, measure: str) -> List[Estimate]:
        return [result.estimate(measure) for result in played(name, measure)]

    slow, quick = (_findings(exhibits, name, candidates) for name in JUDGED)
    wear, knife = played("wear", "kid.rounds"), figures("knife", "kid.rounds")
    staggering = figures("knife", "kid.ever_stagger")
    stabbed = figures("worn-down", "kid.dead")
    adventure, rescaled = played("adventure", DEATH, WINS), played("adventure", DEATH, WINS, more=weakened)
    return [
        Option(
            numbers,
            slow[n] + quick[n],
            wear[n],
            knife[n],
            staggering[n],
            stabbed[n],
            adventure[n],
            rescaled[n],
        )
        for n, numbers in enumerate(candidates)
    ]


def _fitting(exhibits: Exhibits, name: str, numbers: Numbers) -> Dict[str, Any]:
    rules = {"rules.cap": numbers.cap, "rules.death_die": numbers.death_die}
    wears = "strain" in exhibits[name].spec.events
    return {**rules, "events.strain.exhaustion": numbers.wear_die} if wears else rules
