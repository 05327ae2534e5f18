"""Whole commands, as a designer waits for them."""
import sys
from argparse import Namespace

import sim
from benchmarks.timing import SIM, Rows, process, seconds

HUGE = "party --set characters.kid.count=40 --set characters.ghoul.count=40"
# Each command, and the same work from Python.
WORK = {
    "run knife": lambda: sim.run("knife"),
    "run adventure": lambda: sim.run("adventure"),
    f"run {HUGE} --runs 100000": lambda: sim.run(sim.load("party", HUGE.split()[2::2]), runs=100_000),
    "trace knife": lambda: sim.trace("knife"),
    "trace adventure --where monsters.wins": lambda: sim.trace("adventure", "monsters.wins"),
    f"trace {HUGE}": lambda: sim.trace(sim.load("party", HUGE.split()[2::2])),
    "compare knife knife-d100": lambda: sim.compare(["knife", "knife-d100"]),
    "compare party --vary characters.kid.ac=8..15": lambda: sim.compare("party", "characters.kid.ac=8..15"),
    "sensitivity knife": lambda: sim.sensitivity("knife"),
    "sensitivity adventure": lambda: sim.sensitivity("adventure"),
    "check knife": lambda: sim.check("knife"),
    "check adventure": lambda: sim.check("adventure"),
    "sweep ages": lambda: sim.sweep("ages", out="a"),
    "sweep adventure --vary rules.cap=16..35": lambda: sim.sweep("adventure", "rules.cap=16..35", out="b"),
    "tune wear --vary rules.cap=20..100:5": lambda: sim.tune("wear", "rules.cap=20..100:5"),
    "tune adventure --vary characters.miller.grace=0..40": lambda: sim.tune(
        "adventure", "characters.miller.grace=0..40"
    ),
    "tactics burn-up-duel": lambda: sim.tactics("burn-up-duel"),
    "tactics skirmish": lambda: sim.tactics("skirmish"),
    "tactics burn-up-duel --perfect": lambda: sim.perfect_play("burn-up-duel"),
    "verdict": sim.verdict,
}


def startup(options: Namespace) -> Rows:
    def timed(*words: str) -> float:
        return process(*words, repeats=5)[0]

    def importing(modules: str) -> float:
        return timed(sys.executable, "-c", f"import {modules}")

    yield "command", "seconds", "against", "seconds", "ratio"
    bare = timed(SIM, "run", "party", "--json") + importing("pandas, matplotlib.pyplot")
    for words, against, theirs in [
        ("--help", "importing numpy", importing("numpy")),
        ("run knife --json", "importing numpy and pandas", importing("numpy, pandas")),
        ("run party", "the same with --json, plus importing pandas and matplotlib", bare),
    ]:
        ours = timed(SIM, *words.split())
        yield f"`sim {words}`", f"{ours:.2f}", against, f"{theirs:.2f}", f"{ours / theirs:.2f}"


def every_command(options: Namespace) -> Rows:
    """The notebook's time is the API's plus showing the result."""
    from sim.report.studies import notebook_html

    yield "command", "command (s)", "API (s)", "to show in a notebook (s)"
    for words, work in WORK.items():
        studies = []
        api = seconds(lambda: studies.append(work()), 1)
        shown = seconds(lambda: notebook_html(studies[0]), 1)
        name = words.replace(HUGE, "party (40 against 40)")
        yield name, f"{process(SIM, *words.split())[0]:.1f}", f"{api:.2f}", f"{shown:.2f}"


def memory(options: Namespace) -> Rows:
    yield "command", "seconds", "peak MB of a process"
    for words in (
        "run knife --runs 1e6",
        "run knife --runs 1e8",
        "run skirmish --runs 1e6",
        "run party --runs 1e8",
        "tactics burn-up-duel --perfect",
    ):
        taken, peak = process(SIM, *words.split())
        yield words, f"{taken:.1f}", f"{peak:.0f}"
