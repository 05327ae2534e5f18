"""The mixed equilibrium of a game in which one side's gain is the other's loss."""
from typing import NamedTuple, Tuple

import numpy as np


class Equilibrium(NamedTuple):
    row_mix: np.ndarray
    column_mix: np.ndarray
    value: float  # to the row player


def equilibrium(payoffs: np.ndarray) -> Equilibrium:
    row_mix, value = _safest_mix(np.asarray(payoffs, float))
    return Equilibrium(row_mix, _safest_mix(-np.asarray(payoffs, float).T)[0], value)


def _safest_mix(payoffs: np.ndarray) -> Tuple[np.ndarray, float]:
    """Maximize v such that the mix earns at least v against every column."""
    floors = payoffs.min(axis=1)
    if floors.max() >= payoffs.max(axis=0).min():  # a saddle point: one tactic is as good as any mix
        safest = np.where(floors == floors.max(), payoffs.mean(axis=1), -np.inf).argmax()
        return np.eye(len(payoffs))[safest], float(floors.max())
    from scipy.optimize import linprog  # slow to import

    rows, columns = payoffs.shape
    found = linprog(
        c=[0] * rows + [-1],
        A_ub=np.column_stack([-payoffs.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(payoffs.min(), payoffs.max())],
        method="highs-ds",
    )
    mix = np.where(found.x[:rows] > 1e-9, found.x[:rows], 0)
    mix /= mix.sum()
    return mix, float(round((mix @ payoffs).min(), 12))
