"""Searching with no sensors: a belief is the set of states that the agent may be in."""

import math
from collections.abc import Iterable, Iterator

from aisearch.model.and_or import is_listing, listed, outcomes_of
from aisearch.model.grid import Grid
from aisearch.model.heuristic import heuristic_of
from aisearch.model.moves import actions_of, cost_of, require
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, Board, Cell, State, in_fixed_order, looks
from aisearch.support.wording import brief

Belief = frozenset[State]
MOST_DRAWN = 400  # cells, in the picture of one belief
WALL, MEMBER = Cell(fill="#30343b"), Cell(disc="#0072b2")


class BeliefProblem(Problem):
    """An action may be taken if any member allows it, and leaves the other members as they are."""

    def __init__(self, problem: Problem, initial: Belief) -> None:
        self.problem, self.initial = problem, initial

    def actions(self, state: Belief) -> list[Action]:
        actions: list[Action] = []
        for member in in_fixed_order(state):
            actions += [each for each in actions_of(self.problem, member) if each not in actions]
        return actions

    def result(self, state: Belief, action: Action) -> Belief:
        moves = list(self._moves(state, action))
        unmoved = state.difference(member for member, _, _ in moves)
        return unmoved.union(outcome for _, _, outcome in moves)

    def is_goal(self, state: Belief) -> bool:
        return all(map(self.problem.is_goal, state))

    def is_dead(self, state: Belief) -> bool:
        return any(self.problem.is_dead(m) and not self.problem.is_goal(m) for m in state)

    def action_cost(self, state: Belief, action: Action, next_state: Belief) -> float:
        """The most that it can cost."""
        if not overrides(self.problem, Problem, "action_cost"):
            return 1
        dearest = max(self._moves(state, action), key=lambda move: cost_of(self.problem, *move))
        return self.problem.action_cost(*dearest)

    def h(self, state: Belief) -> float:
        """A plan must solve every member, so the greatest of their estimates is still safe."""
        # Looking for mistakes in the problem's h is slow, so do that once a search.
        h = heuristic_of(self.problem) if state == self.initial else self.problem.h
        return max(map(h, state))

    def label(self, state: Belief) -> str:
        names = (str(looks(self.problem, "label", member)) for member in state)
        in_order = sorted(names, key=lambda name: (len(name) if name.isdigit() else 0, name))
        return "{" + ", ".join(in_order) + "}"

    def picture(self, state: Belief) -> Board | None:
        """The members' pictures side by side; on a grid, one map with a disc for each."""
        if isinstance(self.problem, Grid):
            return _on_map(self.problem, state)
        if len(state) > MOST_DRAWN:
            return None
        drawn = [looks(self.problem, "picture", member) for member in in_fixed_order(state)]
        if any(each is None for each in drawn):
            return None
        return _tiled([each if isinstance(each, Board) else Board(each) for each in drawn])

    def _moves(self, state: Belief, action: Action) -> Iterator[tuple[State, Action, State]]:
        for member in state:
            if action in actions_of(self.problem, member):
                for outcome in outcomes_of(self.problem, member, action):
                    yield member, action, outcome


def beliefs(problem: Problem, states: Iterable[State]) -> BeliefProblem:
    """The problem as an agent with no sensors has it, who may start in any of `states`.

    Its states are frozensets of the problem's. A path to a goal works from every start, whatever
    the outcomes of its actions.
    """
    require(problem)
    is_one_state = type(states) is type(problem.initial) and states == problem.initial
    if is_listing(states) and not is_one_state and (members := listed(states, "`states`")):
        return BeliefProblem(problem, frozenset(members))
    raise ValueError(
        f"List the states that the agent may start in, at least one, such as "
        f"[{brief(problem.initial)}]. This is {brief(states)}."
    )


def _on_map(grid: Grid, belief: Belief) -> Board | None:
    if grid.height * grid.width > MOST_DRAWN:
        return None
    cells = dict.fromkeys(grid.costs, Cell()) | dict.fromkeys(belief, MEMBER)
    return Board([[cells.get((x, y), WALL) for x in range(grid.width)] for y in range(grid.height)])


def _tiled(boards: list[Board]) -> Board | None:
    """The boards in a block that is a little wider than it is tall, with gaps between them."""
    height = 1 + max(len(board.rows) for board in boards)
    width = 1 + max((len(row) for board in boards for row in board.rows), default=0)
    if len(boards) * (height - 1) * (width - 1) > MOST_DRAWN:
        return None
    down = max(1, round(math.sqrt(len(boards) * width / height / 2)))
    across = math.ceil(len(boards) / down)
    cells = {
        (number // across * height + r, number % across * width + c): cell
        for number, board in enumerate(boards)
        for r, row in enumerate(board.rows)
        for c, cell in enumerate(row)
    }
    size = math.ceil(len(boards) / across) * height - 1, across * width - 1
    rows = [[cells.get((r, c)) for c in range(size[1])] for r in range(size[0])]
    caption = " | ".join(board.caption for board in boards if board.caption)
    return Board(rows, caption, boards[0].ruled)
