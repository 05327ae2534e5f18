"""A document: what there is to say about a study, apart from how it is laid out."""
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Callable, Dict, List, Sequence, Union

from sim.study.records import Records

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: Any) -> str:
    """Control characters in users' text are shown as escapes, and never obeyed."""
    return _INVISIBLE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


class Block:
    in_terminal = True

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


@dataclass
class Heading(Block):
    text: str
    level: int = 2


@dataclass
class Lead(Block):
    """The conclusion."""

    text: str


@dataclass
class Text(Block):
    text: str


@dataclass
class Points(Block):
    items: Sequence[str]


@dataclass
class Table(Block):
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    caption: str = ""


class Code(Block):
    def __init__(self, lines: Union[Sequence[str], Callable[[], Sequence[str]]]):
        """Lines that take work can be given as a function, which is called only if they are shown."""
        self._given = lines

    @cached_property
    def lines(self) -> Sequence[str]:
        return self._given() if callable(self._given) else self._given


@dataclass
class Chart(Block):
    name: str  # of its files; never users' text
    description: str
    draw: Callable[[], "Figure"]
    in_terminal = False


@dataclass
class Explorer(Block):
    """Controls that redraw survival curves in the page."""

    data: Callable[[], Dict[str, Any]]
    in_terminal = False


def on_the_page(*blocks: Block) -> List[Block]:
    """Too long for a terminal."""
    for block in blocks:
        block.in_terminal = False
    return list(blocks)


@dataclass
class Document:
    command: str  # that writes it
    title: str
    subtitle: str
    blocks: List[Block]
    tables: Dict[str, Callable[[], Records]] = field(default_factory=dict)  # for CSV files, by name

    @property
    def charts(self) -> List[Chart]:
        return [block for block in self.blocks if isinstance(block, Chart)]
