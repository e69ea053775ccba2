"""The helpers of a bidirectional search: its backward half, and where the two halves meet."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from aisearch.engine.paths import steps
from aisearch.engine.paths.node import Node
from aisearch.engine.paths.ranking import Ranking
from aisearch.engine.paths.search import Search
from aisearch.engine.result import Result
from aisearch.model.moves import Move, Moves, call, cost_of, unhashable
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import State, in_fixed_order, is_hashable
from aisearch.support.numbers import cheaper


class HalfSearch(Search):
    """One of the two searches. It passes through a goal, even one that is called dead."""

    def is_dead(self, node: Node) -> bool:
        return self._can_die and not self.problem.is_goal(node.state) and super().is_dead(node)


class BackwardSearch(HalfSearch):
    """The search from the goals. It shares the forward one's counts and limit."""

    def __init__(self, forward: Search) -> None:
        vars(self).update(vars(forward))
        self.moves = _moves_backward(self.problem)

    def start(self, ranking: Ranking, note: str = "") -> list[Node]:
        goals, self.ranking = [Node(goal) for goal in _goals(self.problem)], ranking
        for goal in goals:
            if self.record:
                self.record(steps.StartBackward(goal))
        return goals


def two_searches(problem: Problem, /, **options: Any) -> tuple[Search, Search]:
    """One that goes forward from the start, and one that goes backward from the goals."""
    if fixed := {"goal_test", "repeats"} & options.keys():
        raise TypeError(
            f"bidirectional takes no {min(fixed)}=: it must keep the cheapest way to each state, "
            "and go on until no cheaper meeting is possible. Leave it out, or use uniform_cost."
        )
    forward = HalfSearch(problem, "bidirectional", **options)
    return forward, BackwardSearch(forward)


class Meeting:
    """The cheapest path yet that joins a node from the start to one from a goal."""

    def __init__(
        self, search: Search, ahead: Mapping[State, Node], behind: Mapping[State, Node]
    ) -> None:
        self._search, self._ahead, self._behind = search, ahead, behind
        self._ends: tuple[Node, Node] | None = None
        self.cost = math.inf
        self.look_at(search.problem.initial)

    def look_at(self, state: State) -> None:
        """If both searches have reached the state, see whether that makes a cheaper path."""
        ahead, behind = self._ahead.get(state), self._behind.get(state)
        if not (ahead and behind) or (behind.parent and self._search.problem.is_dead(state)):
            return
        if cheaper(ahead.g + behind.g, self.cost):
            self.cost, self._ends = ahead.g + behind.g, (ahead, behind)
            if self._search.record:
                self._search.record(steps.Meet(ahead, behind))

    def outcome(self) -> Result:
        """The cheapest of the paths, or failure if the searches never met."""
        if self._ends is None:
            return self._search.failure()
        return self._search.solution(_join(self._search.problem, *self._ends))


def _join(problem: Problem, ahead: Node, behind: Node) -> Node:
    """Continue the forward path along the backward one."""
    while behind.parent:
        state = behind.parent.state
        cost = cost_of(problem, ahead.state, behind.action, state)
        ahead = Node(state, ahead, behind.action, ahead.g + cost, ahead.depth + 1)
        behind = behind.parent
    return ahead


def _goals(problem: Problem) -> list[State]:
    goals = list(dict.fromkeys(in_fixed_order(problem.goals)))
    for goal in goals:
        if not problem.is_goal(goal):
            raise ValueError(f"`goals` lists {goal!r}, which `is_goal` rejects. Make them agree.")
    return goals


def _moves_backward(problem: Problem) -> Moves:
    lacks = [] if hasattr(problem, "goals") else ["a `goals` attribute that lists the goal states"]
    if not overrides(problem, Problem, "predecessors"):
        lacks.append("a `predecessors(state)` method that gives (action, earlier state) pairs")
    # What was inherited describes the base class's moves and goals, not a subclass's own.
    owner = next(cls for cls in type(problem).__mro__ if "predecessors" in vars(cls))
    changed = owner is not Problem and overrides(problem, owner, "actions", "result")
    if lacks:
        raise ValueError(
            f"{type(problem).__name__} gives bidirectional no way to search backward. "
            f"Add {', and '.join(lacks)}; or use uniform_cost."
        )

    def moves(state: State) -> Iterator[Move]:
        for action, earlier in problem.predecessors(state):
            if not is_hashable(earlier):
                raise unhashable(f"{call(problem, 'predecessors', state)} gave", earlier, "give")
            if not changed or (
                action in problem.actions(earlier) and problem.result(earlier, action) == state
            ):
                yield action, earlier, cost_of(problem, earlier, action, state)

    return moves
