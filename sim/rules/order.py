"""Whose turn it is, where the order may differ from row to row."""
import itertools
from typing import Callable, Dict, List, Mapping

from sim.core.step import Step
from sim.core.value import ALWAYS, Value, as_value, roll_below, where, within
from sim.rules.cast import Cast, Member
from sim.rules.who import Who, just


class Order:
    def __init__(self, setup: Step, actors: Cast, shuffled: bool):
        last = max(len(actors) - 1, 0)
        places = _shuffle(actors) if shuffled else {m: as_value(n) for n, m in enumerate(actors)}
        self.tie_breaks = {member: setup.keep(place) for member, place in places.items()}
        self.places = {member: setup.new_column(0, 0, last) for member in actors}
        self.turn = setup.new_column(0, 0, last)

    def turns(
        self, ranking: Step, speeds: Mapping[Member, Value], take_turn: Callable[[Step, Who], None]
    ) -> List[Step]:
        """A step for each turn, the speediest first. If the order can differ by row, `ranking` settles it."""
        alike = all(speed.always(0) for speed in speeds.values()) and len(speeds) == len(self.tie_breaks)
        places = self.tie_breaks if alike else self._rank(speeds)
        if all(place.fixed for place in places.values()):
            steps = {member: Step() for member in sorted(places, key=lambda member: places[member].low)}
            for member, step in steps.items():
                take_turn(step, just(member))
            return list(steps.values())
        if not alike:
            for member, place in places.items():
                ranking[self.places[member]] = place
            places = {member: self.places[member] for member in places}
        step = Step()
        take_turn(
            step, Who({member: place == self.turn for member, place in places.items()}, ALWAYS, sure=True)
        )
        step[self.turn] = where(self.turn == len(places) - 1, 0, self.turn + 1)
        return [step] * len(places)

    def _rank(self, speeds: Mapping[Member, Value]) -> Dict[Member, Value]:
        keys = {
            member: speed * len(self.tie_breaks) - self.tie_breaks[member] for member, speed in speeds.items()
        }
        places = {member: as_value(number) for number, member in enumerate(keys)}
        for earlier, later in itertools.combinations(keys, 2):
            overtakes = keys[later] > keys[earlier]
            places[earlier] += overtakes
            places[later] -= overtakes
        return places


def _shuffle(members: Cast) -> Dict[Member, Value]:
    """Each in turn steps into an evenly chosen place in the line so far."""
    places: Dict[Member, Value] = {}
    for length, member in enumerate(members, 1):
        place = roll_below(as_value(length), ALWAYS)
        places = {other: within(held + (held >= place), 0, length - 1) for other, held in places.items()}
        places[member] = place
    return places
