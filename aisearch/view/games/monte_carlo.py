"""The views of Monte Carlo tree search: visit counts and mean outcomes, on a tree or on boards."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from aisearch.engine.games.monte_carlo_steps import Credit, Grow, PlayOut, Select
from aisearch.engine.recording import Recording
from aisearch.model.states import State
from aisearch.support.wording import number
from aisearch.view.drawing import theme
from aisearch.view.drawing.glyphs import glyph_of
from aisearch.view.drawing.shapes import Size
from aisearch.view.family import Family
from aisearch.view.frames import PICTURE_SIZE, WIDTH, Frame, Panel, Scene, Views
from aisearch.view.games.layout import FoldedTree, whole
from aisearch.view.games.picture import Style, TreeLayout, TreeNode
from aisearch.view.games.scenes import BEST, DONE, SAMPLE, UNDER_WAY, looks_along
from aisearch.view.table import Table

NAMES = {
    theme.CURRENT: "current",
    UNDER_WAY: "this walk",
    DONE: "in the tree",
    BEST: "most visited",
}
LEGEND = [look._replace(name=name) for look, name in NAMES.items()]
MOST_UNFOLDED = 24


@dataclass(eq=False, repr=False)
class GrownNode(TreeNode):
    """A node, and its total after each step that credited it."""

    born: int = 0
    index: int = 0
    totals: list[tuple[int, float]] = field(default_factory=list)

    def record(self, step: int) -> tuple[int, float | None]:
        """Its visits and its mean outcome, as they stood."""
        visits = bisect_right(self.totals, step, key=lambda total: total[0])
        return visits, self.totals[visits - 1][1] / visits if visits else None

    def notes(self, step: int) -> list[str]:
        """The same, as they are written."""
        visits, mean = self.record(step)
        return [number(visits), "" if mean is None else number(round(mean, 2))]


class GrownTree:
    """The final tree, and for each step the node that it is about."""

    def __init__(self, trace: Recording) -> None:
        plant: Any = trace.steps[0]
        self.trace = trace
        self.nodes = [here := GrownNode(plant.game, plant.state)]
        self.current: list[GrownNode] = []
        for index, step in enumerate(trace.steps):
            if isinstance(step, Select):
                here = self.nodes[step.node]
            elif isinstance(step, Grow):
                self.nodes.append(here := self.nodes[step.parent].add(step.action, step.state))
                here.born, here.index = index, step.index
            elif isinstance(step, Credit):
                for node in here.path():
                    before = node.totals[-1][1] if node.totals else 0
                    node.totals.append((index, before + step.value))
            self.current.append(here)
        for node in self.nodes:
            node.children.sort(key=lambda child: child.index)
        self.chosen = self.nodes[:1]
        for move in trace.result.line:
            self.chosen += [child for child in self.chosen[-1].children if child.action == move][:1]
        means = (node.notes(len(trace))[1] for node in self.nodes)
        self.room = [number(len(self.nodes[0].totals)), max(means, key=len)]

    def tree(self, size: Size) -> Scene:
        """The most visited nodes unfolded, as many as fit."""
        busiest = sorted(self.nodes, key=lambda node: -len(node.totals))[:MOST_UNFOLDED]
        shown, layout = self.nodes[:1], None
        for node in busiest:
            if node in shown and node.children:
                nodes = sorted(shown + node.children, key=lambda node: (node.ply, node.index))
                if fitted := whole(nodes, size, lambda *_: self.room, bare=True):
                    shown, layout = nodes, fitted
        if layout is None:
            return self.boards(size)
        return partial(self.frame, size, lambda line: layout)

    def boards(self, size: Size) -> Scene:
        """The positions along the walk."""
        size = (WIDTH, size[1]) if size == PICTURE_SIZE else size
        plies = max(node.ply for node in self.nodes)
        folded = FoldedTree(self.nodes[:SAMPLE], size, self.room, plies)
        layout_of = lambda line: folded.layout(line, lambda _: False, from_top=line is self.chosen)
        return partial(self.frame, size, layout_of)

    def frame(self, size: Size, layout_of: Callable[[Any], TreeLayout], step: int) -> Frame:
        """The nodes that have been grown so far, and the root's moves beside them."""
        is_answer = step == len(self.trace) - 1
        line = self.chosen if is_answer else self.current[step].path()
        layout, looks = layout_of(line), looks_along(line, is_answer)

        def style(node: GrownNode) -> Style | None:
            notes = [text for text in node.notes(step) if text]
            return Style(*looks.get(node, (DONE, DONE)), notes) if node.born <= step else None

        status = "Below a node: visits, mean outcome."
        grown = bisect_right(self.nodes, step, key=lambda node: node.born)
        if hidden := grown - sum(node.born <= step for node in layout.blocks):
            status += f" {hidden:,} folded"
        firsts = self.nodes[0].children
        rows = [[str(node.action), *node.notes(step)] for node in firsts]
        lit = [row for row, node in enumerate(firsts) if node in line]
        panels = [Panel(["First move", "visits", "mean"], rows, 10, lit)]
        picture = layout.picture(style, status, size, line[-1])
        picture = picture._replace(alt="The tree of a Monte Carlo search.")
        return Frame(picture, self.trace.say(step), panels if size == PICTURE_SIZE else [], LEGEND)


def scenes(trace: Recording, size: Size) -> Views:
    grown = cache(lambda: GrownTree(trace))
    views = {"tree": lambda: grown().tree(size)}
    if glyph_of(trace.problem, trace.problem.initial).board:
        views["boards"] = lambda: grown().boards(size)
    return views


def leaves(trace: Recording) -> list[float]:
    return [step.value for step in trace.steps if isinstance(step, PlayOut)]


def expanded(trace: Recording) -> list[State]:
    parents = dict.fromkeys(node.parent for node in GrownTree(trace).nodes[1:])
    return [parent.state for parent in parents]


def table(trace: Recording) -> Table:
    """What became of each of the root's moves."""
    moves = GrownTree(trace).nodes[0].children
    rows = ((node.action, *node.record(len(trace))) for node in moves)
    return Table(dict(zip(("move", "visits", "mean outcome"), row)) for row in rows)


FAMILY = Family(scenes, table, expanded, leaves)
