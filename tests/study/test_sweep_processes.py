"""Sweeps under real signals, killed workers, a full disk and a real Dask cluster."""
import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import sim
from tests.helpers import SIM, command, read_csv, wait_until

CELLS = 24
SWEEP = [
    "sweep",
    "party",
    "--vary",
    f"rules.cap=11..{10 + CELLS}",
    "--runs",
    "40000",
    "--method",
    "sample",
    "--jobs",
    "2",
]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert command(*SWEEP, "--out", folder).returncode == 0
    return read_csv(folder / "sweep.csv")


@pytest.fixture
def start():
    started = []

    def popen(*words):
        started.append(
            subprocess.Popen(
                words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
            )
        )
        return started[-1]

    yield popen
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def finished():
    try:
        return len(sim.open_sweep("out").rows)
    except sim.InputError:
        return 0


def under_way(start, *more):
    process = start(*SIM, *SWEEP, "--out", "out", *more)
    wait_until(lambda: finished() >= 2)
    return process


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def resumes_to(unbroken):
    stored = finished()
    again = command(*SWEEP, "--out", "out")
    assert 0 < stored < CELLS and f"{stored} of them stored already" in again.stdout
    assert again.returncode == 0 and read_csv("out/sweep.csv") == unbroken


@pytest.mark.parametrize(
    "number, kill",
    [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill), (signal.SIGKILL, os.kill)],
    ids=["ctrl-c", "term", "kill"],
)
def test_a_signal_loses_nothing_and_leaves_no_process(start, unbroken, number, kill):
    process = under_way(start)
    children = psutil.Process(process.pid).children(recursive=True)
    kill(process.pid, number)
    process.wait(30)
    wait_until(lambda: not any(map(alive, children)), seconds=15)
    assert len(children) >= 2 and "Traceback" not in process.stderr.read()
    resumes_to(unbroken)


def test_a_killed_worker_is_replaced(start, unbroken):
    process = under_way(start)
    next(c for c in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(c.cmdline())).kill()
    assert process.wait(120) == 0 and read_csv("out/sweep.csv") == unbroken


def test_a_full_disk(unbroken):
    done = command(
        *SWEEP, "--out", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000,) * 2)
    )
    assert done.returncode == 2 and "Free some space" in done.stderr and "Traceback" not in done.stderr
    resumes_to(unbroken)


def test_a_folder_in_use_refuses_a_second_sweep_but_gives_a_report(start):
    process = under_way(start)
    process.send_signal(signal.SIGSTOP)
    second, report = command(*SWEEP, "--out", "out"), command("report", "out")
    assert second.returncode == 2 and "in use" in second.stderr
    assert (
        f"{finished()} of {CELLS} cells done" in report.stdout
        and len(read_csv("out/sweep.csv")) == finished()
    )


TOOLS = Path(sys.executable).parent
ON_LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0".split()


def start_scheduler(start):
    process = start(
        TOOLS / "dask-scheduler", *ON_LOOPBACK, "--port", "0", "--scheduler-file", "scheduler.json"
    )
    wait_until(lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}"))
    return process, json.loads(Path("scheduler.json").read_text())["address"]


def start_worker(start, address):
    worker = start(TOOLS / "dask-worker", address, *ON_LOOPBACK, "--nthreads", "1", "--no-nanny")
    next(line for line in worker.stderr if "Registered to" in line)
    return worker


def test_a_cluster_gives_the_same_table_though_a_worker_dies(start, unbroken):
    _, address = start_scheduler(start)
    workers = [start_worker(start, address) for _ in range(2)]
    process = under_way(start, "--scheduler", address)
    workers[0].kill()
    assert finished() < CELLS
    assert process.wait(120) == 0 and read_csv("out/sweep.csv") == unbroken


def test_a_lost_scheduler_loses_no_finished_cell(start, unbroken):
    scheduler, address = start_scheduler(start)
    start_worker(start, address)
    process = under_way(start, "--scheduler", address)
    scheduler.kill()
    assert process.wait(120) == 2
    said = process.stderr.read()
    assert "the same command resumes" in said and "Traceback" not in said
    resumes_to(unbroken)


def test_a_scheduler_that_cannot_work_is_refused_before_anything_is_written(start, monkeypatch):
    monkeypatch.setattr("sim.engine.cluster.PATIENCE", 1)
    scheduler, address = start_scheduler(start)

    def refused(address, words):
        with pytest.raises(sim.InputError, match=words):
            sim.sweep("ages", out="out", scheduler=address)

    refused(address, "has no workers")
    refused("nonsense://127.0.0.1", "cannot reach")
    assert not Path("out").exists()
