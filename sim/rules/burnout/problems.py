"""Mistakes across the bar's keys."""
import difflib
from typing import Any, Dict, Iterator, List, Tuple

from sim.core.errors import quoted, suggest
from sim.rules.burnout.schema import Check
from sim.rules.problems import Problem, near_miss, no_effect, slip_for
from sim.rules.schema import Cause, Path

HARM_KEYS = ("exhaustion", "damage", "lethal", "type", "source", "ongoing", "check", "exhaustion_if_passed")
WITHOUT_DIFFICULTY = (None, Check.EXHAUSTION, Check.RUN, Check.WALK, Check.CRAWL)

Causes = List[Tuple[Path, Cause]]


def bar_problems(spec: Any) -> Iterator[Problem]:
    for name, sheet in spec.characters.items():
        given = [key for key in ("age", "build", "grace") if getattr(sheet, key) is not None]
        if given[1:]:
            yield Problem(
                ("characters", name),
                f"has both {given[0]} and {given[1]}, and each sets the grace. "
                f"Keep one (in an override, {given[0]}=none removes it).",
            )
    for name, event in spec.events.items():
        yield from event_problems(("events", name), event)
    causes = list(spec.causes())
    yield from _source_problems(spec, causes)
    yield from _type_problems(spec, causes)
    yield from _ongoing_problems(spec, causes)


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
    if event.check not in WITHOUT_DIFFICULTY and event.difficulty is None:
        yield Problem((*path, "check"), f"a {event.check.value} check needs a difficulty. Add one.")
    if event.check in WITHOUT_DIFFICULTY and event.difficulty is not None:
        yield no_effect((*path, "difficulty"), "is read by no check of this event.")


def _source_problems(spec: Any, causes: Causes) -> Iterator[Problem]:
    sources: Dict[str, Path] = {cause.source: path for path, cause in causes}
    for name, sheet in spec.characters.items():
        sources.update(dict.fromkeys(sheet.wounds, ("characters", name, "wounds")))
    healed = {source for event in spec.events.values() for source in event.heals}
    for name, event in spec.events.items():
        for source in event.heals:
            if source not in sources:
                message = f"unknown source {quoted(source)}: nothing marks it. {suggest(source, sources)}"
                yield Problem(("events", name, "heals"), message)
    for source, path in sources.items():
        other = None if source in healed else slip_for(source, healed & set(sources))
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


def _unmatched(wanted: Dict[str, Any], offered: Dict[str, Any], message: str) -> Iterator[Problem]:
    """Words that must meet their twin to do anything. A near miss is a mistake; the rest are just idle."""
    by_lower_case = {word.lower(): word for word in offered}
    for word, path in wanted.items():
        if word not in offered:
            near = difflib.get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.8)
            yield near_miss(path, word, by_lower_case[near[0]]) if near else no_effect(
                path, message.format(quoted(word))
            )
    for word, path in offered.items():
        other = None if word in wanted else slip_for(word, set(wanted) & set(offered))
        if other:
            yield near_miss(path, word, other)
