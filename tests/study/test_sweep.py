import shutil
import sqlite3
from pathlib import Path

import pytest

import sim
from sim.study.sweep import run

SAMPLED = {"method": "sample", "runs": 2000, "measures": "kid.dead@3"}


@pytest.fixture
def worked(monkeypatch):
    """The overrides of each cell that is really run."""
    cells, work_on = [], run.work_on
    monkeypatch.setattr(
        run, "work_on", lambda cell, *rest: cells.append(cell.overrides) or work_on(cell, *rest)
    )
    return cells


def sweep(vary, scenario="knife", out="out", **options):
    return sim.sweep(scenario, vary, out=out, jobs=1, **{**SAMPLED, **options}).table()


def test_the_table():
    table = sim.sweep("ages", out="out").table().set_index(["characters.kid.age", "events.stab.exhaustion"])
    assert len(table) == 40 and set(table["method"]) == {"exact"}
    assert table.loc[(7, "d6"), "kid.dead"] == pytest.approx(0.3802, abs=5e-5)
    assert (table["goals"] == "met").equals(table["kid.dead"] <= 0.25)
    assert list(sweep("rules.cap=20,100")) == [
        "rules.cap",
        "method",
        "runs",
        "kid.dead@3",
        "kid.dead@3_low",
        "kid.dead@3_high",
        "goals",
    ]


def test_two_axes_are_printed_as_a_grid():
    printed = " ".join(sim.text(sim.sweep("ages", out="out")).split())
    assert "age d4 d6 d8 d10 d12 7 25.69% 38.02%" in printed and "14 0%* 2.78%*" in printed


def test_a_cell_too_short_for_a_goal_is_left_unjudged():
    table = sim.sweep("knife", "rounds=1,40", out="out").table()
    assert table["kid.dead@2"].isna().tolist() == [True, False]
    assert sim.open_sweep("out").rows[0].goals["a fighting chance"] == "not reached"
    with pytest.raises(sim.InputError, match="only 1 rounds"):
        sweep("rounds=1,40")


def test_a_finer_precision_tops_up_and_a_coarser_one_reuses(worked):
    coarse, fine, again = (sweep("rules.cap=20", runs=None, precision=p).iloc[0] for p in (0.02, 0.01, 0.02))
    assert coarse["runs"] < fine["runs"] == again["runs"] and len(worked) == 2
    assert fine["kid.dead@3_high"] - fine["kid.dead@3"] <= 0.01


def test_reordering_widening_and_respelling_reuse_what_is_there(worked):
    first = sweep("events.stab.exhaustion=d4,d6")
    again = sweep(
        "events.stab.exhaustion=d8,1D6,d4", sim.load("knife", {"title": "Renamed", "rules.cap": "20"})
    )
    assert [cell["events.stab.exhaustion"] for cell in worked] == ["d4", "d6", "d8"]
    assert again["kid.dead@3"].tolist()[:0:-1] == first["kid.dead@3"].tolist()
    assert sweep("events.stab.exhaustion=d4", measures="kid.rounds")["kid.rounds"][0] > 4 and len(worked) == 3


def test_an_edit_or_a_new_seed_never_mixes_with_old_cells(worked):
    sweep("rules.cap=20,30")
    assert sweep("rules.cap=20,30", sim.load("knife", {"events.stab.lethal": False}))[
        "kid.dead@3"
    ].tolist() == [0, 0]
    sweep("rules.cap=20,30", seed=2)
    assert len(worked) == 6


def test_more_runs_top_up_to_what_a_fresh_sweep_gives(worked):
    sweep("rules.cap=20", runs=600_000)
    assert sweep("rules.cap=20", runs=700_000).equals(sweep("rules.cap=20", runs=700_000, out="fresh"))
    assert sweep("rules.cap=20", runs=10)["runs"][0] == 700_000 and len(worked) == 3


def test_several_files_in_one_batch():
    table = sweep("rules.cap=20,30", ["knife", "sanity"], measures=["kid.rounds", "investigator.rounds"])
    assert (
        table["scenario"].tolist() == ["knife"] * 2 + ["sanity"] * 2
        and table["kid.rounds"].isna().tolist() == [False] * 2 + [True] * 2
    )


def test_one_failing_cell_does_not_stop_the_rest():
    done = sim.sweep(
        "party", "characters.kid.count=4,1 & characters.ghoul.count=4,1", out="out", method="exact", jobs=1
    )
    assert done.table()["method"].tolist() == ["failed", "exact"] and "too large" in sim.text(done)


def test_a_forecast_writes_nothing_and_counts_what_is_stored():
    assert (
        sim.forecast("knife", "rules.cap=20..22", out="out", **SAMPLED)[:2] == (3, 0)
        and not Path("out").exists()
    )
    sweep("rules.cap=20,21")
    assert sim.forecast("knife", "rules.cap=20..22", out="out", **SAMPLED)[:2] == (3, 2)


def test_a_typo_leaves_the_last_sweep_as_it_was():
    before = sweep("characters.kid.age=7,8")
    with pytest.raises(sim.InputError, match="age=6"):
        sweep("characters.kid.age=9,6,10")
    assert sim.open_sweep("out").table().equals(before)


@pytest.mark.parametrize(
    "script, words",
    [
        ("CREATE TABLE mine (x)", "not a sweep store"),
        (None, "not a sweep store"),
        ("PRAGMA user_version = 99", "later burnout-sim"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_alone(script, words):
    path = Path("sweep.sqlite")
    sqlite3.connect(path).executescript(script) if script else path.write_text("my notes " * 99)
    before = path.read_bytes()
    with pytest.raises(sim.InputError, match=words):
        sweep("rules.cap=20", out=".")
    assert path.read_bytes() == before and list(Path().iterdir()) == [path]


def test_a_store_of_format_1_opens_whole(worked):
    shutil.copy(Path(__file__).parent / "stores/format-1.sqlite", "sweep.sqlite")
    stored = sim.open_sweep(".")
    assert stored.table()["method"].tolist() == ["exact", "sample"]
    assert stored.table()["red.wins"].tolist() == pytest.approx([0.53574970597, 1], abs=0.02)
    assert Path("report.html") in sim.save(stored, ".")
