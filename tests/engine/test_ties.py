"""The rules that exams use: `ties=` and a beam ranked by h, against searches written out here."""

import random

import networkx as nx
import pytest

import aisearch as ai
from aisearch.engine.paths.steps import Expand
from aisearch.view.paths.quiz import NextNode

H = {"S": 0, "A": 0, "B": 2, "C": 1, "G": 0}
EXAM = ai.graph("S>A 1, S>C 2, A>B 1, B>G 5, C>G 5", "S", "G", h=H)
RULES = {
    "alphabetical": lambda path, h: path[-1].lower(),
    "alphabetical_path": lambda path, h: [state.lower() for state in path],
    "lowest_h": lambda path, h: h[path[-1]],
}
PRIORITIES = {
    ai.breadth_first: lambda path, g, h: len(path),
    ai.depth_first: lambda path, g, h: -len(path),
    ai.uniform_cost: lambda path, g, h: g,
    ai.greedy: lambda path, g, h: h,
    ai.astar: lambda path, g, h: g + h,
}


def random_problem(seed):
    rng, graph = random.Random(seed), nx.DiGraph()
    names = rng.sample("SAbCdEG", 7)
    graph.add_nodes_from(names)
    for _ in range(16):
        graph.add_edge(*rng.sample(names, 2), weight=rng.randint(1, 2))
    h = {name: rng.randint(0, 1) * (name != "G") for name in names}
    return ai.GraphProblem(graph, "S", "G", h=h), h


def extensions(problem, path, g):
    edges = problem.graph[path[-1]].items()
    return [([*path, state], g + edge["weight"]) for state, edge in edges if state not in path]


def with_a_list(problem, key):
    waiting, expanded = [(["S"], 0)], []
    while waiting:
        waiting.remove(first := min(waiting, key=lambda entry: key(*entry)))
        if first[0][-1] == "G":
            return expanded, first[0]
        expanded.append(first[0][-1])
        waiting += extensions(problem, *first)
    return expanded, []


def run(search, problem, **options):
    trace = ai.trace(search, problem, **options)
    return trace.expanded, trace.result.path


@pytest.mark.parametrize(
    ("ties", "order"),
    [
        ("oldest", "SACB"),
        ("alphabetical", "SABC"),
        ("alphabetical_path", "SABC"),
        ("lowest_h", "SACB"),
        (lambda node: -node.depth, "SABC"),
        (lambda node: (-node.h, node.g), "SABC"),
        (lambda node: node.path[::-1], "SABC"),
        (lambda node: 0, "SACB"),
    ],
)
def test_each_rule_decides_a_tie_in_uniform_cost(ties, order):
    assert run(ai.uniform_cost, EXAM, ties=ties)[0] == list(order)


@pytest.mark.parametrize("ties", RULES)
@pytest.mark.parametrize("search", PRIORITIES)
def test_a_search_goes_as_a_sorted_list_of_paths_would(search, ties):
    for seed in range(25):
        problem, h = random_problem(seed)

        def key(path, g, h=h):
            return PRIORITIES[search](path, g, h[path[-1]]), RULES[ties](path, h)

        assert run(search, problem, ties=ties, repeats="path") == with_a_list(problem, key)


@pytest.mark.parametrize("ties", RULES)
def test_backtracking_tries_children_as_depth_first_does(ties):
    for seed in range(25):
        problem, options = random_problem(seed)[0], {"ties": ties, "repeats": "path"}
        assert run(ai.backtracking, problem, **options) == run(ai.depth_first, problem, **options)


@pytest.mark.parametrize(
    "search", [ai.rbfs, ai.ida_star, ai.branch_and_bound, ai.iterative_deepening, ai.beam]
)
def test_the_other_searches_obey_the_rule_too(search):
    exact = {"S": 2, "A": 1, "B": 1, "C": 1, "G": 0}
    problem = ai.graph("S>B 1, S>A 1, S>C 1, A>G 1, B>G 1, C>G 1", "S", "G", h=exact)
    rules = "oldest", "alphabetical", lambda node: node.state != "C"
    assert [search(problem, ties=ties).path[1] for ties in rules] == ["B", "A", "C"]


def test_bidirectional_obeys_the_rule_on_both_sides():
    problem = ai.graph("S-B 1, S-A 1, G-D 1, G-C 1, A-C 9, B-D 9", "S", "G")
    assert run(ai.bidirectional, problem, ties="alphabetical")[0] == list("SGAB")


def test_the_player_and_predict_name_the_rule():
    trace = ai.trace(ai.uniform_cost, EXAM, ties="alphabetical")
    [step] = [n for n, s in enumerate(trace.steps) if s.say(str).startswith("B is expanded")]
    assert trace.steps[step].say(str).endswith("a tie goes to the first name in the alphabet.")
    assert "It ties, but the first name in the alphabet goes first." in str(
        NextNode(trace).ask(step)
    )


def test_a_random_rule_is_shown_as_it_fell():
    star, rng = nx.star_graph(9), random.Random(1)
    star.add_edge(1, 10)
    trace = ai.trace(ai.breadth_first, ai.GraphProblem(star, 0, 10), ties=lambda _: rng.random())
    ranking = trace.steps[0].ranking
    nodes = [step.node for step in trace.steps if isinstance(step, Expand)]
    assert len(nodes) == 10
    assert sorted(nodes, key=ranking.key) == nodes


@pytest.mark.parametrize("value", [None, float("nan"), {1}])
def test_a_rule_that_gives_nothing_to_sort_by_is_named(value):
    with pytest.raises(ValueError, match=r"For 'S', the function given as ties= returned"):
        ai.uniform_cost(EXAM, ties=lambda node: value)


@pytest.mark.parametrize("rank", ["f", "h"])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_beam_keeps_the_best_of_each_level(rank, width):
    for seed in range(40):
        problem, h = random_problem(seed)
        level, expanded, found = [(["S"], 0)], [], []
        while level and not found:
            level.sort(key=lambda e: (h[e[0][-1]] + e[1] * (rank == "f"), e[0][-1].lower()))
            kept, level = level[:width], []
            for path, g in kept:
                if path[-1] == "G":
                    found = path
                    break
                expanded.append(path[-1])
                level += extensions(problem, path, g)
        options = {"width": width, "rank": rank, "repeats": "path", "ties": "alphabetical"}
        assert run(ai.beam, problem, **options) == (expanded, found)


def test_a_beam_says_which_value_lost_a_place():
    trace = ai.trace(ai.beam, EXAM, width=1, rank="h")
    assert any("its h, 1, wins no place" in step.say(str) for step in trace.steps)
    with pytest.raises(ValueError, match="Choose from 'f', 'h'"):
        ai.beam(EXAM, rank="g")
