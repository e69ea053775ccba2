"""Nothing rests on the default encoding, which on Windows has neither α nor →, or on `assert`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from aisearch.engine.running import PACKAGE

STRICT = [sys.executable, "-X", "warn_default_encoding"]
NARROW = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
SAVES = [f"--save=α.{kind}" for kind in ("html", "csv", "md", "tex", "svg", "png", "pdf", "gif")]


@pytest.mark.parametrize(
    "words",
    [
        ["lab", "α course", "--copy-only"],
        pytest.param(["solve", "α.json", *SAVES], marks=pytest.mark.slow),
        pytest.param(
            ["worksheet", "alpha_beta", "--class=β.csv", "--out=α", "--practice"],
            marks=pytest.mark.slow,
        ),
    ],
    ids=lambda words: words[0],
)
def test_a_command_works_in_a_narrow_console(tmp_path, words):
    (tmp_path / "α.json").write_text("[[3], [2, 4]]", encoding="utf-8")
    (tmp_path / "β.csv").write_text("id,name\n1,Łukasz\n", encoding="utf-8")
    command = [*STRICT, "-m", "aisearch", *words]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | NARROW, capture_output=True)
    warned = done.stderr.decode("cp1252")
    assert done.returncode == 0 and PACKAGE not in warned, warned
    assert b"\\u03b1" in done.stdout


def test_the_stub_is_ascii_since_lazy_loader_reads_it_in_the_default_encoding():
    assert Path(PACKAGE, "__init__.pyi").read_bytes().isascii()


def test_players_and_exercises_work_when_python_skips_assertions():
    code = (
        "import aisearch as ai\n"
        "for search in ai.astar, ai.hill_climbing, ai.lrta_star:\n"
        "    run = ai.trace(search, ai.problems.Romania()); run.frame(-1); run.table()\n"
        "ai.exercise('minimax', 1)._repr_mimebundle_()"
    )
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
