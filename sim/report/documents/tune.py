"""The report on a search."""
from typing import List

from sim.report.charts.knobs import response_chart
from sim.report.document import Block, Code, Document, Lead, Points, Table, Text, on_the_page
from sim.report.documents.common import HOW_TO_READ, assumptions, chart, chart_note, listed, subtitle
from sim.report.series import Response
from sim.report.snippets import toml_lines
from sim.report.words import path_words
from sim.study.goals import MISSED, TOO_CLOSE, judge, worst
from sim.study.tune import Trial, Tuning
from sim.study.variants import label, short_names, shown, shown_together

MOST_ROWS = 60


def tune_document(tuning: Tuning) -> Document:
    scenario, winner = tuning.scenario, tuning.winner
    wanted = listed(target.text for target in tuning.targets)
    if tuning.met:
        lead = (
            f"{_says(tuning, winner, list(winner.overrides))}: the"
            f" {'closest to' if _closest(tuning) else 'first to meet'} {wanted}."
        )
    else:
        lead = f"No value tried meets {wanted}. The closest: {_says(tuning, winner, list(winner.overrides))}."
    blocks: List[Block] = [Lead(lead), Points(_neighbours(tuning))]
    blocks += [
        Text(
            f"{'To use it' if tuning.met else 'To try the closest'}, paste each of these over the table of"
            " its name, sub-tables and all:"
        ),
        Code(toml_lines(scenario, tuning.best)),
    ]
    blocks += [_response(tuning, axis) for axis in range(len(tuning.axes))]
    tried = [trial for trial in tuning.trials if trial.estimates]
    near = sorted(
        sorted(tried, key=lambda trial: abs(trial.place - winner.place))[:MOST_ROWS], key=lambda t: t.place
    )
    header = ["", *(target.measure.name for target in tuning.targets)]
    blocks += on_the_page(
        Table(header, [[label(t.overrides), *t.estimates] for t in near], "The candidates tried")
    )
    seed = tuning.effort.seed
    confirmed = (
        "" if winner.estimates[0].exact else f", and the best was confirmed on a fresh seed, {seed + 1}"
    )
    sampled = f"The search played {tuning.runs_spent:,} encounters with seed {seed}{confirmed}. {HOW_TO_READ}"
    method = (
        f"{len(tried):,} of {len(tuning.trials):,} candidates tried."
        f" {sampled if tuning.runs_spent else 'Every figure is exact.'}"
    )
    blocks += assumptions([scenario.variant(tuning.best)])
    return Document("tune", scenario.title, subtitle(scenario, method), blocks, {"tune": tuning.records})


def _closest(tuning: Tuning) -> bool:
    return any(target.sign == "=" for target in tuning.targets)


def _says(tuning: Tuning, trial: Trial, paths: List[str]) -> str:
    limits = [(t, e) for t, e in zip(tuning.targets, trial.estimates) if t.is_limit]
    verb = {MISSED: "misses at", TOO_CLOSE: "is too close to call at"}.get(
        worst(judge(*pair) for pair in limits), "gives"
    )
    figures = {target.measure.name: estimate for target, estimate in zip(tuning.targets, trial.estimates)}
    said = listed(f"{name} {figure}" if len(figures) > 1 else figure for name, figure in figures.items())
    names = short_names(list(trial.overrides))
    return f"{', '.join(f'{names[path]} {shown(trial.overrides[path])}' for path in paths)} {verb} {said}"


def _neighbours(tuning: Tuning) -> List[str]:
    sentences = []
    for number, axis in enumerate(tuning.axes):
        line = tuning.along(number)
        place = line.index(tuning.winner)
        sentences += [
            f"{_says(tuning, line[n], list(axis.paths))}."
            for n in (place - 1, place + 1)
            if 0 <= n < len(line)
        ]
    return sentences


def _response(tuning: Tuning, number: int) -> Block:
    axis, line = tuning.axes[number], [trial for trial in tuning.along(number) if trial.estimates]
    values = [shown_together([trial.overrides[path] for path in axis.paths]) for trial in line]
    names = [target.measure.name for target in tuning.targets]
    responses = [
        Response(
            name,
            {"": [trial.estimates[names.index(name)] for trial in line]},
            {"": [trial is tuning.winner for trial in line]},
            [target.goal for target in tuning.targets if target.measure.name == name],
        )
        for name in dict.fromkeys(names)
    ]
    held = label({path: value for path, value in tuning.best.items() if path not in axis.paths})
    note = (f"With {held}. " if held else "") + chart_note(trial.estimates[0].runs for trial in line)
    name, knob = f"response-{number + 1}" if number else "response", " / ".join(map(path_words, axis.paths))
    ringed = "the best" if tuning.met else "the closest"
    return chart(
        name,
        f"The response to {knob}",
        response_chart,
        tuning.scenario.title,
        note,
        knob,
        values,
        responses,
        ringed,
    )
