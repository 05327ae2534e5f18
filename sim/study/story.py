"""One encounter, told roll by roll."""
import math
import re
from dataclasses import dataclass
from typing import Any, Dict, List, Optional

from sim.core.errors import InputError
from sim.engine.trace import Round, Story, Wish
from sim.engine.trace import trace as trace_game
from sim.scenario.load import Scenario, Source, load
from sim.study.effort import read_effort
from sim.study.estimate import Estimate, share_estimate

# "pip dies" may be said for pip.dead.
PHRASES = {
    "dies": "dead",
    "die": "dead",
    "wins": "wins",
    "win": "wins",
    "falls": "down",
    "fall": "down",
    "survives": "standing",
    "survive": "standing",
}


@dataclass(frozen=True)
class Trace:
    scenario: Scenario
    seed: int
    where: Optional[str]
    story: Optional[Story]  # None if no encounter like that was found
    chance: Optional[Estimate]  # then, what is known of its chance

    @property
    def rounds(self) -> List[Round]:
        return self.story.rounds if self.story else []

    def to_json(self) -> Dict[str, Any]:
        rounds = [
            {"round": number, "lines": told.lines, "characters": [one._asdict() for one in told.likenesses]}
            for number, told in enumerate(self.rounds)
        ]
        return {"found": bool(self.story), "seed": self.seed, "rounds": rounds, **self.scenario.assumptions()}


def trace(
    scenario: Source,
    where: Optional[str] = None,
    seed: Any = None,
    runs: Any = None,
    most_lines: float = math.inf,
) -> Trace:
    """`where` is a share such as "pip.dead" or "kids.wins", looked for in up to `runs` encounters."""
    scenario, effort = load(scenario), read_effort(seed=seed, runs=runs)
    story, tried = trace_game(
        scenario.game(narrated=True), effort.seed, _wish(scenario, where), effort.runs, most_lines
    )
    return Trace(scenario, effort.seed, where, story, None if story else share_estimate(0.0, tried))


def _wish(scenario: Scenario, where: Optional[str]) -> Optional[Wish]:
    if where is None:
        return None
    phrase = re.fullmatch(r"(.+?)\s+(?:is\s+|are\s+)?(\w+)", where.strip())
    if phrase and phrase[2].lower() in (*PHRASES, *PHRASES.values(), "unconscious"):
        where = f"{phrase[1]}.{PHRASES.get(phrase[2].lower(), phrase[2])}"
    measure = scenario.measure(where)
    if not measure.is_share:
        raise InputError(
            f'{scenario.origin}: {where}: is not something that happens. Ask for one like "pip dies".'
        )
    return Wish(measure.keys, measure.rounds[0])
