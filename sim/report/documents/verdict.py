"""The verdict: the answer first, then the evidence, then the numbers to playtest."""
from typing import Iterator, List, Mapping

from sim.report.charts.rounds import curves_chart
from sim.report.document import Block, Code, Document, Heading, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import HOW_TO_READ, assumptions, chart, chart_note, goals_table, listed
from sim.report.documents.story import sample_encounter
from sim.report.documents.verdict_bar import bar_chapters, mean_rounds
from sim.report.documents.verdict_burn_up import burn_up_chapter
from sim.report.series import Panel
from sim.study.estimate import difference
from sim.study.goals import MISSED, TOO_CLOSE, statuses
from sim.study.variants import assignments
from sim.study.verdict.bar import BarFigures, draft
from sim.study.verdict.playtest import CAPS, DEATH, DEATH_DICE, WINS
from sim.study.verdict.verdict import Verdict

# Each figure, with the sign of a change for the worse.
COSTS = {
    "staggering": (-1, "the share who live to stagger under attack"),
    "stabbed_when_worn": (1, "the chance that one stab kills after five tiring rounds"),
    "adventure_death": (1, "the chance of a death in the adventure"),
    "adventure_wins": (-1, "the chance of beating the adventure's monster"),
}


def verdict_document(verdict: Verdict) -> Document:
    bar, seed, scenarios = verdict.bar, verdict.effort.seed, verdict.scenarios
    blocks: List[Block] = [
        Lead(_answer(bar)),
        Points(list(_reasons(bar))),
        _main_chart(bar),
        _drafts_table(bar),
    ]
    blocks += on_the_page(*bar_chapters(bar))
    if verdict.burn_up:
        blocks += burn_up_chapter(verdict.burn_up)
    blocks += _playtest(bar)
    blocks += sample_encounter(scenarios["knife"], seed, "One encounter with the knife")
    blocks += on_the_page(*assumptions(list(scenarios.values())))
    changed = {path: value for scenario in scenarios.values() for path, value in scenario.overrides.items()}
    words = [f"With {assignments(changed)}." if changed else "", HOW_TO_READ, f"Seed {seed}."]
    return Document(
        "verdict", "The Burnout Bar: are the numbers right?", " ".join(filter(None, words)), blocks
    )


def _answer(bar: BarFigures) -> str:
    now, judged = bar.now.numbers, statuses(bar.now.findings)
    missed, close = ([f'"{goal}"' for goal in judged if judged[goal] == s] for s in (MISSED, TOO_CLOSE))
    rules = f"A cap of {now.cap} with a {now.death_die} death die"
    if close and not missed:
        return f"Too close to call. {rules} may or may not meet {listed(close)}: ask for more runs."
    if not missed:
        return f"Yes. {rules} meets every stated goal."
    if not bar.options:
        return (
            f"No. {rules} misses {listed(missed)}, and none of the numbers searched is shown to meet every"
            " goal."
        )
    best = bar.options[0].numbers
    cap = (
        f"keep the cap at {now.cap}"
        if best.cap == now.cap
        else f"{'raise' if best.cap > now.cap else 'lower'} the cap to {best.cap}"
    )
    die = (
        f"keep the {now.death_die} death die"
        if best.death_die == now.death_die
        else f"make the death die a {best.death_die}"
    )
    wear = [f"make harmless wear a {best.wear_die}"] if best.wear_die != now.wear_die else []
    return f"Not quite. {rules} misses {listed(missed)}. To meet every goal, {listed([cap, die, *wear])}."


def _reasons(bar: BarFigures) -> Iterator[str]:
    now, rounds = bar.now.numbers, mean_rounds(bar.knife)
    here = draft(now.cap, now.death_die)
    dead = bar.knife.estimates("kid.dead")[here]
    other_cap, other_die = 20 if now.cap == 100 else 100, "d20" if now.death_die == "d100" else "d100"
    by_cap, by_die = rounds[draft(other_cap, now.death_die)], rounds[draft(now.cap, other_die)]
    ender = "The death roll, not the cap," if dead.value > 0.5 else "The cap, not the death roll,"
    yield (
        f"{ender} ends most characters under attack: {dead} end dead, after {rounds[here]} rounds on average."
        f" A cap of {other_cap} makes that {by_cap} rounds; a {other_die} death die makes it {by_die}."
    )
    wear, (sanity,) = mean_rounds(bar.wear), bar.sanity.estimates("investigator.rounds").values()
    yield (
        f"The cap sets the slow build. Harmless {now.wear_die}s fill a bar of 20 in"
        f" {wear[draft(20, 'd20')]} rounds and one of 100 in {wear[draft(100, 'd20')]}. Call of Cthulhu's"
        f" Sanity 50 lasts {sanity} checks."
    )
    costs = _costs(bar)
    if costs:
        yield (
            f"The change has a price: {'; '.join(costs[:2])}. The numbers to playtest, below, have the rest."
        )


