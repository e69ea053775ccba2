"""AND/OR graphs: a node is solved by any one of its alternatives, which needs all its members."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from aisearch.model.heuristic import checked
from aisearch.model.labels import Connector, Scale
from aisearch.model.moves import is_cost, leaving_unchanged, no_cost, result_of, unhashable
from aisearch.model.near_misses import refuse_near_misses
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, Drawable, State, in_fixed_order, is_hashable
from aisearch.support.numbers import as_given, plain
from aisearch.support.wording import brief, suggest

USUAL_LIMIT = 250_000  # nodes generated; a higher limit asks for more memory too
MOST_MEMBERS = 1_000_000  # in one alternative
NEAR_MISSES = {
    "h(self, node)": "heuristic heuristics heuristic_value",
    "cost(self, node, members)": "action_cost connector_cost edge_cost path_cost step_cost",
    "is_goal(self, node)": "goal_test is_primitive is_solved is_terminal",
}

Alternative = Iterable[State] | Mapping[State, float]
Alternatives = Iterable[Alternative] | Mapping[Any, Alternative]
Connectors = dict[State, list[Connector]]  # a graph written out; a node not expanded is absent


class AndOrGraph(Drawable):
    """`{"a": [["b"], ["c", "d"]]}` says: to solve a, solve b, or solve both c and d.

    Give a function of a node in place of the mapping, and the graph is generated on demand.
    A node's alternatives may be named: `{"by train": ["c", "d"]}`. `goals` lists the nodes that
    need no solving, or maps each to its cost, or is a function that tests one. `h` is a mapping
    or a function. An alternative costs the number of its members, or `cost(node, members)`; or
    write it as a mapping, which gives each edge its cost: `{"c": 1, "d": 2}`.
    """

    scale = Scale()  # what the labels mean
    owner: Drawable | None = None  # the game or problem whose states are the nodes
    usual_limit = USUAL_LIMIT

    def __init__(
        self,
        alternatives: Mapping[State, Alternatives] | Callable[[State], Alternatives],
        start: State,
        goals: Iterable[State] | Mapping[State, float] | Callable[[State], bool],
        h: Mapping[State, float] | Callable[[State], float] | None = None,
        cost: Callable[[State, tuple[State, ...]], float] | None = None,
    ) -> None:
        if not (callable(alternatives) or isinstance(alternatives, Mapping)):
            raise TypeError(
                "AndOrGraph needs a mapping such as {'a': [['b'], ['c', 'd']]}, or a function "
                f"that gives a node's alternatives, not a {type(alternatives).__name__}."
            )
        if not (h is None or callable(h) or isinstance(h, Mapping)):
            raise TypeError(f"h must be a mapping or a function of a node, not {brief(h)}.")
        if not (cost is None or callable(cost)):
            raise TypeError(f"cost must be a function of (node, members), not {brief(cost)}.")
        refuse_near_misses(self, NEAR_MISSES)
        self._h, self._cost, self._decimals = h, cost, set[Decimal]()
        self.has_own_cost = cost is not None or overrides(self, AndOrGraph, "cost")
        self.has_estimates = h is not None or overrides(self, AndOrGraph, "h")
        (self.start,) = listed([start], "start")
        self._is_goal = goals if callable(goals) else set(listed(goals, "goals")).__contains__
        self._goal_costs = {
            goal: self._amount(value, "The cost of the goal {}", goal)
            for goal, value in (goals.items() if isinstance(goals, Mapping) else ())
        }
        self._given_alternatives = alternatives
        self._typed_connectors: Connectors = {}
        self.typed_nodes: list[State] = []  # those of a mapping, whether or not they are reached
        if not callable(alternatives):
            self._read_mapping(alternatives)

    def alternatives(self, node: State) -> list[tuple[State, ...]]:
        """The ways to solve the node, each a tuple of members. A goal has none."""
        return [] if self.is_goal(node) else [way.members for way in self.make_connectors(node)]

    def is_goal(self, node: State) -> bool:
        """Whether the node is solved as it stands."""
        return bool(self._is_goal(node))

    def h(self, node: State) -> float:
        """An estimate of the cost of solving the node: 0 if none was given."""
        return self._h(node) if callable(self._h) else (self._h or {}).get(node, 0)

    def cost(self, node: State, members: tuple[State, ...]) -> float:
        """What an alternative costs, apart from solving its members."""
        if self._cost:
            return self._cost(node, members)
        costs = (c.weight for c in self.make_connectors(node) if c.members == tuple(members))
        return self.as_given(min(costs, default=len(members)))

    def connectors(self, node: State) -> Iterator[Connector]:
        """The alternatives with their names and costs, made one at a time, and checked."""
        if self.is_goal(node):
            return
        is_own = overrides(self, AndOrGraph, "alternatives")
        ways = self._parsed(node, self.alternatives(node)) if is_own else self.make_connectors(node)
        for way in ways:
            if self.has_own_cost or (is_own and not way.edge_costs):
                cost = self._amount(self.cost(node, way.members), "cost({}, {})", node, way.members)
                way = Connector(node, way.members, cost, way.name)
            yield way

    def make_connectors(self, node: State) -> Iterable[Connector]:
        """The connectors of a node that is no goal, as the graph's source gives them."""
        if callable(self._given_alternatives):
            return self._parsed(node, self._given_alternatives(node))
        return self._typed_connectors.get(node, ())

    def worth(self, goal: State) -> float:
        """The label of a goal."""
        return self._goal_costs.get(goal, 0)

    def estimate(self, node: State) -> float | None:
        """The label that a search first gives the node. None stands for an unsolvable one."""
        if self.is_goal(node):
            return self.worth(node)
        estimate = checked(self.h)(node)
        return None if estimate == math.inf else estimate

    def edge_data(self, connector: Connector, place: int) -> dict[str, Any]:
        """The attributes of an edge in a solution graph."""
        action = {} if connector.name is None else {"action": connector.name}
        costs = connector.edge_costs
        return action | ({"cost": self.as_given(costs[place])} if costs else {})

    def as_given(self, total: Any) -> Any:
        """A sum of this graph's costs, as the kind of number that they were given in."""
        return as_given(total, self._decimals)

    def _amount(self, cost: Any, source: str, *about: Any) -> float:
        if not is_cost(cost):
            raise no_cost(f"{_filled(source, about)} is", cost)
        if isinstance(cost, Decimal):
            self._decimals = {cost}
        return plain(cost)

    def _read_mapping(self, alternatives: Mapping[State, Alternatives]) -> None:
        typed = {node: list(self._parsed(node, ways)) for node, ways in alternatives.items()}
        members = (member for ways in typed.values() for way in ways for member in way.members)
        self._typed_connectors, self.typed_nodes = typed, list(dict.fromkeys([*typed, *members]))
        if self.start not in self.typed_nodes and not self._is_goal(self.start):
            hint = suggest(self.start, self.typed_nodes)
            raise ValueError(f"The start {brief(self.start)} is not in the graph. {hint}")

    def _parsed(self, node: State, ways: Alternatives) -> Iterator[Connector]:
        if isinstance(ways, Mapping):
            if ways and all(map(is_cost, ways.values())):
                raise TypeError(
                    f"Put each alternative of {brief(node)} in a list: [{brief(ways)}] needs all "
                    "those nodes, and a list of one mapping for each needs any one."
                )
            return (self._connector(node, way, name) for name, way in ways.items())
        if not is_listing(ways):
            raise TypeError(
                f"The alternatives of {brief(node)} must be a list of lists, [] if there are "
                f"none, not {brief(ways)}."
            )
        return (self._connector(node, way) for way in in_fixed_order(ways))

    def _connector(self, node: State, way: Alternative, name: Any = None) -> Connector:
        members = listed(way, "Each alternative of {}", node)
        if not isinstance(way, Mapping):
            return Connector(node, members, len(members), name)
        if self.has_own_cost:
            raise ValueError(
                f"An alternative of {brief(node)} gives its edges their costs, and so does "
                "`cost`. Keep one or the other."
            )
        source = "A cost in {}, an alternative of {},"
        costs = tuple(self._amount(cost, source, way, node) for cost in way.values())
        return Connector(node, members, sum(costs), name, costs)


