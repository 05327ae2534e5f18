"""A document as one HTML file that needs nothing else."""
import base64
from functools import lru_cache
from pathlib import Path
from typing import Any, Mapping

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sim.report.document import Document, visible


def as_page(document: Document, svgs: Mapping[str, bytes], whole: bool = True) -> str:
    """If not `whole`, just the part that goes inside a notebook's page."""
    pictures = {name: base64.b64encode(svg).decode() for name, svg in svgs.items()}
    template = _environment().get_template("page.html" if whole else "article.html")
    return template.render(document=document, pictures=pictures, whole=whole)


@lru_cache(maxsize=None)
def _environment() -> Environment:
    def finalize(value: Any) -> Any:
        return value if isinstance(value, Markup) else visible(value)

    return Environment(
        loader=FileSystemLoader(str(Path(__file__).parent / "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
