"""`trace` plays an ordinary function, and claims only what it saw."""

import pytest

import aisearch as ai
from aisearch.engine.paths.steps import Goal
from aisearch.observe import recording, watchdog
from aisearch.problems import Farmer, Grid, Romania, SlidingPuzzle, WaterJugs
from tests.graphs import assert_legal, textbook_problem
from tests.homework.solutions import right_others, right_paths
from tests.homework.solutions.wrong import BFS, edited

TREE = ai.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def sentences(trace):
    return [trace.say(step) for step in range(len(trace))]


def play(trace, most=12):
    """Make frames all along the run in every view, and the table."""
    for view in trace.views:
        for step in [*range(0, len(trace), len(trace) // most + 1), -1]:
            assert trace.frame(step, view).picture.shapes
    assert trace.table()


def test_a_students_astar_expands_what_ours_does():
    trace = ai.trace(right_paths.astar_with_lazy_deletion, Romania())
    assert trace.expanded == ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]
    assert (trace.result.cost, trace.result.answer) == (418, ai.astar(Romania()).path)
    assert not any("frontier" in sentence for sentence in sentences(trace))


@pytest.mark.parametrize("name", right_paths.RIGHT)
def test_every_right_search_plays_and_its_own_path_is_lit_at_the_end(name):
    problem = textbook_problem()
    trace = ai.trace(lambda problem: right_paths.RIGHT[name][0](problem), problem)
    assert_legal(problem, trace.result)
    goals = [step.node for step in trace.steps if isinstance(step, Goal)]
    assert [node.state for node in goals[-1].lineage()] == trace.result.path
    play(trace, most=2)


@pytest.mark.parametrize(
    "problem", [Farmer(), WaterJugs(), Grid("S.#\n..G"), SlidingPuzzle((1, 2, 3, 0, 4, 6, 7, 5, 8))]
)
def test_any_kind_of_problem_plays(problem):
    function, _ = edited(BFS, "not in reached", "not in reached and not problem.is_dead(child)")
    trace = ai.trace(function, problem)
    assert len(trace.result.actions) == len(ai.breadth_first(problem).actions)
    play(trace, most=4)


def test_iterative_deepening_is_shown_in_rounds_but_adding_up_costs_is_not():
    rounds = lambda function: sum("round" in s for s in sentences(ai.trace(function, Romania())))
    assert rounds(right_paths.ids_with_cutoff) == 2
    assert rounds(lambda p: right_paths.recomputing_costs(p, lambda g, h: g + h)) == 0


def test_the_steps_before_an_error_still_play(capsys):
    def breaks(problem, *, at):
        for state in right_paths.children(problem, problem.initial):
            problem.actions(state)
            assert state != at, "no further"

    trace = ai.trace(breaks, ai.graph("S>A, S>B, S>G", "S", "G"), at="B")
    assert trace.expanded == ["S", "A", "B"]
    assert (trace.result.status, type(trace.result.error)) == ("error", AssertionError)
    assert "no further" in sentences(trace)[-1]
    printed = capsys.readouterr().err
    assert "in breaks" in printed
    assert "watchdog" not in printed
    play(trace)


def test_an_endless_search_is_stopped_and_plays(monkeypatch):
    monkeypatch.setattr(recording, "QUESTIONS_PER_STATE", 100)
    function, _ = edited(BFS, "child not in reached", "True")
    trace = ai.trace(function, ai.graph("S-A, G", "S", "G"))
    assert trace.result.status == "limit"
    assert trace.expanded[:4] == ["S", "A", "S", "A"]
    play(trace)


def test_asking_questions_does_not_buy_time_for_ever(monkeypatch):
    class Counting(ai.Problem):
        initial = 0
        actions = lambda self, state: [1]
        result = lambda self, state, action: state + action
        is_goal = lambda self, state: False

    monkeypatch.setattr(watchdog, "RENEWABLE_SECONDS", 0.05)
    monkeypatch.setattr(recording, "SECONDS", 0.05)
    assert "ran on and on" in ai.trace(right_paths.bfs_with_paths, Counting()).result.reason


@pytest.mark.parametrize("answer", [None, 7, ["Arad", "Bucharest"], [[]], "Arad"])
def test_an_answer_that_is_no_path_is_not_called_solved(answer):
    trace = ai.trace(lambda problem: answer, Romania())
    assert trace.result.status == ("failure" if answer is None else "error")
    play(trace)


def test_a_list_for_a_state_is_explained():
    class Listy(ai.Problem):
        initial = (0,)
        actions = lambda self, state: [1]
        result = lambda self, state, action: [action]
        is_goal = lambda self, state: False

    assert "return a tuple" in str(ai.trace(right_paths.bfs_with_paths, Listy()).result.error)


def test_a_students_game_search_reads_the_leaves_that_ours_does():
    trace = ai.trace(right_others.alpha_beta_in_two_halves, TREE)
    assert trace.leaves == [3, 12, 8, 2, 14, 5, 2]
    assert (trace.result.value, trace.result.move) == (3, 0)
    assert len(ai.trace(right_others.minimax_plain, TREE).leaves) == 9


@pytest.mark.parametrize("name", [n for n in right_others.RIGHT if n.startswith(("mini", "alpha"))])
def test_every_right_game_search_plays(name):
    tree = ai.GameTree([[3, [1, 7]], [2, 4], 1])
    tree.evaluate = lambda state: 0
    trace = ai.trace(right_others.RIGHT[name][0], tree)
    assert trace.result.value == 3
    play(trace)


def test_a_game_search_that_returns_only_a_move_did_not_meet_a_limit():
    assert repr(ai.trace(lambda game: game.actions(())[1], TREE).result).startswith("<solved.")


@pytest.mark.parametrize("move", [7, -1, "left", [0]])
def test_a_move_that_the_tree_lacks_is_printed_as_it_was_returned(move):
    named = ai.GameTree({"B": [1, 2], "C": [3, 4]})
    assert repr(ai.trace(lambda game: (3, move), named).result).startswith(
        f"<value 3, move {move};"
    )


def test_a_game_with_transpositions_plays():
    game = ai.games.TicTacToe("XOXOX....")
    trace = ai.trace(right_others.minimax_plain, game)
    assert trace.leaves == ai.trace(ai.minimax, game).leaves
    play(trace, most=3)


def test_an_agent_needs_no_decorator():
    problem = textbook_problem()
    trace = ai.trace(right_others.lrta_star_as_printed, problem)
    assert trace.result.path == ai.lrta_star(problem).path
    play(trace)


def test_an_agent_that_raises_keeps_its_walk(capsys):
    def stumbles(world):
        world.act("A")
        world.act("nowhere")

    trace = ai.trace(stumbles, textbook_problem())
    assert (trace.result.status, trace.result.path) == ("error", ["S", "A"])
    assert "nowhere" in str(trace.result.error) and trace.result.answer is None
    assert "in stumbles" in capsys.readouterr().err
    play(trace)
