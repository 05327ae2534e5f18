"""The walk through parts, scenes and rounds that every engine shares."""
from typing import FrozenSet, List, Protocol, Tuple

import numpy as np

from sim.core.game import Absences, Scene
from sim.engine.kernel import Engine, Kernel, Rows, joined
from sim.engine.program import Program

PIECES_KEPT_APART = 32


class Player(Engine, Protocol):
    def credit(self, first: int, last: int) -> None:
        """Book what was counted since the last credit to each of these rounds."""

    def sets_aside(self, idle: int, rows: Rows, scene: Scene[Kernel], rounds_left: int) -> bool:
        """Called before each round: whether to take the idle rows out now."""

    def tidy(self, rows: Rows) -> Rows:
        """A chance to merge equal rows."""


def play(program: Program, player: Player, rows: Rows) -> None:
    for part, (*by_scene, lasting) in zip(program.parts, program.needed):
        part.setup.run(player, rows)
        _count_absent(player, rows, part.waiting, 0)
        for scene, needed in zip(part.scenes, by_scene):
            for step in scene.opening:
                step.run(player, rows)
            rows = _play_scene(program, player, scene, player.tidy(_only(rows, needed)))
            _count_absent(player, rows, scene.exits, scene.rounds.stop)
        part.closing.run(player, rows)
        rows = player.tidy(_only(rows, lasting))
    program.outcome.run(player, rows)
    player.credit(program.rounds, program.rounds)


def _play_scene(program: Program, player: Player, scene: Scene[Kernel], rows: Rows) -> Rows:
    aside: List[Rows] = []
    last = scene.rounds[-1]
    for number in scene.rounds:
        scene.check.run(player, rows)
        player.credit(number, number)
        busy = np.count_nonzero(rows.columns[program.busy])
        if not busy:
            scene.census.run(player, rows)
            player.credit(number, last)
            break
        if player.sets_aside(rows.size - busy, rows, scene, last - number + 1):
            idle, rows = _split(rows, program.busy, busy)
            scene.census.run(player, idle)
            player.credit(number, last)
            aside = (
                [*aside, idle] if len(aside) < PIECES_KEPT_APART else [player.tidy(joined([*aside, idle]))]
            )
        for step in scene.steps:
            step.run(player, rows)
        rows = player.tidy(rows)
        scene.census.run(player, rows)
        player.credit(number, number)
    return joined([rows, *aside])


def _count_absent(player: Player, rows: Rows, absences: Absences[Kernel], first: int) -> None:
    for census, last in absences:
        census.run(player, rows)
        player.credit(first, last)


def _split(rows: Rows, busy_column: int, busy: int) -> Tuple[Rows, Rows]:
    """One radix sort finds both halves in the time that nonzero takes to find one."""
    order = rows.columns.pop(busy_column).view(bool).argsort(kind="stable")
    idle, active = rows.take(order[:-busy]), rows.take(order[-busy:])
    idle.columns[busy_column] = np.zeros(idle.size, np.int8)
    active.columns[busy_column] = np.ones(busy, np.int8)
    return idle, active


def _only(rows: Rows, needed: FrozenSet[int]) -> Rows:
    """Negative columns are the engine's own."""
    return Rows(rows.size, {key: array for key, array in rows.columns.items() if key in needed or key < 0})
