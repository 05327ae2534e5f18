"""The commands. Each imports its study when it runs, so that none waits for what it does not use."""
import json
import shlex
import sys
from pathlib import Path
from typing import Any, Optional, Tuple

import click

from sim import __version__
from sim.cli import options

Texts = Tuple[str, ...]


class InOrderOfUse(click.Group):
    def list_commands(self, context: click.Context) -> Any:
        return list(self.commands)


@click.group(
    cls=InOrderOfUse, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="burnout-sim")
def sim() -> None:
    """A balance simulator for the Burnout Bar and Burn Up.

    A SCENARIO is a TOML file or a name from `sim list`. Try: sim run knife
    """


@sim.command()
@options.together(
    options.scenario, options.overrides, options.measures, options.effort("sample"), options.output
)
def run(**given: Any) -> None:
    """Play a scenario many times, and chart who survives."""
    from sim.cli.output import on_scenario
    from sim.study.run import run

    on_scenario(run, "encounters", **given)


@sim.command()
@options.together(options.scenario, options.overrides)
@click.option(
    "--where", metavar="WHAT", help='Find one in which this happens: "pip dies", kids.wins, pip.dead@3.'
)
@click.option("--runs", metavar="N", help="The most encounters to look through. [default: 1,000,000]")
@options.together(options.seed, options.as_json)
def trace(scenario: str, overrides: Texts, as_json: bool, **rest: Any) -> None:
    """Tell one encounter, roll by roll."""
    from sim.cli.output import deliver
    from sim.scenario.load import load
    from sim.study.story import trace

    sys.exit(deliver(lambda _: trace(load(scenario, overrides), **rest), None, as_json).story is None)


@sim.command()
@options.together(
    options.scenarios, options.vary, options.overrides, options.measures, options.effort(), options.output
)
def compare(scenarios: Texts, overrides: Texts, out: Optional[str], as_json: bool, **rest: Any) -> None:
    """Put variants or files on one chart, with their differences."""
    from sim.cli.output import deliver, folder_for
    from sim.study.compare import compare
    from sim.study.variants import load_each

    files = load_each(scenarios, overrides)
    folder = folder_for(out, as_json, *files, "compare")
    deliver(lambda progress: compare([*files.values()], progress=progress, **rest), folder, as_json)


@sim.command()
@options.together(options.scenario, options.overrides)
@click.option(
    "--measure", metavar="MEASURE", help="What to watch. [default: the first goal's, or wins or deaths]"
)
@options.together(options.effort(), options.output)
def sensitivity(**given: Any) -> None:
    """Show which knobs and rulings move a measure most."""
    from sim.cli.output import on_scenario
    from sim.study.sensitivity import sensitivity

    on_scenario(sensitivity, "variants", **given)


@sim.command()
@options.together(options.scenario, options.overrides, options.effort(), options.output)
def check(**given: Any) -> None:
    """Hold a scenario to its [goals]. Exits with 1 on a miss."""
    from sim.cli.output import on_scenario
    from sim.study.goals import check

    sys.exit(on_scenario(check, "encounters", **given).missed)


@sim.command()
@options.together(options.scenario, options.vary)
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="CONDITION",
    help='Such as "kid.dead@3<=10%". [default: the [goals]]',
)
@options.together(options.overrides, options.effort(), options.output)
def tune(**given: Any) -> None:
    """Find the values that meet a target. Exits with 1 if none does."""
    from sim.cli.output import on_scenario
    from sim.study.tune import tune

    sys.exit(not on_scenario(tune, "candidates", **given).met)


