"""The steps of a search, indexed so that any moment is as quick to rebuild as any other.

Each node has one life: the step at which it came, the step at which it left the frontier, and
how. A moment is then a comparison of those numbers with its own.
"""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aisearch.engine.paths import steps as kinds
from aisearch.engine.paths.node import Node
from aisearch.engine.paths.own_loops import NotAdded
from aisearch.engine.paths.ranking import Ranking
from aisearch.engine.recording import Recording
from aisearch.engine.steps import End, Step
from aisearch.model.states import State
from aisearch.support import wording
from aisearch.view.drawing import theme
from aisearch.view.surfaces.surface import REOPENED

Numbers = NDArray[np.int64]
CUT = theme.PRUNED._replace(name="cut off")
SKIPPED = theme.PRUNED._replace(name="dropped")
FORGOTTEN = theme.PRUNED._replace(name="forgotten")
UNTRIED = theme.FRONTIER._replace(name="rated, not yet tried")
# Of one state's nodes, the one whose fate is the latest here shows.
FATES = (SKIPPED, FORGOTTEN, CUT, theme.DEAD, theme.EXPANDED)
NEVER = np.iinfo(np.int64).max


class Moment(NamedTuple):
    """How things stand after a step. Nodes are given by their numbers in `Replay.nodes`."""

    number: int
    step: Step
    start: kinds.Start  # of this round
    waiting: Numbers  # the frontier, next first
    done: Numbers
    untried: Numbers  # children that backtracking has made, in order to rate them
    current: Node | None
    child: Node | None  # just made
    ends: list[Node]  # of the paths to light
    bound: str  # that holds now, if any: "bound 413"

    @property
    def focus(self) -> Node:
        """The node that matters most now."""
        return self.current or (self.ends or [self.start.node])[0]

    @property
    def state(self) -> State:
        return self.current.state if self.current else None

    @property
    def paths(self) -> list[list[State]]:
        return [end.path for end in self.ends]


