"""The tuner: a race among candidate values, in which runs go only to those still in doubt."""
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Dict, List, Optional, Tuple

from sim.core.errors import InputError, blaming
from sim.engine.spread import keeping_workers
from sim.scenario.axes import Axis, Vary, cell_count, grid
from sim.scenario.conditions import Condition, read_conditions
from sim.scenario.load import Scenario, Source, load
from sim.study.effort import Effort, Texts, read_effort, texts
from sim.study.estimate import Z95, Estimate, method_name
from sim.study.goals import allowed
from sim.study.records import Records, frame, spelled_out
from sim.study.run import play_jobs
from sim.study.variants import checked_variant

if TYPE_CHECKING:
    from pandas import DataFrame

FIRST_RUNS, GROWTH = 4000, 4
NEWCOMERS = 32  # candidates started at a time, so that an early winner spares the rest
CAUTION = 3.5 / Z95  # each candidate is looked at several times, so intervals are widened for the race
INFINITY = float("inf")

# How far the limits are missed, how far from each "=", and the place in the order.
Rank = Tuple[float, float, int]


@dataclass(eq=False)
class Trial:
    place: int
    overrides: Dict[str, Any]
    estimates: List[Estimate] = field(default_factory=list)  # one for each target
    settled: bool = False  # exact, or given all the runs allowed
    confirmed: bool = False

    def keeps_limits(self, targets: List[Condition]) -> bool:
        spans = [(allowed(t), estimate.value) for t, estimate in zip(targets, self.estimates) if t.is_limit]
        return all(least <= value <= most for (least, most), value in spans)

    def ranks(self, targets: List[Condition]) -> Tuple[Rank, Rank]:
        """At its best and at its worst."""
        if not self.estimates:
            return (0, 0, self.place), (INFINITY, INFINITY, self.place)
        best, worst = [0.0, 0.0], [0.0, 0.0]
        for target, estimate in zip(targets, self.estimates):
            doubt = 0 if self.settled else CAUTION
            low = estimate.value - doubt * (estimate.value - estimate.low)
            high = estimate.value + doubt * (estimate.high - estimate.value)
            scale = 1 if target.measure.is_share else max(target.goal, 1)
            aims = {0: allowed(target)} if target.is_limit else {}
            aims.update({1: (target.goal, target.goal)} if target.sign == "=" else {})
            for part, (least, most) in aims.items():
                best[part] += max(least - high, low - most, 0) / scale
                worst[part] += max(least - low, high - most, 0) / scale
        return (best[0], round(best[1], 11), self.place), (worst[0], round(worst[1], 11), self.place)


@dataclass(frozen=True)
class Tuning:
    scenario: Scenario
    axes: List[Axis]
    targets: List[Condition]
    trials: List[Trial]  # every candidate, tried or not
    winner: Trial
    runs_spent: int
    effort: Effort

    @property
    def best(self) -> Dict[str, Any]:
        return self.winner.overrides

    @property
    def met(self) -> bool:
        """A bare "=" asks for the closest. It fails if the goal is beyond all who keep within the limits."""
        within = [trial for trial in self.trials if trial.estimates and trial.keeps_limits(self.targets)]
        if self.winner not in within:
            return False
        for target, estimates in zip(self.targets, zip(*(trial.estimates for trial in within))):
            (least, most), values = allowed(target), [estimate.value for estimate in estimates]
            if min(values) > most or max(values) < least:
                return False
        return True

    def along(self, axis: int) -> List[Trial]:
        """The candidates that differ from the winner on this axis alone, the winner among them."""
        return _along(self.trials, self.axes, self.winner, axis)

    def records(self) -> Records:
        return [
            {
                **trial.overrides,
                "best": trial is self.winner,
                "method": method_name(trial.estimates[0].exact),
                "runs": trial.estimates[0].runs,
                **spelled_out(
                    {t.measure.name: estimate for t, estimate in zip(self.targets, trial.estimates)}
                ),
            }
            for trial in self.trials
            if trial.estimates
        ]

    def table(self) -> "DataFrame":
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        return {
            "met": self.met,
            "best": self.best,
            "targets": {
                t.text: estimate.to_json() for t, estimate in zip(self.targets, self.winner.estimates)
            },
            "candidates": self.records(),
            "runs_spent": self.runs_spent,
            "seed": self.effort.seed,
            **self.scenario.variant(self.best).assumptions(),
        }


