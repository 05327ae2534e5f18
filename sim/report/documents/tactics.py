"""The report on a tournament of tactics."""
from typing import Dict, Iterator, List

from sim.report.charts.burn_up import actions_chart, hits_chart
from sim.report.charts.knobs import bar_chart, heatmap
from sim.report.document import Block, Code, Document, Heading, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import (
    HOW_TO_READ,
    assumptions,
    chart,
    counted,
    listed,
    margin_note,
    preset_points,
    subtitle,
)
from sim.report.series import Grid
from sim.report.snippets import toml_value
from sim.study.estimate import Difference, brief, percent
from sim.study.tactics.breakpoints import ABILITY_POINTS, Breakpoints
from sim.study.tactics.matrix import Matrix
from sim.study.tactics.tournament import Tournament


def tactics_document(tournament: Tournament) -> Document:
    scenario, final, sides = tournament.scenario, tournament.final, tournament.scenario.spec.sides
    lead = f"With both sides choosing well, {sides[0]} scores {final.value}, counting a draw as half a win."
    points = list(_advice(tournament))
    points += _replies(tournament)
    points += _dominated(final, sides)
    settings = [[_setting(m), m.value, mix_of(m, 0), mix_of(m, 1)] for m in tournament.matrices[1:]]
    grid = _grid(sides, final)
    blocks: List[Block] = [
        Lead(lead),
        Points(points),
        *_found_as_toml(final),
        matrix_chart("matrix", scenario.title, sides, final),
        Table(
            ["", *grid.columns],
            [[name, *map(brief, filter(None, row))] for name, row in zip(grid.rows, grid.estimates)],
            f"The score of {sides[0]} (rows) against {sides[1]} (columns). {margin_note([final.runs])}",
        ),
        *on_the_page(Heading("Open or blind, first or second")),
        Table(
            ["", f"{sides[0]} scores", *(f"{side} plays" for side in sides)],
            settings,
            "Among the presets; here nobody can hurry ahead of the first side",
        ),
        *(
            matrix_chart(f"matrix-{number}", _setting(m).capitalize(), sides, m)
            for number, m in enumerate(tournament.matrices[1:], 1)
        ),
        Heading("Breakpoints"),
        Points(
            [*breakpoint_sentences(tournament.breakpoints), ability_sentence(sides[0], tournament.abilities)]
        ),
        *_breakpoint_charts(tournament.breakpoints),
        ability_chart(sides[0], tournament.abilities),
        *on_the_page(Heading("The presets"), preset_points()),
        *assumptions([scenario]),
    ]
    method = (
        "Sampled pairings have up to"
        f" {max(m.runs for m in tournament.matrices) or tournament.effort.runs:,} encounters each, seed"
        f" {tournament.effort.seed}. {HOW_TO_READ} A mix is exact for its table."
    )
    return Document(
        "tactics", scenario.title, subtitle(scenario, method), blocks, {"tactics": tournament.records}
    )


def _advice(tournament: Tournament) -> Iterator[str]:
    final, sides = tournament.final, tournament.scenario.spec.sides
    for number, side in enumerate(sides):
        lost = final.value.value > 0.995 if number else final.value.value < 0.005
        yield f"No tactic found saves {side}." if lost else f"{side} should play {mix_of(final, number)}."
    yield f"With the file's own tactics, {sides[0]} scores {tournament.as_written}."


def _found_as_toml(matrix: Matrix) -> List[Block]:
    found = dict.fromkeys(entry for side in (0, 1) for entry in matrix.mix(side) if entry.found)
    lines = [f"tactic = {toml_value(dict(entry.keys or ()))}" for entry in found]
    return [Text("The tactics that the search found, as a file has them:"), Code(lines)] if lines else []


def _setting(matrix: Matrix) -> str:
    return f"{matrix.setting.bids} bids, {matrix.setting.first} first"


def mix_of(matrix: Matrix, side: int) -> str:
    mix = sorted(matrix.mix(side).items(), key=lambda item: -item[1])
    return listed(
        f"{_named(entry.name)} {percent(weight, 0) if mix[1:] else ''}".strip() for entry, weight in mix
    )


def _named(tactic: str) -> str:
    """A reply is named by its keys, whose commas would run into a sentence's."""
    return f'"{tactic}"' if " " in tactic else tactic


