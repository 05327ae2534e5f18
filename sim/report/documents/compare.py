"""The report on a comparison."""
from typing import List

from sim.report.charts.rounds import curves_chart
from sim.report.document import Block, Document, Lead, Points, Table
from sim.report.documents.common import HOW_TO_READ, assumptions, chart, chart_note, listed
from sim.report.documents.run import scenes_of
from sim.report.documents.story import sample_encounter
from sim.report.series import Panel
from sim.study.compare import Comparison


def compare_document(comparison: Comparison) -> Document:
    results = comparison.results
    (baseline, first), lead = next(iter(results.items())), comparison.measures[0]
    runs = [result.runs for result in results.values()]
    blocks: List[Block] = [Lead(_largest_difference(comparison, lead))]
    blocks.append(Points([_largest_difference(comparison, measure) for measure in comparison.measures[1:]]))
    panels = [
        Panel(f"{name}: {state}", "Share", {variant: r.curve(name, state) for variant, r in results.items()})
        for name in comparison.subjects
        for state in (("standing", "dead") if len(comparison.subjects) == 1 else ("standing",))
    ]
    panels = [
        panel for panel in panels if any(curve.value.any() for curve in panel.curves.values())
    ] or panels[:1]
    scenes = (
        scenes_of(first) if all(scenes_of(result) == scenes_of(first) for result in results.values()) else ()
    )
    blocks.append(
        chart(
            "survival",
            "Survival curves",
            curves_chart,
            comparison.title,
            chart_note(runs),
            panels,
            scenes,
        )
    )
    for measure in comparison.measures:
        gaps = comparison.differences(measure)
        rows = [[name, figure, gaps.get(name, "")] for name, figure in comparison.estimates(measure).items()]
        blocks.append(Table(["", measure, "against the first"], rows))
    blocks += sample_encounter(first.scenario, first.seed, f"One encounter: {baseline}")
    blocks += assumptions([result.scenario for result in results.values()], list(results))
    sampled = [name for name, result in results.items() if result.runs]
    which = "" if len(sampled) == len(results) else f" for {listed(sampled)}"
    method = (
        f"Sampled{which} with seed {first.seed}, up to {max(filter(None, runs), default=0):,} encounters"
        f" each. {HOW_TO_READ}"
    )
    return Document(
        "compare",
        comparison.title,
        method if sampled else "Every figure is exact.",
        blocks,
        {"compare": comparison.records},
    )


def _largest_difference(comparison: Comparison, measure: str) -> str:
    figures, baseline = comparison.estimates(measure), next(iter(comparison.results))
    name, gap = max(comparison.differences(measure).items(), key=lambda item: item[1].size)
    if not gap.distinguishable:
        exact = all(figure.exact for figure in figures.values())
        return (
            f"{measure}: {'no difference' if exact else 'not distinguishable'}. It is"
            f" {figures[baseline]} with {baseline}."
        )
    return f"{measure} goes from {figures[baseline]} with {baseline} to {figures[name]} with {name}."
