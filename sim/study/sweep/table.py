"""A sweep's table, read from its store: whole, or as far as it has got."""
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Dict, List, NamedTuple, Optional, Union

import numpy as np

from sim.core.errors import InputError
from sim.scenario.axes import Axis, cell_count
from sim.scenario.measures import Unit
from sim.study.estimate import Estimate, method_name
from sim.study.goals import MET, worst
from sim.study.records import Records, frame, spelled_out
from sim.study.sweep.store import Store, reading
from sim.study.variants import shown

if TYPE_CHECKING:
    from pandas import DataFrame


class Row(NamedTuple):
    scenario: str
    overrides: Dict[str, Any]
    error: Optional[str] = None
    runs: Optional[int] = None
    estimates: Dict[str, Estimate] = {}
    goals: Dict[str, str] = {}
    curves: Dict[str, np.ndarray] = {}  # for each subject: standing, then dead
    rulings: List[str] = []  # those that the scenario itself does not have

    @property
    def method(self) -> str:
        return "failed" if self.error else method_name(self.runs is None)

    @property
    def meets_goals(self) -> bool:
        return bool(self.goals) and worst(self.goals.values()) == MET


@dataclass(frozen=True)
class Sweep:
    folder: Path
    description: Dict[str, Any] = field(repr=False)
    rows: List[Row] = field(repr=False)

    @property
    def axes(self) -> Dict[str, List[Axis]]:
        """For each scenario file."""
        return {
            name: [Axis(tuple(paths), [tuple(value) for value in values]) for paths, values in file["axes"]]
            for name, file in self.description["files"].items()
        }

    @property
    def size(self) -> int:
        return sum(map(cell_count, self.axes.values()))

    @property
    def failures(self) -> List[Row]:
        return [row for row in self.rows if row.error]

    def records(self) -> Records:
        several = len(self.description["files"]) > 1
        return [
            {
                **({"scenario": row.scenario} if several else {}),
                **{path: v if type(v) in (int, float) else shown(v) for path, v in row.overrides.items()},
                "method": row.method,
                "runs": row.runs,
                **spelled_out(row.estimates),
                **({"goals": worst(row.goals.values())} if row.goals else {}),
                **({"error": row.error} if row.error else {}),
            }
            for row in self.rows
        ]

    def table(self) -> "DataFrame":
        """A row for each finished cell, as in sweep.csv."""
        return frame(self.records())

    def to_json(self) -> Dict[str, Any]:
        done = {
            "cells": self.size,
            "finished": len(self.rows) - len(self.failures),
            "failed": len(self.failures),
        }
        return {**self.description, **done, "folder": str(self.folder), "rows": self.records()}


def open_sweep(folder: Union[str, "os.PathLike[str]"]) -> Sweep:
    """Read the sweep in a folder, even one that is still running or was cut short."""
    with reading(Path(folder)) as store:
        if store is None or store.description() is None:
            raise InputError(f"{folder}: holds no sweep. Name the folder that sim sweep wrote.")
        return read_sweep(Path(folder), store)


def read_sweep(folder: Path, store: Store) -> Sweep:
    return Sweep(folder, store.description() or {}, [_row(*stored) for stored in store.rows()])


def _row(
    scenario: str, overrides: Dict[str, Any], row: Optional[Dict[str, Any]], error: Optional[str]
) -> Row:
    if row is None:
        return Row(scenario, overrides, error)
    estimates = {
        name: Estimate(v, low, high, row["runs"], Unit(unit))
        for name, (v, low, high, unit) in row["measures"].items()
    }
    curves = {name: np.array(lines) for name, lines in row["curves"].items()}
    return Row(scenario, overrides, None, row["runs"], estimates, row["goals"], curves, row["rulings"])
