"""The Burnout Bar's keys. Those of the bar itself also serve Burn Up on the bar."""
from typing import Any, Collection, Dict, Iterator, List, Optional, Tuple

from pydantic import Field
from pydantic.fields import ModelField

from sim.core import limits
from sim.core.dice import Dice, flat, parse_dice
from sim.core.errors import InputError, quoted
from sim.rules import schema
from sim.rules.fields import Amount, EntryName, Flag, Keyword, Kind, Name, Names, Table, Whole, whole
from sim.rules.schema import Cause, Ongoing, Path

STAGES = ("stagger", "crawl", "drag")
STAGES_AT_20 = (11, 14, 17)
YOUNGEST, OLDEST = 7, 14
GRACE_KEYS = ("age", "build", "grace")  # a character has at most one
EFFORT, ALL = "effort", "all"


class StopsFighting(Keyword):
    UNCONSCIOUS = "unconscious"
    CRAWL = "crawl"
    DRAG = "drag"


class Tie(Keyword):
    DIES = "dies"
    SURVIVES = "survives"


class DeathRoll(Keyword):
    BEFORE = "before"
    AFTER = "after"


class StageBegins(Keyword):
    AT = "at"
    ABOVE = "above"


class HealingCloses(Keyword):
    ALWAYS = "always"
    WHEN_HEALED = "when-healed"


class Initiative(Keyword):
    ROLLED = "rolled"
    LISTED = "listed"


class Build(Keyword):
    WEAK = "weak"
    NORMAL = "normal"
    STRONG = "strong"


class Check(Keyword):
    EXHAUSTION = "exhaustion"
    PERCEPTION = "perception"
    RUN = "run"
    WALK = "walk"
    CRAWL = "crawl"


BUILD_GRACE = {Build.WEAK: 0, Build.NORMAL: 4, Build.STRONG: 8}


class Stages(Kind, Tuple[int, ...]):
    _schema = {"type": "array", "items": {"type": ["integer", "string"]}, "minItems": 3, "maxItems": 3}

    @classmethod
    def read(cls, value: Any, field: ModelField) -> Tuple[int, ...]:
        stages = (
            [whole(one, -limits.AMOUNT, limits.AMOUNT) for one in value] if isinstance(value, list) else []
        )
        if len(stages) != 3 or stages != sorted(stages):
            raise InputError(f"{quoted(value)} is not three rising numbers. Write it like [11, 14, 17].")
        return tuple(stages)


