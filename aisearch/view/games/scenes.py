"""The views of minimax, alpha-beta and expectiminimax: the picture at any step."""

import math
from bisect import bisect_right
from functools import cache, cached_property, partial
from typing import Any

from aisearch.engine.games.scores import WIDEST
from aisearch.engine.games.steps import BackUp, Enter, Leaf, Recall, StandPat
from aisearch.engine.recording import Recording
from aisearch.model.game import CHANCE
from aisearch.model.game_tree import GameTree
from aisearch.model.states import State
from aisearch.support.wording import count, number
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Size, text_width
from aisearch.view.family import Family
from aisearch.view.frames import PICTURE_SIZE, WIDTH, Frame, Scene, Views
from aisearch.view.games import panels
from aisearch.view.games.layout import MOST_WHOLE, FoldedTree, whole
from aisearch.view.games.picture import Style, TreeLayout
from aisearch.view.games.quiz import NextValue
from aisearch.view.games.replay import Range, Replay, Visit

UNDER_WAY = theme.FRONTIER._replace(name="under way")
DONE = theme.EXPANDED._replace(name="done")
BEST = theme.PATH._replace(name="principal variation")
FOLLOWED = theme.CURRENT._replace(stroke=theme.VERMILION)  # the edges down to the current node
RISING = FOLLOWED._replace(dash=(5, 3))  # the edge up which a value comes
SAMPLE = 120  # nodes measured, to size a folded tree
HAIR_SPACE = "\u200a"


class TreeScene:
    """Shows each node's "values" as they come up, its "ranges", or its "window"."""

    def __init__(self, trace: Recording, replay: Replay, view: str, size: Size) -> None:
        self.trace, self.replay, self.view, self.size = trace, replay, view, size
        root = replay.roots[0]
        self.has_tuples, self.widest = _has_tuples(root), self._widest_number()
        self.fails_hard = any(visit.returned for visit in replay.current)
        self.legend = [theme.UNSEEN, theme.CURRENT, UNDER_WAY, DONE, theme.PRUNED, BEST]
        if replay.is_ours and not root.windows:
            self.legend.remove(theme.PRUNED)
        self.layouts = {root: self._whole(root, size) for root in replay.roots}
        is_roomy = all(layout and not layout.dense for layout in self.layouts.values())
        if size == PICTURE_SIZE and not is_roomy:  # give up the panel, if that helps
            wide = {root: self._whole(root, (WIDTH, size[1])) for root in replay.roots}
            if all(wide.values()) or not root.is_typed:
                self.size, self.layouts = (WIDTH, size[1]), wide

    def frame(self, step: int) -> Frame:
        """The picture, and beside it the line of play if there is room."""
        variation = self.replay.variation if step == len(self.trace) - 1 else []
        line = variation or self.replay.current[step].path()
        layout = self.layouts[line[0]] or self._folded_round(line, bool(variation))
        looks, ranges = looks_along(line, bool(variation)), self._ranges(step)

        def style(visit: Visit) -> Style:
            if step < visit.entered:
                look = theme.PRUNED if step >= visit.pruned else theme.UNSEEN
                return Style(look, look)
            is_rising = visit.left == step and isinstance(self.trace.steps[step], BackUp)
            look, edge = looks.get(visit, (DONE, RISING if is_rising else DONE))
            notes = self._notes(visit, step, ranges.get(visit) or visit.range(step), layout.dense)
            why = visit.cut.why if visit.cut and step >= visit.cut_at and not layout.remark else ""
            return Style(look, edge, [text for text in (*notes, why) if text], why)

        read = count(bisect_right(self.replay.reads[line[0]], step), "leaf", "leaves")
        remark = layout.remark if self.size[0] >= PICTURE_SIZE[0] else ""
        picture = layout.picture(style, f"{remark} {read} read".strip(), self.size, line[-1])
        beside = [panels.line_of_play(line, step)] if self.size == PICTURE_SIZE else []
        return Frame(picture, self._sentence(step, layout), beside, self.legend)

    def _sentence(self, step: int, layout: TreeLayout) -> str:
        """It calls the node by its name in the picture, if it has one."""
        taken, visit = self.trace.steps[step], self.replay.current[step]
        block = layout.blocks.get(visit)
        if not block or block.glyph.board or not block.glyph.label:
            name = "this node" if visit.is_typed else "this position"
        elif visit.is_typed:
            name = ("" if visit.player else "the leaf ") + self.trace.name(visit.state)
        else:  # a bare label may be a number, and read as a value
            name = f"position {block.glyph.label}"
        if isinstance(taken, Enter) and visit.parent.player == CHANCE:  # nobody chose this move
            chance = number(visit.chance())
            return f"Go down to {name}, an outcome with probability {chance}{taken.carrying}."
        return taken.say(lambda _: name)

    def _whole(self, root: Visit, size: Size) -> TreeLayout | None:
        nodes = [root]
        for node in nodes:  # which grows, level by level
            nodes += node.unfold()
            if len(nodes) > MOST_WHOLE:
                return None
        return whole(nodes, size, self._room)

    def _folded_round(self, line: list[Visit], from_top: bool) -> TreeLayout:
        for visit in line:
            visit.unfold()
        return self._folded.layout(line, lambda visit: bool(visit.children), from_top)

    @cached_property
    def _folded(self) -> FoldedTree:
        visits = dict.fromkeys(self.replay.current[: 3 * SAMPLE])
        sample = [self.replay.roots[0], *(child for visit in visits for child in visit.unfold())]
        plies = max(visit.ply for visit in self.replay.current)
        return FoldedTree(sample[:SAMPLE], self.size, self._room(None, False), plies)

    def _widest_number(self) -> str:
        visits = set(self.replay.current)
        ranges = {visit.final for visit in visits} | {w for v in visits for _, w in v.windows}
        if self.replay.roots[0].unknown != WIDEST:  # an average has other ends while under way
            for step in range(min(SAMPLE, len(self.trace))):
                ranges.update(self._ranges(step).values())
        values = {end.value for ends in ranges for end in ends or ()} - {math.inf, -math.inf}
        return max(sorted(map(number, values)), key=text_width, default="0")

    def _ranges(self, step: int) -> dict[Visit, Range]:
        return self.replay.ranges(step) if self.view == "ranges" else {}

    def _room(self, visit: Visit | None, dense: bool) -> list[str]:
        """The largest notes that a node can have; with no node, that any can."""
        n = self.widest
        if visit and not visit.children:
            return [] if visit.is_typed and not visit.player else [f"≈ {n}"]
        if self.has_tuples:
            return [n, "so far"]
        narrow = dense and visit and visit.has_only_leaves() and visit.unknown == WIDEST
        end, lines = max(n, "−∞", key=text_width), []
        if self.view == "window":
            lines += _window(end, end, bool(narrow))
        if self.view != "window" or not dense:
            lines.append(f"≥{n}" if narrow else f"[{end}, {end}]")
        if self.fails_hard:
            lines.append(_returns(n, dense))
        if visit and visit.cut and not dense:
            lines.append(visit.cut.why)
        return lines

    def _notes(self, visit: Visit, step: int, known: Range, dense: bool) -> list[str]:
        """The lines under a node that has been entered."""
        value, narrow = panels.value_note(known), dense and visit.has_only_leaves()
        if not visit.children and (visit.reading or not visit.player):
            if isinstance(visit.reading, Leaf) and visit.reading.estimated and value:
                return [f"≈ {value}"]
            return [] if visit.is_typed and not isinstance(visit.reading, Recall) else [value]
        if self.view == "window" and (window := visit.window(step)):
            lines = _window(*panels.ends(window), narrow)
            if value and not dense:
                lines.append({"≥": "v ", "≤": "v ", "[": ""}.get(value[0], "v = ") + value)
        elif narrow:  # its children are leaves, so its range has one end, or is a point
            lines = [value.replace(" ", "")]
        else:
            lines = [panels.range_note(known) if self.view == "ranges" else value]
        if visit.returned and step >= visit.returned[0]:
            lines.append(_returns(number(visit.returned[1].value), dense))
        if self.has_tuples and value and step < visit.left and visit.player != CHANCE:
            lines.append("so far")
        return lines


