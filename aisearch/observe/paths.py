"""The steps of a student's search for a path, worked out from its questions.

A function asks about states, not nodes. When it has reached a state in several ways, we cannot
see which it kept, so the picture takes the likeliest and the sentences claim none.
"""

import math
from itertools import groupby, pairwise
from typing import Any

from aisearch.engine.paths.node import Node
from aisearch.engine.paths.ranking import Ranking
from aisearch.engine.result import Stats
from aisearch.model.game_tree import is_number
from aisearch.model.graph import GraphProblem
from aisearch.model.moves import Move, moves_of
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, State, is_hashable
from aisearch.observe import path_steps as kinds
from aisearch.observe.observation import END, START, Caused, Observation
from aisearch.observe.stand_ins import Query
from aisearch.support.wording import count

# A node's numbers, by whether the function asks for costs, and whether for h.
SHOWN = {(1, 1): ("g", "h", "f"), (1, 0): ("g",), (0, 1): ("h",), (0, 0): ("depth",)}
IGNORED = Query("", None, (), None)  # in place of a question about something that is no state


def path_steps(problem: Problem, seen: Observation) -> tuple[Caused, kinds.Returned]:
    """A state is expanded when its actions are asked for, and generated when `result` gives it."""
    stats = Stats(max_frontier=None)  # type: ignore[arg-type]  # it cannot be seen
    result = _result(problem, seen, stats)
    questions = [
        question if is_hashable(question.state) else IGNORED for question in seen.questions
    ]
    tree = _SearchTree(problem, questions, result.path, stats)
    begins = _rounds(problem.initial, questions)
    tree.begin(START, "")
    for index, question in enumerate(questions):
        if index in begins:
            tree.begin(index, f"round {begins[index]}")
        if question.method in ("actions", "result", "is_goal", "is_dead"):
            tree.follow(index, question)
    tree.finish(result.actions)
    return tree.steps, result


class _SearchTree:
    """Grows a search tree as the questions come."""

    def __init__(
        self, problem: Problem, questions: list[Query], path: list[State], stats: Stats
    ) -> None:
        self.problem, self.stats = problem, stats
        self.steps: Caused = []
        self.methods = {question.method for question in questions}
        shown = SHOWN["action_cost" in self.methods, "h" in self.methods]
        self.ranking = Ranking(lambda node: 0, "", shown)
        self.h = {c.state: c.answer for c in questions if c.method == "h" and is_number(c.answer)}
        self.path, self.dives = path, _dives(problem.initial, questions)

    def begin(self, index: int, note: str) -> None:
        root = Node(self.problem.initial, h=self._h(self.problem.initial))
        # For each state: its nodes since it was last taken, with the numbers of their steps.
        self.fresh: dict[State, list[tuple[Node, int]]] = {root.state: [(root, -1)]}
        self.taken: dict[State, Node] = {}
        self.made: set[tuple[Node, State]] = set()
        self.on_path = {root}
        self.expanded: set[State] = set()
        self.current: Node | None = None  # the node last expanded, until its state is tested
        self.root = root
        self.goal: Any = None  # the node last found to be one
        self.steps.append((index, kinds.Receive(root, self.ranking, note)))

    def follow(self, index: int, question: Query) -> None:
        method, state, rest, answer = question
        if state not in self.fresh:  # no question of the function's led to it
            return
        if method == "result":
            self._generate(index, self.taken.get(state) or self._take(state), rest[0], answer)
        elif method == "actions":
            self._expand(index, state, answer)
        elif answer and (self.fresh[state] or state in self.expanded):
            kind = kinds.FindGoal if method == "is_goal" else kinds.FindDead
            node = self._take(state)
            self.steps.append((index, kind(node)))
            self.goal = node if method == "is_goal" else self.goal
        elif method == "is_goal" and self.current and self.current.state == state:
            self.current = None

    def finish(self, actions: list[Action]) -> None:
        """If the tree has not ended on the path that was returned, add that path to it."""
        if not self.path or (self.goal in self.on_path and self.goal.depth == len(actions)):
            return
        node = self.root
        for action, state in zip(actions, self.path[1:]):
            node = self._child(node, action, state)
            self.steps.append((END, kinds.Retrace(node, node, "")))
        self.steps.append((END, kinds.EndRetrace(node)))

    def _child(self, parent: Node, action: Action, state: State) -> Node:
        g = parent.g + self.problem.action_cost(parent.state, action, state)
        return Node(state, parent, action, g, parent.depth + 1, self._h(state))

    def _expand(self, index: int, state: State, actions: Any) -> None:
        if self.current and self.current.state == state:
            return
        self.stats.expanded += 1
        again, is_new = state in self.expanded, bool(self.fresh[state])
        self.current = node = self._take(state)
        self.expanded.add(state)
        expands = is_new or not again
        step = kinds.AskActions(node, self.ranking, again) if expands else kinds.LookBack(node)
        self.steps.append((index, step))
        if "result" not in self.methods and isinstance(self.problem, GraphProblem):
            for neighbour in actions:  # here an action is a state, and may be used as one
                self._generate(index, node, neighbour, neighbour)

    def _generate(self, index: int, parent: Node, action: Action, state: State) -> None:
        if (parent, state) in self.made and parent is not self.current or not is_hashable(state):
            return
        rivals = self.fresh.setdefault(state, [])
        if rivals and rivals[-1][0].parent is parent and rivals[-1][0].action == action:
            return
        self.made.add((parent, state))
        self.stats.generated += 1
        node = self._child(parent, action, state)
        if parent in self.on_path and self.path[node.depth : node.depth + 1] == [state]:
            self.on_path.add(node)
        earlier = rivals[0][0] if rivals else self.taken.get(state)
        rivals.append((node, len(self.steps)))
        step = kinds.Repeat(node, earlier, "") if earlier else kinds.Generate(node)
        self.steps.append((index, step))

    def _take(self, state: State) -> Node:
        """Choose among the state's nodes, and in hindsight keep that one."""
        if rivals := self.fresh[state]:
            node, number = min(rivals, key=self._unlikeliness)
            index, step = self.steps[number]
            if isinstance(step, kinds.Repeat) and step.node is node:
                fate = "reopened" if state in self.taken else "replaced"
                self.steps[number] = index, kinds.Regenerate(node, step.earlier, fate)
            self.taken[state], self.fresh[state] = node, []
        return self.taken[state]

    def _unlikeliness(self, rival: tuple[Node, int]) -> tuple[bool, float]:
        node, number = rival
        guess = -number if self.dives else node.depth
        return node not in self.on_path, node.g if "action_cost" in self.methods else guess

    def _h(self, state: State) -> float:
        if "h" in self.methods and state not in self.h:
            self.h[state] = self.problem.h(state)
        return self.h.get(state, 0)


