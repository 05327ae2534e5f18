"""A tournament of tactics for any Burn Up scenario with two sides."""
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Dict, List, Mapping, Optional

from sim.engine.spread import keeping_workers
from sim.rules.burn_up.presets import PRESETS
from sim.rules.burn_up.schema import Bids, preset_matching
from sim.scenario.load import Scenario, Source, load
from sim.study.effort import Effort, read_effort
from sim.study.estimate import Difference, Estimate, method_name
from sim.study.records import Records, frame, spelled_out
from sim.study.tactics.arena import Arena, Entry, Setting, scores_of
from sim.study.tactics.breakpoints import Breakpoints, ability_worth, breakpoints
from sim.study.tactics.matrix import Matrix, play_matrices
from sim.study.tactics.replies import Search, search

if TYPE_CHECKING:
    from pandas import DataFrame

PAIRING_RUNS = 10_000  # for each of several hundred pairings
AS_WRITTEN = "as written"


@dataclass(frozen=True)
class Tournament:
    scenario: Scenario
    effort: Effort = field(repr=False)
    as_written: Estimate = field(repr=False)  # the first side's score with the file's tactics
    matrices: List[Matrix] = field(repr=False)  # the file's own setting first
    search: Optional[Search] = field(repr=False)
    breakpoints: Breakpoints = field(repr=False)
    abilities: Dict[str, Difference] = field(repr=False)

    @property
    def final(self) -> Matrix:
        """In the file's own setting, with the best replies that were found."""
        return self.search.matrix if self.search else self.matrices[0]

    def records(self) -> Records:
        first, second = self.scenario.spec.sides
        return [
            {
                "bids": matrix.setting.bids or AS_WRITTEN,
                "first": matrix.setting.first or AS_WRITTEN,
                f"{first} tactic": ours.name,
                f"{second} tactic": theirs.name,
                "method": method_name(score.exact),
                **spelled_out({"score": score}),
            }
            for matrix in [self.final, *self.matrices[1:]]
            for ours, row in zip(matrix.entries[0], matrix.scores)
            for theirs, score in zip(matrix.entries[1], row)
        ]

    def table(self) -> "DataFrame":
        """A row for each pairing. The score is the first side's wins, with a draw as half."""
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        sides = self.scenario.spec.sides

        def solved(matrix: Matrix) -> Dict[str, Any]:
            return {
                **matrix.setting._asdict(),
                "value": matrix.value.to_json(),
                "mix": {side: {e.name: w for e, w in matrix.mix(n).items()} for n, side in enumerate(sides)},
                "dominated": {side: matrix.dominated(n) for n, side in enumerate(sides)},
            }

        replies = {
            side: {"tactic": reply.entry.name, **spelled_out({"gain": reply.gain})}
            for side, reply in zip(sides, self.search.replies if self.search else [])
        }
        return {
            "equilibrium": solved(self.final),
            "as_written": self.as_written.to_json(),
            "settings": [solved(matrix) for matrix in self.matrices],
            "best_replies": replies,
            "abilities": {name: spelled_out({"gain": gain}) for name, gain in self.abilities.items()},
            "pairings": self.records(),
            "seed": self.effort.seed,
            **self.scenario.assumptions(),
        }


@keeping_workers()
def tactics(
    scenario: Source, extra: Optional[Mapping[str, Any]] = None, replies: bool = True, **effort: Any
) -> Tournament:
    """Play every preset, the file's own tactics and any `extra` ones (tables of tactic keys, by name)."""
    scenario = load(scenario)
    arena = Arena(scenario, read_effort(usual_runs=PAIRING_RUNS, **effort).keen_on_exact())
    settings = [Setting(), *(Setting(bids.value, side) for bids in Bids for side in arena.sides)]
    matrices = play_matrices(
        arena, settings, [entries_for(scenario, side, extra or {}) for side in arena.sides]
    )
    found = search(arena, matrices[0]) if replies else None
    abilities = ability_worth(scenario, arena.effort._replace(runs=arena.effort.runs * 10))
    (as_written,) = scores_of([scenario], arena.effort)
    return Tournament(scenario, arena.effort, as_written, matrices, found, breakpoints(scenario), abilities)


def entries_for(scenario: Scenario, side: str, extra: Mapping[str, Any]) -> List[Entry]:
    tables = {**{name: preset.keys for name, preset in PRESETS.items()}, **extra}
    entries = [
        Entry(name, tuple(({"preset": keys} if isinstance(keys, str) else keys).items()))
        for name, keys in tables.items()
    ]
    own = {preset_matching(sheet.tactic) for sheet in scenario.spec.characters.values() if sheet.side == side}
    is_preset = len(own) == 1 and None not in own
    return entries if is_preset else [*entries, Entry(AS_WRITTEN, None)]
