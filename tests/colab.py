"""`python -m tests.colab DIR` makes an environment with Colab's pins, and installs the course.

It does so by a Colab notebook's first cell, and then by plain pip. Neither may move a pin.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from aisearch.export.site.repository import Repository

ROOT = Path(__file__).parent.parent.resolve()
ADDRESS = "https://github.com/OWNER/NAME"
PINS = ["ipykernel==6.17.1", "ipython==7.34.0", "ipywidgets==7.7.1", "notebook==6.5.7"]
LOCAL_GIT = {  # so that the address leads to this checkout's last commit
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": f"url.{ROOT.as_uri()}.insteadOf",
    "GIT_CONFIG_VALUE_0": ADDRESS,
}


def make(folder, scratch):
    def python(*words):
        command = [folder / "bin/python", "-I", "-m", *words]
        environment = os.environ | LOCAL_GIT | {"PYTHONPATH": ""}
        options = {"cwd": scratch, "env": environment, "text": True, "stdout": subprocess.PIPE}
        return subprocess.run(command, check=True, **options).stdout

    def installed():
        return set(python("pip", "freeze").split("\n"))

    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python("pip", "install", "-q", "--no-compile", *PINS)
    python("pip", "uninstall", "-qy", "aisearch")
    before = installed()
    copy = nbformat.reads(Repository(ADDRESS).colab_copy("", nbformat.v4.new_notebook(), []), 4)
    search = "import aisearch as ai\nprint(ai.astar(ai.problems.Romania()).cost)"
    said = python("IPython", "-c", f"{copy.cells[0].source}\n{search}")
    assert said.endswith("418\n"), said
    assert before <= installed(), f"The first cell replaced {before - installed()}"
    python("pip", "install", "-q", "--no-compile", f"{ROOT}[test,chess]")
    assert set(PINS) <= installed(), f"pip replaced {set(PINS) - installed()}"


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(Path(sys.argv[1]).resolve(), scratch)
