"""The report on one run."""
from typing import Iterator, List

from sim.report.charts.rounds import curves_chart, stacked_chart
from sim.report.document import Block, Document, Heading, Lead, Points, Table, on_the_page
from sim.report.documents.common import (
    assumptions,
    chart,
    chart_note,
    counted,
    goals_table,
    margin_note,
    method_of,
    subtitle,
)
from sim.report.documents.story import sample_encounter
from sim.report.series import Panel, Scenes
from sim.scenario.measures import BAR_STATES, STATES, Unit, scene_spans, subjects
from sim.study.estimate import Estimate
from sim.study.goals import findings
from sim.study.result import Result

MOST_SOURCES = 20


def run_document(result: Result) -> Document:
    scenario, spec = result.scenario, result.scenario.spec
    lead, *sentences = _sentences(result)
    survival, *charts = _charts(result)
    blocks: List[Block] = [Lead(lead), Points(sentences), survival, _states_table(result)]
    if result.asked:
        blocks.append(
            Table(["measure", "figure"], [[m.name, result.figures.estimate(m)] for m in result.asked])
        )
    if scenario.goals:
        blocks.append(goals_table(findings(scenario.goals, result.figures)))
    blocks += _scenes_table(result) if len(spec.scenes) > 1 else []
    blocks += [*on_the_page(Heading("Round by round")), *charts, *_detail_tables(result)]
    blocks += sample_encounter(scenario, result.seed)
    tables = {
        "survival": lambda: result.by_round(STATES),
        **({"stages": lambda: result.by_round(BAR_STATES)} if spec.on_the_bar else {}),
        "points": lambda: result.by_round(result.point_kinds),
        "sources": result.by_source,
        "summary": result.by_measure,
    }
    return Document(
        "run", scenario.title, subtitle(scenario, method_of(result)), blocks + assumptions([scenario]), tables
    )


def _sentences(result: Result) -> Iterator[str]:
    spec, rounds = result.scenario.spec, counted(result.scenario.spec.last_round, "round")
    for scene, since, share in result.stalemates():
        where = f" in the scene {scene}" if spec.scenes else ""
        yield (
            f"A stalemate{where}: from round {since} nobody is hurt and nothing changes. Encounters that end"
            f" so: {share}."
        )
    if len(spec.sides) > 1:
        wins = sorted(
            ((result.of(side, "wins"), side) for side in spec.sides), key=lambda pair: -pair[0].value
        )
        yield "Wins: " + "; ".join(f"{side} {share}" for share, side in wins) + "."
        yield (
            f"Undecided after {rounds}: {result.estimate('undecided')}. Everyone down:"
            f" {result.estimate('all_down')}."
        )
        yield from _one_round_fights(result)
        yield f"Mean rounds of fighting: {result.estimate('fight_rounds')}."
    else:
        (name,) = subjects(spec, 1)
        dead, standing = result.of(name, "dead"), result.of(name, "standing")
        yield f"{name}, after {rounds}: dead {dead}; still standing {standing}."
        yield f"Mean rounds until first down: {result.of(name, 'rounds')}."
    for side in spec.sides:
        if sum(sheet.count for sheet in spec.characters.values() if sheet.side == side) > 1:
            yield (
                f"{side}: at least one death {result.of(side, 'any_dead')}; nobody left standing"
                f" {result.of(side, 'wipe')}."
            )
    tolls = result.tolls()
    for side in spec.sides:
        own = [toll for toll in tolls if toll.side == side]
        if own[1:] and own[0].killed.value:
            yield f"The deadliest for {side} is {own[0].source}, which kills {own[0].killed} of them."


def _one_round_fights(result: Result) -> Iterator[str]:
    """A scene's length is easily forgotten."""
    spec, fighting = result.scenario.spec, result.figures.curve(result.scenario.measure("fight_rounds")).value
    for scene, (name, rounds) in zip(spec.scenes, scene_spans(spec)):
        if not scene.gives("rounds") and fighting[rounds[0]]:
            yield f"The scene {name} is a fight, but lasts only one round. For more, give it rounds."


