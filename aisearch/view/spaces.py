"""A state space as a graph to draw, and as a diagram."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import networkx as nx

from aisearch.model.game import Game
from aisearch.model.graph import GraphProblem
from aisearch.model.problem import Problem
from aisearch.model.state_space import Edges, as_graph, first_states, merge_edge, problem_of
from aisearch.model.states import Action, Drawable, State, looks, written
from aisearch.support.wording import count, number
from aisearch.view.drawing.arrangement import Edge, Pair
from aisearch.view.drawing.diagram import Diagram
from aisearch.view.drawing.glyphs import glyph_of
from aisearch.view.drawing.shapes import Point, Size

MOST_STATES, MOST_EDGES = 400, 2000  # beyond these a diagram of the whole says nothing
MOST_UNREACHABLE = 40  # states drawn, or else as many as can be reached


def is_drawable(space: nx.DiGraph) -> bool:
    """Whether the space is whole, and small enough for a diagram."""
    is_small = len(space) <= MOST_STATES and space.number_of_edges() <= MOST_EDGES
    return is_small and space.graph.get("complete", True)


def space_to_draw(problem: Any, limit: int) -> tuple[nx.DiGraph, str]:
    """The first states, with a graph's nodes that the start does not lead to; and a remark."""
    space = first_states(problem, limit)
    if not (isinstance(problem, GraphProblem) and space.graph["complete"]):
        return space, ""
    others = [node for node in problem.graph if node not in space]
    remark = f"The start does not lead to {count(len(others), 'state')}"
    if len(others) > max(MOST_UNREACHABLE, len(space)):
        return space, f"{remark}, which are not drawn. {parallel_remark(problem.graph)}"
    for state in others:
        space.add_node(state, goal=problem.is_goal(state), dead=problem.is_dead(state))
    for tail in others:
        for head in () if problem.is_dead(tail) else problem.graph.adj[tail]:
            space.add_edge(tail, head, action=head, weight=problem.action_cost(tail, head, head))
    return space, (f"{remark}. " if others else "") + parallel_remark(problem.graph)


def part_of_space(
    problem: Problem, states: Iterable[State], moves: Iterable[tuple[State, Action, State]]
) -> nx.DiGraph:
    """These states, and those of the moves that lead to one of them."""
    edges: Edges = {state: {} for state in states}
    for tail, action, head in moves:
        if head in edges:
            cost = problem.action_cost(tail, action, head)
            edge = edges[tail].setdefault(head, {"action": action, "weight": cost})
            merge_edge(edge, action, cost)
    space = as_graph(problem, {problem.initial: {}} | edges, complete=False)
    space.remove_nodes_from({problem.initial} - edges.keys())
    return space


def parallel_remark(graph: nx.Graph) -> str:
    has_parallels = graph.is_multigraph() and len(set(graph.edges())) < graph.number_of_edges()
    return "Of parallel edges, the cheapest is drawn." if has_parallels else ""


def space_diagram(
    space: nx.DiGraph,
    size: Size,
    notes: Mapping[State, str] = {},
    labelled: Collection[Pair] | None = None,
) -> Diagram:
    """Each state drawn as itself. `notes` keeps room for a line under some of them.

    Every edge has its label, unless only some are to be `labelled`.
    """
    problem = problem_of(space) or Drawable()
    glyphs = {}
    for state, marks in space.nodes.items():
        start, goal, dead = (bool(marks.get(name)) for name in ("initial", "goal", "dead"))
        note = notes.get(state, "")
        glyphs[state] = glyph_of(problem, state)._replace(
            start=start, goal=goal, dead=dead, note=note
        )
    places, edges = positions(space), _edges(space, problem)
    if labelled is not None:
        keeps = lambda e: e[:2] in labelled or (not e.arrow and (e.head, e.tail) in labelled)
        edges = [edge if keeps(edge) else edge._replace(label="") for edge in edges]
    root = next(iter(space))
    is_tree = not places and space.is_directed() and nx.is_arborescence(space)
    if is_tree and space.in_degree(root) == 0:
        glyphs = {state: glyphs[state] for state in nx.bfs_tree(space, root)}
        if nx.dag_longest_path_length(space, weight=None) < 40:  # a deeper one winds over the page
            return Diagram(glyphs, edges, size, tree=True, may_shorten=True)
    is_map = bool(places) and len(edges) <= 2 * len(glyphs)
    return Diagram(glyphs, edges, size, positions=places, may_shorten=True, is_map=is_map)


def edge_words(space: nx.DiGraph) -> str:
    """What the labels of its edges are."""
    has_actions = any("action" in data for *_, data in space.edges(data=True))
    return "actions" if has_actions and not isinstance(problem_of(space), GraphProblem) else "costs"


def has_positions(problem: Problem | Game) -> bool:
    return _is_point(looks(problem, "position", problem.initial))


def positions(space: nx.Graph, owner: Drawable | None = None) -> dict[State, Point] | None:
    """Where the states lie, if every one of them says."""
    problem = owner or problem_of(space) or Drawable()
    places = {
        s: marks.get("pos", looks(problem, "position", s)) for s, marks in space.nodes.items()
    }
    return places if all(map(_is_point, places.values())) else None


def marked(space: nx.Graph, mark: str) -> list[State]:
    """The states that are "initial", a "goal" or "dead"."""
    return [state for state, has_it in space.nodes(data=mark) if has_it]


def _is_point(place: Any) -> bool:
    try:
        return len(place) == 2 and all(map(math.isfinite, place))
    except TypeError:
        return False


def _edges(space: nx.DiGraph, problem: Drawable) -> list[Edge]:
    """Edges labelled by action and cost. Two opposite edges that read the same become one."""
    costed = any(cost != 1 for _, _, cost in space.edges(data="weight", default=1))
    labels = {}
    for tail, head, data in space.edges(data=True):
        if space.is_multigraph():
            data = min(space[tail][head].values(), key=lambda edge: edge.get("weight", 1))
        # In a graph the action only repeats the name of the neighbour.
        has_action = "action" in data and not (data["action"] == head and hasattr(problem, "graph"))
        parts = [written(data["action"])] if has_action else []
        labels[tail, head] = ": ".join([*parts, number(data.get("weight", 1))] if costed else parts)
    edges: dict[tuple[State, State], Edge] = {}
    for (tail, head), label in labels.items():
        both_ways = not space.is_directed() or (tail != head and labels.get((head, tail)) == label)
        if not (both_ways and (head, tail) in edges):
            edges[tail, head] = Edge(tail, head, label, arrow=not both_ways)
    return list(edges.values())
