"""The keys that both games share."""
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple, Union

from pydantic import Field

from sim.core import limits
from sim.rules.fields import Amount, Chance, EntryName, Keyword, Name, Names, Table, Weight, Whole

Path = Tuple[Union[str, int], ...]  # keys from the top of the file; a scene by its position


class Targeting(Keyword):
    RANDOM = "random"
    FIRST = "first"
    WEAKEST = "weakest"
    STRONGEST = "strongest"


class Victims(Keyword):
    ALL = "all"
    ONE = "one"


class Character(Table):
    side: Name = Field("party", description="The side that this character is on.")
    count: Whole = Field(1, minimum=1, maximum=limits.CHARACTERS, description="Independently rolled copies.")
    target: Targeting = Field(Targeting.RANDOM, description="Which standing enemy each action goes for.")


class Event(Table):
    who: Optional[Names] = Field(None, description="Characters or sides; by default the whole cast.")
    victims: Victims = Field(Victims.ALL, description="All who are eligible, or one picked evenly.")
    chance: Chance = Field(1.0, description="Rolled for each victim, each time.")
    heals: Names = Field((), description='On the bar: the wound sources that it heals, or "all".')


class Scene(Table):
    name: Optional[Name] = Field(None, description="Shown on charts, and used in paths.")
    rounds: Whole = Field(1, minimum=1, maximum=limits.ROUNDS, description="How long the scene lasts.")
    cast: Optional[Names] = Field(None, description="Characters or sides; by default everyone.")
    events: Names = Field((), description="Tried every round, in this order.")
    draw: Dict[EntryName, Weight] = Field({}, description="Events with weights: one is drawn each round.")
    tags: Names = Field((), description="Words that make ongoing wounds tick.")

    @property
    def restful(self) -> bool:
        return False

    @property
    def tried(self) -> Tuple[str, ...]:
        return (*self.events, *(name for name, weight in self.draw.items() if weight))


class Ongoing(Table):
    exhaustion: Amount = Field(..., description="Marked in each later round of a tagged scene.")
    when: Name = Field(..., description="The scene tag that makes it tick.")


class Cause(NamedTuple):
    """What hurts someone, apart from how much."""

    source: str
    side: Optional[str] = None  # of the attacker, whose friends it cannot reach
    who: Optional[Tuple[str, ...]] = None  # the only characters or sides that it can reach
    lethal: bool = False
    type: Optional[str] = None
    ongoing: Optional[Ongoing] = None


class Spec(Table):
    """A whole scenario file. Each game narrows the tables to its own."""

    title: Optional[Name] = Field(None, description="Shown on reports; by default the file's name.")
    system: Name = Field(..., description='"burnout" or "burn-up".')
    rounds: Whole = Field(30, minimum=1, maximum=limits.ROUNDS, description="Length, if there are no scenes.")
    characters: Dict[EntryName, Any] = {}
    events: Dict[EntryName, Any] = {}
    scenes: List[Any] = []
    goals: Dict[EntryName, Any] = Field({}, description='Named conditions, such as "kid.dead@3 <= 10%".')
    sweep: Dict[EntryName, Any] = Field({}, description="Paths, each with the values to try.")

    @property
    def story(self) -> List[Any]:
        """The scenes, or else a single one that tries every event."""
        scene = self.__fields__["scenes"].type_
        return self.scenes or [scene.construct(rounds=self.rounds, events=tuple(self.events))]

    @property
    def last_round(self) -> int:
        return sum(scene.rounds for scene in self.story)

    @property
    def sides(self) -> List[str]:
        return list(dict.fromkeys(character.side for character in self.characters.values()))

    @property
    def on_the_bar(self) -> bool:
        return True

    @property
    def has_energy(self) -> bool:
        return False

    def causes(self) -> Iterator[Tuple[Path, Cause]]:
        raise NotImplementedError
