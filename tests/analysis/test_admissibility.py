"""Whether a heuristic is admissible and consistent, against the definitions."""

import math

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch.analysis.admissibility import measure_heuristic
from tests.graphs import graph_problems, live_graph


@given(graph_problems(), st.data())
def test_the_audit_agrees_with_the_definitions(problem, data):
    graph = live_graph(problem)
    graph = graph.subgraph({problem.initial} | nx.descendants(graph, problem.initial))
    h = {state: data.draw(st.sampled_from([0, 0, 0, 1, 2, 5, math.inf])) for state in problem.graph}
    goals = [goal for goal in problem.goals if goal in graph]
    lengths = dict(nx.all_pairs_dijkstra_path_length(graph))
    truth = {s: min([math.inf] + [lengths[s].get(g, math.inf) for g in goals]) for s in graph}
    verdict = measure_heuristic(problem, h)
    assert verdict.distance == truth
    assert verdict.admissible == all(h[state] <= truth[state] for state in graph)
    gentle = all(h[a] <= cost + h[b] for a, b, cost in graph.edges(data="weight"))
    assert verdict.consistent == (gentle and not any(h[goal] for goal in goals))
    if not verdict.admissible:
        found = verdict.counterexample
        assert h[found.state] > sum(found.costs) == truth[found.state]
        assert nx.is_path(graph, found.path)
        assert found.path[-1] in goals


def test_the_counterexample_is_a_smallest_one():
    problem = ai.graph("S>A 1, A>B 1, B>G 1", "S", "G", h={"S": 9, "A": 9, "B": 1, "G": 0})
    assert measure_heuristic(problem).counterexample.path == ["A", "B", "G"]


def test_admissible_is_not_consistent():
    problem = ai.graph("S>A 1, S>C 4, A>C 1, C>G 5", "S", "G", h={"S": 0, "A": 5, "C": 0, "G": 0})
    verdict = measure_heuristic(ai.state_space(problem))
    assert (verdict.admissible, verdict.consistent, verdict.dominates) == (True, False, None)
    assert verdict.counterexample.path == ["A", "C"]
    assert "h(A) = 5 and h(C) = 0" in str(verdict)
