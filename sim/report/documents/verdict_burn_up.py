"""The verdict's chapter on Burn Up: each fault that is found comes with a change to playtest."""
from typing import List, NamedTuple, Optional

from sim.report.charts.burn_up import hits_chart
from sim.report.document import Block, Heading, Lead, Table, Text
from sim.report.documents.common import chart, counted, listed, margin_note
from sim.report.documents.perfect import handicap_sentence, winner_sentence
from sim.report.documents.tactics import ability_chart, ability_sentence, matrix_chart, mix_of
from sim.study.estimate import brief, difference
from sim.study.tactics.matrix import Matrix
from sim.study.verdict.burn_up import IN_FORCE, BurnUpFigures

FIRST_MOVE_FAULT = 0.65  # a score above this, between equals, is called a fault


class Answer(NamedTuple):
    fault: Optional[str]
    blocks: List[Block]


def burn_up_chapter(figures: BurnUpFigures) -> List[Block]:
    answers = [question(figures) for question in (_going_first, _dominance, _bids, _armor, _abilities, _day)]
    faults = [answer.fault for answer in answers if answer.fault]
    lead = f"Yes: {listed(faults)}." if faults else "None of the faults looked for was found."
    return [
        Heading("Can Burn Up be broken?"),
        Lead(lead),
        *(block for answer in answers for block in answer.blocks),
    ]


def _going_first(figures: BurnUpFigures) -> Answer:
    solved, scores = figures.perfect, {name: matrix.value for name, matrix in figures.red_first.items()}
    text = (
        f"Among the preset tactics, the first of two average humans scores {scores[IN_FORCE]}, a draw"
        " counting half."
    )
    if solved:
        opening = solved.openings[0]
        text += (
            f" {winner_sentence(solved)} {' '.join(handicap_sentence(opening, h) for h in opening.handicaps)}"
        )
    blocks: List[Block] = [Heading("Does going first decide the fight?", 3), Text(text)]
    if scores[IN_FORCE].low <= FIRST_MOVE_FAULT:
        return Answer(None, blocks)
    best = min(scores, key=lambda name: abs(scores[name].value - 0.5))
    rows = [[name, matrix.value, mix_of(matrix, 0)] for name, matrix in figures.red_first.items()]
    blocks += [_playtest(best, "the score of the first to move", scores[IN_FORCE], scores[best])]
    return Answer(
        "going first decides an even fight", [*blocks, Table(["", "the first scores", "and plays"], rows)]
    )


def _undominated(matrix: Matrix) -> List[str]:
    return [matrix.entries[0][number].name for number in matrix.viable(0)]


def _dominance(figures: BurnUpFigures) -> Answer:
    viable = {name: _undominated(matrix) for name, matrix in figures.red_first.items()}
    now, matrix = viable[IN_FORCE], figures.red_first[IN_FORCE]
    text = (
        "For the side that goes first,"
        f" {listed(now)} {'are the tactics' if now[1:] else 'is the only tactic'} that no other dominates."
    )
    blocks = [
        Heading("Does one tactic dominate?", 3),
        Text(text),
        matrix_chart("tactics", "Two average humans, red first", ["red", "blue"], matrix),
    ]
    if now[1:]:
        return Answer(None, blocks)
    best = max(viable, key=lambda name: len(viable[name]))
    return Answer(
        f"{now[0]} dominates for whoever is first",
        [
            *blocks,
            _playtest(
                best,
                "the number of undominated tactics",
                len(now),
                f"{len(viable[best])}: {listed(viable[best])}",
            ),
        ],
    )


def _bids(figures: BurnUpFigures) -> Answer:
    shown, blind = figures.bids.values()
    gaps = [difference(b, s) for rows in zip(blind.scores, shown.scores) for b, s in zip(*rows)]
    flipped = sum(gap.distinguishable and abs(gap.value) > 0.5 for gap in gaps)
    text = (
        f"The first to move scores {shown.value} with open bids and {blind.value} with blind ones. Of"
        f" {len(gaps)} pairings of tactics, {sum(gap.distinguishable for gap in gaps)} change measurably, and"
        f" {flipped} by more than half a win."
    )
    return Answer(None, [Heading("Open or blind bids", 3), Text(text)])


def _armor(figures: BurnUpFigures) -> Answer:
    steps = {name: found.hits["threshold"] for name, found in figures.armor.items()}
    hits, change = steps[IN_FORCE].hits, list(steps)[-1]
    wall = next((threshold for threshold, needed in hits.items() if needed is None), None)
    stuck = figures.standoff.estimates("undecided")
    drawing = chart(
        "armor",
        "Hits to drop a target",
        hits_chart,
        "Plain hits to drop an average human",
        {"threshold": steps},
    )
    heading = Heading("Armor cliffs and stalemates", 3)
    if not wall:
        return Answer(
            None,
            [heading, Text("No threshold tried turns a weapon that works into one that does not."), drawing],
        )
    text = (
        f"A threshold of 0 takes {hits[0]} plain hits to get through, one of {wall - 1} takes"
        f" {hits[wall - 1]}, and one of {wall} can never be got through. Two hoarders in such armor leave"
        f" {stuck[IN_FORCE]} of fights undecided."
    )
    after = f"{stuck[change]}, and a threshold of {wall} takes {steps[change].hits[wall]} hits"
    blocks = [heading, Text(text), _playtest(change, "the share undecided", stuck[IN_FORCE], after), drawing]
    return Answer("one point of threshold turns a fight into a stalemate", blocks)


def _abilities(figures: BurnUpFigures) -> Answer:
    worth, change = figures.abilities[IN_FORCE], list(figures.abilities)[-1]
    idle = [name for name, gain in worth.items() if not gain.distinguishable]
    price = (
        f" At one price for all, {next(iter(worth))} is the bargain, and in a duel {listed(idle)} buy"
        " nothing."
        if idle and len(idle) < len(worth)
        else ""
    )
    blocks = [
        Heading("Which ability is overpriced?", 3),
        Text(ability_sentence("red", worth) + price),
        ability_chart("red", worth),
    ]
    if "luck" not in idle:  # wit and charm are not meant for fights
        return Answer(None, blocks)
    blocks.append(
        _playtest(change, "the gain from luck", "nothing measurable", figures.abilities[change]["luck"])
    )
    return Answer("luck buys nothing in one fight of mixed bids", blocks)


def _day(figures: BurnUpFigures) -> Answer:
    day = figures.day
    fights = {
        name: sum(result.estimate(m).value >= 0.5 for m in day.measures)
        for name, result in day.results.items()
    }
    rested, sitting, napping, change = fights
    said = listed(f"{counted(fights[name], 'fight')} with {name}" for name in (rested, sitting, napping))
    blocks = [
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
    ]
    if fights[sitting] > fights[rested]:
        return Answer(None, blocks)
    return Answer(
        "sitting buys no extra fight",
        [*blocks, _playtest(change, "the number of fights", fights[sitting], fights[change])],
    )


def _playtest(change: str, what: str, before: object, after: object) -> Text:
    if change == IN_FORCE:
        return Text("None of the house rules tried does better.")
    return Text(f"To playtest: {change}. Then {what} goes from {before} to {after}.")
