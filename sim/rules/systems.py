"""The table of games. docs/architecture.md says how to add one."""
from typing import Any, Callable, Iterator, NamedTuple, Type

from sim.rules.burn_up import schema as burn_up
from sim.rules.burn_up.play import BurnUp
from sim.rules.burn_up.problems import burn_up_problems
from sim.rules.burn_up.rulings import burn_up_rulings
from sim.rules.burnout import schema as burnout
from sim.rules.burnout.play import Burnout
from sim.rules.burnout.problems import burnout_problems
from sim.rules.burnout.rulings import burnout_rulings
from sim.rules.encounter import NewRuleset
from sim.rules.problems import Problem
from sim.rules.rulings import Ruling
from sim.rules.schema import Spec

# Raise this when any scenario's result, or what a seed gives, changes: stored sweep cells are keyed by it.
RULES_VERSION = 1


class System(NamedTuple):
    title: str
    spec: Type[Spec]
    problems: Callable[[Any], Iterator[Problem]]
    rulings: Callable[[Any], Iterator[Ruling]]
    ruleset: NewRuleset


SYSTEMS = {
    "burnout": System("the Burnout Bar", burnout.Spec, burnout_problems, burnout_rulings, Burnout),
    "burn-up": System("Burn Up", burn_up.Spec, burn_up_problems, burn_up_rulings, BurnUp),
}
