import math
from functools import partial

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch.problems import Farmer, Grid, KnightsTour, Queens, Romania, SlidingPuzzle, WaterJugs
from tests.engine.test_limits import Endless
from tests.graphs import assert_legal, graph_problems, least, live_graph, textbook_problem

SEARCHES = [
    ai.breadth_first,
    ai.depth_first,
    partial(ai.depth_limited, depth=9),
    ai.iterative_deepening,
    ai.uniform_cost,
    ai.bidirectional,
    ai.backtracking,
]
BOOKS = ["aima2", "aima3", "aima4", "poole", "cs188"]
books = st.sampled_from([None, *BOOKS])
orders = st.sampled_from(["given", "alphabetical", "reversed"])
ties = st.sampled_from(["oldest", "newest"])


@pytest.mark.parametrize("search", SEARCHES)
@given(graph_problems(), orders, ties)
def test_a_legal_path_is_found_just_when_there_is_one(search, problem, order, ties):
    result = search(problem, order=order, ties=ties)
    if least(problem) == math.inf:
        assert (result.status, result.path, result.cost) == ("failure", [], math.inf)
    else:
        assert result.status == "solved"
        assert_legal(problem, result)


@pytest.mark.parametrize("search", [ai.uniform_cost, ai.bidirectional])
@given(graph_problems(), books, ties)
def test_the_cheapest_path_is_found(search, problem, book, ties):
    assert search(problem, book=book, ties=ties).cost == least(problem)


@given(graph_problems(), books)
def test_breadth_first_and_deepening_find_the_fewest_moves(problem, book):
    for result in (ai.breadth_first(problem, book=book), ai.iterative_deepening(problem)):
        moves = len(result.actions) if result.status == "solved" else math.inf
        assert moves == least(problem, weight=None)


@given(graph_problems(), st.integers(0, 4))
def test_depth_limited_reaches_exactly_its_depth(problem, depth):
    status, moves = ai.depth_limited(problem, depth=depth).status, least(problem, weight=None)
    assert (status == "solved") == (moves <= depth)
    if depth < moves < math.inf:
        assert status == "cutoff"


@given(graph_problems())
def test_the_order_of_expansion_is_that_of_networkx(problem):
    graph = nx.DiGraph(problem.graph)
    graph.add_node("nowhere")
    nx.set_node_attributes(graph, False, "dead")
    start, problem = problem.initial, ai.GraphProblem(graph, problem.initial, "nowhere")
    assert ai.trace(ai.breadth_first, problem).expanded == list(nx.bfs_tree(graph, start))
    for search in (ai.depth_first, ai.backtracking):
        assert ai.trace(search, problem).expanded == list(nx.dfs_preorder_nodes(graph, start))


@given(graph_problems())
def test_backtracking_lists_every_simple_path(problem):
    graph = nx.DiGraph(live_graph(problem))
    graph.remove_edges_from(list(graph.out_edges(list(problem.goals))))
    expected = {tuple(p) for p in nx.all_simple_paths(graph, problem.initial, list(problem.goals))}
    found = [tuple(s.path) for s in ai.backtracking(problem, all_solutions=True).solutions]
    assert len(found) == len(expected) and set(found) == expected


@given(graph_problems(), st.sampled_from(["none", "path"]), ties)
def test_breadth_first_is_right_with_less_memory(problem, repeats, ties):
    result = ai.breadth_first(problem, repeats=repeats, ties=ties, limit=3000)
    if result.status != "limit":
        moves = len(result.actions) if result.status == "solved" else math.inf
        assert moves == least(problem, weight=None)
    assert repeats == "none" or result.status != "limit"


