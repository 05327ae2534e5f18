"""The reports on a comparison, on sensitivity and on goals."""
from typing import List, Sequence

from sim.report.document import Block, Document, Heading, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import (
    HOW_TO_READ,
    assumptions,
    chart,
    chart_note,
    counted,
    goals_table,
    listed,
    subtitle,
)
from sim.report.documents.run import method_of, scenes_of
from sim.report.documents.story import sample_encounter
from sim.report.series import Panel
from sim.study.compare import Comparison
from sim.study.goals import MET, MISSED, TOO_CLOSE, Check
from sim.study.sensitivity import Effect, Sensitivity
from sim.study.variants import short_names, shown

MOST_BARS = 16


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
            "rounds.curves_chart",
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
    method = f"Sampled{which} with seed {first.seed}, up to {max(filter(None, runs), default=0):,} encounters each. {HOW_TO_READ}"
    return Document(
        "compare",
        comparison.title,
        method if sampled else "Every figure is exact.",
        blocks,
        {"compare": comparison.records},
    )


def _largest_difference(comparison: Comparison, measure: str) -> str:
    figures, baseline = comparison.estimates(measure), next(iter(comparison.results))
    name, gap = max(
        comparison.differences(measure).items(), key=lambda item: abs(item[1].value) * item[1].distinguishable
    )
    if not gap.distinguishable:
        exact = all(figure.exact for figure in figures.values())
        return f"{measure}: {'no difference' if exact else 'not distinguishable'}. It is {figures[baseline]} with {baseline}."
    return f"{measure} goes from {figures[baseline]} with {baseline} to {figures[name]} with {name}."


def sensitivity_document(study: Sensitivity) -> Document:
    scenario, effects = study.result.scenario, study.effects
    names = effect_names(effects)
    moving = [(name, effect) for name, effect in zip(names, effects) if effect.size]
    ruling = next(((name, effect) for name, effect in moving if effect.knob.ruling), None)
    lead = f"{study.measure} is {study.baseline}. "
    lead += (
        f"What moves it most is {_largest_turn(*moving[0])}."
        if moving
        else "No knob or ruling moves it measurably."
    )
    fixed = [r.text for r in scenario.rulings if r.mark == "Ruling" and not r.key]
    blocks: List[Block] = [
        Lead(lead),
        Text(
            f"The ruling to settle first is {_largest_turn(*ruling)}."
            if ruling
            else "No ruling moves it measurably."
        ),
        tornado("tornado", study),
        effects_table(study.measure, [effect for _, effect in moving], [name for name, _ in moving]),
    ]
    idle = [name for name, effect in zip(names, effects) if not effect.size]
    if idle:
        blocks.append(
            Text(f"{'No difference' if study.baseline.exact else 'Not distinguishable'}: {'; '.join(idle)}.")
        )
    blocks += on_the_page(Heading("Rulings with no other reading to try"), Points(fixed))
    blocks += assumptions([scenario])
    return Document(
        "sensitivity",
        scenario.title,
        subtitle(scenario, method_of(study.result)),
        blocks,
        {"sensitivity": study.records},
    )


def effect_names(effects: Sequence[Effect]) -> List[str]:
    """Each knob goes by its owner and its key: "knight threshold (8)"."""
    paths = [".".join(map(str, effect.knob.path.split(".")[1:])) for effect in effects]
    short = short_names(paths)
    owners = [path.split(".")[0] if "." in path else "" for path in paths]
    return [
        f"{'' if short[path].startswith(owner.replace('_', ' ')) else owner} {short[path]} ({shown(effect.knob.now)})".strip()
        for path, owner, effect in zip(paths, owners, effects)
    ]


def tornado(name: str, study: Sensitivity) -> Block:
    """Rulings always get their row, however little they move."""
    rows = [
        (e, n)
        for place, (e, n) in enumerate(zip(study.effects, effect_names(study.effects)))
        if e.knob.ruling or (place < MOST_BARS and e.size)
    ]
    runs = [turn.estimate.runs for effect in study.effects for turn in effect.turns]
    title = f"{study.result.scenario.title}: what moves {study.measure}"
    effects, names = [effect for effect, _ in rows], [name for _, name in rows]
    return chart(
        name,
        "A tornado chart",
        "knobs.tornado_chart",
        title,
        chart_note(runs),
        study.measure,
        study.baseline,
        effects,
        names,
    )


def effects_table(measure: str, effects: Sequence[Effect], names: Sequence[str]) -> Table:
    rows = [
        [f"ruling: {name}" if effect.knob.ruling else name, shown(turn.value), turn.estimate, turn.change]
        for name, effect in zip(names, effects)
        for turn in effect.turns
    ]
    return Table(["", "set to", measure, "change"], rows)


def _largest_turn(name: str, effect: Effect) -> str:
    turn = max(effect.turns, key=lambda turn: abs(turn.change.value))
    return f"{name}: at {shown(turn.value)} it is {turn.estimate}"


def check_document(check: Check) -> Document:
    scenario, statuses = check.result.scenario, check.statuses
    groups = {
        status: [name for name in statuses if statuses[name] == status] for status in (MISSED, TOO_CLOSE, MET)
    }
    said = [f"{status.capitalize()}: {'; '.join(names)}." for status, names in groups.items() if names]
    lead = f"{len(groups[MET])} of {counted(len(statuses), 'goal')} met. {' '.join(said)}"
    advice = [Text("More --runs may settle what is too close to call.")] if groups[TOO_CLOSE] else []
    blocks = [Lead(lead), goals_table(check.findings), *advice, *assumptions([scenario])]
    return Document(
        "check", scenario.title, subtitle(scenario, method_of(check.result)), blocks, {"goals": check.records}
    )
