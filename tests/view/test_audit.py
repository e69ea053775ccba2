"""What an audit draws and says."""

import math

import aisearch as ai
from aisearch.problems import Grid, SlidingPuzzle


def test_an_audit_draws_its_counterexample():
    puzzle = SlidingPuzzle("123450", width=3)
    report = ai.audit(puzzle, lambda state: 2 * puzzle.h(state), against=puzzle.h)
    assert (report.admissible, report.dominates) == (False, True)
    shown = {text.get_text() for text in ai.draw(report).axes[0].texts}
    assert {"h = 2", "true 1"} <= shown
    assert "image/png" in report._repr_mimebundle_()[0]


def test_an_audit_does_not_double_a_state_s_brackets():
    assert "h(0, 0) = 2, but" in repr(ai.audit(Grid("SG"), {(0, 0): 2, (1, 0): 0}))
    assert "h(S) = 2, but" in repr(ai.audit(ai.graph("S>G", "S", "G"), {"S": 2, "G": 0}))


def test_an_audit_says_what_its_plot_leaves_out():
    report = ai.audit(ai.graph("S>A, G>S", "S", "G", h={"S": 1, "A": math.inf}))
    assert report.admissible
    assert "leaves out 2 states" in ai.draw(report).alt