@pytest.mark.parametrize("search", SEARCHES[:5] + SEARCHES[6:])
def test_counts_are_those_that_the_problem_sees(search):
    class Counting(Romania):
        expanded = generated = 0

        def actions(self, state):
            self.expanded += 1
            return super().actions(state)

        def result(self, state, action):
            self.generated += 1
            return action

    stats = search(problem := Counting()).stats
    assert (stats.expanded, stats.generated) == (problem.expanded, problem.generated)


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        (ai.breadth_first, "SABCEDF SABC SABC SABCEDF SABCEDF"),
        (ai.depth_first, "SC SC SC SAEBDC SC"),
        (ai.uniform_cost, "SACDBE SACDBE SACDBEE SCADEBF SACDBE"),
        (ai.astar, "SACED SACED SACEDE SAEC SACEDE"),
    ],
)
def test_each_book_has_its_own_order(search, expected):
    found = ["".join(ai.trace(search, textbook_problem(), book=book).expanded) for book in BOOKS]
    assert found == expected.split()


def test_a_switch_overrules_the_book():
    run = ai.trace(ai.breadth_first, textbook_problem(), book="aima3", goal_test="selection")
    assert "".join(run.expanded) == "SABCEDF"


def test_the_third_editions_depth_limited_search_returns_to_its_start():
    run = ai.trace(ai.depth_limited, ai.graph("S-A, A-B, B-G", "S", "G"), depth=3, book="aima3")
    assert run.expanded == ["S", "A", "S", "B"]


@pytest.mark.parametrize("search", SEARCHES)
def test_a_start_that_is_the_goal_is_solved_at_once(search):
    result = search(Romania("Arad", "Arad"))
    assert (result.status, result.path, result.cost) == ("solved", ["Arad"], 0)


@pytest.mark.parametrize("search", SEARCHES)
def test_a_second_run_and_a_traced_run_give_the_same_result(search):
    problem = Romania()
    assert search(problem) == search(problem) == ai.trace(search, problem).result


def test_a_tie_never_compares_states():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", 7, 2), ("S", "k", 2), (7, "G", 3), ("k", "G", 1)])
    assert ai.uniform_cost(ai.GraphProblem(graph, "S", "G")).cost == 3


@pytest.mark.parametrize(
    "search", [ai.depth_first, ai.backtracking, partial(ai.depth_limited, depth=10**5)]
)
def test_depth_never_meets_the_recursion_limit(search):
    assert search(ai.GraphProblem(nx.path_graph(5001), 0, 5000)).cost == 5000


def test_bidirectional_says_what_it_needs():
    with pytest.raises(ValueError, match="no way to search backward.*`goals`.*`predecessors"):
        ai.bidirectional(Endless())


@pytest.mark.parametrize(
    "problem", [Farmer(), SlidingPuzzle("413726580"), Grid("S9.\n.#.\n.3G", diagonal=True)]
)
def test_the_built_in_problems_run_backward(problem):
    assert_legal(problem, result := ai.bidirectional(problem))
    assert result.cost == pytest.approx(ai.uniform_cost(problem).cost)


def test_romania():
    assert (ai.uniform_cost(Romania()).cost, ai.breadth_first(Romania()).cost) == (418, 450)


def test_the_farmer_has_two_solutions():
    solutions = ai.backtracking(Farmer(), all_solutions=True).solutions
    assert [s.actions for s in solutions] == [[5, 2, 3, 6, 7, 2, 5], [5, 2, 7, 6, 3, 2, 5]]


def test_the_jugs_take_six_moves():
    assert len(ai.breadth_first(WaterJugs()).actions) == 6


def test_queens():
    first = ai.backtracking(Queens(8))
    assert (first.path[-1], first.stats.generated) == ((1, 5, 8, 6, 3, 7, 2, 4), 113)
    counts = [len(ai.backtracking(Queens(n), all_solutions=True).solutions) for n in range(1, 9)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92]


def test_a_knight_tours_five_by_five_but_not_four_by_four():
    assert ai.backtracking(KnightsTour(4)).status == "failure"
    tour = ai.backtracking(KnightsTour(5)).path[-1]
    assert len(set(tour)) == 25
    assert all(math.dist(a, b) == math.sqrt(5) for a, b in zip(tour, tour[1:]))


def test_the_eight_puzzle():
    puzzle = SlidingPuzzle("827340516")
    wander = ai.backtracking(puzzle)
    assert (wander.stats.expanded, len(wander.actions)) == (114_728, 93_535)
    assert ai.bidirectional(puzzle).cost == 25
