"""Mistakes across Burn Up's keys."""
from typing import Iterator, Set

from sim.core.errors import quoted
from sim.rules.burn_up.schema import Rest, Spec
from sim.rules.burn_up.scores import scores_of
from sim.rules.burnout import schema as bar
from sim.rules.burnout.problems import bar_problems, event_problems
from sim.rules.cast import members_of, named
from sim.rules.problems import Problem, no_effect
from sim.rules.schema import Path

NEEDS_THE_BAR = 'belongs to the Burnout Bar. Remove it, or set wounds = "burnout" under [rules].'


def burn_up_problems(spec: Spec) -> Iterator[Problem]:
    for name, sheet in spec.characters.items():
        if sheet.weapon and not sheet.gives("tactic"):
            message = (
                "has a weapon but no tactic, and the tactic decides the fight. Add one, such as tactic ="
                ' "hoard".'
            )
            yield Problem(("characters", name), message)
        if sheet.tactic.gives("resist") and not any(event.check for event in spec.events.values()):
            yield no_effect(("characters", name, "tactic", "resist"), "is for checks, and no event has one.")
        weight = sheet.armor.weight + (sheet.weapon.weight if sheet.weapon else 0)
        carrying = scores_of(sheet, spec.rules)["carrying"].low if weight else 0
        if weight > carrying:
            message = f"the gear's weight is {weight}, but carrying can be as low as {carrying}. Lighten it."
            yield Problem(("characters", name), message)
    yield from _nap_problems(spec)
    if spec.on_the_bar:
        yield from bar_problems(spec)
        for name, event in spec.events.items():
            if event.gives("damage") and event.gives("exhaustion"):
                yield Problem(("events", name), "has both damage and exhaustion. Keep one.")
    else:
        yield from _hit_point_problems(spec)


def _nap_problems(spec: Spec) -> Iterator[Problem]:
    members = members_of(spec)
    napped: Set[str] = set()
    for number, scene in enumerate(spec.scenes):
        cast = {member.name for member in named(members, scene.cast)}
        if scene.rest is Rest.NAP and cast & napped:
            message = (
                f'is a second nap for {quoted(min(cast & napped))} before a sleep. Make it "sit" or "sleep".'
            )
            yield Problem(("scenes", number, "rest"), message)
        napped = (
            napped | cast if scene.rest is Rest.NAP else napped - cast if scene.rest is Rest.SLEEP else napped
        )


def _hit_point_problems(spec: Spec) -> Iterator[Problem]:
    for name, event in spec.events.items():
        path = ("events", name)
        misplaced = [key for key in ("exhaustion", "exhaustion_if_passed", "heals") if event.gives(key)]
        misplaced += ["check"] if event.check in list(bar.Check) else []
        yield from (Problem((*path, key), NEEDS_THE_BAR) for key in misplaced)
        if not misplaced:
            yield from event_problems(path, event)
    # A file that names its wound model may be run under either, so the bar's keys may wait in it.
    for idle in _bar_keys(spec):
        chosen = spec.rules.gives("wounds")
        yield no_effect(idle, "is not used under hit points.") if chosen else Problem(idle, NEEDS_THE_BAR)


def _bar_keys(spec: Spec) -> Iterator[Path]:
    yield from (("rules", key) for key in bar.BarRules.__fields__ if spec.rules.gives(key))
    harms = [(("events", name), event) for name, event in spec.events.items()]
    for name, sheet in spec.characters.items():
        keys = (*bar.GRACE_KEYS, "age_modifier", "wounds")
        yield from (("characters", name, key) for key in keys if sheet.gives(key))
        if sheet.armor.gives("stops"):
            yield ("characters", name, "armor", "stops")
        if sheet.weapon:
            harms.append((("characters", name, "weapon"), sheet.weapon))  # type: ignore
    yield from (
        (*path, key) for path, harm in harms for key in ("lethal", "type", "ongoing") if harm.gives(key)
    )
