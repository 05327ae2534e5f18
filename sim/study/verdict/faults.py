"""Which of Burn Up's suspected faults the figures bear out, and which house rule helps each most."""
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

from sim.study.estimate import difference
from sim.study.verdict.burn_up import IN_FORCE, NO_REST, SITS, BurnUpFigures

FIRST_MOVE_FAULT = 0.65  # a score above this, between equals, is called a fault


class Fault(NamedTuple):
    text: str
    remedy: Optional[str]  # None if no house rule that was tried does better


def faults_in(figures: BurnUpFigures) -> Dict[str, Fault]:
    checks = (_going_first, _dominance, _armor, _luck, _rest)
    return dict(found for check in checks for found in check(figures))


Found = Iterator[Tuple[str, Fault]]


def _going_first(figures: BurnUpFigures) -> Found:
    scores = {name: matrix.value for name, matrix in figures.red_first.items()}
    if scores[IN_FORCE].low > FIRST_MOVE_FAULT:
        best = min(scores, key=lambda name: abs(scores[name].value - 0.5))
        helps = difference(scores[best], scores[IN_FORCE]).distinguishable
        yield "going first", Fault("going first decides an even fight", best if helps else None)


def undominated(figures: BurnUpFigures) -> Dict[str, List[str]]:
    """For whoever is first, under each house rule."""
    return {
        name: [matrix.entries[0][number].name for number in matrix.viable(0)]
        for name, matrix in figures.red_first.items()
    }


def _dominance(figures: BurnUpFigures) -> Found:
    viable = undominated(figures)
    if len(viable[IN_FORCE]) == 1:
        best = max(viable, key=lambda name: len(viable[name]))
        text = f"{viable[IN_FORCE][0]} dominates for whoever is first"
        yield "dominance", Fault(text, best if viable[best][1:] else None)


def _armor(figures: BurnUpFigures) -> Found:
    stuck = figures.standoff.estimates("undecided")
    if figures.armor[IN_FORCE].hits["threshold"].wall and stuck[IN_FORCE].low > 0.5:
        best = min(stuck, key=lambda name: stuck[name].value)
        helps = difference(stuck[best], stuck[IN_FORCE]).distinguishable
        yield "armor", Fault("one point of threshold turns a fight into a stalemate", best if helps else None)


def _luck(figures: BurnUpFigures) -> Found:
    """Wit and charm are not meant for fights, so it is no fault if they buy nothing in one."""
    gains = {name: worth["luck"] for name, worth in figures.abilities.items()}
    if not gains[IN_FORCE].distinguishable:
        best = max(gains, key=lambda name: gains[name].low)
        yield "luck", Fault("luck buys nothing in a single duel", best if gains[best].low > 0 else None)


def fights_lasted(figures: BurnUpFigures) -> Dict[str, int]:
    """How many the hero more likely than not gets through, with each kind of rest."""
    day = figures.day
    return {name: sum(r.estimate(m).value >= 0.5 for m in day.measures) for name, r in day.results.items()}


def _rest(figures: BurnUpFigures) -> Found:
    fights = fights_lasted(figures)
    if fights[SITS] <= fights[NO_REST] < len(figures.day.measures):
        change = list(fights)[-1]
        yield "rest", Fault("sitting buys no extra fight", change if fights[change] > fights[SITS] else None)
