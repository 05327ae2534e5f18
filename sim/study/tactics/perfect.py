"""Perfect play: who wins a duel, how, and what would turn it."""
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Dict, List, NamedTuple, Optional, Tuple

import numpy as np

from sim.core.errors import InputError, blaming
from sim.rules.burn_up.schema import Bids
from sim.scenario.load import Scenario, Source, load
from sim.study.records import Records, frame
from sim.study.tactics.arena import two_sides
from sim.study.tactics.best_play import Blow, best_play
from sim.study.tactics.sheets import Fighter, fighter, rolled_keys
from sim.study.tactics.solver import NEVER, Solution, cost_of

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_WORK, MOST_BYTES, MOST_POINTS = 1.2e10, 8e8, 5000


class Handicap(NamedTuple):
    """What a side that cannot force a win would need, of either kind alone, to force one."""

    side: str
    hp: Optional[int]  # more effective hit points; None if no number would do
    energy: Optional[int]  # None if more than `energy_tried`
    energy_tried: int


class Opening(NamedTuple):
    first: str
    winner: Optional[str]
    line: List[Blow]
    handicaps: List[Handicap]
    winners: np.ndarray  # by the two sides' energy: 0 or 1 for that side, or -1 for a draw


@dataclass(frozen=True)
class PerfectPlay:
    scenario: Scenario
    fighters: List[Fighter] = field(repr=False)
    openings: List[Opening] = field(repr=False)

    @property
    def winner_when_first(self) -> Dict[str, Optional[str]]:
        return {opening.first: opening.winner for opening in self.openings}

    def records(self) -> Records:
        """The lines of best play, a row for each attack."""
        return [
            {"first": opening.first, **blow._asdict()} for opening in self.openings for blow in opening.line
        ]

    def table(self) -> "DataFrame":
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        return {
            "method": "exact",
            "winner_when_first": self.winner_when_first,
            "handicaps": {o.first: [handicap._asdict() for handicap in o.handicaps] for o in self.openings},
            "lines": self.records(),
            **self.scenario.assumptions(),
        }


def perfect_play(scenario: Source, handicaps: bool = True) -> PerfectPlay:
    """Solve a one-on-one duel. The file's tactics, hurrying and the round limit are set aside."""
    scenario = load(scenario)
    sides = two_sides(scenario)
    with blaming(scenario.origin):
        duel = _Duel(_fighters(scenario), handicaps)
    names = list(scenario.spec.characters)
    return PerfectPlay(scenario, duel.fighters, [duel.opening(first, sides, names) for first in (0, 1)])


def _fighters(scenario: Scenario) -> List[Fighter]:
    spec: Any = scenario.spec
    rolled = [
        f"characters.{name}.{key}" for name, sheet in spec.characters.items() for key in rolled_keys(sheet)
    ]
    refusals = [
        (
            sum(sheet.count for sheet in spec.characters.values()) != 2,
            "characters",
            "one character on each side",
        ),
        (spec.on_the_bar, "rules.wounds", "hit points, not the bar"),
        (spec.rules.bids is not Bids.OPEN, "rules.bids", "open bids"),
        (not spec.rules.action_cost, "rules.action_cost", "extra actions that rise in price"),
        (rolled, "".join(rolled[:1]), "fixed numbers, not dice"),
        (any(scene.tried for scene in spec.story), "events", "a fight with no events"),
        (
            len(spec.scenes) > 1 or any(s.distance or s.cast for s in spec.scenes),
            "scenes",
            "one scene, with no distance or cast",
        ),
    ]
    faults = [
        f"{key}: perfect play needs {what}. Change it, or leave out --perfect."
        for bad, key, what in refusals
        if bad
    ]
    if faults:
        raise InputError("\n".join(faults))
    fighters = [fighter(sheet, spec.rules) for sheet in spec.characters.values()]
    if min(one.hp for one in fighters) < 1:
        raise InputError("characters: perfect play needs both to start with some hit points.")
    return fighters


