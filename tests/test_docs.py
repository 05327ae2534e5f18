"""The manual is true: its commands run and print what it shows, and it names every key."""
import re
import shlex
from pathlib import Path

import pytest

import sim
from sim.rules.burn_up.presets import PRESETS
from tests.helpers import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)
    return [(language, code) for language, code in found if language in languages]


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console", "python", "toml")], ids=lambda page: page.stem
)
def test_the_examples_do_what_the_page_says(page):
    names = {}
    for language, code in blocks(page, "console", "python", "toml"):
        if language == "python":
            exec(code, names)
        elif language == "toml" and code.startswith("# "):
            Path(code.split()[1]).write_text(code, encoding="utf-8")
        elif language == "toml":
            start = 'system = "burnout"\n[characters.kid]\nside = "kids"\n'
            Path("fragment.toml").write_text(start + code, encoding="utf-8")
            scenario = sim.load("fragment.toml")
            assert scenario.goals or scenario.axes()
        for line, shown in re.findall(r"^\$ sim (.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
            done = command(*shlex.split(line))
            assert done.returncode == 0, line + done.stderr
            for excerpt in shown.split("...\n"):
                assert squeezed(excerpt) in squeezed(done.stdout)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")([^)#"]*)#?([^)"]*)', text_of(page)):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(path), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_reference_names_every_key():
    keys = {key for table in sim.json_schema()["definitions"].values() for key in table.get("properties", ())}
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text_of("docs/scenarios.md")))))
    assert keys - named == set()


def test_every_public_name_and_preset_is_described():
    assert [
        name for name in sim.__all__ if not re.search(rf"`(sim\.)?{name}\b", text_of("docs/api.md"))
    ] == []
    for name, preset in PRESETS.items():
        assert f"| `{name}` | {preset.sentence} |" in text_of("docs/tactics.md")


def test_ci_runs_the_readmes_test_command():
    (line,) = [code for _, code in blocks("README.md", "sh") if "pytest" in code]
    assert line in text_of(".ci/run")
