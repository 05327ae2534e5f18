"""The report on perfect play."""
from typing import List

from sim.report.charts.burn_up import winners_chart
from sim.report.document import Block, Code, Document, Heading, Lead, Points
from sim.report.documents.common import assumptions, chart, counted, subtitle
from sim.rules.rulings import TACTIC
from sim.study.tactics.best_play import Blow
from sim.study.tactics.perfect import Handicap, Opening, PerfectPlay


def perfect_document(solved: PerfectPlay) -> Document:
    scenario = solved.scenario
    handicaps = [handicap_sentence(o, handicap) for o in solved.openings for handicap in o.handicaps]
    blocks: List[Block] = [Lead(winner_sentence(solved)), Points(handicaps)]
    blocks.append(chart("winners", "Who wins over the two energy pools", winners_chart, solved))
    for opening in solved.openings:
        if opening.line:
            blocks += [Heading(f"Best play when {opening.first} goes first"), Code(_told(opening.line))]
    # The file's tactics and the order of Sequence are set aside here.
    blocks += assumptions([scenario], without=lambda ruling: ruling.mark == TACTIC or ruling.key == "ties")
    method = "Solved exactly over every boost, dodge and extra action, with no hurrying and no round limit."
    return Document(
        "tactics --perfect", scenario.title, subtitle(scenario, method), blocks, {"best-play": solved.records}
    )


def winner_sentence(solved: PerfectPlay) -> str:
    winners = solved.winner_when_first
    if all(first == winner for first, winner in winners.items()):
        return "With perfect play, whoever goes first wins."
    if len(set(winners.values())) == 1:
        winner = solved.openings[0].winner
        return (
            f"With perfect play, {winner} wins whoever goes first."
            if winner
            else "With perfect play, neither side can force a win: a draw."
        )
    return (
        "With perfect play, "
        + "; ".join(
            f"{f'{w} wins' if w else 'it is a draw'} if {first} goes first" for first, w in winners.items()
        )
        + "."
    )


def handicap_sentence(opening: Opening, handicap: Handicap) -> str:
    side, hp, energy, tried = handicap
    by_hp = counted(hp, "more hit point") if hp else ""
    by_energy = f"{energy} more energy" if energy else f"over {tried} more energy"
    needs = f"{by_hp}, or {by_energy}" if hp else f"{by_energy}; no number of hit points would do"
    return f"To force a win when {opening.first} goes first, {side} needs {needs}."


def _told(line: List[Blow]) -> List[str]:
    """A pair of attacks that is repeated over and over is told once."""
    lines, at = [], 0
    while at < len(line):
        run = 2
        while at + run < len(line) and line[at + run][:6] == line[at + run - 2][:6]:
            run += 1
        if run < 8:
            lines.append(_blow(line[at]))
            at += 1
        else:
            lines += [
                _blow(line[at]),
                _blow(line[at + 1]),
                f"... the same, for {run - 3} more attacks ...",
                _blow(line[at + run - 1]),
            ]
            at += run
    return lines


def _blow(blow: Blow) -> str:
    again = f" pays {blow.price} to act again and" if blow.price else ""
    result = f"takes {blow.damage}, leaving {blow.hp_left} hit points" if blow.damage else "is unhurt"
    energies = f"Energy: {blow.attacker} {blow.energies[0]}, {blow.defender} {blow.energies[1]}."
    return (
        f"{blow.attacker}{again} boosts {blow.boost}; {blow.defender} dodges {blow.dodge} and {result}."
        f" {energies}"
    )
