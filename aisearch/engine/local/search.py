"""The helper of every local search. It rates states, keeps the best so far, and records."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

from aisearch.engine.local import steps
from aisearch.engine.local.result import LocalResult
from aisearch.engine.local.steps import VALUE, H, Outcome, Rating
from aisearch.engine.paths.node import Node
from aisearch.engine.paths.search import Search
from aisearch.engine.result import Status
from aisearch.engine.running import Halt
from aisearch.model.heuristic import GivenHeuristic, Heuristic, heuristic_of
from aisearch.model.moves import Move, actions_of, call, cost_of, is_cost, result_of, unhashable
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import State, is_hashable
from aisearch.support.numbers import on_paper, plain
from aisearch.support.wording import brief, number, require_choice, require_whole

LONGEST_WANDER = 100  # moves, on the way to a restart


class LocalSearch(Search):
    """One local search of one problem."""

    best: Node  # so far, a goal or not

    def __init__(
        self, problem: Problem, h: GivenHeuristic | None, seed: int | None, limit: int | None
    ) -> None:
        super().__init__(problem, "all_solutions", limit)
        self.random, self.stats.max_frontier = random.Random(seed), 1
        self._has_goal = overrides(problem, Problem, "is_goal")
        self._scale, self._rate = rating_of(problem, h)
        self.best = self._start = self._rated(Node(problem.initial))

    def begin(self) -> Node:
        """Stand on the initial state."""
        if self.record:
            self.record(steps.StartClimb(self._start, self._scale, self._rate))
        self.give_up_if_unsolvable()
        return self._start

    def starts(self, restarts: int) -> Iterator[Node]:
        """The initial state, and then so many random ones. No climb begins at a dead one."""
        for made in range(restarts + 1):
            restart = f"Restart {made} of {restarts}, at a random state: {{}}."
            node = self._decide(self._somewhere(), "restarted", restart) if made else self.begin()
            if self.is_dead(node):
                self._stop(node, "it is a dead state")
            else:
                yield node

    def is_goal(self, node: Node) -> bool:
        """Test the current node. Where the problem has no goal, the answer is always no."""
        if found := self._is_goal(node):
            self._decide(node, "goal", "{} is a goal.")
        return found

    def is_dead(self, node: Node) -> bool:
        dead = node.h == math.inf or (self._can_die and self.problem.is_dead(node.state))
        return dead and not self._is_goal(node)

    def look(self, node: Node, first: bool = False) -> list[Node]:
        """The living neighbours: all of them or, in random order, up to the `first` better one."""
        alive, dead = list[Node](), list[Node]()
        for seen, neighbour in enumerate(self._neighbours(node, shuffled=first), 1):
            (dead if self.is_dead(neighbour) else alive).append(neighbour)
            if first and alive and alive[-1].h < node.h:
                break
            if seen % 64 == 0 and self._limits.is_too_large(neighbour, seen):
                raise self._at_limit()
        if self.record:
            self.record(steps.LookAround(node, self._scale, alive, dead))
        return alive

    def move_to(self, better: Node) -> Node:
        """Stand on a better neighbour, and keep it if it is the best so far."""
        assert better.parent is not None
        gain = number(better.parent.h - better.h)
        return self._decide(better, "moved", f"Move to {{}}, which is better by {gain}.")

    def sidestep(self, level: list[Node], made: int, allowed: int) -> Node:
        """Move to any level neighbour. Always taking the first would only step back and forth."""
        why = f"None is better, but {{}} is as good: make sideways move {made} of {allowed}."
        return self._decide(self.random.choice(level), "moved sideways", why)

    def end_climb(self, node: Node, level: list[Node], sideways: int) -> None:
        """Say why the climb can go no farther."""
        plateau = "and no sideways move is left" if sideways else "though some are as good"
        why = f"no neighbour is better, {plateau}" if level else "no neighbour is as good"
        self._stop(node, why)

    def random_neighbour(self, node: Node) -> Node:
        """Any one neighbour, dead or alive. If there is none, the search ends."""
        neighbour = None if self.is_dead(node) else next(self._neighbours(node, True), None)
        if neighbour is None:
            raise Halt(self.come_to_rest(node, "there is nowhere to go"))
        return neighbour

    def accept(self, neighbour: Node, temperature: float, chance: float) -> Node:
        """Move to a neighbour that was tried, and keep it if it is the best so far."""
        if self.record:
            self.record(steps.Propose(neighbour, self._scale, neighbour, temperature, chance))
        return self._stand_on(neighbour)

    def stay(self, neighbour: Node, temperature: float, chance: float | None = None) -> None:
        """Turn down a neighbour that was tried."""
        if self.record and (node := neighbour.parent):
            self.record(steps.Propose(node, self._scale, neighbour, temperature, chance))

    def come_to_rest(self, node: Node, why: str) -> LocalResult:
        """The result of a random walk that ends short of a goal."""
        self._stop(node, why)
        return self.stuck("The walk has come to rest.")

    def stuck(self, reason: str) -> LocalResult:
        """The result of a search that ends short of a goal: the best state that it found."""
        return self.unsolved("stuck", reason)

    def solution(self, goal: Node) -> LocalResult:
        value = self._scale.sign * self._rate(goal.state)  # which a node holds only as on paper
        return LocalResult(**vars(super().solution(goal)), value=value, scale=self._scale)

    def unsolved(self, status: Status, reason: str) -> LocalResult:
        return replace(self.solution(self.best), status=status, reason=reason)

    def _is_goal(self, node: Node) -> bool:
        return self._has_goal and self.problem.is_goal(node.state)

    def _rated(self, node: Node) -> Node:
        node.h = on_paper(self._rate(node.state))
        return node

    def _decide(self, node: Node, outcome: Outcome, sentence: str) -> Node:
        if self.record:
            self.record(steps.Decide(node, self._scale, outcome, sentence))
        return self._stand_on(node)

    def _stop(self, node: Node, why: str) -> None:
        self._decide(node, "stopped", f"The climb ends at {{}}: {why}.")

    def _stand_on(self, node: Node) -> Node:
        if node.h < self.best.h:
            self.best = node
        return node

    def _neighbours(self, node: Node, shuffled: bool) -> Iterator[Node]:
        moves = self._shuffled(node.state) if shuffled else None
        return map(self._rated, self.children(node, moves))

    def _shuffled(self, state: State) -> Iterator[Move]:
        untried = list(actions_of(self.problem, state))
        while untried:
            action = untried.pop(self.random.randrange(len(untried)))
            next_state = result_of(self.problem, state, action)
            yield action, next_state, cost_of(self.problem, state, action, next_state)

    def _somewhere(self) -> Node:
        """The problem's own `random_state`, or else the end of a random walk from the start."""
        if random_state := getattr(self.problem, "random_state", None):
            state = random_state(self.random)
            if not is_hashable(state):
                raise unhashable("`random_state` returned", state, "return")
            return self._rated(Node(state))
        node, passed = self._start, set()
        for _ in range(self.random.randint(1, LONGEST_WANDER)):
            if self._is_goal(node) or self.is_dead(node):
                break
            passed.add(node.state)  # a walk that never crosses itself gets much farther
            onward = self._neighbours(node, shuffled=True)
            fresh = next((n for n in onward if n.state not in passed and not self.is_dead(n)), None)
            if fresh is None:
                break
            node = fresh
        return node


