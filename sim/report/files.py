"""A document as a set of files."""
import csv
import io
from pathlib import Path
from typing import Any, Dict, List

from sim.report.charts.canvas import rendered
from sim.report.document import Document, visible
from sim.report.folder import write_files
from sim.report.markdown import as_markdown
from sim.report.page import as_page
from sim.study.records import Records, columns_of


def write_document(document: Document, folder: Path) -> List[Path]:
    files: Dict[str, bytes] = {}
    for chart in document.charts:
        figure = chart.draw()
        files.update({f"{chart.name}.{kind}": rendered(figure, kind) for kind in ("png", "svg")})
    files.update({f"{name}.csv": as_csv(records()).encode() for name, records in document.tables.items()})
    files["report.md"] = as_markdown(document).encode()
    files["report.html"] = as_page(
        document, {c.name: files[f"{c.name}.svg"] for c in document.charts}
    ).encode()
    write_files(folder, document.command, files)
    return [folder / name for name in files]


def as_csv(records: Records) -> str:
    columns, text = columns_of(records), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(record.get(column)) for column in columns] for record in records)
    return text.getvalue()


def _cell(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    return f"'{visible(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else visible(value)