def _costs(bar: BarFigures) -> List[str]:
    """Of the first option, the largest first."""
    before, after = bar.now.figures, (bar.options or [bar.now])[0].figures
    gaps = {name: difference(after[name], before[name]) for name in COSTS}
    harms = {name: COSTS[name][0] * gap.value for name, gap in gaps.items() if gap.distinguishable}
    largest = sorted((name for name in harms if harms[name] > 0), key=lambda name: -harms[name])
    return [f"{COSTS[name][1]} goes from {before[name]} to {after[name]}" for name in largest]


def _main_chart(bar: BarFigures) -> Block:
    """Without attacks the death die does nothing, so the harmless panel has one curve for each cap."""
    (sanity,) = bar.sanity.results.values()
    by_cap = [draft(cap, bar.now.numbers.death_die) for cap in (bar.now.numbers.cap, 20, 100)]
    knife = {name: result.curve("kid") for name, result in bar.knife.results.items()}
    wear = {name: result.curve("kid") for name, result in bar.wear.results.items() if name in by_cap}
    wear["Call of Cthulhu"] = sanity.curve("investigator")
    if bar.options and bar.options[0].numbers != bar.now.numbers:
        best = bar.options[0]
        wear[f"to playtest: {draft(*best.numbers[:2])}"] = best.wear.curve("kid")
    panels = [
        Panel(bar.knife.title, "Still standing", knife),
        Panel(bar.wear.title, "Still standing", wear),
    ]
    note = chart_note(r.runs for part in (bar.knife, bar.wear, bar.sanity) for r in part.results.values())
    title = "The cap and the death die, as separate knobs"
    return chart("survival", title, curves_chart, title, note, panels, same_span=False)


def _drafts_table(bar: BarFigures) -> Table:
    columns: List[Mapping[str, object]] = [
        mean_rounds(bar.wear),
        mean_rounds(bar.knife),
        bar.knife.estimates("kid.dead"),
    ]
    header = ["", "harmless: rounds to unconscious", "lethal: rounds until down", "lethal: ends dead"]
    return Table(header, [[name, *(column[name] for column in columns)] for name in columns[0]])


def _playtest(bar: BarFigures) -> List[Block]:
    searched = (
        f"Searched: caps from {CAPS[0]} to {CAPS[-1]} in steps of {CAPS.step}, with a"
        f" {listed(DEATH_DICE, 'or')} death die"
    )
    stated = (
        '"Slow exhaustion, quick death", as the scenarios wear and knife state it, with the numbers in force'
    )
    blocks: List[Block] = [Heading("Numbers to playtest"), goals_table(bar.now.findings, stated)]
    if not bar.options:
        return [*blocks, Text(f"{searched}. None is shown to meet every goal.")]
    header = [
        "",
        "harmless rounds",
        "lethal rounds",
        "live to stagger",
        "one stab kills, after five tiring rounds",
        "a death in the adventure",
        "its monster beaten",
    ]
    rows = [
        [
            f"{'now: ' * (option is bar.now)}cap {option.numbers.cap}, {option.numbers.death_die},"
            f" {option.numbers.wear_die} wear",
            *option.figures.values(),
        ]
        for option in (bar.now, *bar.options)
    ]
    best, costs = bar.options[0], _costs(bar)
    blocks += [
        Table(
            header, rows, f"{searched}. For each size of harmless die, the smallest cap that meets every goal"
        ),
        Code(["[rules]", f"cap = {best.numbers.cap}", f'death_die = "{best.numbers.death_die}"']),
        Text(
            f"What it costs: {'; '.join(costs)}." if costs else "None of these figures gets measurably worse."
        ),
    ]
    rise = best.numbers.cap - bar.now.numbers.cap
    if rise:
        blocks.append(
            Text(
                f"Monsters fill the same bar. With {abs(rise)} {'less' if rise > 0 else 'more'} grace, the"
                f" adventure's monster is beaten in {best.rescaled.estimate(WINS)} of games, and a child dies"
                f" in {best.rescaled.estimate(DEATH)}. Where a monster faces lethal attacks, grace moves its"
                " death rolls too."
            )
        )
    return blocks
