"""Fitting a game tree to a page: whole if that is readable, and otherwise folded round one line."""

import math
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Any

from aisearch.model.game import CHANCE, NumberedPlayer
from aisearch.model.game_tree import GameTree
from aisearch.support.wording import count, number
from aisearch.view.drawing import arrangement
from aisearch.view.drawing.glyphs import WIDEST_LABEL, Glyph, glyph_of
from aisearch.view.drawing.names import short_names
from aisearch.view.drawing.shapes import FAINT, Size, Text, shorten
from aisearch.view.drawing.trees import Extent, fit_tree, largest
from aisearch.view.games.picture import FOOTER, SHAPES, Block, TreeLayout, TreeNode

MOST_WHOLE = 260  # nodes: no more than these can be read on one page
SCALES = [scale for scale in arrangement.SCALES if scale <= 1.45]
FIGURE_SPACE = "\u2007"  # as wide as a digit
MARGIN = 46  # beside a row, for the count of siblings that are left out
STACK = 9  # leaves in one column

Room = Callable[[Any, bool], list[str]]  # a node's largest notes, if dense or if not


def block_of(
    node: TreeNode, glyph: Glyph, scale: float = 1, room: Sequence[str] = (), folded: bool = False
) -> Block:
    """A short name goes in its player's shape. A board, or a long name, has the shape over it."""
    game, shape, heads = node.game, SHAPES.get(node.player, "box"), []
    if not isinstance(game, GameTree):
        heads = [shorten(str(node.action), 110)] if node.parent else []
    elif isinstance(node.player, NumberedPlayer):
        heads = [str(node.player)]
    elif not node.player and game.name(node.state) and glyph.label:
        heads, glyph = [shorten(glyph.label, 110)], Glyph(number(game.utility(node.state)))
    if node.parent and node.parent.player == CHANCE:
        heads.append(_chance(float(node.chance())))
    marker = ""
    if glyph.board or (len(glyph.label) > 3 and shape != "box"):
        shape, marker = "square", shape if node.player else ""
    return Block(glyph._replace(shape=shape), scale, ": ".join(heads), marker, room, folded)


def glyphs_of(nodes: Sequence[TreeNode], bare: bool = False) -> dict[TreeNode, Glyph]:
    """Each node's board, or its name: shortened, so that different states still look different."""
    if bare:
        return dict.fromkeys(nodes, Glyph())
    glyphs = {node: glyph_of(node.game, node.state) for node in nodes}
    short = short_names((glyph.label for glyph in glyphs.values()), WIDEST_LABEL)[0]
    return {node: glyph._replace(label=short[glyph.label]) for node, glyph in glyphs.items()}


def whole(
    nodes: Sequence[TreeNode],
    size: Size,
    room: Room,
    folded: Collection[TreeNode] = (),
    bare: bool = False,
) -> TreeLayout | None:
    """All the nodes, as large as they fit. As a last resort, sibling leaves stand in columns."""
    glyphs = glyphs_of(nodes, bare)

    def largest_fit(scales: list[float], dense: bool) -> TreeLayout | None:
        for scale in scales:
            blocks = {n: block_of(n, glyphs[n], scale, room(n, dense), n in folded) for n in nodes}
            if layout := _fit(blocks, size, dense):
                return layout
        return None

    if (roomy := largest_fit(SCALES, dense=False)) or bare or not nodes[0].is_typed:
        return roomy
    parents = [node for node in nodes if node.has_only_leaves()]
    leaves = [leaf for parent in parents for leaf in parent.children]
    values = {leaf: glyphs[leaf].label for leaf in leaves if not leaf.game.name(leaf.state)}
    digits = max(map(len, values.values()), default=0)
    glyphs |= {leaf: Glyph(value.rjust(digits, FIGURE_SPACE)) for leaf, value in values.items()}
    glyphs |= dict.fromkeys([*parents, *folded], Glyph())  # no room for their names
    return largest_fit(SCALES[2:], dense=True)


