"""The nodes and edges of a game tree, drawn in their places."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from aisearch.model.game import CHANCE, MAX, MIN, Game, Player
from aisearch.model.game_tree import GameTree
from aisearch.model.states import Action, State
from aisearch.support.numbers import plain
from aisearch.view.drawing import theme
from aisearch.view.drawing.glyphs import Glyph
from aisearch.view.drawing.shapes import (
    FAINT,
    Outline,
    Picture,
    Point,
    Shape,
    Size,
    Text,
    line,
    tag,
    text_width,
)
from aisearch.view.drawing.trees import Extent

SHAPES = {MAX: "up", MIN: "down", CHANCE: "circle", None: "square"}
MARKER = 12  # the width of the small shape that says whose move it is on a board
FOOTER = 22


@dataclass(eq=False, repr=False)
class TreeNode:
    """A node of a tree to be drawn."""

    game: Game
    state: State
    parent: Any = None
    action: Action = None
    children: list[Any] = field(default_factory=list)
    ply: int = 0

    @cached_property
    def player(self) -> Player | None:
        """Who moves; `None` when the game is over."""
        return None if self.game.is_terminal(self.state) else self.game.to_move(self.state)

    @property
    def is_typed(self) -> bool:
        """Whether it is part of a `GameTree`, whose nodes have names and whose moves have none."""
        return isinstance(self.game, GameTree)

    def has_only_leaves(self) -> bool:
        """Whether a player chooses among leaves here."""
        leaves = self.children
        return bool(leaves) and self.player != CHANCE and not any(leaf.player for leaf in leaves)

    def chance(self) -> float:
        """The probability of coming here from a chance node."""
        return plain(self.game.probability(self.parent.state, self.action))

    def path(self) -> list[Any]:
        """The nodes from the root to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def add(self, action: Action, state: State = None) -> Any:
        """Make a child. Its state is the result of the action, if it is not given."""
        if state is None:
            state = self.game.result(self.state, action)
        self.children.append(type(self)(self.game, state, self, action, [], self.ply + 1))
        return self.children[-1]


class Style(NamedTuple):
    """How a node looks in one frame."""

    look: theme.Look = theme.PLAIN
    edge: theme.Look = theme.PLAIN  # from its parent
    notes: Sequence[str] = ()  # lines under the node
    reason: str = ""  # the one of them that explains a cut


@dataclass
class Block:
    """What a node takes up: its glyph, a head over it, and room for lines under it."""

    glyph: Glyph
    scale: float
    head: str = ""  # the move, or its probability
    marker: str = ""  # a shape, if the glyph itself is a box
    room: Sequence[str] = ()  # as wide and as many as its notes will ever be
    folded: bool = False

    def __post_init__(self) -> None:
        self.width, self.height = self.glyph.size(self.scale)
        self._type = size = min(max(11.5 * self.scale, 10.5), 15)
        marker = (MARKER + 5 * bool(self.head)) if self.marker else 0
        self._head_width = marker + text_width(self.head, size)
        notes = [text_width(text, size) for text in self.room]
        breadth = max(self.width + 4 * self.folded, self._head_width, *notes) + 3
        above = self.height / 2 + (size + 3 if self._head_width else 0)
        self.extent = Extent(breadth, above, self.under(self.room))

    def under(self, notes: Sequence[str]) -> float:
        """From the middle of the glyph to the bottom of these notes."""
        return self.height / 2 + len(notes) * (self._type + 1) + 4 * bool(notes)

    def shapes(self, x: float, y: float, style: Style) -> list[Shape]:
        """The node, with its glyph centred on (x, y)."""
        size = self._type
        shapes: list[Shape] = []
        for shift in (4, 2) if self.folded else ():
            behind = self.glyph.outline(x + shift, y, self.width, self.height)
            shapes.append(Outline(behind, "#eef0f3", FAINT, 0.8))
        shapes += self.glyph.shapes(x, y, style.look, self.scale)
        left, top = x - self._head_width / 2, y - self.extent.above + size / 2 + 1
        if self.marker:
            look = style.look._replace(width=1.2, dash=())
            shapes += Glyph(shape=self.marker).shapes(left + MARKER / 2, top, look, 0.72)
        if self.head:
            shapes.append(Text(left + self._head_width, top, self.head, size, FAINT, "end"))
        for row, text in enumerate(style.notes):
            ink = theme.PRUNED.stroke if text == style.reason else theme.PLAIN.ink
            shapes += tag(x, y + self.height / 2 + 3 + (row + 0.5) * (size + 1), text, size, ink)
        return shapes


@dataclass
class TreeLayout:
    """Blocks in their places, parents first."""

    size: Size
    blocks: dict[Any, Block] = field(default_factory=dict)
    at: dict[TreeNode, Point] = field(default_factory=dict)
    edges: list[tuple[TreeNode, TreeNode]] = field(default_factory=list)
    remark: str = ""  # how to read it, unless it is whole and roomy
    dense: bool = False  # notes must be narrow, and the lowest inner nodes have no names
    margins: list[Shape] = field(default_factory=list)

    def picture(
        self, style: Callable[[Any], Style | None], status: str, size: Size, focus: Any = None
    ) -> Picture:
        """One frame, over a footer. A node with no style is not there yet."""
        styles = {node: own for node in self.blocks if (own := style(node))}
        # Edges part at one height for a whole row, or a long stem would betray a cut to come.
        forks: dict[int, float] = {}
        for parent, _ in self.edges:
            bottom = self.at[parent][1] + self.blocks[parent].extent.below
            forks[parent.ply] = max(forks.get(parent.ply, 0), bottom)

        def edge(parent: TreeNode, child: TreeNode) -> Outline:
            (x, y), (x2, y2), look = self.at[parent], self.at[child], styles[child].edge
            y += self.blocks[parent].under(styles[parent].notes)
            points = (x, y), (x, forks[parent.ply]), (x2, y2 - self.blocks[child].extent.above)
            return Outline(line(points), "", look.stroke, look.width, look.dash)

        edges = [edge(parent, child) for parent, child in self.edges if child in styles]
        shapes: list[Shape] = [*sorted(edges, key=lambda edge: edge.width), *self.margins]
        for node in sorted(styles, key=lambda node: styles[node].look.width):
            shapes += self.blocks[node].shapes(*self.at[node], styles[node])
        shapes += footer({node.player for node in self.blocks}, status, size)
        alt = f"A game tree. {status}".rstrip(". ") + "."
        return Picture(*size, shapes, alt, self.at.get(focus))


def footer(players: Collection[Any], status: str, size: Size, verb: str = "") -> list[Shape]:
    """The key to the shapes, and a line on how things stand, along the bottom of a page."""
    shapes: list[Shape] = []
    x, y = 14.0, size[1] - 9
    for player, shape in SHAPES.items():
        name = str(player).replace("CHANCE", "chance") + verb if player else "game over"
        has_room = size[0] > max(400, x + 24 + text_width(name + status, 12))
        if player in players and has_room:
            shapes += Glyph(shape=shape).shapes(x, y, theme.PLAIN, 0.8 if player else 1)
            shapes.append(Text(x + 12, y, name, 12, anchor="start"))
            x += 32 + text_width(name, 12)
    return [*shapes, Text(size[0] - 6, y, status, 12, FAINT, "end")]
