"""The notebooks' tests can fail. nbval passes some faults in silence, so those are ruled out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

ROOT = Path(__file__).parent.parent
STORED = [
    path
    for pattern in ("notebooks/*", "notebooks/[!.]*/0*", "homework/source/*/homework")
    for path in sorted(ROOT.glob(f"{pattern}.ipynb"))
]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_stored_outputs_are_there_and_show_no_fault(path):
    """nbval compares nothing in a cell that was never run, and takes a stored fault as right."""
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and "nbval-skip" not in cell.metadata.get("tags", []):
            assert cell.execution_count is not None, cell.source
            for output in cell.outputs:
                assert output.output_type != "error" and output.get("name") != "stderr", cell.source
                text = output.get("data", {}).get("text/plain", "")
                assert not (path.stem == "homework" and text.startswith("Not yet")), cell.source


@pytest.mark.slow
def test_a_wrong_output_or_a_broken_control_fails_its_cell(tmp_path):
    search = "import aisearch as ai; ai.trace(ai.astar, ai.problems.Romania())"
    shown = lambda text: [new_output("execute_result", {"text/plain": text}, execution_count=1)]
    cells = {  # the first and the last are right
        "print(2)": [new_output("stream", text="2\n")],
        "print(3)": [new_output("stream", text="2\n")],
        search: shown("<Another picture>"),
        "import warnings; warnings.warn('new')": [],
        "ai.vary(lambda n: str(6 // (3 - n)), n=(1, 3))": None,
        "ai.vary(lambda n: str(6 // (4 - n)), n=(1, 3))": None,
    }
    notebook = new_notebook()
    for source, outputs in cells.items():
        count = None if outputs is None else 1
        notebook.cells.append(new_code_cell(source, outputs=outputs or [], execution_count=count))
    nbformat.write(notebook, tmp_path / "a.ipynb")
    command = [sys.executable, "-m", "pytest", "-p", "conftest", "--nbval", "--nbval-current-env"]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert re.findall(r"FAILED a.ipynb::Cell (\d)", done.stdout) == list("1234"), done.stdout
    assert "A control raised" in done.stdout
