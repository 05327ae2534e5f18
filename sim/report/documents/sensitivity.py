"""The report on sensitivity."""
from typing import List, Sequence

from sim.report.charts.knobs import tornado_chart
from sim.report.document import Block, Document, Heading, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import assumptions, chart, chart_note, method_of, subtitle
from sim.report.words import measure_words
from sim.rules.rulings import RULING
from sim.study.sensitivity import Effect, Sensitivity
from sim.study.variants import shown

MOST_BARS = 16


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
    fixed = [r.text for r in scenario.rulings if r.mark == RULING and not r.key]
    blocks: List[Block] = [
        Lead(lead),
        Text(
            f"The ruling to settle first is {_largest_turn(*ruling)}."
            if ruling
            else "No ruling moves it measurably."
        ),
        _tornado(study),
        effects_table(
            study.measure,
            [effect for _, effect in moving],
            [f"{e.knob.path} ({shown(e.knob.now)})" for _, e in moving],
        ),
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
    """Each knob goes by its owner and its key, with its value now: "knight threshold (8)"."""
    names = []
    for place, path, now, *_ in (effect.knob for effect in effects):
        words = path.split(".")[1:] if place[0] == "scenes" else map(str, place[1:])
        said = " ".join(word for word in words if word not in ("abilities", "tactic", "armor", "scores"))
        names.append(f"{said.replace('_', ' ')} ({shown(now)})")
    return names


def _tornado(study: Sensitivity) -> Block:
    """Rulings always get their row, however little they move."""
    rows = [
        (e, n)
        for place, (e, n) in enumerate(zip(study.effects, effect_names(study.effects)))
        if e.knob.ruling or (place < MOST_BARS and e.size)
    ]
    runs = [turn.estimate.runs for effect in study.effects for turn in effect.turns]
    title = f"{study.result.scenario.title}: what matters most"
    effects, names = [effect for effect, _ in rows], [name for _, name in rows]
    return chart(
        "tornado",
        "A tornado chart",
        tornado_chart,
        title,
        chart_note(runs),
        measure_words(study.measure),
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
    turn = effect.largest
    return f"{name}: at {shown(turn.value)} it is {turn.estimate}"