def looks_along(line: list[Any], is_answer: bool) -> dict[Any, tuple[theme.Look, theme.Look]]:
    """How each node of the lit line looks, and the edge to it."""
    if is_answer:
        return dict.fromkeys(line, (BEST, BEST))
    return dict.fromkeys(line, (UNDER_WAY, FOLLOWED)) | {line[-1]: (theme.CURRENT, FOLLOWED)}


def _window(alpha: str, beta: str, narrow: bool) -> list[str]:
    equals = HAIR_SPACE if narrow else " = "
    return [f"α{equals}{alpha}", f"β{equals}{beta}"]


def _returns(value: str, dense: bool) -> str:
    return f"↑{value}" if dense else f"returns {value}"


def _has_tuples(root: Any) -> bool:
    return isinstance(root.game, GameTree) and bool(root.game.players)


def scenes(trace: Recording, size: Size) -> Views:
    replay = cache(lambda: Replay(trace.steps))

    def scene(view: str) -> Scene:
        return TreeScene(trace, replay(), view, size).frame

    root: Any = trace.steps[0]
    views = ["ranges", "window", "values"] if root.window else ["values", "ranges"]
    if _has_tuples(root):  # which have no order, and so no ranges
        views = ["values"]
    return {view: partial(scene, view) for view in views}


def leaves(trace: Recording) -> list[float]:
    return [step.value for step in trace.steps if isinstance(step, Leaf)]


def expanded(trace: Recording) -> list[State]:
    visits = dict.fromkeys(Replay(trace.steps).current)
    return [v.state for v in visits if v.children or isinstance(v.reading, StandPat)]


FAMILY = Family(scenes, panels.table, expanded, leaves, quiz=NextValue)
