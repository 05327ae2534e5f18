"""The verdict's figures on the Burnout Bar."""
from typing import Dict, List, NamedTuple

from sim.rules.burnout.schema import OLDEST, YOUNGEST, Build
from sim.scenario.measures import EVER
from sim.study.compare import Comparison
from sim.study.knobs import knobs_of
from sim.study.sensitivity import Sensitivity, turn_each
from sim.study.verdict.exhibits import YARDSTICK, Changes, Exhibits, with_grace
from sim.study.verdict.playtest import Option, numbers_in_force, search, weigh

DICE = ("d4", "d6", "d8", "d10", "d12", "d20")


class BarFigures(NamedTuple):
    now: Option
    options: List[Option]  # to playtest
    wear: Comparison  # this and `knife` are by cap and death die, with the numbers in force first
    knife: Comparison
    sanity: Comparison
    dice: Comparison
    ages: Comparison
    builds: Comparison
    vest: Comparison
    healing: Comparison
    rulings: Dict[str, Sensitivity]
    wound_models: Comparison


def draft(cap: int, die: str) -> str:
    return f"cap {cap}, {die}"


def bar_figures(exhibits: Exhibits) -> BarFigures:
    now = numbers_in_force(exhibits)
    stab = exhibits["knife"].spec.events["stab"].exhaustion
    drafts = {
        draft(cap, die): {"rules.cap": cap, "rules.death_die": die}
        for die in (now.death_die, "d20", "d100")
        for cap in (now.cap, 20, 100)
    }
    ages = {f"age {age}": with_grace("kid", age=age) for age in range(YOUNGEST, OLDEST + 1)}
    builds = {build.value: with_grace("kid", build=build.value) for build in Build}
    ever = [f"kid.{stage}" for stage in EVER]
    dice = {die: {"events.ordeal.exhaustion": die} for die in DICE}
    healing: Changes = {"with healing": {}, "without": {"scenes.hiding.events": None}}
    models = {"hit points": {"rules.wounds": "hit-points"}, "on the bar": {"rules.wounds": "burnout"}}
    weighed, *options = weigh(exhibits, [now, *search(exhibits)])
    return BarFigures(
        now=weighed,
        options=options,
        wear=exhibits.compare(
            "wear", drafts, ["kid.rounds", *ever], f"A harmless {now.wear_die} every round"
        ),
        knife=exhibits.compare(
            "knife",
            drafts,
            ["kid.rounds", "kid.dead", "kid.unconscious", *ever],
            f"A lethal {stab} every round",
        ),
        sanity=exhibits.compare(YARDSTICK, {"Sanity 50": {}}, ["investigator.rounds"]),
        dice=exhibits.compare("rule-of-thumb", dice, ["kid.rounds"]),
        ages=exhibits.compare("ages", ages, ["kid.dead"]),
        builds=exhibits.compare("ages", builds, ["kid.dead"]),
        vest=exhibits.compare("vest", {"": {}}, ["cop.dead", "bystander.dead"]),
        healing=exhibits.compare(
            "adventure", healing, ["kids.any_dead", "kids.dead", "kids.unconscious", "kids.wipe"]
        ),
        rulings={
            name: turn_each(
                exhibits[name], measure, [k for k in knobs_of(exhibits[name]) if k.ruling], exhibits.effort
            )
            for name, measure in (("knife", "kid.dead@3"), ("adventure", "kids.any_dead"))
        },
        wound_models=exhibits.compare(
            "burn-up-on-the-bar", models, ["police.wins", "fight_rounds", "everyone.dead"]
        ),
    )
