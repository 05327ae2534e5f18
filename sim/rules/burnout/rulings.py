"""The rulings on the Burnout Bar that a scenario brings into force."""
from typing import Any, Iterator

from sim.rules.burnout.schema import Check, Spec
from sim.rules.rulings import OURS, RULING, Ruling, flippable, has_fight


def burnout_rulings(spec: Spec) -> Iterator[Ruling]:
    yield from bar_rulings(spec)
    if has_fight(spec):
        yield flippable(
            "initiative",
            spec.rules.initiative,
            "Turn order is an even shuffle, once for each encounter.",
            "Turns go in the file's order.",
            mark=OURS,
        )
    if any(sheet.attack and sheet.attack.gives("effort") for sheet in spec.characters.values()):
        yield Ruling(OURS, "An attack's effort is marked by the attacker, hit or miss.")


def bar_rulings(spec: Any) -> Iterator[Ruling]:
    rules, events = spec.rules, spec.events.values()
    causes = [cause for _, cause in spec.causes()]
    lethal = any(cause.lethal for cause in causes)
    if lethal or any(event.check == Check.EXHAUSTION for event in events):
        yield flippable(
            "tie", rules.tie, "A roll equal to exhaustion fails.", "A roll equal to exhaustion passes."
        )
        if rules.cap != 20 and rules.death_die is None:
            yield Ruling(OURS, f"The death die has as many faces as the cap: {rules.die}.")
    if lethal:
        yield flippable(
            "death_roll",
            rules.death_roll,
            "The death roll comes before the harm's exhaustion is marked.",
            "The death roll comes after the harm's exhaustion is marked.",
        )
    starts = "stagger from {}, crawl from {}, drag from {}, unconscious from {}".format(
        *rules.stage_starts, rules.cap
    )
    yield flippable(
        "stage_begins",
        rules.stage_begins,
        f"A stage begins at its number: {starts}.",
        f"A stage begins one above its number: {starts}.",
    )
    if rules.cap != 20 and rules.stages is None:
        yield Ruling(OURS, "The stages are 11, 14 and 17 scaled to the cap, rounded up.")
    if has_fight(spec):
        yield flippable(
            "stops_fighting",
            rules.stops_fighting,
            "The stages are about movement: attacks go on until unconscious.",
            "A character who can only crawl stops attacking.",
            "A character who can only drag themselves stops attacking.",
        )
    if any(cause.ongoing for cause in causes):
        yield Ruling(
            RULING, "A source has one ongoing line, and all of a character's lines are marked together."
        )
        if any(event.heals for event in events):
            yield flippable(
                "healing_closes",
                rules.healing_closes,
                "Any healing closes a source's ongoing line, even if points remain.",
                "An ongoing line closes only when all its source's points are healed.",
            )
    aged = any(sheet.age is not None and sheet.age_modifier is None for sheet in spec.characters.values())
    if aged and any(event.check == Check.PERCEPTION for event in events):
        yield Ruling(OURS, "The age modifier to perception is 14 - age.")
    if any(event.gives("exhaustion_if_passed") for event in events):
        yield Ruling(OURS, "Passing a check can still mark exhaustion (exhaustion_if_passed).")