class BarRules(Table):
    cap: Whole = Field(20, minimum=1, description="Unconscious at this exhaustion.")
    death_die: Optional[Amount] = Field(None, description="By default one die with `cap` faces.")
    stages: Optional[Stages] = Field(None, description="Where one can only stagger, crawl, drag oneself.")
    stops_fighting: StopsFighting = Field(StopsFighting.UNCONSCIOUS, description="When attacks end.")
    tie: Tie = Field(Tie.DIES, description="What a roll equal to exhaustion does.")
    death_roll: DeathRoll = Field(DeathRoll.BEFORE, description="Before or after the harm is marked.")
    stage_begins: StageBegins = Field(StageBegins.AT, description="At its number, or one above.")
    healing_closes: HealingCloses = Field(HealingCloses.ALWAYS, description="When an ongoing wound stops.")

    @property
    def die(self) -> Dice:
        return self.death_die or parse_dice(f"d{self.cap}")

    @property
    def stage_starts(self) -> Tuple[int, ...]:
        stages = self.stages or [-(-stage * self.cap // 20) for stage in STAGES_AT_20]
        return tuple(min(stage + (self.stage_begins is StageBegins.ABOVE), self.cap) for stage in stages)


class Harm(Table):
    lethal: Flag = Field(False, description="Whether it calls for a death roll.")
    type: Optional[Name] = Field(None, description="What armor must stop, such as bullet.")
    source: Optional[Name] = Field(None, description="The name that its points are marked under.")
    ongoing: Optional[Ongoing] = Field(None, description="A wound that keeps hurting.")

    def cause(self, source: str, **reach: Any) -> Cause:
        return Cause(
            self.source or source, lethal=bool(self.lethal), type=self.type, ongoing=self.ongoing, **reach
        )

    def cause_by(self, attacker: str, side: str) -> Cause:
        return self.cause(self.type or attacker, side=side)


class BarArmor(Table):
    stops: Names = Field((), description="Types against which there is no death roll.")


class BarCharacter(schema.Character):
    age: Optional[Whole] = Field(None, minimum=YOUNGEST, maximum=OLDEST, description="Grace is age - 6.")
    build: Optional[Build] = Field(None, description="Grace is 0, 4 or 8.")
    grace: Optional[Whole] = Field(None, description="Points marked before exhaustion reaches 0.")
    age_modifier: Optional[Whole] = Field(None, description="Added to perception; by default 14 - age.")
    wounds: Dict[EntryName, Amount] = Field({}, description="Points already marked, by source.")

    @property
    def grace_points(self) -> int:
        if self.age is not None:
            return self.age - (YOUNGEST - 1)
        return BUILD_GRACE[self.build] if self.build else self.grace or 0

    @property
    def perception(self) -> int:
        return OLDEST - (self.age or OLDEST) if self.age_modifier is None else self.age_modifier


class BarEvent(schema.Event, Harm):
    exhaustion: Amount = Field(flat(0), description="Points marked.")
    exhaustion_if_passed: Amount = Field(flat(0), description="Points marked by one who passes the check.")
    difficulty: Optional[Amount] = Field(None, description="What the check must be over.")
    amount: Optional[Amount] = Field(None, description="The most healed from each source; by default all.")


class Rules(BarRules):
    initiative: Initiative = Field(Initiative.ROLLED, description="An even shuffle, or the file's order.")


class Attack(Harm):
    exhaustion: Amount = Field(flat(0), description="Points that a hit marks.")
    bonus: Amount = Field(flat(0), description="Added to the d20 that must be over the target's ac.")
    effort: Amount = Field(flat(0), description="Points that the attacker marks, hit or miss.")


class Character(BarCharacter):
    ac: Optional[Whole] = Field(None, description="With none, every attack lands.")
    armor: BarArmor = BarArmor()
    attack: Optional[Attack] = None


class Event(BarEvent):
    check: Optional[Check] = Field(None, description="Passing avoids the harm.")


class Spec(schema.Spec):
    rules: Rules = Rules()
    characters: Dict[EntryName, Character] = {}
    events: Dict[EntryName, Event] = {}
    scenes: List[schema.Scene] = []

    def causes(self) -> Iterator[Tuple[Path, Cause]]:
        for name, sheet in self.characters.items():
            if sheet.attack:
                yield ("characters", name, "attack"), sheet.attack.cause_by(name, sheet.side)
            if sheet.attack and sheet.attack.gives("effort"):
                yield ("characters", name, "attack", "effort"), Cause(EFFORT, who=(name,))
        yield from event_causes(self.events)


def wound_sources(spec: Any) -> Dict[str, Path]:
    """Each with a place that marks it."""
    sources = {cause.source: path for path, cause in spec.causes()}
    for name, sheet in spec.characters.items():
        sources.update(dict.fromkeys(sheet.wounds, ("characters", name, "wounds")))
    return sources


def healed_by(event: BarEvent, sources: Collection[str]) -> List[str]:
    """The word "all" stands for every source, unless one has that name."""
    return list(dict.fromkeys(sources if event.heals == (ALL,) and ALL not in sources else event.heals))


def event_causes(events: Dict[EntryName, Any]) -> Iterator[Tuple[Path, Cause]]:
    for name, event in events.items():
        if not event.heals:
            yield ("events", name), event.cause(name, who=event.who)
