"""The bar itself: exhaustion, death rolls, ongoing wounds and healing."""
from typing import Any, Callable, Dict, Sequence

from sim.core.step import Mark, Portrait, Step
from sim.core.value import ALWAYS, NEVER, Value, any_of, minimum, roll, total, within
from sim.rules.burnout.schema import (
    STAGES,
    BarRules,
    DeathRoll,
    HealingCloses,
    StopsFighting,
    Tie,
    healed_by,
    wound_sources,
)
from sim.rules.cast import Cast, Member
from sim.rules.schema import Cause, Ongoing
from sim.rules.who import Who, amount, just
from sim.rules.wounds import Causes, count_by_source


def fails_to_roll_over(exhaustion: Value, rolled: Value, tie: Tie) -> Value:
    """While grace lasts, exhaustion is below any ordinary roll."""
    return rolled <= exhaustion if tie is Tie.DIES else rolled < exhaustion


class Bar:
    """Death is one more value of the exhaustion column, above any that the living can reach."""

    def __init__(
        self,
        spec: Any,
        members: Cast,
        setup: Step,
        hardest_blow: int,
        grace_of: Callable[[Member], int],
    ):
        self.rules: BarRules = spec.rules
        self.causes = [cause for _, cause in spec.causes()]
        self.ongoing: Dict[str, Ongoing] = {c.source: c.ongoing for c in self.causes if c.ongoing}
        self.grace = {member: grace_of(member) for member in members}
        ticks = sum(max(line.exhaustion.high, 0) for line in self.ongoing.values())
        starts = [sum(max(d.high, 0) for d in m.sheet.wounds.values()) - self.grace[m] for m in members]
        self.death = max(self.rules.cap - 1 + max(hardest_blow, ticks, 1), *starts) + 1
        self.exhaustion: Dict[Member, Value] = {}
        self.points: Dict[Member, Dict[str, Value]] = {}  # for each source that can be healed
        self.lines: Dict[Member, Dict[str, Value]] = {}
        self.reached: Dict[Member, Dict[str, Value]] = {}  # each stage, at any time
        self.sources = wound_sources(spec)
        self.healed = {source for event in spec.events.values() for source in healed_by(event, self.sources)}
        for member in members:
            self._set_up(setup, member)

    def _set_up(self, setup: Step, member: Member) -> None:
        grace = self.grace[member]
        marked = {source: amount(dice, ALWAYS) for source, dice in member.sheet.wounds.items()}
        threats = [cause for cause in self.causes if cause.side != member.side and member.among(cause.who)]
        self.exhaustion[member] = setup.new_column(total(marked.values()) - grace, -grace, self.death)
        setup.marks += [Mark(just(member).name, [(ALWAYS, source)], marked[source]) for source in marked]
        self.points[member] = {
            source: setup.new_column(marked.get(source, 0), 0, self.most_suffered(member))
            for source in dict.fromkeys([*marked, *(cause.source for cause in threats)])
            if source in self.healed
        }
        self.lines[member] = {cause.source: setup.new_column(0, 0, 1) for cause in threats if cause.ongoing}
        self.reached[member] = {stage: setup.new_column(0, 0, 1) for stage in STAGES}

    def standing(self, step: Step, member: Member) -> Value:
        return step[self.exhaustion[member]] < self.rules.cap

    def dead(self, step: Step, member: Member) -> Value:
        return step[self.exhaustion[member]] == self.death

    def can_attack(self, step: Step, member: Member) -> Value:
        if self.rules.stops_fighting is StopsFighting.UNCONSCIOUS:
            return self.standing(step, member)
        return (
            step[self.exhaustion[member]] < self.rules.stage_starts[STAGES.index(self.rules.stops_fighting)]
        )

    def points_left(self, step: Step, member: Member) -> Value:
        return self.rules.cap - step[self.exhaustion[member]]

    def most_suffered(self, member: Member) -> int:
        return self.death + self.grace[member]

    def exhaustion_of(self, step: Step, who: Who) -> Value:
        return who.read(lambda member: step[self.exhaustion[member]])

    def suffer(self, step: Step, victim: Who, points: Value, causes: Causes) -> None:
        before = self.exhaustion_of(step, victim)
        deadly = self._calls_for_death_roll(step, victim, causes)
        if self.rules.death_roll is DeathRoll.BEFORE:
            dies = self._death_roll(step, victim, before, deadly)
            marks = victim.when & ~dies
            marked = self._mark(step, victim._replace(when=marks), before, points, causes)
            change = marked + dies * (self.death - before)
        else:
            marked = self._mark(step, victim, before, points, causes)
            dies = self._death_roll(step, victim, before + marked, deadly)
            change = marked + dies * (self.death - before - marked)
        victim.add(step, self.exhaustion.get, change)
        count_by_source(step, victim, causes, marked, dies)

    def _calls_for_death_roll(self, step: Step, victim: Who, causes: Causes) -> Value:
        lethal = [(mask, cause.type) for mask, cause in causes if cause.lethal]
        if not lethal:
            return NEVER
        threat = ALWAYS if len(lethal) == len(causes) else any_of(mask for mask, _ in lethal)
        stopped = any_of(mask & victim.read(lambda m: kind in m.sheet.armor.stops) for mask, kind in lethal)
        step.tell(victim.when & stopped, "{victim}'s armor stops it: no death roll.", victim=victim.name)
        return victim.when & threat & ~stopped

    def _death_roll(self, step: Step, victim: Who, exhaustion: Value, deadly: Value) -> Value:
        rolled = roll(self.rules.die, deadly)
        dies = deadly & fails_to_roll_over(exhaustion, rolled, self.rules.tie)
        step.tell(
            deadly,
            "{victim}'s death roll: {rolled} on {die} against exhaustion {exhaustion}: {fate}.",
            victim=victim.name,
            rolled=rolled,
            die=self.rules.die.text,
            exhaustion=exhaustion,
            fate=[(dies, "dies"), (ALWAYS, "lives")],
        )
        return dies

    def _mark(self, step: Step, victim: Who, before: Value, points: Value, causes: Causes) -> Value:
        """Everything that marking does, apart from moving the exhaustion column."""
        marked = points * victim.when
        after, source = before + marked, [(mask, cause.source) for mask, cause in causes]
        step.marks.append(Mark(victim.name, source, marked))
        step.tell(
            victim.when,
            "{victim} marks {points} from {source}: exhaustion {after}{falls}.",
            victim=victim.name,
            points=marked,
            source=source,
            after=after,
            falls=[(after >= self.rules.cap, ", unconscious")],
        )
        for mask, cause in causes:
            if cause.source in self.healed:
                victim.add(step, lambda member: self.points[member].get(cause.source), marked * mask)
            if cause.ongoing:
                self._open_line(step, victim.only(mask), cause.source)
        return marked

    def _open_line(self, step: Step, victim: Who, source: str) -> None:
        step.tell(victim.when, "{victim}'s {source} will keep hurting.", victim=victim.name, source=source)
        for member, mask in victim.masks.items():
            if source in self.lines[member]:
                line = self.lines[member][source]
                step[line] = step[line] | (mask & victim.when)

    def tick(self, step: Step, tags: Sequence[str], cast: Cast, busy: Value) -> None:
        for member in cast:
            standing = busy & self.standing(step, member)  # settled once: all lines are marked together
            for source, line in self.lines[member].items():
                if self.ongoing[source].when in tags:
                    victim = just(member, standing & step[line])
                    points = amount(self.ongoing[source].exhaustion, victim.when)
                    step.tell(
                        victim.when, "{victim}'s {source} hurts again.", victim=member.label, source=source
                    )
                    step.count(("ticked", member.side, source), points * victim.when)
                    self.suffer(step, victim, points, [(ALWAYS, Cause(source))])

    def heal(self, step: Step, name: str, event: Any, patient: Who) -> None:
        for source in healed_by(event, self.sources):
            held = patient.read(lambda member: step[self.points[member].get(source, NEVER)])
            hurt = patient.when & (held > 0)
            healed = (minimum(held, amount(event.amount, hurt)) if event.amount else held) * patient.when
            patient.add(step, lambda member: self.points[member].get(source), 0 - healed)
            patient.add(step, self.exhaustion.get, 0 - healed)
            step.marks.append(Mark(patient.name, [(ALWAYS, source)], 0 - healed))
            step.tell(
                hurt,
                "{event} heals {healed} of {patient}'s {held} points of {source}: exhaustion {after}.",
                event=name,
                healed=healed,
                patient=patient.name,
                held=held,
                source=source,
                after=self.exhaustion_of(step, patient),
            )
            closes = ALWAYS if self.rules.healing_closes is HealingCloses.ALWAYS else healed == held
            for member, mask in patient.masks.items():
                line = self.lines[member].get(source, NEVER)
                closing = mask & patient.when & closes
                step.tell(
                    step[line] & closing, "{who}'s {source} stops hurting.", who=member.label, source=source
                )
                step[line] = step[line] & ~closing

    def census(self, step: Step, member: Member) -> Dict[str, Value]:
        exhaustion = step[self.exhaustion[member]]
        under = [exhaustion < start for start in (*self.rules.stage_starts, self.rules.cap)]
        counts = {"fresh": under[0]}
        for number, stage in enumerate(STAGES):
            reached = self.reached[member][stage]
            step[reached] = step[reached] | (under[-1] & ~under[number])
            counts[stage] = within(under[number + 1] - under[number], 0, 1)
            counts[f"ever_{stage}"] = step[reached]
        return counts

    def portrait(self, step: Step, member: Member) -> Portrait:
        gauges = {
            "exhaustion": step[self.exhaustion[member]],
            "cap": NEVER + self.rules.cap,
            "grace": NEVER + self.grace[member],
            "standing": self.standing(step, member),
            "dead": self.dead(step, member),
        }
        return Portrait(member.label, gauges)
