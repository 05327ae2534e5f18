import json
import os
import pty
import shlex
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import pytest

from sim.cli.output import FILES
from tests.helpers import SIM, command

QUICK_DUEL = (
    "burn-up-duel --set rounds=3 --set characters.red.scores.energy=9 --set characters.blue.scores.energy=9"
)
# The command, its exit status, and something that its JSON must hold.
STUDIES = [
    ("run knife --runs 1,000 --seed 7 --set rules.cap=100", 0, {"method": "sample", "runs": 1000, "seed": 7}),
    ("compare knife knife-d100", 0, {"baseline": "knife"}),
    ("sensitivity knife --measure kid.dead@3", 0, {"measure": "kid.dead@3"}),
    ("check wear", 1, {"goals": {"slow exhaustion": "missed"}}),
    (
        "tune knife --vary characters.kid.grace=0..10 --target kid.dead@3<=10%",
        0,
        {"met": True, "best": {"characters.kid.grace": 6}},
    ),
    (
        "tune knife --vary characters.kid.grace=0..2 --vary rules.cap=9,8 --target kid.dead@3<=1%",
        1,
        {"met": False},
    ),
    ("sweep ages", 0, {"cells": 40, "finished": 40}),
    (f"tactics {QUICK_DUEL} --runs 200", 0, {"seed": 1}),
    (f"tactics {QUICK_DUEL} --perfect", 0, {"winner_when_first": {"red": "red", "blue": "blue"}}),
]


@pytest.mark.parametrize("words, status, expected", STUDIES, ids=[words[:24] for words, *_ in STUDIES])
def test_json_alone_on_standard_output_and_files_where_asked(words, status, expected):
    done = command(*words.split(), "--json", "--out", "my out")
    assert done.returncode == status and expected.items() <= json.loads(done.stdout).items()
    assert [path.name for path in Path().iterdir()] == ["my out"]
    foreseen = [*FILES[words.split()[0]], "report", "sweep.sqlite"]
    for path in Path("my out").glob("[!.]*"):
        assert any(fnmatch(path.name, pattern) or fnmatch(path.stem, pattern) for pattern in foreseen), path
    assert any(Path("my out").glob("*.csv")) and (words[:5] == "check" or any(Path("my out").glob("*.png")))
    again = Path("my out/report.md").read_text(encoding="utf-8").splitlines()[-2]
    assert sorted(shlex.split(again)) == sorted(["sim", *words.split()])


def test_a_plain_run_prints_and_writes_and_json_only_prints():
    result = json.loads(command("run", "duel", "--json", "--method", "exact").stdout)
    assert len(result["characters"]["red"]["dead"]) == 31 and not Path("results").exists()
    done = command("run", "duel", "--method", "exact")
    assert (
        (done.returncode, done.stderr) == (0, "") and "red 53.57%" in done.stdout and "Ours: " in done.stdout
    )
    assert {"survival.png", "survival.svg", "survival.csv", "report.html"} <= set(os.listdir("results/duel"))


@pytest.mark.parametrize(
    "words, status, text",
    [
        ("dice 2d20kh1", 0, "Mean 13.825"),
        ("dice d8 - 1", 0, "Mean 3.5"),
        ("--version", 0, "0.1.0"),
        ("list", 0, "burn-up-duel"),
        ("new mine --like vest", 0, "sim run mine.toml"),
        ("trace wear --where kid.dead --runs 9", 1, "0 of 9"),
        ("sweep ages --dry-run", 0, "40 cells"),
    ],
)
def test_small_commands(words, status, text):
    done = command(*words.split())
    assert done.returncode == status and text in done.stdout and not Path("results").exists()


def test_a_usage_error_is_bad_input():
    done = command("run", "knife", "--rns", "5")
    assert done.returncode == 2 and "--rns" in done.stderr


def test_a_long_run_shows_progress_on_a_terminal():
    reader, terminal = pty.openpty()
    process = subprocess.Popen([*SIM, "run", "party", "--runs", "1e9", "--jobs", "1"], stderr=terminal)
    os.close(terminal)
    try:
        assert b"encounters" in os.read(reader, 1000)
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    "words, absent",
    [("--help", "numpy"), ("run knife --json --runs 9", "pandas matplotlib joblib scipy jinja2")],
)
def test_a_command_does_not_import_what_it_does_not_use(words, absent):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *SIM[1:], *words.split()], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & set(absent.split())