@keeping_workers()
def tune(scenario: Source, vary: Optional[Vary] = None, targets: Texts = (), **effort: Any) -> Tuning:
    """The first values in `vary` (by default the [sweep]) that meet the targets (by default the [goals])."""
    scenario = load(scenario)
    axes = scenario.axes(vary)
    with blaming(scenario.origin):
        if not axes:
            raise InputError(
                "there is nothing to tune. Give a knob, such as --vary characters.kid.grace=0..10."
            )
        targets = texts(targets)
        stated = targets or [c.text for conditions in scenario.every_goal().values() for c in conditions]
        if not stated:
            raise InputError(
                'there is no target. Give one, such as --target "kid.dead@3<=10%", or add [goals].'
            )
    race = _Race(scenario, axes, stated, not targets, read_effort(**effort))
    winner = race.find_winner()
    race.run(
        [t for axis in range(len(axes)) for t in _around(race.trials, axes, winner, axis) if not t.estimates]
    )
    return Tuning(scenario, axes, race.targets, race.trials, winner, race.runs_spent, race.effort)


class _Race:
    def __init__(
        self, scenario: Scenario, axes: List[Axis], stated: List[str], are_goals: bool, effort: Effort
    ):
        self.are_goals = are_goals
        self.scenario, self.stated, self.effort, self.runs_spent = scenario, stated, effort, 0
        self.trials = [Trial(place, overrides) for place, overrides in enumerate(grid(axes))]
        for trial in reversed(self.trials):  # every candidate is checked before any is run
            _, self.targets = self._variant(trial)

    def _variant(self, trial: Trial) -> Tuple[Scenario, List[Condition]]:
        variant = checked_variant(self.scenario, trial.overrides)
        with blaming(variant.origin):
            targets = read_conditions(self.stated, variant.spec)
        # A goal's bare "=" is held to the leeway that `check` gives it.
        return variant, [
            t._replace(tolerance=t.leeway) if self.are_goals and t.sign == "=" else t for t in targets
        ]

    def find_winner(self) -> Trial:
        ranks = [trial.ranks(self.targets) for trial in self.trials]
        while True:
            to_beat = min(worst for _, worst in ranks)
            leader = self.trials[to_beat[2]]
            contenders = [trial for trial, (best, _) in zip(self.trials, ranks) if best <= to_beat]
            newcomers = [trial for trial in contenders if not trial.estimates]
            running = newcomers[: max(NEWCOMERS, len(self.trials) // 50)] or [
                t for t in contenders if len(set(ranks[t.place])) > 1
            ]
            if contenders != [leader] or not leader.estimates:
                self.run(running)
            elif leader.confirmed:
                return leader
            else:
                running = [leader]
                self.run(running, confirming=True)
            for trial in running:
                ranks[trial.place] = trial.ranks(self.targets)

    def run(self, trials: List[Trial], confirming: bool = False) -> None:
        jobs = []
        for trial in trials:
            variant, targets = self._variant(trial)
            jobs.append(
                (variant, self._effort_for(trial, confirming), [target.measure for target in targets])
            )
        for trial, result in zip(trials, play_jobs(jobs, self.effort)):
            trial.estimates = [result.figures.estimate(measure) for measure in result.asked]
            trial.settled = result.runs is None or result.runs >= self.effort.runs
            trial.confirmed = result.runs is None or confirming
            self.runs_spent += result.runs or 0

    def _effort_for(self, trial: Trial, confirming: bool) -> Effort:
        if confirming:
            return self.effort.fresh(self.effort.runs)
        runs = GROWTH * (trial.estimates[0].runs or 0) if trial.estimates else FIRST_RUNS
        runs = self.effort.runs if runs * 2 > self.effort.runs else runs
        return self.effort._replace(
            runs=runs, precision=None, rival_runs=0 if trial.estimates else self.effort.runs
        )


def _along(trials: List[Trial], axes: List[Axis], centre: Trial, axis: int) -> List[Trial]:
    stride, length = cell_count(axes[axis + 1 :]), len(axes[axis].values)
    first = centre.place - centre.place // stride % length * stride
    return trials[first : first + stride * length : stride]


def _around(trials: List[Trial], axes: List[Axis], centre: Trial, axis: int) -> List[Trial]:
    """Enough of them to draw the response."""
    return [
        trial
        for trial in _along(trials, axes, centre, axis)
        if abs(trial.place - centre.place) <= 25 * cell_count(axes[axis + 1 :])
    ]
