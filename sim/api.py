"""The public names, gathered from the layers that define them."""
import sys

from sim.core.dice import parse_dice as dice
from sim.core.errors import InputError, TooLarge
from sim.report.studies import chart, charts, save, show_in, text
from sim.rules.burn_up.tactics import Situation
from sim.scenario.authoring import json_schema, new
from sim.scenario.files import shipped
from sim.scenario.load import Scenario, load
from sim.study.compare import compare
from sim.study.estimate import Estimate
from sim.study.goals import check
from sim.study.result import Result
from sim.study.run import run
from sim.study.sensitivity import sensitivity
from sim.study.story import trace
from sim.study.sweep.run import forecast, sweep
from sim.study.sweep.table import open_sweep
from sim.study.tactics.perfect import perfect_play
from sim.study.tactics.tournament import tactics
from sim.study.tune import tune
from sim.study.verdict.verdict import verdict

_shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None  # type: ignore
if _shell:
    show_in(_shell)