def _dominated(matrix: Matrix, sides: List[str]) -> Iterator[str]:
    for number, side in enumerate(sides):
        beaten: Dict[str, List[str]] = {}
        noted = {matrix.entries[number][place].name for place in matrix.of_note(number)}
        for name, rival in matrix.dominated(number).items():
            if name in noted:
                beaten.setdefault(_named(rival), []).append(_named(name))
        if beaten:
            groups = "; ".join(f"{listed(names)} by {rival}" for rival, names in beaten.items())
            yield f"Dominated for {side}: {groups}."


def _replies(tournament: Tournament) -> List[str]:
    search = tournament.search
    if search is None:
        return []
    ending = (
        "found nothing that improves on the mix"
        if search.settled
        else "stopped while replies were still improving"
    )
    return [f"After {counted(search.passes, 'round')} of search for best replies, it {ending}."] + [
        f"What the best reply found for {side} still gains, on a fresh seed: {reply.gain}"
        + (
            f", with {_named(reply.entry.name)}."
            if reply.gain.distinguishable and reply.gain.value > 0
            else "."
        )
        for side, reply in zip(tournament.scenario.spec.sides, search.replies)
    ]


def _grid(sides: List[str], matrix: Matrix) -> Grid:
    rows, columns = (matrix.of_note(side) for side in (0, 1))
    return Grid(
        f"Tactic of {sides[1]}",
        [matrix.entries[1][column].name for column in columns],
        f"Tactic of {sides[0]}",
        [matrix.entries[0][row].name for row in rows],
        [[matrix.scores[row][column] for column in columns] for row in rows],
    )


def matrix_chart(name: str, title: str, sides: List[str], matrix: Matrix) -> Block:
    grid = _grid(sides, matrix)
    note = f"A draw is half a win. {margin_note([matrix.runs])}"
    return chart(name, "The win matrix", heatmap, f"{title}: the score of {sides[0]}", note, grid, "PuOr")


def breakpoint_sentences(found: Breakpoints) -> List[str]:
    steps = found.hits["threshold"]
    now, wall = steps.hits[steps.now], steps.wall
    hits = (
        f"{found.attacker} drops {found.target} in {counted(now, 'plain hit')}"
        if now
        else f"{found.attacker}'s plain hits never drop {found.target}"
    )
    prices = found.prices[found.restriction]
    paying = [word for word, price in zip(("second", "third", "fourth"), prices) if price < found.damage]
    return [
        hits
        + (f"; from a threshold of {wall}, no number of them does." if wall is not None and now else "."),
        f"A plain hit deals {found.damage} and extra actions cost {listed(prices)}: "
        + (
            f"the {listed(paying)} {'beat' if paying[1:] else 'beats'} a boost of the same price."
            if paying
            else "none beats a boost of the same price."
        ),
    ]


def ability_sentence(side: str, worth: Dict[str, Difference]) -> str:
    useful = [f"{name} {gain}" for name, gain in worth.items() if gain.distinguishable]
    idle = [name for name, gain in worth.items() if not gain.distinguishable]
    nothing = [f"nothing measurable from {listed(idle, 'or')}"] if idle else []
    return (
        f"What {ABILITY_POINTS} more of an ability adds to {side}'s score, with the file's tactics:"
        f" {'; '.join(useful + nothing)}."
    )


def ability_chart(side: str, worth: Dict[str, Difference]) -> Block:
    bars = [[100 * number / ABILITY_POINTS for number in gain[:3]] for gain in worth.values()]
    exact = all(gain.exact for gain in worth.values())
    note = (
        f"Half the effect of {ABILITY_POINTS} more, with the file's tactics."
        f" {'Exact.' if exact else 'Lines are 95% intervals.'}"
    )
    title, across = "What a point of each ability is worth", f"Percentage points added to {side}'s score"
    return chart("abilities", title, bar_chart, title, note, across, list(worth), bars)


def _breakpoint_charts(found: Breakpoints) -> List[Block]:
    pair = f"{found.attacker} against {found.target}"
    panels = {knob: {pair: steps} for knob, steps in found.hits.items()}
    return [
        chart("hits", "Hits to drop the target", hits_chart, "Hits to drop the target", panels),
        chart(
            "actions",
            "The price of extra actions",
            actions_chart,
            f"When an extra action pays: {pair}",
            found,
        ),
    ]
