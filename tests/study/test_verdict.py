import re
from pathlib import Path

import pytest

import sim
from tests.helpers import ROOT, command

PUBLISHED = ROOT / "results/published"


def lead(verdict):
    return " ".join(sim.text(verdict).split("\n\n")[1].split())


def test_the_published_verdict_is_fresh():
    """If not: sim verdict --out results/published"""
    assert command("verdict").returncode == 0
    fresh = Path("results/verdict/report.md").read_text(encoding="utf-8")
    assert fresh == (PUBLISHED / "report.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\]\((.*png)\)", fresh)) == {path.name for path in PUBLISHED.glob("*.png")}
    assert re.search(r"\*\*(.*)\*\*", fresh)[1] in " ".join(
        (ROOT / "README.md").read_text(encoding="utf-8").split()
    )


@pytest.mark.parametrize(
    "overrides, words",
    [
        ({"rules.cap": 70, "rules.death_die": "d20"}, "Yes. A cap of 70"),
        (["rules.cap=100"], "lower the cap to 70 and make the death die a d20"),
        (["events.strain.exhaustion=d8"], "raise the cap to 90"),
        (["goals.quick death=kid.rounds<=0.5"], "none of the numbers searched"),
    ],
)
def test_overrides_change_the_conclusion(overrides, words):
    assert words in lead(sim.verdict(overrides, burn_up=False, runs=1000, jobs=1))


def test_an_override_that_fits_nothing_is_refused():
    with pytest.raises(sim.InputError, match="not a whole number"):
        sim.verdict(["rules.cap=lots"])
