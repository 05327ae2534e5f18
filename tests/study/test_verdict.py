import json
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
        (
            ["goals.quick death=kid.rounds<=0.5"],
            'misses "slow exhaustion" and "quick death", and none of the',
        ),
        (["goals.slow exhaustion=kid.rounds>=10"], "raise the cap to 35"),
    ],
)
def test_overrides_change_the_conclusion(overrides, words):
    assert words in lead(sim.verdict(overrides, burn_up=False, runs=1000, jobs=1))


def test_few_samples_are_not_called_a_miss():
    said = lead(sim.verdict({"rules.cap": 70, "rules.death_die": "d20"}, False, method="sample", runs=100))
    assert said.startswith("Too close to call")


def test_a_mean_that_the_round_limit_cuts_short_says_so():
    verdict = sim.verdict(["events.strain.exhaustion=d4-2"], burn_up=False, runs=1000, jobs=1)
    assert "one of 100 in over 119.21" in " ".join(sim.text(verdict).split())


def test_a_mended_fault_is_no_longer_found():
    mends = ["rules.threshold=subtracts", "rules.least_damage=3", "rules.bid_limit=5"]
    done = command("verdict", "--json", "--runs", 2000, *(f"--set={mend}" for mend in mends))
    assert not {"armor", "dominance"} & set(json.loads(done.stdout)["faults"])
    assert "stalemate." not in Path("results/verdict/report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "override, words",
    [
        ("rules.cap=lots", "not a whole number"),
        ("goals.slow exhastion=kid.rounds>=10", 'Did you mean "slow exhaustion"'),
        ("characters.blue.armor.threshold=10", "between equals"),
        ("characters.cop.armor=none", "changes what this scenario is about"),
        *(
            (override, "changes what this scenario is about")
            for override in ("goals=none", "rounds=5", "scenes.knife=none", "events.strain.lethal=true")
        ),
    ],
)
def test_an_override_that_would_make_it_false_is_refused(override, words):
    with pytest.raises(sim.InputError, match=words):
        sim.verdict([override])