class Replay:
    """The life of every node of a trace."""

    def __init__(self, trace: Recording) -> None:
        self.trace, self.steps, self.problem = trace, trace.steps, trace.problem
        first = self.steps[0]
        assert isinstance(first, kinds.Start)
        self.ranking, self.h = first.ranking, first.h
        self.compared = [run for run in trace.compared if isinstance(run.steps[0], kinds.Start)]
        self.is_stack = first.ranking.is_stack
        made: dict[Node, int] = {}
        for number, step in enumerate(self.steps):
            if isinstance(step, (kinds.Start, kinds.NodeStep)):
                for node in step.children if isinstance(step, kinds.Rate) else [step.node]:
                    made.setdefault(node, number)
        self.nodes, self.made = list(made), np.array(list(made.values()))
        self.index = {node: index for index, node in enumerate(made)}
        self.came, self.left, self.forgotten = np.full((3, len(made)), NEVER)
        self.fate = np.zeros(len(made), int)  # a place in `FATES`
        self.rounds: list[int] = []
        self.solution: list[Node] = []
        self.backward, self.reopened = set[Node](), set[Node]()
        self.unrated = set[Node]()  # skipped before h was asked for
        self._is_child = np.array([node.parent is not None for node in made])
        self._bounds: list[tuple[int, str]] = []  # each with the step that set it
        for number, step in enumerate(self.steps):
            if isinstance(step, (kinds.Start, kinds.NodeStep)):
                self._note(number, step)
        self.order = np.concatenate([self._in_order(*r) for r in pairwise([*self.rounds, NEVER])])
        self.has_bounds = any(bound for _, bound in self._bounds)
        self.has_skipped = FATES.index(SKIPPED) in self.fate[self.left < NEVER]
        self.expansions = np.cumsum([isinstance(step, kinds.Expand) for step in self.steps])
        self._is_reopened = np.array([node in self.reopened for node in self.nodes])

    def at(self, number: int) -> Moment:
        """The moment after step `number`."""
        step, began = self.steps[number], self.rounds[bisect_right(self.rounds, number) - 1]
        has_come, has_left = (began <= self.came) & (self.came <= number), self.left <= number
        waiting = self.order[(has_come & ~has_left)[self.order]]
        done = np.flatnonzero(has_come & has_left)
        untried = np.flatnonzero((self.made <= number) & (self.came > number))
        current, child, ends = None, None, list[Node]()
        if isinstance(step, End):
            status = getattr(step.result, "status", "")
            ends = self.solution if status == "solved" else []
            if status == "limit" and not step.omitted:  # show how far it got
                ends = self.at(number - 1).ends
        elif isinstance(step, kinds.Meet):
            ends = [step.node, step.other]
        elif isinstance(step, (kinds.Add, kinds.Skip, NotAdded)):
            current, child = step.node.parent, step.node
        elif isinstance(step, kinds.Retreat):
            current = step.node.parent
        elif isinstance(step, kinds.NodeStep) and not isinstance(step, kinds.StartBackward):
            current = step.node
        ends = [current] if current else ends
        bound = self._bounds[bisect_right(self._bounds, number, key=lambda b: b[0]) - 1][1]
        return Moment(
            number, step, self._start(number), waiting, done, untried, current, child, ends, bound
        )

    def ranking_of(self, node: Node) -> Ranking:
        """The ranking in the node's own round."""
        return self._start(self.made[self.index[node]]).ranking

    def by_look(self, moment: Moment, skipped: bool = False) -> dict[theme.Look, Numbers]:
        """The nodes of each look, perhaps the `skipped` too. A later look covers an earlier."""
        done, waiting = moment.done, moment.waiting
        is_forgotten = self.forgotten[done] <= moment.number
        fates = np.where(is_forgotten, FATES.index(FORGOTTEN), self.fate[done])
        looks = {look: done[fates == code] for code, look in enumerate(FATES) if code or skipped}
        looks[UNTRIED] = moment.untried
        looks[theme.PATH if self.is_stack else theme.FRONTIER] = waiting
        looks[REOPENED] = waiting[self._is_reopened[waiting]]
        return looks

    def looks_used(self) -> list[theme.Look]:
        """The looks that the nodes take, for a legend."""
        used = {
            theme.FRONTIER: not self.is_stack,
            UNTRIED: (self.made < self.came).any(),
            REOPENED: bool(self.reopened),
            **dict.fromkeys((theme.CURRENT, theme.EXPANDED, theme.PATH), True),
            **{fate: FATES.index(fate) in self.fate for fate in (theme.DEAD, CUT, FORGOTTEN)},
        }
        return [look for look in used if used[look]]

    def generated(self, number: int) -> int:
        """How many children had been made by then."""
        return int(np.count_nonzero(self._is_child & (self.made <= number)))

    def _start(self, number: int) -> kinds.Start:
        start = self.steps[self.rounds[bisect_right(self.rounds, number) - 1]]
        assert isinstance(start, kinds.Start)
        return start

    def _in_order(self, began: int, ended: int) -> Numbers:
        """The nodes that ever wait in the round between these steps, in the frontier's order."""
        first, last = np.searchsorted(self.made, [began, ended])
        waits = first + np.flatnonzero(self.came[first:last] < self.left[first:last])
        ranking = self._start(began).ranking
        tickets = self.came[waits] * (-1 if ranking.ties.newest_first else 1)
        arrivals = waits[np.argsort(tickets, kind="stable")].tolist()
        return np.array(sorted(arrivals, key=lambda index: ranking.key(self.nodes[index])), int)

    def _note(self, number: int, step: kinds.Start | kinds.NodeStep) -> None:
        node, index = step.node, self.index[step.node]
        if (bound := _bound(step)) is not None:
            self._bounds.append((number, bound))
        if self.came[index] == NEVER:
            self.came[index] = number
            if isinstance(step, kinds.StartBackward) or node.parent in self.backward:
                self.backward.add(node)
        for gone, fate in departures(step, self.is_stack):
            self.left[self.index[gone]], self.fate[self.index[gone]] = number, FATES.index(fate)
        match step:
            case kinds.Start():
                self.rounds.append(number)
            case kinds.Goal():
                if not (self.solution and getattr(self.trace.result, "solutions", None)):
                    self.solution = [node]
            case kinds.Meet():
                self.solution = [node, step.other]
            case kinds.Skip() | NotAdded() if not self.is_stack:  # which rates every child first
                self.unrated.add(node)
            case kinds.Improve(fate="reopened"):
                self.reopened.add(node)
            case kinds.BackUp():
                self._is_child[index] = False  # it is a copy that RBFS puts back on its frontier
                self.forgotten[self.index[step.earlier]] = number


def departures(step: Step, is_stack: bool) -> list[tuple[Node, theme.Look]]:
    """The nodes that wait no more after this step, and what becomes of each."""
    match step:
        case kinds.Add() if not isinstance(step, kinds.Improve):
            return []  # the commonest step
        case kinds.Expand():
            return [] if is_stack else [(step.node, theme.EXPANDED)]
        case kinds.Skip() | kinds.Discard() | NotAdded():
            return [(step.node, SKIPPED)]
        case kinds.Retreat() | kinds.Goal():
            return [(step.node, theme.EXPANDED)]
        case kinds.Dead():
            return [(step.node, theme.DEAD)]
        case kinds.Cut():
            return [(step.node, CUT)]
        case kinds.Improve(fate="replaced"):
            return [(step.earlier, SKIPPED)]
        case kinds.BackUp():
            return [(child, FORGOTTEN) for child in step.forgotten]
    return []


def _bound(step: Step) -> str | None:
    """The bound that the step sets, if it sets one."""
    match step:
        case kinds.Start():
            return step.note
        case kinds.Tighten():
            return f"bound {wording.number(step.node.g)}"
        case kinds.Meet():
            return f"best {wording.number(step.node.g + step.other.g)}"
        case kinds.Descend() | kinds.BackUp():
            return f"limit {wording.number(step.limit)}"
    return None
