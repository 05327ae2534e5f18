"""The result of running one scenario, whichever engine made it."""
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Dict, Iterator, List, NamedTuple, Optional, Sequence

import numpy as np

from sim.core.errors import InputError
from sim.rules.census import POINTS
from sim.scenario.load import Scenario
from sim.scenario.measures import (
    BAR_STATES,
    OUTCOMES,
    SIDE_OUTCOMES,
    STATES,
    Measure,
    Unit,
    measure_of,
    scene_spans,
)
from sim.study.estimate import ROUNDING_NOISE, Estimate, method_name, share_estimate
from sim.study.figures import Curve, Figures
from sim.study.records import Records, frame, spelled_out
from sim.study.wanted import Wanted

if TYPE_CHECKING:
    from pandas import DataFrame

QUIET_ROUNDS_SEEN = 1000  # sampled rounds without a scratch before it is called a stalemate, not bad luck


class Toll(NamedTuple):
    """What one source did to one side, for each of its characters."""

    side: str
    source: str
    killed: Estimate
    points: Estimate
    can_kill: bool
    ongoing: Optional[Estimate]  # of the points, those marked later by an ongoing wound


class Stalemate(NamedTuple):
    scene: str
    since: int  # the first round in which nothing changed
    share: Estimate


@dataclass(frozen=True, repr=False)
class Result:
    scenario: Scenario
    figures: Figures
    why: str  # the reason for the method, if it was not simply the one asked for
    seed: int
    asked: List[Measure]
    counted: Wanted

    def __repr__(self) -> str:
        return f"<Result of {self.scenario.title!r}: {f'{self.runs:,} runs' if self.runs else 'exact'}>"

    @property
    def runs(self) -> Optional[int]:
        """None if exact."""
        return self.figures.counts.runs

    @property
    def method(self) -> str:
        return method_name(self.runs is None)

    def measure(self, name: str) -> float:
        return self.estimate(name).value

    def estimate(self, name: str) -> Estimate:
        """The measure with its 95% interval."""
        measure = self.scenario.measure(name)
        if not all(map(self.counted.includes, measure.keys)):
            raise InputError(
                f"{name} was not counted in this run. Ask for it: sim.run(..., measures=[{name!r}])."
            )
        return self.figures.estimate(measure)

    def of(self, name: str, kind: str, after: Optional[int] = None) -> Estimate:
        return self.figures.estimate(measure_of(self.scenario.spec, name, kind, after))

    def curve(self, name: str, kind: str = "standing") -> Curve:
        """A character's or a side's share, or mean points, after each round."""
        return self.figures.curve(measure_of(self.scenario.spec, name, kind))

    def deaths_in(self, name: str, rounds: range) -> Estimate:
        """The share who die in these rounds."""
        dead, last = self.curve(name, "dead").value, self.of(name, "dead", rounds[-1])
        if not dead[rounds[0] - 1]:
            return last
        share = dead[rounds[-1]] - dead[rounds[0] - 1]
        return share_estimate(float(share if share > ROUNDING_NOISE else 0), self.runs)

    def survival(self) -> "DataFrame":
        """A row for each character and round: standing, unconscious and dead."""
        return frame(self.by_round(STATES))

    def stages(self) -> "DataFrame":
        """The same for the stages of the bar."""
        return frame(self.by_round(BAR_STATES))

    def points(self) -> "DataFrame":
        """The same for mean points left before unconsciousness and, in Burn Up, energy."""
        return frame(self.by_round(self.point_kinds))

    def sources(self) -> "DataFrame":
        """What killed and what tired each side."""
        return frame(self.by_source())

    def summary(self) -> "DataFrame":
        """A row for each measure after the last round."""
        return frame(self.by_measure())

    @property
    def point_kinds(self) -> List[str]:
        return ["points_left", "energy"] if self.scenario.spec.has_energy else ["points_left"]

    def by_round(self, kinds: Sequence[str]) -> Records:
        scenes = ["", *(name for name, rounds in scene_spans(self.scenario.spec) for _ in rounds)]
        records = []
        for name in self.scenario.spec.characters:
            curves = {kind: self.curve(name, kind) for kind in kinds}
            for number, scene in enumerate(scenes):
                figures = {kind: curve.at(number, self.runs, Unit.SHARE) for kind, curve in curves.items()}
                place = {"character": name, "round": number, "scene": scene, "method": self.method}
                records.append({**place, **spelled_out(figures)})
        return records

    def by_source(self) -> Records:
        return [
            {
                "side": side,
                "source": source,
                "method": self.method,
                **spelled_out(
                    {"killed": killed, "points": points, **({"ongoing": ongoing} if ongoing else {})}
                ),
            }
            for side, source, killed, points, _, ongoing in self.tolls()
        ]

    def by_measure(self) -> Records:
        return [
            {"measure": name, "method": self.method, **spelled_out({"value": estimate})}
            for name, estimate in self.final_estimates().items()
        ]

    def final_estimates(self) -> Dict[str, Estimate]:
        spec = self.scenario.spec
        kinds = [*STATES, "rounds", "median_rounds", *self.point_kinds]
        measures = [measure_of(spec, name, kind) for name in spec.characters for kind in kinds]
        measures += [measure_of(spec, side, kind) for side in spec.sides for kind in SIDE_OUTCOMES]
        measures += [self.scenario.measure(name) for name in (*OUTCOMES, "fight_rounds")]
        return {measure.name: self.figures.estimate(measure) for measure in [*measures, *self.asked]}

    def tolls(self) -> List[Toll]:
        """The deadliest first, then the most tiring."""
        sides = self.scenario.spec.sides
        pairs = dict.fromkeys(key[1:] for key in self.figures.counts.keys if key[0] in ("tired", "killed"))
        found = [self._toll(side, source) for side, source in pairs]
        found.sort(key=lambda toll: (sides.index(toll.side), -toll.killed.value, -toll.points.value))
        return [toll for toll in found if toll.killed.value or toll.points.value]

    def _toll(self, side: str, source: str) -> Toll:
        figures, spec, sheets = self.figures, self.scenario.spec, self.scenario.spec.characters
        group = [name for name, sheet in sheets.items() if sheet.side == side]
        heads = sum(sheets[name].count for name in group)
        killed = figures.over_all_rounds(("killed", side, source), heads, heads, Unit.SHARE)
        if killed.exact and killed.value > 1 - 1e-9:  # only the count of the dead knows if it is certain
            killed = min((self.of(name, "dead") for name in group), key=lambda dead: dead.value)
        most = figures.ceilings["tired", side]
        points = figures.over_all_rounds(("tired", side, source), heads, most, Unit.POINTS)
        causes = [cause for _, cause in spec.causes() if cause.source == source]
        lethal = not spec.on_the_bar or any(cause.lethal for cause in causes)
        can_kill = lethal and ("killed", side, source) in figures.counts.keys
        ticked = figures.over_all_rounds(("ticked", side, source), heads, most, Unit.POINTS)
        return Toll(
            side, source, killed, points, can_kill, ticked if any(c.ongoing for c in causes) else None
        )

    def stalemates(self) -> Iterator[Stalemate]:
        """Fights that were still on when their rounds ran out, with nobody hurt, spending or moving."""
        counts = self.figures.counts
        hurt = counts.totals[:, [key[0] in ("tired", "killed") for key in counts.keys]].any(axis=1)
        points = counts.totals[:, [key[0] in POINTS for key in counts.keys]]
        changed = hurt | (np.abs(np.diff(points, axis=0, prepend=points[:1])) > 1e-10).any(axis=1)
        fighting = self.figures.curve(self.scenario.measure("fight_rounds"))
        for name, rounds in scene_spans(self.scenario.spec):
            since = max((number + 1 for number in rounds if changed[number]), default=rounds[0])
            share = fighting.at(rounds[-1], self.runs, Unit.SHARE)
            seen = share.value * (rounds.stop - since)
            if seen > (QUIET_ROUNDS_SEEN / self.runs if self.runs else 1e-9):
                yield Stalemate(name, since, share)

    def to_json(self) -> Dict[str, Any]:
        spec = self.scenario.spec
        curves = {name: {state: self.curve(name, state) for state in STATES} for name in spec.characters}
        kinds = [*(BAR_STATES if spec.on_the_bar else ()), *self.point_kinds]
        details = {name: {kind: self.curve(name, kind) for kind in kinds} for name in spec.characters}

        def lists(table: Dict[str, Dict[str, Curve]], part: int) -> Dict[str, Any]:
            return {
                name: {kind: curve[part].tolist() for kind, curve in row.items()}
                for name, row in table.items()
            }

        both = {name: {**curves[name], **details[name]} for name in curves}
        return {
            "title": self.scenario.title,
            "method": self.method,
            "runs": self.runs,
            "seed": self.seed,
            "wins": {side: self.of(side, "wins").value for side in spec.sides},
            **{kind: self.measure(kind) for kind in OUTCOMES},
            "stalemate": any(self.stalemates()),
            "characters": lists(curves, 0),
            "details": lists(details, 0),
            "intervals": {"low": lists(both, 1), "high": lists(both, 2)} if self.runs else None,
            "measures": {name: estimate.to_json() for name, estimate in self.final_estimates().items()},
            "sources": self.by_source(),
            **self.scenario.assumptions(),
        }
