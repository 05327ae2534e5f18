"""Each notebook runs from top to bottom, and shows its results."""
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.helpers import ROOT

# An exception in a widget's callback is only printed, so the callback is also called where it can raise.
MOVE_EVERY_SLIDER = """
panel, shown = redraw.widget, []
display = shown.append
for control in panel.kwargs_widgets:
    for value in (control.options[0], control.options[-1]):
        if control.value != value:
            before = len(shown)
            control.value = value
            assert len(shown) == before + 1, control.description
    redraw(**panel.kwargs)
assert len(panel.kwargs_widgets) == 5
assert len({(one.measure("kid.dead"), one.measure("kid.rounds")) for one in shown}) >= 9
assert shown[-1].measure("kid.dead") == 0, "the vest stops every death roll"
"""


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path):
    Path("notebooks").mkdir()
    notebook = nbformat.read(shutil.copy(path, "notebooks"), 4)
    if any("@interact" in cell.source for cell in notebook.cells):
        notebook.cells.append(nbformat.v4.new_code_cell(MOVE_EVERY_SLIDER))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": "notebooks"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    widgets = notebook.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {})
    outputs += [o for widget in widgets.get("state", {}).values() for o in widget["state"].get("outputs", [])]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert any("<img" in page for page in pages) and any("<table" in page for page in pages)
