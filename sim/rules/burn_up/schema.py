"""Burn Up's keys."""
from typing import Any, Dict, Iterable, Iterator, List, Optional, Tuple

from pydantic import Field, create_model, root_validator
from pydantic.fields import ModelField

from sim.core import limits
from sim.core.dice import flat
from sim.core.errors import InputError, quoted, suggest
from sim.rules import schema
from sim.rules.burn_up.presets import PRESETS
from sim.rules.burnout import schema as bar
from sim.rules.fields import Amount, EntryName, Flag, Keyword, Kind, Percent, Table, Whole, letters_of
from sim.rules.schema import Cause, Path

ABILITIES = ("strength", "agility", "toughness", "wit", "awareness", "charm", "luck")
SKILLS = ("melee", "shooting", "throwing", "unarmed", "mounted")
SCORES = ("hp", "energy", "avoid", "fortitude", "will", "sequence", "speed", "healing", "carrying", *SKILLS)
AVERAGE = 20
ALL, FINISH = "all", "finish"


def _keywords(name: str, words: Iterable[str]) -> Any:
    return Keyword(name, {word: word for word in words}, module=__name__)  # type: ignore


Skill: Any = _keywords("Skill", SKILLS)
Check: Any = _keywords("Check", [*SCORES, *ABILITIES, *(check.value for check in bar.Check)])
PresetName: Any = _keywords("PresetName", PRESETS)


class Bids(Keyword):
    OPEN = "open"
    BLIND = "blind"


class WoundModel(Keyword):
    HIT_POINTS = "hit-points"
    BURNOUT = "burnout"


class Rounding(Keyword):
    UP = "up"
    DOWN = "down"


class Ties(Keyword):
    SHUFFLED = "shuffled"
    LISTED = "listed"


class Threshold(Keyword):
    IGNORES = "ignores"
    SUBTRACTS = "subtracts"


class Rest(Keyword):
    SIT = "sit"
    NAP = "nap"
    SLEEP = "sleep"


class Bid(Kind):
    """Dice, one of `words`, or from Python a function of the situation."""

    _schema = {"type": ["integer", "string"]}
    words: Tuple[str, ...] = (ALL,)

    @classmethod
    def read(cls, value: Any, field: ModelField) -> Any:
        if callable(value):
            return value
        if isinstance(value, str) and letters_of(value) in cls.words:
            return letters_of(value)
        if isinstance(value, str) and value.strip().isalpha():
            raise InputError(
                f"{quoted(value)} is not a number, dice or a bid here. {suggest(value, cls.words)}"
            )
        dice = Amount.read(value, field)
        if dice.high < 0:
            raise InputError(f"{quoted(value)} is below 0. Bid 0 or more.")
        return dice


class Boost(Bid):
    words = (ALL, FINISH)


class Tactic(Table):
    preset: Optional[PresetName] = Field(None, description="A named tactic, which the other keys adjust.")
    actions: Whole = Field(1, minimum=1, maximum=limits.ACTIONS, description="Most actions in a turn.")
    boost: Boost = Field(flat(0), description='Bid on each attack: a number, dice, "all" or "finish".')
    dodge: Bid = Field(flat(0), description="Bid on each dodge.")
    hurry: Bid = Field(flat(0), description="Bid on Sequence each round.")
    reserve: Whole = Field(0, minimum=0, description="Energy that only dodges and checks may touch.")
    resist: Bid = Field(flat(0), description="The most that it will spend to pass a check.")

    class Config:
        @staticmethod
        def schema_extra(described: Dict[str, Any]) -> None:
            described["type"] = ["object", "string"]

    @classmethod
    def validate(cls, value: Any) -> "Tactic":
        if isinstance(value, str):
            value = {"preset": PresetName.read(value)}
        return super().validate(value)

    @root_validator(pre=True)
    def _start_from_preset(cls, keys: Dict[str, Any]) -> Dict[str, Any]:
        named = [
            preset
            for name, preset in PRESETS.items()
            if letters_of(name) == letters_of(str(keys.get("preset")))
        ]
        return {**named[0].keys, **keys} if named else keys


_PRESET_BIDS = {name: Tactic.validate(name).dict(exclude={"preset"}) for name in PRESETS}


def preset_matching(tactic: Tactic) -> Optional[str]:
    """The preset that plays just as this does, however it was written."""
    bids = tactic.dict(exclude={"preset"})
    return next((name for name, own in _PRESET_BIDS.items() if own == bids), None)


def _table_of(name: str, keys: Iterable[str], kind: Any, **field: Any) -> Any:
    fields: Dict[str, Any] = {key: (kind, Field(**field)) for key in keys}
    return create_model(name, __base__=Table, __module__=__name__, **fields)


