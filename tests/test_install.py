"""Installed away from the checkout, the package brings all that it needs."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT

OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def succeed(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_scenario_of_each_game_is_charted(route):
    source, site = Path("source").resolve(), Path("site").resolve()
    for name in ("sim", "scenarios"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.cfg", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", *OFFLINE, source)
        (wanted,) = Path().glob("*.whl")
    else:
        for words in ("init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm test"):
            succeed("git", *words.split(), cwd=source)
        wanted = f"git+{source.as_uri()}"
    succeed(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, wanted)
    shipped = {path.relative_to(source) for path in source.glob("sim/**/*.*")}
    assert shipped <= {path.relative_to(site) for path in site.rglob("*")}
    shutil.rmtree(source)
    installed = {"env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site) in succeed(site / "bin/sim", "list", "--json", **installed)
    for name in ("knife", "knight"):
        succeed(site / "bin/sim", "run", name, "--runs", "1000", **installed)
        assert Path("results", name, "survival.png").read_bytes().startswith(b"\x89PNG")
