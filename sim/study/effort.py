"""The options that every study shares: how to get its figures, and how hard to work for them."""
import math
import re
from typing import Any, Callable, Iterable, List, NamedTuple, Optional, Union

from sim.core import limits
from sim.core.errors import InputError, blaming, quoted
from sim.engine.spread import Progress, silent
from sim.rules.fields import Keyword, as_share, whole
from sim.study.estimate import Z95

USUAL_RUNS = 1_000_000
USUAL_SEED = 1
FINEST_PRECISION = Z95 / 2 / math.sqrt(limits.RUNS)

Texts = Union[str, Iterable[str]]  # one, or several


def texts(given: Texts) -> List[str]:
    return list(dict.fromkeys([given] if isinstance(given, str) else given or ()))


class Method(Keyword):
    SAMPLE = "sample"
    EXACT = "exact"
    AUTO = "auto"


class Effort(NamedTuple):
    method: Method
    runs: int  # with a precision, the most that it can take
    precision: Optional[float]
    seed: int
    jobs: Optional[int]
    progress: Progress
    rival_runs: int = 0  # for `auto` to weigh the exact engine against, if more than `runs`

    def among_many(self, on_all_cores: bool) -> "Effort":
        """For one scenario of several, whose progress is not told apart."""
        return self._replace(jobs=self.jobs if on_all_cores else 1, progress=silent)

    def keen_on_exact(self) -> "Effort":
        """For a study that samples lightly, and whose conclusions are firmer without noise."""
        return self._replace(rival_runs=5 * self.runs)

    def fresh(self, runs: int) -> "Effort":
        """For confirming what a search found, on dice that the search never saw."""
        return self._replace(runs=runs, precision=None, seed=self.seed + 1)


def read_effort(
    method: Any = "auto",
    runs: Any = None,
    precision: Any = None,
    seed: Any = USUAL_SEED,
    jobs: Any = None,
    progress: Optional[Progress] = None,
    usual_runs: int = USUAL_RUNS,
) -> Effort:
    if runs is not None and precision is not None:
        raise InputError("--runs and --precision both say when to stop. Give one of them.")
    width = _option("precision", precision, _precision)
    most = usual_runs if width is None else min(limits.RUNS, math.ceil((Z95 / 2 / width) ** 2))
    return Effort(
        method=_option("method", method, Method.read) or Method.AUTO,
        runs=_option("runs", runs, lambda value: whole(_ungrouped(value), 1, limits.RUNS)) or most,
        precision=width,
        seed=_option("seed", USUAL_SEED if seed is None else seed, lambda value: whole(value, 0, 2 ** 64)),
        jobs=_option("jobs", jobs, lambda value: whole(value, 1, limits.JOBS)),
        progress=progress or silent,
    )


def _option(name: str, value: Any, read: Callable[[Any], Any]) -> Any:
    with blaming(f"--{name}"):
        return None if value is None else read(value)


def _ungrouped(value: Any) -> Any:
    grouped = isinstance(value, str) and re.fullmatch(r"\d{1,3}([,_]\d{3})+", value.strip())
    return re.sub("[,_]", "", value) if grouped else value


def _precision(value: Any) -> float:
    share = as_share(value)
    if share is None or not FINEST_PRECISION <= share < 0.5:
        raise InputError(
            f"{quoted(value)} is not a precision. Give 0.00001 to under 0.5, such as 0.001 or 0.1%."
        )
    return float(share)
