"""Which orders of expansion a correct search can take.

Only a state's first expansion is checked. To ask about it again proves nothing: the function may
be adding up the cost of a path.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

import networkx as nx

from aisearch.homework.checking.maps import Run
from aisearch.model.graph import GraphProblem
from aisearch.model.states import State

Path = list[State]
Priority = Callable[[GraphProblem, Path], float]


def depth(problem: GraphProblem, path: Path) -> float:
    return len(path) - 1


def g(problem: GraphProblem, path: Path) -> float:
    return sum(problem.graph.adj[tail][head]["weight"] for tail, head in pairwise(path))


def h(problem: GraphProblem, path: Path) -> float:
    return problem.h(path[-1])


def f(problem: GraphProblem, path: Path) -> float:
    return g(problem, path) + h(problem, path)


def deepest(problem: GraphProblem, path: Path) -> float:
    """Depth-first search is best-first search with this priority."""
    return -len(path)


class Order(NamedTuple):
    """States in the order of their first expansion."""

    states: list[State]
    unseen: Collection[State] = ()  # states whose expansion would leave no sign


class OutOfTurn(NamedTuple):
    """A `state` that was expanded too soon, after those `before` it."""

    before: list[State]
    state: State
    due: list[State]  # those that might have come next
    frontier: dict[State, float]


def children(run: Run, states: list[State]) -> set[State]:
    return {child for state in states for child in run.problem.graph.adj[state]}


def readings(run: Run) -> list[Order]:
    """The orders that the calls may stand for, the plainest first.

    A state counts as expanded when its actions are asked for. But a function may ask for them as
    it makes a node, and use them later; it may even work out their results that early.
    """
    graph = run.problem.graph
    expanded, used, tested = (
        [state for state in dict.fromkeys(run.seen.asked(method)) if state in graph]
        for method in ("actions", "result", "is_goal")
    )
    orders = [Order(expanded), Order(used, [state for state in graph if not graph.adj[state]])]
    near = {run.problem.initial, *children(run, tested)}
    return [*orders, Order(tested)] if near.issuperset(expanded) else orders


def out_of_turn(
    priority: Priority, run: Run, early: bool = True, improves: bool = True, stops: bool = True
) -> OutOfTurn | None:
    """The first state that was not the best on the frontier, unless some reading has none.

    An `early` search may ask for actions ahead of time. One that `improves` moves a waiting state
    up on finding a better path to it. One that `stops` expands nothing worse than a goal.
    """
    # Depth-first search may mark a state as it is expanded, or as it is generated.
    ways = [True, False] if priority is deepest else [improves]
    orders = [order for order in readings(run) if early or not order.unseen]
    wrongs = []
    for order, way in product(orders, ways):
        if not (wrong := _follow(order, run.problem, priority, way, stops)):
            return None
        wrongs.append(wrong)
    return max(wrongs[: len(ways)], key=lambda wrong: len(wrong.before))  # by the plainest reading


def _follow(
    order: Order, problem: GraphProblem, priority: Priority, improves: bool, stops: bool
) -> OutOfTurn | None:
    """Best-first search, with each state taken from the order and not from the frontier."""
    goals, unseen = set(problem.goals), set(order.unseen)
    may_wait = unseen - goals if stops else unseen | goals
    paths = {problem.initial: [problem.initial]}
    frontier = {problem.initial: priority(problem, [problem.initial])}
    for turn, state in enumerate(order.states):
        before, rivals = order.states[:turn], [each for each in frontier if each not in may_wait]
        best = min((frontier[rival] for rival in rivals), default=math.inf)
        is_over = stops and priority is deepest and not goals.isdisjoint(before)
        if is_over or state not in frontier or frontier[state] > best:
            return OutOfTurn(before, state, [r for r in rivals if frontier[r] == best], frontier)
        if state not in goals:
            del frontier[state]
        for child in problem.graph.adj[state]:
            value = priority(problem, path := [*paths[state], child])
            if child not in paths or (improves and value < frontier.get(child, value)):
                paths[child], frontier[child] = path, value
    return None


def obeys(priority: Priority, runs: list[Run], **how: bool) -> bool:
    """Whether every run takes its states in the order of this priority."""
    return not any(out_of_turn(priority, run, **how) for run in runs)


def never_asks_early(run: Run) -> bool:
    """Whether the function uses actions in the order in which it asks for them."""
    asked, used, *_ = readings(run)
    return [state for state in asked.states if state not in used.unseen] == used.states


def is_early_form_of(right: list[State], run: Run) -> bool:
    """Whether the function asks ahead of time, and otherwise keeps to the right order."""
    plain, *others = readings(run)
    for order in others:
        hidden = {*order.unseen, *run.problem.goals}
        asked, used, due = (
            [state for state in dict.fromkeys(states) if state not in hidden]
            for states in (plain.states, order.states, right)
        )
        if set(asked) >= set(due) and used == due != asked:
            return True
    return False


def selections(run: Run) -> list[State]:
    """Each first expansion, and each later one that follows a goal test, as a true one does."""
    states: list[State] = []
    asks = [(q.method, q.state) for q in run.seen.questions if q.method in ("actions", "is_goal")]
    for before, (method, state) in zip([None, *asks], asks):
        if method == "actions" and (before == ("is_goal", state) or state not in states):
            states.append(state)
    return [state for state in states if not run.problem.is_goal(state)]


def starts_over(run: Run) -> State | None:
    """In a tree, a state that is searched again and again, though all below it is done with."""
    below = partial(nx.descendants, run.problem.graph)
    expanded: set[State] = set()
    returns: dict[State, set[int]] = defaultdict(set)  # the moments, counted in states expanded
    for method, state, *_ in run.seen.questions:
        if method == "actions":
            expanded.add(state)
        elif method == "result" and (returns[state] or expanded >= below(state)):
            returns[state].add(len(expanded))
    tested, adds_costs = run.seen.asked("is_goal"), run.seen.asked("action_cost")
    for state, moments in returns.items():
        # A function that adds up costs comes back too, but not to test for the goal.
        again = len(moments) >= 3 and (tested.count(state) >= 3 or not adds_costs)
        if again and below(state).isdisjoint(run.problem.goals):
            return state
    return None


def returns_to_start(run: Run) -> bool:
    """Whether the function came back to the start, and then went further than before."""
    expanded, returned = set[State](), False
    for method, state, *_ in run.seen.questions:
        if method == "result":
            if returned and state not in expanded and state != run.problem.initial:
                return True
            expanded.add(state)
        elif method in ("actions", "is_goal") and state == run.problem.initial and expanded:
            returned = True
    return False
