"""What is done for speed alone must change no answer."""

import random
from contextlib import nullcontext

import numpy as np
import pytest

import aisearch as ai
from aisearch.engine.conventions import CHOICES
from aisearch.engine.paths import steps
from aisearch.engine.paths.node import Node
from aisearch.engine.recording import record
from aisearch.engine.running import running
from aisearch.games import TicTacToe

PUZZLE = ai.problems.SlidingPuzzle("413726580")


@pytest.mark.parametrize("ties", ["oldest", "newest"])
def test_the_frontier_serves_as_a_sorted_list_would(ties):
    with running("test"):
        frontier = ai.Frontier(ai.Search(PUZZLE, "uniform_cost", ties=ties), lambda node: node.g)
    rng, plain = random.Random(0), [frontier.first()]
    for _ in range(800):
        plain.append(Node("S", g=rng.choice([0, 1, 1.0, 2.5])))
        frontier.add(plain[-1])
        if rng.random() < 0.2:
            frontier.remove(plain.pop(rng.randrange(len(plain))))
    for node in sorted(plain if ties == "oldest" else plain[::-1], key=lambda node: node.g):
        assert rng.random() < 0.5 or frontier.first() is node
        assert frontier.pop() is node
    assert not frontier.waiting


@pytest.mark.parametrize("limit", [5, 300])
@pytest.mark.parametrize("goal_test", CHOICES["goal_test"])
@pytest.mark.parametrize("repeats", CHOICES["repeats"])
def test_watching_changes_neither_result_nor_counts(repeats, goal_test, limit):
    options = {"repeats": repeats, "goal_test": goal_test, "limit": limit}
    for search in ai.astar, ai.breadth_first, ai.backtracking:
        assert search(PUZZLE, **options) == record(search, PUZZLE, **options).result


@pytest.mark.parametrize("search", [ai.astar, ai.backtracking])
def test_an_unwatched_search_still_moves_the_progress_bar(monkeypatch, search):
    reports = []
    monkeypatch.setattr("aisearch.engine.running.progress", lambda *_: nullcontext(reports.append))
    tour, puzzle = ai.problems.KnightsTour(6), ai.problems.SlidingPuzzle("827340516")
    result = search(puzzle if search is ai.astar else tour, limit=20_000)
    assert reports == sorted(reports)
    assert reports[-1] == pytest.approx(result.stats.generated, rel=0.25)


@pytest.mark.parametrize("repeats", CHOICES["repeats"])
def test_remembering_a_steps_place_gives_the_place_that_looking_would(monkeypatch, repeats):
    edges = "S-A 1, S-C 4, S-B 9, A-C 1, C-B 1, B-G 5"
    problem = ai.graph(edges, "S", "G", h={"S": 0, "A": 5, "B": 0, "C": 0, "G": 0})
    searches = ai.astar, ai.beam, ai.ida_star, ai.branch_and_bound, ai.backtracking

    def places():
        runs = [record(search, problem, repeats=repeats, limit=200) for search in searches]
        runs += [record(search, problem) for search in (ai.rbfs, ai.bidirectional)]
        return [step.place for run in runs for step in run.steps]

    remembered = places()
    for kind in steps.Add, steps.Expand, steps.Skip:
        monkeypatch.setattr(kind, "has_one_line", False)
    assert remembered == places()


def test_a_subclass_of_a_built_in_problem_has_its_h_checked():
    class Careless(ai.problems.SlidingPuzzle):
        def h(self, state):
            return -1

    with pytest.raises(ValueError, match="cannot be negative"):
        ai.astar(Careless("413726580"))


def test_an_h_may_answer_with_an_array_of_one_number():
    assert ai.astar(PUZZLE, h=lambda state: np.array([PUZZLE.h(state)])) == ai.astar(PUZZLE)


@pytest.mark.parametrize("method", ["is_terminal", "to_move", "actions", "result", "utility"])
def test_each_rule_that_a_subclass_of_tic_tac_toe_overrides_is_asked(method):
    asked = []

    def rule(self, *arguments):
        asked.append(arguments)
        return getattr(TicTacToe, method)(self, *arguments)

    own = ai.alpha_beta(type("Own", (TicTacToe,), {method: rule})("X...O...."))
    usual = ai.alpha_beta(TicTacToe("X...O...."))
    assert len(asked) > 100
    assert (own.value, own.move, own.stats) == (usual.value, usual.move, usual.stats)


def test_mcts_with_no_budget_stops_early_and_still_moves(monkeypatch):
    monkeypatch.setattr("aisearch.engine.games.monte_carlo.UNASKED_LIMIT", 50)
    stopped = ai.mcts(TicTacToe(), seed=0)
    assert (stopped.status, stopped.move in range(9)) == ("limit", True)
    assert ai.mcts(TicTacToe(), iterations=50, seed=0).status != "limit"
