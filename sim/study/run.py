"""Running scenarios: choosing the engine, and sampling as long as was asked."""
import math
from typing import Any, List, Optional, Sequence, Tuple

from sim.core.errors import TooLarge, blaming
from sim.engine.counts import Counts
from sim.engine.exact import solve
from sim.engine.program import Program, compile_game
from sim.engine.sample import sample
from sim.engine.spread import keeping_workers, spread
from sim.scenario.conditions import measures_of
from sim.scenario.load import Scenario, Source, load
from sim.scenario.measures import Measure, every_share
from sim.study.effort import Effort, Method, Texts, read_effort, texts
from sim.study.figures import Figures
from sim.study.result import Result
from sim.study.wanted import Wanted, everything_and, only

LONG_RUNS = 4_000_000  # enough chunks for one scenario to keep every core busy


def run(
    scenario: Source, runs: Any = None, method: Any = "sample", measures: Texts = (), **effort: Any
) -> Result:
    """Play a scenario. `effort` is any of `precision`, `seed`, `jobs` and `progress`.

    Every measure can be read from the result, except that an `ever_` one must be named here or in a goal.
    """
    scenario = load(scenario)
    asked = [scenario.measure(text) for text in texts(measures)]
    of_goals = measures_of(scenario.goals)
    return play(scenario, read_effort(method, runs, **effort), asked, everything_and([*asked, *of_goals]))


def play(scenario: Scenario, effort: Effort, asked: Sequence[Measure], wanted: Wanted) -> Result:
    return Result(scenario, *count(scenario, effort, wanted), effort.seed, list(asked), wanted)


def play_each(
    scenarios: Sequence[Scenario], effort: Effort, measures: Sequence[Sequence[Measure]]
) -> List[Result]:
    """Several scenarios, each for its own measures alone, spread over workers if that pays."""
    return play_jobs([(scenario, effort, asked) for scenario, asked in zip(scenarios, measures)], effort)


@keeping_workers()
def play_jobs(jobs: Sequence[Tuple[Scenario, Effort, Sequence[Measure]]], effort: Effort) -> List[Result]:
    """Workers share out the scenarios, or else the runs of each if it is alone or long."""
    by_runs = len(jobs) == 1 or all(
        own.runs >= LONG_RUNS and own.method is not Method.EXACT for _, own, _ in jobs
    )
    tasks = (
        (number, scenario, own.among_many(by_runs), only(asked))
        for number, (scenario, own, asked) in enumerate(jobs)
    )
    results = {}
    for (number, scenario, own, wanted), (figures, why) in spread(
        _numbered_count, tasks, len(jobs), 1 if by_runs else effort.jobs
    ):
        results[number] = Result(scenario, figures, why, own.seed, list(jobs[number][2]), wanted)
        effort.progress(len(results), len(jobs))
    return [results[number] for number in range(len(jobs))]


def _numbered_count(number: int, scenario: Scenario, effort: Effort, wanted: Wanted) -> Tuple[Figures, str]:
    return count(scenario, effort, wanted)


def count(
    scenario: Scenario, effort: Effort, wanted: Wanted, earlier: Optional[Counts] = None
) -> Tuple[Figures, str]:
    """The figures, and why the engine was chosen if it was not the one asked for."""
    game = scenario.game()
    program = compile_game(game, wanted.includes)
    if not program.has_dice:
        return Figures(solve(program), game.ceilings), "there is no chance in it, so it was played once"
    if effort.method is Method.EXACT:
        with blaming(scenario.origin):
            return Figures(solve(program), game.ceilings), ""
    why = ""
    if effort.method is Method.AUTO:
        try:
            return (
                Figures(solve(program, max(effort.runs, effort.rival_runs)), game.ceilings),
                "that was quicker than sampling",
            )
        except TooLarge:
            why = "that was quicker than solving it exactly"
    return Figures(_sample(program, effort, earlier, scenario), game.ceilings), why


def _sample(program: Program, effort: Effort, counts: Optional[Counts], scenario: Scenario) -> Counts:
    if effort.precision is None:
        return sample(program, effort.runs, effort.seed, effort.jobs, counts, effort.progress)
    runs, shares = max(effort.runs // 64, 1), every_share(scenario.spec)
    while True:
        if counts is None or runs > (counts.runs or 0):
            counts = sample(program, runs, effort.seed, effort.jobs, counts, effort.progress)
        widest = Figures(counts, {}).widest_interval(shares)
        if widest <= effort.precision:
            return counts
        runs = math.ceil((counts.runs or 0) * 1.02 * (widest / effort.precision) ** 2)
