"""A problem's whole state space, as a NetworkX graph."""

import pickle
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Self

import networkx as nx

from aisearch.model.game import Game
from aisearch.model.moves import Move, Moves, actions_of, cost_of, moves_of, require, result_of
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, SavedAsText, State, in_fixed_order
from aisearch.support.memory import MEMORY_LIMIT, seldom_collecting, size_of
from aisearch.support.progress import progress
from aisearch.support.wording import require_whole

LIMIT = 250_000  # states: room for the 8-puzzle's 181,440
LARGEST_STATE = 1_000_000  # bytes, unless the start is nearly as large
Key = Callable[[State], Hashable]
Edges = dict[State, dict[State, dict[str, Any]]]


class TupleAction(tuple[Any, ...], metaclass=SavedAsText):
    """An action that is a tuple, as an edge carries it."""

    __slots__ = ()


class Actions(TupleAction):
    """Several actions that join the same two states."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class _ProblemKey(str):
    """The key "problem" among a space's attributes, which carries the problem itself.

    The value is only its name, since NetworkX copies every value and its writers refuse objects.
    """

    problem: Problem | Game

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.dumps(self.problem)
        except (pickle.PicklingError, AttributeError, TypeError):  # it holds a lambda, say
            return str, ("problem",)
        return _ProblemKey, ("problem",), vars(self)


class _Memory:
    """An estimate of the bytes in the states found. Measuring is slow, so most are skipped."""

    def __init__(self, start: State) -> None:
        self.largest = max(LARGEST_STATE, 100 * size_of(start))
        self.used, self.gap, self.next_count = 0, 1, 1

    def is_full(self, state: State, parent: State, count: int) -> bool:
        size = size_of(state, parent)
        self.used += size * self.gap
        self.gap = 1 if count < 500 or self.used > 5000 * count else 31
        self.next_count = count + self.gap
        return size > self.largest or self.used > MEMORY_LIMIT


def problem_of(space: nx.Graph) -> Any:
    """The problem or game of a state space, or of a copy or a part of one; otherwise `None`."""
    return next((key.problem for key in space.graph if isinstance(key, _ProblemKey)), None)


def state_space(problem: Problem | Game, key: Key | None = None, limit: int = LIMIT) -> nx.DiGraph:
    """Every state that can be reached, in breadth-first order, and every move between them.

    Nodes carry `initial`, `goal` and `dead`, and a game's also `terminal`; edges carry `action`
    and `weight`. Goals are expanded, dead states are not. States with the same `key` merge into
    the first one found. More than `limit` states is an error.
    """
    require_whole("limit", limit, least=1)
    edges, complete = _survey(problem, key, limit)
    if not complete and len(edges) < limit:
        raise ValueError(
            f"The states of {type(problem).__name__} are too large to hold more than "
            f"{len(edges):,}, and may grow without end. Bound their size with `is_dead`."
        )
    if not complete:
        raise ValueError(
            f"{type(problem).__name__} has more states than the limit of {limit:,}, and may have "
            "infinitely many. Bound it with `is_dead`, choose a smaller problem, or raise limit=."
        )
    return as_graph(problem, edges, complete)


def first_states(problem: Problem | Game, limit: int) -> nx.DiGraph:
    """The `limit` states nearest the start, or as many as memory holds.

    `graph["complete"]` says whether that is all.
    """
    return as_graph(problem, *_survey(problem, None, limit))


@seldom_collecting()
def _survey(problem: Problem | Game, key: Key | None, limit: int) -> tuple[Edges, bool]:
    require(problem, Problem, Game)
    moves = _all_moves(problem)
    is_end = problem.is_terminal if isinstance(problem, Game) else problem.is_dead
    edges: Edges = {problem.initial: {}}
    first = {key(problem.initial) if key else problem.initial: problem.initial}
    queue, memory = [problem.initial], _Memory(problem.initial)
    with progress("State space", "states") as report:
        for done, state in enumerate(queue):
            if done % 4096 == 0:
                report(done)
            if is_end(state):
                continue
            out, twins = edges[state], list[Move]()
            for action, found, cost in moves(state):
                known = len(first)
                found = first.setdefault(key(found) if key else found, found)
                if len(first) > known:
                    is_due = known == memory.next_count and limit <= LIMIT
                    if known == limit or (is_due and memory.is_full(found, state, known)):
                        return edges, False
                    edges[found] = {}
                    queue.append(found)
                if found in out:
                    twins.append((action, found, cost))
                else:
                    out[found] = {"action": action, "weight": cost}
            for action, found, cost in twins:  # only now that the actions have come to an end
                merge_edge(out[found], action, cost)
    return edges, True


def _all_moves(problem: Problem | Game) -> Moves:
    """Moves in the widest sense: a game's too, and each outcome of an uncertain action."""
    if isinstance(problem, Game):
        return lambda s: [(a, result_of(problem, s, a), 1) for a in actions_of(problem, s)]
    if not overrides(problem, Problem, "results"):
        return moves_of(problem)

    def outcomes(state: State) -> Iterator[Move]:
        for action in actions_of(problem, state):
            for outcome in in_fixed_order(problem.results(state, action)):
                yield action, outcome, cost_of(problem, state, action, outcome)

    return outcomes


def merge_edge(edge: dict[str, Any], action: Action, cost: float) -> None:
    """Let an edge stand for one more action, at the lower of the costs."""
    names = edge["action"] if isinstance(edge["action"], Actions) else (edge["action"],)
    if action not in names:
        edge["action"] = Actions((*names, action))
    edge["weight"] = min(edge["weight"], cost)


@seldom_collecting()
def as_graph(problem: Problem | Game, edges: Edges, complete: bool) -> nx.DiGraph:
    """The states and edges as a graph that knows its problem, with each state's marks."""
    if None in edges:
        raise ValueError(
            f"{type(problem).__name__} has the state None, which no graph can hold. "
            "Does `result` lack a `return`?"
        )
    space, key = nx.DiGraph(complete=complete), _ProblemKey("problem")
    key.problem = problem
    space.graph[key] = type(problem).__name__
    space.add_nodes_from(edges, initial=False, goal=False, dead=False)
    space.nodes[problem.initial]["initial"] = True
    optimising = isinstance(problem, Problem) and overrides(problem, Problem, "value")
    has_goal = not optimising or overrides(problem, Problem, "is_goal")
    for state, marks in space.nodes(data=True):
        if isinstance(problem, Game):
            marks["terminal"] = problem.is_terminal(state)
        else:
            marks["goal"] = has_goal and bool(problem.is_goal(state))
            marks["dead"] = bool(problem.is_dead(state))
    for out in edges.values():
        for edge in out.values():
            if type(edge["action"]) is tuple:
                edge["action"] = TupleAction(edge["action"])
    space.add_edges_from((s, t, edge) for s, out in edges.items() for t, edge in out.items())
    return space
