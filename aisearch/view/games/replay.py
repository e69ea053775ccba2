"""The tree that a search of a game walked, with the step at which each thing became known."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from aisearch.engine.games import steps
from aisearch.engine.games.scores import WIDEST, Score, Window, average, score_of
from aisearch.engine.steps import End, Step
from aisearch.model.game import CHANCE, MAX, NumberedPlayer
from aisearch.model.moves import actions_of
from aisearch.model.states import Action
from aisearch.support.numbers import plain
from aisearch.view.games.picture import TreeNode

NEVER = math.inf
BACKING_UP = (steps.BackUp, steps.Average, steps.AddOutcome)
Range = tuple[Score, Score]  # the least and the most that a node can be worth


@dataclass(eq=False, repr=False)
class Visit(TreeNode):
    """A node, and the numbers of the steps at which things happened to it."""

    entered: float = NEVER
    left: float = NEVER  # its value went up to its parent
    read: float = NEVER  # its value was read, recalled or averaged
    pruned: float = NEVER  # it was given up, unentered
    cut_at: float = NEVER  # it gave up its untried moves
    reading: Step | None = None  # the step at `read`
    found: Range = WIDEST  # what that step proved
    cut: steps.Prune | None = None
    untried: list[Action] | None = None  # None while the steps have not said
    windows: tuple[tuple[int, Window], ...] = ()  # each with the step from which it held
    final: Range | None = None
    returned: tuple[int, Score] | None = None  # when it failed hard, and with what
    unknown: Range = WIDEST  # what is known of any node before it is searched

    def __post_init__(self) -> None:
        self.unknown = self.parent.unknown if self.parent else self.unknown

    def unfold(self) -> list["Visit"]:
        """The children, those never entered too."""
        if self.untried is None and self.player and (self.entered < NEVER or self.is_typed):
            tried = [child.action for child in self.children]
            self.untried = [move for move in actions_of(self.game, self.state) if move not in tried]
        for action in self.untried or ():
            self.add(action).pruned = min(self.cut_at, self.pruned)
        self.untried = []
        if self.is_typed:
            self.children.sort(key=lambda child: child.action)
        return self.children

    def window(self, step: int) -> Window | None:
        """α and β, as they stood here."""
        index = bisect_right(self.windows, step, key=lambda change: change[0])
        return self.windows[index - 1][1] if index else None

    def range(self, step: float, under_way: Range | None = None) -> Range:
        """What the values that have come up prove, with the range of the child being searched."""
        if self.final and step >= self.left:
            return self.final
        if step < self.entered:
            return self.unknown
        if step >= self.read and not isinstance(self.reading, steps.StandPat):
            return self.found
        if self.player == CHANCE:
            return self._range_of_average(step, under_way) if self.windows else self.unknown
        if self.cut and self.cut.bound is None and step >= self.cut_at:  # a win at once
            return self.cut.score, self.cut.score
        done = sorted((c for c in self.children if step >= c.left), key=lambda child: child.left)
        ranges = [child.final for child in done] + ([under_way] if under_way else [])
        if isinstance(player := self.player, NumberedPlayer):  # only the best so far is known
            known = (each for each in ranges if each != WIDEST)
            return max(known, key=lambda each: each[0].value[player - 1], default=WIDEST)
        if len(ranges) < len(self.children) + len(self.untried or ()):
            ranges.append(self.unknown)
        if step >= self.read:  # the estimate, for standing pat
            ranges.append(self.found)
        best: Any = max if player == MAX else min
        lows, highs = zip(*ranges or [self.unknown])
        return best(lows), best(highs)

    def _range_of_average(self, step: float, under_way: Range | None) -> Range:
        known = [
            (child.chance(), child.final if step >= child.left else under_way or self.unknown)
            for child in self.children
            if step >= child.entered
        ]
        rest = 1 - math.fsum(chance for chance, _ in known)
        known.append((rest if rest > 1e-9 else 0, self.unknown))
        low, high = (average([(chance, ends[end]) for chance, ends in known]) for end in (0, 1))
        return low, high


class Replay:
    """For each step, the node that it is about. A search that deepens has a tree for each round."""

    def __init__(self, taken: list[Any]) -> None:
        self.roots: list[Visit] = []
        self.reads: dict[Visit, list[int]] = defaultdict(list)  # each root's steps that read a leaf
        self.variation: list[Visit] = []  # the principal one, if the search gave an answer
        self._path: list[Visit] = []
        # A student's own search only enters nodes and reads leaves. The rest is then worked out.
        self.is_ours = any(isinstance(step, BACKING_UP) for step in taken)
        self.current = [self._take(index, step) for index, step in enumerate(taken)]

    def ranges(self, step: int) -> dict[Visit, Range]:
        """The ranges along the current path, each using what is known of the node below it."""
        found: dict[Visit, Range] = {}
        below = None
        for visit in reversed(self.current[step].path()):
            found[visit] = visit.range(step, below)
            below = found[visit] if visit.children and step < visit.left else None
        return found

    def _take(self, index: int, step: Step) -> Visit:
        path = self._path
        match step:
            case steps.Root():
                self._leave(0, index - 1)
                self._depth = step.depth
                self.roots.append(Visit(step.game, step.state, unknown=step.bounds or WIDEST))
                self._enter(self.roots[-1], index, step.window)
            case steps.Enter():
                self._leave(step.ply, index - 1)
                if path[-1].player != CHANCE:
                    self._narrow(index, step.window)  # which standing pat may have done
                self._enter(path[-1].add(step.action, step.state), index, step.window)
            case steps.Leaf():  # a student's has only a value
                self.reads[path[0]].append(index)
                self._read(index, step, step.score or score_of(plain(step.value)))
            case steps.Recall():
                self._read(index, step, step.score, step.bound)
            case steps.Average():
                self._leave(step.ply + 1, index - 1)
                self._read(index, step, step.score)
            case steps.BackUp():
                self._leave(step.ply + 1, index)
                self._narrow(index, step.narrowed)
            case steps.AddOutcome():
                self._leave(step.ply + 1, index)
            case steps.Return():
                path[-1].returned = index, step.score
            case steps.Impossible():
                for action in step.untried:
                    path[-1].add(action).pruned = index
            case steps.Prune():
                path[-1].cut_at, path[-1].cut, path[-1].untried = index, step, step.untried
            case End():
                return self._end(index, step)
        return path[-1]

    def _enter(self, visit: Visit, index: int, window: Window | None) -> None:
        visit.entered = index
        self._path.append(visit)
        self._narrow(index, window)

    def _narrow(self, index: int, window: Window | None) -> None:
        visit = self._path[-1]
        if window and not (visit.windows and visit.windows[-1][1] == window):
            visit.windows += ((index, window),)

    def _read(self, index: int, step: Step | None, score: Score, bound: str = "exactly") -> None:
        visit = self._path[-1]
        low, high = visit.unknown
        visit.found = (low if bound == "at most" else score, high if bound == "at least" else score)
        visit.read, visit.reading, visit.untried = index, step, []

    def _leave(self, ply: int, index: int) -> None:
        """Close the nodes at `ply` and below. What they have not tried by now, they never will."""
        while len(self._path) > ply:
            visit = self._path[-1]
            if visit.untried is None and not self.is_ours:
                visit.cut_at = index
                outcomes = {child: child.range(index) for child in visit.unfold()}
                if visit.player == CHANCE and all(low == high for low, high in outcomes.values()):
                    mean = average([(child.chance(), low) for child, (low, _) in outcomes.items()])
                    self._read(index, None, mean)
            visit.untried = visit.untried or []
            visit.final, visit.left = visit.range(index), index
            self._path.pop()

    def _end(self, index: int, end: End) -> Visit:
        root, decision = self.roots[-1], end.result
        is_stopped = end.omitted or getattr(decision, "status", "") == "limit"
        if is_stopped or getattr(decision, "depth", self._depth) != self._depth:
            for visit in self._path:  # the rest of their moves are unseen, not pruned
                visit.unfold()
            if is_stopped:
                return self._path[-1]
            root = self.roots[-2]  # the budget ran out, so the round before gave the answer
        else:
            self._leave(0, index)
        if getattr(decision, "bound", "exactly") == "exactly":
            self.variation = _best_line(root)
        else:
            self.variation = [root, *(c for c in root.children if c.action in decision.line)]
        return root


def _best_line(root: Visit) -> list[Visit]:
    """From the root down, the first child that is worth just as much."""
    line = [visit := root]
    while visit.player != CHANCE and visit.final:
        stands_pat = visit.reading and visit.found[0] == visit.final[0]
        equals = [child for child in visit.children if child.final == visit.final]
        if stands_pat or not equals:
            break
        line.append(visit := min(equals, key=lambda child: child.entered))
    return line
