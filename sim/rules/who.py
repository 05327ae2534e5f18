"""Someone who may be a different member in each row: the one whose turn it is, or a target."""
from typing import Callable, Dict, Hashable, NamedTuple, Optional, TypeVar

from sim.core.dice import Dice
from sim.core.step import Step, Wording
from sim.core.value import ALWAYS, Operand, Value, as_value, maximum, roll, total, within
from sim.rules.cast import Member

H = TypeVar("H", bound=Hashable)


class Who(NamedTuple):
    """Reading and writing through masks is many times quicker than numpy's indexing by row."""

    masks: Dict[Member, Value]  # at most one holds in each row
    when: Value  # the rows in which anything happens to them
    sure: bool = False  # a mask holds in every row, even outside `when`

    def only(self, mask: Value) -> "Who":
        return self._replace(when=self.when & mask)

    @property
    def name(self) -> Wording:
        return [(mask, member.label) for member, mask in self.masks.items()]

    def split(self, kind_of: Callable[[Member], H]) -> Dict[H, Value]:
        """A mask for each kind that they may be."""
        kinds: Dict[H, list] = {}
        for member, mask in self.masks.items():
            kinds.setdefault(kind_of(member), []).append(mask)
        if len(kinds) == 1:
            return dict.fromkeys(kinds, ALWAYS)
        return {kind: within(total(masks), 0, 1) for kind, masks in kinds.items()}

    def read(self, value_of: Callable[[Member], Operand]) -> Value:
        values = {member: as_value(value_of(member)) for member in self.masks}
        low, high = min(v.low for v in values.values()), max(v.high for v in values.values())
        if len(values) == 1:
            return next(iter(values.values()))
        if all(value.fixed for value in values.values()):
            kinds = self.split(lambda member: values[member].low)
            return within(low + total(mask * (number - low) for number, mask in kinds.items()), low, high)
        picked = total(self.masks[member] * value for member, value in values.items())
        return within(picked, low, high) if self.sure else within(picked, min(low, 0), max(high, 0))

    def roll_amount(self, dice_of: Callable[[Member], Dice]) -> Value:
        """Their own dice. An amount below 0 counts as 0."""
        kinds = self.split(dice_of)
        rolled = total(mask * amount(dice, self.when & mask) for dice, mask in kinds.items())
        return within(rolled, 0, max(0, *(dice.high for dice in kinds)))

    def add(self, step: Step, column_of: Callable[[Member], Optional[Value]], change: Value) -> None:
        """The change must be 0 outside `when`."""
        if not change.always(0):
            for member, mask in self.masks.items():
                column = column_of(member)
                if column is not None:
                    step[column] = step[column] + mask * change


def just(member: Member, when: Value = ALWAYS) -> Who:
    return Who({member: ALWAYS}, when, sure=True)


def amount(dice: Dice, when: Value) -> Value:
    return maximum(roll(dice, when), 0)
