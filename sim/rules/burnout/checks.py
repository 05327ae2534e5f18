"""Events on the bar: the check, then the harm if it failed."""
from typing import Any

from sim.core.dice import parse_dice
from sim.core.step import Step, Wording
from sim.core.value import ALWAYS, NEVER, Value, roll
from sim.rules.burnout.bar import Bar, fails_to_roll_over
from sim.rules.burnout.schema import Check
from sim.rules.schema import Cause
from sim.rules.who import Who, amount

D20 = parse_dice("d20")
GAITS = (Check.RUN, Check.WALK, Check.CRAWL)  # each lost at the stage in the same place


def verdict(passes: Value) -> Wording:
    return [(passes, "passes"), (ALWAYS, "fails")]


def passes_check(step: Step, bar: Bar, name: str, event: Any, victim: Who) -> Value:
    if event.check is None:
        return NEVER
    exhaustion = bar.exhaustion_of(step, victim)
    if event.check == Check.EXHAUSTION:
        rolled = roll(bar.rules.die, victim.when)
        passes = ~fails_to_roll_over(exhaustion, rolled, bar.rules.tie)
        how, figures = "rolls {rolled} against exhaustion {level}", {"rolled": rolled, "level": exhaustion}
    elif event.check == Check.PERCEPTION:
        modifier = victim.read(lambda member: member.sheet.perception)
        difficulty, rolled = roll(event.difficulty, victim.when), roll(D20, victim.when)
        passes = rolled > difficulty - modifier
        how = "rolls {rolled}{modifier:+} for perception against {difficulty}"
        figures = {"rolled": rolled, "modifier": modifier, "difficulty": difficulty}
    else:
        stage = NEVER + bar.rules.stage_starts[GAITS.index(event.check)]
        passes = exhaustion < stage
        how = f"at exhaustion {{level}} must be under {{stage}} to {event.check.value}"
        figures = {"level": exhaustion, "stage": stage}
    template = f"{{event}}: {{victim}} {how}: {{verdict}}."
    step.tell(victim.when, template, event=name, victim=victim.name, verdict=verdict(passes), **figures)
    return passes


def exhaust(step: Step, bar: Bar, name: str, event: Any, victim: Who, passes: Value) -> None:
    """An event's `exhaustion` for those who fail, and `exhaustion_if_passed` for the rest."""
    cause = event.cause(name)
    failed, passed = victim.only(~passes), victim.only(passes)
    if event.gives("exhaustion") or ((event.lethal or event.ongoing) and not event.gives("damage")):
        bar.suffer(step, failed, amount(event.exhaustion, failed.when), [(ALWAYS, cause)])
    if event.exhaustion_if_passed.high > 0:
        points = amount(event.exhaustion_if_passed, passed.when)
        bar.suffer(step, passed, points, [(ALWAYS, Cause(cause.source))])


def hardest_event(spec: Any) -> int:
    events = spec.events.values()
    return max((max(event.exhaustion.high, event.exhaustion_if_passed.high) for event in events), default=0)
