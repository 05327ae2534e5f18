"""Scenes, rounds and events: the frame of an encounter, whichever game is played in it."""
from fractions import Fraction
from itertools import accumulate
from typing import Any, Callable, Dict, List, Tuple

from sim.core import game
from sim.core.dice import parse_dice, weighted
from sim.core.step import Key, Step
from sim.core.value import ALWAYS, NEVER, Value, any_of, column, roll
from sim.rules.cast import Cast, Member, by_side, independent_parts, members_of, named
from sim.rules.census import Census, Outcome
from sim.rules.ruleset import Ruleset
from sim.rules.schema import Event, Scene, Spec, Victims
from sim.rules.targeting import pick
from sim.rules.who import Who, just
from sim.rules.wounds import sides_standing

NewRuleset = Callable[[Any, Cast, Step], Ruleset]  # from the spec, the members and their setup step


def build_game(spec: Spec, new_ruleset: NewRuleset, narrated: bool = False) -> game.Game:
    """A narrated game keeps everyone in one part, so that it is told in order."""
    members = members_of(spec)
    busy = column(0, 1)
    outcome = Outcome()
    casts = [members] if narrated else independent_parts(spec, members)
    parts = []
    ceilings: Dict[Key, int] = {}
    for cast in casts:
        setup = Step()
        rules = new_ruleset(spec, cast, setup)
        census = Census(setup, cast, rules, narrated)
        waiting, scenes = _Director(spec, cast, setup, rules, census, busy).direct()
        parts.append(game.Part(setup, waiting, scenes, outcome.closing(cast, rules.wounds)))
        for key, most in census.ceilings(spec):
            ceilings[key] = ceilings.get(key, 0) + most
    return game.Game(parts, outcome.step(), busy, spec.last_round, ceilings)


class _Director:
    def __init__(self, spec: Spec, members: Cast, setup: Step, rules: Ruleset, census: Census, busy: Value):
        self.spec, self.members, self.rules, self.census, self.busy = spec, members, rules, census, busy
        self.wounds = rules.wounds
        self.peace = setup.new_column(0, 0, 1)  # the scene did not open as a fight

    def direct(self) -> Tuple[game.Absences[Step], List[game.Scene[Step]]]:
        story = self.spec.story
        made: Dict[str, Tuple[List[Step], Step, List[Step]]] = {}
        casts = [named(self.members, scene.cast) for scene in story]
        starts = list(accumulate((scene.rounds for scene in story), initial=1))
        likenesses = [repr(scene.dict(exclude={"name", "rounds"})) for scene in story]
        for scene, cast, likeness in zip(story, casts, likenesses):
            if likeness not in made:
                made[likeness] = self._steps(scene, cast)
        back = dict.fromkeys(self.members, starts[-1])  # the round in which each is next on stage
        scenes = []
        for number in reversed(range(len(story))):
            cast, rounds = casts[number], range(starts[number], starts[number + 1])
            exits = self._absences(tuple(member for member in cast if back[member] > rounds.stop), back)
            scenes.append(game.Scene(rounds, *made[likenesses[number]], self.census.of(cast), exits))
            back.update(dict.fromkeys(cast, rounds.start))
        return self._absences(self.members, back), scenes[::-1]

    def _absences(self, members: Cast, back: Dict[Member, int]) -> game.Absences[Step]:
        returns = dict.fromkeys(back[member] for member in members)
        return [
            (self.census.of(tuple(m for m in members if back[m] == first)), first - 1) for first in returns
        ]

    def _steps(self, scene: Scene, cast: Cast) -> Tuple[List[Step], Step, List[Step]]:
        opening = Step()
        if scene.restful:
            self.census.before_waking(opening, cast)
        self.rules.open_scene(opening, scene, cast)
        events = self._events(scene, cast)
        if len(by_side(cast)) < 2:
            return [opening], self._check(scene, cast, ALWAYS), [events]
        opening[self.peace] = sides_standing(opening, cast, self.wounds) < 2
        turns = self.rules.turns(scene, cast)
        return [opening, turns.opening], self._check(scene, cast, self.peace), [events, *turns.each_round]

    def _check(self, scene: Scene, cast: Cast, peace: Value) -> Step:
        step = Step()
        sides = sides_standing(step, cast, self.wounds)
        if any(self.spec.events[name].heals for name in scene.tried):
            lively = any_of(~self.wounds.dead(step, member) for member in cast)
        else:
            lively = sides > 0 if scene.tried or scene.tags else NEVER
        step[self.busy] = (sides > 1) | (peace & lively)
        step.count(("fighting",), (sides > 1) & ~peace)
        return step

    def _events(self, scene: Scene, cast: Cast) -> Step:
        step = Step()
        self.rules.tick(step, scene, cast, self.busy)
        for name in scene.events:
            self._try(step, name, cast, self.busy)
        weights = {name: weight for name, weight in scene.draw.items() if weight}
        if weights:
            drawn = roll(weighted(list(weights.values())), self.busy)
            for face, name in enumerate(weights, 1):
                when = self.busy & (drawn == face)
                step.tell(when, "The draw is {event}.", event=name)
                self._try(step, name, cast, when)
        return step

    def _try(self, step: Step, name: str, cast: Cast, when: Value) -> None:
        event = self.spec.events[name]
        reached = named(cast, event.who)
        if event.heals:
            self.census.before_waking(step, reached)

        def eligible(member: Member) -> Value:
            return ~self.wounds.dead(step, member) if event.heals else self.wounds.standing(step, member)

        if event.victims is Victims.ONE and reached:
            victim = pick({member: eligible(member) for member in reached}, when)
            step.tell(victim.when, "{event} picks {victim}.", event=name, victim=victim.name)
            self._strike(step, name, event, victim)
        else:
            for member in reached:
                self._strike(step, name, event, just(member, when & eligible(member)))

    def _strike(self, step: Step, name: str, event: Event, victim: Who) -> None:
        happens = _comes_up(event.chance, victim.when)
        step.tell(
            victim.when & ~happens,
            "{event} passes {victim} by (its chance is {chance}).",
            event=name,
            victim=victim.name,
            chance=f"{event.chance:g}",
        )
        self.rules.strike(step, name, event, victim.only(happens))


def _comes_up(chance: float, when: Value) -> Value:
    """A simple fraction is an even die, which is the quickest to draw."""
    simple = Fraction(chance).limit_denominator(1000)
    if float(simple) == chance:
        return roll(parse_dice(f"d{simple.denominator}"), when) <= simple.numerator
    return roll(weighted([chance, 1 - chance]), when) <= 1
