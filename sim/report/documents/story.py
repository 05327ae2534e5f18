"""One encounter in words, with everyone's bar."""
from typing import Dict, List

from sim.engine.trace import Likeness
from sim.report.document import Block, Code, Document, Heading, Lead, on_the_page
from sim.report.documents.common import assumptions, subtitle
from sim.scenario.load import Scenario
from sim.scenario.measures import scene_spans
from sim.study.story import Trace
from sim.study.story import trace as trace_one

BAR_WIDTH = 30
MOST_SAMPLE_LINES = 120


def trace_document(trace: Trace) -> Document:
    scenario = trace.scenario
    blocks: List[Block] = [Code(story_lines(trace))]
    if trace.chance:
        chance = (
            "It cannot happen: there is no chance in this scenario."
            if trace.chance.exact
            else f"Seen in {trace.chance}."
        )
        blocks = [Lead(f"Found no encounter where {trace.where}. {chance}")]
    wanted = f"The first encounter where {trace.where}" if trace.where and trace.story else "One encounter"
    return Document(
        "trace",
        scenario.title,
        subtitle(scenario, f"{wanted}, seed {trace.seed}."),
        blocks + assumptions([scenario]),
    )


def sample_encounter(scenario: Scenario, seed: int, heading: str = "One encounter") -> List[Block]:
    def tell() -> List[str]:
        lines = story_lines(trace_one(scenario, seed=seed, most_lines=MOST_SAMPLE_LINES))
        return lines[:MOST_SAMPLE_LINES] + ["... (sim trace tells the rest)"] * (
            len(lines) > MOST_SAMPLE_LINES
        )

    return on_the_page(Heading(heading), Code(tell))


def story_lines(trace: Trace) -> List[str]:
    """Someone's bar is drawn again only when it has changed."""
    spec = trace.scenario.spec
    openings = {rounds[0]: name for name, rounds in scene_spans(spec) if spec.scenes}
    lines: List[str] = []
    latest: Dict[str, Likeness] = {}
    marks: Dict[str, str] = {}
    width = max((len(one.name) for told in trace.rounds for one in told.likenesses), default=0)
    for number, told in enumerate(trace.rounds):
        changed = {one.name: one for one in told.likenesses if latest.get(one.name) != one}
        latest.update(changed)
        lines += ["", f"Scene: {openings[number]}"] if number in openings else []
        if told.lines or changed:
            lines += [f"Round {number}" if number else "At the start", *(f"  {line}" for line in told.lines)]
            lines += [f"    {one.name:<{width}} {_gauge(one, marks)}" for one in changed.values()]
    return [*lines, "", _ending(trace)] if trace.story and trace.story.outcome else lines


def _ending(trace: Trace) -> str:
    assert trace.story
    outcome = {key[0]: key[-1] for key in trace.story.outcome}
    if "all_down" in outcome:
        return "The end: everyone is down."
    if len(trace.scenario.spec.sides) == 1:
        return "The end: someone is still standing."
    return f"The end: a win for {outcome['wins']}." if "wins" in outcome else "The end: undecided."


def _gauge(one: Likeness, marks: Dict[str, str]) -> str:
    gauges = one.gauges
    state = "dead" if gauges["dead"] else "" if gauges["standing"] else "unconscious"
    energy = f"energy {gauges['energy']}" if "energy" in gauges else ""
    if "hp" in gauges:
        bar = _bar({"#": max(gauges["hp"], 0)}, gauges["full"])
        figures = [f"{gauges['hp']} of {gauges['full']} hit points"]
    else:
        sources = {source: points for source, points in one.sources.items() if points}
        for source in sources:
            marks.setdefault(
                source,
                next(
                    (
                        c
                        for c in source.lower() + "#*+%@123456789"
                        if c.isascii() and c.strip(" .|[]") and c not in marks.values()
                    ),
                    "?",
                ),
            )
        bar = _bar(
            {marks[source]: points for source, points in sources.items()},
            gauges["cap"] + gauges["grace"],
            gauges["grace"],
        )
        figures = [] if gauges["dead"] else [f"exhaustion {gauges['exhaustion']} of {gauges['cap']}"]
        figures += [f"{marks[source]} = {source} {points}" for source, points in sources.items()]
    return f"{bar} {', '.join(filter(None, [state, *figures, energy]))}"


def _bar(points: Dict[str, int], length: int, grace: int = 0) -> str:
    """A box for each point, scaled down if the bar is long. A stroke marks where grace ends."""
    boxes = max(min(length, BAR_WIDTH), 1)
    drawn, total = "", 0
    for mark, more in points.items():
        total += more
        drawn += mark * (min(-(-total * boxes // max(length, 1)), boxes) - len(drawn))
    drawn, split = drawn.ljust(boxes, "."), max(grace, 0) * boxes // max(length, 1)
    return f"[{drawn[:split]}{'|' * (grace > 0)}{drawn[split:]}]".ljust(BAR_WIDTH + 3)
