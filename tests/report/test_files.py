from pathlib import Path
from xml.etree import ElementTree

import pytest

import sim
from sim.report.folder import write_files
from tests.helpers import burnout, command, exact, read_csv

NAMES = ["$5 or $\\frac", "_hidden", "=1+1", "../up", "bell\a\x1b[2J", "a|b*c*", "{braces}"]


def test_the_same_figures_in_chart_csv_and_text():
    result = exact(burnout(rounds=4, events={"stab": {"exhaustion": 5, "lethal": True}}))
    sim.save(result, "out")
    standing = [1, 1, 0.75, 0.375, 0]
    assert [float(row["standing"]) for row in read_csv("out/survival.csv")] == pytest.approx(standing)
    assert sim.chart(result).axes[0].lines[0].get_ydata()[:5] == pytest.approx(standing)
    assert result.survival()["standing"].tolist() == pytest.approx(standing)
    assert "dead 90.62%; still standing 0%" in sim.text(result).replace("90.63", "90.62")


def test_users_text_stays_text():
    events = {name: {"exhaustion": 1, "who": name} for name in NAMES}
    result = sim.run(burnout({name: {} for name in NAMES}, title=NAMES[0], rounds=2, events=events))
    sim.save(result, "out")
    drawn = {element.text.strip() for element in ElementTree.parse("out/survival.svg").iter() if element.text}
    assert {*NAMES[:4], "bell\\x07\\x1b[2J"} <= drawn
    assert {row["character"] for row in read_csv("out/survival.csv")} >= {"'=1+1", "bell\\x07\\x1b[2J"}
    assert "\x1b" not in sim.text(result) + sim.text(sim.trace(result.scenario))
    assert r"| a\|b\*c\* |" in Path("out/report.md").read_text(encoding="utf-8")


def test_the_default_folder_is_inside_results_whatever_the_file_is_called():
    Path("...toml").write_text('system = "burnout"\ntitle = "../../x"\n[characters.kid]')
    assert command("run", "...toml").returncode == 0
    assert {path.parent for path in Path().rglob("*.csv")} == {Path("results/scenario")}


def test_the_same_study_gives_the_same_bytes():
    first, second = ([path.read_bytes() for path in sim.save(exact("vest"), out)] for out in "ab")
    assert first == second


def test_only_our_own_unchanged_files_are_replaced_or_cleared_away():
    write_files(Path("out"), "run", {"a.csv": b"1", "stale.csv": b"1", "edited.csv": b"1"})
    Path("out/edited.csv").write_bytes(b"mine")
    write_files(Path("out"), "run", {"a.csv": b"2"})
    with pytest.raises(sim.InputError, match="edited.csv"):
        write_files(Path("out"), "run", {"a.csv": b"3", "edited.csv": b"3"})
    assert {path.name: path.read_bytes() for path in Path("out").glob("[!.]*")} == {
        "a.csv": b"2",
        "edited.csv": b"mine",
    }


def test_a_failed_write_leaves_the_old_files_whole(monkeypatch):
    write_files(Path("out"), "run", {"a.csv": b"1", "b.csv": b"1"})
    write_bytes = Path.write_bytes

    def full_at_the_last(path, content):
        write_bytes(path, content[:1])
        if "b.csv" in path.name:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_at_the_last)
    with pytest.raises(sim.InputError, match="No space"):
        write_files(Path("out"), "run", {"a.csv": b"22", "b.csv": b"22"})
    assert [path.read_bytes() for path in Path("out").glob("*.csv*")] == [b"1", b"1"]


@pytest.mark.parametrize("out", ["taken", "taken/survival.csv/inside"])
def test_a_bad_folder_is_found_before_the_run(out):
    Path("taken").mkdir()
    Path("taken/survival.csv").write_text("mine")
    done = command("run", "party", "--runs", "1e10", "--out", out)
    assert (done.returncode, done.stdout, Path("taken/survival.csv").read_text()) == (2, "", "mine")
    assert "--out" in done.stderr
