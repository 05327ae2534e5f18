"""Sweeps and the tuner."""
from argparse import Namespace

import sim
from benchmarks.timing import SIM, Rows, process, seconds

PARTIES = {"characters.kid.ac": range(6, 16), "characters.ghoul.ac": range(6, 16)}


def sweeps(options: Namespace) -> Rows:
    yield "work", "figure"
    parties = ["sweep", "party", "--method", "sample", *(f"--vary={path}=6..15" for path in PARTIES)]
    one, two = (process(SIM, *parties, "--jobs", jobs, "--out", f"jobs{jobs}")[0] for jobs in (1, 2))
    cells = [
        sim.load("party", dict(zip(PARTIES, (kid, ghoul)))) for kid in range(6, 16) for ghoul in range(6, 16)
    ]
    engine = seconds(lambda: [sim.run(cell, jobs=1) for cell in cells], 1)
    yield "100 cells of a million party encounters, one worker", f"{one:.1f} s"
    yield "... outside the engine", f"{1 - engine / one:.1%}"
    yield "... two workers", f"{two:.1f} s, {one / two:.2f} times as fast"

    def small(graces: int) -> list:
        return [
            "sweep",
            "knife",
            "--vary",
            "rules.cap=11..110",
            "--vary",
            f"characters.kid.grace=1..{graces}",
            "--out",
            graces,
        ]

    (few, few_peak), (many, many_peak) = (process(SIM, *small(graces)) for graces in (10, 100))
    again = process(SIM, *small(100))[0]
    yield "1,000 small cells", f"{few:.1f} s, {few_peak:.0f} MB"
    yield "10,000 small cells", f"{many:.1f} s ({many / few:.1f} times), {many_peak:.0f} MB"
    yield "... resumed when finished", f"{again:.1f} s, {again / many:.1%} of the first run"


def tuner(options: Namespace) -> Rows:
    yield "search", "candidates", "share of a full grid's runs"
    for name, vary, target in [
        ("party", "characters.kid.ac=0..20", "kids.wins>=70%"),
        ("adventure", "characters.miller.grace=0..40", "kids.any_dead=20%"),
        (
            "knight",
            ["characters.knight.weapon.damage=8..16", "characters.knight.armor.factor=0..50:10"],
            "law.wins>=75%",
        ),
    ]:
        tuning = sim.tune(name, vary, target)
        yield f"{name}: {target}", str(
            len(tuning.trials)
        ), f"{tuning.runs_spent / len(tuning.trials) / 1e6:.1%}"
