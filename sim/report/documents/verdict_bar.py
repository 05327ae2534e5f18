"""The verdict's evidence on the Burnout Bar."""
from typing import Dict, Iterator, List

from sim.report.charts.rounds import curves_chart
from sim.report.document import Block, Heading, Table, Text
from sim.report.documents.common import chart, chart_note
from sim.report.documents.run import scenes_of
from sim.report.documents.sensitivity import effect_names, effects_table
from sim.report.series import Panel
from sim.rules.burnout.schema import STAGES
from sim.scenario.measures import EVER
from sim.study.compare import Comparison
from sim.study.estimate import difference
from sim.study.variants import shown
from sim.study.verdict.bar import BarFigures

RULE_OF_THUMB = {"d20": 2, "d10": 4}  # how often the author says that each can be taken


def bar_chapters(bar: BarFigures) -> Iterator[Block]:
    for chapter in (_dice, _stages, _grace, _vest, _adventure, _rulings, _wound_models):
        yield from chapter(bar)


def table_of(comparison: Comparison, columns: Dict[str, str], caption: str = "") -> Table:
    """`columns` has each measure's heading."""
    rows = [[name, *map(result.estimate, columns)] for name, result in comparison.results.items()]
    return Table(["", *columns.values()], rows, caption)


def mean_rounds(comparison: Comparison) -> Dict[str, str]:
    """Until the kid is down. Where some outlast the scenario, its mean is only a floor."""
    return {
        name: "over " * (result.measure("kid.standing") > 1e-4) + str(result.estimate("kid.rounds"))
        for name, result in comparison.results.items()
    }


def _dice(bar: BarFigures) -> List[Block]:
    means, rolls = bar.dice.estimates("kid.rounds"), mean_rounds(bar.dice)
    # The roll that fills the bar is the first that one could not take.
    holds = all(claim - 0.5 <= means[die].value < claim + 1 for die, claim in RULE_OF_THUMB.items())
    text = (
        "The author's guide, a d20 for what you could take about twice and a d10 for four times, "
        f"{'holds' if holds else 'does not hold'} with a cap of {bar.now.numbers.cap}: "
        f"it takes {rolls['d20']} d20s to fill the bar, or {rolls['d10']} d10s."
    )
    return [
        Heading("The dice rule of thumb"),
        Text(text),
        Table(["", *rolls], [["mean rolls to unconscious", *rolls.values()]]),
    ]


def _stages(bar: BarFigures) -> List[Block]:
    columns = {f"kid.{ever}": stage for ever, stage in zip(EVER, STAGES)}
    stagger, crawl, drag = map(next(iter(bar.knife.results.values())).estimate, columns)
    text = f"Under lethal attack, {stagger} live to stagger, {crawl} to crawl and {drag} to drag themselves."
    caption = "Still standing, at that stage or worse, at the end of some round"
    return [
        Heading("Who lives to stagger, crawl or drag"),
        Text(text),
        table_of(bar.knife, columns, f"{bar.knife.title}. {caption}"),
        table_of(bar.wear, columns, f"{bar.wear.title}. One roll can leap the last stage"),
    ]


def _grace(bar: BarFigures) -> List[Block]:
    ages, builds = bar.ages.estimates("kid.dead"), bar.builds.estimates("kid.dead")
    (youngest, *_, oldest), last = ages, next(iter(bar.ages.results.values())).scenario.spec
    harm = last.events["stab"].exhaustion
    text = (
        f"After {last.rounds} lethal {harm}s, {ages[youngest]} are dead at {youngest}, and {ages[oldest]} at"
        f" {oldest}."
    )
    tables = [Table(["", *figures], [["dead", *figures.values()]]) for figures in (ages, builds)]
    return [Heading("Age and build"), Text(text), *tables]


def _vest(bar: BarFigures) -> List[Block]:
    (result,) = bar.vest.results.values()
    scenes = scenes_of(result)
    rows = [
        [name, *(result.of(name, "dead", rounds[-1]) for _, rounds in scenes)]
        for name in ("cop", "bystander")
    ]
    (_, shot, stabbed), (_, bare_shot, bare_stabbed) = rows
    text = (
        f"After the gunfire {shot} of those in a vest are dead, against {bare_shot} without. The vest stops"
        f" the death roll but not the exhaustion, so after one stab more it is {stabbed} against"
        f" {bare_stabbed}."
    )
    return [
        Heading("The vest"),
        Text(text),
        Table(["", *(f"dead after the {name}" for name, _ in scenes)], rows),
    ]


def _adventure(bar: BarFigures) -> List[Block]:
    healing = bar.healing
    healed, unhealed = healing.estimates("kids.any_dead").values()
    columns = {
        "kids.any_dead": "at least one dies",
        "kids.dead": "each child: dead",
        "kids.unconscious": "unconscious",
        "kids.wipe": "all down",
    }
    results = list(healing.results.values())
    panel = Panel(
        "Children dead",
        "Share",
        {name: result.curve("kids", "dead") for name, result in healing.results.items()},
    )
    return [
        Heading("A whole adventure"),
        Text(
            f'In "{healing.title}", at least one child dies in {healed} of games with one stop for first aid,'
            f" and in {unhealed} without."
        ),
        chart(
            "adventure",
            "Deaths through the adventure",
            curves_chart,
            healing.title,
            chart_note(r.runs for r in results),
            [panel],
            scenes_of(results[0]),
        ),
        table_of(healing, columns),
    ]


def _rulings(bar: BarFigures) -> List[Block]:
    blocks: List[Block] = [Heading("How far the rulings move the answer")]
    for name, study in bar.rulings.items():
        top = study.effects[0]
        knob, turn = top.knob, top.largest
        moved = (
            f"The ruling that moves it most is {knob.path}: read as {shown(turn.value)}, it is"
            f" {turn.estimate}."
        )
        blocks.append(
            Text(
                f"In the scenario {name}, {study.measure} is {study.baseline}."
                f" {moved if top.size else 'No ruling moves it measurably.'}"
            )
        )
        blocks.append(effects_table(study.measure, study.effects, effect_names(study.effects)))
    return blocks


def _wound_models(bar: BarFigures) -> List[Block]:
    models = bar.wound_models
    (by_points, on_bar), (dead_by_points, dead_on_bar) = (
        models.estimates(m).values() for m in ("fight_rounds", "everyone.dead")
    )
    gap = difference(on_bar, by_points)
    length = "as long" if not gap.distinguishable else "shorter" if gap.value < 0 else "longer"
    text = (
        f"The same Burn Up fight is {length} on the bar: {on_bar} rounds against {by_points} with hit points."
        f" The share of the fighters who die: {dead_on_bar} against {dead_by_points}."
    )
    columns = {"police.wins": "the cop wins", "fight_rounds": "rounds", "everyone.dead": "dead"}
    return [Heading("Hit points or the bar"), Text(text), table_of(models, columns)]
