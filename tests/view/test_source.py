import inspect
import linecache
import re
from functools import partial
from html import unescape

import pytest

import aisearch as ai
from aisearch.engine.steps import Place
from aisearch.view.code_panel import Code
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Outline, Text, text_width

ROMANIA = ai.problems.Romania()
CELL = '''
@ai.algorithm
def first_child(
    problem,  # any
    **options,
):
    """Always take the first child."""
    search = ai.Search(problem, "depth_first", **options)
    frontier = ai.Frontier(search, lambda node: 0)

    node = frontier.pop()
    children = [child for child in search.expand(node) if "<b>" != child.state]
    if search.is_goal(
        children[0]
    ):
        return search.solution(children[0])
    return search.failure()
'''


def defined_in_a_cell(text, name):
    """As IPython does it: the text is in `linecache`, under a name that is no file's."""
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    exec(compile(text, name, "exec"), names := {"ai": ai})
    return names["first_child"]


def rows(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Text)]


def lit(picture):
    """The text on a highlight."""
    bars = [s for s in picture.shapes if isinstance(s, Outline) and s.fill == theme.HIGHLIGHT]
    spans = [sorted(map(float, bar.path.split()[2::3])) for bar in bars]
    return " ".join(row.text for row in rows(picture) if any(a < row.y < b for a, *_, b in spans))


def test_source_shows_astar_and_the_loop_that_it_runs():
    shown = ai.source(partial(ai.astar, weight=2))
    assert str(shown) == f"{inspect.getsource(ai.astar)}\n\n{inspect.getsource(ai.best_first)}"[:-1]
    assert unescape(re.sub("<[^>]+>", "", shown._repr_html_())).strip() == str(shown)


def test_source_refuses_what_has_no_code():
    with pytest.raises(TypeError, match=r"ai.source\(ai.astar\)"):
        ai.source("astar")
    with pytest.raises(ValueError, match="has not kept the text"):
        ai.source(eval("lambda: 0"))


@pytest.mark.parametrize(
    ("search", "problem"),
    [
        *((each, ROMANIA) for each in (ai.astar, ai.ida_star, ai.rbfs, ai.beam)),
        *((each, ROMANIA) for each in (ai.branch_and_bound, ai.backtracking, ai.bidirectional)),
    ],
)
def test_each_step_lights_the_line_that_took_it_in_a_panel_that_stays_put(search, problem):
    run, sizes = ai.trace(search, problem), set()
    for number, step in enumerate(run.steps[:-1]):
        panel = run.frame(number).parts()[-1]
        line = linecache.getline(step.place.code.co_filename, step.place.line)
        assert "".join(line.split()) in "".join(lit(panel).split())
        assert all(row.x + text_width(row.text, row.size) <= panel.width for row in rows(panel))
        assert rows(panel)[-1].y < panel.height
        sizes.add(panel[:2])
    assert len(sizes) == 1 and lit(run.frame(-1).parts()[-1]) == ""


def test_under_a_wide_picture_the_code_runs_on_in_columns():
    run = ai.trace(ai.alpha_beta, ai.games.TicTacToe("XO..X...."))
    back_up = next(n for n in range(len(run)) if "comes up" in run.say(n))
    panel = run.frame(back_up).parts()[-1]
    _, more, *shown = rows(panel)
    body = ai.source(ai.alpha_beta).splitlines()[-11:]
    assert [more.text, *(row.text for row in shown)] == ["…", *map(str.strip, body)]
    assert all(row.y < panel.height - 6 for row in shown)
    for row, beside in zip(shown, shown[4:]):
        assert row.y == beside.y and row.x + text_width(row.text, row.size) < beside.x


@pytest.mark.parametrize(("repeats", "rule"), [("reopen", "Reopen"), ("path", "OnPath")])
def test_the_helper_behind_a_line_is_the_rule_for_repeats_in_force(repeats, rule):
    run = ai.trace(ai.astar, ROMANIA, repeats=repeats)
    skip = next(n for n in range(len(run)) if "is skipped" in run.say(n))
    panel = run.frame(skip).code.draw(320, 260, helper=True)
    assert rows(panel)[0].text == f"{rule}.admits(child)"
    assert "if reached.admits(child):" in rows(panel)[1].text
    assert lit(panel).startswith("return self.skip(")


def test_a_lecturers_own_cell_is_shown_and_so_is_its_next_version():
    problem = ai.graph("S-G", "S", "G")
    for name, remark in ("<cell 1>", ""), ("<cell 2>", "  # the root"):
        mine = defined_in_a_cell(CELL.replace("pop()", f"pop(){remark}"), name)
        run = ai.trace(mine, problem)
        expanding, found = (run.frame(step).parts()[-1] for step in (1, 2))
        assert lit(expanding).startswith("children = [child for")
        assert lit(found) == "if search.is_goal( children[0] ):"
        texts = [row.text for row in rows(found)]
        assert texts[0] == "first_child(problem)" and texts[1].startswith("search = ")
        assert f"node = frontier.pop(){remark}" in texts
        assert "<b>" not in run.frame(1).html()


def test_code_whose_text_is_lost_says_so():
    code = eval("lambda: 0").__code__
    assert "has not kept" in rows(Code(Place(code, 1, code, 1)).draw(320, 100))[1].text
