"""The verdict's chapter on Burn Up: each fault that is found comes with a change to playtest."""
from typing import Dict, List, Mapping, Optional

from sim.report.charts.burn_up import hits_chart
from sim.report.document import Block, Heading, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import chart, counted, listed, margin_note
from sim.report.documents.perfect import handicap_sentence, winner_sentence
from sim.report.documents.tactics import ability_chart, ability_sentence, matrix_chart, mix_of
from sim.study.estimate import brief, difference
from sim.study.verdict.burn_up import IN_FORCE, NAP, NO_REST, SITS, BurnUpFigures
from sim.study.verdict.faults import Fault, faults_in, fights_lasted, undominated

Faults = Dict[str, Fault]


def burn_up_chapter(figures: BurnUpFigures) -> List[Block]:
    faults = faults_in(figures)
    questions = (_going_first, _dominance, _bids, _armor, _abilities, _day)
    return [
        Heading("Can Burn Up be broken?"),
        Lead(
            f"Yes, in {counted(len(faults), 'way')}."
            if faults
            else "None of the faults looked for was found."
        ),
        Points([f"{fault.text[0].upper()}{fault.text[1:]}." for fault in faults.values()]),
        *on_the_page(*(block for ask in questions for block in ask(figures, faults))),
    ]


def _playtest(
    fault: Optional[Fault], what: str, figures: Mapping[str, object], now: str = IN_FORCE
) -> List[Block]:
    if fault is None:
        return []
    if fault.remedy is None:
        return [Text("None of the house rules tried does better.")]
    return [
        Text(f"To playtest: {fault.remedy}. Then {what} goes from {figures[now]} to {figures[fault.remedy]}.")
    ]


def _going_first(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    solved, scores = figures.perfect, {name: matrix.value for name, matrix in figures.red_first.items()}
    text = (
        f"Among the preset tactics, the first of two equals scores {scores[IN_FORCE]}, a draw counting half."
    )
    if solved:
        opening = solved.openings[0]
        text += (
            f" {winner_sentence(solved)} {' '.join(handicap_sentence(opening, h) for h in opening.handicaps)}"
        )
    rows = [[name, matrix.value, mix_of(matrix, 0)] for name, matrix in figures.red_first.items()]
    return [
        Heading("Does going first decide the fight?", 3),
        Text(text),
        *_playtest(faults.get("going first"), "the score of the first to move", scores),
        Table(["", "the first scores", "and plays"], rows),
    ]


def _dominance(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    viable = undominated(figures)
    now, counts = viable[IN_FORCE], {
        name: f"{len(names)} ({listed(names)})" for name, names in viable.items()
    }
    which = f"{listed(now)} {'are the tactics' if now[1:] else 'is the only tactic'}"
    return [
        Heading("Does one tactic dominate?", 3),
        Text(f"For the side that goes first, {which} that no other dominates."),
        matrix_chart("tactics", "Two equals, red first", ["red", "blue"], figures.red_first[IN_FORCE]),
        *_playtest(faults.get("dominance"), "the number of undominated tactics", counts),
    ]


def _bids(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    shown, blind = figures.bids.values()
    gaps = [difference(b, s) for rows in zip(blind.scores, shown.scores) for b, s in zip(*rows)]
    flipped = sum(gap.distinguishable and abs(gap.value) > 0.5 for gap in gaps)
    text = (
        f"The first to move scores {shown.value} with open bids and {blind.value} with blind ones. Of"
        f" {len(gaps)} pairings of tactics, {sum(gap.distinguishable for gap in gaps)} change measurably, and"
        f" {flipped} by more than half a win."
    )
    return [Heading("Open or blind bids", 3), Text(text)]


def _armor(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    steps = {name: found.hits["threshold"] for name, found in figures.armor.items()}
    hits, wall, stuck = steps[IN_FORCE].hits, steps[IN_FORCE].wall, figures.standoff.estimates("undecided")
    text = "No threshold tried turns a weapon that works into one that does not."
    if wall:
        below = max(threshold for threshold in hits if threshold < wall)
        text = (
            f"A threshold of 0 takes {hits[0]} plain hits to get through, one of {below} takes {hits[below]},"
            f" and one of {wall} can never be got through. Two hoarders in such armor leave"
            f" {stuck[IN_FORCE]} of fights undecided."
        )
    return [
        Heading("Armor cliffs and stalemates", 3),
        Text(text),
        *_playtest(faults.get("armor"), "the share undecided", stuck),
        chart(
            "armor", "Hits to drop a target", hits_chart, "Plain hits to drop an equal", {"threshold": steps}
        ),
    ]


def _abilities(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    worth = figures.abilities[IN_FORCE]
    idle = [name for name, gain in worth.items() if not gain.distinguishable]
    price = (
        f" At one price for all, {next(iter(worth))} is the bargain, and in a duel nothing is bought by"
        f" {listed(idle, 'or')}."
    )
    luck = {name: gains["luck"] for name, gains in figures.abilities.items()}
    return [
        Heading("Which ability is overpriced?", 3),
        Text(ability_sentence("red", worth) + price * (0 < len(idle) < len(worth))),
        ability_chart("red", worth),
        *_playtest(faults.get("luck"), "the gain from luck", {**luck, IN_FORCE: "nothing measurable"}),
    ]


def _day(figures: BurnUpFigures, faults: Faults) -> List[Block]:
    day, fights = figures.day, fights_lasted(figures)
    said = listed(f"{counted(fights[name], 'fight')} with {name}" for name in (NO_REST, SITS, NAP))
    return [
        Heading("How many fights fit in a day?", 3),
        Text(f"Of {len(day.measures)} in a row, a hero is more likely than not to get through {said}."),
        Table(
            ["", *(f"after the {measure.partition('@')[2]}" for measure in day.measures)],
            [
                [name, *(brief(result.estimate(m)) for m in day.measures)]
                for name, result in day.results.items()
            ],
            f"The hero is still standing. {margin_note(result.runs for result in day.results.values())}",
        ),
        *_playtest(faults.get("rest"), "the number of fights", fights, SITS),
    ]