class _Duel:
    def __init__(self, fighters: List[Fighter], handicaps: bool):
        self.fighters, self.handicaps = fighters, handicaps
        self.solved: Dict[Any, Solution] = {}
        energies = [one.energy for one in fighters]
        # With room to spare, the chart shows both sides of the point.
        roomy = [energy + energy // 5 + 4 for energy in energies]
        fitting = [
            tops
            for tops in ([roomy] if handicaps else []) + [energies]
            if self._fits(0, tops) and self._fits(1, tops)
        ]
        if not fitting:
            raise InputError(
                "too large for perfect play. It reaches to about 100 hit points and 200 energy each: "
                "scale scores.hp and scores.energy down, or leave out --perfect."
            )
        self.tops = fitting[0]

    def _fits(self, hero: int, tops: List[int]) -> bool:
        if max(*tops, *(one.hp for one in self.fighters)) > MOST_POINTS:
            return False
        work, memory = cost_of(self.fighters[hero], self.fighters[1 - hero], tops[hero], tops[1 - hero])
        return work <= MOST_WORK and memory <= MOST_BYTES

    def _solution(self, hero: int) -> Solution:
        """A mirror match is solved once."""
        ours, theirs = self.fighters[hero], self.fighters[1 - hero]
        key = repr([(one[2:], one.sheet.armor, one.sheet.weapon is None) for one in (ours, theirs)])
        if key not in self.solved:
            self.solved[key] = Solution(ours, theirs, self.tops[hero], self.tops[1 - hero])
        return self.solved[key]

    def _need(self, hero: int, first: int, energies: Any) -> np.ndarray:
        return self._solution(hero).need(
            hero == first, energies[hero], energies[1 - hero], self.fighters[1 - hero].hp
        )

    def opening(self, first: int, sides: Tuple[str, str], names: List[str]) -> Opening:
        pools = np.indices([top + 1 for top in self.tops])
        wins = [self._need(hero, first, pools) <= self.fighters[hero].hp for hero in (0, 1)]
        winners = np.select(wins, [0, 1], -1)
        hero = int(winners[self.fighters[0].energy, self.fighters[1].energy])
        handicaps = [
            self._handicap(loser, first, sides[loser]) for loser in (0, 1) if loser != hero and self.handicaps
        ]
        if hero < 0:
            return Opening(sides[first], None, [], handicaps, winners)
        pair = [self.fighters[hero], self.fighters[1 - hero]]
        hp, energy = [one.hp for one in pair], [one.energy for one in pair]
        line = best_play(self._solution(hero), [names[hero], names[1 - hero]], hp, energy, hero == first)
        return Opening(sides[first], sides[hero], list(line), handicaps, winners)

    def _handicap(self, loser: int, first: int, side: str) -> Handicap:
        ours, theirs = self.fighters[loser], self.fighters[1 - loser]
        solution, top = self._solution(loser), self.tops[loser]
        overwhelming = (
            2 * theirs.energy
            + theirs.hp
            + theirs.sheet.armor.threshold
            + abs(ours.skill - theirs.avoid)
            + theirs.deals(ours)
            + ours.energy
        )
        while True:
            needs = solution.need(loser == first, np.arange(ours.energy, top + 1), theirs.energy, theirs.hp)
            enough = np.flatnonzero(needs <= ours.hp)
            larger = min(top * 3 // 2 + 8, overwhelming)
            tops = [theirs.energy, larger] if loser else [larger, theirs.energy]
            if len(enough) or larger <= top or not ours.sheet.weapon or not self._fits(loser, tops):
                break
            solution, top = Solution(ours, theirs, larger, theirs.energy), larger
        hp = int(needs[0]) - ours.hp if needs[0] < NEVER else None
        return Handicap(side, hp, int(enough[0]) if len(enough) else None, top - ours.energy)
