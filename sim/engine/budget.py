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
ALLOWANCE = 8e5  # less than it takes to compile the smallest scenario, whichever engine follows

# The exact engine's cost: for each round and die, each row that a die makes, and each array of such a row.
EXACT_ROUND, EXACT_DIE, EXACT_ROW, EXACT_ARRAY = 60_000, 90_000, 35, 5
# The sampler's: for each die and other instruction whatever the rows, and then for each row.
SAMPLED_DIE, SAMPLED_CALL, SAMPLED_ROLL, SAMPLED_INSTRUCTION = 8000, 450, 1.0, 0.055


def row_cost(kernels: Iterable[Kernel]) -> float:
    """What the sampler spends on one row."""
    return sum(k.rolls * SAMPLED_ROLL + len(k.instructions) * SAMPLED_INSTRUCTION for k in kernels)


class Budget:
    def __init__(self, rival_runs: Optional[int]):
        self.rival_runs = rival_runs
        self.spent = self.rival_spent = 0.0
        self.dice_ahead = 0
        self.limit = MOST_WORK if rival_runs is None else min(MOST_WORK, ALLOWANCE + 30.0 * rival_runs)

    def begin_round(self, scene: Scene[Kernel], rounds_left: int, busy_share: float) -> None:
        """The chance that is still in play tells what the sampler would have spent to get this far."""
        ahead = min(rounds_left, ROUNDS_FORESEEN)
        dice = sum(step.rolls for step in scene.steps)
        self.dice_ahead = dice * ahead
        if self.rival_runs is not None:
            steps, busy_runs = [*scene.steps, scene.census], self.rival_runs * busy_share
            calls = sum(len(step.instructions) for step in steps) * SAMPLED_CALL
            sampling_round = (dice * SAMPLED_DIE + calls) * min(busy_runs, 1) + busy_runs * row_cost(steps)
            self.spent += EXACT_ROUND + calls
            self.rival_spent += sampling_round
            self.limit = min(MOST_WORK, ALLOWANCE + self.rival_spent + sampling_round * (ahead - 1))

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
