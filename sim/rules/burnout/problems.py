"""Mistakes across the bar's keys."""
import difflib
from typing import Any, Dict, Iterator, List, Tuple

from sim.core import limits
from sim.core.errors import quoted, suggest
from sim.rules.burnout.schema import GRACE_KEYS, BarRules, Check, healed_by, wound_sources
from sim.rules.problems import Problem, near_miss, no_effect, slip_for
from sim.rules.schema import Cause, Path

HARM_KEYS = ("exhaustion", "damage", "lethal", "type", "source", "ongoing", "check", "exhaustion_if_passed")
WITHOUT_DIFFICULTY = (None, Check.EXHAUSTION, Check.RUN, Check.WALK, Check.CRAWL)

Causes = List[Tuple[Path, Cause]]


def bar_problems(spec: Any) -> Iterator[Problem]:
    yield from _rule_problems(spec.rules)
    for name, sheet in spec.characters.items():
        given = [key for key in GRACE_KEYS if getattr(sheet, key) is not None]
        if given[1:]:
            yield Problem(
                ("characters", name),
                f"has both {given[0]} and {given[1]}, and each sets the grace. "
                f"Keep one (in an override, {given[0]}=none removes it).",
            )
    for name, event in spec.events.items():
        yield from event_problems(("events", name), event)
    causes = list(spec.causes())
    yield from _source_problems(spec)
    yield from _type_problems(spec, causes)
    yield from _ongoing_problems(spec, causes)


def _rule_problems(rules: BarRules) -> Iterator[Problem]:
    if rules.death_die is None and rules.cap > limits.FACES:
        yield Problem(
            ("rules", "cap"), f"is more faces than a die may have ({limits.FACES:,}). Give a death_die."
        )
    if rules.death_die and not rules.death_die.terms:
        message = f'{rules.death_die} is a number, not a die. Did you mean "d{rules.death_die}"?'
        yield Problem(("rules", "death_die"), message)
    if rules.stages and rules.stages[-1] >= rules.cap:
        yield no_effect(
            ("rules", "stages"), f"nobody is still standing at {rules.stages[-1]}: the cap is {rules.cap}."
        )


def burnout_problems(spec: Any) -> Iterator[Problem]:
    yield from bar_problems(spec)
    attacks = {name: sheet.attack for name, sheet in spec.characters.items() if sheet.attack}
    for name, attack in attacks.items():
        if attack.exhaustion.high <= 0 and not attack.ongoing:
            yield no_effect(("characters", name, "attack"), "never marks any exhaustion.")
    for name, sheet in spec.characters.items():
        if sheet.ac is not None and not attacks:
            yield no_effect(("characters", name, "ac"), "only guards against attacks, and nobody has one.")


def event_problems(path: Path, event: Any) -> Iterator[Problem]:
    harms = [key for key in HARM_KEYS if event.gives(key)]
    if event.heals and harms:
        yield Problem(path, f"has both heals and {harms[0]}. An event heals or harms: make it two events.")
    if event.amount and not event.heals:
        yield Problem(
            (*path, "amount"), "is how much an event heals. Add heals, or write exhaustion or damage."
        )
    if event.gives("exhaustion_if_passed") and event.check is None:
        yield Problem((*path, "exhaustion_if_passed"), "needs a check to pass. Add check, or remove it.")
    for key in ("exhaustion", "damage", "amount"):
        if event.gives(key) and getattr(event, key).high <= 0:
            yield no_effect((*path, key), "is never above 0, and anything less counts as 0.")
    if event.chance == 0:
        yield no_effect((*path, "chance"), "is 0, so the event never happens.")
    if event.check not in WITHOUT_DIFFICULTY and event.difficulty is None:
        yield Problem((*path, "check"), f"a {event.check.value} check needs a difficulty. Add one.")
    if event.check in WITHOUT_DIFFICULTY and event.difficulty is not None:
        yield no_effect((*path, "difficulty"), "is read by no check of this event.")


def _source_problems(spec: Any) -> Iterator[Problem]:
    sources = wound_sources(spec)
    healed = {source for event in spec.events.values() for source in event.heals}
    for name, event in spec.events.items():
        for source in healed_by(event, sources):
            if source not in sources:
                message = f"unknown source {quoted(source)}: nothing marks it. {suggest(source, sources)}"
                yield Problem(("events", name, "heals"), message)
    for source, path in sources.items():
        other = None if source in healed else slip_for(source, sorted(healed & set(sources)))
        if other:
            yield near_miss(path, source, other)


def _type_problems(spec: Any, causes: Causes) -> Iterator[Problem]:
    dealt = {cause.type: path for path, cause in causes if cause.type}
    stopped = {
        kind: ("characters", name, "armor", "stops")
        for name, sheet in spec.characters.items()
        for kind in sheet.armor.stops
    }
    yield from _unmatched(stopped, dealt, "nothing deals the type {}.")
    lethal = {cause.type for _, cause in causes if cause.lethal}
    for kind, path in stopped.items():
        if kind in dealt and kind not in lethal:
            yield no_effect(path, f"armor only stops death rolls, and no {quoted(kind)} harm is lethal.")


def _ongoing_problems(spec: Any, causes: Causes) -> Iterator[Problem]:
    lines: Dict[str, Any] = {}
    triggers: Dict[str, Path] = {}
    for path, cause in causes:
        if cause.ongoing:
            triggers[cause.ongoing.when] = (*path, "ongoing", "when")
            if lines.setdefault(cause.source, cause.ongoing) != cause.ongoing:
                yield Problem(
                    (*path, "ongoing"),
                    f"the source {quoted(cause.source)} has a different ongoing elsewhere. "
                    "A source has one line: make them alike, or give this its own source.",
                )
    tags = {tag: ("scenes", number, "tags") for number, scene in enumerate(spec.scenes) for tag in scene.tags}
    yield from _unmatched(triggers, tags, "no scene has {} among its tags.")
    for tag in (tag for tag in tags if tag not in triggers):
        yield no_effect(tags[tag], f"no ongoing wound ticks when {quoted(tag)}.")


def _unmatched(wanted: Dict[str, Any], offered: Dict[str, Any], message: str) -> Iterator[Problem]:
    """Words that must meet their twin to do anything. A near miss is a mistake; the rest are just idle."""
    for word, path in wanted.items():
        other = None if word in offered else slip_for(word, offered)
        if other:
            yield near_miss(path, word, other)
        elif word not in offered:
            near = difflib.get_close_matches(word, offered, n=1, cutoff=0.75)
            yield no_effect(
                path, message.format(quoted(word)) + (f" Did you mean {quoted(near[0])}?" if near else "")
            )
    for word, path in offered.items():
        other = None if word in wanted else slip_for(word, [twin for twin in wanted if twin in offered])
        if other:
            yield near_miss(path, word, other)
