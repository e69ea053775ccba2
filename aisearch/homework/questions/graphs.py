"""What the questions about a graph share."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import networkx as nx

from aisearch.homework.questions.answers import Names, Unsuitable, exact, headed
from aisearch.homework.questions.question import MOST_NODES, Question, require_small
from aisearch.homework.questions.seeded import StableRandom, consistent_h, road_map
from aisearch.model.graph import GraphProblem
from aisearch.model.heuristic import heuristic_of
from aisearch.model.moves import moves_of
from aisearch.model.problem import Problem
from aisearch.model.state_space import as_graph, first_states
from aisearch.model.states import State, looks


class GraphQuestion(Question):
    """A question about any problem that is small enough to write out as a graph.

    Its `task` may mention the {start}, the {goal} and the {name} of the algorithm.
    """

    about = Problem, "a graph or another search problem, such as ai.graph('S-A 1, A-G 2', 'S', 'G')"
    rule: str  # the kind's own, beside the one for edges
    needs_h = False
    columns: tuple[int, ...] = (1, 2, 3, 2, 1)  # how many nodes of a seeded map stand in each
    dearest = 9  # of its edges
    route: Sequence[State] = ()  # the path that the key's picture shows

    @classmethod
    def invent(cls, random: StableRandom) -> GraphProblem:
        graph = road_map(random, cls.columns, cls.dearest)
        return GraphProblem(graph, "S", "G", consistent_h(random, graph) if cls.needs_h else None)

    def solve(self) -> None:
        problem, moves = self.problem, moves_of(self.problem)
        is_typed = isinstance(problem, GraphProblem)  # then it may have nodes that none leads to
        states = problem.graph if is_typed else first_states(problem, MOST_NODES + 1)
        require_small(len(states), "states")
        self.moves = {
            state: [] if problem.is_dead(state) else list(moves(state))
            for state in dict.fromkeys([problem.initial, *states])
        }
        self.has_costs = any(cost != 1 for each in self.moves.values() for _, _, cost in each)
        self.names = Names({state: str(looks(problem, "label", state)) for state in self.moves})
        self.states = sorted(self.moves, key=self.names.sort_key)
        self.goals = list(filter(problem.is_goal, self.states))
        self.dead = list(filter(problem.is_dead, self.states))
        if not self.goals or problem.initial in self.goals:
            raise Unsuitable("Its start is a goal." if self.goals else "No state of it is a goal.")
        if self.needs_h and not self.h:
            raise Unsuitable("It needs a heuristic, and h is 0 everywhere. Give the problem an h.")
        self.start = self.names(problem.initial)
        self.goal = " or ".join(map(self.names, self.goals))
        name = self.title.removesuffix(" search") if "*" in self.title else self.title.lower()
        self.task = self.task.format(start=self.start, goal=self.goal, name=name)

    @cached_property
    def h(self) -> dict[State, float]:
        """Each state's estimate, or nothing if they are all 0."""
        h = heuristic_of(self.problem, self.switches.get("h"), only_orders=True)
        table = {state: h(state) for state in self.states}
        return table if any(table.values()) else {}

    def estimates(self) -> dict[State, float]:
        """Those that the question gives."""
        return self.h if self.needs_h else {}

    @cached_property
    def space(self) -> nx.DiGraph:
        edges: dict[State, dict[State, dict[str, Any]]] = {state: {} for state in self.moves}
        for state, moves in self.moves.items():
            for action, child, cost in moves:
                edge = edges[state].setdefault(child, {"action": action, "weight": cost})
                if edge["weight"] != cost:
                    ends = f"{self.names(state)} to {self.names(child)}"
                    raise Unsuitable(f"Two moves of different costs lead from {ends}. Keep one.")
        return as_graph(self.problem, edges, True)

    def edges(self) -> list[tuple[State, State, float, bool]]:
        """Each edge, and whether it goes both ways; if it does, it is listed once."""
        costs, place = nx.get_edge_attributes(self.space, "weight"), self.states.index
        return [
            (a, b, costs[a, b], is_mutual)
            for a, b in sorted(costs, key=lambda edge: tuple(map(place, edge)))
            if not (is_mutual := costs.get((b, a)) == costs[a, b]) or place(a) <= place(b)
        ]

    @cached_property
    def ways_to_goal(self) -> tuple[dict[State, float], dict[State, list[State]]]:
        """The cost of the cheapest path from each state that has one, and that path backward."""
        return nx.multi_source_dijkstra(self.space.reverse(copy=False), self.goals)

    def distance(self, state: State) -> float:
        return self.ways_to_goal[0].get(state, math.inf)

    def cost(self, path: Sequence[State]) -> float:
        return nx.path_weight(self.space, path, "weight")

    def rules(self) -> list[str]:
        return [self.edge_rule(), self.rule]

    def edge_rule(self) -> str:
        rule = "An edge with an arrow (>) goes one way, and any other goes both ways."
        if all(is_mutual for *_, is_mutual in self.edges()):
            rule = "Edges go both ways."
        if not self.has_costs:
            rule += " Each costs 1."
        return f"{rule} No move leads on from a dead state." if self.dead else rule

    def child_order(self, order: str = "given") -> str:
        """In words, the order in which each state's children come."""
        names, step = self.names, -1 if order == "reversed" else 1
        children = {s: [child for _, child, _ in self.moves[s][::step]] for s in self.states}
        pairs = [pair for each in children.values() for pair in pairwise(map(names.sort_key, each))]
        if order == "alphabetical" or all(a < b for a, b in pairs):
            return "alphabetical order"
        if all(a > b for a, b in pairs):
            return "reverse alphabetical order"
        lists = (f"from {names(s)}: {names.join(each)}" for s, each in children.items() if each[1:])
        return f"this order ({'; '.join(lists)})"

    def data(self) -> str:
        name, edges = self.names, []
        for a, b, cost, is_mutual in self.edges():
            edge = f"{name(a)}{'-' if is_mutual else '>'}{name(b)}"
            edges.append(f"{edge} {exact(cost)}" if self.has_costs else edge)
        h = [f"{name(state)} {exact(h)}" for state, h in self.estimates().items()]
        return headed({"Edges": edges, "h": h, "Dead": list(map(name, self.dead))})
