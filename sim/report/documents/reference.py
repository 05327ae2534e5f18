"""Documents that need no run: a die's distribution, and what is shipped."""
from sim.core.dice import Dice
from sim.report.document import Document, Heading, Table, Text
from sim.report.documents.common import preset_points
from sim.scenario.files import shipped
from sim.scenario.load import load
from sim.study.estimate import percent

MOST_ROWS = 100


def dice_document(dice: Dice) -> Document:
    at_least = dice.chances[::-1].cumsum()[::-1]
    faces = [
        n for n, chance in enumerate(dice.chances) if chance >= 1e-6 or (chance and len(dice.chances) <= 60)
    ]
    every = -(-len(faces) // MOST_ROWS)
    rows = [
        [
            dice.low + n,
            percent(dice.chances[n]),
            percent(min(at_least[n], 1 - 1e-16) if n else 1),
            "#" * round(30 * dice.chances[n] / dice.chances.max()),
        ]
        for n in faces[::every]
    ]
    partial = (
        [Text("Some totals are left out; --json has them all.")]
        if len(rows) < (dice.chances > 0).sum()
        else []
    )
    method = (
        "Exact, but for explosions rarer than one in a million million." if "!" in dice.text else "Exact."
    )
    summary = f"Mean {round(dice.mean, 4):.10g}, from {dice.low} to {dice.high}. {method}"
    return Document("dice", dice.text, summary, [Table(["total", "chance", "at least", ""], rows), *partial])


def list_document() -> Document:
    scenarios = {name: load(path) for name, path in shipped().items()}
    rows = [[name, scenario.spec.system, scenario.title] for name, scenario in scenarios.items()]
    presets = preset_points()
    hint = "Run one with: sim run NAME. Copy one with: sim new mine.toml --like NAME."
    return Document(
        "list",
        "Shipped scenarios",
        hint,
        [Table(["name", "system", "title"], rows), Heading("Burn Up tactics"), presets],
    )
