"""Small graphs to test a path search or an agent on: making them, and making them smaller."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import pairwise, permutations
from string import ascii_lowercase
from typing import Any

import networkx as nx

from aisearch.homework.checking.attempt import Attempt, SwappedArguments
from aisearch.model.graph import GraphProblem
from aisearch.model.states import Action, State
from aisearch.support.wording import brief

LETTERS = "ABCDEFHJK"  # some come after G, so that the goal is not always the last child
Edges = dict[tuple[str, str], int]


class Disguise(Enum):
    """A way in which a problem may differ from a graph of letters, and the mistake it shows."""

    NUMBERS = "it relies on a state being text, or being true. A state may be the number 0."
    OBJECTS = "it relies on states being text, or having an order."
    ACTIONS = "it takes an action for the state that it leads to. Only result() can say that."


@dataclass(frozen=True)
class Map:
    """One-way edges with their costs. The start is S, and children come in alphabetical order."""

    edges: Edges
    goals: str = "G"
    h: dict[str, int] = field(default_factory=dict)
    disguise: Disguise | None = None
    unit: float = 1  # of the costs and of h
    depth: int | None = None  # the limit, for a search that takes one

    @property
    def nodes(self) -> list[str]:
        others = {*self.goals, *(node for edge in self.edges for node in edge)} - {"S"}
        return ["S", *sorted(others)]

    @property
    def is_tree(self) -> bool:
        heads = [head for _, head in self.edges]
        return len({"S", *heads}) == len(heads) + 1

    @property
    def is_solvable(self) -> bool:
        """Once the map is trimmed."""
        return any(node in self.goals for node in ["S", *(head for _, head in self.edges)])

    def size(self) -> tuple[Any, ...]:
        """Lower for a simpler map."""
        shape = len(self.nodes), len(self.edges), len(self.goals)
        oddities = bool(self.disguise), self.unit != 1, self.depth or 0
        numbers = sum(self.edges.values()), sum(self.h.values())
        return shape, oddities, numbers, self.goals[0] != "G", self.nodes

    def pitfalls(self) -> Iterator[str]:
        """The mistake behind each oddity that a counterexample could not do without."""
        if self.unit < 1:
            yield "it rounds costs or h, or counts on their being whole numbers. They need not be."
        if self.unit > 1:
            yield "a fixed number stands for infinity, and a cost can be more. Use math.inf."
        if self.disguise:
            yield self.disguise.value
        if "S" in self.goals:
            yield "it overlooks that the start may itself be a goal, with a path of one state."

    def problem(self, salt: int = 0) -> "MapProblem":
        """The map as a problem."""
        state = {node: self._state(node, salt) for node in self.nodes}
        graph = nx.DiGraph()
        graph.add_nodes_from(state.values())
        for (tail, head), cost in sorted(self.edges.items()):
            graph.add_edge(state[tail], state[head], weight=cost * self.unit)
        h = {state[node]: self.h.get(node, 0) * self.unit for node in state}
        kind = NamedActions if self.disguise is Disguise.ACTIONS else MapProblem
        problem = kind(graph, state["S"], h=h, goals=[state[goal] for goal in self.goals])
        problem.depth_limit = self.depth
        return problem

    def describe(self) -> str:
        """The edges as `ai.graph` takes them, and the rest in words."""
        name = {node: self._state(node) for node in self.nodes}
        costs, edges = set(self.edges.values()) - {1 / self.unit}, []
        for (tail, head), cost in sorted(self.edges.items(), key=lambda e: (e[0][0] != "S", e)):
            two_way = tail != head and self.edges.get((head, tail)) == cost
            if not two_way or self.nodes.index(tail) < self.nodes.index(head):
                link = f"{name[tail]}{'-' if two_way else '>'}{name[head]}"
                edges.append(f"{link} {cost * self.unit:g}" if costs else link)
        goals = " or ".join(str(name[goal]) for goal in self.goals)
        parts = [", ".join(edges) or "no edges", f"from {name['S']} to {goals}"]
        if any(self.h.values()):
            estimates = (f"{name[node]} {self.h.get(node, 0) * self.unit:g}" for node in name)
            parts.append(f"h: {', '.join(estimates)}")
        if self.depth is not None:
            parts.append(f"depth limit {self.depth}")
        if self.disguise is Disguise.ACTIONS:
            parts.append("an action is a phrase such as 'to G'")
        return "; ".join(parts) + "."

    def trimmed(self) -> "Map":
        """Without the part that cannot be reached, and with h = 0 at the goals."""
        reached = ["S"]
        for node in reached:
            reached += [head for tail, head in self.edges if tail == node and head not in reached]
        edges = {edge: cost for edge, cost in self.edges.items() if edge[0] in reached}
        h = {node: self.h.get(node, 0) for node in reached if node not in self.goals}
        return replace(self, edges=edges, h=h)

    def lowered(self, *, consistent: bool) -> "Map":
        """With h brought down until it is admissible, or even consistent."""
        bound = {node: 0 if node in self.goals else 99 for node in self.nodes}
        bound |= self.h if consistent else {}
        for _ in bound:
            for (tail, head), cost in self.edges.items():
                bound[tail] = min(bound[tail], cost + bound[head])
        return replace(self, h={node: min(h, bound[node]) for node, h in self.h.items()})

    def simpler(self, *, two_way: bool = False) -> Iterator["Map"]:
        """Maps with one thing changed. With `two_way`, an edge and its opposite change together."""
        return (other.trimmed() for other in self._changed(two_way))

    def _changed(self, two_way: bool) -> Iterator["Map"]:
        yield replace(self, disguise=None)
        yield replace(self, unit=1)
        for goal in self.goals:
            yield replace(self, goals=goal)
        for node in self.nodes[1:]:
            yield replace(self, edges={e: c for e, c in self.edges.items() if node not in e})
        for tail, head in self.edges:
            if head != "S":
                yield (merged := self._renamed({head: tail}))
                yield replace(merged, depth=self.depth and self.depth - 1)
        yield replace(self, depth=self.depth and self.depth - 1)
        pairs = [{edge, edge[::-1]} if two_way else {edge} for edge in self.edges]
        for pair in pairs:
            yield replace(self, edges={e: c for e, c in self.edges.items() if e not in pair})
        yield replace(self, h={})
        yield replace(self, edges=dict.fromkeys(self.edges, 1))
        for pair, cost in zip(pairs, self.edges.values()):
            for less in range(1, min(cost, 10)):
                yield replace(self, edges=self.edges | dict.fromkeys(pair, less))
        for node, h in self.h.items():
            for less in range(min(h, 20)):
                yield replace(self, h=self.h | {node: less})
        others = [node for node in self.nodes[1:] if node != self.goals[0]]
        yield self._renamed(dict(zip(others, LETTERS)) | {self.goals[0]: "G", "S": "S"})

    def _renamed(self, names: dict[str, str]) -> "Map":
        """Two nodes that get one name are merged."""
        new: Callable[[str], str] = lambda node: names.get(node, node)
        edges = {
            (new(tail), new(head)): cost
            for (tail, head), cost in self.edges.items()
            if tail == head or new(tail) != new(head)
        }
        goals = "".join(dict.fromkeys(map(new, self.goals)))
        h = {new(node): h for node, h in self.h.items()}
        return replace(self, edges=edges, goals=goals, h=h)

    def _state(self, node: str, salt: int = 0) -> State:
        if self.disguise is Disguise.NUMBERS:
            return self.nodes.index(node) + 100 * salt
        name = f"{node}{salt or ''}"
        return Unordered(name) if self.disguise is Disguise.OBJECTS else name


Run = Attempt[Map]


class Line(Map):
    """So many moves in a row, for a search that gives up at a fixed depth."""

    @classmethod
    def of(cls, moves: int) -> "Line":
        return cls(unit_edges(["S", *map(str, range(1, moves)), "G"]))

    def describe(self) -> str:
        return f"one line of {len(self.edges)} moves, S>1, 1>2, …; from S to G."

    def pitfalls(self) -> Iterator[str]:
        yield f"it gives up at a fixed depth or count: it solves {len(self.edges) - 1} moves."

    def simpler(self, *, two_way: bool = False) -> Iterator[Map]:
        moves = len(self.edges)
        return (Line.of(moves - (moves >> n)) for n in range(1, moves.bit_length()))


@dataclass(frozen=True)
class Unordered:
    """A state that cannot be compared with `<`."""

    name: str

    def __repr__(self) -> str:
        return self.name


class MapProblem(GraphProblem):
    """A graph that refuses a move that it does not have, where a `GraphProblem` would make it."""

    depth_limit: int | None = None

    def value(self, state: State) -> float:
        return -self.h(state)

    def flaw(self, path: list[Any]) -> str:
        """Why these states are not a path from the start to a goal, or ""."""
        for state in path:
            if state not in self.graph:
                return f"{brief(state)} is not a state"
        if path[:1] != [self.initial]:
            return f"a path begins at the start, {self.initial}"
        for tail, head in pairwise(path):
            if not self.graph.has_edge(tail, head):
                return f"no action leads from {tail} to {head}"
        return "" if self.is_goal(path[-1]) else "a path ends at a goal"

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        if action != next_state or not self.graph.has_edge(state, next_state):
            self._refuse_swaps("action_cost(state, action, next_state)", state, action, next_state)
        return super().action_cost(state, action, next_state)

    def _refuse_swaps(self, signature: str, *given: Any) -> None:
        def fits(state: State, action: Action, *next_state: State) -> bool:
            moves = zip(self.actions(state), self.graph.adj[state]) if state in self.graph else ()
            return any(move[: len(given) - 1] == (action, *next_state) for move in moves)

        if not fits(*given) and any(fits(*other) for other in permutations(given)):
            raise SwappedArguments(signature, given)

    def result(self, state: State, action: Action) -> State:
        if state not in self.graph or action not in (actions := self.actions(state)):
            if action == self.initial:  # later on, it may be a wrong state
                self._refuse_swaps("result(state, action)", state, action)
            if state not in self.graph:
                raise ValueError(f"result() needs a state first, and {brief(state)} is not one.")
            raise ValueError(f"{brief(action)} is not one of the actions of {state}, {actions}.")
        return list(self.graph.adj[state])[actions.index(action)]


class NamedActions(MapProblem):
    """A graph in which an action is not the state that it leads to, as in most problems."""

    def actions(self, state: State) -> list[Action]:
        return [f"to {neighbour}" for neighbour in super().actions(state)]


def unit_edges(*walks: Sequence[str]) -> Edges:
    """The edges along these walks, at a cost of 1 each."""
    return {edge: 1 for walk in walks for edge in pairwise(walk)}


def bushy_tree(chance: random.Random) -> Map:
    """A tree with so many choices before the goal that no two priorities give the same order."""
    nodes = ["S", *chance.sample(ascii_lowercase, 17)]
    edges = {(chance.choice(nodes[:i]), nodes[i]): chance.randint(1, 6) for i in range(1, 18)}
    h = {node: chance.randint(0, 15) for node in nodes}
    return Map(edges | {(nodes[-1], "G"): 20}, "G", h)


def random_map(chance: random.Random, size: int, shape: str) -> Map:
    """A "tree", a graph with extra "one-way" edges, or a "two-way" one. Some have two goals."""
    nodes = ["S", *chance.sample(LETTERS, size - 1)]
    nodes[chance.randrange(size // 2, size)] = "G"
    dearest, reach = chance.choice([2, 5, 9]), chance.choice([2, 3, size])
    links = [(chance.choice(nodes[max(0, i - reach) : i]), nodes[i]) for i in range(1, size)]
    for _ in range({"tree": 0, "one-way": size - 1, "two-way": size // 2}[shape]):
        links.append((chance.choice(nodes), chance.choice(nodes)))
    edges: Edges = {}
    for tail, head in links:
        if shape != "two-way" or tail != head:
            edges[tail, head] = chance.randint(1, dearest)
            if shape == "two-way":
                edges[head, tail] = edges[tail, head]
    second = chance.choice(nodes[2:])
    goals = "G" + second if chance.random() < 0.2 and second != "G" else "G"
    return Map(edges, goals, {node: chance.randint(0, 2 * dearest) for node in nodes}).trimmed()
