"""What only the whole map can tell about an online search."""

import math

import networkx as nx
import pytest
from hypothesis import given

import aisearch as ai
from aisearch.problems import Corridor
from tests.graphs import graph_problems, live_graph
from tests.search.test_online import line


@given(graph_problems())
def test_the_trap_is_every_state_with_no_path_to_a_goal(problem):
    graph = live_graph(problem)
    reachable = {problem.initial} | nx.descendants(graph, problem.initial)
    trap = {s for s in reachable if not any(nx.has_path(graph, s, g) for g in problem.goals)}
    safety = ai.safely_explorable(problem)
    assert (set(safety.trap), bool(safety)) == (trap, not trap)
    assert repr(safety).startswith("Not" if trap else "Safely")


def test_the_competitive_ratio():
    assert ai.competitive_ratio(ai.lrta_star(Corridor())) == 18 / 4
    assert ai.competitive_ratio(ai.online_hill_climbing(Corridor())) == math.inf
    with pytest.raises(ValueError, match="no cheapest path"):
        ai.competitive_ratio(ai.online_dfs(line("SAB", "S", "G")))