Abilities: Any = _table_of("Abilities", ABILITIES, Amount, default=flat(AVERAGE), minimum=0)
Scores: Any = _table_of("Scores", SCORES, Optional[Amount], default=None)


class Weapon(bar.Harm):
    damage: Amount = Field(..., description="Dealt by a hit, plus the margin.")
    skill: Skill = Field(Skill.melee, description="The score that it attacks with.")
    accuracy: Whole = Field(0, description="Added to the skill.")
    range: Optional[Whole] = Field(
        None, minimum=0, description="In lurks; 0 for melee and unarmed, else any."
    )
    weight: Whole = Field(0, minimum=0, description="Counts against carrying.")
    lethal: Flag = Field(True, description="On the bar: whether it calls for a death roll.")

    def reach(self, distance: int) -> int:
        if self.range is None:
            return 0 if self.skill in ("melee", "unarmed") else distance
        return min(self.range, distance)


class Armor(bar.BarArmor):
    threshold: Whole = Field(0, minimum=0, description="Damage at or under this is ignored.")
    factor: Percent = Field(0, minimum=0, maximum=10_000, description="Percent added to hit points.")
    restriction: Whole = Field(0, minimum=0, description="Added to the price of each extra action.")
    weight: Whole = Field(0, minimum=0, description="Counts against carrying.")


class Rules(bar.BarRules):
    bids: Bids = Field(Bids.OPEN, description="Whether the defender knows the boost.")
    wounds: WoundModel = Field(WoundModel.HIT_POINTS, description="Hit points, or the Burnout Bar.")
    halves: Rounding = Field(Rounding.UP, description="How half an ability is rounded.")
    factor_rounds: Rounding = Field(Rounding.DOWN, description="How an armor factor's points are rounded.")
    ties: Ties = Field(Ties.SHUFFLED, description="The order of those with equal Sequence.")
    bid_limit: Optional[Whole] = Field(None, minimum=0, description="House rule: the most on one bid.")
    action_cost: Whole = Field(
        5, minimum=0, description="House rule: the step in the price of extra actions."
    )
    threshold: Threshold = Field(
        Threshold.IGNORES, description="House rule: armor may subtract its threshold."
    )
    least_damage: Whole = Field(0, minimum=0, description="House rule: every hit deals at least this.")
    hp_per_toughness: Whole = Field(3, minimum=1, maximum=100, description="House rule.")
    energy_per_luck: Whole = Field(5, minimum=0, maximum=100, description="House rule.")
    sit_restores: Percent = Field(10, minimum=0, maximum=100, description="House rule: percent of energy.")

    def factor_points(self, points: Any, factor: int) -> Any:
        return (points * factor + (99 if self.factor_rounds is Rounding.UP else 0)) // 100

    def grace_of(self, sheet: "Character") -> int:
        """On the bar, where an armor factor adds its share of the cap."""
        return sheet.grace_points + self.factor_points(self.cap, sheet.armor.factor)


class Character(bar.BarCharacter):
    abilities: Abilities = Abilities()
    scores: Scores = Field(Scores(), description="Each replaces a derived score.")
    bonus: Scores = Field(Scores(), description="Each adds to a score.")
    weapon: Optional[Weapon] = None
    armor: Armor = Armor()
    tactic: Tactic = Field(Tactic(), description="A table of bids, or a preset's name. Needed with a weapon.")


class Event(bar.BarEvent):
    damage: Optional[Amount] = Field(None, description="Dealt if it is over the victim's threshold.")
    check: Optional[Check] = Field(None, description="A score or ability; on the bar, the bar's checks too.")


class Scene(schema.Scene):
    distance: Whole = Field(0, minimum=0, description="Lurks between the sides as the scene opens.")
    rest: Optional[Rest] = Field(None, description="Taken as the scene opens.")

    @property
    def restful(self) -> bool:
        return self.rest is not None


class Spec(schema.Spec):
    rules: Rules = Rules()
    characters: Dict[EntryName, Character] = {}
    events: Dict[EntryName, Event] = {}
    scenes: List[Scene] = []

    @property
    def on_the_bar(self) -> bool:
        return self.rules.wounds is WoundModel.BURNOUT

    @property
    def has_energy(self) -> bool:
        return True

    def causes(self) -> Iterator[Tuple[Path, Cause]]:
        for name, sheet in self.characters.items():
            if sheet.weapon:
                yield ("characters", name, "weapon"), sheet.weapon.cause_by(name, sheet.side)
        yield from bar.event_causes(self.events)