class FoldedTree:
    """Draws one line of play: a row for each ply, with the siblings folded."""

    rows: int  # that the page holds
    columns: int

    def __init__(self, sample: Sequence[TreeNode], size: Size, room: list[str], plies: int) -> None:
        self.size, self.room, self.bare = size, room, False
        widest, glyphs = max(len(node.children) for node in sample), glyphs_of(sample)
        for scale in (*SCALES[1:], 0.7, 0.6):
            self._measure(glyphs, scale, widest)
            holds_all = self.rows > plies and self.columns >= widest
            if holds_all or (scale <= 0.8 and self.rows >= 2 and self.columns >= 2):
                break
        else:  # the boards are too large: shapes alone
            self.bare = True
            self._measure(glyphs_of(sample, bare=True), 1, widest)
        self.rows = max(1, min(self.rows, plies + 1))

    def layout(
        self, line: Sequence[TreeNode], has_more: Callable[[Any], bool], from_top: bool = False
    ) -> TreeLayout:
        """The children of each node of the line, for as many of its last plies as fit."""
        families = [[line[0]], *(node.children for node in line if node.children)]
        kept = families[: self.rows] if from_top else families[-self.rows :]
        layout, (width, height) = TreeLayout(self.size), self.size
        pitch = min((height - FOOTER - self.height - 4) / max(self.rows - 1, 1), self.height + 60)
        for row, family in enumerate(kept):
            y, ply = 3 + self.above + row * pitch, family[0].ply
            chosen = line[ply] if ply < len(line) else None
            start = family.index(chosen) // self.columns * self.columns if chosen else 0
            shown = family[start : start + self.columns]
            spare = width - 2 * MARGIN if len(shown) < len(family) else width
            step = max(self.breadth, min(1.6 * self.breadth, spare / len(shown)))
            for column, (node, glyph) in enumerate(glyphs_of(shown, self.bare).items()):
                folded = has_more(node) and node is not chosen
                layout.blocks[node] = block_of(node, glyph, self._scale(glyph), self.room, folded)
                layout.at[node] = (width / 2 + (column - (len(shown) - 1) / 2) * step, y)
            layout.edges += [(node.parent, node) for node in shown if row]
            for x, hidden in (22, start), (width - 22, len(family) - start - len(shown)):
                if hidden:
                    layout.margins += [Text(x, y - 7, f"{hidden:,}", 12, FAINT)]
                    layout.margins += [Text(x, y + 7, "more", 12, FAINT)]
        hidden, where = len(families) - len(kept), "below" if from_top else "above"
        levels = f", and {count(hidden, 'level')} {where}" if hidden else ""
        layout.remark = f"Folded: side branches{levels}."
        return layout

    def _measure(self, glyphs: dict[TreeNode, Glyph], scale: float, widest: int) -> None:
        """Find how many rows and columns of such nodes the page holds at this scale."""
        blocks = (block_of(node, glyph, scale, self.room, True) for node, glyph in glyphs.items())
        breadth, self.above, below = largest(block.extent for block in blocks)
        self.scale, self.breadth, self.height = scale, breadth + 3, self.above + below
        self.rows = int((self.size[1] - FOOTER) // (self.height + 13))
        self.columns = int(self.size[0] // self.breadth)
        if self.columns < widest:
            self.columns = max(1, int((self.size[0] - 2 * MARGIN) // self.breadth))

    def _scale(self, glyph: Glyph) -> float:
        """A board wider than any in the sample, as with the first king in checkers, is shrunk."""
        excess = glyph.size(self.scale)[0] / (self.breadth - 10) if glyph.board else 1
        return self.scale / excess if excess > 1.01 else self.scale


def _chance(chance: float) -> str:
    """0.25, or 1/36 where decimals would be long."""
    fraction = Fraction(chance).limit_denominator(1300)
    is_long = abs(round(chance, 3) - chance) > 1e-12 and abs(fraction - chance) < 1e-12
    return str(fraction) if is_long else number(chance)


def _fit(blocks: dict[TreeNode, Block], size: Size, dense: bool) -> TreeLayout | None:
    """The blocks as a tidy tree, if it fits. If it is `dense`, sibling leaves make one stack."""
    stacks = [node.children for node in blocks if dense and node.has_only_leaves()]
    stacked = {leaf for leaves in stacks for leaf in leaves[1:]}
    extents = {node: block.extent for node, block in blocks.items() if node not in stacked}
    offsets = {}  # of each leaf from the top of its stack, which takes the first one's place
    for leaves in stacks:
        breadth, above, _ = largest(blocks[leaf].extent for leaf in leaves)
        width, height = breadth - 2, 2 * above + 1
        columns, rows = math.ceil(len(leaves) / STACK), min(len(leaves), STACK)
        extents[leaves[0]] = Extent(columns * width + 3, above, rows * height - above)
        for index, leaf in enumerate(leaves):
            offsets[leaf] = (index // STACK - (columns - 1) / 2) * width, index % STACK * height
    parents = {node: node.parent for node in extents if node.parent}
    if not (fitted := fit_tree(parents, extents, (size[0], size[1] - FOOTER))):
        return None
    places, height = fitted
    for leaves in stacks:
        x, y = places[leaves[0]]
        places |= {leaf: (x + offsets[leaf][0], y + offsets[leaf][1]) for leaf in leaves}
    edges = [(parent, child) for child, parent in parents.items()]
    remark = "Sibling leaves are in columns, first on top." if dense else ""
    return TreeLayout((size[0], height + FOOTER), blocks, places, edges, remark, dense)
