import shutil
import subprocess

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageFilter

import aisearch as ai
from aisearch.model.states import Cell

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftoppm")), reason="needs LaTeX and Poppler"
)


def compiled(path):
    """The text of the PDF that pdfLaTeX makes of the file."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    log = subprocess.run(command, cwd=path.parent, capture_output=True, check=False).stdout
    assert b"Output written" in log and b"Overfull" not in log, log.decode()[-1500:]
    text = subprocess.check_output(["pdftotext", "-enc", "UTF-8", path.with_suffix(".pdf"), "-"])
    return " ".join(text.decode().split())


def test_a_step_goes_into_a_handout_and_its_names_stay_text(tmp_path):
    problem = ai.GraphProblem(nx.path_graph(["50%", r"\bye", "#1 & $x"]), "50%", "#1 & $x")
    ai.trace(ai.uniform_cost, problem).save(tmp_path / "step.tikz", step=2)
    body = r"\begin{document}\input{step.tikz}\par The end.\end{document}"
    (tmp_path / "notes.tex").write_text(r"\documentclass{article}\usepackage{tikz}" + body, "utf-8")
    text = compiled(tmp_path / "notes.tex")
    assert all(words in text for words in ("50%", r"\bye", "#1 & $x", "Step 2 of", "The end."))


def test_a_colour_of_three_digits_compiles(tmp_path):
    problem = ai.graph("S-G", "S", "G")
    problem.picture = lambda state: [[Cell(state, fill="#fc0")]]
    ai.trace(ai.breadth_first, problem).save(tmp_path / "step.tikz")
    assert "{HTML}{FFCC00}" in (tmp_path / "step.tikz").read_text("utf-8")
    compiled(tmp_path / "step.tikz")


@pytest.mark.slow
@pytest.mark.parametrize(
    "run",
    [
        lambda: ai.trace(ai.astar, ai.problems.Romania()),
        lambda: ai.trace(ai.astar, ai.problems.Grid(["S..#.", ".#...", "...#G"])),
        lambda: ai.trace(ai.alpha_beta, ai.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])),
    ],
)
def test_a_step_compiles_alone_and_looks_like_its_png(run, tmp_path):
    for name in "step.tikz", "step.png":
        run().save(tmp_path / name, step=9, large=True)
    assert "Step 9 of" in compiled(tmp_path / "step.tikz")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "step.pdf", "tex"], cwd=tmp_path, check=True)

    def blurred(name, margins=(0, 0, 0, 0)):
        image = Image.open(tmp_path / name).convert("RGB")
        left, top, right, bottom = (points * 150 / 72.27 for points in margins)
        image = image.crop((left, top, image.width - right, image.height - bottom))
        return np.asarray(image.resize((200, 120)).filter(ImageFilter.GaussianBlur(2)), float)

    theirs, ours = blurred("tex.png", (9, 9, 11, 15)), blurred("step.png")
    assert np.corrcoef(theirs.ravel(), ours.ravel())[0, 1] > 0.8
