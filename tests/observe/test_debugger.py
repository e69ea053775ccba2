"""A student's own line and variables, at each step and in a report."""

import collections
import heapq
import inspect
import linecache
import queue

import pytest

import aisearch as ai
from aisearch.observe import recording
from aisearch.observe.variables import describe, variable
from aisearch.problems import Romania
from aisearch.view.drawing.shapes import Group, Text, text_width
from tests.homework.solutions import courses, right_others, right_paths
from tests.homework.solutions.wrong import ASTAR, BFS, RIGHT, edited


def step_of(trace, words):
    return next(step for step in range(len(trace)) if words in trace.say(step))


def line_of(code, line):
    return linecache.getline(code.co_filename, line).strip()


def variables(snapshot, call=-1):
    return {v.name: v.text if v.entries is None else v.entries for v in snapshot.calls[call][2]}


def test_each_step_has_its_line_and_a_generated_child_is_already_on_the_queue():
    trace = ai.trace(right_paths.bfs_with_paths, ai.graph("S>A, S>B, B>G", "S", "G"))
    now = trace.snapshots[step_of(trace, "generates B")]
    assert line_of(*now.place[:2]) == "child = problem.result(path[-1], action)"
    assert variables(now)["frontier"] == ("['S', 'A']", "['S', 'B']")
    assert variables(now)["reached"] == ("'A'", "'B'", "'S'")
    assert "frontier.append([*path, child])" in {line_of(now.place.code, n) for n in now.ran}
    assert line_of(*trace.snapshots[-1].place[:2]) == "return path"


def test_a_heap_in_a_courses_own_class_is_listed_in_the_order_of_the_textbook():
    trace = ai.trace(courses.berkeley_astar, Romania())
    fringe = variables(trace.snapshots[step_of(trace, "expands Fagaras")])["fringe"]
    assert [int(entry[1:4]) for entry in fringe] == [417, 447, 449, 526, 553, 646, 671]
    children = [n for n in range(len(trace)) if "from Arad" in trace.say(n)]
    assert [len(variables(trace.snapshots[n])["fringe"]) for n in children] == [1, 2, 3]


def test_the_loop_is_shown_and_its_helper_opens():
    trace = ai.trace(courses.aima_astar, Romania())
    step = step_of(trace, "generates Sibiu")
    code = trace.frame(step).code
    assert "at: for child in node.expand(problem):" in code.draw(440, 500).alt
    assert "at: child = problem.result(self.state, action)" in code.draw(440, 500, True).alt


def test_alpha_and_beta_are_shown_down_the_stack():
    trace = ai.trace(right_others.alpha_beta_in_two_halves, ai.GameTree([[3, 12], [14, 5, 2]]))
    now = trace.snapshots[step_of(trace, "leaf: 2")]
    windows = [(v["alpha"], v["beta"]) for v in (variables(now, n) for n in (-3, -2, -1))]
    assert windows == [("3", "inf"), ("3", "5"), ("3", "5")]
    assert "min_value (1,) 3 5" in trace.frame(step_of(trace, "leaf: 2")).code.draw(440, 500).alt


def test_watching_runs_none_of_the_students_code_and_uses_nothing_up():
    calls = collections.Counter()

    class Entry:
        def __init__(self, path):
            self.path = path

        def __lt__(self, other):
            calls["<"] += 1
            return len(self.path) < len(other.path)

        __repr__ = __len__ = __iter__ = __getattr__ = __eq__ = lambda *_: calls.update("!")

    def search(problem):
        frontier, tickets, seen = [(0, Entry([problem.initial]))], iter(range(999)), set()
        while not problem.is_goal((path := heapq.heappop(frontier)[1].path)[-1]):
            for child in set(right_paths.children(problem, path[-1])) - seen:
                seen.add(child)
                heapq.heappush(frontier, (0, last := Entry([*path, child])))
                calls["tickets"] += next(tickets) + bool(last.path)
        return path

    plain, once = search(Romania()), calls.copy()
    calls.clear()
    calls["!"] = once["!"]  # the tuples' own comparisons
    assert ai.trace(search, Romania()).result.path == plain
    assert calls == once + collections.Counter({"!": once["!"]})


def test_long_and_strange_values_are_cut():
    loop = []
    loop.append(loop)
    assert all(len(describe(v)) < 130 for v in (loop, 10**5000, "x" * 9999, [list(range(99))] * 99))
    assert describe(list(range(99))).endswith("97, 98]")
    long = variable("stack", list(range(1000)), heaps=False)
    assert (long.size, long.entries[0], long.entries[-1]) == (1000, "0", "999")
    waiting = queue.PriorityQueue()
    for priority in (5, 3, 4, 1):
        waiting.put((priority, "s"))
    assert [entry[1] for entry in variable("q", waiting, heaps=False).entries] == list("1345")
    assert variable("spoilt", [(2,), (1,)], heaps=True).entries == ("(2,)", "(1,)")


def test_a_long_run_keeps_its_lines_and_its_last_variables(monkeypatch):
    monkeypatch.setattr(recording._PatientDebugger, "room", 5)
    trace = ai.trace(right_paths.bfs_with_paths, Romania())
    assert "problem.actions" in line_of(*trace.snapshots[step_of(trace, "expands Fag")].place[:2])
    assert variables(trace.snapshots[-1])["path"][-1] == "'Bucharest'"


def texts(shapes, x=0, y=0):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.shapes, x + shape.x, y + shape.y)
        elif isinstance(shape, Text) and shape.anchor == "start":
            yield x + shape.x + text_width(shape.text, shape.size, shape.bold), y + shape.y


@pytest.mark.parametrize(
    "name, problem",
    [
        ("aima_astar", ai.problems.SlidingPuzzle((4, 1, 3, 7, 2, 6, 0, 5, 8))),
        ("dfs_by_recursion", Romania()),
        ("alpha_beta_in_two_halves", ai.games.TicTacToe("XO.X.O...")),
    ],
)
def test_everything_fits_the_panel(name, problem):
    trace = ai.trace(RIGHT[name][0], problem)
    for step in range(0, len(trace), 5):
        assert all(
            x <= 440 and y < 500 for x, y in texts(trace.code_at(step).draw(440, 500).shapes)
        )


@pytest.mark.parametrize(
    "wrong, line",
    [
        (edited(BFS, "popleft", "pop"), "for action in problem.actions(path[-1]):"),
        pytest.param(
            edited(BFS, "return path", "return path[1:]"), "return path[1:]", marks=pytest.mark.slow
        ),
        pytest.param(
            edited(ASTAR, "next(tick)", "tock"), "heapq.heappush(", marks=pytest.mark.slow
        ),
    ],
)
def test_a_report_has_the_line_quotes_it_and_opens_there(wrong, line):
    report = ai.check(*wrong)
    text = line_of(wrong[0].__code__, report.line)
    assert line in text and text in report.diagnosis
    player = report.illustrate()
    assert line in player.playable.frame(player.slider.value).code.draw(440, 500).alt


def test_a_line_in_an_imported_file_is_named_with_its_file():
    report = ai.check(lambda game: right_others.minimax_plain(game), like=ai.alpha_beta)
    assert f"line {report.line} of right_others.py, in value:" in report.diagnosis
    assert "utility" in inspect.getsource(right_others).splitlines()[report.line - 1]
