"""The sampler and the exact engine, through sim.run."""
from argparse import Namespace

import sim
from benchmarks import wide as corners
from benchmarks.plain_python import LOOPS
from benchmarks.timing import CASES, Rows, output, seconds

RUNS = {"knife-d100": 20_000_000, "party": 2_000_000, "skirmish": 2_000_000}


def sampler(options: Namespace) -> Rows:
    yield "case", "encounters a second", "times plain Python", "share of C"
    if options.yardsticks:
        output("cc", "-O2", f"{options.yardsticks}/yardstick.c", "-o", "yardstick")
    for name, runs in RUNS.items():
        rate = runs / seconds(lambda: sim.run(CASES / f"{name}.toml", runs=runs, jobs=1))
        python = name in LOOPS and 5000 / seconds(lambda: [LOOPS[name]() for _ in range(5000)])
        c = options.yardsticks and max(float(output("./yardstick", name, runs)[0]) for _ in range(3))
        yield name, f"{rate:,.0f}", f"{rate / python:.0f}" if python else "", f"{rate / c:.2f}" if c else ""


def cores(options: Namespace) -> Rows:
    yield "case", "encounters", "one core (s)", "two (s)", "ratio"
    for name, runs in RUNS.items():
        one, two = (
            seconds(lambda: sim.run(CASES / f"{name}.toml", runs=8 * runs, jobs=jobs), 1) for jobs in (1, 2)
        )
        yield name, f"{8 * runs:,}", f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"


def exact(options: Namespace) -> Rows:
    yield "duel", "seconds", "icepool (s)", "times faster"
    for cap in (20, 100):
        scenario = sim.load(CASES / "duel.toml", {"rules.cap": cap})
        ours = seconds(lambda: sim.run(scenario, method="exact"), 5)
        if options.icepool and options.yardsticks:
            theirs, wins = map(float, output(options.icepool, f"{options.yardsticks}/icepool_duel.py", cap))
            assert abs(sim.run(scenario, method="exact").measure("red.wins") - wins) < 1e-9
            yield f"cap {cap}", f"{ours:.3f}", f"{theirs:.2f}", f"{theirs / ours:.0f}"
        else:
            yield f"cap {cap}", f"{ours:.3f}", "", ""


def wide(options: Namespace) -> Rows:
    """A character-round is one member of a scene's cast in one round that is played."""
    yield "scenario", "ns a character-round", "times party"
    usual = 0.0
    for name, scenario in corners.scenarios().items():
        spec, pilot = scenario.spec, sim.run(scenario, runs=2000)
        cast = spec.story[0].cast or spec.characters
        heads = sum(spec.characters[member].count for member in cast)
        played = heads * pilot.measure("fight_rounds" if len(spec.sides) > 1 else "everyone.rounds")
        runs = int(min(1e6, max(1e8 / played, 6e4)))
        cost = seconds(lambda: sim.run(scenario, runs=runs, jobs=1), 1) / runs / played * 1e9
        usual = usual or cost
        yield name, f"{cost:.1f}", f"{cost / usual:.1f}"


def auto(options: Namespace) -> Rows:
    yield "runs", "scenarios", "solved exactly", "worst ratio to the better method", "which"
    scenarios = {**{path.stem: path for path in sorted(CASES.glob("*.toml"))}, **sim.shipped()}
    for runs in (10_000, 1_000_000):
        ratios, solved = {}, 0
        for name, scenario in zip(scenarios, map(sim.load, scenarios.values())):
            times = {}
            for method in ("auto", "sample", "exact"):
                try:
                    times[method] = seconds(
                        lambda: sim.run(scenario, runs=runs, method=method, jobs=1), 1 if runs > 1e5 else 2
                    )
                except sim.TooLarge:
                    pass
            ratios[name] = times.pop("auto") / min(times.values())
            solved += sim.run(scenario, runs=runs, method="auto", jobs=1).method == "exact"
        worst = max(ratios, key=ratios.__getitem__)
        yield f"{runs:,}", str(len(ratios)), str(solved), f"{ratios[worst]:.2f}", worst