def require_graph(graph: Any) -> None:
    """Refuse what is not an `AndOrGraph`."""
    if not isinstance(graph, AndOrGraph):
        raise TypeError(
            f"This needs an ai.AndOrGraph(alternatives, start, goals), but got a "
            f"{type(graph).__name__}. For a game use ai.strategy, for a problem ai.and_or_search."
        )


def outcomes_of(problem: Problem, state: State, action: Action) -> tuple[State, ...]:
    """The different states that the action may lead to, in an order that is the same every run."""
    if not overrides(problem, Problem, "results"):
        return (result_of(problem, state, action),)
    given = leaving_unchanged(problem, "results", state, action)
    source = "`" + type(problem).__name__ + ".results({}, {})`"
    if is_listing(given) and (outcomes := listed(given, source, state, action)):
        return tuple(dict.fromkeys(outcomes))
    asked = _filled(source, (state, action))
    raise ValueError(f"{asked} returned {brief(given)}. Return a list of one or more states.")


def is_listing(things: Any) -> bool:
    """Whether this is several things, as a string is not."""
    return isinstance(things, Iterable) and not isinstance(things, str)


def listed(nodes: Any, role: str, *about: Any) -> tuple[State, ...]:
    """Nodes that an author gave, checked, and in an order that is the same in every run."""
    if not is_listing(nodes):
        raise TypeError(
            f"{_filled(role, about)} must be a list of nodes, such as ['b'] or ['c', 'd'], "
            f"not {brief(nodes)}."
        )
    given = tuple(islice(in_fixed_order(nodes), MOST_MEMBERS + 1))
    if len(given) > MOST_MEMBERS:
        raise ValueError(f"{_filled(role, about)} may list at most {MOST_MEMBERS:,} nodes.")
    for node in given:
        if not is_hashable(node):
            raise unhashable(f"{_filled(role, about)} has", node, "use")
    return given


def _filled(template: str, about: tuple[Any, ...]) -> str:
    """Where a fault lies. It is written only for an error, since naming a large node is slow."""
    return template.format(*map(brief, about))