def _dives(start: State, questions: list[Query]) -> bool:
    """Whether the function ever expands a new state that is shallower than an earlier one."""
    depths, expanded, deepest = {start: 0}, set(), 0
    for method, state, _, answer in questions:
        if method == "result" and state in depths:
            depths.setdefault(answer, depths[state] + 1)
            if state not in expanded and depths[state] < deepest:
                return True
            expanded.add(state)
            deepest = max(deepest, depths[state])
    return False


def _rounds(start: State, questions: list[Query]) -> dict[int, int]:
    """The indices of the calls that begin round 2, 3, … of a search such as iterative deepening.

    A round begins at the start, and makes no use of a state generated before it.
    """
    adds_costs = any(question.method == "action_cost" for question in questions)
    begins: list[int] = []
    generated: dict[State, int] = {}  # when each state last was
    tested, last_test = -1, None  # when a state other than the start was, and the last to be
    for index, (method, state, _, answer) in enumerate(questions):
        if method in ("actions", "result", "is_goal") and state != start:
            while begins and generated.get(state, -1) < begins[-1]:
                begins.pop()
        if method == "result":
            generated[answer] = index
        elif method == "is_goal":
            tested, last_test = tested if state == start else index, state
        elif method == "actions" and state == start and tested > (begins or [-1])[-1]:
            # To add up a path's cost, a function goes back to the start without testing it.
            only_adds_up = adds_costs and last_test != start
            if not only_adds_up:
                begins.append(index)
    if begins and tested < begins[-1]:  # it was only going over the path that it had found
        begins.pop()
    return {index: number for number, index in enumerate(begins, start=2)}


def _result(problem: Problem, seen: Observation, stats: Stats) -> kinds.Returned:
    def unsolved(status: Any, reason: str) -> kinds.Returned:
        return kinds.Returned(status, [], [], math.inf, stats, reason, problem=problem)

    if not seen.finished:
        return unsolved(seen.status, seen.why_unfinished())
    if seen.path == []:
        return unsolved("failure", f"{seen.returns}, for no path.")
    # A climb may end anywhere, and return only its end.
    walk, end = climb_of(problem, seen)
    is_end = seen.questions and end is seen.answer and is_hashable(end) and end == walk[-1]
    path = walk if is_end else seen.path or []
    if (moves := _moves_along(problem, path)) is not None:
        if overrides(problem, Problem, "is_goal") and problem.is_goal(path[-1]):
            actions, cost = [move[0] for move in moves], sum(move[2] for move in moves)
            work = f"It expanded {count(len(set(seen.asked('actions'))), 'state')}."
            return kinds.Returned("solved", path, actions, cost, stats, work, problem=problem)
        if path == walk:
            return unsolved("stuck", f"{seen.returns}, and so stops short of a goal.")
    return unsolved("error", f"{seen.returns}, which is not a path from the start to a goal.")


def _moves_along(problem: Problem, path: list[State]) -> list[Move] | None:
    if not path or not all(map(is_hashable, path)) or path[0] != problem.initial:
        return None
    moves, moves_from = [], moves_of(problem)
    for state, next_state in pairwise(path):
        ways = [move for move in moves_from(state) if move[1] == next_state]
        if not ways:
            return None
        moves.append(min(ways, key=lambda move: move[2]))
    return moves


def climb_of(problem: Problem, seen: Observation) -> tuple[list[State], Any]:
    """The states that a hill climber stood on, and the one that it returned."""
    made = [problem.initial, *(q.answer for q in seen.questions if q.method == "result")]
    is_state = is_hashable(seen.answer) and seen.answer in made
    end = seen.answer if is_state or not seen.path else seen.path[-1]
    stood = [problem.initial, *seen.asked("actions")]
    if is_hashable(end) and end in made:
        stood.append(end)
    return [state for state, _ in groupby(stood)], end
