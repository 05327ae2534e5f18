"""Options that several commands share. Values stay text here, so that the API's own checks read them."""
from typing import Any, Callable

import click

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


scenario = click.argument("scenario")
scenarios = click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
overrides = click.option(
    "--set", "overrides", multiple=True, metavar="PATH=VALUE", help="Change a key, such as rules.cap=100."
)
vary = click.option(
    "--vary",
    multiple=True,
    metavar="PATH=VALUES",
    help='d4,d6,d8 or 7..14 or 0..50:5. Link axes with "A=1,2 & B=3,4". [default: the [sweep]]',
)
measures = click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="MEASURE",
    help="Such as kid.dead@3, kid.rounds or kids.wins.",
)
seed = click.option("--seed", metavar="S", help="One seed, one result. [default: 1]")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
output = together(
    click.option("--out", metavar="DIR", help="Where files go. [default: a folder under results/]"), as_json
)


def effort(method: str = "auto", runs: str = "1,000,000") -> Decorator:
    return together(
        click.option(
            "--method",
            default=method,
            metavar="sample|exact|auto",
            help=f"auto takes the quicker. [default: {method}]",
        ),
        click.option("--runs", metavar="N", help=f"Encounters to sample. [default: {runs}]"),
        click.option(
            "--precision", metavar="P", help="Or sample until every share is within this, such as 0.1%."
        ),
        seed,
        click.option("--jobs", metavar="J", help="Worker processes. [default: all cores, for long work]"),
    )
