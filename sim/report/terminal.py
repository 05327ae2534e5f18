"""A document as plain text."""
import textwrap
import unicodedata
from typing import List, Sequence

from sim.report.document import Block, Code, Document, Heading, Lead, Points, Table, Text, visible


def as_text(document: Document, width: int = 100) -> str:
    parts = ["\n".join(_wrapped(line, width) for line in (document.title, document.subtitle) if line)]
    parts += [_block(block, width) for block in document.blocks if block.in_terminal]
    return "\n\n".join(part for part in parts if part)


def _block(block: Block, width: int) -> str:
    if isinstance(block, Heading):
        return visible(block.text) + ("" if block.text.endswith("?") else ":")
    if isinstance(block, (Lead, Text)):
        return _wrapped(block.text, width)
    if isinstance(block, Points):
        return "\n".join(_wrapped(item, width, "- ") for item in block.items)
    if isinstance(block, Code):
        return "\n".join(f"  {visible(line)}".rstrip() for line in block.lines)
    assert isinstance(block, Table)
    return "\n".join(filter(None, [_wrapped(block.caption, width), _table(block, width)]))


def _wrapped(text: str, width: int, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return textwrap.fill(
        visible(text),
        width,
        initial_indent=bullet,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _table(table: Table, width: int) -> str:
    """Columns that do not fit go on in a second table, below."""
    rows = [[visible(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_columns_taken, column)) for column in zip(*rows)]
    groups: List[List[int]] = [[0]]
    for column in range(1, len(widths)):
        if groups[-1][1:] and sum(widths[n] + 2 for n in groups[-1]) + widths[column] + 2 > width:
            groups.append([0])
        groups[-1].append(column)
    return "\n\n".join("\n".join(_line(row, group, widths) for row in rows) for group in groups)


def _line(row: List[str], columns: Sequence[int], widths: List[int]) -> str:
    return "".join(f"  {row[n]}{' ' * (widths[n] - _columns_taken(row[n]))}" for n in columns).rstrip()


def _columns_taken(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
