"""When the exact engine gives up. Work is counted, not timed, so the choice is the same on every machine.

The unit is about a nanosecond on the machine in docs/speed.md.
"""
from typing import Iterable, Optional

from sim.core.errors import TooLarge
from sim.core.game import Scene
from sim.engine.kernel import Kernel

MOST_BYTES = 400_000_000
MOST_WORK = 60e9
ROUNDS_FORESEEN = 6

# The exact engine's cost: for each die, for each row that a die makes, and for each array of such a row.
EXACT_DIE, EXACT_ROW, EXACT_ARRAY = 90_000, 35, 5
# The sampler's: for each die whatever the rows, then for each row's dice and other instructions.
SAMPLED_DIE, SAMPLED_ROLL, SAMPLED_INSTRUCTION = 40_000, 1.0, 0.055


def row_cost(kernels: Iterable[Kernel]) -> float:
    """What the sampler spends on one row."""
    return sum(k.rolls * SAMPLED_ROLL + len(k.instructions) * SAMPLED_INSTRUCTION for k in kernels)


class Budget:
    def __init__(self, rival_runs: Optional[int]):
        self.rival_runs = rival_runs
        self.spent = self.rival_spent = 0.0
        self.dice_ahead = 0
        self.limit = MOST_WORK if rival_runs is None else min(MOST_WORK, 5e6 + 30.0 * rival_runs)

    def begin_round(self, scene: Scene[Kernel], rounds_left: int, busy_share: float) -> None:
        """The chance that is still in play tells what the sampler would have spent to get this far."""
        ahead = min(rounds_left, ROUNDS_FORESEEN)
        dice = sum(step.rolls for step in scene.steps)
        self.dice_ahead = dice * ahead
        if self.rival_runs is not None:
            each = row_cost([*scene.steps, scene.census])
            sampling_round = dice * SAMPLED_DIE + self.rival_runs * busy_share * each
            self.rival_spent += sampling_round
            self.limit = min(MOST_WORK, 5e6 + self.rival_spent + sampling_round * (ahead - 1))

    def spend(self, rows: int, arrays: int) -> None:
        """Called before the rows are allocated."""
        work = rows * (EXACT_ROW + EXACT_ARRAY * arrays)
        self.spent += EXACT_DIE + work
        foreseen = work * self.dice_ahead / 4  # few dice fan out as widely as the widest
        if rows * (72 + 3 * arrays) > MOST_BYTES or self.spent + foreseen > self.limit:
            raise TooLarge(
                f"too large to solve exactly: it reaches {rows:,} states at once. "
                "Use --method sample, or fewer characters, rounds or rolled scores."
            )
