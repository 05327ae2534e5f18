"""The parts that most documents have."""
from functools import partial
from itertools import filterfalse
from typing import Any, Callable, Iterable, List, Optional, Sequence

from sim.report.document import Block, Chart, Heading, Points, Table, Text, on_the_page
from sim.rules.burn_up.presets import PRESETS
from sim.rules.rulings import HOUSE_RULE, OURS, RULING, TACTIC, Ruling
from sim.scenario.load import Scenario
from sim.study.estimate import Z95
from sim.study.goals import Finding
from sim.study.result import Result
from sim.study.variants import assignments

MARKS = (RULING, OURS, HOUSE_RULE, TACTIC)
HOW_TO_READ = "Figures in brackets are 95% intervals; a figure without one is exact."


def chart(name: str, description: str, draw: Callable[..., Any], *args: Any, **options: Any) -> Chart:
    return Chart(name, description, partial(draw, *args, **options))


def listed(words: Iterable[Any], last: str = "and") -> str:
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def chart_note(runs: Iterable[Optional[int]]) -> str:
    sizes = set(runs)
    sampled = sorted(size for size in sizes if size)
    if not sampled:
        return "Exact."
    many = f"{sampled[0]:,}" + (f" to {sampled[-1]:,}" if sampled[1:] else "")
    start = "Exact, or from" if None in sizes else "From"
    return f"{start} {many} encounters; 95% intervals are drawn, and may be too narrow to see."


def margin_note(runs: Iterable[Optional[int]]) -> str:
    """For a chart of shares that has no room for intervals."""
    sizes = sorted(set(filter(None, runs)))
    if not sizes:
        return "Exact."
    more = " or more" if sizes[1:] else ""
    return (
        f"Shares are within ±{50 * Z95 / sizes[0] ** 0.5:.2g} points (95%), from"
        f" {sizes[0]:,} encounters{more}."
    )


def subtitle(scenario: Scenario, *more: str) -> str:
    system = scenario.system.title
    changed = f"With {assignments(scenario.overrides)}." if scenario.overrides else ""
    return " ".join(filter(None, [f"{system[0].upper()}{system[1:]}.", changed, *more]))


def method_of(result: Result) -> str:
    why = f": {result.why}" if result.why else ""
    if result.runs is None:
        return f"Every figure is exact{why}."
    return f"Sampled from {counted(result.runs, 'encounter')} with seed {result.seed}{why}. {HOW_TO_READ}"


def preset_points() -> Points:
    return Points([f"{name}: {preset.sentence}" for name, preset in PRESETS.items()])


def goals_table(findings: Sequence[Finding], caption: str = "") -> Table:
    rows = [[goal, condition.text, estimate, status] for goal, condition, estimate, status in findings]
    return Table(["goal", "condition", "figure", "status"], rows, caption)


def assumptions(
    scenarios: Sequence[Scenario],
    labels: Sequence[str] = (),
    without: Callable[[Ruling], bool] = lambda ruling: False,
) -> List[Block]:
    """Every ruling in force. Given labels, one that holds for only some of the scenarios says which."""
    holders: dict = {}
    for number, scenario in enumerate(scenarios):
        for ruling in filterfalse(without, scenario.rulings):
            holders.setdefault((MARKS.index(ruling.mark), f"{ruling.mark}: {ruling.text}"), []).append(number)
    lines = [
        line
        + (f" [{'; '.join(labels[n] for n in numbers)}]" if labels and len(numbers) < len(scenarios) else "")
        for (_, line), numbers in sorted(holders.items(), key=lambda item: item[0][0])
    ]
    return rulings_in_force(
        lines, [note for note in scenarios[0].notes if all(note in s.notes for s in scenarios)]
    )


def rulings_in_force(lines: Sequence[str], notes: Sequence[str]) -> List[Block]:
    key = Text(
        "A ruling settles what the published text leaves unclear; ours is what it does not give at all."
    )
    idle: List[Block] = [Heading("Has no effect"), Points(notes)] if notes else []
    return [*idle, Heading("Rulings in force"), *on_the_page(key), Points(lines)]