def _states_table(result: Result) -> Table:
    spec = result.scenario.spec
    rows = [
        [
            f"{name} (each of {sheet.count})" if sheet.count > 1 else name,
            *(result.of(name, state) for state in STATES),
        ]
        for name, sheet in spec.characters.items()
    ]
    return Table(["", *STATES], rows, f"After round {spec.last_round}")


def _scenes_table(result: Result) -> List[Block]:
    spec = result.scenario.spec
    names = (
        spec.sides
        if len(spec.sides) > 1 and not set(spec.sides) & set(spec.characters)
        else subjects(spec, 6)
    )
    mortal = [name for name in names if result.of(name, "dead").value]
    rows = [
        [scene, *(result.deaths_in(name, rounds) for name in mortal)] for scene, rounds in scene_spans(spec)
    ]
    return (
        [Table(["scene", *mortal], rows, "Which scene kills: each character's chance of dying in it")]
        if mortal
        else []
    )


def _detail_tables(result: Result) -> List[Block]:
    spec, last = result.scenario.spec, result.scenario.spec.last_round

    def median(name: str) -> object:
        estimate: Estimate = result.of(name, "median_rounds")
        return (
            "most are never down" if estimate.low == last and result.curve(name).low[-1] > 0.5 else estimate
        )

    energy = ["energy"] if spec.has_energy else []
    rows = [
        [name, result.of(name, "rounds"), median(name), *(result.of(name, kind) for kind in energy)]
        for name in spec.characters
    ]
    header = ["", "mean rounds", "median", *("energy left" for _ in energy)]
    blocks: List[Block] = [
        Table(header, rows, f"Rounds until first down, counting {last} for those never down")
    ]
    if spec.on_the_bar:
        rows = [[name, *(result.of(name, stage) for stage in BAR_STATES)] for name in subjects(spec, 12)]
        blocks += on_the_page(
            Table(["", *BAR_STATES], rows, f"Those still standing after round {last}, by stage")
        )
    tolls = result.tolls()
    if tolls:
        worn = "exhaustion marked" if spec.on_the_bar else "damage taken"
        more = " (sources.csv has the rest)" if tolls[MOST_SOURCES:] else ""
        later = ["of it, ongoing"] if any(toll.ongoing for toll in tolls) else []
        rows = [
            [
                t.side,
                t.source,
                t.killed if t.can_kill else "not lethal",
                t.points,
                *(t.ongoing or "" for _ in later),
            ]
            for t in tolls[:MOST_SOURCES]
        ]
        caption = f"What killed and what tired, for each character{more}"
        blocks.append(Table(["side", "source", "killed", worn, *later], rows, caption))
    return blocks


def scenes_of(result: Result) -> Scenes:
    return scene_spans(result.scenario.spec) if len(result.scenario.spec.scenes) > 1 else ()


def _charts(result: Result) -> List[Block]:
    spec, title = result.scenario.spec, result.scenario.title
    scenes, note = scenes_of(result), chart_note([result.runs])

    def panel(name: str, up: str, kind: str, unit: Unit = Unit.SHARE) -> Panel:
        return Panel(name, up, {subject: result.curve(subject, kind) for subject in subjects(spec, 7)}, unit)

    survival = [panel("Still standing", "Share", "standing"), panel("Dead", "Share", "dead")]
    survival = survival if any(curve.value.any() for curve in survival[1].curves.values()) else survival[:1]
    left = "Points left before unconsciousness" if spec.on_the_bar else "Hit points"
    points = [panel(f"{left} (0 when down)", "Mean points", "points_left", Unit.POINTS)]
    points += [panel("Energy", "Mean points", "energy", Unit.POINTS)] if spec.has_energy else []
    states = [*(BAR_STATES if spec.on_the_bar else STATES[:1]), *STATES[1:]]
    stacks = {
        name: {state: result.curve(name, state).value for state in states} for name in subjects(spec, 5)
    }
    return [
        chart("survival", "Survival curves", curves_chart, title, note, survival, scenes),
        chart(
            "stages",
            "The share in each state",
            stacked_chart,
            title,
            margin_note([result.runs]),
            stacks,
            scenes,
        ),
        chart("points", f"{left}, round by round", curves_chart, title, note, points, scenes),
    ]
