import re
import shutil
import subprocess
from collections import Counter

import pytest

import aisearch as ai
from aisearch.homework.questions.pictures import illustration
from aisearch.view.drawing.svg import svg
from tests.homework.questions.solver import SOLVERS as KINDS

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def text_in(path):
    text = subprocess.check_output(["pdftotext", "-enc", "UTF-8", "-layout", path, "-"])
    return " ".join(text.decode().split())


@pytest.mark.parametrize("kind", KINDS)
def test_a_notebook_shows_the_question_and_not_the_answer(kind):
    made = ai.exercise(kind, "<b>$1")
    shown = made._repr_mimebundle_()
    assert "<svg" in shown["text/html"] and "&lt;b&gt;$1" in shown["text/html"]
    assert made.question in shown["text/plain"] == repr(made)
    if len(made.asked.written) > 6:
        assert made.asked.written not in shown["text/html"] + shown["text/plain"]


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 40), marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", ["astar", "consistent", "expectiminimax", "labelling", "ao_star"])
def test_the_picture_leaves_out_no_number(kind, seeds):
    digits = lambda text: Counter(re.findall(r"[\d.]*\d", text))
    for seed in seeds:
        asked = ai.exercise(kind, seed).asked
        drawn = re.sub("<[^>]+>", " ", svg(illustration(asked, solved=False)[0]))
        # The rules say that an alternative with no cost shown costs the number of its members.
        data = re.sub(r"(?<!and) [A-Z] \(cost 1\)|and [A-Z] \(cost 2\)", "", asked.data())
        assert digits(data) <= digits(drawn), seed


@needs_poppler
@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=[pytest.mark.slow] * (k != "alpha_beta")) for k in KINDS]
)
def test_only_the_key_has_the_answer(kind, tmp_path):
    made = ai.exercise(kind, 5)
    made.save(tmp_path / "blank.pdf")
    made.save(tmp_path / "key.pdf", key=True)
    blank, key = text_in(tmp_path / "blank.pdf"), text_in(tmp_path / "key.pdf")
    assert "Answer: Working" in blank
    assert "seed 5" in key and "seed" not in blank  # from which anyone can compute the answer
    assert f"Answer:{made.asked.written}".replace(" ", "") in key.replace(" ", "")
    assert all(rule in blank and rule in key for rule in made.asked.rules())
