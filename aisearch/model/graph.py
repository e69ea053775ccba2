"""Any NetworkX graph as a problem."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from numbers import Number
from typing import Any

import networkx as nx

from aisearch.model.heuristic import no_entry
from aisearch.model.moves import is_cost, no_cost
from aisearch.model.problem import Problem
from aisearch.model.states import Action, State
from aisearch.support.wording import brief, require_function, suggest

COST = re.compile(
    r"\b(cost[eo]?|weight|dist|distanc(e|ia)|length|km|kilomet(er|re)|met(er|re)|mile|time|min"
    r"|minute|hour|seconds|duration|price|fare|toll|peso|kosten|entfernung)s?\b"
)
ID = re.compile(
    r"road|route|street|highway|edge|link|flight|airline|bus|train|.*\b(type|class)|"
    r"(.*\b(id|no|nr|num|number|index|idx|key|code|ref)|(osm|edge|link|road|way|[fgu]|object)id|row|unnamed.*|)"
)
NO_COST = re.compile(
    r"\b(x|y|lat|lon|lng|latitude|longitude|(max)?speed|kph|mph|km h|lanes|capacity|year|line"
    r"|name|\w*colou?r|\w*width|alpha)\b"
)


class GraphProblem(Problem):
    """Find a way from `start` to `goal`, or to any of `goals`. An action is the neighbour moved to.

    `weight` names the edge attribute that holds the cost; a missing one is 1. `h` is a mapping
    or a function. A node may carry `pos=(x, y)` for pictures, and `dead=True`.
    """

    known_finite = True

    def __init__(
        self,
        graph: nx.Graph,
        start: State,
        goal: State = None,
        h: Mapping[State, float] | Callable[[State], float] | None = None,
        weight: str | None = "weight",
        *,
        goals: Iterable[State] | None = None,
    ) -> None:
        if not isinstance(graph, nx.Graph):
            raise TypeError(
                f"GraphProblem needs a NetworkX graph, not a {type(graph).__name__}. "
                "Make one with networkx.Graph(edges) or networkx.DiGraph(edges)."
            )
        if (goal is None) == (goals is None):
            raise ValueError("Give either goal= (one node) or goals= (a list of nodes).")
        if callable(weight):
            raise TypeError(
                "weight= is the name of an edge attribute, and cannot be a function. "
                "Store the costs with networkx.set_edge_attributes, and give their name."
            )
        if isinstance(h, str):
            raise TypeError(f"For an attribute, pass h=networkx.get_node_attributes(graph, {h!r}).")
        if callable(h):
            require_function("h", h, "node")  # NetworkX's own heuristics take two
        self.graph, self.weight, self._h = graph, weight, h
        self.initial = self._node("start", start)
        ends = [goal] if goals is None else goals
        self.goals = [self._node("goal", end) for end in ends]
        self._check_costs()

    @property
    def goals(self) -> Collection[State]:
        """The goal nodes, in the order given."""
        return self._goals.keys()

    @goals.setter
    def goals(self, nodes: Collection[State]) -> None:
        self._goals = dict.fromkeys(nodes)

    def actions(self, state: State) -> list[State]:
        return list(self.graph.adj[state])

    def result(self, state: State, action: Action) -> State:
        return action

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def is_dead(self, state: State) -> bool:
        return bool(self.graph.nodes[state].get("dead", False))

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        edge = self.graph.adj[state][next_state]
        if self.graph.is_multigraph():
            return min(parallel.get(self.weight, 1) for parallel in edge.values())
        return edge.get(self.weight, 1)

    def h(self, state: State) -> float:
        if self._h is None:
            return 0
        if callable(self._h):
            return self._h(state)
        try:
            return self._h[state]
        except KeyError:
            raise no_entry(state) from None

    def predecessors(self, state: State) -> list[tuple[Action, State]]:
        incoming = self.graph.pred if self.graph.is_directed() else self.graph.adj
        return [(state, earlier) for earlier in incoming[state]]

    def position(self, state: State) -> tuple[float, float] | None:
        return self.graph.nodes[state].get("pos")

    def _node(self, role: str, node: State) -> State:
        if node not in self.graph:
            several = role == "goal" and isinstance(node, (list, set))
            hint = "For several, use goals=." if several else suggest(node, self.graph)
            raise ValueError(f"The {role} {brief(node)} is not in the graph. {hint}")
        return node

    def _check_costs(self) -> None:
        edges = [data for _, _, data in self.graph.edges(data=True)]
        named = self.weight not in ("weight", None, False)
        if named and edges and not any(self.weight in data for data in edges):
            hint = suggest(self.weight, dict.fromkeys(key for data in edges for key in data))
            raise ValueError(f"No edge has the attribute weight={self.weight!r}. {hint}")
        if self.weight == "weight" and (other := _other_cost(edges)):
            raise ValueError(
                f"An edge has {other!r} but no 'weight', so it would cost 1. "
                f"Pass weight={other!r}, or weight=None if every edge does cost 1."
            )
        for tail, head, data in self.graph.edges(data=True):
            if not is_cost(cost := data.get(self.weight, 1)):
                raise no_cost(f"The edge from {brief(tail)} to {brief(head)} costs", cost)


def _other_cost(edges: list[dict[Any, Any]]) -> Any:
    """The attribute that seems to hold the cost of the edges that have no `weight`, if any does."""
    bare = [data for data in edges if "weight" not in data]
    samples = {name: value for data in bare for name, value in data.items()}
    named = [name for name in samples if names_cost(name)]
    numeric = [
        name
        for name, value in samples.items()
        if isinstance(value, Number) and not isinstance(value, bool)
        if len(bare) == len(edges) and not is_never_cost(name)
    ]
    return next(iter(named + numeric), None)


@lru_cache(maxsize=1024)
def words(name: object) -> tuple[str, ...]:
    """The words in the name of a column or an attribute, such as `Length_KM` or `roadID`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", str(name))
    return tuple(re.findall(r"[^\W\d_]+|\d+", parted.casefold()))


@lru_cache(maxsize=1024)
def names_cost(name: object) -> bool:
    """Whether the name is one that people give to a cost."""
    said = " ".join(words(name))
    return bool(COST.search(said)) and not (ID.fullmatch(said) or "speed" in said or "km h" in said)


def is_never_cost(name: object) -> bool:
    """Whether the name is that of an id, or of a number that nobody adds up along a path."""
    said = " ".join(words(name))
    return not names_cost(name) and bool(ID.fullmatch(said) or NO_COST.search(said))
