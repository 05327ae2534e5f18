"""The pages, in a real browser."""
import base64
from pathlib import Path

import pytest

import sim
from tests.helpers import burnout

NASTY = "</script><script>window.pwned=1</script><img src=x onerror=alert(1)> $x$ _u ../ \x1b[2J"


def opened(browser, study, width=1100):
    sim.save(study, "out")
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500},
    )
    browser.get(Path("out/report.html").resolve().as_uri())
    assert not browser.get_log("browser")
    assert (
        browser.execute_script(
            "return performance.getEntriesByType('resource').filter(r => !r.name.startsWith('data:'))"
        )
        == []
    )
    assert browser.execute_script("return [...document.images].every(image => image.naturalWidth > 0)")
    return browser


STUDIES = {
    "run": lambda: sim.run("adventure", runs=2000),
    "compare": lambda: sim.compare("knife", "rules.cap=20,100"),
    "verdict": lambda: sim.verdict(burn_up=False, runs=1000, jobs=1),
}


@pytest.mark.parametrize("name", STUDIES)
def test_the_conclusion_comes_first_and_fits_a_phone_and_paper(browser, name):
    page = opened(browser, STUDIES[name](), width=360)
    lead = page.find_element_by_class_name("lead")
    assert lead.rect["y"] + lead.rect["height"] < min(800, page.find_element_by_tag_name("img").rect["y"])
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert all(
        words in page.find_element_by_tag_name("article").text
        for words in ("One encounter", "Ruling:", "Ours:")
    )
    assert base64.b64decode(page.execute_cdp_cmd("Page.printToPDF", {})["data"]).startswith(b"%PDF")


def test_the_controls_redraw_the_curves(browser):
    page = opened(
        browser, sim.sweep("ages", ["characters.kid.age=7..14", "rules.tie=dies,survives"], out="out")
    )

    def shown():
        return (
            page.find_element_by_class_name("curve").get_attribute("d"),
            page.find_element_by_id("figures").text,
        )

    youngest = shown()
    page.find_element_by_css_selector("#controls input").send_keys("\ue010")  # End
    oldest = shown()
    page.find_element_by_css_selector("#controls option[value='1']").click()
    assert "38.02%" in youngest[1] and "2.78%" in oldest[1] and "equal to exhaustion passes" in shown()[1]
    assert len({youngest[0], oldest[0], shown()[0]}) == 3


def test_users_text_stays_text(browser):
    scenario = burnout({NASTY: {}}, title=NASTY, rounds=2, events={"hit": {"exhaustion": 3}})
    for study in (sim.run(scenario), sim.sweep([scenario, "wear"], {"title": [NASTY, "b"]}, out="out")):
        page = opened(browser, study)
        assert page.execute_script("return window.pwned") is None
        assert "<script>window.pwned=1</script>" in page.find_element_by_tag_name("article").text