def rating_of(problem: Problem, h: GivenHeuristic | None = None) -> tuple[Rating, Heuristic]:
    """Whether states are rated by h or by value, and a function that is lower for a better one."""
    has_goal, has_h, has_value = (overrides(problem, Problem, m) for m in ("is_goal", "h", "value"))
    if h is not None or (has_goal and (has_h or not has_value)):
        return H, heuristic_of(problem, h, only_orders=True)

    def minus_value(state: State) -> float:
        value = problem.value(state)
        if not hasattr(value, "__float__") or plain(value) != plain(value):
            raise ValueError(
                f"{call(problem, 'value', state)} returned {brief(value)}. "
                "Return a number, higher for a better state: never None or NaN."
            )
        return -plain(value)

    return VALUE, minus_value


def check_climbing(choice: str, sideways: int, restarts: int) -> None:
    """Refuse options that hill climbing cannot follow."""
    require_choice("choice", choice, ("steepest", "first"))
    require_whole("sideways", sideways)
    require_whole("restarts", restarts)


def checked_schedule(temperature: float, cooling: float) -> tuple[float, float]:
    """The options of annealing, as floats."""
    if not is_cost(temperature):
        raise ValueError(f"temperature must be a number, 0 or more, not {brief(temperature)}.")
    if not (is_cost(cooling) and 0 < cooling <= 1):
        raise ValueError(f"cooling must be above 0 and at most 1, like 0.99, not {brief(cooling)}.")
    return float(plain(temperature)), float(plain(cooling))