@sim.command()
@options.together(options.scenarios, options.vary, options.overrides, options.measures, options.effort())
@click.option("--dry-run", is_flag=True, help="Check every cell and estimate the time, then stop.")
@click.option("--scheduler", metavar="ADDRESS", help="Run the cells on this Dask cluster.")
@options.output
def sweep(
    scenarios: Texts,
    overrides: Texts,
    out: Optional[str],
    as_json: bool,
    dry_run: bool,
    scheduler: Optional[str],
    **rest: Any,
) -> None:
    """Run a grid of variants. The same command resumes."""
    from sim.cli.output import check_for_command, deliver
    from sim.cli.progress import Meter, forecast_line
    from sim.study.sweep.run import forecast, sweep, sweep_folder
    from sim.study.variants import load_each

    files = list(load_each(scenarios, overrides).values())
    folder = sweep_folder(files, out)
    if dry_run:
        check_for_command(folder)
        expected = forecast(files, out=folder, scheduler=scheduler, **rest)
        click.echo(json.dumps(expected._asdict()) if as_json else forecast_line(expected))
        return

    def work(progress: Meter) -> Any:
        def announce(expected: Any) -> None:
            click.echo(forecast_line(expected), err=as_json)

        return sweep(files, out=folder, scheduler=scheduler, announce=announce, progress=progress, **rest)

    sys.exit(bool(deliver(work, folder, as_json, Meter("cells", logs=True)).failures))


@sim.command()
@click.argument("folder")
@options.as_json
def report(folder: str, as_json: bool) -> None:
    """Write a sweep's report from its folder, finished or not."""
    from sim.cli.output import deliver
    from sim.study.sweep.table import open_sweep

    deliver(lambda _: open_sweep(folder), Path(folder), as_json)


@sim.command()
@options.together(options.scenario, options.overrides)
@click.option("--perfect", is_flag=True, help="Solve a one-on-one duel completely.")
@options.together(options.effort(runs="10,000 a pairing"), options.output)
def tactics(perfect: bool, **given: Any) -> None:
    """Find the best way to spend energy in Burn Up."""
    from sim.cli.output import on_scenario
    from sim.study.effort import read_effort
    from sim.study.tactics.perfect import perfect_play
    from sim.study.tactics.tournament import tactics

    def solve(scenario: Any, **effort: Any) -> Any:
        read_effort(**effort)  # none of it is needed, but a slip is still a slip
        return perfect_play(scenario)

    on_scenario(solve if perfect else tactics, "pairings", **given)


@sim.command()
@options.together(options.overrides, options.effort(runs="200,000"), options.output)
def verdict(overrides: Texts, out: Optional[str], as_json: bool, **rest: Any) -> None:
    """Answer the question: are the numbers right?"""
    from sim.cli.output import deliver, folder_for
    from sim.study.verdict.verdict import verdict

    deliver(
        lambda progress: verdict(overrides, progress=progress, **rest),
        folder_for(out, False, "verdict"),
        as_json,
    )


@sim.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@options.as_json
def dice(expression: Texts, as_json: bool) -> None:
    """Show the chances and mean of dice, such as 4d6kh3."""
    from sim.cli.output import deliver
    from sim.core.dice import parse_dice

    deliver(lambda _: parse_dice(" ".join(expression)), None, as_json)


@sim.command("list")
@options.as_json
def list_shipped(as_json: bool) -> None:
    """List the shipped scenarios and tactics."""
    from sim.cli.output import show, show_json
    from sim.report.documents.reference import list_document
    from sim.scenario.files import shipped

    return (
        show_json({name: str(path) for name, path in shipped().items()}) if as_json else show(list_document())
    )


@sim.command()
@click.argument("file", default="scenario.toml")
@click.option("--system", default="burnout", metavar="burnout|burn-up", help="The game. [default: burnout]")
@click.option("--like", metavar="SCENARIO", help="Copy this scenario instead.")
def new(file: str, system: str, like: Optional[str]) -> None:
    """Write a commented file to start from."""
    from sim.report.document import visible
    from sim.scenario.authoring import new
    from sim.scenario.files import find

    path, copied = new(file, system, like), f", a copy of {find(like)}" if like else ""
    click.echo(
        visible(f"Wrote {path}{copied}. Open it in a text editor, then: sim run {shlex.quote(str(path))}")
    )


@sim.command()
def schema() -> None:
    """Print the JSON Schema of a scenario, for editors."""
    from sim.scenario.authoring import json_schema

    click.echo(json.dumps(json_schema(), indent=1))


@sim.command("help", hidden=True)
@click.pass_context
def show_help(context: click.Context) -> None:
    click.echo(context.find_root().get_help())
