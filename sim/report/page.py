"""A document as one HTML file that needs nothing else."""
import base64
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, Mapping

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from sim.report.document import Document, visible

_INTERVAL = re.compile(r"\((?:[-+\d.,]+ to|under|over) [-+\d.,%]+\)")


def as_page(document: Document, svgs: Mapping[str, bytes], whole: bool = True) -> str:
    """If not `whole`, just the part that goes inside a notebook's page."""
    pictures = {name: base64.b64encode(svg).decode() for name, svg in svgs.items()}
    template = _environment().get_template("page.html" if whole else "article.html")
    return template.render(document=document, pictures=pictures, whole=whole)


def _with_quiet_intervals(text: Any) -> Markup:
    """An interval is set small and kept on one line, so that the figure is what the eye finds."""
    return Markup(_INTERVAL.sub(r"<small>\g<0></small>", str(escape(visible(text)))))


@lru_cache(maxsize=None)
def _environment() -> Environment:
    def finalize(value: Any) -> Any:
        return value if isinstance(value, Markup) else visible(value)

    environment = Environment(
        loader=FileSystemLoader(str(Path(__file__).parent / "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figures"] = _with_quiet_intervals
    return environment
