"""Finding a scenario file, and reading it into a table."""
import os
import re
from pathlib import Path
from typing import Any, Dict

import tomli

from sim.core import limits
from sim.core.errors import InputError, quoted, suggest

_PACKAGE = Path(__file__).parents[1]
# Installed, the scenarios are inside the package; in a checkout they are beside it.
SHIPPED = _PACKAGE / "scenarios" if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent / "scenarios"

_HINTS = [
    (
        r"^(```|~~~)",
        "It is a Markdown fence, copied along with the scenario. Delete it, and the closing one.",
    ),
    (r"[“”‘’„«»]", 'It has curly quotes. Type straight ones ("), in a plain text editor.'),
    (
        r"[\u00a0\u200b\u202f\ufeff]",
        "It has an invisible character, such as a no-break space. Retype the line.",
    ),
    (r"[\u2212\u2013]\s*\d", "It has a typeset minus sign. Type a plain hyphen (-)."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*([,}#]|$)", "Write true or false, in lower case."),
    (
        r"^\s*\[+[^\]\"']*([^\w\s.\]\[-]|[^\x00-\x7f]|\w\s+\w)",
        'Put a name with spaces or accents in quotes: [characters."old Zoë"].',
    ),
    (r"=\s*(-?\.\d|0\d)", "Write a number like 0.5 or 8: with a 0 before a point, and not before a digit."),
    (r",\s*\}", "Remove the comma before the closing }."),
    (r"\x00", "It does not look like UTF-8 text. Save it again, with the encoding UTF-8."),
    (r"=\s*\d+,\d+\s*(#|$)", "Write a number without a comma: 0.5 or 1000."),
    (
        r"[=\[,]\s*(?!true\b|false\b)(\d*[A-Za-z][^=\"']*?|[\d.]+\s*%|\d+/\d+)\s*([,\]}#]|$)",
        'Put words, dice and percentages in quotes: "d6", "50%".',
    ),
    (r"\{[^}]*$", "A table in { } must end on the line where it starts."),
    (r"^\s*[\w\"]+\s*:", "Write key = value, with an equals sign."),
]


def shipped() -> Dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}


def find(name: str) -> Path:
    """The user's own file comes before a shipped scenario of the same name."""
    for path in (name, f"{name}.toml"):
        if os.path.exists(path) and not os.path.isdir(path):
            return Path(path)
    if name in shipped():
        return shipped()[name]
    if os.path.isdir(name):
        raise InputError(f"{name}: is a folder. Name a scenario file in it.")
    if name.removesuffix(".toml") in shipped():
        raise InputError(f"{name}: no such file. For the shipped scenario, leave out the .toml.")
    folder = os.path.dirname(name)
    nearby = [str(path) for path in Path(folder).glob("*.toml")] if os.path.isdir(folder or ".") else []
    raise InputError(f"{name}: no such file or shipped scenario. {suggest(name, [*nearby, *shipped()])}")


def results_folder(*words: str) -> Path:
    """The default place for output. Whatever the words hold, it is one folder inside results/."""
    return Path("results", re.sub(r"[^\w.-]+", "-", "-".join(words)).strip(".-")[:80] or "scenario")


def read_table(path: Path, origin: str) -> Dict[str, Any]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except UnicodeDecodeError:
        raise InputError(f"{origin}: is not UTF-8 text. Save it again, with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"{origin}: cannot be read: {error.strerror}.") from None
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"{origin}: is larger than the limit of {limits.FILE_BYTES:,} characters.")
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_LENGTH:
            raise InputError(f"{origin}: line {number}: is over {limits.LINE_LENGTH:,} characters. Split it.")
    try:
        table = tomli.loads(text)
    except RecursionError:
        raise InputError(f"{origin}: is nested more than {limits.NESTING} deep. Flatten it.") from None
    except ValueError as error:
        raise InputError(f"{origin}: {_explain(str(error), text)}") from None
    if not table:
        raise InputError(f"{origin}: is empty. `sim new` writes a file to start from.")
    return table


def _explain(complaint: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r" \(at (line (\d+), column \d+|end of document)\)", complaint)
    if place is None:
        return f"is not valid TOML: {complaint}."
    number = min(int(place[2] or len(lines)), len(lines))
    line, complaint = lines[number - 1].strip(), complaint[: place.start()]
    if re.search("twice|overwrite|Duplicate|immutable", complaint):
        hint = "It gives again something that is given above. Keep one; each scene starts with [[scenes]]."
    else:
        unquoted = re.sub(r'"[^"]*"', '""', line)
        hints = (hint for pattern, hint in _HINTS if re.search(pattern, unquoted[:300]))
        hint = next(hints, f"{complaint}. Check its quotes, commas and brackets.")
    return f"line {number}: cannot read {line if len(line) < 100 else quoted(line)}\n  {hint}"
