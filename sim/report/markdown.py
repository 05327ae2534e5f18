"""A document as Markdown, for pasting tables into a rule book."""
import re
from typing import Any

from sim.report.document import Block, Chart, Code, Document, Heading, Lead, Points, Table, Text, visible


def as_markdown(document: Document) -> str:
    parts = [f"# {_escaped(document.title)}", _escaped(document.subtitle), *map(_block, document.blocks)]
    return "\n\n".join(part for part in parts if part) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_escaped(block.text)}"
    if isinstance(block, (Lead, Text)):
        return f"**{_escaped(block.text)}**" if isinstance(block, Lead) else _escaped(block.text)
    if isinstance(block, Points):
        return "\n".join(f"- {_escaped(item)}" for item in block.items)
    if isinstance(block, Code):
        lines = [visible(line) for line in block.lines]
        fence = "`" * max([3, *(len(run) + 1 for line in lines for run in re.findall("`+", line))])
        return "\n".join([fence, *lines, fence])
    if isinstance(block, Chart):
        return f"![{_escaped(block.description)}]({block.name}.png)"
    if isinstance(block, Table):
        header, *rows = (f"| {' | '.join(map(_escaped, row))} |" for row in (block.header, *block.rows))
        grid = "\n".join([header, "|---" * len(block.header) + "|", *rows])
        return f"{_escaped(block.caption)}\n\n{grid}" if block.caption else grid
    return ""


def _escaped(text: Any) -> str:
    """An underscore inside a word, and a < before a space or =, mean nothing to Markdown."""
    special = r"[\\`*\[\]|$~&]|<(?![ =])|(?<!\w)_|_(?![^\W_])|^[#>]|^[-+](?= )"
    return re.sub(special, lambda found: "\\" + found[0], visible(text))
